//! Pictures of moves and positions.
