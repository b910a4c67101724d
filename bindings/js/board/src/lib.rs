//! `betza::compat::fairy` as WebAssembly. It is a module of its own since it holds the table forms,
//! which the playground does without.
//!
//! `package/src/board/` wraps these types in the interface that users see.

mod board;
mod drawing;
mod fault;
mod transcript;
mod variants;
