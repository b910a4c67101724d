"""What the command's `explain`, `equiv`, `check`, `compile` and `perft` answer."""

import json
import os
from typing import Literal, overload

from . import _native, findings, results
from ._native import Source
from .board import Board
from .game import GameLike, as_bytes, games

Dialect = Literal["diagram", "xboard", "fairy-stockfish"]


def explain(piece: str, board: str = "8x8", *, dialect: Dialect = "diagram") -> results.Explanation:
    """A string, or a piece of the library, in words and figures, on a board such as `hex6`."""
    return results.explanation(Source.piece(piece, board).read_with(dialect=dialect).explain())


def equiv(
    first: str, second: str, board: str | None = None, *, dialect: Dialect = "diagram"
) -> results.Comparison:
    """Whether two strings are the same piece in every position, by default on 16x16."""
    written, reason = _native.compare(first, second, board, dialect)
    data = json.loads(written)
    return results.Comparison(data["verdict"], reason, data)


def check(
    source: str | bytes | os.PathLike[str],
    *,
    variant: str | None = None,
    dialect: Dialect | None = None,
) -> list[findings.Finding]:
    """Every finding about a game's text, a built-in game or a file, with lints and `expect` lines.

    A file is given as a `pathlib.Path`. Faults are returned, and not raised.
    """
    if not isinstance(source, str | bytes):
        read = Source.file(source)
    elif isinstance(source, str) and source in games():
        read = Source.built_in(source)
    else:
        read = Source.text(as_bytes(source))
    return findings.read(read.read_with(variant=variant, dialect=dialect).check())


def check_piece(
    piece: str, board: str = "8x8", *, dialect: Dialect = "diagram"
) -> list[findings.Finding]:
    """Every finding about a string."""
    return findings.read(Source.piece(piece, board).read_with(dialect=dialect).check())


@overload
def export_piece(  # type: ignore[overload-overlap]
    piece: str,
    format: Literal["tables"],
    board: str = ...,
    *,
    dialect: Dialect = ...,
    lossy: bool = ...,
) -> bytes: ...
@overload
def export_piece(
    piece: str, format: str, board: str = ..., *, dialect: Dialect = ..., lossy: bool = ...
) -> str: ...
def export_piece(
    piece: str,
    format: str,
    board: str = "8x8",
    *,
    dialect: Dialect = "diagram",
    lossy: bool = False,
) -> str | bytes:
    """One piece in a format, as `Game.export` gives a game."""
    source = Source.piece(piece, board).read_with(dialect=dialect)
    return results.exported(*source.export(format, lossy))


def perft(game: GameLike, depth: int, fen: str | None = None, *, threads: int | None = None) -> int:
    """`Board.perft`, from a game's start or a FEN."""
    return Board(game, fen).perft(depth, threads=threads)
