//! Tells when two sides move a piece alike, so that it is bound once for both.

use rustc_hash::FxHashMap;

use crate::board::Frame;
use crate::motion::{Bound, Leg, Motion, Step};

/// The most legs times rounds to spend. Past it, binding twice is as cheap.
const WORK: usize = 100_000;

/// Whether a motion is known to give the same moves in both frames.
pub(super) fn is_alike(motion: &Motion, frames: [Frame; 2]) -> bool {
    let legs = &motion.legs;
    if legs.iter().any(|leg| leg.range.bound == Bound::Middle) {
        return false;
    }
    // Legs stay in one class as long as they, and the classes of their next legs, are the same.
    let mut classes =
        number(frames.iter().flat_map(|&frame| legs.iter().map(move |leg| turned(leg, frame))));
    for _ in 0..WORK / legs.len().max(1) {
        let refined = number(classes.chunks(legs.len().max(1)).flat_map(|half| {
            legs.iter()
                .zip(half)
                .map(|(leg, &class)| (class, set(leg.next.iter().map(|&next| half[next]))))
        }));
        if refined == classes {
            let starts = |half: &[usize]| {
                set(motion.starts.iter().map(|start| (half[start.leg], start.initial)))
            };
            return starts(&classes) == starts(&classes[legs.len()..]);
        }
        classes = refined;
    }
    false
}

/// A leg by itself, as the board sees it.
fn turned(leg: &Leg, frame: Frame) -> Leg {
    let mut leg = Leg { next: Vec::new(), ..leg.clone() };
    if let Step::By(vector) = &mut leg.step {
        *vector = frame.apply(*vector);
    }
    if let Some(via) = &mut leg.via {
        via.paths.iter_mut().flatten().for_each(|offset| *offset = frame.apply(*offset));
        via.paths.sort_unstable();
    }
    leg
}

/// Gives equal items equal numbers, in the order in which they first come.
fn number<T: std::hash::Hash + Eq>(items: impl Iterator<Item = T>) -> Vec<usize> {
    let mut numbers = FxHashMap::default();
    let number = |item| {
        let new = numbers.len();
        *numbers.entry(item).or_insert(new)
    };
    items.map(number).collect()
}

fn set<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut set = Vec::from_iter(items);
    set.sort_unstable();
    set.dedup();
    set
}
