//! The `.betza` game language: its grammar, its syntax tree and its formatter.

mod build;
mod fault;
mod format;
mod parse;
mod tree;

pub use format::format;
pub use parse::{looks_like, parse, write_word};
pub use tree::*;
