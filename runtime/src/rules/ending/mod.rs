//! Whether the game is over.

pub(super) mod elimination;
pub(crate) mod end;
mod outcome;
mod win;

pub(crate) use outcome::{outcome, ruling};

use super::consequence::Made;
use crate::data::Ending;
use crate::state::State;
use crate::tables::Tables;

/// Ends the game after a move.
pub(super) fn follow<const N: usize>(
    state: &mut State<N>,
    tables: &Tables<N>,
    ending: &Ending,
    made: &Made,
) {
    match ending {
        Ending::Win => win::end(state, tables.game.team(made.side)),
    }
}
