//! What a piece does, in words and figures, and whether two pieces are the same.

mod alone;
mod audit;
pub(crate) mod budget;
pub mod check;
pub mod conditions;
mod describe;
pub mod draw;
pub mod drawing;
pub mod endgame;
mod equiv;
pub mod expect;
mod explain;
mod facts;
pub mod lint;
mod names;
mod placing;
pub mod probe;
pub mod reach;
pub mod rule_words;
pub mod spell;
mod terms;
mod title;
pub mod unreachable;
pub(crate) mod walk;
mod wrap;
mod written;

pub use self::budget::Exhausted;
pub use self::describe::{cell_word, describe, describe_piece};
pub(crate) use self::equiv::differ_from;
pub use self::equiv::{
    BUDGET, Difference, Power, Surplus, Verdict, Witness, adds, equiv, first_difference,
};
pub use self::explain::{Explanation, Term, explain, sketch, sketch_in};
pub use self::facts::{ColourChange, Facts, RoundTrips, facts, facts_in};
pub use self::placing::best_cell;
pub(crate) use self::terms::terms;
pub use self::title::{one_line, title};
pub use self::walk::{Effects, Outcome};
