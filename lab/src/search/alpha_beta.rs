//! The search of all moves: principal variation, with null moves, reductions and futility.

use std::mem;

use betza_runtime::PackedMove;

use super::order::{Candidate, KILLER, Moves};
use super::run::{Halt, MOST_PLIES, Run, WIN, WON};
use super::table::{Bound, Entry};
use crate::evaluation::Prospect;

/// What a quiet move is taken to change at most, for each ply that is left.
const MARGIN: i32 = 50;
/// Quiet moves are passed over only with so few plies left.
const SHALLOW: i32 = 3;

/// What is known of a position before its moves are tried.
#[derive(Clone, Copy)]
struct Node {
    depth: i32,
    alpha: i32,
    beta: i32,
    in_check: bool,
    /// Its score as it stands, if moves may be passed over for that.
    standing: Option<i32>,
    remembered: Option<PackedMove>,
}

impl Node {
    /// Whether a quiet move that comes after so many others is too unlikely to be best.
    fn is_futile(&self, prospect: &Prospect, index: usize) -> bool {
        let Node { depth, alpha, .. } = *self;
        self.standing.filter(|_| depth <= SHALLOW).is_some_and(|standing| {
            standing + prospect.gain + MARGIN * (depth + 1) <= alpha
                || index as i32 > 4 + 2 * depth * depth
                || prospect.risk > MARGIN * (depth * depth - 1)
        })
    }
}

impl Run<'_> {
    pub fn alpha_beta(
        &mut self,
        depth: i32,
        alpha: i32,
        beta: i32,
        may_pass: bool,
    ) -> Result<i32, Halt> {
        if self.ply > 0
            && let Some(score) = self.cut_short()?
        {
            return Ok(score);
        }
        let in_check = self.position.in_check();
        let mut depth = depth + i32::from(in_check && self.ply > 0 && self.ply < MOST_PLIES / 3);
        if depth <= 0 || self.ply >= MOST_PLIES - 1 {
            return self.quiesce(0, alpha, beta);
        }
        // No later win beats one that is already known.
        let soonest = WIN - self.ply as i32;
        if alpha >= soonest || beta <= -soonest {
            return Ok(if alpha >= soonest { alpha } else { beta });
        }
        let (entry, is_narrow) = (self.searcher.table.get(self.key()), beta - alpha == 1);
        if let Some(entry) = entry.filter(|it| is_narrow && i32::from(it.depth) >= depth) {
            let score = shifted(entry.score, -(self.ply as i32));
            if entry.bound != if score >= beta { Bound::AtMost } else { Bound::AtLeast } {
                return Ok(score);
            }
        }
        let habits = self.searcher.evaluation.habits();
        let may_prune = is_narrow && !in_check && beta.abs() < WON && !habits.forces_captures;
        let (likes_to_move, ends_suddenly) = (habits.likes_to_move, habits.ends_suddenly);
        if may_prune && ends_suddenly && self.position.count_moves()? == 0 {
            return Ok(self.result()?);
        }
        let standing = may_prune.then(|| self.judge());
        if let Some(standing) = standing.filter(|&it| it >= beta && likes_to_move) {
            if depth <= SHALLOW + 2 && !ends_suddenly && standing - MARGIN * depth >= beta {
                return Ok(standing);
            }
            if may_pass && depth >= 2 && self.has_spare_moves() {
                let left = depth - 3 - depth / 4;
                let search = |run: &mut Self, alpha, beta| run.alpha_beta(left, alpha, beta, false);
                if self.after(None, (alpha, beta), search)? >= beta {
                    return Ok(beta);
                }
            }
        }
        let remembered = entry.and_then(|it| it.best);
        depth -= i32::from(remembered.is_none() && depth >= 4 && self.ply > 0);
        let mut moves = mem::take(&mut self.searcher.moves[self.ply]);
        let score =
            self.try_moves(&mut moves, Node { depth, alpha, beta, in_check, standing, remembered });
        self.searcher.moves[self.ply] = moves;
        score
    }

    fn try_moves(&mut self, moves: &mut Moves, mut node: Node) -> Result<i32, Halt> {
        self.position.packed_moves(&mut moves.list)?;
        if moves.list.is_empty() {
            return Ok(self.result()?);
        }
        let wanted = &self.limits.moves;
        if self.ply == 0 && moves.list.iter().any(|it| wanted.contains(it)) {
            moves.list.retain(|it| wanted.contains(&it));
        }
        moves.rank_urgent(self.position, &self.searcher.evaluation, node.remembered);
        let mut entry =
            Entry { key: self.key(), score: -WIN, bound: Bound::AtMost, ..Entry::default() };
        for index in 0.. {
            let may_skip = !node.in_check && entry.score > -WON;
            if moves.wants_ranks() {
                let may_leave = may_skip && self.searcher.evaluation.foresees_forcing();
                self.rank_quiet(moves, |it| !may_leave || it.checks || !node.is_futile(it, index));
            }
            let Some(candidate @ Candidate { tried, quiet, .. }) = moves.pick() else { break };
            let is_late = may_skip && candidate.rank < KILLER;
            if is_late && self.is_idle(candidate, index, node)? {
                continue;
            }
            let score = self.try_move(tried, index, is_late, node)?;
            moves.quiet.extend(quiet.map(|_| tried));
            entry.score = entry.score.max(score);
            if score <= node.alpha {
                continue;
            }
            (node.alpha, entry.best, entry.bound) = (score, Some(tried), Bound::Exact);
            self.extend_line(tried, score);
            if score >= node.beta {
                entry.bound = Bound::AtLeast;
                if quiet.is_some() {
                    let turn = self.position.turn();
                    self.searcher.order.reward(&moves.quiet, turn, node.depth, self.ply);
                }
                break;
            }
        }
        if self.ply == 0 && !self.limits.moves.is_empty() {
            entry.bound = Bound::AtLeast;
        }
        let score = shifted(entry.score, self.ply as i32);
        self.searcher.table.put(Entry { score, depth: node.depth as i8, ..entry });
        Ok(entry.score)
    }

    /// A move's score. A late one is searched less deeply at first.
    fn try_move(
        &mut self,
        tried: PackedMove,
        index: usize,
        is_late: bool,
        Node { depth, alpha, beta, .. }: Node,
    ) -> Result<i32, Halt> {
        let to =
            |left: i32| move |run: &mut Self, alpha, beta| run.alpha_beta(left, alpha, beta, true);
        if index > 0 {
            let reduces = is_late && depth >= 3 && index >= 2 && !self.position.gives_check(tried);
            let cut = (1 + depth.ilog2() * index.ilog2() / 3) as i32 - i32::from(beta - alpha > 1);
            let cut = if reduces { cut.min(depth - 2) } else { 0 };
            let mut score = self.after(Some(tried), (alpha, alpha + 1), to(depth - 1 - cut))?;
            if score > alpha && cut > 0 {
                score = self.after(Some(tried), (alpha, alpha + 1), to(depth - 1))?;
            }
            if score <= alpha || score >= beta {
                return Ok(score);
            }
        }
        self.after(Some(tried), (alpha, beta), to(depth - 1))
    }

    /// Whether a move is futile, and neither checks nor ends the game by a rule. A check that gives
    /// a piece away needs a ply more to show what for.
    fn is_idle(&mut self, candidate: Candidate, index: usize, node: Node) -> Result<bool, Halt> {
        let Some(prospect) = candidate.quiet.filter(|it| node.is_futile(it, index)) else {
            return Ok(false);
        };
        let is_rash = prospect.risk > 0 && node.depth == 1;
        if self.searcher.evaluation.foresees_forcing() && (!prospect.checks || is_rash) {
            return Ok(true);
        }
        self.position.play_packed(candidate.tried);
        let may_end = self.searcher.evaluation.habits().ends_suddenly;
        let replies = if may_end { self.position.count_moves() } else { Ok(1) };
        let checks = self.position.in_check();
        self.position.undo();
        Ok(!checks && replies? > 0)
    }

    /// Whether the side to move has an officer, and so is seldom in zugzwang.
    fn has_spare_moves(&self) -> bool {
        let own = self.position.side_cells(self.position.turn());
        own.filter_map(|cell| self.position.piece_at(cell))
            .any(|it| self.searcher.evaluation.is_officer(it))
    }

    /// Makes a move and the line after it the best line from here.
    fn extend_line(&mut self, best: PackedMove, score: i32) {
        let [line, rest, ..] = &mut self.lines[self.ply..] else { return };
        line.clear();
        line.push(best);
        line.extend_from_slice(rest);
        if self.ply == 0 {
            self.best = Some((line.clone(), score));
        }
    }
}

/// The table has wins by their distance from its position, and the search by that from the root.
fn shifted(score: i32, plies: i32) -> i32 {
    if score.abs() >= WON { score + score.signum() * plies } else { score }
}
