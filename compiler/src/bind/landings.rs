//! Remembers the nodes of each state that a walk has reached.

use std::ops::Range;

use betza_runtime::Cell;
use betza_runtime::data::NodeId;
use rustc_hash::FxHashMap;

use crate::board::Pose;

/// A walk that has taken `steps` steps of a leg.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct State {
    pub leg: u32,
    pub pose: Pose,
    pub steps: u16,
    /// The steps of the latest measured leg, or 0 if no leg will ask.
    pub measure: u16,
    /// The steps that legs bound to the mover's half have left, or 0 if no leg will ask.
    pub allowance: u16,
}

/// Most states of a leg differ only in their cell, and an array by cell misses the cache far less
/// often than a hash table does.
pub(super) struct Landings {
    cells: usize,
    /// For each leg, its first state but for the cell, and the nodes of its like on each cell.
    usual: Vec<Option<(State, Vec<Range<NodeId>>)>>,
    others: FxHashMap<State, Range<NodeId>>,
}

impl Landings {
    pub fn new(legs: usize, cells: usize) -> Landings {
        Landings { cells, usual: vec![None; legs], others: FxHashMap::default() }
    }

    /// The nodes of a state, which are none if it is new. Making room for them adds to `work`.
    pub fn nodes(&mut self, state: State, work: &mut usize) -> &mut Range<NodeId> {
        let anywhere = State { pose: Pose { cell: Cell(0), ..state.pose }, ..state };
        let (usual, by_cell) = self.usual[state.leg as usize].get_or_insert_with(|| {
            *work += self.cells / 4;
            (anywhere, vec![0..0; self.cells])
        });
        if *usual == anywhere {
            return &mut by_cell[state.pose.cell.index()];
        }
        *work += 1;
        self.others.entry(state).or_default()
    }
}
