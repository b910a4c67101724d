//! A game in play, and the reading of the moves that Python hands to it.

use betza::compat::Scoresheet;
use betza::{Cell, MoveError, MoveNotation, PackedMove, Side};
use pyo3::exceptions::{PyIndexError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::errors::{Raise, exception};
use crate::game::Game;
use crate::moves::{Move, NULL};

/// What a `Board` holds once it is set up.
pub struct Table {
    pub game: Py<Game>,
    pub sheet: Scoresheet,
    pub stack: Vec<Py<Move>>,
}

/// A `Move`, a text, or another library's move. This is done before the board is borrowed, since it
/// may run the caller's code.
pub fn given<'py>(value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, Move>> {
    if let Ok(known) = value.cast::<Move>() {
        return Ok(known.clone());
    }
    let text = match value.is_instance_of::<PyString>() {
        true => value.clone(),
        false if value.hasattr("uci")? => value.call_method0("uci")?,
        false => {
            let name = value.get_type().name()?;
            return Err(PyTypeError::new_err(format!("expected a Move or its text, not {name}")));
        }
    };
    Bound::new(value.py(), Move::from_uci(&text.extract::<String>()?))
}

impl Table {
    pub fn legal_moves(&mut self) -> PyResult<impl ExactSizeIterator<Item = Move>> {
        let (game, key) = (self.game.get(), self.sheet.position.key());
        Ok(self.sheet.legal_moves().or_raise()?.iter().map(move |it| game.legal_move(key, it)))
    }

    /// The legal move that is meant. A null move is `None`, unless the game has it as a pass.
    pub fn read(&mut self, given: &Move) -> PyResult<Option<PackedMove>> {
        if let Some(legal) = self.find(given)? {
            return Ok(Some(legal));
        }
        let (text, position) = (&*given.text, &mut self.sheet.position);
        let class = match position.parse_move(text) {
            _ if [NULL, "--"].contains(&text) && !position.in_check() => return Ok(None),
            Err(MoveError::Illegal) => "IllegalMoveError",
            Err(MoveError::Ambiguous(_)) => "AmbiguousMoveError",
            Err(MoveError::NotAMove) => "InvalidMoveError",
            _ => "Error",
        };
        self.sheet.parse(text).map(Some).map_err(|error| exception(class, &error))
    }

    /// The legal move that is meant, if there is just one.
    pub fn find(&mut self, given: &Move) -> PyResult<Option<PackedMove>> {
        if let Some(legal) = self.recall(given) {
            return Ok(Some(legal));
        }
        let position = &mut self.sheet.position;
        match position.parse_move(&given.text) {
            Err(MoveError::Limit(limit)) => Err(limit).or_raise(),
            parsed => Ok(parsed.ok().and_then(|legal| position.pack(&legal))),
        }
    }

    /// The move as this board would list it, and as it plays it.
    pub fn resolve<'py>(
        &mut self,
        given: Bound<'py, Move>,
    ) -> PyResult<(Bound<'py, Move>, Option<PackedMove>)> {
        if let Some(legal) = self.recall(given.get()) {
            return Ok((given, Some(legal)));
        }
        let Some(legal) = self.read(given.get())? else {
            return Ok((Bound::new(given.py(), Move::null())?, None));
        };
        let text = self.sheet.text(legal, MoveNotation::Uci).or_raise()?;
        let listed = self.game.get().legal_move(self.sheet.position.key(), (&text, legal));
        Ok((Bound::new(given.py(), listed)?, Some(legal)))
    }

    pub fn push<'py>(&mut self, given: Bound<'py, Move>) -> PyResult<Bound<'py, Move>> {
        let (listed, legal) = self.resolve(given)?;
        match legal {
            Some(legal) => self.sheet.play(legal),
            None => _ = self.sheet.play_null(),
        }
        self.stack.push(listed.clone().unbind());
        Ok(listed)
    }

    pub fn cell(&self, number: usize) -> PyResult<Cell> {
        let cell = self.game.get().game.cells().nth(number);
        cell.ok_or_else(|| PyIndexError::new_err(format!("the board has no square {number}")))
    }

    pub fn side(&self, number: usize) -> PyResult<Side> {
        let side = self.game.get().game.sides().nth(number);
        side.ok_or_else(|| PyIndexError::new_err(format!("the game has no side {number}")))
    }

    /// The move, if it is legal and means here what it did where it was listed.
    #[inline]
    fn recall(&mut self, given: &Move) -> Option<PackedMove> {
        let (origin, position) = (given.origin?, &mut self.sheet.position);
        let is_here = origin.game == self.game.get().serial
            && (origin.packed.is_bare() || origin.key == position.key());
        (is_here && position.is_legal(origin.packed)).then_some(origin.packed)
    }
}
