//! Tries a game and measures its pieces. It knows no game, and no letter of notation.

pub mod endgame;
pub mod evaluation;
pub mod search;
pub mod value;
