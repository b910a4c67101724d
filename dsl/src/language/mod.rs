//! The `.betza` game language: its grammar, its syntax tree and its formatter.

mod build;
mod fault;
mod format;
mod grammar;
mod parse;
pub mod prompt;
mod readings;
mod scan;
mod tree;
mod words;

pub use format::format;
pub use parse::{looks_like, parse};
pub use scan::CONTINUATIONS;
pub use tree::*;
pub use words::write_word;
