//! The games and pieces that are built into `betza`.
