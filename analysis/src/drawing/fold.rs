//! From lines to few strokes.

use betza_compiler::board::{Lattice, Vector};
use betza_dsl::Order;
use rustc_hash::{FxHashMap, FxHashSet};

use super::line::{ENDLESS, Line};
use super::stroke::{Gait, Mode, Stroke, Symmetry, lame_paths};

/// The symmetries, in the order in which they are taken where they give the same images.
const PLAINEST: [Symmetry; 5] =
    [Symmetry::All, Symmetry::None, Symmetry::Mirror, Symmetry::Axes, Symmetry::Rotate];

/// Strokes with the moves of some lines.
pub(super) fn strokes(lines: &[Line], lattice: Lattice) -> Vec<Stroke> {
    let mut lines = lean(lines);
    // Of a stroke's images, one that goes forward and to the right stands for it.
    lines.order_by_key(|line| {
        let Vector { x, y, z } = line.path[0];
        let ahead = if lattice == Lattice::Hex { 2 * y + x } else { y };
        let end = line.end();
        (line.initial, line.path.len(), [z.abs(), -ahead, x.abs(), -x, -end.y, -end.x, -z])
    });
    let mut left: FxHashSet<&Line> = lines.iter().collect();
    let (mut strokes, mut lame_leaps) = (Vec::new(), LameLeaps::among(&lines, lattice));
    for line in &lines {
        if !left.contains(line) {
            continue;
        }
        let gait = match line.range {
            1 => Gait::Leap,
            range => Gait::Slide((range != ENDLESS).then_some(range)),
        };
        let lame = lame_leaps.holds(line).then(|| (vec![line.end()], Gait::Lame));
        let shapes = lame.into_iter().chain([(line.path.clone(), gait)]).map(|(path, gait)| {
            let path = Vec::from_iter(path.iter().map(|it| [it.x, it.y, it.z]));
            let (mode, first_move) = (Mode::of(line.modes), line.initial);
            Stroke { path, gait, mode, first_move, symmetry: Symmetry::None }
        });
        let tried =
            shapes.flat_map(|it| PLAINEST.map(|symmetry| Stroke { symmetry, ..it.clone() }));
        let mut best: Option<(Stroke, Vec<Line>)> = None;
        for stroke in tried {
            // A line that is past a stroke's limits stays, and is refused when it is spelt.
            let images = stroke.lines(lattice).unwrap_or_else(|_| vec![line.clone()]);
            let is_wider = best.as_ref().is_none_or(|best| images.len() > best.1.len());
            if is_wider && images.iter().all(|image| left.contains(image)) {
                best = Some((stroke, images));
            }
        }
        if let Some((stroke, images)) = best {
            images.iter().for_each(|image| _ = left.remove(image));
            strokes.push(stroke);
        }
    }
    strokes
}

/// Tells which of some lines are the paths of a lame leap that the piece has.
pub(super) struct LameLeaps<'a> {
    lines: &'a [Line],
    lattice: Lattice,
    /// The paths of the leap to a cell, in some modes; none if the piece lacks any of them.
    found: FxHashMap<(Vector, u8, bool), Vec<Vec<Vector>>>,
}

impl LameLeaps<'_> {
    pub fn among(lines: &[Line], lattice: Lattice) -> LameLeaps<'_> {
        LameLeaps { lines, lattice, found: FxHashMap::default() }
    }

    pub fn holds(&mut self, line: &Line) -> bool {
        let has = |path: &Vec<Vector>| Line { path: path.clone(), ..*line }.is_within(self.lines);
        let paths = || lame_paths(line.end(), self.lattice).filter(|paths| paths.iter().all(has));
        let key = (line.end(), line.modes, line.initial);
        (line.path.len() > 1 && line.range == 1)
            && self
                .found
                .entry(key)
                .or_insert_with(|| paths().unwrap_or_default())
                .contains(&line.path)
    }
}

/// The lines with their modes united, and without those that another one holds.
fn lean(lines: &[Line]) -> Vec<Line> {
    let mut united: Vec<Line> = Vec::new();
    for line in lines {
        let is_alike = |it: &&mut Line| {
            (it.range, it.initial) == (line.range, line.initial) && it.path == line.path
        };
        match united.iter_mut().find(is_alike) {
            Some(alike) => alike.modes |= line.modes,
            None => united.push(line.clone()),
        }
    }
    for index in (0..united.len()).rev() {
        let line = united.remove(index);
        if !line.is_within(&united) {
            united.insert(index, line);
        }
    }
    united
}
