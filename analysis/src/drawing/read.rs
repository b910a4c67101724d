//! From a string to the lines that a drawing can hold.

use betza_compiler::board::Lattice;
use betza_compiler::definition::Moves;
use betza_compiler::lower::{self, Dialect};
use betza_compiler::motion::{Bound, Contents, Motion, Range, Step};
use betza_dsl::{Diagnostics, Span, notation};

use super::fold;
use super::line::{CAPTURE, ENDLESS, Line, MOVE};
use super::stroke::{Stroke, lame_paths, vector};
use super::stroke::PATH_CELLS;
use crate::spell::letters::Modes;
use crate::spell::routes::{self, Manner, MotionRoute};

/// The most lines of the terms that become strokes. Further terms are kept.
const MOST_LINES: usize = 2048;

/// The strokes of a string in the default dialect, and the terms that no strokes can stand for.
pub fn split(moves: &Moves) -> (Vec<Stroke>, Vec<String>) {
    let Motion { lattice, imitations, drops, .. } = &moves.motion;
    // A motion does not say which terms imitate or drop. Those that name pieces may.
    let has_extras = !imitations.is_empty() || !drops.is_empty();
    let parts = crate::terms(&moves.motion);
    let (mut held, mut kept) = (Vec::new(), Vec::new());
    for term in notation::parse(&moves.text, 0, &mut Diagnostics::default()) {
        let place = term.span.start..term.span.end;
        let (text, span) = (&moves.text[place.clone()], Span::at(moves.span.start, place));
        let is_sure = !has_extras || notation::names(text).is_empty();
        let part = parts.iter().find(|part| is_sure && part.0 == span);
        match part.and_then(|part| lines(&part.1, routes::FEW_PARTS)) {
            Some(lines) if !lines.is_empty() && held.len() + lines.len() <= MOST_LINES => {
                held.extend(lines);
            }
            _ => kept.push(text.to_owned()),
        }
    }
    (fold::strokes(&held, *lattice), kept)
}

/// The lines of a string, if they are all that it has.
pub(super) fn string(text: &str, lattice: Lattice) -> Option<Vec<Line>> {
    let motion = lower::motion(text, 0, Dialect::Diagram, lattice, &mut Diagnostics::default())?;
    lines(&motion, routes::PARTS)
}

fn lines(motion: &Motion, most_legs: usize) -> Option<Vec<Line>> {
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
