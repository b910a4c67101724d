//! From drawn moves to the shortest string, and back.
//!
//! Strokes unfold into lines (`line`), which say what a piece can do however it was drawn or
//! spelt. Each kind of term that could help (`pattern`) is given every mode, range and set of
//! directions that adds no move (`offers`), and the cheapest terms that leave no move out are
//! picked (`cover`). The string is then read back into lines, which must be the drawn ones.

mod compass;
mod cover;
mod edit;
mod fold;
mod line;
mod offers;
mod paths;
mod pattern;
mod read;
mod shortest;
mod split;
mod stroke;
mod text;

pub use self::edit::{Change, erase, toggle};
pub use self::shortest::shortest;
pub use self::split::split;
pub use self::stroke::{Fault, Gait, Mode, Offset, Stroke, Symmetry};
pub use self::text::parse;
