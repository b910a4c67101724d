//! The first game of a PGN text.

use betza::play;
use wasm_bindgen::prelude::*;

use crate::board::Board;
use crate::fault::{self, Fault};

/// What is written of it.
#[wasm_bindgen]
pub struct Transcript(play::Transcript);

/// The moves of a main line, and the report of any fault that cut it short.
#[wasm_bindgen(getter_with_clone)]
pub struct MainLine {
    pub moves: Vec<String>,
    pub fault: Option<String>,
}

#[wasm_bindgen]
impl Transcript {
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str) -> Result<Transcript, Fault> {
        Ok(Transcript(play::Transcript::of(text)?))
    }

    /// The tags, as JSON pairs of a name and a value.
    pub fn tags(&self) -> String {
        serde_json::to_string(&self.0.tags()).expect("tags are strings")
    }

    /// The main line, as it reads in a board's game.
    pub fn main_line(&self, board: &Board) -> MainLine {
        let answer = self.0.moves(board.game());
        MainLine {
            moves: answer.value.into_iter().flatten().map(str::to_owned).collect(),
            fault: (!answer.findings.is_empty()).then(|| fault::report(&answer.findings)),
        }
    }
}
