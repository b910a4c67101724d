"""Drives the engine by UCI through python-chess, which checks each move and line.

Usage: drive.py BETZA
"""

import logging
import sys

import chess
import chess.engine
import chess.variant
from chess.engine import Limit, Mate, SimpleEngine

FAULTS: list[str] = []


class Strict(logging.Handler):
    """python-chess only logs what it cannot read."""

    def emit(self, record: logging.LogRecord) -> None:
        FAULTS.append(record.getMessage())


def play(engine: SimpleEngine, board: chess.Board) -> None:
    while not board.is_game_over(claim_draw=True) and board.ply() < 150:
        played = engine.play(board, Limit(nodes=400), info=chess.engine.INFO_ALL)
        assert played.info["pv"][0] == played.move, board.fen()
        board.push(played.move)
    assert board.ply() > 4, board.fen()


def main() -> None:
    chess.engine.LOGGER.addHandler(Strict(logging.WARNING))
    with SimpleEngine.popen_uci([sys.argv[1], "engine"], timeout=60) as engine:
        engine.configure({"Hash": 1})
        play(engine, chess.Board())
        play(engine, chess.Board.from_chess960_pos(100))
        for name in ["crazyhouse", "atomic", "3check", "antichess", "racingkings"]:
            play(engine, chess.variant.find_variant(name)())

        mate = engine.analyse(chess.Board("7k/8/8/8/8/8/R7/1R2K3 w"), Limit(mate=2))
        assert mate["score"].white() == Mate(2), mate
        with engine.analysis(chess.Board()) as analysis:
            next(info for info in analysis if info["depth"] >= 3)
        board, clocks = chess.Board(), Limit(white_clock=0.5, black_clock=0.5)
        for _ in range(3):
            played = engine.play(board, clocks, ponder=True)
            board.push(played.move)
            board.push(played.ponder or next(iter(board.legal_moves)))
    assert not FAULTS, FAULTS


if __name__ == "__main__":
    main()
