//! A compiled game.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use betza::compat::fairy;
use betza::{Definition, Error, PackedMove, library};
use pyo3::prelude::*;

use crate::errors::Raise;
use crate::moves::{Move, Origin};
use crate::pyffish::Variant;
use crate::shelf::Shelf;
use crate::source::{self, Source};

#[pyclass(frozen, module = "betza._native")]
pub struct Game {
    pub game: betza::Game,
    /// Tells this game's moves from another's.
    pub serial: u64,
    /// Tables have none, for this reason.
    pub definition: Result<Definition, Error>,
    pub shelf: Shelf,
    variant: OnceLock<Arc<fairy::Variant>>,
}

#[pymethods]
impl Game {
    /// `played` takes the place of `source` in play, and has the same board and pieces.
    #[new]
    #[pyo3(signature = (source, played=None))]
    fn new(py: Python<'_>, source: &Source, played: Option<&Source>) -> PyResult<Game> {
        let (definition, game) = py.detach(|| {
            let loaded = source.0.load();
            let game = match (played, &loaded.value) {
                (None, Some(_)) => loaded.clone().and_then(|definition| definition.compile()),
                (played, _) => played.unwrap_or(source).0.game(),
            };
            (loaded.into_result(), game)
        });
        Ok(Game::of(game.or_raise()?, definition))
    }

    #[staticmethod]
    fn of_engine(py: Python<'_>, name: &str, chess960: bool) -> PyResult<Option<Game>> {
        let Some(definition) = Definition::of_engine(name, chess960) else { return Ok(None) };
        Ok(Some(Game::of(py.detach(|| definition.compile()).or_raise()?, Ok(definition))))
    }

    #[getter]
    fn name(&self) -> &str {
        self.game.name()
    }

    #[getter]
    fn sides(&self) -> Vec<&str> {
        self.game.sides().map(|side| self.game.side_name(side)).collect()
    }

    #[getter]
    fn cells(&self) -> Vec<&str> {
        self.game.cells().map(|cell| self.game.cell_name(cell)).collect()
    }

    /// The ID and the name of each type.
    #[getter]
    fn types(&self) -> Vec<(&str, &str)> {
        let game = &self.game;
        game.piece_types().map(|kind| (game.piece_id(kind), game.piece_name(kind))).collect()
    }

    #[getter]
    fn is_defined(&self) -> bool {
        self.definition.is_ok()
    }

    fn cell(&self, name: &str) -> Option<u16> {
        self.game.cell(name).map(|cell| cell.0)
    }

    fn variant(&self) -> Variant {
        Variant(
            self.variant.get_or_init(|| Arc::new(fairy::Variant::of(self.game.clone()))).clone(),
        )
    }

    fn explain(&self, py: Python<'_>, piece: &str) -> PyResult<String> {
        let definition = self.defined()?;
        source::explain(py, definition, definition.piece(piece).or_raise()?)
    }

    fn export(&self, py: Python<'_>, format: &str, lossy: bool) -> PyResult<(Vec<u8>, bool)> {
        source::export(py, self.defined()?, format, lossy)
    }
}

impl Game {
    fn of(game: betza::Game, definition: Result<Definition, Error>) -> Game {
        static MADE: AtomicU64 = AtomicU64::new(1);
        let serial = MADE.fetch_add(1, Ordering::Relaxed);
        Game { game, serial, definition, shelf: Shelf::default(), variant: OnceLock::new() }
    }

    /// A legal move of the position with a key.
    #[inline]
    pub fn legal_move(&self, key: u64, (text, packed): (&str, PackedMove)) -> Move {
        Move::legal(&self.game, text, Origin { game: self.serial, key, packed })
    }

    pub fn defined(&self) -> PyResult<&Definition> {
        self.definition.as_ref().map_err(Clone::clone).or_raise()
    }
}

/// The name and the description of each built-in game.
#[pyfunction]
pub fn games() -> Vec<(&'static str, &'static str)> {
    library::games().into_iter().map(|game| (game.name, game.description)).collect()
}
