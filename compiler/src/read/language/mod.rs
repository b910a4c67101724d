//! `.betza` files to games.
//!
//! A file and those that it extends are laid over one another, and then read in the order in which
//! their parts depend on each other: board, sides, piece types, set-up, moves, rules, expectations.

mod board;
mod cell_names;
pub mod claims;
mod compass;
mod counters;
mod files;
mod frames;
mod labels;
mod lines;
mod lists;
mod looks;
mod moves;
mod nesting;
mod readings;
mod report;
mod roster;
mod rules;
mod setup;
mod shuffle;
mod sides;
mod strings;
mod zone_names;
mod zones;

use betza_dsl::language::{Statement, Word};
pub use betza_dsl::language::{format, looks_like};
use betza_dsl::{Diagnostic, Diagnostics, Sources, Span};
use betza_runtime::PieceType;
use betza_runtime::data::Setup;

pub use self::board::lattice_links;
use self::cell_names::CellNames;
pub use self::claims::Expectation;
pub use self::compass::{compass, facing};
pub use self::counters::COUNTERS;
use self::counters::Counters;
use self::files::Project;
pub use self::files::{FILES, built_in_name};
use self::lines::Lines;
pub use self::lines::handles;
use self::lists::Lists;
use self::report::Reporter;
use self::roster::Roster;
pub use self::rules::{
    Needs, condition_words, height, parts_of_board, right_of, start_count, too_little,
    usual_captive,
};
use self::sides::Sides;
pub use self::sides::{Images, Seat};
use self::strings::Strings;
use self::zone_names::ZoneNames;
use self::zones::Zones;
use crate::definition::Definition;
pub use crate::name::key;
use crate::read::files::{Files, NoFiles};

/// What a file holds.
#[derive(Clone, Debug)]
pub struct Read {
    /// The game, or the pieces on an empty board.
    pub definition: Definition,
    /// Whether there is a set-up, and so a game to play.
    pub is_game: bool,
    /// The file's own `expect` lines.
    pub expectations: Vec<Expectation>,
    /// The file's own types that are royal only by the ID of an inherited piece, and its name.
    pub heirs: Vec<(PieceType, String)>,
    /// The text of the file.
    pub file: Span,
}

/// Reads a file of the sources. `variant`, if given, must be the name of its game.
pub fn read(
    sources: &mut Sources,
    file: Span,
    files: &mut dyn Files,
    variant: Option<&str>,
    diagnostics: &mut Diagnostics,
) -> Option<Read> {
    let errors = diagnostics.error_count();
    let project = Project::read(sources, file, files, diagnostics);
    let report = Reporter::new(std::mem::take(diagnostics), project.faulty_words());
    let read = define(&project, sources, file, variant, &report);
    *diagnostics = report.into_diagnostics();
    read.filter(|_| diagnostics.error_count() == errors)
}

/// Reads a text of the library. Gives `None`, and no diagnostic, if none has that name.
pub fn built_in(sources: &mut Sources, name: &str, diagnostics: &mut Diagnostics) -> Option<Read> {
    let file = sources.add(built_in_name(name), betza_library::source(name)?);
    read(sources, file, &mut NoFiles, None, diagnostics)
}

/// The steps of reading. Each is given what it needs of those before it.
fn define(
    project: &Project,
    sources: &mut Sources,
    file: Span,
    variant: Option<&str>,
    report: &Reporter,
) -> Option<Read> {
    if project.files[project.root()].statements.is_empty() {
        let message = format!("`{}` defines nothing", sources.name(file));
        return report.fail(Diagnostic::error("no-game", message));
    }
    let lines = Lines::new(project, report);
    let name = game_name(&lines, report).unwrap_or_else(|| file_stem(sources, file));
    check_variant(&name, variant, report);

    // Strings need only the lattice, so their faults are found even if the board has some.
    let base = board::Base::read(&lines, report)?;
    let built = base.build(report);
    if project.incomplete {
        return None;
    }
    let mut strings = Strings::new(project, sources, base.lattice(), report);
    strings.check_own();
    let (board, labels) = built?;

    let zone_names = ZoneNames::new(project);
    let cell_names = CellNames::new(&board, &labels, &zone_names, report);
    let sides = Sides::read(&lines, &board, report)?;
    let zones = Zones::new(cell_names, &sides, report);
    let mut game = Definition::new(name.value, name.span, board.clone());
    game.sides = frames::read(&lines, &zones, report)?;

    let is_game = lines.has_setup();
    let roster = Roster::read(&lines, cell_names, is_game, report)?;
    let lists = Lists::new(&roster, &lines, report);
    let counters = Counters::read(&lines, report);
    game.pieces = roster.definitions();
    looks::read(&lines, &lists, &mut game, report);

    // What a FEN holds depends on the rules, as they do on the set-up. So it is read against a
    // sketch: the game on an empty board.
    let mut sketch = || {
        let (mut game, empty) = (game.clone(), Setup::default());
        let zones = Zones::new(cell_names, &sides, report).with_start(&empty, &lists);
        moves::give(&roster, &mut strings, &zones, &mut game, report);
        rules::read(&lines, &zones, &lists, &counters, &mut strings, &mut game, report);
        game
    };
    let start = setup::read(&lines, &zones, &lists, &counters, &game, &mut sketch, report);
    let zones = zones.with_start(&start, &lists);
    game.start = start.clone();
    shuffle::read(&lines, &sides, &lists, &mut game, report);

    moves::give(&roster, &mut strings, &zones, &mut game, report);
    zones.check_own(project);
    rules::read(&lines, &zones, &lists, &counters, &mut strings, &mut game, report);
    let expectations = claims::read(&lines, &zones, &roster, &mut strings, &game, report);
    let names_royals =
        lines.iter().any(|it| it.is_own && matches!(it.statement, Statement::Royal(_)));
    let mut heirs = roster.replacements();
    heirs.retain(|(kind, _)| game.pieces[kind.index()].royal && !names_royals);
    Some(Read { definition: game, is_game, expectations, heirs, file })
}

fn game_name(lines: &Lines, report: &Reporter) -> Option<Word> {
    let found = lines.single("the game", report, |line| match line.statement {
        Statement::Game { name, .. } if line.is_own => Some(name),
        _ => None,
    });
    found.map(|(_, name)| name.clone())
}

/// The name of a game that does not give itself one.
fn file_stem(sources: &Sources, file: Span) -> Word {
    let path = sources.name(file).rsplit(['/', '\\']).next().unwrap_or_default();
    let stem = path.split(['.', ' ']).next().filter(|stem| !stem.is_empty()).unwrap_or("game");
    Word { value: stem.to_owned(), span: Span::new(file.start, file.start) }
}

fn check_variant(name: &Word, variant: Option<&str>, report: &Reporter) {
    if let Some(variant) = variant.filter(|variant| key(variant) != key(&name.value)) {
        let message = format!("this file holds `{}`, and no `{variant}`", name.value);
        report.push(Diagnostic::error("unknown-name", message).at(name.span));
    }
}
