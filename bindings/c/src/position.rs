//! Making positions, and what stands in them.

use std::ffi::{CString, c_char, c_int};
use std::mem::MaybeUninit;

use betza::play::Line;

use crate::arguments::{Buffer, create, optional_text, pick, required, store};
use crate::game::Game;
use crate::guard::guard;
use crate::listed::Listed;
use crate::message::{fail, of_error};
use crate::status::Status;

/// No cell, side or type.
pub const BTZ_NONE: c_int = -1;

/// A position, with the moves played since it was set up. While a call has it without `const`,
/// no other thread may use it.
pub struct Position {
    pub(crate) inner: betza::Position,
    pub(crate) listed: Listed,
    /// Each reason that an outcome has given, once.
    pub(crate) reasons: Vec<CString>,
    /// Whether a panic has stopped a change half way.
    is_broken: bool,
}

/// A piece of some side.
#[repr(C)]
pub struct Piece {
    pub side: c_int,
    pub r#type: c_int,
}

/// The position that a FEN describes, or the start position if `fen` is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn btz_position_new(
    game: Option<&Game>,
    fen: *const c_char,
    position: Option<&mut MaybeUninit<Option<Box<Position>>>>,
) -> Status {
    let set_up = || {
        // SAFETY: The header asks for a string.
        let line = Line::new(unsafe { optional_text(fen, "fen") }?, &[]);
        let reached = line.play(&required(game, "game")?.inner);
        reached.map(Position::new).map_err(|error| of_error(Status::BAD_FEN, &error))
    };
    guard(|| create(position, "position", set_up))
}

/// A copy, which can take back the same moves.
#[unsafe(no_mangle)]
pub extern "C" fn btz_position_clone(
    position: Option<&Position>,
    clone: Option<&mut MaybeUninit<Option<Box<Position>>>>,
) -> Status {
    guard(|| create(clone, "clone", || Ok(Position::new(Position::read(position)?.clone()))))
}

/// Frees a position, or does nothing for NULL.
#[unsafe(no_mangle)]
pub extern "C" fn btz_position_free(position: Option<Box<Position>>) {
    drop(position);
}

/// Writes the FEN. `length` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn btz_fen(
    position: Option<&Position>,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> Status {
    // SAFETY: The header asks for room for `capacity` bytes.
    let buffer = || unsafe { Buffer::new(buffer, capacity, length) };
    guard(|| buffer()?.fill_text(&Position::read(position)?.fen()))
}

/// The side to move.
#[unsafe(no_mangle)]
pub extern "C" fn btz_turn(
    position: Option<&Position>,
    side: Option<&mut MaybeUninit<c_int>>,
) -> Status {
    guard(|| store(side, "side", Position::read(position)?.turn().0.into()))
}

/// The piece on a cell. For an empty cell both of its fields are BTZ_NONE.
#[unsafe(no_mangle)]
pub extern "C" fn btz_piece_at(
    position: Option<&Position>,
    cell: c_int,
    piece: Option<&mut MaybeUninit<Piece>>,
) -> Status {
    guard(|| {
        let position = Position::read(position)?;
        let found = match position.piece_at(pick(position.game().cells(), "cell", cell)?) {
            Some(found) => Piece { side: found.side.0.into(), r#type: found.kind.0.into() },
            None => Piece { side: BTZ_NONE, r#type: BTZ_NONE },
        };
        store(piece, "piece", found)
    })
}

/// How many pieces of a type a side has in hand.
#[unsafe(no_mangle)]
pub extern "C" fn btz_in_hand(
    position: Option<&Position>,
    side: c_int,
    r#type: c_int,
    count: Option<&mut MaybeUninit<c_int>>,
) -> Status {
    guard(|| {
        let position = Position::read(position)?;
        let side = pick(position.game().sides(), "side", side)?;
        let kind = pick(position.game().piece_types(), "type", r#type)?;
        store(count, "count", position.in_hand(betza::Piece { side, kind }) as c_int)
    })
}

/// A hash of the pieces, hands, counters, turn and rights. A later release may give another.
#[unsafe(no_mangle)]
pub extern "C" fn btz_hash(
    position: Option<&Position>,
    hash: Option<&mut MaybeUninit<u64>>,
) -> Status {
    guard(|| store(hash, "hash", Position::read(position)?.key()))
}

/// Whether the side to move is in check.
#[unsafe(no_mangle)]
pub extern "C" fn btz_in_check(
    position: Option<&mut Position>,
    check: Option<&mut MaybeUninit<bool>>,
) -> Status {
    Position::change(position, |position| store(check, "check", position.inner.in_check()))
}

impl Position {
    fn new(inner: betza::Position) -> Position {
        Position { inner, listed: Listed::default(), reasons: Vec::new(), is_broken: false }
    }

    #[inline(always)]
    fn read(position: Option<&Position>) -> Result<&betza::Position, Status> {
        let position = required(position, "position")?;
        if position.is_broken { Err(broken()) } else { Ok(&position.inner) }
    }

    /// Runs the body of a function that may change a position.
    #[inline(always)]
    pub(crate) fn change(
        position: Option<&mut Position>,
        body: impl FnOnce(&mut Position) -> Result<(), Status>,
    ) -> Status {
        match required(position, "position") {
            Ok(position) if position.is_broken => broken(),
            Ok(position) => position.attempt(body),
            Err(status) => status,
        }
    }

    /// The same for a position that is not broken. One that has a list never is.
    #[inline(always)]
    pub(crate) fn attempt(
        &mut self,
        body: impl FnOnce(&mut Position) -> Result<(), Status>,
    ) -> Status {
        let status = guard(|| body(self));
        if status == Status::INTERNAL_ERROR {
            self.give_up();
        }
        status
    }

    #[cold]
    #[inline(never)]
    fn give_up(&mut self) {
        (self.is_broken, self.listed) = (true, Listed::default());
    }
}

fn broken() -> Status {
    fail(Status::INTERNAL_ERROR, "an earlier bug has broken this position")
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;
    use crate::guard::btz_error_message;
    use crate::play::{btz_play, btz_undo};

    /// No input is known to cause a panic, so the tests in C cannot show this.
    #[test]
    fn a_panic_is_a_code_and_its_position_is_refused_from_then_on() {
        let game = betza::Source::piece("K", "3x3").compile().unwrap();
        let mut position = Position::new(game.position("3/3/X2 w").unwrap());
        let first = position.listed.fill(&mut position.inner).unwrap()[0].to_bits();
        let mut side = MaybeUninit::uninit();
        assert_eq!(btz_turn(Some(&position), Some(&mut side)), Status::OK);

        let status = Position::change(Some(&mut position), |_| panic!("half way"));
        // SAFETY: The message is a string, and no call fails while it is held.
        let message = unsafe { CStr::from_ptr(btz_error_message()) };
        assert_eq!((status, message), (Status::INTERNAL_ERROR, c"a bug in betza: half way"));
        assert_eq!(btz_turn(Some(&position), Some(&mut side)), Status::INTERNAL_ERROR);
        assert_eq!(btz_play(Some(&mut position), first), Status::INTERNAL_ERROR);
        assert_eq!(btz_undo(Some(&mut position)), Status::INTERNAL_ERROR);
    }
}
