//! Compiles Betza chess piece notation into move tables, and runs them on any board.
//!
//! A [`Source`] is a built-in game, a file, a text or a single piece. Compile it to a [`Game`],
//! whose [`Position`]s give legal moves:
//!
//! ```
//! use betza::{MoveList, Source};
//!
//! let game = Source::text("game griffons extends chess\npiece R griffon = [F?R]").compile()?;
//! let mut position = game.start();
//! let opening = position.parse_move("b2-b4")?;
//! position.play(&opening);
//!
//! let mut moves = MoveList::new();
//! position.legal_moves(&mut moves)?;
//! assert_eq!(moves.len(), 20);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Or check it, and get every finding with its place:
//!
//! ```
//! let findings = betza::Source::piece("fmWfcP", "8x8").check();
//! assert_eq!((findings[0].code(), findings[0].column()), ("unknown-atom", Some(6)));
//! ```
//!
//! Or load it, to explain, draw or export it. A [`Notation`] is a string, to compare, translate
//! or respell. A call that can warn gives an [`Answer`], and results are data that serde writes.
//!
//! ```
//! use betza::{Notation, PieceType, Source, compare::Comparison};
//!
//! let griffon = Source::piece("FyafsF", "8x8").load().into_result()?;
//! assert_eq!(griffon.explain(PieceType(0)).into_result()?.names[0], "griffon");
//! assert_eq!(Notation::new("FyafsF").compare("[F?R]").into_result()?, Comparison::Equal);
//! # Ok::<(), betza::Error>(())
//! ```
//!
//! The default feature `cli` builds the command, and turns on `threads`, with which
//! [`play::Perft`] uses all cores. A program that only runs games can use `betza-runtime` alone,
//! with a `tables` file or with Rust from `betza-macro`.

mod answer;
mod definition;
mod notation;
mod page;
mod scene;
mod source;
mod stored;
mod text;

pub mod check;
pub mod codes;
pub mod compare;
#[doc(hidden)]
pub mod compat;
pub mod drawing;
#[doc(hidden)]
pub mod editing;
pub mod endgame;
pub mod engine;
pub mod explain;
pub mod finding;
pub mod library;
pub mod picture;
pub mod play;
pub mod spell;
pub mod value;

pub use answer::{Answer, Error};
pub use betza_compiler::lower::Dialect;
pub use betza_compiler::shuffle::Deal;
pub use betza_dsl::Severity;
pub use betza_export::Format;
pub use betza_runtime::{
    Cell, Cells, Decision, FenError, Game, LimitError, LoadError, Move, MoveError, MoveList,
    MoveNotation, Outcome, PackedList, PackedMove, Piece, PieceType, Position, Side, limits,
};
pub use definition::{Definition, PieceSummary};
pub use finding::Finding;
pub use notation::Notation;
pub use scene::{Reach, Scene};
pub use source::Source;
pub use text::{decode, printable};

#[cfg(doctest)]
#[doc = include_str!("../docs/rust-library.md")]
struct Manual;
