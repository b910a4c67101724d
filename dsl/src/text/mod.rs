//! Text as people really save it: encodings, line ends, entities, markup and typographic marks.

mod decode;
mod markup;
mod plain;

pub use decode::{FILE_BYTES, decode};
pub(crate) use markup::{BLOCK_EDGE, without_markup};
pub use plain::{Plain, plain_chars};
pub(crate) use plain::{entity_or_break, plain_char};

/// The first characters of a text, as a message may show them.
pub(crate) fn shown(text: &str, most: usize) -> String {
    let escaped = |character: char| match character.is_control() {
        true => character.escape_default().to_string(),
        false => character.to_string(),
    };
    text.chars().take(most).map(escaped).collect()
}
