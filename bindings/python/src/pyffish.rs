//! What `betza.pyffish` asks.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use betza::compat::fairy::{self, FenStyle, Notation};
use betza::{Error, Side};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyList;

use crate::errors::{Raise, bad_argument};

#[pyclass(frozen, module = "betza._native")]
pub struct Variants(Mutex<fairy::Variants>);

#[pymethods]
impl Variants {
    #[new]
    fn new() -> Variants {
        Variants(Mutex::default())
    }

    fn names(&self) -> Vec<String> {
        self.locked().names().map(str::to_owned).collect()
    }

    // No Python may run while the lock is held, since it could let in a thread that waits for it.
    fn load(&self, text: &[u8]) -> PyResult<()> {
        let answer = self.locked().load(text);
        answer.or_raise()
    }

    fn get(&self, name: &str, chess960: bool) -> PyResult<Variant> {
        let variant = self.locked().get(name, chess960);
        variant.map(Variant).or_raise()
    }
}

impl Variants {
    fn locked(&self) -> MutexGuard<'_, fairy::Variants> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[pyclass(frozen, module = "betza._native")]
pub struct Variant(pub Arc<fairy::Variant>);

#[pymethods]
impl Variant {
    fn start_fen(&self) -> String {
        self.0.start_fen()
    }

    fn two_boards(&self) -> bool {
        self.0.two_boards()
    }

    fn captures_to_hand(&self) -> bool {
        self.0.captures_to_hand()
    }

    fn validate(&self, fen: &str) -> i32 {
        self.0.validate(fen) as i32
    }

    fn board(&self, fen: &str, moves: Vec<PyBackedStr>, is_tsume: bool) -> PyResult<FairyBoard> {
        let fen = Some(fen).filter(|&fen| fen != "startpos");
        let mut board = fairy::Board::new(self.0.clone(), fen).or_raise()?;
        board.is_tsume = is_tsume;
        moves.iter().try_for_each(|text| board.play_uci(text)).or_raise()?;
        Ok(FairyBoard(board))
    }
}

/// Results are -1, 0 or 1 for the side to move.
#[pyclass(module = "betza._native")]
pub struct FairyBoard(fairy::Board);

#[pymethods]
impl FairyBoard {
    fn legal_moves<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, self.0.legal_moves().or_raise()?.iter().map(|(text, _)| text))
    }

    /// Plays moves, and gives their texts.
    fn write(&mut self, moves: Vec<PyBackedStr>, notation: i64) -> PyResult<Vec<String>> {
        let unknown = || bad_argument(format!("{notation} is the number of no notation"));
        let notation = Notation::from_number(notation).ok_or_else(unknown)?;
        let write = |text: &PyBackedStr| {
            let legal = self.0.parse_uci(text)?;
            self.0.write(legal, notation).inspect(|_| self.0.sheet.play(legal))
        };
        moves.iter().map(write).collect::<Result<_, Error>>().or_raise()
    }

    fn fen(&self, is_sfen: bool, shows_promoted: bool, count_started: i32) -> String {
        self.0.fen(FenStyle { is_sfen, shows_promoted, count_started })
    }

    fn fog_fen(&mut self) -> PyResult<String> {
        self.0.fog_fen().or_raise()
    }

    fn is_check(&self) -> bool {
        self.0.is_check()
    }

    fn is_capture(&mut self, text: &str) -> PyResult<bool> {
        self.0.parse_uci(text).map(|legal| self.0.sheet.position.is_capture(legal)).or_raise()
    }

    fn captured_piece(&self) -> Option<String> {
        self.0.captured_piece()
    }

    fn final_score(&mut self) -> PyResult<i32> {
        Ok(self.0.final_score().or_raise()? as i32)
    }

    fn immediate_end(&mut self) -> PyResult<Option<i32>> {
        Ok(self.0.immediate_end().or_raise()?.map(|score| score as i32))
    }

    fn optional_end(&mut self, count_started: i32) -> PyResult<Option<i32>> {
        Ok(self.0.optional_end(count_started).or_raise()?.map(|score| score as i32))
    }

    /// For each side, whether it has too little to win.
    fn insufficient(&mut self) -> PyResult<Vec<bool>> {
        let lacking: Vec<Side> = self.0.insufficient().or_raise()?;
        Ok(self.0.sheet.position.game().sides().map(|side| lacking.contains(&side)).collect())
    }
}
