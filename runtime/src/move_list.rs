//! The caller's buffers for moves.

use alloc::vec::Vec;
use core::fmt;
use core::ops::{Deref, DerefMut};

use crate::{Move, PackedMove};

/// A buffer for moves. Make one and use it again: it allocates only when a position has more moves
/// than it has room for. The order of the moves is not specified.
///
/// ```
/// # let chess = betza::Source::built_in("chess").compile()?;
/// let (mut position, mut moves) = (chess.start(), betza_runtime::MoveList::new());
/// position.legal_moves(&mut moves)?;
/// assert_eq!(moves.iter().filter(|legal| legal.to() == chess.cell("c3")).count(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct MoveList {
    pub(crate) len: usize,
    /// The moves, and room for more.
    pub(crate) room: Vec<PackedMove>,
    /// The numbered moves, written out.
    pub(crate) details: Vec<Move>,
}

impl MoveList {
    /// An empty list.
    pub fn new() -> MoveList {
        MoveList::default()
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
    pub(crate) fn filled(&self) -> &[PackedMove] {
        &self.room[..self.len]
    }

    #[inline]
    pub(crate) fn unpack(&self, packed: PackedMove) -> Move {
        match packed.plain() {
            Some((from, to)) => Move::plain(from, to),
            None => packed.number().map_or_else(|| packed.whole(), |index| self.details[index]),
        }
    }

    /// Keeps the moves that pass a test, in their order.
    #[inline]
    pub(crate) fn retain(&mut self, mut keep: impl FnMut(&Self, PackedMove) -> bool) {
        let mut kept = 0;
        for index in 0..self.len {
            if keep(self, self.room[index]) {
                self.room[kept] = self.room[index];
                kept += 1;
            }
        }
        self.len = kept;
    }
}

impl fmt::Debug for MoveList {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.iter()).finish()
    }
}

/// A buffer for [`PackedMove`]s, which is a slice of them to sort or pick from. Make one for each
/// ply and use it again: it allocates only when a position has more moves than it has room for.
///
/// ```
/// # let chess = betza::Source::built_in("chess").compile()?;
/// let (mut position, mut moves) = (chess.start(), betza_runtime::PackedList::new());
/// position.packed_moves(&mut moves)?;
/// moves.sort_unstable_by_key(|legal| (legal.to(), legal.from()));
/// assert_eq!(moves[0].display(&chess).to_string(), "b1-a3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct PackedList(pub(crate) MoveList);

impl PackedList {
    /// An empty list.
    pub fn new() -> PackedList {
        PackedList::default()
    }

    /// All that a move does, in a list as a position has filled it: the numbered moves come last,
    /// in the order of their details.
    pub(crate) fn whole(&self, index: usize) -> Move {
        let numbered = (index + self.0.details.len()).checked_sub(self.len());
        numbered.map_or_else(|| self[index].whole(), |at| self.0.details[at])
    }

    /// Keeps the moves that pass a test, in their order.
    pub fn retain(&mut self, mut keep: impl FnMut(PackedMove) -> bool) {
        self.0.retain(|_, packed| keep(packed));
    }
}

impl Deref for PackedList {
    type Target = [PackedMove];

    #[inline]
    fn deref(&self) -> &[PackedMove] {
        self.0.filled()
    }
}

impl DerefMut for PackedList {
    #[inline]
    fn deref_mut(&mut self) -> &mut [PackedMove] {
        &mut self.0.room[..self.0.len]
    }
}

impl<'a> IntoIterator for &'a PackedList {
    type Item = &'a PackedMove;
    type IntoIter = core::slice::Iter<'a, PackedMove>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Debug for PackedList {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.iter()).finish()
    }
}
