//! What a call returns, and the guard that keeps a panic from the caller.

use std::ffi::c_char;
use std::panic::{self, AssertUnwindSafe};

use crate::message;

/// How a call went. A later release may add codes.
#[repr(i32)]
#[expect(non_camel_case_types, reason = "cbindgen can add a prefix or change case, not both")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    OK = 0,
    /// NULL, a string that is not UTF-8, or a number that is out of range.
    BAD_ARGUMENT = 1,
    /// The game cannot be found, read or played.
    BAD_GAME = 2,
    /// The text is not a FEN of this game.
    BAD_FEN = 3,
    /// The text is not written as a move of this game.
    NOT_A_MOVE = 4,
    /// The text could be several legal moves.
    AMBIGUOUS_MOVE = 5,
    /// The move is not legal in this position.
    ILLEGAL_MOVE = 6,
    /// No move has been played.
    NOTHING_TO_UNDO = 7,
    /// The result does not fit. Its length has been stored.
    SHORT_BUFFER = 8,
    /// The moves of a position, or a depth, pass a limit.
    PAST_LIMIT = 9,
    /// A bug in betza. The position that met it can only be freed.
    INTERNAL_ERROR = 10,
}

/// Why this thread's last failed call failed, or "". It lasts until the next one fails.
#[unsafe(no_mangle)]
pub extern "C" fn btz_error_message() -> *const c_char {
    message::last()
}

/// The library's release, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn btz_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Runs the body of a function. Until there is a panic, catching one costs nothing.
#[inline(always)]
pub fn guard(body: impl FnOnce() -> Result<(), Status>) -> Status {
    // A position is all that a panic can leave half changed, and `Position::attempt` marks it.
    match panic::catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => Status::OK,
        Ok(Err(status)) => status,
        Err(payload) => message::of_panic(payload),
    }
}
