//! The letters for a set of modes, for a set of directions, and for a leap.

use std::ops::{BitOr, Sub};

use betza_compiler::board::Lattice;
use betza_compiler::lower::atom::LEAPS;
use betza_compiler::lower::leap::{self, Class, Leap};
use betza_compiler::lower::{self, Dialect};
use betza_compiler::motion::{Contents, Leg};
use betza_dsl::Diagnostics;
use rustc_hash::FxHashMap;

/// What a leg may do where it ends, as bits: those of [`Contents`] for moving to or capturing
/// each, and some of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Modes(pub u64);

impl Modes {
    pub const NONE: Modes = Modes(0);
    pub const MOVE: Modes = Modes::of(Contents::EMPTY);
    pub const CAPTURE: Modes = Modes::of(Contents::ENEMY);
    pub const EN_PASSANT: Modes = Modes::of(Contents::PASSED);
    pub const HOP: Modes = Modes::over(Contents::OCCUPIED);
    /// `x`
    const EXCITE: Modes = Modes(1 << 16);

    pub const fn of(contents: Contents) -> Modes {
        Modes(contents.0 as u64)
    }

    const fn over(contents: Contents) -> Modes {
        Modes((contents.0 as u64) << 8)
    }

    pub fn ending(leg: &Leg) -> Modes {
        Modes::of(leg.stop) | if leg.borrow { Modes::EXCITE } else { Modes::NONE }
    }

    pub fn passing(leg: &Leg) -> Modes {
        let modes = Modes::of(leg.take | (leg.pass & Contents::EMPTY))
            | Modes::over(leg.pass - Contents::EMPTY);
        modes | if leg.relay { Modes::EXCITE } else { Modes::NONE }
    }

    pub fn is_none(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, other: Modes) -> bool {
        (other - self).is_none()
    }

    /// Whether the leg can flip the range, which only `y` and `g` do.
    pub fn can_flip(self) -> bool {
        self.0 & (Modes::MOVE | Modes::HOP).0 != 0
    }

    /// The letters, in the order that XBoard needs; none for the default.
    pub fn letters(self, last: bool, flip: bool) -> String {
        let has = |contents| self.contains(Modes::of(contents));
        let hops = self.0 & Modes::HOP.0 != 0;
        let spares_royals = has(Contents::FOE) && !has(Contents::ROYAL);
        let default = if last { Modes::MOVE | Modes::CAPTURE } else { Modes::MOVE };
        let written = self != default && !(last && self == Modes::MOVE | Modes::of(Contents::FOE));
        let letters = [
            ('m', written && has(Contents::EMPTY) && (hops || !flip)),
            ('c', written && has(Contents::FOE)),
            ('d', has(Contents::FRIEND)),
            ('e', has(Contents::PASSED)),
            ('k', has(Contents::ROYAL) && !has(Contents::FOE)),
            ('x', self.contains(Modes::EXCITE)),
            ('t', spares_royals || (hops && !self.contains(Modes::HOP))),
            (if flip { 'g' } else { 'p' }, hops),
            ('y', flip && !hops),
        ];
        letters.into_iter().filter(|(_, present)| *present).map(|(letter, _)| letter).collect()
    }
}

impl BitOr for Modes {
    type Output = Modes;
    fn bitor(self, other: Modes) -> Modes {
        Modes(self.0 | other.0)
    }
}

impl Sub for Modes {
    type Output = Modes;
    fn sub(self, other: Modes) -> Modes {
        Modes(self.0 & !other.0)
    }
}

/// The atom for a leap, with the range of a single step.
pub(crate) fn atom(leap: &Leap) -> String {
    let [least, short, long] = leap::shape(leap.lattice, leap.steps[0]);
    let square = leap.lattice == Lattice::Square;
    let extended = |&(letter, (base_short, base_long)): &(char, (i32, i32))| {
        let (wider, longer) = (short - base_short, (long - short) - (base_long - base_short));
        let fits = least == 0 && wider >= 0 && longer >= 0 && wider % 2 == 0 && longer % 3 == 0;
        let allowed = square || (wider == 0 && longer == 0 && !"CZ".contains(letter));
        (fits && allowed).then(|| {
            format!("{letter}{}{}", "X".repeat(longer as usize / 3), "Y".repeat(wider as usize / 2))
        })
    };
    let coordinates = match least {
        0 => format!("({short},{long})"),
        _ => format!("({long},{short},{least})"),
    };
    match leap.class {
        Class::Royal => "K".to_owned(),
        _ => LEAPS
            .iter()
            .filter_map(extended)
            .chain([coordinates])
            .min_by_key(String::len)
            .unwrap_or_default(),
    }
}

/// The letter that rides an atom without a limit, if there is one.
pub(crate) fn slider(atom: &str) -> Option<&'static str> {
    ["WR", "FB", "KQ"].into_iter().find_map(|pair| pair.strip_prefix(atom))
}

/// The letters for turns on the hex lattice, given as bits by their notches clockwise.
pub(crate) fn hex_turns(turns: u64) -> String {
    let has = |notches: u16| turns >> notches & 1 == 1;
    let angles = (1..6).filter_map(|notches| {
        let side = match (has(12 - notches), has(notches)) {
            (true, true) => "",
            (true, false) => "l",
            (false, true) => "r",
            (false, false) => return None,
        };
        Some(format!("{side}{{{}}}", notches * leap::notch(Lattice::Hex)))
    });
    let straight = match (has(0), has(6)) {
        (true, true) => "v",
        (true, false) => "f",
        (false, true) => "b",
        (false, false) => "",
    };
    std::iter::once(straight.to_owned()).chain(angles).collect()
}

/// The units of direction letters, the most readable first.
const UNITS: &str =
    "v s f b l r fh bh lh rh fs bs fl fr bl br lv rv lf rf lb rb vs hl hr ff bb ll rr";
const CUBIC_UNITS: &str = "↑ ↓ f↑ b↑ l↑ r↑ s↑ v↑ f↓ b↓ l↓ r↓ s↓ v↓ ↑h ↓h";
/// The most letters that are tried for one set of directions.
const LONGEST: usize = 8;

/// Finds direction letters by trying them on the dialect's own reader.
pub(super) struct Compass {
    dialect: Dialect,
    /// What letters select of an atom, unless the dialect objects to them.
    read: FxHashMap<(String, String), Option<u64>>,
    found: FxHashMap<(String, u64), Option<String>>,
}

impl Compass {
    pub fn new(dialect: Dialect) -> Compass {
        Compass { dialect, read: FxHashMap::default(), found: FxHashMap::default() }
    }

    /// The fewest letters, and at least one, that select a set of a leap's steps.
    pub fn letters(&mut self, leap: &Leap, set: u64) -> Option<String> {
        let key = (atom(leap), set);
        if let Some(found) = self.found.get(&key) {
            return found.clone();
        }
        let cubic = CUBIC_UNITS.split(' ').filter(|_| leap.lattice == Lattice::Cubic);
        let units =
            UNITS.split(' ').chain(cubic).filter_map(|unit| Some((unit, self.read(leap, unit)?)));
        let units: Vec<(&str, u64)> = units.filter(|(_, bits)| bits & !set == 0).collect();
        let reachable = units.iter().fold(0, |all, (_, bits)| all | bits) == set;
        let mut search = Search { leap, units: &units, set, work: 0 };
        let found = (1..=LONGEST)
            .filter(|_| reachable)
            .find_map(|length| search.extend(self, "", 0, length));
        let found = found.map(|letters| written(&letters));
        self.found.insert(key, found.clone());
        found
    }

    fn read(&mut self, leap: &Leap, letters: &str) -> Option<u64> {
        let (dialect, atom) = (self.dialect, atom(leap));
        *self.read.entry((atom, letters.to_owned())).or_insert_with_key(|(atom, _)| {
            let mut d = Diagnostics::default();
            let motion =
                lower::motion(&(written(letters) + atom), 0, dialect, leap.lattice, &mut d)?;
            let steps: Vec<_> =
                motion.legs.iter().filter_map(|leg| lower::heading(leg.step)).collect();
            d.iter().next().is_none().then(|| leap.set(&steps))
        })
    }
}

pub(crate) fn written(letters: &str) -> String {
    letters.replace('↑', "{up}").replace('↓', "{down}")
}

struct Search<'a> {
    leap: &'a Leap,
    units: &'a [(&'a str, u64)],
    set: u64,
    work: usize,
}

impl Search<'_> {
    const BUDGET: usize = 20_000;

    /// Adds exactly so many more letters. Neighbouring units may pair, so each result is read back.
    fn extend(
        &mut self,
        compass: &mut Compass,
        letters: &str,
        covered: u64,
        more: usize,
    ) -> Option<String> {
        self.work += 1;
        if more == 0 || self.work > Search::BUDGET {
            let right = covered == self.set && compass.read(self.leap, letters) == Some(self.set);
            return right.then(|| letters.to_owned());
        }
        self.units.iter().filter(|(_, bits)| bits & !covered != 0).find_map(|(unit, bits)| {
            let more = more.checked_sub(unit.chars().count())?;
            self.extend(compass, &format!("{letters}{unit}"), covered | bits, more)
        })
    }
}
