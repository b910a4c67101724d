//! A position of a variant, with the moves since it was set up.

use std::sync::Arc;

use betza::compat::fairy::{self, FenStyle, Notation, Variant};
use betza::{Game, MoveNotation, Side};
use wasm_bindgen::prelude::*;

use crate::drawing;
use crate::fault::Fault;
use crate::variants::Variants;

/// Sides and notations go by their numbers, and lists of moves or cells have spaces between them.
#[wasm_bindgen]
pub struct Board {
    board: fairy::Board,
    /// The variant that was asked for. A FEN may give `board` one with another start.
    variant: Arc<Variant>,
}

#[wasm_bindgen]
impl Board {
    #[wasm_bindgen(constructor)]
    pub fn new(variants: &mut Variants, name: &str, chess960: bool) -> Result<Board, Fault> {
        let variant = variants.get(name, chess960)?;
        Ok(Board { board: fairy::Board::new(variant.clone(), None)?, variant })
    }

    /// Goes to the position of a FEN, or to the start.
    pub fn set_up(&mut self, fen: Option<String>) -> Result<(), Fault> {
        self.board = fairy::Board::new(self.variant.clone(), fen.as_deref())?;
        Ok(())
    }

    pub fn set_tsume(&mut self, is_tsume: bool) {
        self.board.is_tsume = is_tsume;
    }

    pub fn legal_moves(&mut self) -> Result<String, Fault> {
        Ok(self.board.legal_moves()?.as_str().to_owned())
    }

    pub fn legal_moves_san(&mut self) -> Result<String, Fault> {
        if self.board.count_moves()? == 0 {
            return Ok(String::new());
        }
        let written = self.board.sheet.position.written_moves(MoveNotation::San)?;
        Ok(Vec::from_iter(written.into_iter().map(|(text, _)| text)).join(" "))
    }

    pub fn count_moves(&mut self) -> Result<usize, Fault> {
        Ok(self.board.count_moves()?)
    }

    pub fn play_uci(&mut self, uci: &str) -> Result<(), Fault> {
        Ok(self.board.play_uci(uci)?)
    }

    pub fn play(&mut self, text: &str, notation: f64) -> Result<(), Fault> {
        let legal = self.board.parse(text, numbered(notation)?)?;
        self.board.sheet.play(legal);
        Ok(())
    }

    pub fn undo(&mut self) -> Result<(), Fault> {
        let is_undone = self.board.sheet.undo();
        is_undone.then_some(()).ok_or_else(|| Fault::bad_argument("there is no move to take back"))
    }

    pub fn write(&mut self, uci: &str, notation: f64) -> Result<String, Fault> {
        let (notation, legal) = (numbered(notation)?, self.board.parse_uci(uci)?);
        Ok(self.board.write(legal, notation)?)
    }

    pub fn is_capture(&mut self, uci: &str) -> Result<bool, Fault> {
        let legal = self.board.parse_uci(uci)?;
        Ok(self.board.sheet.position.is_capture(legal))
    }

    pub fn played(&self) -> Result<String, Fault> {
        Ok(self.board.sheet.texts(MoveNotation::Uci)?.join(" "))
    }

    pub fn fen(&self, shows_promoted: bool, count_started: i32) -> String {
        self.board.fen(FenStyle { is_sfen: false, shows_promoted, count_started })
    }

    pub fn sides(&self) -> Vec<String> {
        self.game().sides().map(|side| self.game().side_name(side).to_owned()).collect()
    }

    /// The side with a name.
    pub fn side(&self, name: &str) -> Result<u8, Fault> {
        let side = self.game().sides().find(|&side| self.game().side_name(side) == name);
        let message = || format!("{} has no side `{name}`", self.game().name());
        side.map(|side| side.0).ok_or_else(|| Fault::bad_argument(&message()))
    }

    pub fn turn(&self) -> u8 {
        self.board.sheet.position.turn().0
    }

    pub fn number(&self) -> f64 {
        self.board.sheet.number() as f64
    }

    pub fn ply(&self) -> f64 {
        self.board.sheet.ply() as f64
    }

    pub fn clock(&self) -> u32 {
        self.board.sheet.position.clock()
    }

    /// Whether a side, or with none every side, has too little to win.
    pub fn is_insufficient(&mut self, side: Option<u8>) -> Result<bool, Fault> {
        let sides = self.board.insufficient()?;
        Ok(side.map_or(sides.len() == self.game().sides().len(), |it| sides.contains(&Side(it))))
    }

    /// The winners, if the game is over.
    pub fn winners(&mut self, claims: bool) -> Result<Option<Vec<u8>>, Fault> {
        Ok(self.board.winners(claims)?.map(|sides| sides.iter().map(|side| side.0).collect()))
    }

    pub fn checked_cells(&self) -> String {
        let cells = self.board.checked_cells().into_iter();
        Vec::from_iter(cells.map(|cell| self.game().cell_name(cell))).join(" ")
    }

    pub fn is_check(&self) -> bool {
        self.board.is_check()
    }

    pub fn is_bikjang(&self) -> bool {
        self.board.is_bikjang()
    }

    pub fn hand(&self, side: u8) -> String {
        drawing::hand(&self.board, Side(side))
    }

    pub fn plain(&self) -> String {
        drawing::plain(&self.board)
    }

    pub fn framed(&self) -> String {
        drawing::framed(&self.board)
    }

    pub(crate) fn game(&self) -> &Game {
        self.board.sheet.position.game()
    }
}

/// It crosses as a float, so that no other number is rounded to a notation's.
fn numbered(number: f64) -> Result<Notation, Fault> {
    let notation = Notation::from_number(number as i64).filter(|_| number.fract() == 0.0);
    notation.ok_or_else(|| Fault::bad_argument("the notation is none of `Notation`"))
}
