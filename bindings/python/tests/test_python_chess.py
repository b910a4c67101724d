"""Holds `Board` to python-chess and its variants, on random games."""

import io
import random

import betza
import chess
import chess.pgn
import chess.variant
import pytest
from conftest import CASES

GAMES = {
    "chess": chess.Board,
    "chess960": chess.Board,
    "antichess": chess.variant.AntichessBoard,
    "atomic": chess.variant.AtomicBoard,
    "crazyhouse": chess.variant.CrazyhouseBoard,
    "horde": chess.variant.HordeBoard,
    "king-of-the-hill": chess.variant.KingOfTheHillBoard,
    "racing-kings": chess.variant.RacingKingsBoard,
    "three-check": chess.variant.ThreeCheckBoard,
}
QUESTIONS = "board_fen ply is_check is_game_over is_repetition is_insufficient_material result"
ABOUT_MOVES = "san is_capture is_castling is_en_passant gives_check"


def boards(name, dice):
    if name != "chess960":
        return betza.Board(name), GAMES[name]()
    deal = dice.randrange(960)
    return betza.Board(betza.Game(name, deal=deal)), chess.Board.from_chess960_pos(deal)


def told(outcome):
    return outcome and (outcome.termination.name, outcome.winner, outcome.result())


def compare_position(ours, theirs):
    assert sorted(map(str, ours.legal_moves)) == sorted(map(str, theirs.legal_moves))
    for question in QUESTIONS.split():
        assert getattr(ours, question)() == getattr(theirs, question)(), question
    fields = theirs.fen().split()
    # Ours is Fairy-Stockfish's crazyhouse, in which any drop sets the clock back.
    drops = [back for back, move in enumerate(reversed(theirs.move_stack)) if move.drop]
    fields[-2] = str(min([theirs.halfmove_clock, *drops]))
    assert (ours.fen(), str(ours.halfmove_clock)) == (" ".join(fields), fields[-2])
    assert (ours.turn, ours.fullmove_number) == (theirs.turn, theirs.fullmove_number)
    assert told(ours.outcome()) == told(theirs.outcome())
    compare_material(ours, theirs)


def compare_material(ours, theirs):
    for color in chess.COLORS:
        # Black can always win against the horde, so its own lack ends no game. We do not judge it.
        expected = theirs.has_insufficient_material(color) and ours.game.name != "horde"
        assert ours.has_insufficient_material(color) == expected, theirs.fen()


def compare_closely(ours, theirs, dice):
    assert told(ours.outcome(claim_draw=True)) == told(theirs.outcome(claim_draw=True))
    assert str(ours).replace("~", "").split() == str(theirs).split()
    symbols = {square: it.symbol().rstrip("~") for square, it in ours.piece_map().items()}
    assert symbols == {square: it.symbol() for square, it in theirs.piece_map().items()}
    square, color = dice.choice(chess.SQUARES), dice.choice(chess.COLORS)
    assert ours.attackers(color, square) == set(theirs.attackers(color, square))
    for move in theirs.legal_moves:
        compare_move(ours, theirs, move)


def compare_move(ours, theirs, move):
    own = ours.parse_san(theirs.san(move))
    assert (own.uci(), own in ours.legal_moves) == (move.uci(), True)
    for question in ABOUT_MOVES.split():
        assert getattr(ours, question)(own) == getattr(theirs, question)(move), (question, move)
    if not (move.drop or theirs.is_castling(move)):
        assert (own.from_square, own.to_square) == (move.from_square, move.to_square)


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("case", range(6 * CASES))
def test_a_random_game_is_the_same(name, case):
    dice = random.Random(f"{name} {case}")
    (ours, theirs), shuffles = boards(name, dice), 0.7 * (case % 3 == 2)
    while True:
        print(theirs.fen())
        compare_position(ours, theirs)
        if theirs.is_game_over() or dice.random() < 0.05:
            compare_closely(ours, theirs, dice)
        if theirs.is_game_over() or theirs.ply() == 600:
            break
        legal = sorted(theirs.legal_moves, key=str)
        last = theirs.move_stack[-2:-1]
        back = [
            it for it in legal if last and it == chess.Move(last[0].to_square, last[0].from_square)
        ]
        move = dice.choice(back if back and dice.random() < shuffles else legal)
        compare_move(ours, theirs, move)
        ours.push(move)
        theirs.push(move)
    read = chess.pgn.read_game(io.StringIO(ours.pgn()))
    assert (read.errors, read.end().board().epd()) == ([], theirs.epd())
    assert read.headers["Result"] == theirs.result()
    assert ours.root().variation_san(ours.move_stack) == theirs.root().variation_san(
        theirs.move_stack
    )
    while theirs.move_stack:
        assert ours.pop().uci() == theirs.pop().uci()
    assert ours.fen() == theirs.fen()


@pytest.mark.parametrize("name", GAMES)
def test_insufficient_material_is_the_same(name):
    dice, ours = random.Random(name), betza.Board(name)
    kings = {"antichess": "", "horde": "k"}.get(name, "Kk")
    letters = "NBnb" * 3 + "RQrq" + "Pp" * (name != "racing-kings") + "Kk" * (name == "antichess")
    compared = 0
    for _ in range(1500 * CASES):
        theirs = GAMES[name].empty()
        pieces = [*kings, *dice.choices(letters, k=dice.randint(0, 4))]
        for square, symbol in zip(dice.sample(chess.SQUARES, len(pieces)), pieces, strict=True):
            theirs.set_piece_at(square, chess.Piece.from_symbol(symbol))
        theirs.turn = dice.choice(chess.COLORS)
        if theirs.is_valid() and not theirs.is_variant_end():
            compared += 1
            ours.set_fen(theirs.fen())
            compare_material(ours, theirs)
    assert compared > 300
