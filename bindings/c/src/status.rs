//! What a call returns.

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
