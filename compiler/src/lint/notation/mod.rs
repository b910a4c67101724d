//! Lints on strings.
