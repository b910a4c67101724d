//! Runs the move tables that `betza` compiles: positions, moves and legality, on any board.

#![no_std]

extern crate alloc;

#[doc(hidden)]
pub mod data;
mod ids;
pub mod limits;
#[doc(hidden)]
pub mod stored;

pub use ids::{Cell, Piece, PieceType, Side};
