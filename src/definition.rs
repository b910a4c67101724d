//! A game or a piece that has been read.

use std::path::PathBuf;

use betza_analysis::draw;
use betza_compiler::board::Board;
use betza_compiler::compile;
use betza_compiler::definition::{self as inner, Moves};
use betza_dsl::{Diagnostic, Diagnostics, Severity, Sources, closest};
use betza_export::Format;
use betza_runtime::{Game, PieceType, Position};
use serde::Serialize;

use crate::answer::{Answer, Error};
use crate::explain::Explanation;
use crate::finding::Texts;
use crate::picture::{Artwork, Picture};
use crate::scene::{self, Scene};

/// A game as its author defined it, with its geometry and its strings. A piece by itself is a game
/// whose one type is `PieceType(0)`. [`Source::load`](crate::Source::load) gives one.
///
/// The methods that take a type or a position may panic if it is not of this game.
#[derive(Clone, Debug)]
pub struct Definition {
    pub(crate) game: inner::Definition,
    pub(crate) texts: Texts,
    files: Vec<PathBuf>,
    /// The name of the board, if this is a piece by itself.
    board: Option<String>,
}

/// What a type of piece is called.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PieceSummary {
    /// Its label in moves.
    pub id: String,
    /// Its name in words.
    pub name: String,
    /// Whether it must be kept out of check.
    pub royal: bool,
    /// Whether its pieces are no side's, as a wall is. A position has them as the first side's.
    pub neutral: bool,
}

impl Definition {
    pub(crate) fn of_game(game: inner::Definition, files: Vec<PathBuf>, texts: &Texts) -> Self {
        Definition { game, texts: texts.clone(), files, board: None }
    }

    pub(crate) fn of_piece(moves: Moves, board: Board, name: &str, texts: &Texts) -> Self {
        let game = inner::Definition::of_piece(moves, board);
        Definition { game, texts: texts.clone(), files: Vec::new(), board: Some(name.to_owned()) }
    }

    /// A piece with no moves, on a board such as `12x8`. It serves to draw a scene alone.
    ///
    /// # Errors
    /// If there is no such board.
    pub fn empty(board: &str) -> Result<Definition, Error> {
        let parsed = Board::parse(board).map_err(Error::unplaced)?;
        Ok(Definition::of_piece(Moves::default(), parsed, board, &Texts::default()))
    }

    /// The string of a piece by itself: the library's, if a name was given.
    pub fn notation(&self) -> Option<&str> {
        self.lone_piece().map(|moves| moves.text.as_str())
    }

    /// The whole path of each file that was read for it.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Every type of piece, in the order of their numbers.
    pub fn pieces(&self) -> Vec<(PieceType, PieceSummary)> {
        let summary = |(kind, piece): (PieceType, &inner::PieceDefinition)| PieceSummary {
            id: piece.id.clone(),
            name: piece.name.clone(),
            royal: piece.royal,
            neutral: self.game.rules.is_neutral(kind),
        };
        self.game.piece_types().zip(&self.game.pieces).map(|it| (it.0, summary(it))).collect()
    }

    /// The type with a name or an ID. Letter case matters only where it tells pieces apart.
    ///
    /// # Errors
    /// If the game has none.
    pub fn piece(&self, word: &str) -> Result<PieceType, Error> {
        let find = |is_it: &dyn Fn(&str) -> bool| {
            let mut pieces = self.game.piece_types().zip(&self.game.pieces);
            pieces.find(|(_, piece)| is_it(&piece.name) || is_it(&piece.id)).map(|(kind, _)| kind)
        };
        let loose = |name: &str| name.to_lowercase().replace([' ', '_'], "-");
        let found = find(&|name| name == word).or_else(|| find(&|name| loose(name) == loose(word)));
        found.ok_or_else(|| self.unknown_piece(word))
    }

    /// The game, ready to play.
    pub fn compile(&self) -> Answer<Game> {
        self.ask(|diagnostics| compile::game(&self.game, diagnostics))
    }

    pub(crate) fn walking(&self) -> Answer<Game> {
        self.ask(|diagnostics| compile::walking(&self.game, diagnostics))
    }

    /// The game in another format. Each thing that the format cannot hold is an error.
    pub fn export(&self, format: Format) -> Answer<Vec<u8>> {
        self.ask(|diagnostics| betza_export::write(&self.game, format, false, diagnostics))
    }

    /// The nearest thing that a format holds, with a warning of each loss.
    pub fn export_lossy(&self, format: Format) -> Answer<Vec<u8>> {
        self.ask(|diagnostics| betza_export::write(&self.game, format, true, diagnostics))
    }

    /// White's symbol for each type in the `xboard` export, if XBoard has room for the game.
    pub(crate) fn xboard_symbols(&self) -> Option<Vec<String>> {
        betza_export::xboard::symbols(&self.game)
    }

    /// A piece's moves in words, with its terms, its names and its figures on this board.
    pub fn explain(&self, kind: PieceType) -> Answer<Explanation> {
        let told = betza_analysis::explain(&self.texts.sources, &self.game, kind);
        let piece = &self.game.pieces[kind.index()];
        let (title, board) = match &self.board {
            Some(board) => (piece.name.clone(), board),
            None => (format!("{} ({})", piece.name, piece.id), &self.game.name),
        };
        self.ask(|diagnostics| {
            // The words stand without the figures, so a limit on those is only a warning.
            diagnostics.extend(told.facts.clone().err().map(warning));
            let lattice = self.game.board.lattice();
            Some(Explanation::new(title, board, told, lattice, self.offset()))
        })
    }

    /// A small picture of a piece's moves, to go with its explanation. If the work passes its
    /// limit there is none, and a warning says so.
    pub fn sketch(&self, kind: PieceType) -> Answer<Option<Picture>> {
        let drawn = match self.lone_piece() {
            Some(moves) => betza_analysis::sketch(moves, &self.game.board),
            None => betza_analysis::sketch_in(&self.game, kind),
        };
        self.ask(|diagnostics| {
            let drawn = drawn.map_err(|limit| diagnostics.push(warning(limit))).ok();
            Some(drawn.map(|drawn| Picture::new(drawn, None)))
        })
    }

    /// A piece's moves among friends and foes.
    ///
    /// ```
    /// use betza::{PieceType, Scene, Source};
    ///
    /// let knight = Source::piece("N", "8x8").load().into_result()?;
    /// let picture = knight.draw(PieceType(0), &Scene::at("a1"))?;
    /// assert_eq!(Vec::from_iter(picture.marks.iter().map(|mark| &mark.to)), ["c2", "b3"]);
    /// assert!(picture.to_svg().contains("<svg"));
    /// # Ok::<(), betza::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the scene does not fit the board, or the work passes a limit.
    pub fn draw(&self, kind: PieceType, scene: &Scene) -> Result<Picture, Error> {
        let drawn = draw::piece(&self.game, kind, &scene.on(&self.game, kind)?);
        Ok(Picture::new(drawn.map_err(|fault| Error::new(fault, &self.texts))?, self.offset()))
    }

    /// The drawing of each type, in the order of their numbers. No two are the same.
    pub fn artwork(&self) -> Vec<Artwork> {
        draw::artwork(&self.game).into_iter().map(Artwork::new).collect()
    }

    /// A position of the game.
    pub fn draw_position(&self, position: &Position) -> Picture {
        judged(draw::position(&self.game, &position.setup()), &mut position.clone())
    }

    /// A position with the moves of the piece on a cell: the legal ones, if it is its turn.
    ///
    /// # Errors
    /// If no piece stands there, or the work passes a limit.
    pub fn draw_moves(&self, position: &mut Position, at: &str) -> Result<Picture, Error> {
        let drawn = draw::legal_moves(&self.game, position, scene::cell(at, &self.game.board)?);
        Ok(judged(drawn.map_err(|fault| Error::new(fault, &self.texts))?, position))
    }

    fn ask<T>(&self, question: impl FnOnce(&mut Diagnostics) -> Option<T>) -> Answer<T> {
        let mut diagnostics = Diagnostics::default();
        Answer::new(question(&mut diagnostics), diagnostics, &self.texts)
    }

    fn lone_piece(&self) -> Option<&Moves> {
        self.board.as_ref().map(|_| &self.game.pieces[0].moves[0])
    }

    /// Where the string starts, if all terms are of one.
    fn offset(&self) -> Option<usize> {
        self.lone_piece().map(|moves| moves.span.start)
    }

    fn unknown_piece(&self, word: &str) -> Error {
        let mut sources = Sources::default();
        let span = sources.add("<piece>", word);
        let known = Vec::from_iter(self.game.pieces.iter().map(|piece| piece.name.as_str()));
        let message = format!("{} has no piece `{word}`", self.game.name);
        let fault = Diagnostic::error("unknown-piece", message).at(span);
        let fault = match closest(word, known.iter().copied()) {
            Some(near) => fault.with_suggestion("it has one with a similar name", span, near),
            None => fault.with_note(format!("its pieces are {}", known.join(", "))),
        };
        Error::new(fault, &Texts::new(sources, word))
    }
}

fn warning(limit: Diagnostic) -> Diagnostic {
    Diagnostic { severity: Severity::Warning, ..limit }
}

/// The picture of a position, with a note on how the game stands if there is anything to say.
fn judged(mut drawn: draw::Picture, position: &mut Position) -> Picture {
    let note = match crate::play::standing(position) {
        Ok(standing) => standing.to_string(),
        Err(error) => format!("Not judged: {}", error.findings()[0].message()),
    };
    let after_turn = drawn.notes.iter().position(|note| note.starts_with("To move"));
    if !note.is_empty() {
        drawn.notes.insert(after_turn.map_or(0, |at| at + 1), note);
    }
    Picture::new(drawn, None)
}
