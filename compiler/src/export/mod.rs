//! Back ends. An export is exact or it is refused: each back end writes the nearest thing that
//! its format holds, and tells [`Losses`] of every difference.

pub mod diagram;
pub mod fairy_stockfish;
mod format;
pub mod language;
mod losses;
#[cfg(feature = "rust")]
pub mod rust;
pub mod text;

pub use format::Format;
pub use losses::Losses;
