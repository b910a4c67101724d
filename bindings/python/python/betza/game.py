"""A compiled game."""

from __future__ import annotations

import functools
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal, overload

from . import _native, material, results
from ._native import Source
from .outcome import Color


def games() -> dict[str, str]:
    """The name of each built-in game, and a line about it."""
    return dict(_native.games())


class Game:
    """A game's board, pieces and rules, ready to play. Boards and threads may share one.

    `Game(name)` is one of `games()`, or else a variant that is built into Fairy-Stockfish.
    `deal` or `seed` picks a set-up of a game that is shuffled.
    """

    name: str
    sides: tuple[str, ...]
    """The players' names, in the order of play."""
    squares: tuple[str, ...]
    """The name of each square, by its number. On 8x8 those are python-chess's."""
    piece_types: tuple[tuple[str, str], ...]
    """The ID and the name of each type of piece."""

    _compiled: _native.Game
    _remake: tuple[Any, ...] | None
    """The arguments of `_remade`, unless the game is to be exported for it."""

    def __init__(
        self,
        name: str = "chess",
        *,
        chess960: bool = False,
        deal: int | None = None,
        seed: int | None = None,
    ) -> None:
        name = "chess960" if chess960 and name == "chess" else name
        is_ours = name in games() and (not chess960 or name == "chess960")
        native = None
        if not is_ours and deal is None and seed is None:
            native = _native.Game.of_engine(name, chess960)
        if native is None and chess960 and not is_ours:
            raise ValueError(f"`chess960` needs a variant of Fairy-Stockfish's, and not {name!r}")
        native = native or _built_in(name, deal, seed)
        self._adopt(native, (name, ("chess960", chess960), ("deal", deal), ("seed", seed)))

    @classmethod
    def from_text(
        cls,
        text: str | bytes,
        *,
        variant: str | None = None,
        ignore_unplayed: bool = False,
        deal: int | None = None,
        seed: int | None = None,
    ) -> Game:
        """The game of a `.betza` text, a diagram, a variants.ini, or a `json` or `tables` export.

        `variant` picks one game of several. A rule of another program's that is not played is an
        error, unless `ignore_unplayed` is set. A text imports only from the library.
        """
        data, game = as_bytes(text), cls.__new__(cls)
        how: dict[str, Any] = {"variant": variant, "ignore_unplayed": ignore_unplayed}
        how |= {"deal": deal, "seed": seed}
        game._adopt(_native.Game(Source.text(data).read_with(**how)), (data, *how.items()))
        return game

    @classmethod
    def from_file(
        cls,
        path: str | os.PathLike[str],
        *,
        variant: str | None = None,
        ignore_unplayed: bool = False,
        deal: int | None = None,
        seed: int | None = None,
    ) -> Game:
        """As `from_text`, for a file. Its imports lie beside it."""
        source, game = Source.file(path), cls.__new__(cls)
        native = _native.Game(
            source.read_with(variant=variant, ignore_unplayed=ignore_unplayed, deal=deal, seed=seed)
        )
        game._adopt(native, None if native.is_defined else (Path(path).read_bytes(),))
        return game

    def square(self, name: str) -> int:
        """The number of the square with a name."""
        number = self._compiled.cell(name)
        if number is None:
            raise ValueError(f"{self.name} has no square {name!r}")
        return number

    def explain(self, piece: str) -> results.Explanation:
        """The piece with a name or an ID, in words and figures."""
        return results.explanation(self._compiled.explain(piece))

    @overload
    def export(self, format: Literal["tables"], *, lossy: bool = False) -> bytes: ...  # type: ignore[overload-overlap]
    @overload
    def export(self, format: str, *, lossy: bool = False) -> str: ...
    def export(self, format: str, *, lossy: bool = False) -> str | bytes:
        """The game in a format of `betza compile --emit`, such as `json` or `fairy-stockfish`.

        What the format cannot hold is an error, or with `lossy` a warning.
        """
        return results.exported(*self._compiled.export(format, lossy))

    def __repr__(self) -> str:
        return f"<Game {self.name}>"

    def __reduce__(self) -> tuple[Callable[..., Game], tuple[Any, ...]]:
        # A file may have imports, and may be gone or changed when the pickle is read.
        self._remake = self._remake or (self.export("betza").encode(),)
        return _remade, self._remake

    def __deepcopy__(self, memo: object) -> Game:
        return self

    def _adopt(self, native: _native.Game, remake: tuple[Any, ...] | None) -> None:
        self._compiled, self._remake = native, remake
        self.name, self.sides = native.name, tuple(native.sides)
        self.squares, self.piece_types = tuple(native.cells), tuple(native.types)

    def _color(self, side: int) -> Color:
        return side == 0 if len(self.sides) == 2 else self.sides[side]

    def _side(self, color: Color) -> int:
        if color in self.sides:
            return self.sides.index(color)
        if color not in (True, False) or len(self.sides) != 2:
            raise ValueError(f"{color!r} is none of the sides {', '.join(self.sides)}")
        return 0 if color else 1

    def _cell(self, square: int | str) -> int:
        if isinstance(square, str):
            return self.square(square)
        if square not in range(len(self.squares)):
            raise IndexError(f"{self.name} has no square {square!r}")
        return square


GameLike = Game | str | os.PathLike[str]
"""A game, a built-in one's name, or a file. A `str` is never taken for a path."""


def game_of(given: GameLike, chess960: bool = False) -> Game:
    """The game that an argument stands for. A built-in one is compiled once."""
    if isinstance(given, str):
        return _remade(given, ("chess960", chess960), ("deal", None), ("seed", None))
    if chess960:
        raise ValueError("`chess960` goes with the name of a game")
    return given if isinstance(given, Game) else Game.from_file(given)


def _built_in(name: str, deal: int | None, seed: int | None) -> _native.Game:
    """A game that is exported as the library has it, and judges material as python-chess does."""
    judged = material.judged(name)
    played = None if judged is None else Source.text(judged).read_with(deal=deal, seed=seed)
    return _native.Game(Source.built_in(name).read_with(deal=deal, seed=seed), played)


def as_bytes(text: str | bytes) -> bytes:
    """A text as a file would hold it."""
    return text.encode() if isinstance(text, str) else text


@functools.lru_cache(maxsize=64)
def _remade(source: str | bytes, *options: tuple[str, Any]) -> Game:
    """A game by its name or its text. Pickles name this function."""
    if isinstance(source, str):
        return Game(source, **dict(options))
    return Game.from_text(source, **dict(options))
