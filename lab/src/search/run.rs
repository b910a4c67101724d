//! One search: its place in the tree, and what ends a line.
//!
//! The side at the root and its team are one camp, and all others a second, which is taken to work
//! against it. Scores are for the camp of the side to move.

use betza_runtime::data::Setup;
use betza_runtime::{Decision, LimitError, PackedList, PackedMove, Position, Side};

use super::order::Moves;
use super::{Found, JUDGED, Limits, Searcher};
use crate::evaluation::{Prospect, Scout, Survey};

/// The score of a win on the board. One that is so many plies off is so much less.
pub(super) const WIN: i32 = 1 << 28;
/// The least score of a win.
pub(super) const WON: i32 = WIN - 1024;
pub(super) const MOST_PLIES: usize = 120;
/// The caller is asked once in so many positions whether to stop.
const PATIENCE: u64 = 32;
/// With more pieces on the board, a capture is not suspected of leaving too little to win.
const FEW_MEN: usize = 4;

/// Why a search is left unfinished.
pub(super) enum Halt {
    Stopped,
    Limit(LimitError),
}

impl From<LimitError> for Halt {
    fn from(limit: LimitError) -> Halt {
        Halt::Limit(limit)
    }
}

/// A position of the game so far, or of the line that is being searched.
#[derive(Clone, Copy, Default)]
struct Step {
    key: u64,
    /// At least the half-move clock.
    clock: u32,
    /// How many plies back the position may have stood before.
    span: usize,
    /// Whether the move to it captured or promoted.
    is_reduced: bool,
}

pub(super) struct Run<'a> {
    pub searcher: &'a mut Searcher,
    pub position: &'a mut Position,
    pub limits: &'a Limits,
    pub stop: &'a mut dyn FnMut(Option<&Found>) -> bool,
    pub nodes: u64,
    pub ply: usize,
    /// The best line of this depth so far, and its score.
    pub best: Option<(Vec<PackedMove>, i32)>,
    /// For each ply, the best line from there.
    pub lines: Vec<Vec<PackedMove>>,
    root: Side,
    /// Whether no side has enough to win at the root.
    is_dead: bool,
    path: Vec<Step>,
    /// The last position that was surveyed, and its key.
    survey: Survey,
    surveyed: Option<u64>,
    /// The plies until a count that runs is out.
    counted_out: usize,
}

impl<'a> Run<'a> {
    pub fn new(
        searcher: &'a mut Searcher,
        position: &'a mut Position,
        keys: &[u64],
        limits: &'a Limits,
        stop: &'a mut dyn FnMut(Option<&Found>) -> bool,
    ) -> Run<'a> {
        let mut path = Vec::from_iter(keys.iter().map(|&key| Step { key, ..Step::default() }));
        let Setup { clock, count, .. } = position.setup();
        let comes_back = !searcher.evaluation.held().is_empty();
        let span = if comes_back { keys.len() } else { keys.len().min(clock as usize) };
        path.push(Step { key: position.key(), clock, span, is_reduced: false });
        let (root, lines, survey) = (position.turn(), Vec::new(), Survey::default());
        let plies_left = count.map_or(u32::MAX, |(limit, plies)| limit.saturating_sub(plies));
        Run {
            searcher,
            position,
            limits,
            stop,
            nodes: 0,
            ply: 0,
            best: None,
            lines,
            root,
            is_dead: false,
            path,
            survey,
            surveyed: None,
            counted_out: plies_left as usize,
        }
    }

    /// Some move to make, and the score with no search.
    pub fn glance(&mut self) -> Result<(Option<PackedMove>, i32), LimitError> {
        let mut moves = PackedList::new();
        self.position.packed_moves(&mut moves)?;
        let sides = self.position.game().sides().len();
        self.is_dead =
            men(self.position) <= FEW_MEN && self.position.outcome()?.insufficient.len() == sides;
        let wanted = moves.iter().find(|it| self.limits.moves.contains(it));
        match wanted.or(moves.first()) {
            None => Ok((None, self.result()?)),
            Some(&first) => Ok((Some(first), self.judge())),
        }
    }

    /// Searches to a depth, and tells whether that was finished.
    pub fn root(&mut self, depth: i32) -> Result<bool, LimitError> {
        match self.alpha_beta(depth, -WIN, WIN, false) {
            Ok(_) => Ok(true),
            Err(Halt::Stopped) => Ok(false),
            Err(Halt::Limit(limit)) => Err(limit),
        }
    }

    /// Makes a move, or a null move, searches what follows within a window, and takes it back.
    pub fn after(
        &mut self,
        tried: Option<PackedMove>,
        (alpha, beta): (i32, i32),
        search: impl FnOnce(&mut Self, i32, i32) -> Result<i32, Halt>,
    ) -> Result<i32, Halt> {
        self.nodes += 1;
        if self.limits.nodes.is_some_and(|most| self.nodes > most)
            || self.nodes.is_multiple_of(PATIENCE) && (self.stop)(None)
        {
            self.nodes -= 1;
            return Err(Halt::Stopped);
        }
        let (was_ours, last) = (self.is_ours(), self.step());
        let captures = tried.is_some_and(|it| self.position.is_capture(it));
        match tried {
            Some(legal) => self.position.play_packed(legal),
            None => assert!(self.position.play_null(), "a null move is tried in check"),
        }
        let is_fresh = tried.is_none() || captures && self.searcher.evaluation.held().is_empty();
        let clock = if captures { 0 } else { last.clock.saturating_add(1) };
        let span = if is_fresh { 0 } else { last.span + 1 };
        let is_reduced = captures || tried.is_some_and(|it| it.promotion().is_some());
        self.path.push(Step { key: self.position.key(), clock, span, is_reduced });
        self.ply += 1;
        self.lines.resize_with(self.lines.len().max(self.ply + 1), Vec::new);
        self.lines[self.ply].clear();
        let score = match self.is_ours() == was_ours {
            true => search(self, alpha, beta),
            false => search(self, -beta, -alpha).map(|score| -score),
        };
        self.ply -= 1;
        self.path.pop();
        self.position.undo();
        score
    }

    /// The score of a line that ends here though there may be moves: by a claim, by a repetition,
    /// or with the side at the root out of the game.
    pub fn cut_short(&mut self) -> Result<Option<i32>, LimitError> {
        let (habits, Step { key, clock, span, is_reduced }) =
            (self.searcher.evaluation.habits(), self.step());
        if habits.eliminates && self.position.side_cells(self.root).len() == 0 {
            return Ok(Some(self.win_for(false)));
        }
        let stood = self.path.iter().rev().take(span + 1).filter(|it| it.key == key).count();
        if stood > 1 && !habits.judges_repetition {
            return Ok(Some(0));
        }
        let is_bare =
            (is_reduced || self.is_dead && self.ply == 1) && men(self.position) <= FEW_MEN;
        // An outcome costs as much as many moves, so an unknown kind of claim is sought near the root.
        if !(stood >= habits.repeats
            || self.ply >= self.counted_out
            || is_bare
            || clock >= habits.clock
            || habits.has_other_claims && self.ply <= 2)
        {
            return Ok(None);
        }
        let outcome = self.position.outcome()?;
        let is_dead = outcome.insufficient.len() == habits.teams.len();
        Ok(outcome.result.or(outcome.claim).map(|it| self.decided(&it)).or(is_dead.then_some(0)))
    }

    /// The score of a position with no moves.
    pub fn result(&mut self) -> Result<i32, LimitError> {
        Ok(self.position.outcome()?.result.map_or(0, |result| self.decided(&result)))
    }

    pub fn judge(&mut self) -> i32 {
        let (key, sign) = (self.key(), if self.is_ours() { 1 } else { -1 });
        let place = key as usize % JUDGED;
        if self.searcher.judged[place].0 != key {
            self.take_survey();
            let score = self.searcher.evaluation.judge(self.position, self.root, &self.survey);
            self.searcher.judged[place] = (key, sign * score.clamp(-WON / 2, WON / 2));
        }
        self.searcher.judged[place].1
    }

    /// Ranks the quiet moves that pass a test, and leaves out the others.
    pub fn rank_quiet(&mut self, moves: &mut Moves, keeps: impl Fn(&Prospect) -> bool) {
        self.take_survey();
        let (Searcher { order, evaluation, .. }, turn) = (&*self.searcher, self.position.turn());
        let mut scout = Scout::new(evaluation, &self.survey, turn);
        moves.rank_quiet(|tried| {
            let prospect = Some(scout.prospect(tried)).filter(&keeps)?;
            Some((order.rank(tried, &prospect, turn, self.ply), prospect))
        });
    }

    fn take_survey(&mut self) {
        let key = Some(self.key());
        if std::mem::replace(&mut self.surveyed, key) != key {
            self.searcher.evaluation.survey(self.position, &mut self.survey);
        }
    }

    /// The key for the hash table. Among more than two, a score depends on who is at the root.
    pub fn key(&self) -> u64 {
        let camps = if self.position.game().sides().len() > 2 { self.root.0 } else { 0 };
        self.step().key ^ u64::from(camps).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    fn step(&self) -> Step {
        self.path[self.path.len() - 1]
    }

    fn is_ours(&self) -> bool {
        self.searcher.evaluation.habits().are_friends(self.root, self.position.turn())
    }

    fn decided(&self, decision: &Decision) -> i32 {
        match decision.winners.is_empty() {
            true => 0,
            false => self.win_for(decision.winners.contains(&self.root)),
        }
    }

    /// The score of a win here, for the camp of the root or for the other.
    fn win_for(&self, root: bool) -> i32 {
        (WIN - self.ply as i32) * if root == self.is_ours() { 1 } else { -1 }
    }
}

/// The number of pieces on the board.
pub(crate) fn men(position: &Position) -> usize {
    position.game().sides().map(|side| position.side_cells(side).len()).sum()
}
