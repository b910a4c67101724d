//! Fairy-Stockfish's variants, notations and answers, as pyffish and ffish.js give them.
//!
//! ```
//! use betza::compat::fairy::{Board, Notation, Variants};
//!
//! let mut board = Board::new(Variants::new().get("xiangqi", false)?, None)?;
//! let cannon = board.parse_uci("h3e3")?;
//! assert_eq!(board.write(cannon, Notation::XiangqiWxf)?, "C2=5");
//! # Ok::<(), betza::Error>(())
//! ```

mod board;
mod checks;
mod fen;
mod grid;
mod notation;
mod validate;
mod variant;
mod variants;

pub use board::{Board, Score};
pub use fen::FenStyle;
pub use notation::Notation;
pub use validate::FenVerdict;
pub use variant::Variant;
pub use variants::Variants;
