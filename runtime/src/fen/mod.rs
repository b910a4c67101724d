//! FEN: Fairy-Stockfish's fields, and then `key=value` for whatever those cannot hold.
//!
//! FEN does not say which pieces have moved, or which may be taken en passant. Both the reader and
//! the writer infer that, and the writer adds a field only where the inference would be wrong.

mod infer;
mod pasted;
mod read;
mod write;

pub use read::read;
pub(crate) use write::write;
