"""A stand-in for pyffish 0.0.90: `from betza import pyffish` is the whole migration.

A `variant` is one of `variants()`. It may also be a name from `betza.games()`, or a `betza.Game`.
A `fen` may be `startpos`. Moves are in UCI, and results are for the side to move.

Legal moves come in another order than the engine's. Where the engine would crash or guess, as at an
unknown variant, a faulty FEN or an illegal move, this raises `betza.Error`, a `ValueError`.
"""

import os
from collections.abc import Sequence
from pathlib import Path

from . import _native
from .findings import Error
from .game import Game, as_bytes

FEN_OK = 1
FEN_INVALID_PROMOTED_PIECE = -12

NOTATION_DEFAULT = 0
NOTATION_SAN = 1
NOTATION_LAN = 2
NOTATION_SHOGI_HOSKING = 3
NOTATION_SHOGI_HODGES = 4
NOTATION_SHOGI_HODGES_NUMBER = 5
NOTATION_JANGGI = 6
NOTATION_XIANGQI_WXF = 7
NOTATION_THAI_SAN = 8
NOTATION_THAI_LAN = 9

VALUE_DRAW = 0
VALUE_MATE = 32000

error = Error

# The engine's options that change none of these answers.
_IDLE_OPTIONS = (
    "Debug Log File,Threads,Hash,Clear Hash,Ponder,MultiPV,Skill Level,Move Overhead,Slow Mover,"
    "nodestime,UCI_Chess960,UCI_Variant,UCI_AnalyseMode,UCI_LimitStrength,UCI_Elo,UCI_ShowWDL,"
    "SyzygyPath,SyzygyProbeDepth,Syzygy50MoveRule,SyzygyProbeLimit,Use NNUE,EvalFile,usemillisec"
)

_variants = _native.Variants()
_is_tsume = False


def version() -> tuple[int, int, int]:
    """The version of pyffish that this stands in for."""
    return (0, 0, 90)


def info() -> str:
    """Which program this is."""
    return f"betza {_native.VERSION}, standing in for pyffish 0.0.90"


def variants() -> list[str]:
    """The engine's built-in variants, and those that have been loaded."""
    return _variants.names()


def set_option(name: str, value: object) -> None:
    """Sets an option of the engine's. Only `VariantPath` and `TsumeMode` change any answer."""
    global _is_tsume
    option, text = name.lower(), str(value)
    if option == "variantpath":
        for path in text.split(os.pathsep):
            if path not in ("", "<empty>"):
                _variants.load(Path(path).read_bytes())
    elif option == "tsumemode":
        if text.lower() not in ("true", "false"):
            raise ValueError(f"TsumeMode is true or false, and not {value!r}")
        _is_tsume = text.lower() == "true"
    elif option not in _IDLE_OPTIONS.lower().split(","):
        raise ValueError(f"No such option {name!r}")


def load_variant_config(config: str) -> None:
    """Adds the sections of a variants.ini, or the game of a `.betza` text or a diagram.

    A name that is taken keeps its variant. The faults of a section are raised when it is played.
    """
    _variants.load(as_bytes(config))


def start_fen(variant: str | Game) -> str:
    """The start position."""
    return _variant(variant).start_fen()


def two_boards(variant: str | Game) -> bool:
    """Whether hands are filled from another board, as in bughouse."""
    return _variant(variant).two_boards()


def captures_to_hand(variant: str | Game) -> bool:
    """Whether a captured piece goes to a hand."""
    return _variant(variant).captures_to_hand()


def get_san(
    variant: str | Game,
    fen: str,
    move: str,
    chess960: bool = False,
    notation: int = NOTATION_DEFAULT,
) -> str:
    """A move in a notation. The default is SAN, or Hodges's with numbers for the shogi family."""
    return get_san_moves(variant, fen, [move], chess960, notation)[0]


def get_san_moves(
    variant: str | Game,
    fen: str,
    movelist: Sequence[str],
    chess960: bool = False,
    notation: int = NOTATION_DEFAULT,
) -> list[str]:
    """The same for each move of a line."""
    return _board(variant, fen, (), chess960).write(movelist, notation)


def legal_moves(
    variant: str | Game, fen: str, movelist: Sequence[str], chess960: bool = False
) -> list[str]:
    """The legal moves at the end of a line, each once."""
    return _board(variant, fen, movelist, chess960).legal_moves()


def get_fen(
    variant: str | Game,
    fen: str,
    movelist: Sequence[str],
    chess960: bool = False,
    sfen: bool = False,
    show_promoted: bool = False,
    count_started: int = 0,
) -> str:
    """The position at the end of a line.

    `show_promoted` marks every promoted pawn with `~`. `count_started` is the ply at which a player
    began to count for board's honour in makruk: 0 lets the count start by itself, and -1 stops it.
    """
    board = _board(variant, fen, movelist, chess960)
    return board.fen(bool(sfen), bool(show_promoted), count_started)


def gives_check(
    variant: str | Game, fen: str, movelist: Sequence[str], chess960: bool = False
) -> bool:
    """Whether the side to move is in check at the end of a line."""
    return _board(variant, fen, movelist, chess960).is_check()


def is_capture(
    variant: str | Game, fen: str, movelist: Sequence[str], move: str, chess960: bool = False
) -> bool:
    """Whether a move captures, at the end of a line."""
    return _board(variant, fen, movelist, chess960).is_capture(move)


def piece_to_partner(
    variant: str | Game, fen: str, movelist: Sequence[str], chess960: bool = False
) -> str:
    """The letter of what the last move captured, as it was before any promotion, or `""`."""
    return _board(variant, fen, movelist, chess960).captured_piece() or ""


def game_result(
    variant: str | Game, fen: str, movelist: Sequence[str], chess960: bool = False
) -> int:
    """The result of a game with no legal move: `VALUE_MATE`, `VALUE_DRAW` or `-VALUE_MATE`."""
    return _board(variant, fen, movelist, chess960).final_score() * VALUE_MATE


def is_immediate_game_end(
    variant: str | Game, fen: str, movelist: Sequence[str], chess960: bool = False
) -> tuple[bool, int]:
    """Whether a rule other than mate or stalemate has ended the game, and its result or 0."""
    return _ending(_board(variant, fen, movelist, chess960).immediate_end())


def is_optional_game_end(
    variant: str | Game,
    fen: str,
    movelist: Sequence[str],
    chess960: bool = False,
    count_started: int = 0,
) -> tuple[bool, int]:
    """Whether a result could be claimed, and that result or 0."""
    return _ending(_board(variant, fen, movelist, chess960).optional_end(count_started))


def has_insufficient_material(
    variant: str | Game, fen: str, movelist: Sequence[str], chess960: bool = False
) -> tuple[bool, ...]:
    """For each side, whether it has too little to win."""
    return tuple(_board(variant, fen, movelist, chess960).insufficient())


def validate_fen(fen: str, variant: str | Game, chess960: bool = False) -> int:
    """`FEN_OK`, or the engine's number for the first fault."""
    return _variant(variant, chess960).validate(fen)


def get_fog_fen(fen: str, variant: str | Game, chess960: bool = False) -> str:
    """A FEN with `*` on each square that the side to move neither stands on nor can move to."""
    return _board(variant, fen, (), chess960).fog_fen()


def _variant(variant: str | Game, chess960: bool = False) -> _native.Variant:
    if isinstance(variant, Game):
        return variant._compiled.variant()
    return _variants.get(variant, bool(chess960))


def _board(
    variant: str | Game, fen: str, moves: Sequence[str], chess960: bool
) -> _native.FairyBoard:
    return _variant(variant, chess960).board(fen, moves, _is_tsume)


def _ending(score: int | None) -> tuple[bool, int]:
    return score is not None, (score or 0) * VALUE_MATE
