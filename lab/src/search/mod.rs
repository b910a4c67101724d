//! An alpha-beta search for any game, on the runtime's public interface alone. It has no clock and
//! no thread: the caller says when to stop.

mod alpha_beta;
mod exchange;
mod order;
mod quiescence;
mod run;
mod table;

use betza_runtime::{Game, LimitError, PackedMove, Position};

use self::order::{Moves, Order};
pub(crate) use self::run::men;
use self::run::{MOST_PLIES, Run, WIN, WON};
use self::table::Table;
use crate::evaluation::Evaluation;

/// The bytes of the hash table, unless others are asked for.
const TABLE_BYTES: usize = 16 << 20;
const JUDGED: usize = 1 << 12;
/// The deepest search.
const MOST_DEPTH: u32 = 64;

/// How far to search. By default there is no limit but a depth of 64.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The most plies, not counting the captures and checks that are followed further.
    pub depth: Option<u32>,
    /// The most positions.
    pub nodes: Option<u64>,
    /// The only first moves to try, unless none of them is legal.
    pub moves: Vec<PackedMove>,
}

impl Limits {
    /// A search of so many plies.
    pub fn depth(plies: u32) -> Limits {
        Limits { depth: Some(plies), ..Limits::default() }
    }

    /// A search of so many positions.
    pub fn nodes(nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..Limits::default() }
    }
}

/// How the side to move stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Score {
    /// It leads by so many hundredths of a pawn.
    Lead(i32),
    /// It wins in so many plies.
    Win(u32),
    /// It loses in so many plies.
    Loss(u32),
}

/// What a search has found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Found {
    /// The best move, and the play that is expected after it. A finished game has none.
    pub line: Vec<PackedMove>,
    /// How the side to move stands.
    pub score: Score,
    /// The plies to which every move was searched.
    pub depth: u32,
    /// The positions that were visited.
    pub nodes: u64,
}

/// An opponent for one game. It remembers what it has searched; a new one that is given the same
/// positions and limits finds the same moves.
pub struct Searcher {
    evaluation: Evaluation,
    table: Table,
    /// The keys and scores of positions that were judged lately.
    judged: Vec<(u64, i32)>,
    order: Order,
    /// For each ply.
    moves: Vec<Moves>,
}

impl Searcher {
    /// Derives an evaluation from a game's pieces and rules. The hash table has 16 MiB.
    pub fn new(game: &Game) -> Searcher {
        Searcher::with_memory(game, TABLE_BYTES)
    }

    /// The same, with a hash table of so many bytes.
    pub fn with_memory(game: &Game, bytes: usize) -> Searcher {
        Searcher::judging_by(Evaluation::new(game), bytes)
    }

    pub(crate) fn judging_by(evaluation: Evaluation, bytes: usize) -> Searcher {
        let (order, moves) = (Order::new(MOST_PLIES), vec![Moves::default(); MOST_PLIES]);
        Searcher {
            evaluation,
            table: Table::new(bytes),
            judged: vec![(0, 0); JUDGED],
            order,
            moves,
        }
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        self.table.clear();
        self.order = Order::new(MOST_PLIES);
    }

    /// Searches until a limit is met. The moves that led to the position count for repetition.
    ///
    /// # Errors
    /// If the moves of a position on the way pass a limit.
    ///
    /// # Panics
    /// It may panic if the position is of another game.
    pub fn search(&mut self, position: &Position, limits: &Limits) -> Result<Found, LimitError> {
        self.search_until(position, limits, &mut |_| false)
    }

    /// As [`Searcher::search`], or until `stop` says so. That is asked after each depth with what
    /// has been found, and every few dozen positions with `None`. However early it stops, the line
    /// has a legal move if there is one.
    ///
    /// # Errors
    /// As for [`Searcher::search`].
    pub fn search_until(
        &mut self,
        position: &Position,
        limits: &Limits,
        stop: &mut dyn FnMut(Option<&Found>) -> bool,
    ) -> Result<Found, LimitError> {
        let (mut past, mut keys) = (position.clone(), Vec::new());
        while past.undo() {
            keys.push(past.key());
        }
        keys.reverse();
        self.deepen(&mut position.clone(), &keys, limits, stop)
    }

    /// Searches one ply deeper each time. `keys` are those of the earlier positions.
    pub(crate) fn deepen(
        &mut self,
        position: &mut Position,
        keys: &[u64],
        limits: &Limits,
        stop: &mut dyn FnMut(Option<&Found>) -> bool,
    ) -> Result<Found, LimitError> {
        let mut run = Run::new(self, position, keys, limits, stop);
        let (first, score) = run.glance()?;
        let mut found =
            Found { line: Vec::from_iter(first), score: told(score), depth: 0, nodes: 0 };
        let deepest = if first.is_some() { limits.depth.unwrap_or(MOST_DEPTH) } else { 0 };
        for depth in 1..=deepest.min(MOST_DEPTH) {
            let is_whole = run.root(depth as i32)?;
            found.nodes = run.nodes;
            // A move that has beaten the last depth's best counts, though the others had no turn.
            if let Some((line, score)) = run.best.take() {
                (found.line, found.score) = (line, told(score));
            }
            if !is_whole {
                break;
            }
            found.depth = depth;
            let is_settled = match found.score {
                // Reductions may hide a quicker win, or a way out, for some plies.
                Score::Win(plies) | Score::Loss(plies) => depth > 2 * plies + 2,
                Score::Lead(_) => false,
            };
            if (run.stop)(Some(&found)) || is_settled {
                break;
            }
        }
        Ok(found)
    }
}

fn told(score: i32) -> Score {
    match score {
        WON.. => Score::Win((WIN - score) as u32),
        _ if score <= -WON => Score::Loss((WIN + score) as u32),
        _ => Score::Lead(score),
    }
}
