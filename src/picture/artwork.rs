//! The drawings of pieces, as data.

use betza_analysis::draw;
use serde::Serialize;

/// How a type of piece is drawn, around (0,0) in a cell of 48 units.
/// [`Definition::artwork`](crate::Definition::artwork) gives each type's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Artwork {
    /// A figure such as `knight`, a pair such as `camel + rook`, `emblem` or `letters`. Types that
    /// share one differ by marks.
    pub name: String,
    /// Its paths, from the back.
    pub strokes: Vec<Stroke>,
    /// The text to write over them, if it is drawn as letters.
    pub letters: Option<String>,
}

/// An SVG path, with round joins and ends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Stroke {
    /// Its data.
    pub path: String,
    /// A `body` has the side's colour and a dark outline 1.5 wide. A `line` is 1.3 wide and `ink` is
    /// filled, both in a colour that contrasts with the side's. A `mark` is red with a white outline 1 wide.
    pub paint: &'static str,
    /// Its SVG transform, which scales those widths too.
    pub transform: Option<String>,
}

impl Artwork {
    pub(crate) fn new(drawn: draw::Artwork) -> Artwork {
        let stroke = |draw::Stroke { path, paint, transform }| Stroke { path, paint, transform };
        let strokes = drawn.strokes.into_iter().map(stroke).collect();
        Artwork { name: drawn.name, strokes, letters: drawn.letters }
    }
}
