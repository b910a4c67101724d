//! What a drawing is made of.

use betza_compiler::board::{Lattice, Vector};
use betza_compiler::lower::leap;

use super::line::{CAPTURE, ENDLESS, Line, MOVE, RANGE};

/// The most cells of a path.
pub(super) const PATH_CELLS: usize = 16;
/// The most shortest paths of a lame leap.
const LAME_PATHS: usize = 256;
/// The most lines of a drawing.
const LINES: usize = 4096;

/// A cell as the piece sees it: so many to the right, forward and up. On a hex board, right is
/// across the edge that is half forward.
pub type Offset = [i32; 3];

/// One move of a drawing, with its turns and mirror images. It prints in its short form.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stroke {
    /// The cells that it lands on. All but the last must be empty, and it cannot stop on them.
    pub path: Vec<Offset>,
    /// How it makes its last step.
    pub gait: Gait,
    /// What it may do where it ends.
    pub mode: Mode,
    /// Whether only a piece that has not moved may make it.
    pub first_move: bool,
    /// Which of its images the piece has too.
    pub symmetry: Symmetry,
}

/// How a stroke makes its last step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Gait {
    /// Once, over whatever is between.
    #[default]
    Leap,
    /// Once, if one of the shortest ways there is empty. A path cannot be lame.
    Lame,
    /// Again and again over empty cells: at most so many times, or without a limit.
    Slide(Option<u16>),
}

/// What a stroke may do where it ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// Move or capture.
    #[default]
    Both,
    /// Only move to an empty cell.
    Move,
    /// Only capture.
    Capture,
}

/// Which images of a stroke a piece has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetry {
    /// Every turn and mirror image.
    #[default]
    All,
    /// Left and right.
    Mirror,
    /// Left and right, and front and back.
    Axes,
    /// Every turn, with no mirror image. In a cube, the turns that keep a level.
    Rotate,
    /// The stroke alone.
    None,
}

/// Why there is no string for a drawing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The index of the stroke at fault, if it is one's.
    pub stroke: Option<usize>,
    /// One line, in lower case.
    pub reason: String,
}

impl Mode {
    pub(super) fn bits(self) -> u8 {
        match self {
            Mode::Both => MOVE | CAPTURE,
            Mode::Move => MOVE,
            Mode::Capture => CAPTURE,
        }
    }

    pub(super) fn of(bits: u8) -> Mode {
        match bits {
            MOVE => Mode::Move,
            CAPTURE => Mode::Capture,
            _ => Mode::Both,
        }
    }
}

impl Symmetry {
    /// The different images of a path, itself first.
    pub(super) fn images(self, path: &[Vector], lattice: Lattice) -> Vec<Vec<Vector>> {
        // A hex file leans, so its neighbour's cells are half a cell ahead.
        let lean = i32::from(lattice == Lattice::Hex);
        let mirror = |it: Vector| Vector { x: -it.x, y: it.y + lean * it.x, ..it };
        let flip = |it: Vector| Vector { y: -it.y - lean * it.x, ..it };
        let turn = |it: Vector| lattice.rotation(1).apply(it);
        let tilt = |it: Vector| Vector { x: it.y, y: it.z, z: it.x };
        let changes: &[&dyn Fn(Vector) -> Vector] = match self {
            Symmetry::All if lattice == Lattice::Cubic => &[&mirror, &turn, &tilt],
            Symmetry::All => &[&mirror, &turn],
            Symmetry::Mirror => &[&mirror],
            Symmetry::Axes => &[&mirror, &flip],
            Symmetry::Rotate => &[&turn],
            Symmetry::None => &[],
        };
        let (mut images, mut done) = (vec![path.to_vec()], 0);
        while done < images.len() {
            for change in changes {
                let image = Vec::from_iter(images[done].iter().map(|&cell| change(cell)));
                if !images.contains(&image) {
                    images.push(image);
                }
            }
            done += 1;
        }
        images
    }
}

impl Stroke {
    /// A leap, or a path of leaps, that moves and captures in all directions.
    pub fn new(path: &[Offset]) -> Stroke {
        let (gait, mode, symmetry) = Default::default();
        Stroke { path: path.to_vec(), gait, mode, first_move: false, symmetry }
    }

    /// A slide by the shortest steps that lead to a cell, as far as that cell.
    pub fn slide_to([x, y, z]: Offset) -> Stroke {
        let near = |length: i32| length.clamp(-i32::from(u16::MAX), u16::MAX.into());
        let (step, times) = leap::unit(Vector { x: near(x), y: near(y), z: near(z) });
        let gait = Gait::Slide(Some(u16::try_from(times).unwrap_or(u16::MAX)));
        Stroke { gait, ..Stroke::new(&[[step.x, step.y, step.z]]) }
    }

    /// Its lines, or what is wrong with it.
    pub(super) fn lines(&self, lattice: Lattice) -> Result<Vec<Line>, String> {
        let path = self.path.iter().map(|&offset| vector(offset, lattice));
        let range = match self.gait {
            Gait::Leap | Gait::Lame => 1,
            Gait::Slide(None) => ENDLESS,
            Gait::Slide(Some(range @ 1..=RANGE)) => range,
            Gait::Slide(Some(_)) => return Err(format!("a slide's range is from 1 to {RANGE}")),
        };
        let (modes, initial) = (self.mode.bits(), self.first_move);
        let line = Line { path: path.collect::<Result<_, _>>()?, range, modes, initial };
        if line.path.is_empty() || line.path.len() > PATH_CELLS {
            return Err(format!("a path has from 1 to {PATH_CELLS} cells"));
        } else if line.path == [Vector::default()] {
            return Err("this is the piece's own cell".to_owned());
        } else if line.crosses_itself() {
            return Err("a path cannot come back to the piece's cell, or to one of its own".into());
        } else if self.gait == Gait::Lame && line.path.len() > 1 {
            return Err("a path cannot be lame: give each cell that must be empty".to_owned());
        }
        let mut lines = Vec::new();
        for path in self.symmetry.images(&line.path, lattice) {
            let paths = match self.gait {
                Gait::Lame => lame_paths(path[0], lattice).ok_or_else(|| {
                    format!("this lame leap has more than the limit of {LAME_PATHS} paths")
                })?,
                _ => vec![path],
            };
            lines.extend(paths.into_iter().map(|path| Line { path, ..line }));
        }
        Ok(lines)
    }
}

pub(super) fn vector([x, y, z]: Offset, lattice: Lattice) -> Result<Vector, String> {
    if z != 0 && lattice != Lattice::Cubic {
        Err("an offset up or down needs a cubic board".to_owned())
    } else if [x, y, z].iter().any(|length| length.unsigned_abs() > RANGE.into()) {
        Err(format!("an offset's numbers are from -{RANGE} to {RANGE}"))
    } else {
        Ok(Vector { x, y, z })
    }
}

/// The paths that make up a lame leap, unless they are too many.
pub(super) fn lame_paths(to: Vector, lattice: Lattice) -> Option<Vec<Vec<Vector>>> {
    let mut paths = leap::paths(lattice, to).filter(|paths| paths.len() <= LAME_PATHS)?;
    paths.iter_mut().for_each(|path| path.push(to));
    Some(paths)
}

/// The lines of a drawing, and the index of each one's stroke.
pub(super) fn unfold(
    strokes: &[Stroke],
    lattice: Lattice,
) -> Result<(Vec<Line>, Vec<usize>), Fault> {
    let (mut lines, mut owners) = (Vec::new(), Vec::new());
    for (index, stroke) in strokes.iter().enumerate() {
        let fault = |reason| Fault { stroke: Some(index), reason };
        lines.extend(stroke.lines(lattice).map_err(fault)?);
        owners.resize(lines.len(), index);
        if lines.len() > LINES {
            return Err(fault(format!("the drawing has more than the limit of {LINES} paths")));
        }
    }
    Ok((lines, owners))
}
