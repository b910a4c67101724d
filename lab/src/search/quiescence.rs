//! The search of captures, until a position is quiet enough to be judged.

use std::mem;

use super::order::{Candidate, Moves};
use super::run::{Halt, MOST_PLIES, Run, WIN};

/// What a capture is taken to gain at most, besides its victim.
const MARGIN: i32 = 180;
/// From so many plies on only the likeliest capture is tried, since wild pieces have no end of them.
const WIDE_PLIES: u32 = 4;
const MOST_CAPTURES: u32 = 12;

impl Run<'_> {
    /// `plies` is the number of captures and replies to check that have led here.
    pub fn quiesce(&mut self, plies: u32, alpha: i32, beta: i32) -> Result<i32, Halt> {
        if plies > 0
            && let Some(score) = self.cut_short()?
        {
            return Ok(score);
        }
        let in_check = self.position.in_check();
        let may_be_over = in_check || self.searcher.evaluation.habits().ends_suddenly;
        if may_be_over && self.position.count_moves()? == 0 {
            return Ok(self.result()?);
        }
        if self.ply >= MOST_PLIES - 1 || plies >= MOST_CAPTURES {
            return Ok(self.judge());
        }
        let mut moves = mem::take(&mut self.searcher.moves[self.ply]);
        let score = self.try_captures(&mut moves, plies, (alpha, beta), in_check);
        self.searcher.moves[self.ply] = moves;
        score
    }

    fn try_captures(
        &mut self,
        moves: &mut Moves,
        plies: u32,
        (mut alpha, beta): (i32, i32),
        in_check: bool,
    ) -> Result<i32, Halt> {
        let habits = self.searcher.evaluation.habits();
        let (is_plain, may_be_forced) = (!habits.has_side_effects, habits.forces_captures);
        let evades = in_check && plies < WIDE_PLIES;
        let mut standing = (!evades).then(|| self.judge());
        if let Some(enough) = standing.filter(|&it| it >= beta && !may_be_forced) {
            return Ok(enough);
        }
        match evades {
            true => self.position.packed_moves(&mut moves.list)?,
            false => self.position.captures(&mut moves.list)?,
        }
        if may_be_forced
            && !moves.list.is_empty()
            && self.position.count_moves()? == moves.list.len()
        {
            standing = None;
        }
        moves.rank_urgent(self.position, &self.searcher.evaluation, None);
        let (mut best, mut last) = (standing.unwrap_or(-WIN), None);
        while best < beta && (plies < WIDE_PLIES || last.is_none()) {
            alpha = alpha.max(best);
            if moves.wants_ranks() {
                self.rank_quiet(moves, |_| true);
            }
            let Some(Candidate { tried, rank, gain, .. }) = moves.pick() else { break };
            let cells = Some((tried.from(), tried.to()));
            let is_futile = |standing| rank < 0 || is_plain && standing + gain + MARGIN <= alpha;
            // Moves that differ only in what they place or promote to are mostly alike.
            if standing.is_some_and(|it| last == cells || is_futile(it)) {
                continue;
            }
            last = cells;
            let search = |run: &mut Self, alpha, beta| run.quiesce(plies + 1, alpha, beta);
            best = best.max(self.after(Some(tried), (alpha, beta), search)?);
        }
        Ok(best)
    }
}
