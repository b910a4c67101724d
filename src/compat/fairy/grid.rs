//! A board as FEN lays it out, in files and ranks.

use betza_runtime::{Cell, Game};

/// The files and ranks of a game's cells. Both count from 0, at White's left hand.
#[derive(Debug)]
pub(super) struct Grid {
    pub files: usize,
    pub ranks: usize,
    /// Whether those are the board's own files and ranks, between two sides.
    pub is_true: bool,
    places: Vec<(usize, usize)>,
}

impl Grid {
    pub fn of(game: &Game) -> Grid {
        let rows = &game.data().rows;
        let mut places = vec![(0, 0); game.cells().len()];
        for (rank, row) in rows.iter().rev().enumerate() {
            let cells = row.iter().enumerate().filter_map(|(file, cell)| Some((file, (*cell)?)));
            cells.for_each(|(file, cell)| places[cell.index()] = (file, rank));
        }
        let files = rows.iter().map(Vec::len).max().unwrap_or(0);
        // A cube's levels follow each other, so that a column has cells of several files.
        let letters =
            |cell: Cell| game.cell_name(cell).trim_end_matches(|it: char| it.is_ascii_digit());
        let is_file = |file: usize| {
            let mut cells = rows.iter().filter_map(|row| row[file]).map(letters);
            cells.next().is_none_or(|first| cells.all(|other| other == first))
        };
        let is_even = rows.iter().all(|row| row.len() == files);
        let is_true = game.sides().len() == 2 && is_even && (0..files).all(is_file);
        Grid { files, ranks: rows.len(), is_true, places }
    }

    /// A cell's file and rank.
    pub fn place(&self, cell: Cell) -> (usize, usize) {
        self.places[cell.index()]
    }

    /// The cell at a file and a rank, unless there is none or a hole.
    pub fn cell(&self, game: &Game, (file, rank): (usize, usize)) -> Option<Cell> {
        *game.data().rows.get(self.ranks.checked_sub(rank + 1)?)?.get(file)?
    }
}
