//! Findings about input that is well formed.

pub(crate) mod game;
pub(crate) mod key;
pub mod notation;
