"""What is wrong with an input, as data, exceptions and warnings."""

import json
import os
import sys
import warnings
from dataclasses import dataclass, field
from typing import Any, Literal


@dataclass(frozen=True)
class Finding:
    """A diagnostic. It prints as the command prints it, with the part at fault underlined."""

    severity: Literal["error", "warning", "note"]
    code: str
    """Its entry in the manual, such as `unknown-atom`."""
    message: str
    file: str
    line: int | None
    """From 1, as `column` is. A finding about a whole input has neither."""
    column: int | None
    text: str = field(repr=False)
    data: dict[str, Any] = field(repr=False, compare=False)
    """All of it, as `betza check --format json` gives it."""

    def __str__(self) -> str:
        return self.text


class Error(ValueError):
    """Input that is faulty, is not supported, or passes a limit."""

    findings: list[Finding]
    """Every reason, in the order of the text."""

    def __init__(self, findings: list[Finding]) -> None:
        super().__init__(findings)
        self.findings = findings

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.findings))


class InvalidMoveError(Error):
    """A text that is no move in any notation."""


class IllegalMoveError(Error):
    """A move that is not legal in the position."""


class AmbiguousMoveError(Error):
    """A text that fits several legal moves."""


class BetzaWarning(UserWarning):
    """Input that was used, and may not mean what its author meant."""

    finding: Finding

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding)
        self.finding = finding


def read(records: str) -> list[Finding]:
    """The findings that the native module has written."""

    def finding(data: dict[str, Any], text: str) -> Finding:
        line, column = (data["line"], data["column"]) if data["placed"] else (None, None)
        what = data["severity"], data["code"], data["message"]
        return Finding(*what, data["file"], line, column, text, data)

    return [finding(*record) for record in json.loads(records)]


def exception(name: str, records: str) -> Error:
    """What the native module raises."""
    classes = [Error, InvalidMoveError, IllegalMoveError, AmbiguousMoveError]
    return next(it for it in classes if it.__name__ == name)(read(records))


def warn_of(records: str) -> None:
    """Warns at the caller's line, however deep in this package the findings came up."""
    level, package = 1, os.path.dirname(__file__)
    while (frame := sys._getframe(level - 1)).f_back:
        if os.path.dirname(frame.f_code.co_filename) != package:
            break
        level += 1
    for finding in read(records):
        warnings.warn(BetzaWarning(finding), stacklevel=level)
