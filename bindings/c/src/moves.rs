//! A move's parts, and its text.

use std::ffi::{c_char, c_int};
use std::mem::MaybeUninit;

use betza::play::Line;
use betza::{Finding, MoveError, MoveNotation, PackedMove};

use crate::arguments::{Buffer, required_text, store};
use crate::message::{fail, of_error, of_limit};
use crate::play::{Move, illegal};
use crate::position::{BTZ_NONE, Position};
use crate::status::Status;

/// The notation that fits every game: e2-e4, e7-e8=Q.
pub const BTZ_NOTATION_OWN: c_int = 0;
/// As Fairy-Stockfish writes UCI: e2e4, e7e8q.
pub const BTZ_NOTATION_UCI: c_int = 1;
/// As Fairy-Stockfish writes SAN: e4, e8=Q+.
pub const BTZ_NOTATION_SAN: c_int = 2;

/// The cell where the piece starts, or BTZ_NONE for a drop or a pass.
#[unsafe(no_mangle)]
pub extern "C" fn btz_move_from(r#move: Move) -> c_int {
    PackedMove::from_bits(r#move).from().map_or(BTZ_NONE, |cell| cell.0.into())
}

/// The cell where the piece ends, or BTZ_NONE for a pass.
#[unsafe(no_mangle)]
pub extern "C" fn btz_move_to(r#move: Move) -> c_int {
    PackedMove::from_bits(r#move).to().map_or(BTZ_NONE, |cell| cell.0.into())
}

/// The type that the moving piece becomes, or BTZ_NONE.
#[unsafe(no_mangle)]
pub extern "C" fn btz_move_promotion(r#move: Move) -> c_int {
    PackedMove::from_bits(r#move).promotion().map_or(BTZ_NONE, |kind| kind.0.into())
}

/// The type that is dropped from the hand, or BTZ_NONE.
#[unsafe(no_mangle)]
pub extern "C" fn btz_move_drop(r#move: Move) -> c_int {
    PackedMove::from_bits(r#move).dropped().map_or(BTZ_NONE, |kind| kind.0.into())
}

/// Lists the cells that a legal move takes pieces off on its way or en passant, in rising order.
/// The cell where it ends is not among them, nor are those of a rule's effect, such as a blast.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn btz_move_victims(
    position: Option<&mut Position>,
    r#move: Move,
    buffer: *mut c_int,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    Position::change(position, |position| {
        // SAFETY: The header asks for room for `capacity` cells.
        let buffer = unsafe { Buffer::new(buffer, capacity, count) }?;
        buffer.fill(unpack(&mut position.inner, r#move)?.victims().iter().map(|it| it.0.into()))
    })
}

/// Writes a legal move in one of the BTZ_NOTATION forms. `length` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn btz_move_text(
    position: Option<&mut Position>,
    r#move: Move,
    notation: c_int,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> Status {
    Position::change(position, |Position { inner, .. }| {
        let notation = match notation {
            BTZ_NOTATION_OWN => MoveNotation::Own,
            BTZ_NOTATION_UCI => MoveNotation::Uci,
            BTZ_NOTATION_SAN => MoveNotation::San,
            _ => {
                return Err(fail(Status::BAD_ARGUMENT, format!("there is no notation {notation}")));
            }
        };
        // SAFETY: The header asks for room for `capacity` bytes.
        let buffer = unsafe { Buffer::new(buffer, capacity, length) }?;
        let legal = unpack(inner, r#move)?;
        let text = inner.move_text(&legal, notation);
        buffer.fill_text(&text.map_err(|error| fail(status(&error), error))?)
    })
}

/// Reads a legal move in any of those forms, or in long algebraic notation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn btz_parse_move(
    position: Option<&mut Position>,
    text: *const c_char,
    r#move: Option<&mut MaybeUninit<Move>>,
) -> Status {
    Position::change(position, |Position { inner, .. }| {
        // SAFETY: The header asks for a string.
        let text = unsafe { required_text(text, "text") }?;
        let read = inner.parse_move(text);
        let packed = read.and_then(|legal| inner.pack(&legal).ok_or(MoveError::Illegal));
        store(r#move, "move", packed.map_err(|error| unreadable(inner, text, &error))?.to_bits())
    })
}

fn unpack(position: &mut betza::Position, tried: Move) -> Result<betza::Move, Status> {
    let tried = PackedMove::from_bits(tried);
    position.unpack(tried).ok_or_else(|| illegal(position, tried))
}

fn status(error: &MoveError) -> Status {
    match error {
        MoveError::NotAMove => Status::NOT_A_MOVE,
        MoveError::Ambiguous(_) => Status::AMBIGUOUS_MOVE,
        MoveError::Limit(_) => Status::PAST_LIMIT,
        _ => Status::ILLEGAL_MOVE,
    }
}

/// A line's diagnostic says what may have been meant. But a line starts from a FEN and may hold
/// several moves, so its finding counts only if it has the same code and is about the whole text.
fn unreadable(position: &betza::Position, text: &str, error: &MoveError) -> Status {
    let code = match error {
        MoveError::Limit(limit) => return of_limit(*limit),
        MoveError::NotAMove => "not-a-move",
        _ => "bad-move",
    };
    let is_same = |finding: &Finding| {
        let span = finding.place().map(|place| place.offset..place.end_offset);
        finding.code() == code && span == Some(0..text.len())
    };
    match Line::new(Some(&position.fen()), &[text]).play(position.game()) {
        Err(told) if told.findings().iter().all(is_same) => of_error(status(error), &told),
        _ => fail(status(error), Finding::error(code, &format!("`{text}`: {error}"))),
    }
}
