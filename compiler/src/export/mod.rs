//! Back ends.

pub mod diagram;
pub mod fairy_stockfish;
pub mod language;
#[cfg(feature = "rust")]
pub mod rust;
