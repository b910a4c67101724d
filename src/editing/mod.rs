//! What an editor asks of a text that may be unsaved and half typed. It is not stable.
//!
//! Places are byte offsets in [`Text::as_str`]. Nothing here knows a protocol.

mod answers;
mod buffers;
mod document;
mod findings;
mod ini;
mod language;
mod manual;
mod text;

pub use answers::{Block, Completion, Completions, Hover, Kind, Symbol};
pub use buffers::{Buffers, identity};
pub use document::Document;
pub use findings::{Depth, Remark};
pub use text::{Location, Origin, Text};
