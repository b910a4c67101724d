//! Terms with blanks for their first directions, their modes and their range.

use betza_compiler::board::{Lattice, Vector};
use betza_compiler::lower::leap::Leap;

use super::compass::MODES;
use super::line::{CAPTURE, ENDLESS, Line, MOVE};
use super::stroke::lame_paths;
use crate::spell::letters::{atom, slider};

/// The blank for direction letters.
pub(super) const DIRECTIONS: char = '<';
/// The blank for an atom that takes any range.
pub(super) const RIDER: char = '$';

pub(super) struct Pattern {
    pub template: String,
    /// The atom for [`RIDER`], without a range.
    pub rider: String,
    /// The steps among which the direction letters choose.
    pub leap: Leap,
    /// The moves that each of those steps brings.
    pub branches: Vec<Branch>,
}

#[derive(Clone, Default)]
pub(super) struct Branch {
    pub fixed: Vec<Line>,
    /// Endless lines, which the term's range cuts short.
    pub riding: Vec<Line>,
}

impl Pattern {
    /// A leap, or a ride of it.
    pub fn plain(leap: Leap) -> Pattern {
        let branch = |&step: &Vector| Branch {
            fixed: Vec::new(),
            riding: vec![Line::new(vec![step], ENDLESS)],
        };
        let branches = leap.steps.iter().map(branch).collect();
        Pattern {
            template: format!("{DIRECTIONS}{MODES}{RIDER}"),
            rider: atom(&leap),
            leap,
            branches,
        }
    }

    pub fn lame(to: Vector, lattice: Lattice) -> Pattern {
        let leap = Leap::of(lattice, to);
        let branch = |&step: &Vector| {
            let paths = lame_paths(step, lattice).into_iter().flatten();
            Branch { fixed: paths.map(|path| Line::new(path, 1)).collect(), riding: Vec::new() }
        };
        let branches = leap.steps.iter().map(branch).collect();
        let template = format!("{DIRECTIONS}{MODES}n{}", atom(&leap));
        Pattern { template, rider: String::new(), leap, branches }
    }

    /// Whether the modes may stand among the direction letters.
    pub fn mixes_letters(&self) -> bool {
        self.template.starts_with([DIRECTIONS]) && self.template[1..].starts_with(MODES)
    }

    /// The term, with its blanks filled.
    pub fn text(&self, directions: &str, modes: u8, range: u16, initial: bool) -> String {
        let mut text = String::new();
        let modes = match modes {
            MOVE => "m",
            CAPTURE => "c",
            _ => "",
        };
        // Before an `n`, an `i` would leave en passant rights.
        text.extend((initial && !self.template.contains('n')).then_some('i'));
        for letter in self.template.chars() {
            match letter {
                DIRECTIONS => text += &directions.replace(MODES, modes),
                MODES if directions.contains(MODES) => {}
                MODES => text += modes,
                RIDER => text += &ridden(&self.rider, range),
                'n' if initial => text += "ni",
                _ => text.push(letter),
            }
        }
        text
    }
}

/// An atom with a range.
fn ridden(atom: &str, range: u16) -> String {
    let slider = slider(atom);
    match (range, slider) {
        (1, _) => atom.to_owned(),
        (ENDLESS, Some(slider)) => slider.to_owned(),
        (ENDLESS, None) if atom.len() == 1 => atom.repeat(2),
        (ENDLESS, None) => format!("{atom}0"),
        _ => format!("{}{range}", slider.unwrap_or(atom)),
    }
}
