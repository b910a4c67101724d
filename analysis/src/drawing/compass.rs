//! The direction letters that are worth trying on a leap.

use std::rc::Rc;

use betza_compiler::board::{Lattice, Vector};
use betza_compiler::lower::directions;
use betza_compiler::lower::leap::{self, Class, Leap};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::spell::letters::written;

/// Where a term's modes go. Among directions it keeps two letters from pairing.
pub(super) const MODES: char = '#';

/// The most spellings that are looked at for one set. Several terms can always do for one.
const MOST_TRIED: usize = 600;

/// Letters, and the steps that they select as bits.
#[derive(Clone)]
pub(super) struct Choice {
    pub letters: String,
    pub set: u64,
}

/// Letters that are read as one.
struct Unit {
    /// None for an angle.
    letters: Vec<char>,
    text: String,
    set: u64,
}

/// Units in a row, as the last of them and the index of the row before it.
#[derive(Clone, Copy, Default)]
struct Row {
    before: usize,
    unit: Option<usize>,
    set: u64,
    has_modes: bool,
    /// Whether the modes stand right before this unit.
    is_apart: bool,
}

type LeapKey = (Vector, usize);

#[derive(Default)]
pub(super) struct Compass {
    units: FxHashMap<LeapKey, Vec<Unit>>,
    found: FxHashMap<(LeapKey, u64, bool), Rc<[Choice]>>,
}

impl Compass {
    /// The ways to select none but allowed steps, where no other selects more in as few letters.
    pub fn choices(&mut self, leap: &Leap, allowed: u64, has_modes: bool) -> Rc<[Choice]> {
        if allowed.count_ones() as usize == leap.steps.len() {
            return Rc::new([Choice { letters: String::new(), set: allowed }]);
        }
        // On squares the letters go by a leap's class alone.
        let model = match (leap.lattice, leap.class) {
            (Lattice::Square, Class::Oblique) => Vector::new(1, 2),
            (Lattice::Square, _) => leap::unit(leap.steps[0]).0,
            _ => leap.steps[0],
        };
        let key = (model, leap.steps.len());
        let units = self.units.entry(key).or_insert_with(|| units(leap));
        let found = self.found.entry((key, allowed, has_modes));
        found.or_insert_with(|| best(rows(leap, units, allowed, has_modes), units).into()).clone()
    }
}

fn units(leap: &Leap) -> Vec<Unit> {
    let (alphabet, longest) =
        if leap.lattice == Lattice::Cubic { ("fbvslrh↑↓", 3) } else { ("fbvslrh", 2) };
    let (mut units, mut runs): (Vec<Unit>, _) = (Vec::new(), vec![Vec::new()]);
    for length in 1..=longest {
        let longer = |run: Vec<char>| alphabet.chars().map(move |it| [&run[..], &[it]].concat());
        runs = runs.into_iter().flat_map(longer).collect();
        for letters in &runs {
            // Only a doubled letter makes a unit within one axis, and draws no warning.
            let on_axis = |axis: &str| letters.iter().filter(|&&it| axis.contains(it)).count();
            let is_doubled = matches!(letters[..], [a, b] if a == b);
            if !is_doubled && ["fbv", "slr", "↑↓"].into_iter().any(|axis| on_axis(axis) > 1) {
                continue;
            }
            let (set, taken) = directions::unit(leap, letters);
            // `bl` and `lb` differ in what may stand before them. Of three letters one order will do.
            let is_new = |set: &u64| length < 3 || units.iter().all(|it| it.set != *set);
            if let Some(set) = set.filter(|_| taken == length).filter(is_new) {
                let text = written(&String::from_iter(letters));
                units.push(Unit { letters: letters.clone(), text, set });
            }
        }
    }
    if leap.lattice != Lattice::Square {
        let angle = |step: Vector| leap::angle(leap.lattice, Vector::new(0, 1), step);
        for (side, sign) in [("", 0), ("r", 1), ("l", -1)] {
            for &step in &leap.steps {
                let is_alike = |it: &&Vector| angle(**it) == angle(step) && it.x * sign >= 0;
                let set = leap.set(&Vec::from_iter(leap.steps.iter().filter(is_alike).copied()));
                if angle(step) % 180 != 0 && units.iter().all(|it| it.set != set) {
                    let text = format!("{side}{{{}}}", angle(step));
                    units.push(Unit { letters: Vec::new(), text, set });
                }
            }
        }
    }
    units
}

/// Whether two units side by side are still read as those two.
fn stay_apart(leap: &Leap, first: &Unit, second: &Unit) -> bool {
    if first.letters.is_empty() || second.letters.is_empty() {
        // A side before a bare angle would be read as that angle's.
        let is_bare = second.letters.is_empty() && second.text.starts_with('{');
        return !(is_bare && first.text.ends_with(['l', 'r', 's']));
    }
    let mut run = [&first.letters[..], &second.letters].concat();
    run.truncate(3);
    // In a cube a third letter may join two that make no pair.
    let may_join = leap.lattice == Lattice::Cubic && run.len() == 2 && leap.class == Class::Royal;
    !may_join && directions::unit(leap, &run).1 == first.letters.len()
}

/// Rows of the units that are allowed, each with its length, from the empty one up to the first
/// that selects all that they can.
fn rows(leap: &Leap, units: &[Unit], allowed: u64, has_modes: bool) -> Vec<(usize, Row)> {
    let usable = Vec::from_iter((0..units.len()).filter(|&it| units[it].set & !allowed == 0));
    let all = usable.iter().fold(0, |all, &it| all | units[it].set);
    let mut rows = vec![(0, Row { has_modes: !has_modes, ..Row::default() })];
    let (mut seen, mut apart) = (FxHashSet::default(), FxHashMap::default());
    let longest = usable.iter().map(|&it| units[it].text.len()).max().unwrap_or(0);
    let mut length = 0;
    while length < rows[rows.len() - 1].0 + longest && rows.iter().all(|it| it.1.set != all) {
        length += 1;
        // Past the bound a row is one unit, so that no direction is out of reach.
        let starts = if rows.len() < MOST_TRIED { rows.len() } else { 1 };
        for (before, is_apart) in
            [false, true].into_iter().flat_map(|it| (0..starts).map(move |at| (at, it)))
        {
            let (own, row) = rows[before];
            if is_apart && (row.has_modes || row.unit.is_none()) {
                continue;
            }
            for &unit in usable.iter().filter(|&&it| own + units[it].text.len() == length) {
                let set = row.set | units[unit].set;
                let mut follows = |last: usize| {
                    let known = apart.entry((last, unit));
                    *known.or_insert_with(|| stay_apart(leap, &units[last], &units[unit]))
                };
                let has_modes = row.has_modes || is_apart;
                let open = (units[unit].letters.len() == 1).then_some(unit);
                if set != row.set
                    && row.unit.is_none_or(|last| follows(last) != is_apart)
                    && seen.insert((set, open, has_modes))
                {
                    rows.push((length, Row { before, unit: Some(unit), set, has_modes, is_apart }));
                }
            }
        }
    }
    rows
}

/// The rows that no other outdoes, as text.
fn best(rows: Vec<(usize, Row)>, units: &[Unit]) -> Vec<Choice> {
    let text = |mut row: Row| {
        let mut text = String::new();
        while let Some(unit) = row.unit {
            text.insert_str(0, &units[unit].text);
            if row.is_apart {
                text.insert(0, MODES);
            }
            row = rows[row.before].1;
        }
        text
    };
    let mut kept: Vec<(usize, Row)> = Vec::new();
    for &(length, row) in &rows[1..] {
        if kept.iter().all(|it| row.set & !it.1.set != 0) {
            kept.retain(|it| it.0 < length || it.1.set & !row.set != 0);
            kept.push((length, row));
        }
    }
    Vec::from_iter(kept.into_iter().map(|(_, row)| Choice { letters: text(row), set: row.set }))
}
