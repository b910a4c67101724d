"""Times the package beside pyffish and python-chess, by turns, and prints each ratio."""

import functools
import random
import statistics
import time
from collections.abc import Callable
from typing import Any

import betza
import chess
import chess.variant
import pyffish
from betza import pyffish as stand_in

ROUNDS = 5
PLAYOUTS = {
    "chess": chess.Board,
    "crazyhouse": chess.variant.CrazyhouseBoard,
    "atomic": chess.variant.AtomicBoard,
}

Job = Callable[[], int]
"""Does some work, and tells how much."""


def rate(job: Job) -> float:
    start = time.process_time()
    return job() / (time.process_time() - start)


def contest(name: str, ours: Job, rival: Job, target: int) -> None:
    ours()
    rates = [(rate(ours), rate(rival)) for _ in range(ROUNDS)]
    ratio = statistics.median(own / other for own, other in rates)
    own, other = (1e6 / statistics.median(column) for column in zip(*rates, strict=True))
    print(f"{name:40} {own:7.1f} µs {other:7.1f} µs {ratio:6.1f} times (target {target})")


def list_moves(module: Any, variant: str, lines: list[tuple[str, list[str]]]) -> int:  # noqa: ANN401
    for fen, moves in lines:
        module.legal_moves(variant, fen, moves)
    return len(lines)


def against_pyffish(variant: str) -> None:
    dice, start, moves = random.Random(0), pyffish.start_fen(variant), list[str]()
    while len(moves) < 80 and (legal := sorted(pyffish.legal_moves(variant, start, moves))):
        assert legal == sorted(stand_in.legal_moves(variant, start, moves))
        moves.append(dice.choice(legal))
    lines = [(start, moves[:plies]) for plies in range(len(moves))]
    fens = [(pyffish.get_fen(variant, *line), list[str]()) for line in lines]
    for name, given in [("a FEN", fens), ("the moves", lines)]:
        ours = functools.partial(list_moves, stand_in, variant, given * 20)
        rival = functools.partial(list_moves, pyffish, variant, given)
        contest(f"legal_moves, {variant}, from {name}", ours, rival, 50)


def play_out(new_board: Callable[[], Any], games: int) -> int:
    """The same loop for both, whose moves come in different orders. So it counts plies."""
    dice, plies = random.Random(0), 0
    for _ in range(games):
        board = new_board()
        while not board.is_game_over():
            board.push(dice.choice(list(board.legal_moves)))
        plies += board.ply()
    return plies


def main() -> None:
    print(f"{'':40} {'betza':>10} {'rival':>10}")
    for variant in ["chess", "xiangqi", "shogi", "crazyhouse"]:
        against_pyffish(variant)
    for name, theirs in PLAYOUTS.items():
        ours = functools.partial(play_out, functools.partial(betza.Board, name), 200)
        contest(
            f"a ply of a random game, {name}", ours, functools.partial(play_out, theirs, 20), 10
        )


if __name__ == "__main__":
    main()
