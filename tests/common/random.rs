//! A seeded random source that gives the same numbers everywhere.

use std::ops::{Range, RangeInclusive};

/// SplitMix64.
#[derive(Clone, Debug)]
pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Random {
        Random(seed)
    }

    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    }

    /// A number from 0 up to `bound`, which is left out.
    pub fn below(&mut self, bound: usize) -> usize {
        (self.bits() % bound as u64) as usize
    }

    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    /// True so many times in a hundred.
    pub fn percent(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    /// About so many in a hundred of the items, in their order.
    pub fn some<T>(&mut self, items: impl IntoIterator<Item = T>, percent: usize) -> Vec<T> {
        items.into_iter().filter(|_| self.percent(percent)).collect()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// The seeds of a test with this many cases. `BETZA_CASES=20` runs twenty times as many, and
/// `BETZA_SEED=7` starts from that seed, or without `BETZA_CASES` runs it alone.
pub fn seeds(cases: u64) -> Range<u64> {
    let number = |name| Some(std::env::var(name).ok()?.parse::<u64>().expect(name));
    match (number("BETZA_SEED"), number("BETZA_CASES")) {
        (Some(seed), None) => seed..seed + 1,
        (first, factor) => first.unwrap_or(0)..first.unwrap_or(0) + cases * factor.unwrap_or(1),
    }
}
