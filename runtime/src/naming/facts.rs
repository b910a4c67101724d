//! A move as UCI and SAN see it.

use super::style::Style;
use crate::data::GameData;
use crate::moves::Kind;
use crate::{Cell, Move, PieceType, Position, Side};

/// A game, and the board before the move.
pub(super) struct Context<'a> {
    pub data: &'a GameData,
    pub style: &'a Style,
    pub turn: Side,
    position: &'a Position,
}

/// How a piece changes its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    /// It does not.
    None,
    /// From `P` to `+P`.
    Turned,
    /// From `+P` to `P`.
    TurnedBack,
    /// To a type of its choice.
    Into(PieceType),
}

/// What is written of a move.
#[derive(Clone, Copy, Debug)]
pub struct Facts {
    /// The move.
    pub of: Move,
    /// The type that moves or is dropped.
    pub mover: Option<PieceType>,
    /// Its first and last cells. A pass and a wall are written as a piece's move to its own cell,
    /// so they have none only if the side has no piece.
    pub cells: Option<(Cell, Cell)>,
    /// Whether it is written as a drop.
    pub is_drop: bool,
    /// Whether it is written as a capture.
    pub captures: bool,
    /// What becomes of the mover.
    pub change: Change,
    /// A piece of the mover's that comes in.
    pub gated: Option<(Cell, PieceType)>,
    /// Where it leaves a wall.
    pub wall: Option<Cell>,
    /// Whether Fairy-Stockfish writes a1 for a wall that is not there.
    pub lacks_wall: bool,
}

impl Context<'_> {
    pub fn of(position: &Position) -> Context<'_> {
        let game = &position.game;
        Context { data: game.data(), style: &game.style, turn: position.turn(), position }
    }

    pub fn name(&self, cell: Cell) -> &str {
        &self.data.cells[cell.index()]
    }

    pub fn id(&self, kind: PieceType) -> &str {
        &self.data.pieces[kind.index()].id
    }

    pub fn kind_at(&self, cell: Cell) -> Option<PieceType> {
        self.position.piece_at(cell).map(|piece| piece.kind)
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        (0..self.data.cells.len() as u16).map(Cell)
    }

    /// The wall's cell as it is written.
    pub fn written_wall(&self, facts: &Facts) -> Option<Cell> {
        let first = || self.cells().min_by_key(|&cell| self.style.order(cell));
        facts.wall.or_else(|| facts.lacks_wall.then(first).flatten())
    }

    pub fn facts(&self, of: &Move) -> Facts {
        let is_neutral = |kind| self.data.rules.is_neutral(kind);
        let (walls, gates) = match of.placed() {
            Some((cell, kind)) if is_neutral(kind) => (Some(cell), None),
            placed => (None, placed),
        };
        let is_wall = of.dropped().is_some_and(is_neutral);
        let wall = if is_wall { of.to() } else { walls };
        let cells = match of.is_pass() || is_wall {
            true => self.stand_in(of.is_pass()).map(|cell| (cell, cell)),
            false => Some((of.from, of.to)),
        };
        // With no piece to stand in for it, a wall is written as the drop that it is.
        let is_drop = of.dropped().is_some() && !(is_wall && cells.is_some());
        let cells = if is_drop { Some((of.to, of.to)) } else { cells };
        let mover =
            if is_drop { of.dropped() } else { cells.and_then(|(from, _)| self.kind_at(from)) };
        let turns = |one, other| self.id(other).strip_prefix('+') == Some(self.id(one));
        let change = match mover.zip(of.promotion()) {
            None => Change::None,
            Some((old, new)) if turns(old, new) => Change::Turned,
            Some((old, new)) if turns(new, old) => Change::TurnedBack,
            // A piece that has turned may turn again, as the type that it now moves like.
            Some((old, new)) if [old, new].iter().all(|&it| self.id(it).starts_with('+')) => {
                Change::Turned
            }
            Some((_, new)) => Change::Into(new),
        };
        let lands_on_piece = of.from != of.to && self.kind_at(of.to).is_some();
        let is_bare = of.is_pass() || matches!(change, Change::Turned | Change::TurnedBack);
        Facts {
            of: *of,
            mover,
            cells,
            is_drop,
            captures: of.kind == Kind::Walk && (lands_on_piece || !of.victims().is_empty()),
            change,
            gated: gates,
            wall: wall.filter(|_| !(is_drop && is_wall)),
            lacks_wall: !is_drop && (self.style.wall_moves || self.style.walls && is_bare),
        }
    }

    /// The side's first piece, or for a pass its royal.
    fn stand_in(&self, royal_first: bool) -> Option<Cell> {
        let own = self.cells().filter_map(|cell| Some((cell, self.position.piece_at(cell)?)));
        let own =
            own.filter(|(_, it)| it.side == self.turn && !self.data.rules.is_neutral(it.kind));
        let first = own.min_by_key(|&(cell, piece)| {
            (!(royal_first && self.data.pieces[piece.kind.index()].royal), self.style.order(cell))
        });
        first.map(|(cell, _)| cell)
    }

    /// Whether a castling is `O-O`, and not `O-O-O`.
    pub fn is_short(&self, castling: &Move) -> bool {
        let place = |cell: Cell| self.style.places[cell.index()];
        let (own, partner) = (castling.from, castling.second.map_or(castling.to, |(from, _)| from));
        if self.data.sides.len() == 2 && place(own).1 != place(partner).1 {
            return place(partner).1 > place(own).1;
        }
        // Players who sit round the board have no king's side in common.
        let far =
            |cell| place(cell).0.abs_diff(place(own).0) + place(cell).1.abs_diff(place(own).1);
        let others =
            self.data.rules.castlings().filter(|it| (it.side, it.from) == (self.turn, own));
        others.map(|it| far(it.partner_from)).all(|other| other >= far(partner))
    }
}
