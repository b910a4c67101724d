//! Diagram definitions and variants.ini: reading them, checking them and writing them.

mod check;
mod diagram_rules;
mod diagrams;
mod engine;
mod exported_rules;
mod exports;
mod fen;
mod mixes;
mod published;
mod saved;
mod sections;

use betza_compiler::definition::Definition;
use betza_compiler::{compile, read};
use betza_dsl::{Diagnostics, Sources};
use betza_runtime::{Game, Position};

/// The definition in a file, and the codes of the findings about it.
fn read(file: impl AsRef<[u8]>, variant: Option<&str>) -> (Option<Definition>, Vec<&'static str>) {
    let options = read::Options { variant: variant.map(str::to_owned), ..read::Options::default() };
    let (mut sources, mut found) = (Sources::default(), Diagnostics::default());
    let game =
        read::file(&mut sources, "game", file.as_ref(), &options, &mut read::NoFiles, &mut found);
    (game, found.into_sorted().iter().map(|finding| finding.code).collect())
}

/// The definition in a file, or of the built-in game with that name.
#[track_caller]
fn definition(file: &str) -> Definition {
    let built_in = read::built_in(&mut Sources::default(), file, &mut Diagnostics::default());
    built_in.unwrap_or_else(|| {
        let (game, codes) = read(file, None);
        game.unwrap_or_else(|| panic!("{codes:?} in\n{file}"))
    })
}

#[track_caller]
fn compiled(definition: &Definition) -> Game {
    let mut found = Diagnostics::default();
    compile::game(definition, &mut found).unwrap_or_else(|| panic!("{found:?}"))
}

/// The position of a file's game after some moves.
#[track_caller]
fn after(file: &str, moves: &str) -> Position {
    let mut position = compiled(&definition(file)).start();
    for text in moves.split_whitespace() {
        let played = position.parse_move(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        position.play(&played);
    }
    position
}

/// The legal moves that begin with a text, after some moves, sorted and parted by spaces.
#[track_caller]
fn moves(file: &str, played: &str, beginning: &str) -> String {
    let named = after(file, played).named_moves().unwrap().into_iter();
    let mut names: Vec<_> =
        named.map(|(name, _)| name).filter(|it| it.starts_with(beginning)).collect();
    names.sort();
    names.join(" ")
}

/// The codes of all that `check` finds in a file, in the order of the text, but for the audit of
/// its opening.
fn findings(file: impl AsRef<[u8]>) -> Vec<&'static str> {
    let (mut sources, mut found) = (Sources::default(), Diagnostics::default());
    let options = read::Options::default();
    betza_analysis::check::check(
        &mut sources,
        "game",
        file.as_ref(),
        &options,
        &mut read::NoFiles,
        &mut found,
    );
    let codes = found.into_sorted().into_iter().map(|finding| finding.code);
    codes.filter(|code| !code.starts_with("opening-")).collect()
}
