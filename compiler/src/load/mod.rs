//! From a file, a name or a string to what it defines. A file's kind is told from its content.

mod choose;

use betza_dsl::{Diagnostic, Diagnostics, Sources};

use crate::board::Lattice;
use crate::definition::{Definition, Moves};
use crate::diagram;
use crate::lower::{self, Dialect};

/// Gives the files that a file imports.
pub trait Files {
    /// Reads `path`, as it is written in the file named `from`. Gives a name that identifies the
    /// file and its bytes, or the reason why it cannot be read.
    fn read(&mut self, from: &str, path: &str) -> Result<(String, Vec<u8>), String>;
}

/// For text that stands alone.
#[derive(Clone, Copy, Debug)]
pub struct NoFiles;

impl Files for NoFiles {
    fn read(&mut self, _from: &str, _path: &str) -> Result<(String, Vec<u8>), String> {
        Err("only built-in files can be read here".to_owned())
    }
}

/// How to read a file.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Which of the file's games: a section's name, or a diagram's name or number.
    pub variant: Option<String>,
    /// The dialect of its strings, in place of the one that its kind has.
    pub dialect: Option<Dialect>,
    /// The program that is to read its strings too. Where that differs, `check` warns.
    pub target: Option<Dialect>,
}

/// The game that a file defines.
pub fn file(
    sources: &mut Sources,
    name: &str,
    bytes: &[u8],
    options: &Options,
    _files: &mut dyn Files,
    diagnostics: &mut Diagnostics,
) -> Option<Definition> {
    let errors = diagnostics.error_count();
    let variant = options.variant.as_deref();
    let text = betza_dsl::text::decode(bytes).map_err(|fault| diagnostics.push(fault)).ok()?;
    let span = sources.add(name, text);
    let page = betza_dsl::diagram::Page::new(sources.text(span), span.start);
    let diagrams = page.diagrams(diagnostics);
    if diagrams.is_empty() {
        diagnostics.push(Diagnostic::error("no-game", format!("`{name}` defines no game")));
    }
    let number = choose::diagram(&diagrams, name, variant, diagnostics)?;
    let (title, dialect) =
        (choose::title(&diagrams, number, name), options.dialect.unwrap_or_default());
    let game = diagram::read(sources, &page, &diagrams[number], &title, dialect, diagnostics)?;
    (diagnostics.error_count() == errors).then_some(game)
}

/// A game of the library.
pub fn built_in(
    _sources: &mut Sources,
    name: &str,
    diagnostics: &mut Diagnostics,
) -> Option<Definition> {
    diagnostics.push(Diagnostic::error("unknown-game", format!("`{name}` is not a built-in game")));
    None
}

/// The moves of a string, or of the library's piece with that name.
pub fn piece(
    sources: &mut Sources,
    text: &str,
    dialect: Dialect,
    lattice: Lattice,
    diagnostics: &mut Diagnostics,
) -> Option<Moves> {
    let span = sources.add("<piece>", text);
    let motion = lower::motion(text, span.start, dialect, lattice, diagnostics)?;
    Some(Moves { text: text.to_owned(), span, motion, confinements: Vec::new() })
}
