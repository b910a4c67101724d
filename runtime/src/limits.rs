//! The bounds on a game. Passing one is an error that names it.

/// Cells of a board.
pub const CELLS: usize = 4096;
/// Piece types of a game.
pub const PIECE_TYPES: usize = 512;
/// Sides of a game.
pub const SIDES: usize = 8;
/// Pieces that one move captures.
pub const VICTIMS: usize = 32;
/// Moves of one position.
pub const MOVES: usize = 65_536;
/// Depth of nesting, in a text or in a rule's condition.
pub const NESTING: usize = 32;
/// Bytes of a game's compiled tables.
pub const TABLE_BYTES: usize = 256 << 20;
/// Steps of the search for one piece's moves, where tables cannot hold them.
pub const WALK_STEPS: usize = 1 << 22;
/// Such steps for all the moves of a position, and the tests of their legality.
pub const POSITION_STEPS: usize = 1 << 25;
/// Plies of a count of positions.
pub const DEPTH: usize = 64;
