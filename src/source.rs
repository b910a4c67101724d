//! What to read, and how.

use std::io::Read;
use std::path::PathBuf;

use betza_analysis::check;
use betza_compiler::lower::Dialect;
use betza_compiler::read::disk::{self, Disk};
use betza_compiler::read::{self, Files, NoFiles, Options};
use betza_compiler::shuffle::Deal;
use betza_dsl::text::embedded::is_page;
use betza_dsl::{Diagnostic, text};
use betza_export::Format;
use betza_runtime::{Game, MoveList, Position};

use crate::answer::{Answer, Error, Reading};
use crate::check::Report;
use crate::definition::Definition;
use crate::finding::Finding;
use crate::library;
use crate::notation::Notation;
use crate::play::Line;
use crate::spell::{self, Formatted, Style};
use crate::stored::Stored;

/// A game or a piece, and how to read it. Nothing is read until something is asked of it.
#[derive(Clone, Debug)]
pub struct Source {
    origin: Origin,
    /// What findings call it.
    name: String,
    options: Options,
    ignores_unplayed: bool,
    deal: Option<Deal>,
}

#[derive(Clone, Debug)]
enum Origin {
    BuiltIn(String),
    File(PathBuf),
    Text(Vec<u8>),
    Stream(Result<Vec<u8>, Diagnostic>),
    Piece(Notation),
}

/// What a source is, once its file has been read.
enum Input<'a> {
    BuiltIn(&'a str),
    /// A file's bytes, and the disk if it may import from there.
    File(Vec<u8>, Option<Disk>),
    Piece(Notation),
}

impl Source {
    /// A game of the library.
    ///
    /// ```
    /// let xiangqi = betza::Source::built_in("xiangqi").compile()?;
    /// assert_eq!(xiangqi.start().perft(2), Ok(1920));
    /// # Ok::<(), betza::Error>(())
    /// ```
    pub fn built_in(name: &str) -> Source {
        Source::new(Origin::BuiltIn(name.to_owned()), name)
    }

    /// A `.betza` file, an Interactive Diagram definition or a page that holds one, a variants.ini,
    /// or a [rules page](Definition::page). The kind is told from the content. A `tables` or `json`
    /// export can be played, but not loaded.
    pub fn file(path: impl Into<PathBuf>) -> Source {
        let path = path.into();
        Source::new(Origin::File(path.clone()), &path.display().to_string())
    }

    /// The content of such a file. It can import only from the library, so it reads no file.
    pub fn text(text: impl AsRef<[u8]>) -> Source {
        Source::new(Origin::Text(text.as_ref().to_vec()), "text")
    }

    /// A file whose content comes from elsewhere, such as standard input or an editor. The stream
    /// is read at once, up to the limit on a file's size. Its imports lie beside `path`.
    pub fn stream(path: &str, content: &mut dyn Read) -> Source {
        Source::new(Origin::Stream(disk::stream(path, content)), path)
    }

    /// A piece by its string or its name in the library, on a board such as `12x8` or `hex6`. It
    /// compiles to a game with an empty board and one type, whose symbols in FEN are `X` and `x`.
    ///
    /// ```
    /// let griffon = betza::Source::piece("[F?R]", "8x8").compile()?;
    /// assert_eq!(griffon.position("8/8/8/8/3X4/8/8/8 w")?.count_moves(), Ok(24));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn piece(notation: &str, board: &str) -> Source {
        Notation::new(notation).board(board).into()
    }

    /// Gives findings another name for a [`Source::text`]. One in angle brackets, such as
    /// `<text>`, reads as "the text" in a sentence.
    #[must_use]
    pub fn named(self, name: &str) -> Source {
        Source { name: name.to_owned(), ..self }
    }

    /// Picks one game of a file that has several: a section's name, or a diagram's name or number.
    ///
    /// ```
    /// let ini = "[one:chess]\ncustomPiece1 = n:C\n[two:chess]\ndoubleStep = false";
    /// let two = betza::Source::text(ini).variant("two").compile()?;
    /// assert_eq!(two.start().count_moves(), Ok(12));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn variant(mut self, name: &str) -> Source {
        self.options.variant = Some(name.to_owned());
        self
    }

    /// Reads the strings of a piece or a file as another program does.
    ///
    /// ```
    /// use betza::{Dialect, Source};
    ///
    /// // XBoard makes no rider by doubling.
    /// let knight = Source::piece("NN", "8x8").dialect(Dialect::XBoard).compile()?;
    /// assert_eq!(knight.position("8/8/8/8/8/8/8/X7 w")?.count_moves(), Ok(2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn dialect(mut self, dialect: Dialect) -> Source {
        self.options.dialect = Some(dialect);
        self
    }

    /// Makes a check warn where this program would read a string differently.
    #[must_use]
    pub fn target(mut self, dialect: Dialect) -> Source {
        self.options.target = Some(dialect);
        self
    }

    /// Goes on without the rules of a diagram or a variants.ini that `betza` does not play.
    #[must_use]
    pub fn ignore_unplayed(self) -> Source {
        Source { ignores_unplayed: true, ..self }
    }

    /// Starts a game that is shuffled from one of its deals, in place of the listed set-up.
    ///
    /// ```
    /// use betza::{Deal, Source};
    ///
    /// let game = Source::built_in("chess960").deal(Deal::Number(0)).compile()?;
    /// assert!(game.start().fen().starts_with("bbqnnrkr/"));
    /// # Ok::<(), betza::Error>(())
    /// ```
    #[must_use]
    pub fn deal(self, deal: Deal) -> Source {
        Source { deal: Some(deal), ..self }
    }

    /// The game or the piece as its author defined it, to explain, draw or export. A rule that
    /// `betza` does not play is an error.
    pub fn load(&self) -> Answer<Definition> {
        Answer::from(self.input()).and_then(|input| match &input {
            Input::File(bytes, _) if Stored::of(bytes).is_some() => {
                let message = format!("`{}` is compiled already", self.name);
                let note = "it can be played, but all else needs the game's definition";
                let fault = Diagnostic::error("bad-tables", message).with_note(note);
                Err(Error::unplaced(fault)).into()
            }
            _ => self.define(input),
        })
    }

    /// The game, ready to play.
    ///
    /// # Errors
    /// If the source has faults, passes a limit, or has a rule that `betza` does not play.
    pub fn compile(&self) -> Result<Game, Error> {
        self.game().into_result()
    }

    /// As [`Source::compile`], with the warnings.
    pub fn game(&self) -> Answer<Game> {
        self.build(Definition::compile)
    }

    /// The position at the end of a line, to ask a few questions of. It is ready sooner than one of
    /// a compiled game and is slower in play, since it has lookup tables only if it needs them.
    pub fn position(&self, line: &Line) -> Answer<Position> {
        let playable = |game: &Game| {
            line.position(game).and_then(|mut position| {
                let listed = position.legal_moves(&mut MoveList::new());
                listed.map(|()| position).map_err(Error::from).into()
            })
        };
        self.build(Definition::walking).and_then(|game| {
            let answer = playable(&game);
            // Tables need none of the steps that a walk may run out of.
            let ran_out = answer.findings.iter().any(|it| it.code() == "too-many-moves");
            ran_out.then(|| game.tabled()).flatten().map_or(answer, |game| playable(&game))
        })
    }

    /// The game in another format. [`Definition::export`] gives the warnings too.
    ///
    /// ```
    /// use betza::{Format, Game, Source};
    ///
    /// let tables = Source::built_in("minishogi").export(Format::Tables)?;
    /// assert_eq!(Game::from_tables(&tables)?.start().count_moves(), Ok(14));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Source::compile`], and if the format cannot hold the game exactly.
    pub fn export(&self, format: Format) -> Result<Vec<u8>, Error> {
        self.load().and_then(|definition| definition.export(format)).into_result()
    }

    /// Every finding, lints and failed `expect` lines included.
    pub fn check(&self) -> Vec<Finding> {
        self.report().findings
    }

    /// As [`Source::check`], with what was checked: every game of a file, with its pieces in words.
    pub fn report(&self) -> Report {
        let (mut reading, options) = (Reading::default(), &self.options);
        let input = reading.keep(self.read());
        let Reading { sources, diagnostics } = &mut reading;
        let checked = match input {
            None => check::Report::default(),
            Some(Input::Piece(notation)) => return notation.report(options.target),
            Some(Input::BuiltIn(name)) => {
                check::check_built_in(sources, name, options, diagnostics)
            }
            Some(Input::File(bytes, mut disk)) => {
                let files: &mut dyn Files =
                    if let Some(disk) = &mut disk { disk } else { &mut NoFiles };
                check::check(sources, &self.name, &bytes, options, files, diagnostics)
            }
        };
        Report::new(checked, None, reading, &self.name)
    }

    /// A `.betza` file in the standard layout, or a piece in its canonical spelling.
    ///
    /// ```
    /// let formatted = betza::Source::text("game   g extends chess").format().into_result()?;
    /// assert_eq!(formatted.text, "game g extends chess\n");
    /// # Ok::<(), betza::Error>(())
    /// ```
    pub fn format(&self) -> Answer<Formatted> {
        Answer::from(self.input()).and_then(|input| match input {
            Input::BuiltIn(name) => Answer::from(library::source(name))
                .and_then(|text| spell::format_file(name, text.as_bytes())),
            Input::File(bytes, _) if text::decode(&bytes).is_ok_and(|it| is_page(&it)) => {
                let message = format!("`{}` is a rules page, and not a .betza file", self.name);
                let note = "format the source, and write the page again";
                Err(Error::unplaced(Diagnostic::error("bad-page", message).with_note(note))).into()
            }
            Input::File(bytes, _) => spell::format_file(&self.name, &bytes),
            Input::Piece(notation) => notation.format(Style::Short),
        })
    }

    pub(crate) fn has_variant(&self) -> bool {
        self.options.variant.is_some()
    }

    fn new(origin: Origin, name: &str) -> Source {
        let name = name.to_owned();
        Source { origin, name, options: Options::default(), ignores_unplayed: false, deal: None }
    }

    fn has_no_deals(&self) -> Error {
        let message = format!("`{}` has no shuffle, and so only one set-up", self.name);
        Error::unplaced(Diagnostic::error("bad-deal", message))
    }

    fn input(&self) -> Result<Input<'_>, Error> {
        self.read().map_err(Error::unplaced)
    }

    fn read(&self) -> Result<Input<'_>, Diagnostic> {
        let mut disk = Disk::default();
        Ok(match &self.origin {
            Origin::BuiltIn(name) => Input::BuiltIn(name),
            Origin::File(path) => Input::File(disk.file(path)?, Some(disk)),
            Origin::Text(bytes) => Input::File(bytes.clone(), None),
            Origin::Stream(bytes) => Input::File(bytes.clone()?, Some(disk)),
            Origin::Piece(notation) => Input::Piece(match self.options.dialect {
                Some(dialect) => notation.clone().dialect(dialect),
                None => notation.clone(),
            }),
        })
    }

    fn build(&self, compile: fn(&Definition) -> Answer<Game>) -> Answer<Game> {
        Answer::from(self.input()).and_then(|input| {
            let stored = if let Input::File(bytes, _) = &input { Stored::of(bytes) } else { None };
            match stored {
                Some(_) if self.deal.is_some() => Err(self.has_no_deals()).into(),
                Some(stored) => stored.game(&self.name).map_err(Error::unplaced).into(),
                None => self.define(input).and_then(|definition| compile(&definition)),
            }
        })
    }

    fn define(&self, input: Input<'_>) -> Answer<Definition> {
        let mut reading = Reading::default();
        let Reading { sources, diagnostics } = &mut reading;
        let (mut game, paths) = match input {
            Input::Piece(_) if self.deal.is_some() => return Err(self.has_no_deals()).into(),
            Input::Piece(notation) => return notation.load(),
            Input::BuiltIn(name) => (read::built_in(sources, name, diagnostics), Vec::new()),
            Input::File(bytes, mut disk) => {
                let files: &mut dyn Files =
                    if let Some(disk) = &mut disk { disk } else { &mut NoFiles };
                let game =
                    read::file(sources, &self.name, &bytes, &self.options, files, diagnostics);
                (game, disk.unwrap_or_default().read)
            }
        };
        if let Some(game) = game.as_mut().filter(|_| self.deal.is_some()) {
            if game.shuffle.stages.is_empty() {
                return Err(self.has_no_deals()).into();
            }
            game.shuffle.deal = self.deal;
        }
        // A rules page that says what it leaves out is of the game without those rules.
        let source = game.as_ref().and_then(|game| game.rules.source.as_ref());
        if !self.ignores_unplayed && !source.is_some_and(|source| source.ignores_unplayed) {
            diagnostics.refuse_unplayed();
        }
        reading.finish(&self.name, game, |game, texts| Definition::of_game(game, paths, texts))
    }
}

impl From<Notation> for Source {
    fn from(notation: Notation) -> Source {
        let name = notation.text.clone();
        Source::new(Origin::Piece(notation), &name)
    }
}
