//! Direction letters: which first steps they select, and which turns on a later leg.

use betza_dsl::notation::Modifier;
use betza_dsl::{Diagnostic, Diagnostics};

use super::dialect::Dialect;
use super::leap::{self, Bend, Class, Leap};
use super::lowering::{Lowering, Names};
use crate::board::{Lattice, Vector};

/// The letters that select directions on any leg.
pub const DIRECTIONS: &str = "fblrvsh↑↓";

/// Some of a leap's steps, as bits by their index.
type Set = u64;

/// The turns that a later leg may make, in degrees clockwise, by the [`Bend`] before it. In a
/// cube they have no sense of rotation and end at 180.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Turns([Vec<u16>; 3]);

impl Turns {
    pub fn always(degrees: impl IntoIterator<Item = u16>) -> Turns {
        let degrees: Vec<u16> = degrees.into_iter().collect();
        Turns([degrees.clone(), degrees.clone(), degrees])
    }

    pub fn after(&self, bend: Bend) -> &[u16] {
        &self.0[bend as usize]
    }

    pub fn heeds_bend(&self) -> bool {
        self.0[1] != self.0[2]
    }
}

/// The steps of a leap that some modifiers select.
pub(super) fn selected(leap: &Leap, modifiers: &[Modifier], dialect: Dialect) -> Vec<Vector> {
    Lowering::new(dialect, leap.lattice, &Names::NONE, &mut Diagnostics::default())
        .select(leap, modifiers)
}

/// The unit with which some direction letters start in the default dialect: its steps, as bits by
/// their index, and how many of the letters it takes.
pub fn unit(leap: &Leap, letters: &[char]) -> (Option<u64>, usize) {
    Compass { leap, dialect: Dialect::Diagram }.unit(letters)
}

impl Lowering<'_> {
    /// The steps of a leap that the letters select on a first leg.
    pub(super) fn select(&mut self, leap: &Leap, modifiers: &[Modifier]) -> Vec<Vector> {
        leap.those(self.read_units(leap, modifiers).unwrap_or(Set::MAX))
    }

    /// The turns that the letters of a later leg select, if there are any such letters.
    pub(super) fn turns(&mut self, modifiers: &[Modifier]) -> Option<Turns> {
        let [none, left, right] = Bend::ALL.map(|bend| self.turns_after(bend, modifiers));
        Some(Turns([none?, left?, right?]))
    }

    fn turns_after(&mut self, bend: Bend, modifiers: &[Modifier]) -> Option<Vec<u16>> {
        let sided = |modifier: &Modifier| {
            let letter = match (modifier.letter, bend) {
                ('z' | 'q', Bend::None) => 's',
                ('z', Bend::Right) | ('q', Bend::Left) => 'l',
                ('z' | 'q', _) => 'r',
                (letter, _) => letter,
            };
            Modifier { letter, ..*modifier }
        };
        if self.lattice == Lattice::Cubic {
            return self.turns_in_space(modifiers);
        }
        let needs_angle = |it: &&Modifier| it.is("lrszqh") && it.angle.is_none();
        if self.lattice == Lattice::Hex
            && let Some(modifier) = modifiers.iter().find(needs_angle)
        {
            self.needs_angle(modifier);
        }
        let modifiers: Vec<Modifier> = modifiers.iter().map(sided).collect();
        let set = self.read_units(&Leap::royal(self.lattice, 1), &modifiers)?;
        let notch = leap::notch(self.lattice);
        Some(
            (0..360 / notch).filter(|turn| set >> turn & 1 == 1).map(|turn| turn * notch).collect(),
        )
    }

    fn turns_in_space(&mut self, modifiers: &[Modifier]) -> Option<Vec<u16>> {
        let mut degrees = Vec::new();
        for modifier in modifiers.iter().filter(|it| it.is(DIRECTIONS) || it.is("zq")) {
            match (modifier.letter, modifier.angle) {
                ('f', _) => degrees.push(0),
                ('b', _) => degrees.push(180),
                ('v', _) => degrees.extend([0, 180]),
                ('s', angle) => degrees.push(angle.unwrap_or(90)),
                _ => self.no_sides_in_space(modifier),
            }
        }
        (!degrees.is_empty()).then_some(degrees)
    }

    pub(super) fn needs_angle(&mut self, modifier: &Modifier) {
        let message = format!("on a hex board `{modifier}` does not say how far to turn");
        let letter = if modifier.is("sh") { String::new() } else { modifier.to_string() };
        let error = Diagnostic::error("off-lattice", message).at(modifier.span);
        self.d.push(error.with_suggestion("give the angle", modifier.span, letter + "{60}"));
    }

    pub(super) fn no_sides_in_space(&mut self, modifier: &Modifier) {
        let error =
            Diagnostic::error("off-lattice", format!("`{modifier}` names no turn in a cube"))
                .at(modifier.span)
                .with_note("a path in space has no left or right; turns are `f b v s` and angles");
        self.d.push(error);
    }

    /// An angle that must be a whole number of the plane's notches.
    pub(super) fn whole_angle(&mut self, modifier: &Modifier, degrees: u16) -> u16 {
        let notch = leap::notch(self.lattice);
        if !degrees.is_multiple_of(notch) {
            let message = format!("this board has no turn of {degrees} degrees");
            let note = format!("its angles are multiples of {notch}");
            self.d
                .push(Diagnostic::error("off-lattice", message).at(modifier.span).with_note(note));
        }
        degrees
    }

    /// The union of the units, read greedily from the left; nothing if there is no unit.
    fn read_units(&mut self, leap: &Leap, mut modifiers: &[Modifier]) -> Option<Set> {
        let compass = Compass { leap, dialect: self.dialect };
        let mut union = None;
        while let Some(first) = modifiers.first() {
            let is_letter = |it: &&Modifier| it.is(DIRECTIONS) && it.angle.is_none();
            let run: Vec<char> =
                modifiers.iter().take(3).take_while(is_letter).map(|it| it.letter).collect();
            let (set, length) = match first.angle {
                _ if !first.is(DIRECTIONS) => (None, 1),
                Some(degrees) => (Some(self.at_angle(&compass, first, degrees)), 1),
                None => compass.unit(&run),
            };
            let (unit, rest) = modifiers.split_at(length);
            self.check_unit(leap, unit, set);
            union = set.map(|set| set | union.unwrap_or(0)).or(union);
            modifiers = rest;
        }
        union
    }

    fn at_angle(&mut self, compass: &Compass, modifier: &Modifier, degrees: u16) -> Set {
        let lattice = self.lattice;
        let set = compass.those(|step| {
            let side = if modifier.is("l") { -step.x } else { step.x };
            leap::angle(lattice, Vector::new(0, 1), step) == degrees
                && (side >= 0 || modifier.is("s"))
        });
        // On a hex board only its own angle tells an oblique leap from all the others.
        if lattice == Lattice::Square || (lattice == Lattice::Hex && set == 0) {
            self.whole_angle(modifier, degrees);
        }
        set
    }

    fn check_unit(&mut self, leap: &Leap, unit: &[Modifier], set: Option<Set>) {
        let span = unit[0].span.to(unit[unit.len() - 1].span);
        let text: String = unit.iter().map(Modifier::to_string).collect();
        let one_axis =
            matches!(unit, [a, b] if a.letter != b.letter && axis(a.letter) == axis(b.letter));
        if self.lattice != Lattice::Cubic && unit.iter().any(|it| it.is("↑↓")) {
            let message = format!("`{text}` needs a cubic board");
            self.d.push(Diagnostic::error("off-lattice", message).at(span));
        } else if set.is_none() && unit[0].is("h") {
            let warning = Diagnostic::warning("idle-modifier", "`h` has no effect here")
                .at(span)
                .with_note("it follows `f b l r` on an oblique atom, `K` or `Q`, as in `fhN`");
            self.d.push(warning.with_suggestion("remove it", span, ""));
        } else if set == Some(0) {
            let message = format!("`{text}` selects none of this atom's directions");
            self.d.push(Diagnostic::warning("no-direction", message).at(span));
        } else if one_axis && leap.class == Class::Royal {
            let (first, second) = (unit[0], unit[1]);
            let message = format!("`{text}` counts as `{first}` alone");
            let warning = Diagnostic::warning("swallowed-direction", message)
                .with_label(second.span, "this is read as a doubling of the letter before it");
            self.d.push(warning.with_suggestion("write", span, format!("{first}{first}")));
        }
    }
}

/// The axis of a direction letter: 0 across, 1 along and 2 up the board.
pub(super) fn axis(letter: char) -> Option<usize> {
    ["lrs", "fbv", "↑↓"].iter().position(|letters| letters.contains(letter))
}

/// What letters mean for one leap.
struct Compass<'a> {
    leap: &'a Leap,
    dialect: Dialect,
}

impl Compass<'_> {
    /// The unit with which a run of direction letters starts, and its length. A lone `h` is none.
    fn unit(&self, run: &[char]) -> (Option<Set>, usize) {
        let joint = match *run {
            [a, b, c] if self.leap.lattice == Lattice::Cubic => {
                self.in_space(&[a, b, c]).map(|set| (set, 3))
            }
            _ => None,
        };
        let pair = || Some((self.pair(run[0], *run.get(1)?)?, 2));
        match joint.or_else(pair) {
            Some((set, length)) => (Some(set), length),
            None => ((run[0] != 'h').then(|| self.alone(run[0])), 1),
        }
    }

    fn pair(&self, first: char, second: char) -> Option<Set> {
        let (lattice, class) = (self.leap.lattice, self.leap.class);
        let crossed = axis(first).zip(axis(second)).is_some_and(|(a, b)| a != b);
        let names_side = !"vsh".contains(first);
        let filled = |set: Set| (set != 0).then_some(set);
        if self.dialect == Dialect::XBoard {
            let doubled = first == second && class != Class::Diagonal;
            if !(doubled || (names_side && crossed) || first == 'h' || second == 'h') {
                return None;
            }
        }
        match (lattice, class) {
            (Lattice::Square, Class::Orthogonal) => None,
            (Lattice::Square | Lattice::Hex, Class::Oblique) if first == 'h' => self.chiral(second),
            _ if first == 'h' => None,
            (Lattice::Square, Class::Diagonal) if second == 'h' => Some(self.alone(first)),
            _ if second == 'h' => names_side.then(|| self.half(first)),
            (Lattice::Square, Class::Royal) if crossed => {
                Some(self.half(first) & self.half(second))
            }
            (Lattice::Square, Class::Royal) => {
                (self.alone(first) & self.alone(second) != 0).then(|| self.alone(first))
            }
            (Lattice::Square, _) if names_side => filled(self.half(first) & self.alone(second)),
            (Lattice::Square, _) => filled(self.alone(first) & self.alone(second)),
            (Lattice::Hex, _) if !crossed => None,
            (Lattice::Hex, _) if "fb".contains(first) => {
                Some(self.half(first) & self.alone(second))
            }
            (Lattice::Hex, _) => {
                "fb".contains(second).then(|| self.half(second) & self.alone(first))
            }
            (Lattice::Cubic, _) if first == second => Some(self.alone(first)),
            (Lattice::Cubic, _) => self.in_space(&[first, second]),
        }
    }

    /// Letters on different axes of a cube, where the leap has steps that go all those ways.
    fn in_space(&self, letters: &[char]) -> Option<Set> {
        let axes = letters.iter().map(|&letter| axis(letter)).collect::<Option<Vec<_>>>()?;
        let used = |axis: usize| axes.contains(&axis);
        let narrow = match self.leap.class {
            Class::Royal => {
                self.those(|step| [step.x, step.y, step.z].map(|n| n != 0) == [0, 1, 2].map(used))
            }
            _ => self.alone(*letters.last()?),
        };
        let set = letters.iter().fold(narrow, |set, &letter| set & self.half(letter));
        ((0..3).filter(|&axis| used(axis)).count() == letters.len() && set != 0).then_some(set)
    }

    fn chiral(&self, side: char) -> Option<Set> {
        let bend = [('l', Bend::Left), ('r', Bend::Right)].iter().find(|it| it.0 == side)?.1;
        Some(self.those(|step| Bend::of(self.leap.lattice, step) == bend))
    }

    /// The steps that point most a letter's way.
    fn alone(&self, letter: char) -> Set {
        let steps: Vec<_> = self.ways(letter).flat_map(|way| self.leap.closest(way)).collect();
        self.leap.set(&steps)
    }

    /// The steps with a part that goes a letter's way.
    fn half(&self, letter: char) -> Set {
        self.those(|step| self.ways(letter).any(|way| leap::dot(self.leap.lattice, step, way) > 0))
    }

    fn ways(&self, letter: char) -> impl Iterator<Item = Vector> + use<> {
        let way = match (axis(letter), self.leap.lattice) {
            (Some(0), Lattice::Hex) => Vector::new(2, -1),
            (Some(0), _) => Vector::new(1, 0),
            (Some(1), _) => Vector::new(0, 1),
            _ => Vector { x: 0, y: 0, z: 1 },
        };
        let signs = [("frvs↑", 1), ("blvs↓", -1)].into_iter();
        signs.filter(move |(letters, _)| letters.contains(letter)).map(move |(_, sign)| way * sign)
    }

    fn those(&self, test: impl Fn(Vector) -> bool) -> Set {
        let steps = self.leap.steps.iter().enumerate();
        steps.filter(|(_, step)| test(**step)).map(|(index, _)| 1 << index).sum()
    }
}
