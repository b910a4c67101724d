//! The notation: what strings mean, in each dialect, and how they are written back.

#[path = "../common/mod.rs"]
mod common;
#[path = "../reference/mod.rs"]
mod reference;

mod commands;
mod dialects;
mod faults;
mod lattices;
mod meaning;
mod scene;
mod spelling;
