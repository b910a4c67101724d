//! A position with its history and its buffers.

use alloc::vec::Vec;

use super::board::{Board, Marks, Slot};
use super::walk::{Goal, Walker};
use crate::bits::Bits;
use crate::tables::{TABLE_WORDS, Tables};
use crate::{Cell, LimitError, Move, Piece, limits};

/// How many moves can be played before the history allocates again.
const PLIES: usize = 1024;

/// What it takes to undo a move.
#[derive(Clone, Copy)]
pub(super) struct Ply<const N: usize> {
    pub marks: Marks<N>,
    /// The cells of a plain move, and its victim. For other moves the cells are the same.
    pub from: Cell,
    pub to: Cell,
    pub victim: Slot,
    /// Where the move's changes begin in the journal.
    pub changes: u32,
}

#[derive(Clone, Copy)]
pub(super) enum Change {
    Placed(Cell),
    Removed(Cell, Piece),
    /// A tally, and the value that it had.
    Tally(u32, u16),
}

pub(super) struct State<const N: usize> {
    pub board: Board<N>,
    pub history: Vec<Ply<N>>,
    pub journal: Vec<Change>,
    pub walker: Walker<N>,
    /// Moves that wait to be judged. Judging may find moves itself, so this is a stack.
    pub pending: Vec<Move>,
    /// Whether the moves being found are replies to a check that might be mate.
    pub replying: bool,
    /// A limit that was passed. Results mean nothing until it is taken.
    pub fault: Option<LimitError>,
}

impl<const N: usize> State<N> {
    pub fn new(tables: &Tables<N>, board: Board<N>) -> State<N> {
        let walks = tables.sides.iter().any(|side| !side.walkers.is_empty());
        let room = if walks { limits::MOVES / 4 } else { 64 * TABLE_WORDS };
        State {
            board,
            history: Vec::with_capacity(PLIES),
            journal: Vec::with_capacity(8 * PLIES),
            walker: Walker::new(room),
            pending: Vec::with_capacity(room),
            replying: false,
            fault: None,
        }
    }

    pub fn duplicate(&self, tables: &Tables<N>) -> State<N> {
        let mut state = State::new(tables, self.board.clone());
        state.history.extend(&self.history);
        state.journal.extend(&self.journal);
        state
    }

    /// Walks some pieces, with their initial moves if they are in `unmoved`. It gives
    /// [`Walker::cells`], and leaves the other moves in the walker.
    #[inline(never)]
    pub fn walk(
        &mut self,
        tables: &Tables<N>,
        origins: Bits<N>,
        unmoved: Bits<N>,
        goal: Goal,
    ) -> Bits<N> {
        self.walker.clear();
        for origin in origins {
            if self.fault.is_none() {
                let unmoved = unmoved.has(origin);
                self.fault = self.walker.walk(tables, &self.board, origin, unmoved, goal).err();
            }
        }
        if self.fault.is_some() {
            self.walker.clear();
        }
        self.walker.cells
    }
}
