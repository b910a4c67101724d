//! An order of functions in which each is much like those just before it. gzip looks back only
//! 32 kB, so this spares about 7% of a download.

use std::collections::HashMap;

/// A run of bytes that more functions have is likely to be near in any order.
const MOST_HOLDERS: usize = 100;
/// How much less a function counts for each one that has been put after it.
const FADING: f64 = 0.9;

/// The indexes of some functions' bodies.
pub fn order(bodies: &[&[u8]]) -> Vec<usize> {
    let runs = Vec::from_iter(bodies.iter().map(|body| runs(body)));
    let mut holders = HashMap::<u64, Vec<usize>>::new();
    for (function, own) in runs.iter().enumerate() {
        own.iter().for_each(|&run| holders.entry(run).or_default().push(function));
    }
    let (mut left, mut order) = (Vec::from_iter(0..bodies.len()), Vec::new());
    let (mut likeness, mut next) = (vec![0.0; bodies.len()], 0);
    while !left.is_empty() {
        let last = left.swap_remove(next);
        order.push(last);
        let shared = runs[last].iter().map(|run| &holders[run]);
        for others in shared.filter(|others| others.len() <= MOST_HOLDERS) {
            for &other in others {
                likeness[other] += 1.0 / others.len() as f64 / (runs[other].len() as f64).sqrt();
            }
        }
        let mut best = -1.0;
        for (at, &other) in left.iter().enumerate() {
            if likeness[other] > best {
                (best, next) = (likeness[other], at);
            }
            // Arithmetic on subnormal numbers is slow.
            likeness[other] = if likeness[other] < 1e-30 { 0.0 } else { likeness[other] * FADING };
        }
    }
    order
}

/// A body's runs of eight bytes, but only the half that a hash picks.
fn runs(body: &[u8]) -> Vec<u64> {
    let all = body.windows(8).map(|run| u64::from_le_bytes(run.try_into().expect("it has eight")));
    let mut runs =
        Vec::from_iter(all.filter(|run| run.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 63 == 0));
    runs.sort_unstable();
    runs.dedup();
    runs
}
