//! Questions about a string.

use betza_analysis::check::{self, check_piece};
use betza_analysis::probe::Probe;
use betza_compiler::board::Board;
use betza_compiler::definition::{self as inner, Moves};
use betza_compiler::lower::Dialect;
use betza_compiler::read::{self, Options};
use betza_runtime::PieceType;

use crate::answer::{Answer, Error, Reading};
use crate::check::Report;
use crate::compare::Comparison;
use crate::definition::Definition;
use crate::drawing::Drawing;
use crate::endgame::Endgame;
use crate::scene::{Reach, Scene};
use crate::spell::{self, Formatted, Style, Translation};

/// The board of a question that names none.
const USUAL_BOARD: &str = "8x8";
/// On a smaller one, long slides and leaps would pass for others.
const COMPARING_BOARD: &str = "16x16";

/// A piece by its string, or by its name in the library. To check, explain, draw or export it,
/// make a [`Source`](crate::Source) of it.
#[derive(Clone, Debug)]
pub struct Notation {
    pub(crate) text: String,
    board: Option<String>,
    dialect: Dialect,
}

impl Notation {
    /// A string in the default dialect. Its board is `8x8`, unless a method says otherwise.
    pub fn new(text: &str) -> Notation {
        Notation { text: text.to_owned(), board: None, dialect: Dialect::default() }
    }

    /// Puts it on a board such as `12x8` or `hex6`.
    #[must_use]
    pub fn board(self, board: &str) -> Notation {
        Notation { board: Some(board.to_owned()), ..self }
    }

    /// Reads it as another program does.
    #[must_use]
    pub fn dialect(self, dialect: Dialect) -> Notation {
        Notation { dialect, ..self }
    }

    /// Its moves among friends and foes, each once and in order. They ignore check.
    ///
    /// ```
    /// let moves = betza::Notation::new("N").moves(&betza::Scene::at("a1")).into_result()?;
    /// assert_eq!(Vec::from_iter(moves.iter().map(|reach| &reach.text)), ["c2", "b3"]);
    /// # Ok::<(), betza::Error>(())
    /// ```
    pub fn moves(&self, scene: &Scene) -> Answer<Vec<Reach>> {
        let mut reading = Reading::default();
        // A faulty string must not hide the faults of the scene.
        let read = reading.keep(self.board_or(USUAL_BOARD)).map(|board| {
            let moves = self.read(&self.text, &board, &mut reading);
            let game = inner::Definition::of_piece(Moves::default(), board);
            (moves, scene.on(&game, PieceType(0)), game.board)
        });
        let misfit = read.as_ref().and_then(|(_, scene, _)| scene.clone().err());
        let found = read.and_then(|(moves, scene, board)| {
            let found = reading.keep(Probe::once(&moves?, &board, &scene.ok()?))?;
            Some(found.iter().map(|reach| Reach::new(reach, &board)).collect())
        });
        let mut answer = self.answer(found, reading);
        answer.findings.extend(misfit.into_iter().flat_map(|Error(findings)| findings));
        answer
    }

    /// Whether another string of the same dialect is the same piece, in every position of the
    /// board. That is `16x16` if none is given.
    pub fn compare(&self, other: &str) -> Answer<Comparison> {
        let (mut reading, names) = (Reading::default(), [self.text.as_str(), other]);
        let compared = reading.keep(self.board_or(COMPARING_BOARD)).and_then(|board| {
            let [first, second] = names.map(|text| self.read(text, &board, &mut reading));
            let pieces = [first?, second?];
            let verdict = reading.keep(betza_analysis::equiv(&pieces[0], &pieces[1], &board))?;
            Some((verdict, pieces, board))
        });
        reading.finish(&self.text, compared, |(verdict, pieces, board), texts| {
            Comparison::new(&verdict, names, &pieces, &board, texts)
        })
    }

    /// A string that another program reads as the same piece: on the board if one is given, and
    /// otherwise on the largest that the program plays.
    ///
    /// ```
    /// let griffon = betza::Notation::new("[F?R]").translate(betza::Dialect::XBoard);
    /// assert_eq!(griffon.into_result()?.string, "FyafsF");
    /// # Ok::<(), betza::Error>(())
    /// ```
    pub fn translate(&self, to: Dialect) -> Answer<Translation> {
        self.restate(to, false)
    }

    /// As [`Notation::translate`], but moves that cannot be kept are left out, with a warning.
    pub fn translate_lossy(&self, to: Dialect) -> Answer<Translation> {
        self.restate(to, true)
    }

    /// Its canonical spelling in its own dialect. Of the board, only the kind of cell matters.
    pub fn format(&self, style: Style) -> Answer<Formatted> {
        let mut reading = Reading::default();
        let spelt = self.on_board(&mut reading).and_then(|(moves, _)| {
            // The library's pieces are written in the default dialect.
            let dialect = if moves.text == self.text { self.dialect } else { Dialect::default() };
            reading.keep(spell::respell(&self.text, &moves, dialect, style))
        });
        reading
            .finish(&self.text, spelt, |(text, change), texts| Formatted::new(text, change, texts))
    }

    /// Its moves as strokes, and the terms that no strokes can stand for. A string of another
    /// dialect is first translated into the default one.
    pub fn drawing(&self) -> Answer<Drawing> {
        if self.dialect != Dialect::default() {
            let usual = |text| Notation { text, dialect: Dialect::default(), ..self.clone() };
            let translated = self.translate(Dialect::default());
            return translated.and_then(|translation| usual(translation.string).drawing());
        }
        let mut reading = Reading::default();
        let read = self.on_board(&mut reading);
        self.answer(read.map(|(moves, board)| Drawing::of(&moves, board)), reading)
    }

    /// The ending of a king with this piece and some others, against a bare king. The others are
    /// read in the same dialect.
    pub fn endgame(&self, others: &[&str]) -> Answer<Endgame> {
        let mut reading = Reading::default();
        let read = reading.keep(self.board_or(USUAL_BOARD)).and_then(|board| {
            let texts = [&[self.text.as_str()], others].concat();
            let pieces = Vec::from_iter(texts.iter().map(|it| self.read(it, &board, &mut reading)));
            let pieces = pieces.into_iter().collect::<Option<Vec<_>>>()?;
            let name = self.board.as_deref().unwrap_or(USUAL_BOARD);
            reading.keep(betza_analysis::endgame::with_kings(name, board, pieces))
        });
        reading.finish(&self.text, read, |(game, material), texts| {
            Endgame::new(&Definition::of_game(game, Vec::new(), texts), &material)
        })
    }

    pub(crate) fn load(&self) -> Answer<Definition> {
        let mut reading = Reading::default();
        let (read, name) = (self.on_board(&mut reading), self.board.as_deref());
        reading.finish(&self.text, read, |(moves, board), texts| {
            Definition::of_piece(moves, board, name.unwrap_or(USUAL_BOARD), texts)
        })
    }

    /// With no board, only what holds on every board is reported.
    pub(crate) fn report(&self, target: Option<Dialect>) -> Report {
        let mut reading = Reading::default();
        let options = Options { variant: None, dialect: Some(self.dialect), target };
        let board = reading.keep(self.board.as_deref().map(Board::parse).transpose());
        let Reading { sources, diagnostics } = &mut reading;
        let meaning = board.and_then(|board| {
            check_piece(sources, &self.text, board.as_ref(), &options, diagnostics)
        });
        Report::new(check::Report::default(), meaning, reading, &self.text)
    }

    fn restate(&self, to: Dialect, lossy: bool) -> Answer<Translation> {
        let mut reading = Reading::default();
        let translation = self.on_board(&mut reading).and_then(|(moves, board)| {
            let board = self.board.as_ref().map(|_| &board);
            spell::translate(&moves, to, board, lossy, &mut reading.diagnostics)
        });
        self.answer(translation, reading)
    }

    fn board_or(&self, usual: &str) -> Result<Board, betza_dsl::Diagnostic> {
        Board::parse(self.board.as_deref().unwrap_or(usual))
    }

    fn on_board(&self, reading: &mut Reading) -> Option<(Moves, Board)> {
        let board = reading.keep(self.board_or(USUAL_BOARD))?;
        Some((self.read(&self.text, &board, reading)?, board))
    }

    fn read(&self, text: &str, board: &Board, reading: &mut Reading) -> Option<Moves> {
        let Reading { sources, diagnostics } = reading;
        read::piece(sources, text, self.dialect, board.lattice(), diagnostics)
    }

    fn answer<T>(&self, value: Option<T>, reading: Reading) -> Answer<T> {
        reading.finish(&self.text, value, |value, _| value)
    }
}
