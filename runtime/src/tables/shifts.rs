//! Shifts: the table form that moves all pieces of a type at once.

use alloc::vec::Vec;

use super::draft::Draft;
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

/// The shifts of a draft with one plain layer, each with its origins, if there are few enough.
pub(super) fn shifts<const N: usize>(
    draft: &Draft<N>,
    cells: usize,
) -> Option<Vec<(Shift, Bits<N>)>> {
    let mut shifts: Vec<(Shift, Bits<N>)> = Vec::new();
    for origin in (0..cells as u16).map(Cell) {
        let moved = from_root(draft, origin.index(), origin)?;
        let mut all = moved.clone();
        if draft.roots.len() > cells {
            let unmoved = from_root(draft, cells + origin.index(), origin)?;
            moved.iter().all(|shift| unmoved.contains(shift)).then_some(())?;
            let initial = unmoved.into_iter().filter(|shift| !moved.contains(shift));
            all.extend(initial.map(|shift| Shift { initial: true, ..shift }));
        }
        for shift in all {
            match shifts.iter_mut().find(|(known, _)| *known == shift) {
                Some((_, origins)) => origins.insert(origin),
                None => shifts.push((shift, Bits::only(origin))),
            }
        }
        (shifts.len() <= SHIFTS).then_some(())?;
    }
    Some(shifts)
}

fn from_root<const N: usize>(draft: &Draft<N>, root: usize, origin: Cell) -> Option<Vec<Shift>> {
    let layer = &draft.roots[root].layers[0];
    let delta = |from: Cell, to: Cell| {
        let delta = i32::from(to.0) - i32::from(from.0);
        (delta.abs() < 64).then_some(delta as i8)
    };
    let shift = |&(to, clear): &(Cell, Bits<N>)| {
        (clear.count() < 2).then_some(())?;
        let via = clear.into_iter().next().unwrap_or(origin);
        let (quiet, capture) = (layer.fan.quiet.has(to), layer.fan.capture.has(to));
        Some(Shift {
            via: delta(origin, via)?,
            rest: delta(via, to)?,
            quiet,
            capture,
            initial: false,
        })
    };
    layer.routes.iter().map(shift).collect()
}
