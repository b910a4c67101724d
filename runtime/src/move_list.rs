//! The caller's buffer for moves.

use alloc::{boxed::Box, vec, vec::Vec};
use core::fmt;

use crate::{Cell, Move, PieceType, limits};

/// A buffer with room for the moves of any position. Make one and use it again: filling it
/// allocates nothing. The order of the moves is not specified.
///
/// ```
/// # let chess = betza::Source::built_in("chess").compile()?;
/// let (mut position, mut moves) = (chess.start(), betza_runtime::MoveList::new());
/// position.legal_moves(&mut moves)?;
/// assert_eq!(moves.iter().filter(|legal| legal.to() == chess.cell("c3")).count(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct MoveList {
    /// It runs on past the limit, to tell that the limit was passed.
    pub(crate) len: usize,
    pub(crate) packed: Box<[Packed; limits::MOVES]>,
    /// The moves that do not fit in a [`Packed`].
    pub(crate) details: Vec<Move>,
}

/// A move in four bytes: two flags, then a cell or a type, and a cell; or an index of `details`.
pub(crate) type Packed = u32;
pub(crate) const DROP: Packed = 1 << 30;
pub(crate) const DETAILED: Packed = 1 << 31;

#[inline]
pub(crate) fn pack(from: Cell, to: Cell) -> Packed {
    Packed::from(from.0) << 16 | Packed::from(to.0)
}

/// The cells of a plain move.
#[inline]
pub(crate) fn cells(packed: Packed) -> Option<(Cell, Cell)> {
    (packed < DROP).then_some((Cell((packed >> 16) as u16), Cell(packed as u16)))
}

impl MoveList {
    /// An empty list. Its memory is reserved at once, and touched only as far as it is filled.
    pub fn new() -> MoveList {
        let packed = vec![0; limits::MOVES].try_into().expect("the length is right");
        MoveList { len: 0, packed, details: Vec::with_capacity(limits::MOVES) }
    }

    /// The number of moves.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there is no move.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The move at an index.
    #[inline]
    pub fn get(&self, index: usize) -> Option<Move> {
        self.filled().get(index).map(|&packed| self.unpack(packed))
    }

    /// The moves.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Move> + DoubleEndedIterator + '_ {
        self.filled().iter().map(|&packed| self.unpack(packed))
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.len = 0;
        self.details.clear();
    }

    #[inline]
    pub(crate) fn filled(&self) -> &[Packed] {
        &self.packed[..self.len.min(limits::MOVES)]
    }

    #[inline]
    pub(crate) fn unpack(&self, packed: Packed) -> Move {
        match cells(packed) {
            Some((from, to)) => Move::plain(from, to),
            None if packed >= DETAILED => self.details[(packed - DETAILED) as usize],
            None => Move::drop(PieceType(((packed - DROP) >> 16) as u16), Cell(packed as u16)),
        }
    }
}

impl Default for MoveList {
    fn default() -> MoveList {
        MoveList::new()
    }
}

impl fmt::Debug for MoveList {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.iter()).finish()
    }
}
