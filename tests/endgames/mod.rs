//! `betza endgame`, its `expect` lines, and the audit of the opening array.

mod audit;
mod claims;
mod command;
mod forward;
mod search;
