//! The terms that add no move to a drawing, each with the moves that it accounts for.

use betza_dsl::Order;

use super::compass::Compass;
use super::cover::Bits;
use super::line::{CAPTURE, ENDLESS, Line, MOVE, Stop};
use super::pattern::{Branch, Pattern};

/// The stop of an endless slide that stands for all the later ones too.
const TAIL: u16 = 3;

/// A move that some term must give.
pub(super) struct Need<'a> {
    pub stop: Stop<'a>,
    /// The index of its line.
    pub line: usize,
    mode: u8,
}

pub(super) struct Offer {
    pub text: String,
    pub modes: u8,
    pub initial: bool,
    /// Its length, and then how much it says, so that `RF` comes before `RK`.
    pub cost: u64,
    pub gives: Bits,
}

impl Need<'_> {
    fn is_tail(&self) -> bool {
        self.stop.line.range == ENDLESS && self.stop.number == TAIL
    }

    /// The range with which a line gives this move, whatever the modes.
    fn range_on(&self, line: &Line) -> Option<u16> {
        let number = line.gives(self.stop)?.number;
        if self.is_tail() {
            line.runs_along(self.stop.line).then_some(ENDLESS)
        } else {
            Some(number)
        }
    }
}

/// The moves of some lines that do not follow from others.
pub(super) fn needs(lines: &[Line]) -> Vec<Need<'_>> {
    let mut needs = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        for number in 1..=if line.range == ENDLESS { TAIL } else { line.range } {
            for mode in line.each_mode() {
                let need = Need { stop: line.stop(number), line: index, mode };
                let own = (need.stop.passed(), line.initial, index);
                let outdoes = |(index, other): (usize, &Line)| {
                    let stop = other.gives(need.stop).filter(|_| other.serves(mode, line.initial));
                    stop.is_some_and(|stop| (stop.passed(), other.initial, index) < own)
                        && need.range_on(other).is_some()
                };
                if !lines.iter().enumerate().any(outdoes) {
                    needs.push(need);
                }
            }
        }
    }
    needs
}

/// A pattern with each mode, range and set of directions that is of use.
pub(super) fn offers(
    pattern: &Pattern,
    drawn: &[Line],
    needs: &[Need],
    compass: &mut Compass,
) -> Vec<Offer> {
    let met = Vec::from_iter(pattern.branches.iter().map(|branch| met(branch, needs)));
    let mut offers = Vec::new();
    for initial in [false, true] {
        let is_met = |&(need, _): &(usize, u16)| !initial || needs[need].stop.line.initial;
        if !met.iter().flatten().any(is_met) {
            continue;
        }
        let reach = |mode| {
            Vec::from_iter(pattern.branches.iter().map(|it| reach(it, drawn, mode, initial)))
        };
        let (moving, capturing) = (reach(MOVE), reach(CAPTURE));
        let both = Vec::from_iter(moving.iter().zip(&capturing).map(|(a, b)| *a.min(b)));
        for (modes, reach) in [(MOVE | CAPTURE, both), (MOVE, moving), (CAPTURE, capturing)] {
            let is_met = |it: &&(usize, u16)| is_met(it) && needs[it.0].mode & modes != 0;
            // No range is of use but the least that gives all that a branch can give.
            let useful = met.iter().zip(&reach).filter_map(|(met, &reach)| {
                met.iter().filter(is_met).map(|it| it.1).filter(|&range| range <= reach).max()
            });
            let mut ranges = Vec::from_iter(useful);
            // A slide with no limit, or a single step, takes no number.
            ranges.extend([1, ENDLESS].into_iter().filter(|_| !pattern.rider.is_empty()));
            ranges.extend(reach.iter().filter(|&&reach| reach > 0 && !pattern.rider.is_empty()));
            ranges.order();
            ranges.dedup();
            for range in ranges {
                let branches = 0..reach.len();
                let allowed: u64 =
                    branches.clone().filter(|&it| reach[it] >= range).map(|it| 1 << it).sum();
                let given = |branch: usize| {
                    met[branch].iter().filter(is_met).filter(move |it| it.1 <= range)
                };
                let among = |set: u64| branches.clone().filter(move |it| set >> it & 1 == 1);
                if among(allowed).flat_map(given).next().is_none() {
                    continue;
                }
                let has_modes = modes != MOVE | CAPTURE && pattern.mixes_letters();
                for choice in compass.choices(&pattern.leap, allowed, has_modes).iter() {
                    let gives =
                        Bits::of(among(choice.set).flat_map(given).map(|it| it.0), needs.len());
                    if !gives.is_empty() {
                        let text = pattern.text(&choice.letters, modes, range, initial);
                        let said =
                            u64::from(choice.set.count_ones() + 16 * u32::from(text.contains('[')));
                        let cost = ((text.len() as u64) << 20) + 4 * said + u64::from(range.min(3));
                        offers.push(Offer { text, modes, initial, cost, gives });
                    }
                }
            }
        }
    }
    offers
}

/// The needs that a branch meets, each with the least range that it takes.
fn met(branch: &Branch, needs: &[Need]) -> Vec<(usize, u16)> {
    let range = |need: &Need| {
        let is_fixed = branch.fixed.iter().any(|line| need.range_on(line).is_some());
        let riding = || branch.riding.iter().filter_map(|line| need.range_on(line)).min();
        if is_fixed { Some(1) } else { riding() }
    };
    needs.iter().enumerate().filter_map(|(index, need)| Some((index, range(need)?))).collect()
}

/// The longest range with which a branch has none but drawn moves.
fn reach(branch: &Branch, drawn: &[Line], mode: u8, initial: bool) -> u16 {
    let reach = |line: &Line| line.reach(drawn, mode, initial);
    match branch.fixed.iter().all(|line| reach(line) == line.range) {
        true => branch.riding.iter().map(reach).min().unwrap_or(ENDLESS),
        false => 0,
    }
}
