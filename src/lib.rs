//! Compiles Betza chess piece notation into move tables, and runs them on any board.
