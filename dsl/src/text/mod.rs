//! Text as people really save it: encodings, line ends, entities, markup and typographic marks.

mod decode;
mod markup;
mod plain;

pub use decode::{FILE_BYTES, decode};
pub(crate) use markup::{BLOCK_EDGE, without_markup};
pub(crate) use plain::plain_char;
pub use plain::{Plain, plain_chars};
