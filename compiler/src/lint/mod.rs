//! Findings about input that is well formed.

pub mod game;
pub mod notation;
