//! Finds all that is wrong or odd in a file, and says what its pieces mean.

use betza_compiler::board::{Board, Lattice};
use betza_compiler::compile;
use betza_compiler::definition::{Definition, Moves, PieceDefinition};
use betza_compiler::lower::Dialect;
use betza_compiler::read::content::{self, Content, Opened};
use betza_compiler::read::{self, Files, Held, Options, choose, diagram, ini, language};
use betza_dsl::diagram::Page;
use betza_dsl::{Diagnostic, Diagnostics, Recourse, Severity, Sources, Span};
use betza_runtime::PieceType;

use crate::lint;
pub use crate::written::Kind;

/// The most games of one file that are checked in one run.
const GAMES: usize = 1024;

/// What was checked. The findings are among the diagnostics.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The games, in the order of the text.
    pub games: Vec<CheckedGame>,
}

/// A game that was checked.
#[derive(Clone, Debug)]
pub struct CheckedGame {
    /// Its format.
    pub kind: Kind,
    /// Its name.
    pub name: String,
    /// Where it begins.
    pub span: Span,
    /// Its pieces. Of a section, those that it gives a string.
    pub pieces: Vec<CheckedPiece>,
}

/// A piece, and what it means.
#[derive(Clone, Debug)]
pub struct CheckedPiece {
    /// Its label.
    pub id: String,
    /// Its name.
    pub name: String,
    /// Its string, or all of them.
    pub notation: String,
    /// Its moves in words.
    pub meaning: String,
}

/// Reads every game of a file, compiles it, and runs its lints and its `expect` lines.
pub fn check(
    sources: &mut Sources,
    name: &str,
    bytes: &[u8],
    options: &Options,
    files: &mut dyn Files,
    diagnostics: &mut Diagnostics,
) -> Report {
    let opened = Opened::new(sources, name, bytes, diagnostics);
    let games = opened.and_then(|Opened { content, held, .. }| {
        let options = &options.within(held.as_ref(), diagnostics)?;
        let mut games = match content {
            Content::Language(text) => {
                let mut own = held.as_ref().map(|bundle| Held { page: name, bundle });
                let files: &mut dyn Files = if let Some(own) = &mut own { own } else { files };
                let variant = options.variant.as_deref();
                let read = language::read(sources, text, files, variant, diagnostics)?;
                vec![Checker { sources, options, diagnostics }.language(&read)]
            }
            Content::Ini { file, parents, saved } => {
                let variants = ini::Variants::new(sources, &parents, &file, saved, diagnostics)?;
                Checker { sources, options, diagnostics }.sections(&variants, name)?
            }
            Content::Page(page) => Checker { sources, options, diagnostics }.page(&page, name)?,
        };
        if let Some((game, name)) = games.first_mut().zip(held.and_then(|held| held.name)) {
            game.name = name;
        }
        Some(games)
    });
    Report { games: games.unwrap_or_default() }
}

/// As [`check`], for a game of the library.
pub fn check_built_in(
    sources: &mut Sources,
    name: &str,
    options: &Options,
    diagnostics: &mut Diagnostics,
) -> Report {
    let read = read::read_built_in(sources, name, diagnostics);
    let game = read.map(|read| Checker { sources, options, diagnostics }.language(&read));
    Report { games: game.into_iter().collect() }
}

/// Checks a string, on a board if one is given, and says what it means.
pub fn check_piece(
    sources: &mut Sources,
    text: &str,
    board: Option<&Board>,
    options: &Options,
    diagnostics: &mut Diagnostics,
) -> Option<String> {
    let dialect = options.dialect.unwrap_or_default();
    let lattice = board.map_or(Lattice::Square, Board::lattice);
    let moves = read::piece(sources, text, dialect, lattice, diagnostics)?;
    if let Some(Err(fault)) = board.map(|board| compile::piece(&moves, board)) {
        diagnostics.push(fault);
        return None;
    }
    lint::notation::check(&moves, dialect, board, options.target, diagnostics);
    Some(crate::describe(&moves.motion))
}

struct Checker<'a> {
    sources: &'a Sources,
    options: &'a Options,
    diagnostics: &'a mut Diagnostics,
}

impl Checker<'_> {
    fn language(&mut self, read: &language::Read) -> CheckedGame {
        let definition = &read.definition;
        self.strings(definition, Dialect::Diagram);
        if let Some(game) = compile::game(definition, self.diagnostics) {
            if read.is_game {
                lint::game::check(definition, &game, Kind::Language, self.diagnostics);
                lint::language::check(read, game.data(), self.sources, self.diagnostics);
            }
            crate::expect::verify(read, &game, self.diagnostics);
        }
        listed(Kind::Language, definition)
    }

    fn page(&mut self, page: &Page, file: &str) -> Option<Vec<CheckedGame>> {
        let errors = self.diagnostics.error_count();
        let diagrams = page.diagrams(self.diagnostics);
        if diagrams.is_empty() && self.diagnostics.error_count() == errors {
            self.diagnostics.push(nothing_to_check(file));
        }
        let numbers = self.numbers(file, diagrams.len(), |wanted, diagnostics| {
            choose::diagram(&diagrams, file, Some(wanted), diagnostics)
        })?;
        let dialect = self.options.dialect.unwrap_or_default();
        let games = numbers.filter_map(|number| {
            (!self.diagnostics.is_full()).then_some(())?;
            let (title, errors) =
                (choose::title(&diagrams, number, file), self.diagnostics.error_count());
            let definition = diagram::read(
                self.sources,
                page,
                &diagrams[number],
                &title,
                dialect,
                self.diagnostics,
            )?;
            if self.diagnostics.error_count() == errors {
                // A game that passes a limit would take as long again to lint.
                self.game(&definition, Kind::Diagram)?;
            }
            self.strings(&definition, dialect);
            Some(listed(Kind::Diagram, &definition))
        });
        Some(games.collect())
    }

    fn sections(&mut self, variants: &ini::Variants<'_>, file: &str) -> Option<Vec<CheckedGame>> {
        let numbers = self.numbers(file, variants.own().count(), |wanted, diagnostics| {
            choose::section(variants, file, Some(wanted), diagnostics)
        })?;
        let dialect = self.options.dialect.unwrap_or(Dialect::FairyStockfish);
        let games = numbers.map_while(|number| {
            (!self.diagnostics.is_full()).then_some(())?;
            let definition = variants.check(number, dialect, self.diagnostics);
            if let Some(definition) = &definition {
                self.section(definition);
            }
            let strings = variants.strings(number, dialect, self.diagnostics);
            let pieces = strings.into_iter().map(|(key, letter, moves)| {
                self.section_string(&moves, dialect, definition.as_ref().map(|it| &it.board));
                let meaning = crate::describe(&moves.motion);
                CheckedPiece {
                    id: letter.to_owned(),
                    name: key.to_owned(),
                    notation: moves.text,
                    meaning,
                }
            });
            let (name, span) = variants.header(number);
            Some(CheckedGame {
                kind: Kind::Section,
                name: name.to_owned(),
                span,
                pieces: pieces.collect(),
            })
        });
        Some(games.collect())
    }

    /// Which of a file's games to check.
    fn numbers(
        &mut self,
        file: &str,
        count: usize,
        find: impl FnOnce(&str, &mut Diagnostics) -> Option<usize>,
    ) -> Option<std::ops::Range<usize>> {
        if let Some(wanted) = &self.options.variant {
            return find(wanted, self.diagnostics).map(|number| number..number + 1);
        }
        if count > GAMES {
            let message =
                format!("{} has more than the limit of {GAMES} games", choose::called(file));
            let fault = Diagnostic::error("too-many-items", message);
            self.diagnostics.push(fault.with_hint(Recourse::Variant, "checks one of them"));
        }
        (count <= GAMES).then_some(0..count)
    }

    /// Compiles a game and lints it.
    fn game(&mut self, definition: &Definition, kind: Kind) -> Option<()> {
        let game = compile::game(definition, self.diagnostics)?;
        lint::game::check(definition, &game, kind, self.diagnostics);
        Some(())
    }

    /// The same for a section. What points into a built-in parent, which no user can edit, points at
    /// the header instead; and the dead ends of its pieces are the parent's design.
    fn section(&mut self, definition: &Definition) {
        let diagnostics = &mut Diagnostics::default();
        Checker { diagnostics, ..*self }.game(definition, Kind::Section);
        let is_own = |span| self.sources.whole(span) == self.sources.whole(definition.span);
        for mut finding in diagnostics.iter().cloned() {
            if finding.span().is_some_and(|span| !is_own(span)) {
                finding.labels = vec![(definition.span, String::new())];
                if finding.code == "dead-end" {
                    finding.severity = Severity::Note;
                }
            }
            self.diagnostics.push(finding);
        }
    }

    fn strings(&mut self, definition: &Definition, dialect: Dialect) {
        for moves in definition.pieces.iter().flat_map(|piece| &piece.moves) {
            self.string(moves, dialect, Some(&definition.board));
        }
    }

    /// A variants.ini is for one program, and gets no notes on how others would read it.
    fn section_string(&mut self, moves: &Moves, dialect: Dialect, board: Option<&Board>) {
        let diagnostics = &mut Diagnostics::default();
        Checker { diagnostics, ..*self }.string(moves, dialect, board);
        let matters = |it: &&Diagnostic| it.severity != Severity::Note || it.code == "lint-limit";
        self.diagnostics.extend(diagnostics.iter().filter(matters).cloned());
    }

    /// Lints a string, unless it is one that a name stands for and the author never wrote.
    fn string(&mut self, moves: &Moves, dialect: Dialect, board: Option<&Board>) {
        if !moves.text.is_empty() && self.sources.text(moves.span) == moves.text {
            lint::notation::check(moves, dialect, board, self.options.target, self.diagnostics);
        }
    }
}

fn nothing_to_check(file: &str) -> Diagnostic {
    let message = format!("nothing to check: {} defines no game", choose::called(file));
    Diagnostic::warning("nothing-to-check", message).with_note(content::KINDS)
}

fn listed(kind: Kind, definition: &Definition) -> CheckedGame {
    let row = |(kind, piece): (PieceType, &PieceDefinition)| {
        let strings: Vec<&str> = piece.moves.iter().map(|moves| moves.text.as_str()).collect();
        CheckedPiece {
            id: piece.id.clone(),
            name: piece.name.clone(),
            notation: strings.join(" "),
            meaning: crate::describe_piece(definition, kind).join(" "),
        }
    };
    let (name, span) = (definition.name.clone(), definition.span);
    CheckedGame {
        kind,
        name,
        span,
        pieces: definition.piece_types().zip(&definition.pieces).map(row).collect(),
    }
}
