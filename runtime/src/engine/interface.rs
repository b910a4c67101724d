//! What a position asks of the generator.

use alloc::{boxed::Box, vec::Vec};

use crate::data::{Moment, Setup};
use crate::state::Wanted;
use crate::{
    Cell, Cells, Decision, LimitError, Move, MoveList, Outcome, PackedList, PackedMove, Piece, Side,
};

/// A position and the code that runs it. [`crate::Position`] documents the methods.
pub(crate) trait Engine: Send + Sync {
    fn duplicate(&self) -> Box<dyn Engine>;
    /// Another position of the same game.
    fn with(&self, setup: &Setup) -> Box<dyn Engine>;
    fn set_up(&mut self, setup: &Setup);
    fn setup(&self) -> Setup;
    /// What of the set-up makes two positions equal.
    fn essence(&self) -> Setup;
    fn key(&self) -> u64;
    /// The move clock, or more where a rule sets it back.
    fn most_plies(&self) -> u32;
    fn turn(&self) -> Side;
    fn piece_at(&self, cell: Cell) -> Option<Piece>;
    fn pieces(&self, piece: Piece) -> Cells;
    fn side_cells(&self, side: Side) -> Cells;
    fn royals(&self, side: Side) -> Cells;
    fn attackers(&self, cell: Cell, by: Side) -> Cells;
    fn is_capture(&self, tried: &Move) -> bool;
    fn is_check(&self) -> bool;
    fn in_hand(&self, piece: Piece) -> u16;
    fn counter(&self, side: Side, counter: u8) -> u16;
    fn in_check(&mut self) -> bool;
    fn is_attacked(&mut self, cell: Cell, by: Side) -> bool;
    fn list(&mut self, wanted: Wanted, list: &mut MoveList) -> Result<(), LimitError>;
    fn piece_moves(&mut self, cell: Cell, list: &mut MoveList) -> Result<(), LimitError>;
    fn count_moves(&mut self) -> Result<usize, LimitError>;
    fn outcome(&mut self, claims: bool) -> Result<Outcome, LimitError>;
    fn ruling(&mut self, moment: Moment) -> Result<Option<Decision>, LimitError>;
    /// Plays a move that is not numbered.
    fn play_packed(&mut self, played: PackedMove);
    fn play(&mut self, played: &Move);
    fn undo(&mut self) -> bool;
    /// With a list for each ply, but for the last if that is counted in bulk.
    fn perft(&mut self, lists: &mut [PackedList], bulk: bool) -> Result<u64, LimitError>;
    /// The words of a set of cells, and the table form of a piece, in words.
    fn table_form(&self, piece: Piece) -> (usize, &'static str);
    /// The words and the methods of the tables' plan, and whether the code was compiled for it.
    fn plan(&self) -> (usize, Vec<Vec<Vec<u32>>>, bool);
}
