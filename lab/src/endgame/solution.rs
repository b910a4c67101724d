//! Goes back from the won games, a move at a time.

use betza_runtime::{Move, MoveList, Position, Side};

use super::chunk::ROWS;
use super::net::Net;
use super::workers::{Progress, Workers};
use super::{Refusal, played, set};

/// The counts of an ending's own positions, with no symmetry in them. Like men that change places
/// make no new position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Figures {
    /// The legal positions with the winner to move.
    pub positions: u64,
    /// Those in which it can force a win.
    pub wins: u64,
    /// The longest such win, in its moves.
    pub longest: usize,
    /// The legal positions with the other side to move.
    pub defences: u64,
    /// Those in which that side cannot escape.
    pub losses: u64,
    /// Those in which it has lost already.
    pub mates: u64,
}

/// In which positions of a net one side can force a win, and how soon.
pub struct Solution<'a> {
    net: &'a Net,
    winner: Side,
    /// With each side to move.
    layers: [Layer; 2],
    /// The longest win of the ending's own table: its moves, its row and the quarry's cell.
    longest: Option<(usize, usize, usize)>,
}

/// Sets for each row.
struct Layer {
    /// The legal positions that are not known to be won.
    open: Vec<u64>,
    /// Those that the last step found to be won, and the rows that have any.
    fresh: Vec<u64>,
    marked: Vec<bool>,
    /// For each bit of a depth, the won positions that have it.
    depths: Vec<Vec<u64>>,
}

impl<'a> Solution<'a> {
    /// Solves for a side, against the best defence.
    pub fn new(net: &'a Net, winner: Side, workers: &Workers) -> Solution<'a> {
        Solution::solve(net, winner, false, workers)
    }

    /// Whether any line of play, from the ending's own positions with a side to move, wins for it.
    pub fn is_winnable(net: &Net, winner: Side, workers: &Workers) -> bool {
        Solution::solve(net, winner, true, workers).longest.is_some()
    }

    /// The counts.
    pub fn figures(&self) -> Figures {
        let (table, words) = (&self.net.tables.all[0], self.net.tables.words);
        let rows = table.first..table.first + table.rows() as usize;
        let weight = |row| table.placing(row).map_or(0, |placing| table.weight(&placing));
        let count = |sets: &[u64]| {
            let counts = rows.clone().map(|row| weight(row) * set::len(set::nth(sets, row, words)));
            counts.sum::<u64>() / table.copies()
        };
        let loser = Side(1 - self.winner.0);
        let [positions, defences] =
            [self.winner, loser].map(|it| count(&self.net.legal[it.index()]));
        let [drawn, held] = [self.winner, loser].map(|it| count(&self.layers[it.index()].open));
        let mut mates = 0;
        for part in rows.clone().step_by(ROWS).map(|row| self.net.part(row / ROWS, loser)) {
            let won = part.chunk.won.iter().filter(|won| won.winner == self.winner);
            mates += won.map(|won| weight(part.first + usize::from(won.index))).sum::<u64>();
        }
        Figures {
            positions,
            wins: positions - drawn,
            longest: self.longest.map_or(0, |(moves, ..)| moves),
            defences,
            losses: defences - held,
            mates: mates / table.copies(),
        }
    }

    /// A position with the longest win.
    pub fn longest(&self) -> Option<Position> {
        let ((_, row, cell), table) = (self.longest?, &self.net.tables.all[0]);
        let mut position = self.net.tables.game.start();
        table.set_up(&mut position, table.placing(row)?, cell, self.winner);
        Some(position)
    }

    /// In how many of its moves the side wins from a position, if it can force that.
    pub fn depth(&self, position: &Position) -> Option<usize> {
        let (place, turn) = (self.net.place(position)?, position.turn().index());
        let has = |sets: &[u64]| {
            set::has(set::nth(sets, place.row as usize, self.net.tables.words), place.cell.into())
        };
        let layer = &self.layers[turn];
        let bits = layer.depths.iter().enumerate().map(|(bit, sets)| usize::from(has(sets)) << bit);
        (has(&self.net.legal[turn]) && !has(&layer.open)).then(|| bits.sum())
    }

    /// The best play from a won position: each position on the way, with its move.
    ///
    /// # Errors
    /// If the moves of a position pass a limit.
    pub fn line(&self, start: &Position) -> Result<Vec<(Position, Move)>, Refusal> {
        let (mut line, mut moves, mut setup) =
            (Vec::new(), MoveList::new(), played::essence(start));
        while self.depth(start).is_some() {
            // Each position is set up anew, so that no clock runs.
            let mut position = played::revive(&self.net.tables, &setup);
            position.legal_moves(&mut moves)?;
            let sign = if position.turn() == self.winner { 1 } else { -1 };
            let ranked = moves.iter().filter_map(|legal| {
                position.play(&legal);
                let (depth, after) = (self.depth(&position), played::essence(&position));
                position.undo();
                // The order of moves is not specified, so their cells settle a tie.
                Some((
                    (sign * depth? as isize, legal.from(), legal.to(), legal.promotion()),
                    legal,
                    after,
                ))
            });
            let Some((_, best, after)) = ranked.min_by_key(|it| it.0) else { break };
            line.push((position, best));
            setup = after;
        }
        Ok(line)
    }

    fn solve(net: &'a Net, winner: Side, has_help: bool, workers: &Workers) -> Solution<'a> {
        let layers = net.legal.each_ref().map(|legal| Layer {
            open: legal.clone(),
            fresh: vec![0; legal.len()],
            marked: vec![false; legal.len() / net.tables.words],
            depths: Vec::new(),
        });
        let mut solution = Solution { net, winner, layers, longest: None };
        let (table, words) = (&net.tables.all[0], net.tables.words);
        for depth in 0.. {
            solution.step(winner, depth, true, workers);
            let fresh = &solution.layers[winner.index()].fresh[table.first * words..];
            if let Some(bit) = set::first(&fresh[..table.rows() as usize * words]) {
                solution.longest =
                    Some((depth, table.first + bit / 64 / words, bit % (64 * words)));
            }
            let goes_on = solution.step(Side(1 - winner.0), depth, has_help, workers);
            (workers.progress)(Progress::Mates(depth));
            if !goes_on || has_help && solution.longest.is_some() {
                break;
            }
        }
        solution
    }

    /// Finds the positions with a side to move that are won at a depth, and tells whether there are
    /// any. A willing side needs one move to a won position, and an unwilling one has no other.
    fn step(&mut self, turn: Side, depth: usize, is_willing: bool, workers: &Workers) -> bool {
        let (net, winner, words) = (self.net, self.winner, self.net.tables.words);
        let [first, second] = &mut self.layers;
        let (own, next) = if turn == Side::WHITE { (first, &*second) } else { (second, &*first) };
        let sets = own.open.chunks_mut(ROWS * words).zip(own.fresh.chunks_mut(ROWS * words));
        let mut parts = Vec::from_iter(sets.zip(own.marked.chunks_mut(ROWS)));
        workers.each(&mut parts, &|part, ((open, fresh), marked)| {
            let (part, mut spare) = (net.part(part, turn), vec![0; words]);
            fresh.fill(0);
            for won in part.chunk.won.iter().filter(|won| depth == 0 && won.winner == winner) {
                set::insert(set::nth_mut(fresh, won.index.into(), words), won.cell.into());
            }
            for (index, (open, fresh)) in
                open.chunks_mut(words).zip(fresh.chunks_mut(words)).enumerate()
            {
                if !set::is_empty(open) {
                    part.add_sources(index, &next.fresh, &next.marked, fresh);
                    set::intersect(fresh, open);
                }
                if !is_willing && !set::is_empty(fresh) {
                    part.keep_trapped(index, &next.open, fresh, &mut spare);
                }
                set::subtract(open, fresh);
                marked[index] = !set::is_empty(fresh);
            }
        });
        if depth >> own.depths.len() != 0 {
            own.depths.push(vec![0; own.open.len()]);
        }
        for (_, sets) in own.depths.iter_mut().enumerate().filter(|(bit, _)| depth >> bit & 1 != 0)
        {
            set::unite(sets, &own.fresh);
        }
        own.marked.contains(&true)
    }
}
