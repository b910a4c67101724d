//! Tries a game and measures its pieces. It knows no game, and no letter of notation.

pub mod endgame;
pub mod evaluation;
pub mod search;
#[cfg(feature = "threads")]
pub mod threads;
pub mod value;
