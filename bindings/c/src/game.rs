//! Loading games.

use std::ffi::{CString, c_char, c_void};
use std::mem::MaybeUninit;
use std::slice;

use betza::{Finding, Source};

use crate::arguments::{create, optional_text, required, required_text};
use crate::guard::guard;
use crate::message::{c_string, fail, of_error};
use crate::status::Status;

/// A flag: go on without the rules of a diagram or a variants.ini that betza does not play.
pub const BTZ_IGNORE_UNPLAYED: u32 = 1;

/// A compiled game. It never changes, so threads may share it.
pub struct Game {
    pub(crate) inner: betza::Game,
    pub(crate) names: Names,
}

/// Compiles a built-in game, such as "xiangqi".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn btz_game_built_in(
    name: *const c_char,
    game: Option<&mut MaybeUninit<Option<Box<Game>>>>,
) -> Status {
    // SAFETY: The header asks for a string.
    let load = || compile(Source::built_in(unsafe { required_text(name, "name") }?), None, 0);
    guard(|| create(game, "game", load))
}

/// Loads a .betza file, an Interactive Diagram, a variants.ini, or a `tables` or `json` export.
/// `variant` picks one game of several, and may be NULL. `flags` is 0 or BTZ_IGNORE_UNPLAYED.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn btz_game_from_file(
    path: *const c_char,
    variant: *const c_char,
    flags: u32,
    game: Option<&mut MaybeUninit<Option<Box<Game>>>>,
) -> Status {
    let load = || {
        // SAFETY: The header asks for strings.
        let given = unsafe { (required_text(path, "path")?, optional_text(variant, "variant")?) };
        compile(Source::file(given.0), given.1, flags)
    };
    guard(|| create(game, "game", load))
}

/// The same for the text of a file. It can import only what is built in, so it reads no file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn btz_game_from_text(
    text: *const c_char,
    variant: *const c_char,
    flags: u32,
    game: Option<&mut MaybeUninit<Option<Box<Game>>>>,
) -> Status {
    let load = || {
        // SAFETY: The header asks for strings.
        let given = unsafe { (required_text(text, "text")?, optional_text(variant, "variant")?) };
        compile(Source::text(given.0).named("<text>"), given.1, flags)
    };
    guard(|| create(game, "game", load))
}

/// Loads the bytes of a `tables` export, after checking them. They are not needed afterwards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn btz_game_from_tables(
    bytes: *const c_void,
    size: usize,
    game: Option<&mut MaybeUninit<Option<Box<Game>>>>,
) -> Status {
    let load = || {
        required((!bytes.is_null()).then_some(()), "bytes")?;
        if isize::try_from(size).is_err() {
            return Err(fail(Status::BAD_ARGUMENT, "`size` is more than any array has"));
        }
        // SAFETY: It is not NULL, and the header asks for `size` bytes.
        let loaded = betza::Game::from_tables(unsafe { slice::from_raw_parts(bytes.cast(), size) });
        let finding = loaded.map_err(|error| Finding::error("bad-tables", &error.to_string()));
        finding.map(Game::new).map_err(|finding| fail(Status::BAD_GAME, finding))
    };
    guard(|| create(game, "game", load))
}

/// Frees a game and its names, or does nothing for NULL. Its positions can still be used.
#[unsafe(no_mangle)]
pub extern "C" fn btz_game_free(game: Option<Box<Game>>) {
    drop(game);
}

impl Game {
    fn new(inner: betza::Game) -> Game {
        Game { names: Names::of(&inner), inner }
    }
}

fn compile(mut source: Source, variant: Option<&str>, flags: u32) -> Result<Game, Status> {
    if flags & !BTZ_IGNORE_UNPLAYED != 0 {
        return Err(fail(Status::BAD_ARGUMENT, format_args!("{flags:#x} has an unknown flag")));
    }
    if flags & BTZ_IGNORE_UNPLAYED != 0 {
        source = source.ignore_unplayed();
    }
    if let Some(name) = variant {
        source = source.variant(name);
    }
    source.compile().map(Game::new).map_err(|error| of_error(Status::BAD_GAME, &error))
}

/// Copies that end in NUL, which last as long as the game.
pub struct Names {
    pub game: CString,
    pub cells: Vec<CString>,
    pub sides: Vec<CString>,
    pub types: Vec<CString>,
    pub labels: Vec<CString>,
}

impl Names {
    pub fn of(game: &betza::Game) -> Names {
        Names {
            game: c_string(game.name()),
            cells: game.cells().map(|cell| c_string(game.cell_name(cell))).collect(),
            sides: game.sides().map(|side| c_string(game.side_name(side))).collect(),
            types: game.piece_types().map(|kind| c_string(game.piece_name(kind))).collect(),
            labels: game.piece_types().map(|kind| c_string(game.piece_id(kind))).collect(),
        }
    }
}
