//! Random numbers that are the same on every machine and in every release.

/// SplitMix64.
pub(super) struct Dice(u64);

impl Dice {
    /// The dice for one game of a run.
    pub fn new(seed: u64, game: usize) -> Dice {
        Dice(Dice(Dice(seed).roll() ^ game as u64).roll())
    }

    /// A number from 0 up to 1.
    pub fn fraction(&mut self) -> f32 {
        (self.roll() >> 40) as f32 / (1 << 24) as f32
    }

    pub fn pick<T: Copy>(&mut self, among: &[T]) -> Option<T> {
        self.roll().checked_rem(among.len() as u64).map(|index| among[index as usize])
    }

    fn roll(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mix =
            |bits: u64, (shift, factor): (u32, u64)| (bits ^ bits >> shift).wrapping_mul(factor);
        [(30, 0xbf58_476d_1ce4_e5b9), (27, 0x94d0_49bb_1331_11eb), (31, 1)]
            .into_iter()
            .fold(self.0, mix)
    }
}
