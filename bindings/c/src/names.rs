//! A game's cells, sides and types: how many, and what they are called.

use std::ffi::{c_char, c_int};
use std::mem::MaybeUninit;

use crate::arguments::{pick, required, required_text, store};
use crate::game::{Game, Names};
use crate::guard::guard;
use crate::message::fail;
use crate::status::Status;

/// The game's name. This and the other names last as long as the game.
#[unsafe(no_mangle)]
pub extern "C" fn btz_game_name(
    game: Option<&Game>,
    name: Option<&mut MaybeUninit<*const c_char>>,
) -> Status {
    guard(|| store(name, "name", names(game)?.game.as_ptr()))
}

/// How many cells the board has.
#[unsafe(no_mangle)]
pub extern "C" fn btz_cell_count(
    game: Option<&Game>,
    count: Option<&mut MaybeUninit<c_int>>,
) -> Status {
    guard(|| store(count, "count", names(game)?.cells.len() as c_int))
}

/// How many sides play. They are numbered in the order of play.
#[unsafe(no_mangle)]
pub extern "C" fn btz_side_count(
    game: Option<&Game>,
    count: Option<&mut MaybeUninit<c_int>>,
) -> Status {
    guard(|| store(count, "count", names(game)?.sides.len() as c_int))
}

/// How many types of piece there are.
#[unsafe(no_mangle)]
pub extern "C" fn btz_type_count(
    game: Option<&Game>,
    count: Option<&mut MaybeUninit<c_int>>,
) -> Status {
    guard(|| store(count, "count", names(game)?.types.len() as c_int))
}

/// A cell's name, such as "e4".
#[unsafe(no_mangle)]
pub extern "C" fn btz_cell_name(
    game: Option<&Game>,
    cell: c_int,
    name: Option<&mut MaybeUninit<*const c_char>>,
) -> Status {
    guard(|| store(name, "name", pick(names(game)?.cells.iter(), "cell", cell)?.as_ptr()))
}

/// A side's name, such as "white".
#[unsafe(no_mangle)]
pub extern "C" fn btz_side_name(
    game: Option<&Game>,
    side: c_int,
    name: Option<&mut MaybeUninit<*const c_char>>,
) -> Status {
    guard(|| store(name, "name", pick(names(game)?.sides.iter(), "side", side)?.as_ptr()))
}

/// A type's name, such as "queen".
#[unsafe(no_mangle)]
pub extern "C" fn btz_type_name(
    game: Option<&Game>,
    r#type: c_int,
    name: Option<&mut MaybeUninit<*const c_char>>,
) -> Status {
    guard(|| store(name, "name", pick(names(game)?.types.iter(), "type", r#type)?.as_ptr()))
}

/// A type's label in moves, such as "Q" or "+P". Types may share one.
#[unsafe(no_mangle)]
pub extern "C" fn btz_type_label(
    game: Option<&Game>,
    r#type: c_int,
    label: Option<&mut MaybeUninit<*const c_char>>,
) -> Status {
    guard(|| store(label, "label", pick(names(game)?.labels.iter(), "type", r#type)?.as_ptr()))
}

/// The cell with a name. If there is none, that is BTZ_BAD_ARGUMENT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn btz_find_cell(
    game: Option<&Game>,
    name: *const c_char,
    cell: Option<&mut MaybeUninit<c_int>>,
) -> Status {
    guard(|| {
        // SAFETY: The header asks for a string.
        let name = unsafe { required_text(name, "name") }?;
        let unknown = || fail(Status::BAD_ARGUMENT, format_args!("no cell is called `{name}`"));
        store(cell, "cell", required(game, "game")?.inner.cell(name).ok_or_else(unknown)?.0.into())
    })
}

fn names(game: Option<&Game>) -> Result<&Names, Status> {
    Ok(&required(game, "game")?.names)
}
