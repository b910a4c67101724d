//! The moves that were listed on the way to a position, which make it cheap to check one.
//!
//! Asking the generator whether a move is legal costs more than playing it. But a search plays the
//! moves that it has just listed, and mostly in their order, so one comparison will do.

use std::mem;

use betza::{LimitError, PackedList, PackedMove, Position};

/// A list with more moves than this is slower to go through than the generator is to ask.
const LONGEST_SCAN: usize = 256;

#[derive(Default)]
pub struct Listed {
    /// The list of the latest position that has one. At first it is empty.
    latest: List,
    /// The first `held` are lists of earlier positions, and the rest are kept for their room.
    earlier: Vec<List>,
    held: usize,
}

/// Some moves that are legal in one position.
#[derive(Default)]
struct List {
    moves: PackedList,
    /// The index after that of the move that was last found.
    next: usize,
    /// The plies that have been played since that position.
    age: usize,
}

impl Listed {
    /// Lists the legal moves of the present position.
    #[inline]
    pub fn fill(&mut self, position: &mut Position) -> Result<&[PackedMove], LimitError> {
        if self.latest.age > 0 {
            if self.held == self.earlier.len() {
                self.earlier.push(List::default());
            }
            mem::swap(&mut self.latest, &mut self.earlier[self.held]);
            self.held += 1;
        }
        (self.latest.next, self.latest.age) = (0, 0);
        position.packed_moves(&mut self.latest.moves)?;
        Ok(&self.latest.moves)
    }

    /// Counts a move as played, if it is the next of the present position's list.
    #[inline(always)]
    pub fn advance_in_order(&mut self, tried: PackedMove) -> bool {
        let list = &mut self.latest;
        let is_next = list.age == 0 && list.moves.get(list.next) == Some(&tried);
        if is_next {
            (list.next, list.age) = (list.next + 1, 1);
        }
        is_next
    }

    /// Counts a move as played, if it is legal in the present position.
    #[inline]
    pub fn advance(&mut self, position: &mut Position, tried: PackedMove) -> bool {
        let list = &mut self.latest;
        if list.age == 0
            && list.moves.len() <= LONGEST_SCAN
            && let Some(index) = list.moves.iter().position(|&legal| legal == tried)
        {
            list.next = index + 1;
        } else if !position.is_legal(tried) {
            return false;
        }
        list.age += 1;
        true
    }

    /// Counts a move as taken back, if one has been played since the latest list.
    #[inline(always)]
    pub fn retreat_to_latest(&mut self) -> bool {
        self.latest.age.checked_sub(1).map(|age| self.latest.age = age).is_some()
    }

    /// Counts as taken back the move that led to the position of the latest list.
    #[inline]
    pub fn retreat_past_latest(&mut self) {
        match self.held.checked_sub(1) {
            Some(below) => {
                self.held = below;
                mem::swap(&mut self.latest, &mut self.earlier[below]);
                self.latest.age -= 1;
            }
            // A clone can go back past the position in which its lists began.
            None => self.latest.moves.retain(|_| false),
        }
    }
}
