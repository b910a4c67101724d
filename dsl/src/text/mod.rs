//! Text as people really save it: encodings, line ends, entities and typographic marks.

mod decode;
mod plain;

pub use decode::{FILE_BYTES, decode};
pub use plain::{Plain, entity, is_invisible, plain_char, plain_chars};
