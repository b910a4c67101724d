//! How long to think about a move.

use std::time::Duration;

/// What is kept back for the way of a move to the other program.
const LAG: Duration = Duration::from_millis(15);
/// The moves that a game is taken to last from any point on, if no control comes sooner.
const HORIZON: u32 = 30;

/// The time for one move.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    /// After this, no further depth is begun.
    pub enough: Duration,
    pub most: Duration,
}

impl Allowance {
    /// For a move that has a time of its own.
    pub fn fixed(time: Duration) -> Allowance {
        let most = time - LAG.min(time / 4);
        Allowance { enough: most, most }
    }

    /// For a move out of the time that is left, for so many moves or else for the game.
    pub fn share(left: Duration, increment: Duration, moves: Option<u32>) -> Allowance {
        let left = left - (8 * LAG).min(left / 2);
        let moves =
            moves.filter(|&moves| moves > 0).map_or(HORIZON, |moves| moves.min(HORIZON) + 1);
        let usual = (left / moves).saturating_add(increment);
        let most = usual.saturating_mul(3).min(left / 2);
        Allowance { enough: (usual / 3 * 2).min(most), most }
    }
}
