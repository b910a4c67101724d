//! Holds the runtime against the reference interpreter, on seeded random pieces, boards and games.

#[path = "../reference/mod.rs"]
mod reference;
