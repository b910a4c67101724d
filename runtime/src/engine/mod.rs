//! The move generator. It is compiled for each size of set and each instruction set, and reached
//! through one indirect call.

mod attack;
mod board;
mod bulk;
mod careful;
mod condition;
mod generate;
mod interner;
mod judge;
mod machine;
mod play;
mod safety;
mod sink;
mod special;
mod spread;
mod state;
mod walk;

use alloc::{boxed::Box, sync::Arc, vec::Vec};

use machine::Machine;

use crate::cpu::Portable;
use crate::data::{GameData, Setup};
use crate::plan::{self, Plan, Unplanned};
use crate::tables::Tables;
use crate::{Cell, LimitError, Move, MoveList, Piece, Side};

/// A position and the code that runs it. [`crate::Position`] documents the methods.
pub(crate) trait Engine: Send + Sync {
    fn duplicate(&self) -> Box<dyn Engine>;
    /// Another position of the same game.
    fn with(&self, setup: &Setup) -> Box<dyn Engine>;
    fn setup(&self) -> Setup;
    fn turn(&self) -> Side;
    fn piece_at(&self, cell: Cell) -> Option<Piece>;
    fn in_hand(&self, piece: Piece) -> u16;
    fn in_check(&mut self) -> bool;
    fn is_attacked(&mut self, cell: Cell, by: Side) -> bool;
    fn legal_moves(&mut self, list: &mut MoveList) -> Result<(), LimitError>;
    fn piece_moves(&mut self, cell: Cell, list: &mut MoveList) -> Result<(), LimitError>;
    fn count_moves(&mut self) -> Result<usize, LimitError>;
    fn play(&mut self, played: &Move);
    fn undo(&mut self) -> bool;
    /// With a list for each ply, but for the last if that is counted in bulk.
    fn perft(&mut self, lists: &mut [MoveList], bulk: bool) -> Result<u64, LimitError>;
    /// The words of a set of cells, and the table form of a piece, in words.
    fn table_form(&self, piece: Piece) -> (usize, &'static str);
    /// The words and the methods of the tables' plan, and whether the code was compiled for it.
    fn plan(&self) -> (usize, Vec<Vec<Vec<u32>>>, bool);
}

/// A game's start position. `portable` leaves the processor's special instructions unused.
pub(crate) fn start(data: Arc<GameData>, portable: bool) -> Box<dyn Engine> {
    // Each width is a copy of the generator. WebAssembly is downloaded, so it has only the last.
    const TABLED: bool = !cfg!(target_family = "wasm");
    match data.cells.len() {
        ..=64 if TABLED => fastest::<1, Unplanned>(Tables::new(data), portable),
        65..=128 if TABLED => fastest::<2, Unplanned>(Tables::new(data), portable),
        129..=256 if TABLED => fastest::<4, Unplanned>(Tables::new(data), portable),
        _ => start_walking(data),
    }
}

/// A game's start position with no lookup tables. Walks gain nothing from special instructions.
pub(crate) fn start_walking(data: Arc<GameData>) -> Box<dyn Engine> {
    Machine::<64, _, Unplanned>::start(Portable, Tables::new(data))
}

/// A game's start position, run by code that is compiled for its plan if that still fits.
pub(crate) fn start_planned<P: Plan>(data: Arc<GameData>) -> Box<dyn Engine> {
    // Only the branch for the plan's size is compiled.
    let planned = if const { plan::kinds::<P>() == 0 } {
        None
    } else if const { P::WORDS == 1 } {
        planned::<1, P>(&data)
    } else if const { P::WORDS == 2 } {
        planned::<2, P>(&data)
    } else if const { P::WORDS == 4 } {
        planned::<4, P>(&data)
    } else {
        None
    };
    planned.unwrap_or_else(|| start(data, false))
}

fn planned<const N: usize, P: Plan>(data: &Arc<GameData>) -> Option<Box<dyn Engine>> {
    let tables = (data.cells.len() <= 64 * N).then(|| Tables::<N>::new(data.clone()))?;
    (plan::of(&tables) == P::METHODS).then(|| fastest::<N, P>(tables, false))
}

#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
fn fastest<const N: usize, P: Plan>(tables: Tables<N>, portable: bool) -> Box<dyn Engine> {
    #[cfg(target_arch = "x86_64")]
    if let Some(cpu) = crate::cpu::Modern::detect().filter(|_| !portable) {
        return Machine::<N, _, P>::start(cpu, tables);
    }
    Machine::<N, _, P>::start(Portable, tables)
}
