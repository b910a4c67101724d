//! Shifts: the table form that moves all pieces of a type at once.

use alloc::vec::Vec;

use super::strides::Stride;
use crate::Cell;
use crate::bits::Bits;

/// The most shifts for one type.
pub(crate) const SHIFTS: usize = 8;

/// A move that changes the number of a piece's cell by the same amount, wherever it is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shift {
    /// From the origin to a cell that must be empty, or 0.
    pub via: i8,
    /// From there to the destination.
    pub rest: i8,
    pub quiet: bool,
    pub capture: bool,
    /// Whether only an unmoved piece may make it.
    pub initial: bool,
}

impl Shift {
    pub const NONE: Shift = Shift { via: 0, rest: 0, quiet: false, capture: false, initial: false };
}

/// The strides as shifts, each with its origins, if those are few enough.
pub(super) fn shifts<const N: usize>(strides: &[Stride]) -> Option<Vec<(Shift, Bits<N>)>> {
    let delta = |from: Cell, to: Cell| {
        let delta = i32::from(to.0) - i32::from(from.0);
        (delta.abs() < 64).then_some(delta as i8)
    };
    let mut shifts: Vec<(Shift, Bits<N>)> = Vec::new();
    for &Stride { from, via, to, quiet, capture, initial } in strides {
        let via = via.unwrap_or(from);
        let shift =
            Shift { via: delta(from, via)?, rest: delta(via, to)?, quiet, capture, initial };
        match shifts.iter_mut().find(|(known, _)| *known == shift) {
            Some((_, origins)) => origins.insert(from),
            None => shifts.push((shift, Bits::only(from))),
        }
        (shifts.len() <= SHIFTS).then_some(())?;
    }
    Some(shifts)
}
