//! Which moves to try first.

use betza_runtime::{PackedList, PackedMove, Position, Side};

use super::exchange::Exchange;
use crate::evaluation::{Evaluation, Prospect};

/// The ranks of the kinds of move. Other quiet moves go by their history, which is below `KILLER`.
const REMEMBERED: i32 = 1 << 30;
const WINNING: i32 = 1 << 28;
pub(super) const KILLER: i32 = 1 << 20;
const LOSING: i32 = -(1 << 20);
const MOST_HISTORY: i32 = 1 << 13;
/// The history that a hundredth of a pawn stands for, and what a check is taken to promise.
const PROMISE: i32 = 10;
const CHECK: i32 = 50;
/// The entries of the history, which moves share where a game has more.
const HISTORY: usize = 1 << 14;

/// A move that waits for its turn.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub tried: PackedMove,
    pub rank: i32,
    /// The material that it gains at once.
    pub gain: i32,
    /// What it promises, if it neither captures nor promotes.
    pub quiet: Option<Prospect>,
}

/// The moves of one ply.
#[derive(Clone, Default)]
pub(super) struct Moves {
    /// Those that have no rank yet. Most searches end before they need one.
    pub list: PackedList,
    /// The best is last.
    queue: Vec<Candidate>,
    /// The quiet ones that have been tried.
    pub quiet: Vec<PackedMove>,
}

impl Moves {
    /// Ranks the captures and promotions of a new list, and a move that was best before.
    pub fn rank_urgent(
        &mut self,
        position: &Position,
        evaluation: &Evaluation,
        remembered: Option<PackedMove>,
    ) {
        self.queue.clear();
        self.quiet.clear();
        self.list.retain(|tried| {
            let is_quiet = tried.promotion().is_none() && !position.is_capture(tried);
            if Some(tried) == remembered {
                let quiet = is_quiet.then(Prospect::default);
                self.queue.push(Candidate { tried, rank: REMEMBERED, gain: 0, quiet });
            } else if !is_quiet {
                let it = Exchange::of(position, evaluation, tried);
                let kind = if it.loses(position, evaluation) { LOSING } else { WINNING };
                let rank = kind + 16 * it.gain - it.stake.min(1500) / 8;
                self.queue.push(Candidate { tried, rank, gain: it.gain, quiet: None });
            }
            is_quiet && Some(tried) != remembered
        });
        self.queue.sort_unstable_by_key(|it| it.rank);
    }

    /// Whether the other moves must have their ranks before the next is picked.
    pub fn wants_ranks(&self) -> bool {
        !self.list.is_empty() && self.queue.last().is_none_or(|it| it.rank < 0)
    }

    /// Ranks those, and leaves out any that get no rank.
    pub fn rank_quiet(&mut self, mut rank: impl FnMut(PackedMove) -> Option<(i32, Prospect)>) {
        self.queue.extend(self.list.iter().filter_map(|&tried| {
            let (rank, prospect) = rank(tried)?;
            Some(Candidate { tried, rank, gain: 0, quiet: Some(prospect) })
        }));
        self.list.retain(|_| false);
        self.queue.sort_unstable_by_key(|it| it.rank);
    }

    pub fn pick(&mut self) -> Option<Candidate> {
        self.queue.pop()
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

    pub fn rank(&self, quiet: PackedMove, prospect: &Prospect, turn: Side, ply: usize) -> i32 {
        let Prospect { gain, rescue, risk, checks } = *prospect;
        match self.killers[ply].iter().position(|&it| it == Some(quiet)) {
            Some(age) if risk == 0 => KILLER + 1 - age as i32,
            _ => {
                let promise = gain + (rescue - risk) / 2 + CHECK * i32::from(checks);
                i32::from(self.history[slot(quiet, turn)]) + PROMISE * promise
            }
        }
    }

    /// Notes that the last of some quiet moves cut the search off.
    pub fn reward(&mut self, tried: &[PackedMove], turn: Side, depth: i32, ply: usize) {
        let Some((&best, earlier)) = tried.split_last() else { return };
        if self.killers[ply][0] != Some(best) {
            self.killers[ply] = [Some(best), self.killers[ply][0]];
        }
        let bonus = (24 * depth * depth).min(MOST_HISTORY / 4);
        for (tried, change) in earlier.iter().map(|&it| (it, -bonus)).chain([(best, bonus)]) {
            let known = &mut self.history[slot(tried, turn)];
            *known += (change - i32::from(*known) * bonus / MOST_HISTORY) as i16;
        }
    }
}

fn slot(tried: PackedMove, turn: Side) -> usize {
    let mixed = (tried.to_bits() ^ u64::from(turn.0) << 40).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed >> (u64::BITS - HISTORY.ilog2())) as usize
}
