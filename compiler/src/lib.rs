//! Syntax trees to motions, move graphs and games; lints, explanations and back ends.
//!
//! This crate is a part of `betza` and promises no stable interface of its own.

pub mod board;
pub mod definition;
pub mod motion;

pub mod diagram;
pub mod ini;
pub mod language;
pub mod load;
pub mod lower;

mod bind;
pub mod compile;
pub mod probe;

pub mod analysis;
pub mod draw;
pub mod export;
pub mod lint;
pub mod spell;
