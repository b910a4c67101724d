//! The move generator. It is compiled for each size of set and each instruction set, and reached
//! through one indirect call.

mod attack;
mod board;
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

use alloc::{boxed::Box, sync::Arc};

use machine::Machine;

use crate::cpu::Portable;
use crate::data::{GameData, Setup};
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
}

/// A game's start position. `portable` leaves the processor's special instructions unused.
pub(crate) fn start(data: Arc<GameData>, portable: bool) -> Box<dyn Engine> {
    match data.cells.len() {
        ..=64 => sized::<1>(data, portable),
        65..=128 => sized::<2>(data, portable),
        129..=256 => sized::<4>(data, portable),
        // Only walks are made here, which gain nothing from special instructions.
        _ => Machine::start(Portable, Tables::<64>::new(data)),
    }
}

#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
fn sized<const N: usize>(data: Arc<GameData>, portable: bool) -> Box<dyn Engine> {
    let tables = Tables::<N>::new(data);
    #[cfg(target_arch = "x86_64")]
    if let Some(cpu) = crate::cpu::Modern::detect().filter(|_| !portable) {
        return Machine::start(cpu, tables);
    }
    Machine::start(Portable, tables)
}
