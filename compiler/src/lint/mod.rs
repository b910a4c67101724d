//! Findings about input that is well formed.

pub mod game;
pub(crate) mod key;
pub mod notation;
