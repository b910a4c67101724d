//! Sections for Fairy-Stockfish.
