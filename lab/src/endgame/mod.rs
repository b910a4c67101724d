//! Exact retrograde analysis of an ending of a game of two sides.
//!
//! One man, the *quarry*, is the defender's royal where there is one. A *row* is a placing of all
//! the others, and holds a set of cells for the quarry, so one operation on sets settles many
//! positions. [`Tables`] numbers the rows of the ending and of those that it leads to. A [`Net`]
//! lists each row's moves once. A [`Solution`] then goes back from the mates, a move at a time, in
//! all the endings together.

mod chunk;
mod home;
mod landmarks;
mod net;
mod nodes;
mod plain;
mod played;
mod profile;
mod refusal;
mod rules;
mod set;
mod solution;
mod symmetry;
mod table;
mod tables;
mod workers;

pub use net::Net;
pub use refusal::Refusal;
pub use rules::kin;
pub use solution::{Figures, Solution};
pub use table::MEN;
pub use tables::{Material, Tables};
pub use workers::{Progress, Workers};
