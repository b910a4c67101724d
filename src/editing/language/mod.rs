//! The questions, of a `.betza` text.

mod complete;
mod cursor;
mod hover;
mod mend;
mod outline;
mod project;
mod resolve;
mod role;
mod tokens;

pub(super) use complete::completions;
pub(super) use hover::hover;
pub(super) use project::Project;
pub(super) use resolve::definition;
