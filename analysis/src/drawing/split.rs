//! From a string to the strokes that a drawing can hold, and the terms that it cannot.

use betza_compiler::board::Lattice;
use betza_compiler::definition::Moves;
use betza_compiler::lower::leap::{Class, Leap};
use betza_compiler::motion::Motion;
use betza_dsl::{Diagnostics, Span, notation};

use super::line::Line;
use super::shortest::shortest;
use super::stroke::Stroke;
use super::{fold, read};
use crate::spell::routes::FEW_PARTS;
use crate::terms::all_terms;

/// The most lines of the terms that become strokes. Further terms are kept.
const MOST_LINES: usize = 2048;

/// The strokes of a string in the default dialect, and the terms that no strokes can stand for.
pub fn split(moves: &Moves) -> (Vec<Stroke>, Vec<String>) {
    let Motion { lattice, imitations, drops, .. } = &moves.motion;
    // An imitation or a drop that no plain term gives is from one of those that name pieces.
    let parts = all_terms(moves);
    let has_named_extras =
        imitations.iter().any(|it| parts.iter().all(|part| !part.1.imitations.contains(it)))
            || drops.iter().any(|it| parts.iter().all(|part| !part.1.drops.contains(it)));
    let (mut held, mut kept) = (Vec::new(), Vec::new());
    for term in notation::parse(&moves.text, 0, &mut Diagnostics::default()) {
        let place = term.span.start..term.span.end;
        let (text, span) = (&moves.text[place.clone()], Span::at(moves.span.start, place));
        let is_sure = !has_named_extras || notation::names(text).is_empty();
        let part = parts.iter().find(|part| is_sure && part.0 == span);
        let lines = part.and_then(|part| read::lines(&part.1, FEW_PARTS));
        match lines.filter(|lines| !lines.is_empty() && held.len() + lines.len() <= MOST_LINES) {
            Some(lines) if can_be_respelt(&lines, *lattice) => held.extend(lines),
            _ => kept.push(text.to_owned()),
        }
    }
    (fold::strokes(&held, *lattice), kept)
}

/// A term that could not be written again would stand in the way of every edit. In a plane there
/// is always one for a leap, and for a path of straight steps.
fn can_be_respelt(lines: &[Line], lattice: Lattice) -> bool {
    let is_straight = |step| Leap::of(lattice, step).class != Class::Oblique;
    let is_plain = |line: &Line| line.path.len() == 1 || line.steps().into_iter().all(is_straight);
    (lattice != Lattice::Cubic && lines.iter().all(is_plain))
        || shortest(&fold::strokes(lines, lattice), &[], lattice).is_ok()
}
