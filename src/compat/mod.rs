//! What the bindings share to answer as python-chess, pyffish and ffish.js do. It follows those
//! programs, and so is no part of the stable interface.

pub mod fairy;
mod scoresheet;

pub use betza_runtime::UciList;
pub use scoresheet::{Ending, Scoresheet};
