//! Why an ending is not solved.

use betza_runtime::LimitError;

/// Why an ending is not solved.
#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    /// The game has something that the men's cells and the turn do not hold. It is named by a phrase
    /// such as `drops`.
    Rule(&'static str),
    /// It has more than [`MEN`](super::MEN) men, or needs more memory than it may have.
    Size {
        /// What it would need.
        bytes: f64,
        /// Whether the count was cut short, so that it needs more.
        is_partial: bool,
    },
    /// The moves of a position pass a limit.
    Moves(LimitError),
}

impl From<LimitError> for Refusal {
    fn from(limit: LimitError) -> Refusal {
        Refusal::Moves(limit)
    }
}
