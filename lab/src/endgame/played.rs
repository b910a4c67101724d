//! Lists a row's moves by playing them in the runtime, a position at a time. That follows any rule.

use betza_runtime::data::Setup;
use betza_runtime::{Cell, PackedList, Piece, Position, Side};
use rustc_hash::FxHashMap;

use super::chunk::{Chunk, Landing, Won};
use super::table::{MEN, Place, Placing, Table};
use super::tables::Tables;
use super::{Refusal, rules, set};

/// The row of a drawn game. Each side's number is the row of a game that it has won.
pub(super) const DRAWN: u32 = 2;
/// An edge to this row and so many more leads to one of its player's strays.
pub(super) const STRAY: u32 = 1 << 31;

/// A position that no table has: one with rights to castle, to make a first move or to capture en
/// passant, or with a man away from home.
pub(super) struct Stray {
    /// Its key, and its men.
    pub name: Vec<u64>,
    pub setup: Setup,
}

/// Finds where positions are kept, and lists their moves.
pub(super) struct Player<'a> {
    tables: &'a Tables,
    pub strays: Vec<Stray>,
    moves: PackedList,
    men: Vec<(Cell, Piece)>,
    spare: Position,
    /// The row's edges so far: a row, a landing and a set each, and where each of those starts.
    edges: Vec<u64>,
    starts: FxHashMap<(u32, u64), usize>,
}

impl<'a> Player<'a> {
    pub fn new(tables: &'a Tables) -> Player<'a> {
        let (strays, moves, men, edges, starts) = Default::default();
        Player { tables, strays, moves, men, spare: tables.game.start(), edges, starts }
    }

    /// Gives a chunk a row.
    pub fn row(
        &mut self,
        table: &Table,
        placing: Placing,
        turn: Side,
        chunk: &mut Chunk,
    ) -> Result<(), Refusal> {
        let (data, men, home) = (self.tables.game.data(), || table.men.iter(), table.home());
        let is_subtle =
            men().flat_map(|it| rules::of_man(data, it.man)).any(rules::has_unseen_effect)
                || men().any(|it| !it.home.unmoved.is_empty()) && !men().all(|it| it.is_plain)
                || men().any(|it| !it.trails.is_empty()) && men().any(|it| !it.passers.is_empty());
        let (mut position, mut legal) = (self.tables.game.start(), home.clone());
        table.room(&placing, &home, &mut legal);
        for cell in table.men[0].home.cells.iter().map(|cell| cell.index()) {
            if !set::has(&legal, cell) {
                continue;
            }
            table.set_up(&mut position, placing, cell, Side(1 - turn.0));
            if position.in_check() {
                set::remove(&mut legal, cell);
                continue;
            }
            table.set_up(&mut position, placing, cell, turn);
            self.expand(&mut position, cell, is_subtle, chunk)?;
        }
        self.end_row(chunk, &legal);
        Ok(())
    }

    /// Gives a chunk a row of one stray, as its first cell.
    pub fn list_stray(&mut self, setup: &Setup, chunk: &mut Chunk) -> Result<(), Refusal> {
        self.expand(&mut revive(self.tables, setup), 0, true, chunk)?;
        let mut legal = vec![0; self.tables.words];
        legal[0] = 1;
        self.end_row(chunk, &legal);
        Ok(())
    }

    /// Where any position is kept. A stray is added to `strays`.
    pub fn place(&mut self, position: &mut Position) -> Result<Place, Refusal> {
        let setup = essence(position);
        if !setup.out.is_empty() {
            let row = winner(position)?.map_or(DRAWN, |side| side.0.into());
            return Ok(Place { row, cell: 0, turn: 0 });
        }
        self.men.clone_from(&setup.pieces);
        let place = self.tables.place(&mut self.men);
        Ok(place.filter(|place| self.has_rights_of_table(&setup, place)).unwrap_or_else(|| {
            let key = revive(self.tables, &setup).key();
            let code = |&(cell, man): &(Cell, Piece)| {
                u64::from(cell.0) << 32 | u64::from(man.kind.0) << 8 | u64::from(man.side.0)
            };
            let name = [key, setup.turn.0.into()].into_iter().chain(setup.pieces.iter().map(code));
            self.strays.push(Stray { name: name.collect(), setup });
            Place { row: STRAY + self.strays.len() as u32 - 1, cell: 0, turn: 0 }
        }))
    }

    /// Notes the moves of the position that has the quarry on a cell. Unless they are subtle, the
    /// men's cells tell where they lead.
    fn expand(
        &mut self,
        position: &mut Position,
        cell: usize,
        is_subtle: bool,
        chunk: &mut Chunk,
    ) -> Result<(), Refusal> {
        position.packed_moves(&mut self.moves)?;
        if self.moves.is_empty() {
            let (index, cell) = (chunk.len() as u16, cell as u16);
            chunk.won.extend(winner(position)?.map(|winner| Won { index, cell, winner }));
        }
        for index in 0..self.moves.len() {
            if self.moves[index].is_pass() && position.in_check() {
                return Err(Refusal::Rule("a pass while in check"));
            }
            position.play_packed(self.moves[index]);
            let place = match if is_subtle { None } else { self.place_by_cells(position) } {
                Some(place) => place,
                None => self.place(position)?,
            };
            position.undo();
            let stays = self.tables.turns[place.turn as usize].ahead[cell] == place.cell;
            let landing = if stays { Landing::Stays(place.turn) } else { Landing::On(place.cell) };
            let (edges, words) = (&mut self.edges, self.tables.words);
            let start = *self.starts.entry((place.row, landing.code())).or_insert_with(|| {
                edges.extend([place.row.into(), landing.code()]);
                edges.resize(edges.len() + words, 0);
                edges.len() - words
            });
            set::insert(&mut edges[start..], cell);
        }
        Ok(())
    }

    /// Whether a position, whose men have been sorted, has just the rights that its table gives it.
    fn has_rights_of_table(&mut self, setup: &Setup, place: &Place) -> bool {
        let Some(table) = self.tables.of_row(place.row as usize) else { return false };
        let is_as_kept =
            self.men.iter().zip(&table.men).all(|((cell, _), it)| {
                setup.unmoved.contains(cell) == it.home.unmoved.contains(cell)
            });
        is_as_kept && setup.en_passant.is_none() || {
            let mut placing = [0; MEN];
            placing.iter_mut().zip(&self.men).for_each(|(cell, man)| *cell = man.0.0);
            table.set_up(&mut self.spare, placing, placing[0].into(), setup.turn);
            // The key leaves out the rights that no man could use.
            self.spare.key() == revive(self.tables, setup).key()
        }
    }

    fn place_by_cells(&mut self, position: &Position) -> Option<Place> {
        self.men.clear();
        for side in [Side::WHITE, Side::BLACK] {
            let cells = position.side_cells(side);
            self.men.extend(cells.filter_map(|cell| Some((cell, position.piece_at(cell)?))));
        }
        self.tables.place(&mut self.men)
    }

    fn end_row(&mut self, chunk: &mut Chunk, legal: &[u64]) {
        self.edges.chunks(2 + legal.len()).for_each(|it| chunk.add(it[0] as u32, it[1], &it[2..]));
        chunk.end_row(legal);
        self.edges.clear();
        self.starts.clear();
    }
}

/// The winner of a finished game.
pub(super) fn winner(position: &mut Position) -> Result<Option<Side>, Refusal> {
    let winners = position.outcome()?.result.map(|result| result.winners).unwrap_or_default();
    Ok(winners.first().copied().filter(|_| winners.len() == 1))
}

/// A position without its clocks and its hands, which no admitted rule reads.
pub(super) fn essence(position: &Position) -> Setup {
    let Setup { pieces, unmoved, turn, en_passant, out, .. } = position.setup();
    Setup { pieces, unmoved, turn, en_passant, out, ..Setup::default() }
}

pub(super) fn revive(tables: &Tables, setup: &Setup) -> Position {
    tables.game.position_from(setup).expect("the set-up comes from a position")
}
