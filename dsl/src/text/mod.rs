//! Text as people really save it: encodings, line ends, entities, markup and typographic marks.

mod decode;
pub mod embedded;
mod html;
mod page;
mod pasted;
mod plain;
mod printable;

pub use decode::{FILE_BYTES, decode};
pub(crate) use html::entity_or_break;
pub(crate) use page::{BLOCK_EDGE, may_have_markup, without_markup};
pub use pasted::{pasted, plain_chars};
pub use plain::Plain;
pub(crate) use printable::shown;
pub use printable::{is_unprintable, printable};
