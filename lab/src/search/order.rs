//! Which moves to try first.

use betza_runtime::{PackedList, PackedMove, Piece, Position};

use crate::evaluation::Evaluation;

/// The ranks of the kinds of move. Other quiet moves go by their history, which is below `KILLER`.
const REMEMBERED: i32 = 1 << 30;
const WINNING: i32 = 1 << 28;
pub(super) const KILLER: i32 = 1 << 20;
const LOSING: i32 = -(1 << 20);
const MOST_HISTORY: i32 = 1 << 13;
/// The entries of the history, which moves share where a game has more.
const HISTORY: usize = 1 << 14;
/// What the capture of a leader is taken to gain.
const DECISIVE: i32 = 5000;

/// The moves of one ply, with their ranks.
#[derive(Clone, Default)]
pub(super) struct Moves {
    pub list: PackedList,
    pub ranks: Vec<i32>,
}

impl Moves {
    /// Brings the best of the moves from an index on to that index, and gives it with its rank.
    pub fn pick(&mut self, index: usize) -> (PackedMove, i32) {
        // Most cut-offs come early. After that it pays to sort the rest once.
        const PICKED: usize = 48;
        if index == PICKED {
            let mut rest = Vec::from_iter((index..self.list.len()).map(|at| self.at(at)));
            rest.sort_by_key(|&(_, rank)| -rank);
            (index..).zip(rest).for_each(|(at, it)| (self.list[at], self.ranks[at]) = it);
        } else if index < PICKED {
            let later = |best: usize, at| if self.ranks[at] > self.ranks[best] { at } else { best };
            let best = (index + 1..self.list.len()).fold(index, later);
            self.list.swap(index, best);
            self.ranks.swap(index, best);
        }
        self.at(index)
    }

    fn at(&self, index: usize) -> (PackedMove, i32) {
        (self.list[index], self.ranks[index])
    }
}

/// What has been learnt of quiet moves.
pub(super) struct Order {
    /// For each ply, the last two that cut the search off.
    killers: Vec<[Option<PackedMove>; 2]>,
    history: Vec<i16>,
}

impl Order {
    pub fn new(plies: usize) -> Order {
        Order { killers: vec![[None; 2]; plies], history: vec![0; HISTORY] }
    }

    pub fn rank(
        &self,
        moves: &mut Moves,
        position: &mut Position,
        evaluation: &Evaluation,
        remembered: Option<PackedMove>,
        ply: usize,
    ) {
        let turn = position.turn().0;
        let rank = |&tried: &PackedMove| {
            if Some(tried) == remembered {
                REMEMBERED
            } else if tried.promotion().is_some() || position.is_capture(tried) {
                let (gain, stake) = exchange(position, evaluation, tried);
                let kind =
                    if loses(position, evaluation, tried, gain, stake) { LOSING } else { WINNING };
                kind + 16 * gain - stake.min(1500) / 8
            } else if let Some(age) = self.killers[ply].iter().position(|&it| it == Some(tried)) {
                KILLER + 1 - age as i32
            } else {
                self.history[slot(tried, turn)].into()
            }
        };
        moves.ranks.clear();
        moves.ranks.extend(moves.list.iter().map(rank));
    }

    /// Notes that the last of some moves, which is quiet, cut the search off.
    pub fn reward(&mut self, tried: &[PackedMove], position: &Position, depth: i32, ply: usize) {
        let Some((&best, earlier)) = tried.split_last() else { return };
        if self.killers[ply][0] != Some(best) {
            self.killers[ply] = [Some(best), self.killers[ply][0]];
        }
        let bonus = (16 * depth * depth).min(MOST_HISTORY / 4);
        let failed = earlier.iter().filter(|&&it| !position.is_capture(it)).map(|&it| (it, -bonus));
        for (tried, change) in failed.chain([(best, bonus)]) {
            let known = &mut self.history[slot(tried, position.turn().0)];
            *known += (change - i32::from(*known) * bonus / MOST_HISTORY) as i16;
        }
    }
}

/// The material that a capture or a promotion gains at once, and what it puts at stake.
pub(super) fn exchange(
    position: &Position,
    evaluation: &Evaluation,
    tried: PackedMove,
) -> (i32, i32) {
    let Some(mover) = tried.from().and_then(|cell| position.piece_at(cell)) else { return (0, 0) };
    let own = evaluation.worth(mover);
    let after = tried.promotion().map_or(own, |kind| evaluation.worth(Piece { kind, ..mover }));
    let taken = match tried.to().and_then(|cell| position.piece_at(cell)) {
        _ if !position.is_capture(tried) => 0,
        // The victim stands elsewhere, and is taken for an equal.
        None => own,
        Some(_) if tried.to() == tried.from() => own,
        Some(victim) if victim.side == mover.side => -evaluation.worth(victim),
        Some(victim) if evaluation.is_leader(victim) => DECISIVE,
        Some(victim) => evaluation.worth(victim),
    };
    (taken + after - own, after)
}

/// Whether a move puts more at stake than it gains, on a cell that the next side guards.
fn loses(
    position: &mut Position,
    evaluation: &Evaluation,
    tried: PackedMove,
    gain: i32,
    stake: i32,
) -> bool {
    const SLACK: i32 = 60;
    let (habits, turn) = (evaluation.habits(), position.turn());
    let mut foes = position.game().sides().filter(|&side| !habits.are_friends(turn, side));
    stake > gain + SLACK
        && !habits.has_side_effects
        && tried.to().is_some_and(|to| foes.any(|foe| position.is_attacked(to, foe)))
}

fn slot(tried: PackedMove, turn: u8) -> usize {
    let mixed = (tried.to_bits() ^ u64::from(turn) << 40).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed >> (u64::BITS - HISTORY.ilog2())) as usize
}
