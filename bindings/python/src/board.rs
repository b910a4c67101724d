//! The base of `betza.Board`. Sides, types and cells go by their numbers in the private methods.

use std::num::NonZeroUsize;

use betza::compat::Scoresheet;
use betza::play::{Line, Replay};
use betza::{MoveNotation, PackedMove, Piece};
use pyo3::exceptions::{PyIndexError, PyRuntimeError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyIterator, PyTuple};

use crate::errors::{Raise, records, to_json};
use crate::game::Game;
use crate::moves::Move;
use crate::perft;
use crate::table::{Table, given};

#[pyclass(subclass, module = "betza._native")]
pub struct Board(Option<Table>);

#[pymethods]
impl Board {
    /// `__init__` sets it up, so that a subclass may have arguments of its own.
    #[new]
    #[pyo3(signature = (*_args, **_kwargs))]
    fn new(_args: &Bound<'_, PyTuple>, _kwargs: Option<&Bound<'_, PyDict>>) -> Board {
        Board(None)
    }

    /// The legal moves, to go through, count, index or ask about with `in`.
    #[getter]
    fn legal_moves(this: Py<Board>) -> LegalMoves {
        LegalMoves(this)
    }

    /// The moves so far, in a new list.
    #[getter]
    fn move_stack(&mut self, py: Python<'_>) -> PyResult<Vec<Py<Move>>> {
        Ok(self.table()?.stack.iter().map(|played| played.clone_ref(py)).collect())
    }

    /// Plays a move, or the text of one in any notation. It must be legal, or null.
    fn push(this: &Bound<'_, Board>, r#move: &Bound<'_, PyAny>) -> PyResult<()> {
        Board::_push(this, r#move).map(drop)
    }

    /// Takes back the last move, and gives it.
    fn pop(&mut self) -> PyResult<Py<Move>> {
        let table = self.table()?;
        table.sheet.undo();
        table.stack.pop().ok_or_else(no_move)
    }

    /// The last move.
    fn peek(&mut self, py: Python<'_>) -> PyResult<Py<Move>> {
        Ok(self.table()?.stack.last().ok_or_else(no_move)?.clone_ref(py))
    }

    /// The position as a FEN.
    fn fen(&mut self) -> PyResult<String> {
        Ok(self.table()?.sheet.position.fen())
    }

    /// A move's text in SAN.
    fn san(this: &Bound<'_, Board>, r#move: &Bound<'_, PyAny>) -> PyResult<String> {
        let san = Board::ask(this, r#move, Scoresheet::san)?;
        san.unwrap_or_else(|| Ok("--".to_owned())).or_raise()
    }

    /// Whether a move, or its text, names one legal move.
    pub fn is_legal(this: &Bound<'_, Board>, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
        let given = given(r#move)?;
        Ok(this.try_borrow_mut()?.table()?.find(given.get())?.is_some())
    }

    /// Whether a legal move captures.
    fn is_capture(this: &Bound<'_, Board>, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
        Ok(Board::ask(this, r#move, |it, legal| it.position.is_capture(legal))? == Some(true))
    }

    /// Whether a legal move is a castling.
    fn is_castling(this: &Bound<'_, Board>, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
        Ok(Board::ask(this, r#move, |_, legal| legal.is_castling())? == Some(true))
    }

    /// Whether a legal move captures en passant.
    fn is_en_passant(this: &Bound<'_, Board>, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
        Ok(Board::ask(this, r#move, Scoresheet::is_en_passant)? == Some(true))
    }

    /// Whether a legal move checks.
    fn gives_check(this: &Bound<'_, Board>, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
        Ok(Board::ask(this, r#move, |it, legal| it.position.gives_check(legal))? == Some(true))
    }

    /// Whether the side to move is in check.
    fn is_check(&mut self) -> PyResult<bool> {
        Ok(self.table()?.sheet.position.in_check())
    }

    /// Whether there is an `outcome`.
    #[pyo3(signature = (*, claim_draw=false))]
    fn is_game_over(&mut self, claim_draw: bool) -> PyResult<bool> {
        Ok(self.table()?.sheet.ending(claim_draw).or_raise()?.is_some())
    }

    /// The plies since a capture, or a move that sets the clock back.
    #[getter]
    fn halfmove_clock(&mut self) -> PyResult<u32> {
        Ok(self.table()?.sheet.position.clock())
    }

    /// The number of the move, from 1.
    #[getter]
    fn fullmove_number(&mut self) -> PyResult<u64> {
        Ok(self.table()?.sheet.number())
    }

    /// The plies since the start of the game, by the number of the move.
    fn ply(&mut self) -> PyResult<u64> {
        Ok(self.table()?.sheet.ply())
    }

    /// Whether the position has come up so many times.
    #[pyo3(signature = (count=3))]
    fn is_repetition(&mut self, count: usize) -> PyResult<bool> {
        Ok(self.table()?.sheet.occurrences() >= count)
    }

    /// A hash of the pieces, hands, turn and rights, which another release may work out otherwise.
    fn key(&mut self) -> PyResult<u64> {
        Ok(self.table()?.sheet.position.key())
    }

    fn _set_up(&mut self, game: Py<Game>, fen: Option<&str>) -> PyResult<()> {
        let sheet = Scoresheet::new(Line::new(fen, &[]).play(&game.get().game).or_raise()?);
        self.0 = Some(Table { game, sheet, stack: Vec::new() });
        Ok(())
    }

    fn _copy_from(&mut self, mut other: PyRefMut<'_, Board>) -> PyResult<()> {
        let py = other.py();
        let stack = other.move_stack(py);
        let Table { game, sheet, .. } = other.table()?;
        self.0 = Some(Table { game: game.clone_ref(py), sheet: sheet.clone(), stack: stack? });
        Ok(())
    }

    fn _push<'py>(
        this: &Bound<'_, Board>,
        r#move: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, Move>> {
        let given = given(r#move)?;
        this.try_borrow_mut()?.table()?.push(given)
    }

    fn _parse<'py>(
        this: &Bound<'_, Board>,
        r#move: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, Move>> {
        let given = given(r#move)?;
        Ok(this.try_borrow_mut()?.table()?.resolve(given)?.0)
    }

    fn _first_fen(&mut self) -> PyResult<String> {
        Ok(self.table()?.sheet.first().position.fen())
    }

    fn _turn(&mut self) -> PyResult<u8> {
        Ok(self.table()?.sheet.position.turn().0)
    }

    /// The winners, the reason, and whether it takes a claim.
    fn _ending(&mut self, claims: bool) -> PyResult<Option<(Vec<usize>, String, bool)>> {
        let ending = self.table()?.sheet.ending(claims).or_raise()?;
        Ok(ending.map(|it| {
            (it.winners.iter().map(|side| side.index()).collect(), it.reason, it.is_claimed)
        }))
    }

    fn _can_claim_draw(&mut self) -> PyResult<bool> {
        Ok(self.table()?.sheet.claimable_draw().or_raise()?.is_some())
    }

    /// The reason why there is no move, if there is none.
    fn _reason(&mut self) -> PyResult<Option<String>> {
        Ok(self.table()?.sheet.outcome(false).or_raise()?.result.map(|it| it.reason))
    }

    fn _insufficient(&mut self) -> PyResult<Vec<usize>> {
        let outcome = self.table()?.sheet.outcome(false).or_raise()?;
        Ok(outcome.insufficient.iter().map(|side| side.index()).collect())
    }

    /// The side, the type and the symbol.
    fn _piece_at(&mut self, cell: usize) -> PyResult<Option<(u8, u16, &str)>> {
        let table = self.table()?;
        let piece = table.sheet.position.piece_at(table.cell(cell)?);
        Ok(piece.map(|piece| (piece.side.0, piece.kind.0, table.sheet.symbol(piece))))
    }

    /// How many of each type a side has in hand.
    fn _hand(&mut self, side: usize) -> PyResult<Vec<usize>> {
        let table = self.table()?;
        let (side, position) = (table.side(side)?, &table.sheet.position);
        Ok(position
            .game()
            .piece_types()
            .map(|kind| position.in_hand(Piece { side, kind }))
            .collect())
    }

    fn _cells_of(&mut self, side: usize) -> PyResult<Vec<u16>> {
        let table = self.table()?;
        Ok(table.sheet.position.side_cells(table.side(side)?).map(|cell| cell.0).collect())
    }

    fn _royals(&mut self, side: usize) -> PyResult<Vec<u16>> {
        let table = self.table()?;
        Ok(table.sheet.position.royals(table.side(side)?).map(|cell| cell.0).collect())
    }

    fn _attackers(&mut self, side: usize, cell: usize) -> PyResult<Vec<u16>> {
        let table = self.table()?;
        let attackers = table.sheet.position.attackers(table.cell(cell)?, table.side(side)?);
        Ok(attackers.map(|cell| cell.0).collect())
    }

    fn _is_alike(&self, other: &Board) -> bool {
        self.0
            .as_ref()
            .zip(other.0.as_ref())
            .is_some_and(|(it, other)| it.sheet.position == other.sheet.position)
    }

    fn _rows(&mut self) -> PyResult<Vec<Vec<Option<&str>>>> {
        Ok(self.table()?.sheet.rows())
    }

    /// The picture as text and as SVG, with the moves of the piece on a cell.
    fn _picture(&mut self, at: Option<&str>) -> PyResult<(String, String)> {
        let Table { game, sheet, .. } = self.table()?;
        let (definition, position) = (game.get().defined()?, &mut sheet.position);
        let picture = match at {
            Some(cell) => definition.draw_moves(position, cell).or_raise()?,
            None => definition.draw_position(position),
        };
        Ok((picture.to_text(), picture.to_svg()))
    }

    /// Why no game can reach the position.
    fn _doubts(&mut self) -> PyResult<String> {
        let position = &self.table()?.sheet.position;
        let answer = Line::new(Some(&position.fen()), &[]).position(position.game());
        Ok(to_json(&records(&answer.findings)))
    }

    fn _pgn(&mut self, tags: Vec<(String, String)>, result: String) -> PyResult<String> {
        let sheet = &self.table()?.sheet;
        let (mut line, game) = (Line::default(), sheet.position.game());
        line.fen = Some(sheet.first().position.fen());
        line.moves = sheet.texts(MoveNotation::Own).or_raise()?;
        let mut replay = Replay::of(game, &line).or_raise()?;
        (replay.tags, replay.result) = (tags, result);
        Ok(replay.to_pgn(MoveNotation::San))
    }

    fn _perft(
        this: &Bound<'_, Board>,
        depth: usize,
        threads: Option<NonZeroUsize>,
    ) -> PyResult<(u64, Vec<(String, u64)>)> {
        let position = this.try_borrow_mut()?.table()?.sheet.position.clone();
        perft::count(this.py(), &position, depth, threads)
    }
}

impl Board {
    #[inline]
    pub fn table(&mut self) -> PyResult<&mut Table> {
        self.0
            .as_mut()
            .ok_or_else(|| PyRuntimeError::new_err("`Board.__init__` has not been called"))
    }

    /// The answer about a move, unless it is null.
    fn ask<T>(
        this: &Bound<'_, Board>,
        value: &Bound<'_, PyAny>,
        question: impl FnOnce(&mut Scoresheet, PackedMove) -> T,
    ) -> PyResult<Option<T>> {
        let (given, mut board) = (given(value)?, this.try_borrow_mut()?);
        let table = board.table()?;
        Ok(table.read(given.get())?.map(|legal| question(&mut table.sheet, legal)))
    }
}

fn no_move() -> PyErr {
    PyIndexError::new_err("no move has been played")
}

/// The legal moves of a board, as it stands whenever they are asked for.
#[pyclass(frozen, sequence, module = "betza")]
pub struct LegalMoves(pub Py<Board>);

#[pymethods]
impl LegalMoves {
    /// How many there are.
    fn count(&self, py: Python<'_>) -> PyResult<usize> {
        self.0.try_borrow_mut(py)?.table()?.sheet.position.count_moves().or_raise()
    }

    fn __len__(&self, py: Python<'_>) -> PyResult<usize> {
        self.count(py)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        let mut board = self.0.try_borrow_mut(py)?;
        let Table { game, sheet, .. } = board.table()?;
        let (game, key) = (game.get(), sheet.position.key());
        game.shelf
            .list(py, sheet.legal_moves().or_raise()?, |it| game.legal_move(key, it))?
            .try_iter()
    }

    fn __getitem__(&self, py: Python<'_>, index: isize) -> PyResult<Move> {
        let mut board = self.0.try_borrow_mut(py)?;
        let mut moves = board.table()?.legal_moves()?;
        let index =
            if index < 0 { moves.len().checked_add_signed(index) } else { Some(index as usize) };
        index
            .and_then(|it| moves.nth(it))
            .ok_or_else(|| PyIndexError::new_err("no such legal move"))
    }

    fn __contains__(&self, py: Python<'_>, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
        Board::is_legal(self.0.bind(py), r#move)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let mut board = self.0.try_borrow_mut(py)?;
        let written = board.table()?.sheet.position.written_moves(betza::MoveNotation::San);
        let texts = Vec::from_iter(written.or_raise()?.into_iter().map(|(text, _)| text));
        Ok(format!("<LegalMoves ({})>", texts.join(", ")))
    }

    fn __traverse__(&self, visit: pyo3::PyVisit<'_>) -> Result<(), pyo3::PyTraverseError> {
        visit.call(&self.0)
    }
}
