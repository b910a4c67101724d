//! Fairy-Stockfish's variants.ini.
