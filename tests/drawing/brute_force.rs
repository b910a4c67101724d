//! No string of plain leaps and slides is shorter than the one that is found.

use std::collections::{BTreeMap, BTreeSet};

use betza_compiler::board::{Lattice, Vector};
use betza_compiler::lower::{self, Dialect};
use betza_compiler::motion::Contents;
use betza_dsl::Diagnostics;

use crate::common::{Random, seeds};

/// The most modifiers of a term. Without them all, the search only gives an upper bound.
const MODIFIERS: usize = 4;

/// Moves as bits, four for each step: to move and to capture, at its first cell and beyond it.
type Moves = u64;

/// Every run of modifiers that has at most one mode.
fn prefixes() -> Vec<String> {
    let (mut all, mut done) = (vec![String::new()], 0);
    while all[done].len() < MODIFIERS {
        let prefix = all[done].clone();
        let letters = if prefix.contains(['m', 'c']) { "fblrvsh" } else { "fblrvshmc" };
        all.extend(letters.chars().map(|letter| format!("{prefix}{letter}")));
        done += 1;
    }
    all
}

/// The steps of some atoms, and the shortest term for each set of moves. Each atom comes with
/// the spelling of its rider.
fn terms(atoms: &[(&str, &str)], lattice: Lattice) -> (Vec<Vector>, BTreeMap<Moves, String>) {
    let (mut steps, mut terms) = (Vec::new(), BTreeMap::<Moves, String>::new());
    for prefix in prefixes() {
        for (atom, rider) in atoms {
            let d = &mut Diagnostics::default();
            let motion = lower::motion(&format!("{prefix}{atom}"), 0, Dialect::Diagram, lattice, d);
            let Some(motion) = motion.filter(|_| d.iter().next().is_none()) else { continue };
            let mut moves = 0;
            for leg in &motion.legs {
                let step = lower::heading(leg.step).unwrap();
                steps.extend((!steps.contains(&step)).then_some(step));
                let modes =
                    [Contents::EMPTY, Contents::FOE].map(|it| u64::from(leg.stop.contains(it)));
                moves |= (modes[0] + 2 * modes[1])
                    << (4 * steps.iter().position(|&it| it == step).unwrap());
            }
            for (moves, atom) in [(moves, atom), (moves | moves << 2, rider)] {
                terms.entry(moves).or_insert_with(|| format!("{prefix}{atom}"));
            }
        }
    }
    (steps, terms)
}

/// A string with just these moves, of fewer letters than `length`.
fn shorter(moves: Moves, length: usize, terms: &BTreeMap<Moves, String>) -> Option<String> {
    let terms = Vec::from_iter(terms.iter().filter(|(own, _)| *own & !moves == 0));
    let (mut waiting, mut seen) = (BTreeSet::from([(0, moves, String::new())]), BTreeSet::new());
    while let Some((_, left, text)) = waiting.pop_first() {
        if left == 0 {
            return (moves != 0).then_some(text);
        }
        let is_new = seen.insert(left);
        for (own, term) in
            terms.iter().filter(|it| is_new && it.0 >> left.trailing_zeros() & 1 == 1)
        {
            if text.len() + term.len() < length {
                waiting.insert((text.len() + term.len(), left & !*own, format!("{text}{term}")));
            }
        }
    }
    None
}

fn assert_shortest(atoms: &[(&str, &str)], lattice: Lattice, board: &str) {
    let (steps, terms) = terms(atoms, lattice);
    let check = |moves: Moves| {
        let kinds = [":move", ":capture", "..:move", "..:capture"];
        let strokes = (0..4 * steps.len())
            .filter(|bit| moves >> bit & 1 == 1)
            .map(|bit| format!("{},{}{}:none", steps[bit / 4].x, steps[bit / 4].y, kinds[bit % 4]));
        let string = super::spelt(&Vec::from_iter(strokes).join(" "), board);
        assert_eq!(shorter(moves, string.len(), &terms), None, "is shorter than {string}");
    };
    let moves = |each: &mut dyn FnMut(usize) -> Moves| {
        (0..steps.len()).map(|it| each(it) << (4 * it)).sum()
    };
    for set in 0..1 << steps.len() {
        check(moves(&mut |step| 3 * (set >> step & 1)));
    }
    for seed in seeds(40) {
        let random = &mut Random::new(seed);
        // Nothing; a step or a slide that moves, captures or does both; or a step and a slide.
        let kinds = [0; 3].map(|_| random.pick(&[0, 1, 2, 3, 5, 10, 15, 7, 11]));
        check(moves(&mut |_| random.pick(&kinds)));
    }
}

#[test]
fn the_kings_steps_and_slides_have_no_shorter_string() {
    assert_shortest(&[("W", "R"), ("F", "B"), ("K", "Q")], Lattice::Square, "8x8");
}

#[test]
fn the_knights_leaps_and_rides_have_no_shorter_string() {
    assert_shortest(&[("N", "NN")], Lattice::Square, "8x8");
}

#[test]
fn the_hex_rooks_steps_and_slides_have_no_shorter_string() {
    assert_shortest(&[("W", "R")], Lattice::Hex, "hex6");
}
