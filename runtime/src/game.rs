//! A game, ready to run.

use alloc::{boxed::Box, sync::Arc, vec::Vec};
use core::fmt;

use crate::data::GameData;
use crate::engine::{self, Engine};
use crate::naming::Style;
use crate::plan::Plan;
use crate::tables::TABLE_WORDS;
use crate::{Cell, LoadError, Piece, PieceType, Side, stored};

/// A game's board, pieces and rules, with its move tables. Clones share the tables, and can be
/// sent to other threads.
///
/// The methods that take a cell, a side or a type panic if it is not one of this game's.
///
/// ```
/// let chess = betza::Source::built_in("chess").compile()?;
/// let piece = chess.cell("d8").and_then(|cell| chess.start().piece_at(cell)).unwrap();
/// assert_eq!((chess.side_name(piece.side), chess.piece_name(piece.kind)), ("black", "queen"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Game {
    pub(crate) data: Arc<GameData>,
    pub(crate) start: Arc<dyn Engine>,
    pub(crate) style: Arc<Style>,
}

impl Game {
    /// The game in a file that `betza compile --emit tables` wrote.
    ///
    /// # Errors
    /// If the bytes were cut short or altered, or a later release wrote them.
    pub fn from_tables(bytes: &[u8]) -> Result<Game, LoadError> {
        stored::decode(bytes).map(|data| Game::with(data, |data| engine::start(data, false)))
    }

    #[doc(hidden)]
    pub fn new(data: GameData) -> Result<Game, LoadError> {
        stored::validate(&data)?;
        Ok(Game::with(data, |data| engine::start(data, false)))
    }

    /// A game that walks its move graph. For a few positions that is faster than building tables.
    #[doc(hidden)]
    pub fn walking(data: GameData) -> Result<Game, LoadError> {
        stored::validate(&data)?;
        Ok(Game::with(data, engine::start_walking))
    }

    /// The same game with lookup tables, unless its board is too large for them.
    #[doc(hidden)]
    pub fn tabled(&self) -> Option<Game> {
        let fits = self.data.cells.len() <= 64 * TABLE_WORDS;
        fits.then(|| Game::with(self.data().clone(), |data| engine::start(data, false)))
    }

    /// A compiled game with the lookup tables that WebAssembly leaves out unless it is asked.
    /// On other targets the game has them already.
    #[doc(hidden)]
    #[must_use]
    pub fn with_tables(self) -> Game {
        if engine::ALWAYS_TABLED || self.data.cells.len() > 64 * TABLE_WORDS {
            return self;
        }
        Game { start: engine::start_tabled(self.data.clone()).into(), ..self }
    }

    /// What generated Rust calls, with its tables in pieces. Every later release must keep it.
    #[doc(hidden)]
    pub fn generated<P: Plan>(tables: &[&[u8]]) -> Game {
        let data = stored::decode(&tables.concat()).expect("generated tables are not to be edited");
        Game::with(data, engine::start_planned::<P>)
    }

    /// The words and the methods of the game's plan, and whether its code was compiled for it.
    #[doc(hidden)]
    pub fn plan(&self) -> (usize, Vec<Vec<Vec<u32>>>, bool) {
        self.start.plan()
    }

    /// The same game, run as on a processor with no special instructions.
    #[doc(hidden)]
    #[must_use]
    pub fn portable(&self) -> Game {
        Game::with(self.data().clone(), |data| engine::start(data, true))
    }

    /// The same game, with each move put to every rule and tested for check, as it is for a kind of
    /// rule that has no shortcut.
    #[doc(hidden)]
    #[must_use]
    pub fn without_shortcuts(&self) -> Game {
        Game::with(self.data().clone(), engine::start_without_shortcuts)
    }

    fn with(data: GameData, start: impl FnOnce(Arc<GameData>) -> Box<dyn Engine>) -> Game {
        let data = Arc::new(data);
        Game { start: start(data.clone()).into(), style: Arc::new(Style::of(&data)), data }
    }

    #[doc(hidden)]
    #[inline]
    pub fn data(&self) -> &GameData {
        &self.data
    }

    /// The words of a set of cells, and how a piece's moves are found: by `shifts`, `lanes`,
    /// `leaps`, `paths`, `hops`, `raids`, `rays` or the `graph`.
    #[doc(hidden)]
    pub fn table_form(&self, piece: Piece) -> (usize, &'static str) {
        self.start.table_form(piece)
    }

    /// The game's name.
    pub fn name(&self) -> &str {
        &self.data.name
    }

    /// Every cell of the board.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> + Clone + use<> {
        (0..self.data.cells.len() as u16).map(Cell)
    }

    /// The cell with a name. Letter case matters only where it tells cells apart.
    pub fn cell(&self, name: &str) -> Option<Cell> {
        self.data.cell(name)
    }

    /// A cell's name, such as `e4`.
    pub fn cell_name(&self, cell: Cell) -> &str {
        &self.data.cells[cell.index()]
    }

    /// Every side, in the order of play.
    pub fn sides(&self) -> impl ExactSizeIterator<Item = Side> + Clone + use<> {
        (0..self.data.sides.len() as u8).map(Side)
    }

    /// A side's name, such as `white`.
    pub fn side_name(&self, side: Side) -> &str {
        &self.data.sides[side.index()].name
    }

    /// Every type of piece.
    pub fn piece_types(&self) -> impl ExactSizeIterator<Item = PieceType> + Clone + use<> {
        (0..self.data.pieces.len() as u16).map(PieceType)
    }

    /// A type's label in moves, such as `Q` or `+P`. Types may share one.
    pub fn piece_id(&self, kind: PieceType) -> &str {
        &self.data.pieces[kind.index()].id
    }

    /// A type's name in words.
    pub fn piece_name(&self, kind: PieceType) -> &str {
        &self.data.pieces[kind.index()].name
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Game").field(&self.name()).finish()
    }
}
