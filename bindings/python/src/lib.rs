//! The crate `betza` for Python.
//!
//! This is the private module `betza._native`. `python/betza` wraps it in what users see, but for
//! the methods that a program calls at every move. Results that are data cross as JSON.

mod board;
mod errors;
mod game;
mod moves;
mod perft;
mod pyffish;
mod shelf;
mod source;
mod table;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::board::{Board, LegalMoves};
    #[pymodule_export]
    use crate::game::{Game, games};
    #[pymodule_export]
    use crate::moves::Move;
    #[pymodule_export]
    use crate::pyffish::{FairyBoard, Variant, Variants};
    #[pymodule_export]
    use crate::source::{Source, compare};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
