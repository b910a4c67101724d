//! What a click does to a drawing. It goes by the moves, so it is the same however they are spelt.

use betza_compiler::board::Lattice;

use super::fold;
use super::line::{CAPTURE, ENDLESS, Line, MOVE, RANGE, Stop};
use super::stroke::{self, Fault, Gait, Offset, Stroke, Symmetry, unfold};

/// What an edit did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// The piece lacked the stroke, and has it now.
    Added,
    /// The piece had more than the stroke there, and now has just that.
    Narrowed,
    /// Moves were taken away.
    Removed,
    /// There was nothing to take away.
    Nothing,
}

/// Gives a piece a stroke that it lacks, cuts it down to one that it has more than, or takes away
/// one that it has as it is. The stroke itself decides which, and its images follow.
pub fn toggle(
    strokes: &[Stroke],
    stroke: &Stroke,
    lattice: Lattice,
) -> Result<(Vec<Stroke>, Change), Fault> {
    let (mut lines, _) = unfold(strokes, lattice)?;
    let fault = |reason| Fault { stroke: Some(strokes.len()), reason };
    let images = stroke.lines(lattice).map_err(fault)?;
    let own =
        Stroke { symmetry: Symmetry::None, ..stroke.clone() }.lines(lattice).map_err(fault)?;
    let slides = matches!(stroke.gait, Gait::Slide(_));
    let change = if !own.iter().all(|line| line.is_within(&lines)) {
        Change::Added
    } else if own.iter().all(|line| is_just(line, &lines, slides)) {
        Change::Removed
    } else {
        Change::Narrowed
    };
    if change != Change::Added {
        let whole = |it: &Line| Line { range: if slides { ENDLESS } else { 1 }, ..it.clone() };
        let wholes = Vec::from_iter(images.iter().map(whole));
        let outdoes = |stop: Stop, image: &Line| {
            let number = image.number_of(stop.cell());
            number.is_some_and(|number| stop.line.gives(image.stop(number)).is_some())
        };
        lines = cut(&lines, &|stop| match change {
            Change::Removed if stroke.first_move && !stop.line.initial => false,
            Change::Removed => images.iter().any(|image| has(image, stop)),
            _ => {
                wholes.iter().any(|whole| has(whole, stop))
                    || images.iter().any(|image| outdoes(stop, image))
            }
        });
    }
    if change != Change::Removed {
        lines.extend(images);
    }
    Ok((fold::strokes(&lines, lattice), change))
}

/// Takes away every move to a cell and its images. A slide over one of them ends before it.
pub fn erase(
    strokes: &[Stroke],
    cell: Offset,
    symmetry: Symmetry,
    lattice: Lattice,
) -> Result<(Vec<Stroke>, Change), Fault> {
    let (lines, _) = unfold(strokes, lattice)?;
    let cell = stroke::vector(cell, lattice).map_err(|reason| Fault { stroke: None, reason })?;
    let cells = symmetry.images(&[cell], lattice).concat();
    let left = cut(&lines, &|stop| {
        cells.iter().any(|&cell| stop.line.number_of(cell).is_some_and(|it| it <= stop.number))
    });
    let change = if left == lines { Change::Nothing } else { Change::Removed };
    Ok((fold::strokes(&left, lattice), change))
}

/// Whether a line has this very move, which needs the same cells.
fn has(line: &Line, stop: Stop) -> bool {
    line.gives(stop).is_some_and(|own| own.passed() == stop.passed())
}

/// Whether the lines have the last move of this one as it is, in no other mode, and no farther.
fn is_just(line: &Line, lines: &[Line], slides: bool) -> bool {
    let modes = |stop: Stop, initial: bool| {
        let alike = lines.iter().filter(|it| it.serves(MOVE | CAPTURE, initial) && has(it, stop));
        alike.fold(0, |modes, it| modes | it.modes)
    };
    let (last, longer) = (line.range.min(RANGE), Line { range: ENDLESS, ..line.clone() });
    let goes_on = slides
        && line.range != ENDLESS
        && modes(longer.stop(last + 1), line.initial) & line.modes != 0;
    let always = modes(line.stop(last), false);
    match line.initial {
        true => !goes_on && modes(line.stop(last), true) & !always == line.modes,
        false => !goes_on && always == line.modes,
    }
}

/// The lines without some of their moves. What is left of a slide beyond a gap is a path.
fn cut(lines: &[Line], is_gone: &dyn Fn(Stop) -> bool) -> Vec<Line> {
    let mut left = Vec::new();
    for line in lines {
        // The stop after any range stands for all the rest.
        let (last, mut first) = (line.range.min(RANGE + 1), 1);
        for number in 1..=last + 1 {
            if number <= last && !is_gone(line.stop(number)) {
                continue;
            }
            if first < number {
                let start = line.stop(first);
                let path = start.passes().chain([start.cell()]).collect();
                let is_endless = number > last && line.range == ENDLESS;
                left.push(Line {
                    path,
                    range: if is_endless { ENDLESS } else { number - first },
                    ..*line
                });
            }
            first = number + 1;
        }
    }
    left
}
