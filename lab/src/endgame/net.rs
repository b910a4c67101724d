//! The moves of all rows of an ending.

use std::sync::atomic::{AtomicUsize, Ordering};

use betza_runtime::data::Setup;
use betza_runtime::{Position, Side};
use rustc_hash::FxHashMap;

use super::chunk::{Chunk, ROWS, Won};
use super::plain::Walk;
use super::played::{self, DRAWN, Player, STRAY, Stray};
use super::table::{Leaps, Place};
use super::tables::Tables;
use super::workers::{Progress, Workers};
use super::{Refusal, set};

/// What a stray takes besides its sets: its name, its set-up and its edges.
const STRAY_BYTES: usize = 600;

/// The moves of all positions of an ending, and of those that it leads to.
pub struct Net {
    pub(super) tables: Tables,
    /// Each chunk with the first side to move, and then with the second.
    chunks: Vec<[Chunk; 2]>,
    /// For each side to move, a set for each row.
    pub(super) legal: [Vec<u64>; 2],
    /// The row of each stray. They come after the tables'.
    strays: FxHashMap<Vec<u64>, u32>,
}

/// A chunk for each side, and its strays.
type Listed = Result<([Chunk; 2], Vec<Stray>), Refusal>;

impl Net {
    /// Lists the moves. A given position is followed with the rights that it has.
    ///
    /// # Errors
    /// If some position shows that the ending cannot be solved.
    pub fn new(
        tables: Tables,
        given: Option<&Position>,
        workers: &Workers,
    ) -> Result<Net, Refusal> {
        let (parts, done) = (tables.rows / ROWS, AtomicUsize::new(0));
        let mut listed = Vec::from_iter((0..parts).map(|_| Ok(Default::default())));
        workers.each(&mut listed, &|part, listed| {
            *listed = list(&tables, part * ROWS);
            (workers.progress)(Progress::Listed(done.fetch_add(1, Ordering::Relaxed) + 1, parts));
        });
        let mut strays = Strays { tables: &tables, rows: FxHashMap::default(), setups: Vec::new() };
        let mut chunks = Vec::new();
        for listed in listed {
            let (mut pair, found) = listed?;
            strays.adopt(&mut pair, [0, 0], found);
            chunks.push(pair);
        }
        strays.follow(given, &mut chunks)?;
        let legal = [0, 1].map(|turn| {
            let mut legal = Vec::with_capacity(chunks.len() * ROWS * tables.words);
            chunks.iter_mut().for_each(|pair| legal.extend(std::mem::take(&mut pair[turn].legal)));
            legal
        });
        let mut net = Net { strays: strays.rows, tables, chunks, legal };
        let mut won = vec![Ok(Vec::new()); 2 * parts];
        workers.each(&mut won, &|index, won| *won = net.judge(index / 2, Side(index as u8 % 2)));
        for (chunk, won) in net.chunks.iter_mut().flatten().zip(won) {
            chunk.won.extend(won?);
        }
        Ok(net)
    }

    /// Where a position is kept, if it is one of the net's.
    pub(super) fn place(&self, position: &Position) -> Option<Place> {
        let mut player = Player::new(&self.tables);
        let place = player.place(&mut position.clone()).ok()?;
        match player.strays.pop() {
            Some(stray) => Some(Place { row: *self.strays.get(&stray.name)?, ..place }),
            None => Some(place),
        }
    }

    /// The rows of one chunk, with a side to move.
    pub(super) fn part(&self, part: usize, turn: Side) -> Part<'_> {
        let table = self.tables.of_row(part * ROWS).filter(|it| it.men[0].man.side == turn);
        let (chunk, leaps) =
            (&self.chunks[part][turn.index()], table.and_then(|it| it.leaps.as_ref()));
        Part { tables: &self.tables, first: part * ROWS, chunk, leaps }
    }

    /// The results of a plain chunk's positions that have no move, which only the whole net can tell.
    fn judge(&self, part: usize, turn: Side) -> Result<Vec<Won>, Refusal> {
        let (part, words, mut won) = (self.part(part, turn), self.tables.words, Vec::new());
        let Some(table) = self.tables.of_row(part.first).filter(|it| it.leaps.is_some()) else {
            return Ok(won);
        };
        let (mut position, mut stuck, mut spare) =
            (self.tables.game.start(), table.home(), table.home());
        for index in 0..ROWS {
            // The runtime has judged the rows that it listed.
            let placing = table.placing(part.first + index);
            let Some(placing) = placing.filter(|it| !table.may_leave_rights(it, turn)) else {
                continue;
            };
            stuck.copy_from_slice(set::nth(&self.legal[turn.index()], part.first + index, words));
            part.keep_trapped(index, &self.legal[1 - turn.index()], &mut stuck, &mut spare);
            while let Some(cell) = set::first(&stuck) {
                set::remove(&mut stuck, cell);
                table.set_up(&mut position, placing, cell, turn);
                let (index, cell) = (index as u16, cell as u16);
                won.extend(played::winner(&mut position)?.map(|winner| Won {
                    index,
                    cell,
                    winner,
                }));
            }
        }
        Ok(won)
    }
}

fn list(tables: &Tables, first: usize) -> Listed {
    let (mut player, mut pair) = (Player::new(tables), <[Chunk; 2]>::default());
    for (turn, chunk) in (0..).map(Side).zip(&mut pair) {
        *chunk = match tables.of_row(first) {
            Some(table) => {
                let (mut walk, unused) = (Walk::new(tables, table), vec![0; tables.words]);
                for row in first..first + ROWS {
                    match (table.placing(row), &table.leaps) {
                        (None, _) => walk.chunk.end_row(&unused),
                        (Some(placing), Some(leaps)) if !table.may_leave_rights(&placing, turn) => {
                            walk.row(placing, leaps, turn);
                        }
                        (Some(placing), _) => player.row(table, placing, turn, &mut walk.chunk)?,
                    }
                }
                walk.chunk
            }
            None => finished_games(tables.words),
        };
        chunk.close(tables.words);
    }
    Ok((pair, player.strays))
}

fn finished_games(words: usize) -> Chunk {
    let (mut chunk, mut legal) = (Chunk::default(), vec![0; words]);
    legal[0] = 1;
    (0..=DRAWN).for_each(|_| chunk.end_row(&legal));
    chunk.won.extend([0, 1].map(|side| Won { index: side.into(), cell: 0, winner: Side(side) }));
    chunk
}

/// The strays that have been met.
struct Strays<'a> {
    tables: &'a Tables,
    rows: FxHashMap<Vec<u64>, u32>,
    setups: Vec<Setup>,
}

impl Strays<'_> {
    /// Gives rows to a player's strays, and leads the edges from `since` on there.
    fn adopt(&mut self, pair: &mut [Chunk; 2], since: [usize; 2], found: Vec<Stray>) {
        if found.is_empty() {
            return;
        }
        let rows = Vec::from_iter(found.into_iter().map(|Stray { name, setup }| {
            *self.rows.entry(name).or_insert_with(|| {
                self.setups.push(setup);
                (self.tables.rows + self.setups.len() - 1) as u32
            })
        }));
        let edges = pair.iter_mut().zip(since).flat_map(|(chunk, since)| &mut chunk.edges[since..]);
        edges.filter(|it| it.row >= STRAY).for_each(|it| it.row = rows[(it.row - STRAY) as usize]);
    }

    /// Lists the moves of each stray, and of those that it leads to.
    fn follow(
        &mut self,
        given: Option<&Position>,
        chunks: &mut Vec<[Chunk; 2]>,
    ) -> Result<(), Refusal> {
        let (tables, mut player) = (self.tables, Player::new(self.tables));
        if let Some(given) = given {
            player.place(&mut given.clone())?;
            self.adopt(&mut Default::default(), [0, 0], std::mem::take(&mut player.strays));
        }
        let mut done = 0;
        while done < self.setups.len() {
            let mut pair = <[Chunk; 2]>::default();
            while let Some(setup) = self.setups.get_mut(done).filter(|_| pair[0].len() < ROWS) {
                let (setup, since) =
                    (std::mem::take(setup), pair.each_ref().map(|it| it.edges.len()));
                player.list_stray(&setup, &mut pair[setup.turn.index()])?;
                pair[1 - setup.turn.index()].end_row(&vec![0; tables.words]);
                self.adopt(&mut pair, since, std::mem::take(&mut player.strays));
                done += 1;
            }
            pair.iter_mut().for_each(|chunk| chunk.close(tables.words));
            chunks.push(pair);
            let bytes =
                tables.bytes + self.setups.len() as f64 * (STRAY_BYTES + 200 * tables.words) as f64;
            if bytes > tables.memory {
                return Err(Refusal::Size { bytes, is_partial: true });
            }
        }
        Ok(())
    }
}

/// A chunk, with what is needed to follow its moves.
pub(super) struct Part<'a> {
    tables: &'a Tables,
    /// Its first row.
    pub first: usize,
    pub chunk: &'a Chunk,
    /// The quarry's moves, if it is its turn and the chunk leaves them out.
    leaps: Option<&'a Leaps>,
}

impl Part<'_> {
    /// Adds to `found` a row's cells that have a move into `targets`. Only `marked` rows have any.
    #[inline]
    pub fn add_sources(&self, index: usize, targets: &[u64], marked: &[bool], found: &mut [u64]) {
        let (row, words) = (self.first + index, found.len());
        for &edge in self.chunk.edges(index).iter().filter(|edge| marked[edge.row as usize]) {
            self.chunk.trace(edge, targets, &self.tables.turns, found);
        }
        if let Some(leaps) = self.leaps.filter(|_| marked[row]) {
            let targets = set::nth(targets, row, words);
            set::each(targets, |cell| set::unite(found, set::nth(&leaps.back[0], cell, words)));
        }
    }

    /// Keeps those of a row's cells that have no move into `exits`.
    #[inline]
    pub fn keep_trapped(&self, index: usize, exits: &[u64], cells: &mut [u64], free: &mut [u64]) {
        let words = cells.len();
        free.fill(0);
        if let Some(leaps) = self.leaps {
            let exits = set::nth(exits, self.first + index, words);
            set::each(cells, |cell| {
                let is_free = set::meet(set::nth(&leaps.ahead, cell, words), exits);
                free[cell / 64] |= u64::from(is_free) << (cell % 64);
            });
        }
        set::subtract(cells, free);
        for &edge in self.chunk.edges(index) {
            if set::is_empty(cells) {
                break;
            }
            self.chunk.trace(edge, exits, &self.tables.turns, free);
            set::subtract(cells, free);
        }
    }
}
