"""A piece on a board."""

from dataclasses import dataclass, field

from .outcome import Color


@dataclass(frozen=True)
class Piece:
    """A type of piece, of one side."""

    piece_type: str
    """Its ID, such as `N` or `+P`."""
    color: Color
    name: str
    """Its type in words, such as `knight`."""
    _symbol: str = field(repr=False)

    def symbol(self) -> str:
        """What FEN writes for it."""
        return self._symbol

    def __str__(self) -> str:
        return self._symbol
