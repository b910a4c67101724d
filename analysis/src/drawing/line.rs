//! What a drawn piece can do, apart from how it was drawn or spelt.
//!
//! Each of its moves needs some cells to be empty, and nothing else. So one move makes another
//! needless if it goes to the same cell and needs no cell that the other does not.

use betza_compiler::board::Vector;

/// The modes, as bits.
pub(super) const MOVE: u8 = 1;
pub(super) const CAPTURE: u8 = 2;

/// The range of a slide that has no limit.
pub(super) const ENDLESS: u16 = u16::MAX;
/// The largest number in a string.
pub(super) const RANGE: u16 = 99;

/// A path in one direction, whose last step may be repeated.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Line {
    /// The cells up to the first that it may stop on.
    pub path: Vec<Vector>,
    /// How many cells it may stop on.
    pub range: u16,
    pub modes: u8,
    pub initial: bool,
}

/// One move of a line: to the first cell that it may stop on, to the second, and so on.
#[derive(Clone, Copy)]
pub(super) struct Stop<'a> {
    pub line: &'a Line,
    /// From 1.
    pub number: u16,
}

impl Line {
    pub fn new(path: Vec<Vector>, range: u16) -> Line {
        Line { path, range, modes: MOVE | CAPTURE, initial: false }
    }

    /// The line that makes these steps.
    pub fn along(steps: &[Vector], range: u16) -> Line {
        let mut at = Vector::default();
        let cells = steps.iter().map(|&step| {
            at = at + step;
            at
        });
        Line::new(cells.collect(), range)
    }

    pub fn steps(&self) -> Vec<Vector> {
        Vec::from_iter((0..self.path.len()).map(|index| self.step_to(index)))
    }

    pub fn last_step(&self) -> Vector {
        self.step_to(self.path.len() - 1)
    }

    fn step_to(&self, index: usize) -> Vector {
        self.path[index] - index.checked_sub(1).map_or(Vector::default(), |it| self.path[it])
    }

    /// The first cell that it may stop on.
    pub fn end(&self) -> Vector {
        self.path[self.path.len() - 1]
    }

    pub fn stop(&self, number: u16) -> Stop<'_> {
        Stop { line: self, number }
    }

    /// Each of its modes by itself.
    pub fn each_mode(&self) -> impl Iterator<Item = u8> + use<> {
        let modes = self.modes;
        [MOVE, CAPTURE].into_iter().filter(move |mode| modes & mode != 0)
    }

    /// The number of its stop on a cell.
    pub fn number_of(&self, cell: Vector) -> Option<u16> {
        let beyond = cell - self.end();
        if beyond == Vector::default() || self.range == 1 {
            return (beyond == Vector::default()).then_some(1);
        }
        let step = self.last_step();
        let axes = [(beyond.x, step.x), (beyond.y, step.y), (beyond.z, step.z)];
        let times = axes.into_iter().find_map(|(length, step)| length.checked_div(step))?;
        let more = u16::try_from(times).ok().filter(|&more| more < self.range)?;
        (step * times == beyond).then_some(more + 1)
    }

    /// Whether it comes to a cell twice, the origin included.
    pub fn crosses_itself(&self) -> bool {
        let cells = [&[Vector::default()], &self.path[..self.path.len() - 1]].concat();
        let is_met_again = |(index, cell): (usize, &Vector)| {
            cells[..index].contains(cell) || self.number_of(*cell).is_some()
        };
        cells.iter().enumerate().any(is_met_again)
    }

    /// Its own stop on the same cell, if that is open whenever the other is.
    pub fn gives(&self, other: Stop) -> Option<Stop<'_>> {
        let own = self.stop(self.number_of(other.cell())?);
        (own.passed() <= other.passed() && own.passes().all(|cell| other.needs(cell)))
            .then_some(own)
    }

    /// Whether a piece has this line in a mode, on its first move or else on any.
    pub fn serves(&self, mode: u8, initial: bool) -> bool {
        self.modes & mode != 0 && (initial || !self.initial)
    }

    /// Whether it gives all the later stops of another line, once it gives one.
    pub fn runs_along(&self, other: &Line) -> bool {
        self.range == ENDLESS && self.last_step() == other.last_step()
    }

    /// How many of its stops in a row some lines give, in one mode.
    pub fn reach(&self, lines: &[Line], mode: u8, initial: bool) -> u16 {
        for number in 1..=self.range.min(RANGE) {
            let gives =
                |it: &&Line| it.serves(mode, initial) && it.gives(self.stop(number)).is_some();
            let mut givers = lines.iter().filter(gives).peekable();
            if givers.peek().is_none() {
                return number - 1;
            } else if self.range > 1 && givers.any(|giver| giver.runs_along(self)) {
                return self.range;
            }
        }
        self.range.min(RANGE)
    }

    /// Whether some lines give all of its moves.
    pub fn is_within(&self, lines: &[Line]) -> bool {
        self.each_mode().all(|mode| self.reach(lines, mode, self.initial) == self.range)
    }
}

impl Stop<'_> {
    pub fn cell(self) -> Vector {
        self.line.end() + self.line.last_step() * (i32::from(self.number) - 1)
    }

    /// How many cells must be empty.
    pub fn passed(self) -> usize {
        self.line.path.len() + usize::from(self.number) - 2
    }

    /// The cells that must be empty, in their order.
    pub fn passes(self) -> impl Iterator<Item = Vector> {
        let before = self.line.path[..self.line.path.len() - 1].iter().copied();
        before.chain((1..self.number).map(move |number| self.line.stop(number).cell()))
    }

    fn needs(self, cell: Vector) -> bool {
        match self.line.number_of(cell) {
            Some(number) => number < self.number,
            None => self.line.path.contains(&cell),
        }
    }
}
