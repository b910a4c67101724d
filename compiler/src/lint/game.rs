//! Lints on games.
