//! Motion to notation.
