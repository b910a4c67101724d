//! Listing, playing and taking back moves.

use std::ffi::c_int;
use std::mem::MaybeUninit;

use betza::PackedMove;

use crate::arguments::{Buffer, required};
use crate::message::{fail, of_limit};
use crate::position::Position;
use crate::status::Status;

/// A move. Equal numbers are the same move of a position. A later release may give other
/// numbers, so store a move as text.
pub type Move = u64;

/// The most legal moves that a position of any game can have.
pub const BTZ_MAX_MOVES: usize = 65_536;

// The header's figure is for good, so a larger limit must be dealt with here.
const _: () = assert!(betza::limits::MOVES <= BTZ_MAX_MOVES);

/// Lists the legal moves, each once and in no set order. A finished game has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn btz_legal_moves(
    position: Option<&mut Position>,
    buffer: *mut Move,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    Position::change(position, |Position { inner, listed, .. }| {
        // SAFETY: The header asks for room for `capacity` moves.
        let buffer = unsafe { Buffer::new(buffer, capacity, count) }?;
        buffer.fill(listed.fill(inner).map_err(of_limit)?.iter().map(|legal| legal.to_bits()))
    })
}

/// Plays a move if it is legal here. Any number may be tried, such as one from a hash table.
#[unsafe(no_mangle)]
pub extern "C" fn btz_play(mut position: Option<&mut Position>, r#move: Move) -> Status {
    let tried = PackedMove::from_bits(r#move);
    if let Some(position) = &mut position
        && position.listed.advance_in_order(tried)
    {
        return position.attempt(|position| {
            position.inner.play_packed(tried);
            Ok(())
        });
    }
    play_any(position, r#move)
}

/// Takes back the last move.
#[unsafe(no_mangle)]
pub extern "C" fn btz_undo(mut position: Option<&mut Position>) -> Status {
    if let Some(position) = &mut position
        && position.listed.retreat_to_latest()
    {
        return position.attempt(|position| {
            position.inner.undo();
            Ok(())
        });
    }
    undo_past_latest(position)
}

/// Counts the lines of play of `depth` plies, on this thread.
#[unsafe(no_mangle)]
pub extern "C" fn btz_perft(
    position: Option<&mut Position>,
    depth: c_int,
    nodes: Option<&mut MaybeUninit<u64>>,
) -> Status {
    Position::change(position, |position| {
        let depth = depth.try_into().map_err(|_| fail(Status::BAD_ARGUMENT, "`depth` is negative"));
        required(nodes, "nodes")?.write(position.inner.perft(depth?).map_err(of_limit)?);
        Ok(())
    })
}

// These two cannot unwind and have their callers' convention, so they are reached by a jump, and
// the usual case saves no registers for them.

#[inline(never)]
extern "C" fn play_any(position: Option<&mut Position>, tried: Move) -> Status {
    Position::change(position, |Position { inner, listed, .. }| {
        let tried = PackedMove::from_bits(tried);
        if !listed.advance(inner, tried) {
            return Err(illegal(inner, tried));
        }
        inner.play_packed(tried);
        Ok(())
    })
}

#[inline(never)]
extern "C" fn undo_past_latest(position: Option<&mut Position>) -> Status {
    Position::change(position, |Position { inner, listed, .. }| {
        if !inner.undo() {
            return Err(fail(Status::NOTHING_TO_UNDO, "there is no move to take back"));
        }
        listed.retreat_past_latest();
        Ok(())
    })
}

/// A search meets this often, with moves that it remembers, so no diagnostic is laid out.
#[cold]
#[inline(never)]
pub fn illegal(position: &betza::Position, tried: PackedMove) -> Status {
    let shown = tried.display(position.game());
    fail(Status::ILLEGAL_MOVE, format_args!("{shown} is not a legal move here"))
}
