//! Shapes on the board, and the conditions that are made of them.

use betza_compiler::board::Lattice;
use betza_compiler::lower::{self, Dialect};
use betza_runtime::PieceType;
use betza_runtime::data::{Area, Shape, Zone};

use super::english::{clauses, followed, number};
use super::scene::Who;
use super::voice::Voice;

/// For the shapes that have a name: a string, how its cells lie to the first, and its lines.
const SQUARE: [(&str, &str, &str); 7] = [
    ("K", "next to", "orthogonally or diagonally"),
    ("W", "orthogonally next to", "orthogonally"),
    ("F", "diagonally next to", "diagonally"),
    ("N", "a knight’s leap from", "a knight’s leap apart"),
    ("R", "on a rank or file with", "along a rank or file"),
    ("B", "on a diagonal with", "along a diagonal"),
    ("Q", "on a rank, file or diagonal with", "along a rank, file or diagonal"),
];
const HEX: [(&str, &str, &str); 2] = [
    ("W", "next to", "edge to edge"),
    ("R", "in an orthogonal line with", "along an orthogonal line"),
];

impl Voice<'_> {
    /// Where the cells of a shape lie, as seen from `centre`.
    pub fn around(&self, shape: &Shape, centre: &str) -> String {
        match self.known(shape) {
            Some((_, relation, _)) => format!("{relation} {centre}"),
            None => format!("one move away from {centre} (for a piece that {})", self.gait(shape)),
        }
    }

    /// The same, for the cells that nothing hides.
    pub fn in_sight(&self, shape: &Shape, centre: &str) -> String {
        let has_rides = shape.rays.iter().flatten().any(|ray| ray.0.len() > 1);
        self.around(shape, centre) + if has_rides { " (with nothing between)" } else { "" }
    }

    pub fn area(&self, area: &Area, centre: &str) -> String {
        match area {
            Area::Here => format!("on {centre}"),
            Area::Within(zone) if zone.len() == self.game.board.len() => "anywhere".to_owned(),
            Area::Within(zone) => self.on(zone),
            Area::Seen(shape) => self.in_sight(shape, centre),
            Area::Along(shape) if shape.rays.iter().flatten().all(|ray| ray.0.len() == 1) => {
                self.around(shape, centre)
            }
            Area::Along(shape) => {
                format!("{} (whatever stands between)", self.around(shape, centre))
            }
            Area::Enclosed(shape) => format!(
                "in an unbroken row of enemy pieces between {centre} and a friendly piece that is {}",
                self.around(shape, "it")
            ),
        }
    }

    pub fn line(
        &self,
        shape: &Shape,
        pieces: &[PieceType],
        length: u16,
        gaps: bool,
        not: bool,
        who: Who,
    ) -> String {
        let row =
            if gaps { "in one line, whatever lies between them" } else { "in an unbroken row" };
        let many = format!("{} {}", number(length.into()), self.names.many(pieces));
        self.owns(who, not, &followed(&many, &format!("{row}, {}", self.along(shape))))
    }

    pub fn chain(
        &self,
        shape: &Shape,
        pieces: &[PieceType],
        ends: [&Zone; 2],
        not: bool,
        who: Who,
    ) -> String {
        let ([from, to], link) =
            (ends.map(|zone| self.zone(zone)), self.in_sight(shape, "the one before"));
        let chain = format!("a chain of {}", self.names.many(pieces));
        self.owns(who, not, &followed(&chain, &format!("from {from} to {to}, each {link}")))
    }

    fn along(&self, shape: &Shape) -> String {
        let unusual = || format!("along the path of a piece that {}", self.gait(shape));
        self.known(shape).map_or_else(unusual, |(.., lines)| lines.to_owned())
    }

    /// Strings differ in their spelling, so a shape is known by its cells.
    fn known(&self, shape: &Shape) -> Option<(&'static str, &'static str, &'static str)> {
        let known: &[_] = match self.game.board.lattice() {
            Lattice::Square => &SQUARE,
            Lattice::Hex => &HEX,
            Lattice::Cubic => &[],
        };
        let is_it =
            |string| self.game.shape_of(string, self.side).is_some_and(|it| it.rays == shape.rays);
        let by_name = known.iter().find(|it| it.0 == shape.string);
        by_name.or_else(|| known.iter().find(|it| is_it(it.0))).copied()
    }

    /// "slides up to two squares orthogonally".
    fn gait(&self, shape: &Shape) -> String {
        let (lattice, quiet) = (self.game.board.lattice(), &mut Default::default());
        let Some(motion) = lower::motion(&shape.string, 0, Dialect::Diagram, lattice, quiet) else {
            return format!("moves as {}", crate::one_line(&shape.string));
        };
        clauses(&motion).join(", or ")
    }
}
