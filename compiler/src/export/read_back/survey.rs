//! What can happen in a game. An export need be exact only there.

use std::cell::OnceCell;

use betza_runtime::data::{Captured, Condition, Effect, GameData, PieceData, Rule, Setup};
use betza_runtime::{Cell, Piece, PieceType, Side};

use crate::definition::Definition;
use crate::export::grid::{self, Grid};
use crate::export::habitat::Habitat;

/// A game for two on a grid, with where its pieces can stand and what they can do there.
pub(in crate::export) struct Survey<'a> {
    pub game: &'a Definition,
    pub data: &'a GameData,
    pub grid: Grid<'a>,
    pub habitat: Habitat<'a>,
    /// The start position to write.
    pub start: Setup,
    /// For each type and side, once they are asked for.
    moves: Vec<[OnceCell<Moves>; 2]>,
}

type Moves = Vec<(Cell, Cell)>;

impl<'a> Survey<'a> {
    pub fn new(game: &'a Definition, data: &'a GameData, grid: Grid<'a>) -> Survey<'a> {
        let moves = vec![Default::default(); game.pieces.len()];
        let start = Setup { hands: data.start.hands.clone(), ..grid::shown_start(game) };
        Survey { game, data, grid, start, habitat: Habitat::new(game, data), moves }
    }

    /// The first and last cell of each move that a piece could make in play.
    pub fn moves(&self, piece: Piece) -> &[(Cell, Cell)] {
        self.moves[piece.kind.index()][piece.side.index()].get_or_init(|| {
            let moves = self.habitat.in_play(piece).flat_map(|origin| {
                self.habitat
                    .destinations(piece, origin)
                    .into_iter()
                    .map(move |to| (origin.cell, to))
            });
            moves.collect()
        })
    }

    /// Whether a type can be in a hand.
    pub fn can_be_held(&self, kind: PieceType) -> bool {
        let is_source = |piece: &PieceData| piece.captured_as == Some(kind) && !piece.royal;
        self.data.start.hands.iter().any(|(piece, _)| piece.kind == kind)
            || self.data.rules.captured != Captured::Vanish
                && self.data.pieces.iter().any(is_source)
    }

    /// Whether a side can have two royals at once.
    pub fn has_two_royals(&self, side: Side) -> bool {
        crate::diagram::may_have_two_royals(self.game, side)
    }

    /// A side's rules on a type.
    pub fn rules(
        &self,
        Piece { side, kind }: Piece,
    ) -> impl Iterator<Item = &'a Rule> + Clone + use<'a> {
        self.data
            .rules
            .rules
            .iter()
            .filter(move |rule| rule.side == side && rule.pieces.contains(&kind))
    }

    /// The types that a type can promote to, for either side, in rising order.
    pub fn promotions(&self, kind: PieceType) -> Vec<PieceType> {
        let rules = self.game.side_ids().flat_map(|side| self.rules(Piece { side, kind }));
        let mut kinds: Vec<_> = rules.filter_map(promotes_to).collect();
        kinds.sort();
        kinds.dedup();
        kinds
    }
}

/// The type that a rule lets the mover become.
pub fn promotes_to(rule: &Rule) -> Option<PieceType> {
    match rule.effect {
        Effect::Promote { into, .. } => Some(into),
        _ => None,
    }
}

/// The number of its own pieces of the new type at which a side loses a promotion.
pub fn promotion_limit(rule: &Rule) -> Option<u16> {
    fn limit(condition: &Condition) -> Option<u16> {
        match condition {
            Condition::All(parts) => parts.iter().find_map(limit),
            Condition::Not(inner) => match &**inner {
                Condition::Count(count) => Some(count.at_least),
                _ => None,
            },
            _ => None,
        }
    }
    promotes_to(rule).and_then(|_| limit(&rule.when))
}
