//! Syntax trees to motions, move graphs and games.
//!
//! This crate is a part of `betza` and promises no stable interface of its own.

pub mod board;
pub mod definition;
mod insufficient;
pub mod logic;
pub mod motion;
mod name;

pub mod library;
pub mod lower;
pub mod read;
pub mod rule_book;
mod shape;
pub mod shuffle;

mod bind;
pub mod compile;
