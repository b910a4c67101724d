//! The crate `betza` as WebAssembly.
//!
//! Answers cross to JavaScript as JSON. `package/src/types.ts` gives their types, and
//! `package/src/index.ts` wraps these functions in the interface that users see.

// The light module has the same parts, and the linker drops those that only `whole` uses.
#![cfg_attr(not(feature = "whole"), allow(dead_code))]

mod appraisal;
mod arrangement;
mod drawing;
mod export;
mod game;
mod library;
mod opponent;
mod options;
mod piece;
mod places;
mod placing;
mod position;
mod record;
mod reply;
#[cfg(feature = "whole")]
mod whole;
