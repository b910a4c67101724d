//! The source that a rules page holds. This is a stored format: see `docs/page.md`.

mod bundle;
mod escape;
mod read;

pub use bundle::Bundle;
pub use escape::escape;
pub use read::{is_page, read};
