//! The moves of a run of rows, with one side to move. A chunk is one thread's share of the work.

use betza_runtime::Side;
use rustc_hash::FxHashMap;

use super::set;
use super::symmetry::Turn;

/// The rows of a chunk.
pub(super) const ROWS: usize = 1024;

/// A landing with this bit is a cell. Any other is the number of a turn.
const ON_CELL: u64 = 1 << 32;

/// Where the quarry is after a move.
#[derive(Clone, Copy)]
pub(super) enum Landing {
    /// Where it was, as seen after this turn of the board.
    Stays(u32),
    /// On this cell.
    On(u16),
}

impl Landing {
    pub fn code(self) -> u64 {
        match self {
            Landing::Stays(turn) => turn.into(),
            Landing::On(cell) => ON_CELL | u64::from(cell),
        }
    }
}

/// One move, in all those positions of a row that have it. It may lead to illegal positions too.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// The row that it leads to.
    pub row: u32,
    /// Where its landing stands in `links`, before the set of the quarry's cells that allow it.
    link: u32,
}

/// A position in which the game is won.
#[derive(Clone, Copy)]
pub(super) struct Won {
    /// The row's index in its chunk.
    pub index: u16,
    pub cell: u16,
    pub winner: Side,
}

#[derive(Default)]
pub(super) struct Chunk {
    /// Where each row's edges end.
    ends: Vec<u32>,
    pub edges: Vec<Edge>,
    links: Vec<u64>,
    /// For each row, the quarry's cells in which the side that has just moved is not in check.
    pub legal: Vec<u64>,
    pub won: Vec<Won>,
    /// Where each link stands, while the chunk is written.
    known: FxHashMap<Vec<u64>, u32>,
}

impl Chunk {
    /// The rows so far.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Gives the next row a move.
    #[inline]
    pub fn add(&mut self, row: u32, landing: u64, from: &[u64]) {
        let end = self.links.len();
        self.links.push(landing);
        self.links.extend_from_slice(from);
        let link = match self.known.get(&self.links[end..]) {
            Some(&link) => {
                self.links.truncate(end);
                link
            }
            None => *self.known.entry(self.links[end..].to_vec()).or_insert(end as u32),
        };
        self.edges.push(Edge { row, link });
    }

    pub fn end_row(&mut self, legal: &[u64]) {
        self.ends.push(self.edges.len() as u32);
        self.legal.extend_from_slice(legal);
    }

    /// Fills the chunk with unused rows, and gives back the room that writing it took.
    pub fn close(&mut self, words: usize) {
        self.ends.resize(ROWS, self.edges.len() as u32);
        self.legal.resize(ROWS * words, 0);
        self.known = FxHashMap::default();
        self.edges.shrink_to_fit();
        self.links.shrink_to_fit();
    }

    #[inline]
    pub fn edges(&self, index: usize) -> &[Edge] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.edges[start as usize..self.ends[index] as usize]
    }

    /// Adds to `found` the quarry's cells from which a move leads into `targets`, a set for each row.
    #[inline]
    pub fn trace(&self, edge: Edge, targets: &[u64], turns: &[Turn], found: &mut [u64]) {
        let (link, words) = (edge.link as usize, found.len());
        let (from, to) =
            (&self.links[link + 1..][..words], set::nth(targets, edge.row as usize, words));
        match self.links[link] {
            0 => found
                .iter_mut()
                .zip(from)
                .zip(to)
                .for_each(|((found, from), to)| *found |= from & to),
            turn @ ..ON_CELL => set::each(to, |cell| {
                let cell = usize::from(turns[turn as usize].back[cell]);
                found[cell / 64] |= from[cell / 64] & 1 << (cell % 64);
            }),
            landing if set::has(to, (landing - ON_CELL) as usize) => set::unite(found, from),
            _ => {}
        }
    }
}
