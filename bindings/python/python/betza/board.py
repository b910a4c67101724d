"""A game in play, with python-chess's names for things."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from . import _native, findings
from ._native import Move
from .game import Game, GameLike, game_of
from .outcome import Color, Outcome, termination
from .piece import Piece

if TYPE_CHECKING:
    from ._native import _MoveLike

Self = TypeVar("Self", bound="Board")

# Where python-chess and lichess do not know a game by our name.
_PGN_NAMES = {"king-of-the-hill": "King of the Hill", "racing-kings": "Racing Kings"}


class Board(_native.Board):
    """A position of any game, with the moves that led to it.

    `game` is a `Game`, the name of a built-in one, or a file as a `pathlib.Path`. As in
    python-chess, `Board(fen)` is a position of chess.

    A move may be given as a `Move`, as its text in any notation, or as python-chess's move. A
    square may be given by its number or its name. One board serves one thread at a time.

    >>> board = Board()
    >>> for san in "f3 e5 g4 Qh4".split():
    ...     board.push(san)
    >>> board.result()
    '0-1'
    """

    game: Game

    def __init__(
        self, game: GameLike = "chess", fen: str | None = None, *, chess960: bool = False
    ) -> None:
        if isinstance(game, str) and fen is None and game.count("/") >= 7:
            game, fen = "chess", game
        self.game = game_of(game, chess960)
        self._set_up(self.game._compiled, fen)

    # Setting up

    @property
    def starting_fen(self) -> str:
        """The FEN of the game's start."""
        return Board(self.game).fen()

    def set_fen(self, fen: str) -> None:
        """Goes to a position, and forgets the moves. After an error the board is as it was."""
        self._set_up(self.game._compiled, fen)

    def reset(self) -> None:
        """Goes to the game's start."""
        self._set_up(self.game._compiled, None)

    def copy(self: Self, *, stack: bool | int = True) -> Self:
        """Another board in this position, with all the moves, none, or so many of the last."""
        other = type(self).__new__(type(self))
        other.__dict__.update(self.__dict__)
        other._copy_from(self)
        if stack is not True:
            kept = [other.pop() for _ in range(min(stack, len(self.move_stack)))]
            other.set_fen(other.fen())
            for move in reversed(kept):
                other.push(move)
        return other

    def root(self: Self) -> Self:
        """Another board, as this one was before its first move."""
        other = self.copy()
        other.set_fen(self._first_fen())
        return other

    # Moves as text

    def parse_san(self, san: str) -> Move:
        """The legal move with a text in SAN, or in any other notation."""
        return self._parse(san)

    def parse_uci(self, uci: str) -> Move:
        """The legal move with a text in UCI, or in any other notation."""
        return self._parse(uci)

    def push_san(self, san: str) -> Move:
        """Plays what `parse_san` reads, and gives it."""
        return self._push(san)

    def push_uci(self, uci: str) -> Move:
        """Plays what `parse_uci` reads, and gives it."""
        return self._push(uci)

    def uci(self, move: _MoveLike) -> str:
        """A legal move's text in UCI."""
        return self._parse(move).uci()

    def san_and_push(self, move: _MoveLike) -> str:
        """Plays a move, and gives its text in SAN."""
        san = self.san(move)
        self.push(move)
        return san

    def variation_san(self, variation: Iterable[_MoveLike]) -> str:
        """Moves from here in SAN, with their numbers."""
        board, words = self.copy(), list[str]()
        for move in variation:
            number = board.fullmove_number
            lead = f"{number}. " if board._turn() == 0 else "" if words else f"{number}..."
            words.append(lead + board.san_and_push(move))
        return " ".join(words)

    def pgn(self, headers: Mapping[str, str] | None = None, *, claim_draw: bool = False) -> str:
        """The game so far in PGN. A `Result` among the headers stands if the game is not over."""
        tags = dict(headers or {})
        if self.game.name in _PGN_NAMES:
            tags.setdefault("Variant", _PGN_NAMES[self.game.name])
        given, result = tags.pop("Result", "*"), self.result(claim_draw=claim_draw)
        return self._pgn(list(tags.items()), given if result == "*" else result)

    # The position

    @property
    def turn(self) -> Color:
        """The side to move."""
        return self.game._color(self._turn())

    def board_fen(self) -> str:
        """The FEN's board, without the hands."""
        return self.fen().split()[0].split("[")[0]

    def piece_at(self, square: int | str) -> Piece | None:
        """The piece on a square. A wall is the first side's."""
        found = self._piece_at(self.game._cell(square))
        if found is None:
            return None
        side, kind, symbol = found
        label, name = self.game.piece_types[kind]
        return Piece(label, self.game._color(side), name, symbol)

    def color_at(self, square: int | str) -> Color | None:
        """Whose piece stands on a square."""
        piece = self.piece_at(square)
        return None if piece is None else piece.color

    def piece_map(self) -> dict[int, Piece]:
        """Each piece, by the number of its square."""
        cells = (cell for side in range(len(self.game.sides)) for cell in self._cells_of(side))
        return {cell: piece for cell in sorted(cells) if (piece := self.piece_at(cell))}

    def pieces(self, piece_type: str, color: Color) -> set[int]:
        """Where a side's pieces with an ID or a name stand."""
        if not any(piece_type in known for known in self.game.piece_types):
            raise ValueError(f"{self.game.name} has no piece {piece_type!r}")
        own = ((cell, self.piece_at(cell)) for cell in self._cells_of(self.game._side(color)))
        return {cell for cell, it in own if it and piece_type in (it.piece_type, it.name)}

    def king(self, color: Color) -> int | None:
        """Where a side's royal stands, if it has just one."""
        royals = self._royals(self.game._side(color))
        return royals[0] if len(royals) == 1 else None

    def pocket(self, color: Color) -> dict[str, int]:
        """How many pieces with each ID a side has in hand."""
        held = dict[str, int]()
        for (label, _), count in zip(
            self.game.piece_types, self._hand(self.game._side(color)), strict=True
        ):
            if count:
                held[label] = held.get(label, 0) + count
        return held

    def attackers(self, color: Color, square: int | str) -> set[int]:
        """Where a side's pieces stand that could capture a foe on a square, pinned or not."""
        return set(self._attackers(self.game._side(color), self.game._cell(square)))

    def is_attacked_by(self, color: Color, square: int | str) -> bool:
        """Whether there are any `attackers`."""
        return bool(self.attackers(color, square))

    def status(self) -> list[findings.Finding]:
        """Why no game can reach this position. Some such positions are not found out."""
        return findings.read(self._doubts())

    def is_valid(self) -> bool:
        """Whether `status` has nothing to say."""
        return not self.status()

    # The end of the game

    def outcome(self, *, claim_draw: bool = False) -> Outcome | None:
        """How the game has ended, if it has.

        As in python-chess, it ends when no side has enough to win, and a claim need not be made
        once the position has come up five times or the clock has 75 moves. With `claim_draw` any
        claim ends it, and so does a draw that could be claimed together with a move.
        """
        ending = self._ending(claim_draw)
        if ending is None:
            return None
        winners, reason, _ = ending
        names = tuple(self.game.sides[side] for side in winners)
        winner = self.game._color(winners[0]) if winners else None
        return Outcome(termination(*ending, self._turn()), winner, names, reason)

    def result(self, *, claim_draw: bool = False) -> str:
        """The `outcome`'s result, or `*`."""
        outcome = self.outcome(claim_draw=claim_draw)
        return outcome.result() if outcome else "*"

    def is_checkmate(self) -> bool:
        """Whether the side to move is mated."""
        return self._reason() == "checkmate"

    def is_stalemate(self) -> bool:
        """Whether the side to move has no move, and is not in check."""
        return self._reason() == "stalemate"

    def has_insufficient_material(self, color: Color) -> bool:
        """Whether a side has too little to win."""
        return self.game._side(color) in self._insufficient()

    def is_insufficient_material(self) -> bool:
        """Whether every side has."""
        return len(self._insufficient()) == len(self.game.sides)

    def can_claim_draw(self) -> bool:
        """Whether the side to move could claim a draw, as it stands or together with a move."""
        return self._can_claim_draw()

    # Counting

    def perft(self, depth: int, *, threads: int | None = None) -> int:
        """The number of lines of play of a length, counted on all cores or on so many threads.

        It lets go of the GIL, and Ctrl+C stops it.
        """
        return self._perft(depth, threads)[0]

    def divide(self, depth: int, *, threads: int | None = None) -> dict[str, int]:
        """The same for each first move, by its text in UCI."""
        return dict(self._perft(depth, threads)[1])

    # Pictures, copies and pickles

    def svg(self, square: int | str | None = None) -> str:
        """A picture of the position, with the moves of the piece on a square."""
        at = None if square is None else self.game.squares[self.game._cell(square)]
        return self._picture(at)[1]

    def _repr_svg_(self) -> str | None:
        return self.svg() if self.game._compiled.is_defined else None

    def __str__(self) -> str:
        rows = [[symbol or "." for symbol in row] for row in self._rows()]
        if self.game._compiled.is_defined and len({len(row) for row in rows}) > 1:
            return self._picture(None)[0].rstrip()
        width = max(len(symbol) for row in rows for symbol in row)
        return "\n".join(" ".join(symbol.rjust(width) for symbol in row) for row in rows)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.game.name!r}, {self.fen()!r})"

    def __eq__(self, other: object) -> bool:
        """Whether the positions are the same, with their clocks and numbers."""
        if not isinstance(other, Board):
            return NotImplemented
        clocks = [(board.halfmove_clock, board.fullmove_number) for board in (self, other)]
        return self._is_alike(other) and clocks[0] == clocks[1]

    def __copy__(self: Self) -> Self:
        return self.copy()

    def __deepcopy__(self: Self, memo: dict[int, Any]) -> Self:
        other = memo[id(self)] = self.copy()
        other.__dict__.update(copy.deepcopy(self.__dict__, memo))
        return other

    def __getstate__(self) -> tuple[dict[str, Any], str, list[str]]:
        return self.__dict__, self._first_fen(), [move.uci() for move in self.move_stack]

    def __setstate__(self, state: tuple[dict[str, Any], str, list[str]]) -> None:
        attributes, fen, moves = state
        self.__dict__.update(attributes)
        self.set_fen(fen)
        for move in moves:
            self.push(move)

    def __getnewargs__(self) -> tuple[()]:
        return ()
