//! Answers the conditions of rules.

use super::generate::generate;
use super::sink::Count as Counter;
use super::state::State;
use crate::bits::Bits;
use crate::cpu::Portable;
use crate::data::{Condition, Count, Whose};
use crate::plan::Unplanned;
use crate::tables::Tables;
use crate::{Cell, Move, Piece, Side};

/// A move that conditions ask about, and what is known of it from before it was made.
#[derive(Clone, Copy)]
struct Question<'a, const N: usize> {
    tables: &'a Tables<N>,
    tried: &'a Move,
    side: Side,
    foe: Side,
    captures: bool,
    stuck: bool,
    checked: Option<bool>,
    /// Whether the move is on the board.
    made: bool,
}

impl<const N: usize> State<N> {
    /// Whether a condition holds for a move that has not been made.
    pub fn holds(&mut self, tables: &Tables<N>, condition: &Condition, tried: &Move) -> bool {
        matches!(condition, Condition::All(parts) if parts.is_empty())
            || self.answer(self.question(tables, tried), condition)
    }

    pub fn may_pass(
        &mut self,
        tables: &Tables<N>,
        when: &Condition,
        stuck: bool,
        checked: bool,
    ) -> bool {
        let question = self.question(tables, &Move::PASS);
        self.answer(Question { stuck, checked: Some(checked), ..question }, when)
    }

    fn question<'a>(&self, tables: &'a Tables<N>, tried: &'a Move) -> Question<'a, N> {
        let (side, captures) = (self.board.marks.turn, self.board.is_capture(tried));
        let foe = self.board.marks.after(side);
        Question { tables, tried, side, foe, captures, stuck: false, checked: None, made: false }
    }

    fn answer(&mut self, question: Question<N>, condition: &Condition) -> bool {
        let Question { tables, tried, side, foe, .. } = question;
        match condition {
            Condition::All(parts) => parts.iter().all(|part| self.answer(question, part)),
            Condition::Any(parts) => parts.iter().any(|part| self.answer(question, part)),
            Condition::Not(inner) => !self.answer(question, inner),
            Condition::Mates if self.replying => false,
            Condition::After(_) | Condition::Checks | Condition::Mates if !question.made => {
                self.apply(tables, tried);
                let holds =
                    self.answer(Question { made: true, checked: None, ..question }, condition);
                self.undo();
                holds
            }
            Condition::After(inner) => self.answer(question, inner),
            Condition::Checks => self.is_checked(tables, foe, side, Bits::ALL),
            Condition::Mates => {
                self.is_checked(tables, foe, side, Bits::ALL) && !self.has_reply(tables)
            }
            Condition::Captures => question.captures,
            Condition::Promotes => tried.promotion.is_some(),
            Condition::Drops => tried.dropped().is_some(),
            Condition::Unmoved => {
                tried.from().is_some_and(|from| self.board.marks.unmoved.has(from))
            }
            Condition::FromAttacked => self.is_piece_attacked(question, tried.from),
            Condition::ToAttacked => self.is_piece_attacked(question, tried.to),
            Condition::InCheck => {
                question.checked.unwrap_or_else(|| self.is_checked(tables, side, foe, Bits::ALL))
            }
            Condition::Stuck => question.stuck,
            Condition::Count(count) => self.count(question, count) >= count.at_least.into(),
            Condition::Counter { counter, at_least } => {
                self.board.tallies[self.board.counter(&tables.data, side, *counter)] >= *at_least
            }
            Condition::SidesIn(least) => self.board.marks.alive.count_ones() >= (*least).into(),
        }
    }

    fn is_piece_attacked(&mut self, question: Question<N>, cell: Cell) -> bool {
        let Question { tables, tried, foe, .. } = question;
        !tried.is_pass() && self.is_attacked(tables, self.board.target(cell, foe), foe, Bits::ALL)
    }

    fn has_reply(&mut self, tables: &Tables<N>) -> bool {
        self.replying = true;
        let replies = generate::<N, _, Unplanned, _>(Portable, tables, self, Counter(0));
        self.replying = false;
        replies > 0
    }

    fn count(&self, question: Question<N>, count: &Count) -> usize {
        let counts = |side: &Side| (*side == question.side) == (count.whose == Whose::Own);
        let on_board = self.board.of_kinds(&count.pieces).into_iter().filter(|&cell| {
            counts(&self.board.piece(cell).side) && count.zone.binary_search(&cell).is_ok()
        });
        let sides = (0..question.tables.sides.len() as u8).map(Side).filter(counts);
        let held = sides.filter(|_| count.in_hand).flat_map(|side| {
            let hand = move |&kind: &_| self.board.hand(Piece { side, kind });
            count.pieces.iter().map(hand).map(|hand| usize::from(self.board.tallies[hand]))
        });
        on_board.count() + held.sum::<usize>()
    }
}
