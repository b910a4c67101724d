"""What `Board` does beyond python-chess: other games, copies, pictures, threads and bad input."""

import _thread
import copy
import pickle
import random
import signal
import subprocess
import sys
import threading
from xml.etree import ElementTree

import betza
import chess
import pytest
from betza import Board, Game, Move
from conftest import REPOSITORY

GRIFFONS = "game griffons extends chess\npiece R griffon = [F?R]\n"


def played(board, plies, seed=0):
    dice = random.Random(seed)
    for _ in range(plies):
        if board.legal_moves:
            board.push(dice.choice(board.legal_moves))
    return board


@pytest.mark.parametrize("name", [*betza.games(), "amazons", "ataxx", "kyotoshogi"])
def test_every_game_plays_by_moves_and_by_texts(name):
    board, dice = Board(name), random.Random(name)
    fens = []
    while len(fens) < 40 and (moves := list(board.legal_moves)):
        assert len(set(moves)) == len(moves) == board.legal_moves.count()
        move = dice.choice(moves)
        assert board.parse_uci(move.uci()) == move
        if not move.drop and "/" not in board.san(move):
            assert board.parse_san(board.san(move)) == move
        fens.append(board.fen())
        board.push(move)
    twin = pickle.loads(pickle.dumps(board))
    assert (twin, twin.move_stack) == (board, board.move_stack)
    assert ElementTree.fromstring(board._repr_svg_()).tag.endswith("svg")
    assert board.pgn().endswith(f"{board.result() if len(board.game.sides) == 2 else '*'}\n")
    while fens:
        twin.pop()
        assert twin.fen() == fens.pop()


def test_a_fen_alone_is_chess():
    assert Board("7k/8/8/8/8/8/8/K6R b").is_check()
    board = Board("4k3/8/8/8/8/8/8/1R3K2 w B - 0 1", chess960=True)
    assert board.push_san("O-O-O").uci() == "f1b1"


def test_sides_go_by_name_where_there_are_more_than_two():
    board = Board("three-player")
    turns = [played(board, 1).turn for _ in range(3)]
    assert turns == [*board.game.sides[1:], board.game.sides[0]]
    assert board.piece_at(board.king(turns[0])).color == turns[0]
    with pytest.raises(ValueError, match="none of the sides"):
        board.king(betza.WHITE)


def test_pieces_and_hands():
    board = Board("crazyhouse")
    for move in ["e4", "d5", "exd5", "Qxd5"]:
        board.push(move)
    assert (board.pocket(betza.WHITE), board.pocket("black")) == ({"P": 1}, {"P": 1})
    assert board.piece_at("d5") == board.piece_at(chess.D5)
    assert (board.piece_at("d5").name, board.color_at("d5"), board.color_at("e4")) == (
        "queen",
        False,
        None,
    )
    assert board.pieces("N", betza.WHITE) == board.pieces("knight", "white") == {chess.B1, chess.G1}
    assert board.is_attacked_by(betza.BLACK, "g2")
    drop = board.parse_san("P@e4")
    assert (drop.drop, drop.from_square, drop.to_square) == ("P", None, chess.E4)
    assert Board("8/P6k/8/8/8/8/8/K7 w").parse_uci("a7a8n").promotion == "N"


def test_legal_moves_follow_the_board():
    board = Board()
    moves = board.legal_moves
    assert (
        "e2e4" in moves and chess.Move.from_uci("e2e4") in moves and Move.from_uci("g1f3") in moves
    )
    assert moves[-1] == list(moves)[19]
    board.push("e4")
    assert "e2e4" not in moves and "e7e5" in moves and "nonsense" not in moves
    with pytest.raises(IndexError):
        moves[20]


def test_a_move_of_another_position_or_game_goes_by_its_text():
    knight = Board().parse_san("Nf3")
    board = played(Board("capablanca"), 0)
    with pytest.raises(betza.IllegalMoveError):
        board.push(knight)
    board.push(Board().parse_san("e4"))
    assert board.peek().to_square == board.game.square("e4") != chess.E4


def test_a_null_move_gives_up_the_turn_unless_in_check():
    board = Board()
    board.push(Move.null())
    assert (board.turn, bool(board.peek()), board.san("0000")) == (betza.BLACK, False, "--")
    assert pickle.loads(pickle.dumps(board)) == board
    board.pop()
    assert board == Board()
    with pytest.raises(betza.IllegalMoveError):
        Board("7k/8/8/8/8/8/8/K6R b").push(Move.null())


def test_a_copy_is_a_board_of_its_own():
    board = played(Board("shogi"), 12)
    for other in [board.copy(), copy.copy(board), copy.deepcopy(board)]:
        assert (other, other.move_stack, other.game) == (board, board.move_stack, board.game)
        other.pop()
        assert other != board
    assert (board.copy(stack=False), board.copy(stack=False).move_stack) == (board, [])
    assert board.copy(stack=3).move_stack == board.move_stack[-3:]
    assert board.root() == Board("shogi")


def test_a_copy_and_a_pickle_keep_repetitions():
    board = Board()
    for move in ["Nf3", "Nf6", "Ng1", "Ng8"] * 2:
        board.push(move)
    for other in [board.copy(), pickle.loads(pickle.dumps(board))]:
        assert other.outcome(claim_draw=True).termination is betza.Termination.THREEFOLD_REPETITION
    move = board.peek()
    assert pickle.loads(pickle.dumps(move)).from_square == move.from_square == chess.F6


def test_a_pickle_needs_no_file(tmp_path):
    (tmp_path / "base.betza").write_text(GRIFFONS)
    (tmp_path / "game.betza").write_text('game mine extends "base.betza"\npiece N = NN\n')
    (tmp_path / "game.tables").write_bytes(Game.from_text(GRIFFONS).export("tables"))
    games = [tmp_path / "game.betza", tmp_path / "game.tables", Game("chess960", seed=7)]
    boards = [played(Board(game), 9) for game in games]
    pickled = pickle.dumps(boards)
    for file in tmp_path.iterdir():
        file.unlink()
    program = "import pickle, sys; print([it.perft(2) for it in pickle.load(sys.stdin.buffer)])"
    printed = subprocess.check_output([sys.executable, "-c", program], input=pickled)
    assert printed.decode().strip() == str([board.perft(2) for board in boards])


def test_a_subclass_may_have_arguments_of_its_own():
    class Scored(Board):
        def __init__(self, points):
            super().__init__("xiangqi")
            self.points = points

    other = played(Scored(3), 2).copy()
    assert (type(other), other.points, len(other.move_stack)) == (Scored, 3, 2)


def test_perft_lets_other_threads_run_and_can_be_interrupted():
    assert Board().perft(4) == betza.perft("chess", 4, threads=1) == 197281
    assert Board().divide(2)["g1f3"] == 20
    # A job in the background starts with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # Only a thread that gets the GIL during the count can interrupt it.
    timer = threading.Timer(0.1, _thread.interrupt_main)
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        Board().perft(8, threads=1)


def test_a_position_that_no_game_reaches_is_told():
    assert Board().is_valid()
    assert [it.code for it in Board("4k3/8/8/8/8/8/8/P3K3 w").status()] == ["unreachable-position"]


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Board("chesss"), betza.Error, "`chess` is one"),
        (lambda: Board("chess", "8/8/8/8/8/8/8/7X w"), betza.Error, "7X"),
        (lambda: Board(str(REPOSITORY / "README.md")), betza.Error, "not a built-in game"),
        (lambda: Board(REPOSITORY / "none.betza"), betza.Error, "none.betza"),
        (lambda: Board("glinski", chess960=True), ValueError, "chess960"),
        (lambda: Board(Game(), chess960=True), ValueError, "chess960"),
        (lambda: Board().push("e2e5"), betza.IllegalMoveError, "nearest legal move"),
        (lambda: Board().push("resigns"), betza.InvalidMoveError, "resigns"),
        (lambda: Board("7k/8/8/8/8/8/K7/R6R w").push("Rd1"), betza.AmbiguousMoveError, "a1-d1"),
        (lambda: Board().push(12), TypeError, "not int"),
        (lambda: Board().push("\ud800"), UnicodeError, "surrogate"),
        (lambda: Board().san("e7e5"), betza.IllegalMoveError, "e7e5"),
        (lambda: Board().pop(), IndexError, "no move"),
        (lambda: Board().piece_at(64), IndexError, "no square 64"),
        (lambda: Board().piece_at(-1), IndexError, "no square -1"),
        (lambda: Board().piece_at("j9"), ValueError, "no square 'j9'"),
        (lambda: Board().pieces("X", True), ValueError, "no piece 'X'"),
        (lambda: Board().perft(10_000), betza.Error, "limit"),
        (lambda: Board().perft(-1), OverflowError, "negative"),
        (lambda: Board().perft(1, threads=0), ValueError, "zero"),
        (lambda: Board.__new__(Board).fen(), RuntimeError, "__init__"),
        (lambda: Move.from_uci("e2e4").to_square, ValueError, "parse_uci"),
        (lambda: Game("chess", deal=3), betza.Error, "no shuffle"),
        (lambda: Game("chess960", deal=3, seed=4), ValueError, "not both"),
    ],
)
def test_bad_input_raises(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_a_failure_leaves_the_board_as_it_was():
    board = played(Board(), 5)
    before = board.copy()
    for call in [board.push, board.set_fen]:
        with pytest.raises(betza.Error) as caught:
            call("a1h8")
        assert pickle.loads(pickle.dumps(caught.value)).findings == caught.value.findings
    assert (board, board.move_stack) == (before, before.move_stack)


@pytest.mark.parametrize("name", ["chess", "shogi", "duck", "seirawan", "makruk", "four-player"])
def test_a_damaged_fen_is_refused_or_played(name):
    dice, board, outcomes = random.Random(name), Board(name), set()
    for seed in range(40 if name == "duck" else 400):
        board.reset()
        letters = list(played(board, 20, seed).fen())
        for _ in range(dice.randint(1, 3)):
            letters[dice.randrange(len(letters))] = dice.choice([*letters, "", "99999999999", "é"])
        try:
            board.set_fen("".join(letters))
        except betza.Error:
            outcomes.add("refused")
        else:
            played(board, 6).outcome(claim_draw=True)
            outcomes.add("played")
    assert outcomes == {"refused", "played"}
