//! Sets of cells, on a board that is small enough for them.

use betza_runtime::Cell;
use betza_runtime::data::GameData;

/// Only a board whose sets of cells fit in this has terms for how its pieces stand together.
pub(super) type Set = u128;

pub(super) fn fits(data: &GameData) -> bool {
    data.cells.len() <= Set::BITS as usize
}

/// The set of one cell, or an empty one if that does not fit.
pub(super) fn only(cell: Cell) -> Set {
    Set::checked_shl(1, cell.0.into()).unwrap_or(0)
}

pub(super) fn set(cells: impl IntoIterator<Item = Cell>) -> Set {
    cells.into_iter().fold(0, |all, cell| all | only(cell))
}

pub(super) fn cells(mut set: Set) -> impl Iterator<Item = Cell> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| Cell(set.trailing_zeros() as u16))?;
        set &= set - 1;
        Some(cell)
    })
}

pub(super) fn count(set: Set) -> i32 {
    set.count_ones() as i32
}
