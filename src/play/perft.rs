//! Counts the lines of play of a length.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};

use betza_runtime::{LimitError, Move, MoveList, MoveNotation, Position, limits};
use serde::Serialize;

use super::moves::sorted;
use crate::answer::Error;

/// A position with more moves than this is not cut into a task for each.
const WIDEST_CUT: usize = 1000;

/// How to count. With the feature `threads` the work is shared between cores.
///
/// ```
/// let start = betza::Source::built_in("chess").compile()?.start();
/// let count = betza::play::Perft::new(3).count(&start)?;
/// assert_eq!((count.nodes, &*count.divided[0].text, count.divided[0].nodes), (8902, "a2-a3", 380));
/// # Ok::<(), betza::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Perft {
    /// The number of plies.
    pub depth: usize,
    /// The most threads to use. By default there is one for each core.
    pub threads: Option<NonZeroUsize>,
    /// Whether the last ply is counted in bulk, as it is by default, or has its moves listed.
    pub bulk: bool,
    /// Whether each move of the last ply is played and taken back too, as an engine would.
    pub play_all: bool,
    /// How the first moves are written.
    pub notation: MoveNotation,
}

/// The number of lines of play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Count {
    /// All of them.
    pub nodes: u64,
    /// Those after each first move, in the order of their texts.
    pub divided: Vec<Branch>,
}

/// The lines that begin with one move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Branch {
    /// The move.
    #[serde(rename = "move")]
    pub text: String,
    /// How many there are.
    pub nodes: u64,
}

/// A part of the count: the index of its first move, and a reply if it has only one.
type Task = (usize, Option<Move>);

/// Does a task from a position, and gives the index of its first move with its count.
type Work<'a> = dyn Fn(&mut Position, &Task) -> Result<(usize, u64), LimitError> + Sync + 'a;

impl Perft {
    /// A count of lines of so many plies.
    pub fn new(depth: usize) -> Perft {
        Perft { depth, threads: None, bulk: true, play_all: false, notation: MoveNotation::Own }
    }

    /// Counts from a position.
    ///
    /// # Errors
    /// If the depth, or the moves of a position on the way, pass a limit.
    pub fn count(&self, position: &Position) -> Result<Count, Error> {
        self.count_with_progress(position, &|_, _| {})
    }

    /// As [`Perft::count`]. After each part of the work, the thread that did it tells `progress`
    /// how many parts are done, and of how many.
    ///
    /// # Errors
    /// As for [`Perft::count`].
    pub fn count_with_progress(
        &self,
        position: &Position,
        progress: &(dyn Fn(usize, usize) + Sync),
    ) -> Result<Count, Error> {
        Ok(self.counted(position, progress)?)
    }

    /// As [`Perft::count`], but it asks `is_stopped` before each part of the work, and has no count
    /// if that says so.
    #[doc(hidden)]
    pub fn count_unless(
        &self,
        position: &Position,
        is_stopped: &(dyn Fn() -> bool + Sync),
    ) -> Result<Option<Count>, Error> {
        let count = self.counted_unless(position, &|_, _| {}, is_stopped)?;
        Ok((!is_stopped()).then_some(count))
    }

    pub(super) fn counted(
        &self,
        position: &Position,
        progress: &(dyn Fn(usize, usize) + Sync),
    ) -> Result<Count, LimitError> {
        self.counted_unless(position, progress, &|| false)
    }

    fn counted_unless(
        &self,
        position: &Position,
        progress: &(dyn Fn(usize, usize) + Sync),
        is_stopped: &(dyn Fn() -> bool + Sync),
    ) -> Result<Count, LimitError> {
        match self.depth {
            0 => return Ok(Count { nodes: 1, divided: Vec::new() }),
            depth if depth > limits::DEPTH => return Err(LimitError::Depth),
            _ => {}
        }
        let position = &mut position.clone();
        let firsts = sorted(position, self.notation)?;
        let (tasks, done) = (self.tasks(position, &firsts)?, AtomicUsize::new(0));
        let work = |position: &mut Position, &(first, reply): &Task| {
            let line = [firsts[first].1].into_iter().chain(reply);
            let depth = self.depth - line.clone().count();
            line.for_each(|played| position.play(&played));
            let nodes = match (self.play_all, self.bulk) {
                _ if is_stopped() => Ok(0),
                (true, _) => position.perft_playing(depth),
                (false, true) => position.perft(depth),
                (false, false) => position.perft_listing(depth),
            };
            (depth..self.depth).for_each(|_| _ = position.undo());
            progress(done.fetch_add(1, Ordering::Relaxed) + 1, tasks.len());
            Ok((first, nodes?))
        };
        let counts = self.run(position, &tasks, &work)?;
        let mut divided =
            Vec::from_iter(firsts.into_iter().map(|(text, _)| Branch { text, nodes: 0 }));
        counts.into_iter().for_each(|(first, nodes)| divided[first].nodes += nodes);
        Ok(Count { nodes: divided.iter().map(|branch| branch.nodes).sum(), divided })
    }

    /// A deep count is cut two plies down, so that the threads finish together.
    fn tasks(
        &self,
        position: &mut Position,
        firsts: &[(String, Move)],
    ) -> Result<Vec<Task>, LimitError> {
        if self.depth < 4 || firsts.len() > WIDEST_CUT {
            return Ok((0..firsts.len()).map(|first| (first, None)).collect());
        }
        let (mut tasks, mut replies) = (Vec::new(), MoveList::new());
        for (index, (_, first)) in firsts.iter().enumerate() {
            position.play(first);
            position.legal_moves(&mut replies)?;
            position.undo();
            match replies.len() {
                ..=WIDEST_CUT => tasks.extend(replies.iter().map(|reply| (index, Some(reply)))),
                _ => tasks.push((index, None)),
            }
        }
        Ok(tasks)
    }

    fn run(
        &self,
        position: &mut Position,
        tasks: &[Task],
        work: &Work<'_>,
    ) -> Result<Vec<(usize, u64)>, LimitError> {
        #[cfg(feature = "threads")]
        if let Some(pool) = betza_lab::threads::pool(self.threads, tasks.len()) {
            use rayon::iter::{ParallelBridge, ParallelIterator};
            // The bridge is one queue for all threads, so each clones the position about once.
            let counts = tasks.iter().par_bridge().map_init(|| position.clone(), work);
            return pool.install(|| counts.collect());
        }
        tasks.iter().map(|task| work(position, task)).collect()
    }
}
