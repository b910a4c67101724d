//! Runs the move tables that `betza` compiles: positions, moves and legality, on any board.
//!
//! A [`Game`] comes from a `tables` file, from generated Rust, or from the compiler in the `betza`
//! crate. This crate needs only `alloc`.
//!
//! ```
//! use betza_runtime::{Game, MoveList};
//!
//! # let tables = betza::Source::built_in("chess").export(betza::Format::Tables)?;
//! // `tables` holds what `betza compile chess --emit tables` wrote.
//! let game = Game::from_tables(&tables)?;
//! let mut position = game.start();
//! let mut moves = MoveList::new();
//! position.legal_moves(&mut moves)?;
//! for first in moves.iter() {
//!     position.play(&first);
//!     println!("{} replies in {}", position.count_moves()?, position.fen());
//!     position.undo();
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![no_std]

extern crate alloc;

mod cells;
mod error;
mod game;
mod ids;
pub mod limits;
mod move_list;
mod moves;
mod outcome;
mod packed;
mod position;
mod search;

mod bits;
mod cpu;
mod engine;
mod key;
mod naming;
mod occupant;
mod rules;
mod state;
mod tables;

// These are shared with the compiler, and are no part of the stable interface.
#[doc(hidden)]
pub mod data;
#[doc(hidden)]
pub mod fen;
#[doc(hidden)]
pub mod plan;
#[doc(hidden)]
pub mod stored;
#[doc(hidden)]
pub mod typography;

pub use cells::Cells;
pub use error::{FenError, LimitError, LoadError, MoveError};
pub use game::Game;
pub use ids::{Cell, Piece, PieceType, Side};
pub use move_list::{MoveList, PackedList};
pub use moves::Move;
pub use naming::MoveNotation;
#[doc(hidden)]
pub use naming::{Change, Facts, UciList, usual_labels};
pub use outcome::{Decision, Outcome};
pub use packed::PackedMove;
pub use position::Position;
