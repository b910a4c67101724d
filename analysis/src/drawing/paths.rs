//! Patterns for moves of several legs. They are guessed from a drawn path, and the reader says
//! which moves each really has.

use betza_compiler::board::{Lattice, Vector};
use betza_compiler::lower::leap::{self, Bend, Class, Leap};
use rustc_hash::FxHashSet;

use super::compass::{Compass, MODES};
use super::line::{ENDLESS, Line};
use super::pattern::{Branch, DIRECTIONS, Pattern, RIDER};
use super::read;
use crate::spell::letters::{atom, hex_turns};

/// The most ways to write the turns of one path that are tried.
const MOST_WORDINGS: usize = 12;

pub(super) struct Guesser<'a> {
    pub lattice: Lattice,
    pub drawn: &'a [Line],
    pub compass: &'a mut Compass,
    pub patterns: &'a mut Vec<Pattern>,
    pub tried: FxHashSet<String>,
}

impl Guesser<'_> {
    pub fn guess(&mut self, line: &Line) {
        let mut steps = line.steps();
        self.chains(line, &steps);
        self.brackets(line, &steps);
        // A straight end may be the start of a slide.
        while steps.len() > 2 && steps[steps.len() - 1] == steps[steps.len() - 2] {
            steps.pop();
        }
        if steps.len() < line.path.len() {
            self.brackets(line, &steps);
        }
    }

    /// Legs with `a` between them, as in `yafsF`.
    fn chains(&mut self, line: &Line, steps: &[Vector]) {
        let own = Leap::of(self.lattice, steps[0]);
        let keeps_atom = |pair: &[Vector]| {
            leap::shape(self.lattice, pair[0])[2] == leap::shape(self.lattice, pair[1])[2]
        };
        if !steps.windows(2).all(keeps_atom) || (line.range != 1 && line.range != ENDLESS) {
            return;
        }
        let king = own.is_adjacent().then(|| Leap::royal(self.lattice, 1));
        for turns in self.wordings(line, steps, false) {
            for leap in [Some(&own), king.as_ref()].into_iter().flatten() {
                let mut template = DIRECTIONS.to_string();
                for (index, turn) in turns.iter().enumerate() {
                    let flips = index + 1 == turns.len() && line.range == ENDLESS;
                    template += if flips { "ya" } else { "a" };
                    template += turn;
                }
                self.add(format!("{template}{MODES}{}", atom(leap)), leap, None);
            }
        }
    }

    /// Legs in brackets, as in `[F?R]`.
    fn brackets(&mut self, line: &Line, steps: &[Vector]) {
        let leaps = Vec::from_iter(steps.iter().map(|&step| Leap::of(self.lattice, step)));
        let last = steps.len() - 1;
        let rider = (steps.len(), atom(&leaps[last]));
        let stops = Vec::from_iter((1..=last).map(|legs| self.is_drawn(line, &steps[..legs])));
        for turns in self.wordings(line, steps, true) {
            for may_stop in [true, false] {
                let mut legs = atom(&leaps[0]);
                for (index, turn) in turns.iter().enumerate() {
                    legs.push(if may_stop && stops[index] { '?' } else { '-' });
                    legs += turn;
                    legs += &if index + 1 == last { RIDER.into() } else { atom(&leaps[index + 1]) };
                }
                self.add(format!("{MODES}[{DIRECTIONS}{legs}]"), &leaps[0], Some(&rider));
                if let Some(mark) = landmark(steps, self.lattice) {
                    let leap = Leap::of(self.lattice, mark);
                    self.add(format!("{DIRECTIONS}{MODES}[{legs}]"), &leap, Some(&rider));
                }
            }
        }
    }

    /// Whether the piece can go by these steps, in one of a line's modes.
    fn is_drawn(&self, like: &Line, steps: &[Vector]) -> bool {
        let line = Line::along(steps, 1);
        let gives =
            |it: &Line| it.serves(like.modes, like.initial) && it.gives(line.stop(1)).is_some();
        self.drawn.iter().any(gives)
    }

    /// Letters for each turn of a path. The first wording is for this path alone, and the others
    /// take in more of those that are drawn.
    fn wordings(&mut self, line: &Line, steps: &[Vector], brackets: bool) -> Vec<Vec<String>> {
        let mut wordings = vec![Vec::new()];
        let mut bend = Bend::of(self.lattice, steps[0]);
        for leg in 1..steps.len() {
            let turns = self.turns(line, steps, leg, bend, brackets);
            let longer = |before: &Vec<String>| {
                Vec::from_iter(
                    turns.iter().map(|turn| [&before[..], std::slice::from_ref(turn)].concat()),
                )
            };
            wordings = wordings.iter().flat_map(longer).collect();
            if wordings.len() > MOST_WORDINGS {
                wordings.drain(1..=wordings.len() - MOST_WORDINGS);
            }
            bend = bend.after(steps[leg - 1], steps[leg]);
        }
        wordings
    }

    /// Letters for the turn before one leg, from the narrowest to the widest.
    fn turns(
        &mut self,
        line: &Line,
        steps: &[Vector],
        leg: usize,
        bend: Bend,
        brackets: bool,
    ) -> Vec<String> {
        let (lattice, from, to) = (self.lattice, steps[leg - 1], steps[leg]);
        let is_onward = brackets && Leap::of(lattice, to).closest(from).contains(&to);
        let Some(degrees) = leap::turn_between(lattice, from, to) else {
            let in_space = match leap::angle(lattice, from, to) {
                0 => "f".to_owned(),
                90 => "s".to_owned(),
                degrees => format!("{{{degrees}}}"),
            };
            let in_space = (lattice == Lattice::Cubic).then_some(in_space);
            let may_be_bare = is_onward || (!brackets && in_space.is_some());
            return in_space.into_iter().chain(may_be_bare.then(String::new)).collect();
        };
        let notch = leap::notch(lattice);
        let (own, count) = (degrees / notch, 360 / notch);
        let is_open = |&turn: &u16| {
            let more = (turn + count - own) % count * notch;
            let turned = steps[leg..].iter().map(|&step| leap::turn(lattice, step, more));
            let steps = Vec::from_iter(steps[..leg].iter().copied().chain(turned));
            turn == own || self.is_drawn(line, &steps)
        };
        // Within brackets a leg keeps its own atom.
        let keeps_atom = brackets && Leap::of(lattice, to).class != Class::Oblique;
        let possible = (0..count).filter(|turn| !keeps_atom || turn % 2 == own % 2);
        let open: u64 = possible.filter(is_open).map(|turn| 1 << turn).sum();
        let (alone, other) = (1 << own, 1 << ((count - own) % count));
        let mut turns = Vec::from_iter(self.letters(alone));
        if other != alone {
            let sided = if bend.after(from, to) == bend { "q" } else { "z" };
            let sided = turns.first().map(|turn| turn.replace(['l', 'r'], sided));
            turns.extend(sided.filter(|_| bend != Bend::None));
            // The mirror image of the whole path needs this too, though its later turns differ.
            turns.extend(
                self.letters(alone | other).filter(|_| bend == Bend::None || open & other != 0),
            );
        }
        if open & !(alone | other) != 0 {
            turns.extend(self.letters(open));
        }
        turns.extend((is_onward || (!brackets && open.count_ones() >= 5)).then(String::new));
        turns
    }

    /// The letters for some turns, given as bits by their notches.
    fn letters(&mut self, turns: u64) -> Option<String> {
        if self.lattice == Lattice::Hex {
            return Some(hex_turns(turns));
        }
        let choices = self.compass.choices(&Leap::royal(self.lattice, 1), turns, false);
        choices.iter().find(|choice| choice.set == turns).map(|choice| choice.letters.clone())
    }

    /// Reads a template, whose rider is the last of so many legs, and keeps it if it is of use.
    fn add(&mut self, template: String, leap: &Leap, rider: Option<&(usize, String)>) {
        let (legs, rider) = rider.cloned().unwrap_or_default();
        if !self.tried.insert(format!("{template}{rider}")) {
            return;
        }
        let by_landmark = legs > 0 && template.starts_with(DIRECTIONS);
        let branches = vec![Branch::default(); leap.steps.len()];
        let mut pattern = Pattern { template, rider, leap: leap.clone(), branches };
        let Some(lines) = read::string(&pattern.text("", 0, 1, false), self.lattice) else {
            return;
        };
        let mark = |line: &Line| match by_landmark {
            true => landmark(&line.steps(), self.lattice).filter(|mark| leap.steps.contains(mark)),
            false => Some(line.path[0]),
        };
        if lines.iter().any(|line| line.path.len() > 1 && mark(line).is_none()) {
            return;
        }
        let marks = Vec::from_iter(lines.iter().map(|line| (line.path[0], mark(line))));
        for (line, own) in lines.iter().zip(&marks) {
            for (branch, &step) in pattern.branches.iter_mut().zip(&leap.steps) {
                // A stop after the first leg comes with each path that goes on from there.
                let is_first_leg = line.path.len() == 1 && marks.contains(&(own.0, Some(step)));
                if line.path.len() == legs && own.1 == Some(step) {
                    branch.riding.push(Line { range: ENDLESS, ..line.clone() });
                } else if is_first_leg || own.1 == Some(step) {
                    branch.fixed.push(line.clone());
                }
            }
        }
        self.patterns.push(pattern);
    }
}

/// The cell by which directions before a bracket know a bent path.
fn landmark(steps: &[Vector], lattice: Lattice) -> Option<Vector> {
    let (first, second) = (steps[0], *steps.get(1)?);
    let is_oblique = |cell: &Vector| {
        let [_, short, long] = leap::shape(lattice, *cell);
        short != 0 && short != long
    };
    let is_bent = lattice != Lattice::Cubic && first.x * second.y != first.y * second.x;
    [1, 2, 3].map(|times| first + second * times).into_iter().find(is_oblique).filter(|_| is_bent)
}
