//! A piece's moves in small: lines for its paths, and a sign where a move ends.

use betza_compiler::board::Vector;
use betza_compiler::lower::leap::unit;
use betza_dsl::Order;

use super::pattern::{CAPTURE, Footstep, Pattern, QUIET, Way};
use crate::draw::units::{Point, pair, tenths};

/// It is drawn small and then enlarged, for bolder lines than a figure has.
pub(super) const PLACE: &str = "matrix(1.5 0 0 1.5 0 -3.2)";
/// How far from the middle signs lie, and where lines end.
const SIGNS: f64 = 8.6;
const RIM: f64 = 9.8;
/// More lines than this would be a blot.
const MOST_LINES: usize = 44;

/// A stretch of a path, and what the moves along it may do.
type Line = ((Vector, Vector), u8);

/// The paint and the data of each path. A piece with no moves of its own has none.
pub(super) fn paths(pattern: &Pattern) -> Vec<(&'static str, String)> {
    if pattern.outline.targets.is_empty() {
        return Vec::new();
    }
    let point = |place: Vector| {
        // Levels go off to the upper right, as in a drawing of a box.
        let ((x, y), z) = (pattern.lattice.point(place), f64::from(place.z));
        (x + 0.42 * z, -y - 0.28 * z)
    };
    let away = |place| length(point(place));
    let mut lines = lines(pattern);
    let mut ends = ends(pattern, &lines);
    let is_bent = lines.iter().any(|&((from, to), _)| !is_on_one_ray(from, to));
    let counts = |end: &&(Vector, u8, Way)| end.2 == Way::Free || away(end.0) < 4.3;
    let least = if is_bent { 3.2 } else { 1.45 };
    let nearest = ends.iter().map(|end| away(end.0)).reduce(f64::min).filter(|_| lines.is_empty());
    let extent =
        ends.iter().filter(counts).map(|end| away(end.0)).chain(nearest).fold(least, f64::max);
    let scale = SIGNS / extent;
    lines.retain(|&((from, _), _)| away(from) * scale < RIM - 0.8);
    if lines.len() > MOST_LINES {
        lines.clear();
        ends = self::ends(pattern, &lines);
    }
    ends.retain(|end| away(end.0) <= extent);

    let place = |place| (point(place).0 * scale, point(place).1 * scale);
    // Signs are as large as the gaps between them allow.
    let gaps = ends.iter().take(MOST_LINES).flat_map(|one| {
        let others = ends.iter().map(|end| end.0).chain([Vector::default()]);
        others.filter(|&other| other != one.0).map(|other| away(other - one.0))
    });
    let size = (0.34 * scale * gaps.fold(f64::MAX, f64::min)).clamp(0.8, 1.6);
    let (mut stroked, mut filled) = (String::new(), diamond((0.0, 0.0), size + 0.5));
    for ((from, to), modes) in lines {
        let (from, whole) = (place(from), place(to));
        let to = within_rim(from, whole);
        // A path that cannot capture is dotted.
        stroked += &match modes {
            QUIET => dotted(from, to),
            _ => format!("M{}L{}", pair(from), pair(to)),
        };
        if modes == CAPTURE && to != whole {
            filled += &disc(towards((0.0, 0.0), to, 0.95), 1.3);
        }
    }
    for (to, modes, way) in ends {
        let ((x, y), arm) = (place(to), 0.75 * size);
        let corner = |right: f64, down: f64| pair((x + right * arm, y + down * arm));
        match (way, modes) {
            (Way::Hop, _) => {
                filled +=
                    &format!("M{}L{}L{}Z", corner(0.0, -2.0), corner(-1.9, 1.3), corner(1.9, 1.3));
            }
            (Way::Raid, _) | (_, CAPTURE) => {
                let [a, b, c, d] = [(-1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (1.0, -1.0)]
                    .map(|it| corner(it.0, it.1));
                stroked += &format!("M{a}L{b}M{c}L{d}");
            }
            (_, QUIET) => stroked += &disc((x, y), size.max(1.1)),
            _ => filled += &disc((x, y), size),
        }
    }
    [("line", stroked), ("ink", filled)].into_iter().filter(|it| !it.1.is_empty()).collect()
}

/// The stretches of the shortest paths to the cells that no leap reaches.
fn lines(pattern: &Pattern) -> Vec<Line> {
    let is_needed = |step: &&Footstep| {
        let has = |mode| step.modes & mode != 0 && pattern.outline.has((step.to, mode, Way::Clear));
        step.way == Way::Clear && (has(QUIET) || has(CAPTURE))
    };
    let mut lasts = Vec::from_iter(pattern.steps.iter().filter(is_needed));
    lasts.order_by_key(|step| (step.to, step.depth));
    let mut lines = Vec::new();
    for rivals in lasts.chunk_by(|one, other| one.to == other.to) {
        for &last in rivals.iter().filter(|step| step.depth == rivals[0].depth) {
            let mut step = last;
            while step.depth > 0 {
                let before = &pattern.steps[step.after];
                lines.push(((before.to, step.to), last.modes));
                step = before;
            }
        }
    }
    lines.order();
    lines.dedup_by(|new, old| {
        old.1 |= if new.0 == old.0 { new.1 } else { 0 };
        new.0 == old.0
    });
    lines
}

/// The cells that get a sign, each with its modes and the easiest way to it.
fn ends(pattern: &Pattern, lines: &[Line]) -> Vec<(Vector, u8, Way)> {
    let targets = &pattern.outline.targets;
    let mut ends = Vec::new();
    for cell in targets.chunk_by(|one, other| one.0 == other.0) {
        let to = cell[0].0;
        let modes = cell.iter().filter(|it| it.2 < Way::Hop).fold(0, |modes, it| modes | it.1);
        let rare = cell.iter().map(|it| it.2).max().filter(|&way| way >= Way::Hop);
        // Of the hops in one direction, the nearest stands for all.
        let (step, count) = unit(to);
        let is_first = |&way: &Way| {
            let has = |count| {
                [QUIET, CAPTURE].iter().any(|&it| pattern.outline.has((step * count, it, way)))
            };
            !(1..count).any(has)
        };
        // A slide speaks for its cells, but the landings of a rider of leaps must be shown.
        let onward = lines[lines.partition_point(|line| line.0.0 < to)..].iter();
        let goes_on = onward
            .take_while(|line| line.0.0 == to)
            .any(|&((_, next), its)| its == modes && is_short(pattern, next - to));
        let is_passed = goes_on && (count > 1 || is_short(pattern, to) || !is_leap(cell));
        match rare.filter(is_first) {
            Some(way) => ends.push((to, modes, way)),
            None if modes != 0 && !is_passed => {
                ends.push((to, modes, if is_leap(cell) { Way::Free } else { Way::Clear }));
            }
            None => {}
        }
    }
    ends
}

fn is_leap(cell: &[(Vector, u8, Way)]) -> bool {
    cell.iter().any(|target| target.2 == Way::Free)
}

/// Whether a step is a king's.
fn is_short(pattern: &Pattern, step: Vector) -> bool {
    length(pattern.lattice.point(step)) < 1.9 && step.z.abs() < 2
}

fn is_on_one_ray(from: Vector, to: Vector) -> bool {
    from == Vector::default() || to != Vector::default() && unit(from).0 == unit(to).0
}

fn length((x, y): Point) -> f64 {
    (x * x + y * y).sqrt()
}

fn towards(from: Point, to: Point, share: f64) -> Point {
    (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
}

/// Where a line from inside meets the rim, or else its end.
fn within_rim(from: Point, to: Point) -> Point {
    if length(to) <= RIM {
        return to;
    }
    let step = (to.0 - from.0, to.1 - from.1);
    let (square, along) = (length(step).powi(2), from.0 * step.0 + from.1 * step.1);
    let root = (along * along + square * (RIM * RIM - length(from).powi(2))).sqrt();
    towards(from, to, (root - along) / square)
}

fn dotted(from: Point, to: Point) -> String {
    let count = (length((to.0 - from.0, to.1 - from.1)) / 2.4).round().max(1.0);
    let dot = |at: u8| format!("M{}h0", pair(towards(from, to, f64::from(at) / count)));
    (1..=count as u8).map(dot).collect()
}

fn disc((x, y): Point, radius: f64) -> String {
    let radius = tenths(radius);
    let half = format!("a{radius} {radius} 0 0 0 ");
    format!("M{}{half}{1} 0{half}-{1} 0", pair((x - radius, y)), 2.0 * radius)
}

fn diamond((x, y): Point, size: f64) -> String {
    let corners = [(x, y - size), (x - size, y), (x, y + size), (x + size, y)];
    format!("M{}Z", corners.map(pair).join("L"))
}
