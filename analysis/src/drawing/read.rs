//! From a string or a motion to lines.

use betza_compiler::board::Lattice;
use betza_compiler::lower::{self, Dialect};
use betza_compiler::motion::{Bound, Contents, Motion, Range, Step};
use betza_dsl::Diagnostics;

use super::line::{CAPTURE, ENDLESS, Line, MOVE};
use super::stroke::{PATH_CELLS, lame_paths, vector};
use crate::spell::letters::Modes;
use crate::spell::routes::{self, Manner, MotionRoute};

/// The lines of a string, if they are all that it has.
pub(super) fn string(text: &str, lattice: Lattice) -> Option<Vec<Line>> {
    let motion = lower::motion(text, 0, Dialect::Diagram, lattice, &mut Diagnostics::default())?;
    lines(&motion, routes::PARTS)
}

/// The lines of a motion, if they are all that it has and take no more than so many legs.
pub(super) fn lines(motion: &Motion, most_legs: usize) -> Option<Vec<Line>> {
    let (routes, is_whole) = routes::routes(motion, None, most_legs);
    (is_whole && motion.castles.is_empty()).then_some(())?;
    let mut lines = Vec::new();
    for route in &routes {
        lines.extend(of_route(route, motion.lattice)?);
    }
    Some(lines)
}

fn of_route(route: &MotionRoute, lattice: Lattice) -> Option<Vec<Line>> {
    let (last, earlier) = route.parts.split_last()?;
    let is_plain = |manner: Manner| manner == Manner::STEP;
    earlier.iter().all(|part| is_plain(part.manner) && part.modes == Modes::MOVE).then_some(())?;
    route.parts.iter().all(|part| part.step != Step::Anywhere).then_some(())?;
    let modes = match last.modes {
        Modes::MOVE => MOVE,
        Modes::CAPTURE => CAPTURE,
        modes => (modes == Modes::MOVE | Modes::CAPTURE).then_some(MOVE | CAPTURE)?,
    };
    let Range { min: 1, max, bound: Bound::None } = last.manner.range else { return None };
    let steps = Vec::from_iter(route.parts.iter().map(|part| part.vector()));
    let line = Line::along(&steps, max.unwrap_or(ENDLESS));
    let is_near = line.path.iter().all(|it| vector([it.x, it.y, it.z], lattice).is_ok());
    (is_near && steps.len() <= PATH_CELLS && !line.crosses_itself()).then_some(())?;
    let paths = if is_plain(Manner { range: Range::ONE, ..last.manner }) {
        vec![line.path]
    } else {
        let lame = Manner { over: Some(Contents::EMPTY), ..Manner::STEP };
        (earlier.is_empty() && last.manner == lame).then(|| lame_paths(steps[0], lattice))??
    };
    let (range, initial) = (line.range, route.initial);
    Some(Vec::from_iter(paths.into_iter().map(|path| Line { path, range, modes, initial })))
}
