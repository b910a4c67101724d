//! From a file, a name or a string to what it defines. A file's kind is told from its content.

pub mod bundle;
pub mod choose;
pub mod content;
pub mod diagram;
pub mod disk;
mod files;
pub mod ini;
mod key;
pub mod language;
mod options;
pub mod regions;
mod word;

use betza_dsl::{Diagnostic, Diagnostics, Recourse, Sources, closest};
use content::{Content, Opened};
pub use files::{Files, Held, NoFiles};
pub use options::Options;

use crate::board::Lattice;
use crate::definition::{Definition, Moves};
use crate::library;
use crate::lower::{self, Dialect, Names};

/// The game that a file defines.
pub fn file(
    sources: &mut Sources,
    name: &str,
    bytes: &[u8],
    options: &Options,
    files: &mut dyn Files,
    diagnostics: &mut Diagnostics,
) -> Option<Definition> {
    let errors = diagnostics.error_count();
    let no_game = || {
        let message = format!("{} defines no game", choose::called(name));
        Diagnostic::error("no-game", message).with_note(content::KINDS)
    };
    let Opened { content, text, held } = Opened::new(sources, name, bytes, diagnostics)?;
    let options = &options.within(held.as_ref(), diagnostics)?;
    let variant = options.variant.as_deref();
    let (mut game, cut) = match content {
        Content::Language(text) => {
            let mut own = held.as_ref().map(|bundle| Held { page: name, bundle });
            let files = &mut bundle::Recorder::new(own.as_mut().map_or(files, |own| own));
            let game = language::read(sources, text, files, variant, diagnostics)?.definition;
            let cut = bundle::of_language(&game, sources.name(text), sources.text(text), files);
            (game, cut)
        }
        Content::Ini { file, parents, saved } => {
            let variants = ini::Variants::new(sources, &parents, &file, saved, diagnostics)?;
            let number = choose::section(&variants, name, variant, diagnostics)?;
            let dialect = options.dialect.unwrap_or(Dialect::FairyStockfish);
            let game = variants.read(number, dialect, diagnostics)?;
            let cut = bundle::of_section(&game, sources, text, &file, &variants, number);
            (game, cut)
        }
        Content::Page(page) => {
            let diagrams = page.diagrams(diagnostics);
            if diagrams.is_empty() && diagnostics.error_count() == errors {
                diagnostics.push(no_game());
            }
            let number = choose::diagram(&diagrams, name, variant, diagnostics)?;
            let (title, dialect) =
                (choose::title(&diagrams, number, name), options.dialect.unwrap_or_default());
            let chosen = &diagrams[number];
            let game = diagram::read(sources, &page, chosen, &title, dialect, diagnostics)?;
            let cut = bundle::of_diagram(&game, chosen);
            (game, cut)
        }
    };
    bundle::keep(&mut game, held, cut, options.dialect, sources, diagnostics);
    diagnostics.extend(game.pieces.is_empty().then(no_game));
    (diagnostics.error_count() == errors).then_some(game)
}

/// A game of the library.
pub fn built_in(
    sources: &mut Sources,
    name: &str,
    diagnostics: &mut Diagnostics,
) -> Option<Definition> {
    let language::Read { definition: mut game, file, .. } =
        read_built_in(sources, name, diagnostics)?;
    let cut = bundle::of_text(&game.name, sources.text(file));
    game.rules.source = Some(cut.into());
    Some(game)
}

/// A game of the library, with its expectations.
pub fn read_built_in(
    sources: &mut Sources,
    name: &str,
    diagnostics: &mut Diagnostics,
) -> Option<language::Read> {
    let games = betza_library::GAMES.iter().copied();
    if let Some(name) = games.clone().find(|known| known.eq_ignore_ascii_case(name)) {
        return language::built_in(sources, name, diagnostics);
    }
    let fault = Diagnostic::error("unknown-game", format!("`{name}` is not a built-in game"));
    diagnostics.push(match closest(name, games) {
        Some(known) => fault.with_note(format!("`{known}` is one")),
        None => fault.with_hint(Recourse::List, "shows them"),
    });
    None
}

/// The moves of a string, or of the library's piece with that name. A name is never read as a
/// string in a dialect that passes over letters, nor a good string as a name.
pub fn piece(
    sources: &mut Sources,
    text: &str,
    dialect: Dialect,
    lattice: Lattice,
    diagnostics: &mut Diagnostics,
) -> Option<Moves> {
    let could_be_name = text.chars().all(|it| it.is_alphanumeric() || " -_,./'()+&".contains(it));
    let (mut text, mut dialect) = (text, dialect);
    if could_be_name && !word::is_string(text, lattice) {
        if let Some(named) = library::piece(text, lattice) {
            (text, dialect) = (&named.notation, Dialect::Diagram);
        } else if let Some(unknown) = word::unknown(sources, text, dialect, lattice) {
            diagnostics.push(unknown);
            return None;
        }
    }
    let span = sources.add("<piece>", text);
    let find = |name: &str| {
        let notation = &library::piece(name, lattice)?.notation;
        lower::motion(notation, 0, Dialect::Diagram, lattice, &mut Diagnostics::default())
    };
    // Most strings name no piece, and need not wait for the library to be read.
    let known: Vec<_> =
        if text.contains('{') { library::names(lattice).collect() } else { Vec::new() };
    let names = Names { find: &find, known: &known };
    let motion = lower::motion_with(text, span.start, dialect, lattice, &names, diagnostics)?;
    Some(Moves { text: text.to_owned(), span, motion, confinements: Vec::new() })
}
