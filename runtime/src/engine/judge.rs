//! Puts single moves to the game's rules.

use super::board::Board;
use super::state::State;
use crate::bits::Bits;
use crate::data::Effect;
use crate::moves::Kind;
use crate::tables::{Mover, Tables};
use crate::{Cell, Move, Piece, PieceType};

impl<const N: usize> Board<N> {
    /// Whether a move takes a piece off the board.
    pub fn is_capture(&self, tried: &Move) -> bool {
        let lands = tried.to != tried.from && self.marks.occupied.has(tried.to);
        let taken = tried.victims().len() + usize::from(lands);
        tried.kind == Kind::Walk && taken > usize::from(tried.second.is_some())
    }
}

impl<const N: usize> State<N> {
    /// Gives each legal form of a move: as it is, and with each promotion. If `among` has the foes
    /// that might check afterwards, each is made and tested.
    pub fn judge(
        &mut self,
        tables: &Tables<N>,
        offered: &Move,
        among: Option<Bits<N>>,
        legal: &mut dyn FnMut(&Move),
    ) {
        let Some(mover) = self.mover_of(tables, offered) else { return };
        let mut admit = |state: &mut Self, form: &Move| {
            if among.is_none_or(|among| state.is_safe(tables, form, among))
                && !state.is_under(tables, mover, &Effect::Forbid, form)
            {
                legal(form);
            }
        };
        if offered.dropped().is_some() {
            return admit(self, offered);
        }
        if !self.is_under(tables, mover, &Effect::MustPromote, offered) {
            admit(self, offered);
        }
        for (position, &rule) in mover.rules.iter().enumerate() {
            for cell in self.promotable(tables, rule, offered) {
                let Some(form) = self.promoted(tables, rule, offered, cell) else { continue };
                let repeats = mover.rules[..position].iter().any(|&earlier| {
                    let same = |other: Move| other.promotion == form.promotion;
                    new_type(tables, earlier) == new_type(tables, rule)
                        && self.promotable(tables, earlier, offered).has(cell)
                        && self.promoted(tables, earlier, offered, cell).is_some_and(same)
                });
                if !repeats {
                    admit(self, &form);
                }
            }
        }
    }

    /// Whether a rule's zones and condition hold for a move.
    pub fn applies(&mut self, tables: &Tables<N>, rule: usize, tried: &Move) -> bool {
        let zones = &tables.rules[rule];
        zones.from.has(tried.from)
            && zones.to.has(tried.to)
            && self.holds(tables, &tables.data.rules.rules[rule].when, tried)
    }

    /// Whether a rule with this effect applies to a move.
    fn is_under(
        &mut self,
        tables: &Tables<N>,
        mover: &Mover<N>,
        effect: &Effect,
        tried: &Move,
    ) -> bool {
        let has = |rule: usize| {
            core::mem::discriminant(&tables.data.rules.rules[rule].effect)
                == core::mem::discriminant(effect)
        };
        mover.rules.iter().any(|&rule| has(rule) && self.applies(tables, rule, tried))
    }

    /// The cells, after a move, of the pieces that a rule might promote.
    fn promotable(&self, tables: &Tables<N>, rule: usize, offered: &Move) -> Bits<N> {
        match tables.data.rules.rules[rule].effect {
            _ if !tables.rules[rule].to.has(offered.to) => Bits::NONE,
            Effect::Promote { .. } => Bits::only(offered.to),
            Effect::PromoteOther { piece, .. } => {
                let second = offered.second.map_or(offered.from, |(from, _)| from);
                let moved =
                    Bits::of(&[offered.from, offered.to, second]) | Bits::of(offered.victims());
                self.board.pieces(self.board.marks.turn, piece) - moved
            }
            _ => Bits::NONE,
        }
    }

    /// The move with the piece on `cell` promoting, if the rule allows that.
    fn promoted(
        &mut self,
        tables: &Tables<N>,
        rule: usize,
        offered: &Move,
        cell: Cell,
    ) -> Option<Move> {
        let kind = new_type(tables, rule)?;
        let effect = &tables.data.rules.rules[rule].effect;
        let from_hand = matches!(effect, Effect::Promote { from_hand: true, .. });
        let held = self.board.tallies[self.board.hand(Piece { side: self.board.marks.turn, kind })];
        let form = Move { promotion: Some((cell, kind)), from_hand, ..*offered };
        ((held > 0 || !from_hand) && self.applies(tables, rule, &form)).then_some(form)
    }
}

fn new_type<const N: usize>(tables: &Tables<N>, rule: usize) -> Option<PieceType> {
    match tables.data.rules.rules[rule].effect {
        Effect::Promote { into, .. } | Effect::PromoteOther { into, .. } => Some(into),
        _ => None,
    }
}
