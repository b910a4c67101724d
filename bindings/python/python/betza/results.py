"""The answers of `explain`, `equiv` and the exports."""

import json
from dataclasses import dataclass, field
from typing import Any, Literal


@dataclass(frozen=True)
class Explanation:
    """A piece in words and figures. It prints as a paragraph, and a notebook shows its moves."""

    piece: str
    names: list[str]
    """The library's names for a piece with the same moves, the usual one first."""
    moves: list[str]
    """Its moves in words, a sentence for each kind."""
    terms: list[tuple[str, str]]
    """Each part of its string, and what that means."""
    facts: dict[str, Any]
    """Its figures, as `betza explain --format json` gives them. Empty if they pass a limit."""
    mating: str | None
    """Whether it can force mate with its king, in words, where that is quick to tell."""
    estimate: float | None
    """Its value in pawns of chess, as an estimate from its mobility. A royal piece has none."""
    svg: str | None = field(repr=False)
    """A sketch of its moves, unless that passes a limit."""
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text

    def _repr_svg_(self) -> str | None:
        return self.svg


@dataclass(frozen=True)
class Comparison:
    """Whether two strings are the same piece. It is true if they are, and false if they differ.

    Asking for the truth of one that is undecided raises `ValueError`.
    """

    verdict: Literal["equal", "differ", "undecided"]
    reason: str | None
    """What only one of them can do."""
    data: dict[str, Any] = field(repr=False, compare=False)
    """All of it with the position that shows it, as `betza equiv --format json` gives it."""

    def __bool__(self) -> bool:
        if self.verdict == "undecided":
            raise ValueError("the comparison passed its limit; a smaller board may settle it")
        return self.verdict == "equal"


def explanation(written: str) -> Explanation:
    """What the native module has written."""
    told, table, mating, estimate, svg = json.loads(written)
    title = told["piece"] + "".join(f": {name}" for name in told["names"][:1])
    lines = [title, *told["moves"], *(f"{heading}: {phrase}" for heading, phrase in table)]
    return Explanation(
        piece=told["piece"],
        names=told["names"],
        moves=told["moves"],
        terms=[(term["text"], term["meaning"]) for term in told["terms"]],
        facts=told["facts"] or {},
        mating=mating,
        estimate=estimate,
        svg=svg,
        text="\n".join(lines),
    )


def exported(data: bytes, is_binary: bool) -> str | bytes:
    """An export, as text unless its format is binary."""
    return data if is_binary else data.decode()
