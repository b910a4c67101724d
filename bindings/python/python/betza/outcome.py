"""Sides, and how a game has ended."""

import enum
from dataclasses import dataclass

Color = bool | str
"""A side: `WHITE` or `BLACK` in a game of two, and its name in a game of more.

Every argument takes a name too.
"""

WHITE = True
BLACK = False


class Termination(enum.Enum):
    """Why a game has ended, in python-chess's terms and with its numbers."""

    CHECKMATE = 1
    STALEMATE = 2
    INSUFFICIENT_MATERIAL = 3
    SEVENTYFIVE_MOVES = 4
    FIVEFOLD_REPETITION = 5
    FIFTY_MOVES = 6
    """The move clock, whatever the game's limit is."""
    THREEFOLD_REPETITION = 7
    """A repetition, however many the game asks for."""
    VARIANT_WIN = 8
    """A rule of the game's own, by which the side to move wins."""
    VARIANT_LOSS = 9
    VARIANT_DRAW = 10


@dataclass(frozen=True)
class Outcome:
    """How a game has ended."""

    termination: Termination
    winner: Color | None
    """`None` for a draw. Of a team, the first in the order of play."""
    winners: tuple[str, ...]
    """The name of each winner."""
    reason: str
    """The game's own words for it, such as `checkmate` or `king of the hill`."""

    def result(self) -> str:
        """`1-0`, `0-1` or `1/2-1/2`. With more than two sides, a win is the winners' names."""
        if isinstance(self.winner, str):
            return "+".join(self.winners)
        return {WHITE: "1-0", BLACK: "0-1", None: "1/2-1/2"}[self.winner]


_DRAWS = {
    ("stalemate", False): Termination.STALEMATE,
    ("insufficient material", False): Termination.INSUFFICIENT_MATERIAL,
    ("move clock", False): Termination.SEVENTYFIVE_MOVES,
    ("move clock", True): Termination.FIFTY_MOVES,
    ("repetition", False): Termination.FIVEFOLD_REPETITION,
    ("repetition", True): Termination.THREEFOLD_REPETITION,
}


def termination(winners: list[int], reason: str, is_claimed: bool, turn: int) -> Termination:
    """The term for an ending, with sides by their numbers."""
    if not winners:
        return _DRAWS.get((reason, is_claimed), Termination.VARIANT_DRAW)
    if turn in winners:
        return Termination.VARIANT_WIN
    return Termination.CHECKMATE if reason == "checkmate" else Termination.VARIANT_LOSS
