"""Compiles Betza chess piece notation, and plays the games that use it, on any board.

>>> board = Board("xiangqi")
>>> board.push("h3e3")
>>> board.legal_moves.count()
45
>>> explain("FyafsF").names[0]
'griffon'

`betza.pyffish` stands in for the module `pyffish`.
"""

from ._native import VERSION as __version__
from ._native import LegalMoves, Move
from .board import Board
from .findings import (
    AmbiguousMoveError,
    BetzaWarning,
    Error,
    Finding,
    IllegalMoveError,
    InvalidMoveError,
)
from .game import Game, games
from .outcome import BLACK, WHITE, Color, Outcome, Termination
from .piece import Piece
from .questions import check, check_piece, equiv, explain, export_piece, perft
from .results import Comparison, Explanation

__all__ = [
    "BLACK",
    "WHITE",
    "AmbiguousMoveError",
    "BetzaWarning",
    "Board",
    "Color",
    "Comparison",
    "Error",
    "Explanation",
    "Finding",
    "Game",
    "IllegalMoveError",
    "InvalidMoveError",
    "LegalMoves",
    "Move",
    "Outcome",
    "Piece",
    "Termination",
    "__version__",
    "check",
    "check_piece",
    "equiv",
    "explain",
    "export_piece",
    "games",
    "perft",
]
