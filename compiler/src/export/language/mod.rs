//! Our own language.
