//! What a capture or a promotion wins, as far as can be told without a search.

use betza_runtime::{Cell, PackedMove, Piece, Position};

use crate::evaluation::{Evaluation, SLACK};

/// What the capture of a leader is taken to gain.
const DECISIVE: i32 = 5000;

pub(super) struct Exchange {
    /// The material that it gains at once, and what it puts at stake.
    pub gain: i32,
    pub stake: i32,
    cell: Option<Cell>,
}

impl Exchange {
    pub fn of(position: &Position, evaluation: &Evaluation, tried: PackedMove) -> Exchange {
        let Some(mover) = tried.from().and_then(|cell| position.piece_at(cell)) else {
            return Exchange { gain: 0, stake: 0, cell: None };
        };
        let own = evaluation.worth(mover);
        let stake = tried.promotion().map_or(own, |kind| evaluation.worth(Piece { kind, ..mover }));
        let taken = match tried.to().and_then(|cell| position.piece_at(cell)) {
            _ if !position.is_capture(tried) => 0,
            // The victim stands elsewhere, and is taken for an equal.
            None => own,
            Some(_) if tried.to() == tried.from() => own,
            Some(victim) if victim.side == mover.side => -evaluation.worth(victim),
            Some(victim) => price(evaluation, victim),
        };
        Exchange { gain: taken + stake - own, stake, cell: tried.to() }
    }

    /// Whether it costs more than it gains if a foe takes back, and a friend takes that one.
    pub fn loses(&self, position: &Position, evaluation: &Evaluation) -> bool {
        let (habits, turn, cost) = (evaluation.habits(), position.turn(), self.stake - self.gain);
        let Some(cell) = self.cell.filter(|_| cost > SLACK && !habits.has_side_effects) else {
            return false;
        };
        let foes = position.game().sides().filter(|&side| !habits.are_friends(turn, side));
        let (mut cheapest, mut guards) = (DECISIVE, 0);
        for foe in foes {
            for guard in position.attackers(cell, foe).filter_map(|it| position.piece_at(it)) {
                (cheapest, guards) = (cheapest.min(price(evaluation, guard)), guards + 1);
            }
        }
        guards > 0 && (cost > cheapest + SLACK || position.attackers(cell, turn).len() <= guards)
    }
}

/// What the capture of a piece gains.
fn price(evaluation: &Evaluation, piece: Piece) -> i32 {
    if evaluation.is_leader(piece) { DECISIVE } else { evaluation.worth(piece) }
}
