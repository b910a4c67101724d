//! What each fuzz target does with its bytes. None may panic, whatever they are.
//!
//! The tests run these too, on the inputs in `tests/data/fuzz/`.

mod lsp;

use std::sync::LazyLock;
use std::time::Duration;

use betza::engine::{Engine, Input, Link};
use betza::play::{Line, Perft, Pgn, Replay, Suite};
use betza::{MoveNotation, Source};
use betza_analysis::probe::{Probe, Scene};
use betza_analysis::spell::{self, Style};
use betza_compiler::board::Board;
use betza_compiler::compile;
use betza_compiler::definition::Definition;
use betza_compiler::lower::Dialect;
use betza_compiler::read::{self, NoFiles, Options, language};
use betza_dsl::{Diagnostics, Sources};
use betza_export::Format;
use betza_runtime::{Cell, Game, PieceType, Position, Side, stored};

pub use self::lsp::lsp;

/// Small, so that each run is quick.
const BOARDS: [&str; 5] = ["5x5", "hex3", "3x3x3", "4x4:torus", "5x3:mobius"];

/// Larger games are only read, since compiling them would leave time for few runs.
const PLAYED_CELLS: usize = 100;

/// Games with each kind of state that a FEN holds.
const NAMES: [&str; 5] =
    ["chess", "crazyhouse", "minishogi", "altorth-liu-taijitu", "altorth-loonybird-3p"];

static GAMES: LazyLock<[Game; 5]> = LazyLock::new(|| {
    NAMES.map(|name| {
        let diagnostics = &mut Diagnostics::default();
        let definition = read::built_in(&mut Sources::default(), name, diagnostics).unwrap();
        compile::game(&definition, diagnostics).unwrap()
    })
});

/// A byte that picks a dialect and a board, then a string: read, linted, spelt and explained.
pub fn notation(bytes: &[u8]) {
    let Some((dialect, board, text)) = piece(bytes) else { return };
    with_report(|sources, diagnostics| {
        let options = Options { dialect: Some(dialect), ..Options::default() };
        betza_analysis::check::check_piece(sources, text, Some(&board), &options, diagnostics);
        let moves = read::piece(sources, text, dialect, board.lattice(), diagnostics)?;
        _ = betza_analysis::sketch(&moves, &board);
        betza_analysis::explain(sources, &Definition::of_piece(moves, board.clone()), PieceType(0));
        for style in [Style::Short, Style::Brackets] {
            spell::canonical(text, dialect, board.lattice(), style);
        }
        Some(())
    });
}

/// The same input as [`notation`]: compiled, moved among other pieces, and exported.
pub fn compile(bytes: &[u8]) {
    let Some((dialect, board, text)) = piece(bytes) else { return };
    with_report(|sources, diagnostics| {
        let moves = read::piece(sources, text, dialect, board.lattice(), diagnostics)?;
        let (friends, foes) = (vec![Cell(2), Cell(8)], vec![Cell(1), Cell(6), Cell(12)]);
        let scene = Scene { at: Cell(7), side: Side::WHITE, unmoved: true, friends, foes };
        Probe::new(&moves, &board).ok()?.moves(&scene).ok()?;
        let format = Format::ALL[text.len() % Format::ALL.len()];
        betza_export::write(&Definition::of_piece(moves, board), format, true, diagnostics)
            .map(drop)
    });
}

/// A `.betza` file: formatted, which must be stable, and played.
pub fn language(bytes: &[u8]) {
    if let Some(formatted) = str::from_utf8(bytes).ok().and_then(language::format) {
        assert_eq!(language::format(&formatted).as_ref(), Some(&formatted));
    }
    play_file(bytes);
}

/// The rest of an Interactive Diagram definition: checked and played.
pub fn diagram(bytes: &[u8]) {
    check_file(&[b"files=6\nranks=6\n", bytes].concat());
}

/// The rest of a variants.ini section: checked and played.
pub fn ini(bytes: &[u8]) {
    check_file(&[b"[fuzz", bytes].concat());
}

/// A byte that picks a game, then a FEN, and moves on the lines after it.
pub fn fen(bytes: &[u8]) {
    let Some((game, text)) = game(bytes) else { return };
    let mut lines = text.lines();
    let Ok(mut position) = game.position(lines.next().unwrap_or_default()) else { return };
    for line in lines {
        if let Ok(parsed) = position.parse_move(line) {
            position.play(&parsed);
        }
    }
    let fen = position.fen();
    let read = game.position(&fen).unwrap();
    assert_eq!(read.fen(), fen);
    play(read);
}

/// A byte that picks a game, then moves in any notation. What is played must read back in each.
pub fn moves(bytes: &[u8]) {
    let Some((game, text)) = game(bytes) else { return };
    let answer = Replay::of(game, &Line::new(None, &[text]));
    answer.findings.iter().for_each(|finding| drop(finding.to_string()));
    let Some(replay) = answer.value else { return };
    for notation in [MoveNotation::Own, MoveNotation::San, MoveNotation::Uci] {
        let again = Line::new(None, &[&replay.to_text(notation)]).play(game).unwrap();
        assert_eq!(Some(&again.fen()), replay.plies.last().map(|ply| &ply.fen));
    }
}

/// A PGN file of chess: replayed and written.
pub fn pgn(mut bytes: &[u8]) {
    let Ok(pgn) = Pgn::stream("fuzz", &mut bytes) else { return };
    for answer in pgn.replay(&Source::built_in("chess"), &Line::default()) {
        answer.findings.iter().for_each(|finding| drop(finding.to_string()));
        answer.value.iter().for_each(|replay| drop(replay.to_pgn(MoveNotation::San)));
    }
}

/// A byte that picks a game, then an EPD file, of which the first ply is counted.
pub fn epd(bytes: &[u8]) {
    let Some((game, text)) = game(bytes) else { return };
    let Ok(suite) = Suite::stream("fuzz", &mut text.as_bytes()) else { return };
    for answer in suite.run(game, &Perft::new(1)) {
        answer.findings.iter().for_each(|finding| drop(finding.to_string()));
    }
}

/// A byte that picks a game, then an engine's commands in either protocol.
pub fn engine(bytes: &[u8]) {
    static ENGINES: LazyLock<[Engine; 5]> = LazyLock::new(|| {
        NAMES.map(|name| Engine::of(&Source::built_in(name)).into_result().unwrap())
    });
    let Some((&choice, text)) = bytes.split_first() else { return };
    let text = String::from_utf8_lossy(text);
    // A large hash table would pass the fuzzer's limit on memory, and is no fault.
    let is_small =
        |line: &&str| !["hash", "memory"].iter().any(|it| line.to_lowercase().contains(it));
    let lines =
        text.lines().filter(|line| is_small(line) || line.matches(char::is_numeric).count() < 3);
    let lines = Vec::from_iter(["setoption name Hash value 1"].into_iter().chain(lines.take(64)));
    ENGINES[usize::from(choice) % ENGINES.len()]
        .serve(&mut Script { lines: lines.into_iter(), ticks: 0 });
}

/// Commands, and a clock that runs so fast that each search is soon told to end.
struct Script<'a> {
    lines: std::vec::IntoIter<&'a str>,
    ticks: u32,
}

impl Link for Script<'_> {
    fn receive(&mut self, waits: bool) -> Input {
        match self.ticks % 3 {
            1 if !waits => Input::Nothing,
            _ => Input::Line(self.lines.next().unwrap_or("quit").to_owned()),
        }
    }

    fn send(&mut self, line: &str) {
        assert!(!line.contains(['\n', '\r']), "{line:?}");
    }

    fn now(&mut self) -> Duration {
        self.ticks += 1;
        Duration::from_millis(10) * self.ticks
    }
}

/// A `tables` file without its magic bytes and checksum, which would stop nearly every change.
pub fn tables(bytes: &[u8]) {
    let mut file = [stored::MAGIC, bytes].concat();
    file.extend(crc32fast::hash(&file).to_le_bytes());
    if let Ok(game) = Game::from_tables(&file) {
        play(game.start());
    }
}

fn game(bytes: &[u8]) -> Option<(&'static Game, &str)> {
    let (&choice, text) = bytes.split_first()?;
    Some((&GAMES[usize::from(choice) % GAMES.len()], str::from_utf8(text).ok()?))
}

fn piece(bytes: &[u8]) -> Option<(Dialect, Board, &str)> {
    let (&choice, text) = bytes.split_first()?;
    let dialect = Dialect::ALL[usize::from(choice) % Dialect::ALL.len()];
    let board = Board::parse(BOARDS[usize::from(choice) % BOARDS.len()]).unwrap();
    Some((dialect, board, str::from_utf8(text).ok()?))
}

/// Does some work, and renders what it found.
fn with_report(work: impl FnOnce(&mut Sources, &mut Diagnostics) -> Option<()>) {
    let (mut sources, mut diagnostics) = Default::default();
    work(&mut sources, &mut diagnostics);
    diagnostics.iter().for_each(|found| drop(found.render(&sources)));
}

fn check_file(bytes: &[u8]) {
    if play_file(bytes) {
        with_report(|sources, diagnostics| {
            betza_analysis::check::check(
                sources,
                "fuzz",
                bytes,
                &Options::default(),
                &mut NoFiles,
                diagnostics,
            );
            Some(())
        });
    }
}

/// Reads a file, and plays it if its board is small. Tells whether it was faulty or small.
fn play_file(bytes: &[u8]) -> bool {
    let mut is_quick = true;
    with_report(|sources, diagnostics| {
        let definition =
            read::file(sources, "fuzz", bytes, &Options::default(), &mut NoFiles, diagnostics);
        assert!(definition.is_some() || diagnostics.has_errors(), "refused with no error");
        let definition = definition?;
        is_quick = definition.board.len() <= PLAYED_CELLS;
        play(is_quick.then(|| compile::game(&definition, diagnostics))??.start());
        Some(())
    });
    is_quick
}

/// Plays a short line and takes it back.
fn play(mut position: Position) {
    let start = position.fen();
    for ply in 0..6 {
        let Ok(moves) = position.named_moves() else { break };
        assert_eq!(position.count_moves(), Ok(moves.len()));
        let Some((_, made)) = moves.get(ply * 7 % moves.len().max(1)) else { break };
        position.play(made);
    }
    while position.undo() {}
    assert_eq!(position.fen(), start);
}
