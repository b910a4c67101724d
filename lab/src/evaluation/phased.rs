//! A score for two stages of a game at once.

use std::ops::{Add, AddAssign, Div, Mul};

/// A stage of the game is out of so many parts.
pub(super) const WHOLE: i32 = 256;

/// A score with all the foes on the board, and with none.
#[derive(Clone, Copy, Default)]
pub(super) struct Phased(pub i32, pub i32);

impl Phased {
    pub fn at(self, stage: i32) -> i32 {
        (self.0 * stage + self.1 * (WHOLE - stage)) / WHOLE
    }

    /// The sum of some weights, each times an amount.
    pub fn sum(terms: &[(Phased, f32)]) -> Phased {
        let part = |of: fn(Phased) -> i32| {
            terms.iter().map(|&(weight, amount)| of(weight) as f32 * amount).sum::<f32>().round()
        };
        Phased(part(|it| it.0) as i32, part(|it| it.1) as i32)
    }
}

impl Add for Phased {
    type Output = Phased;

    fn add(self, other: Phased) -> Phased {
        Phased(self.0 + other.0, self.1 + other.1)
    }
}

impl AddAssign for Phased {
    fn add_assign(&mut self, other: Phased) {
        *self = *self + other;
    }
}

impl Mul<i32> for Phased {
    type Output = Phased;

    fn mul(self, factor: i32) -> Phased {
        Phased(self.0 * factor, self.1 * factor)
    }
}

impl Div<i32> for Phased {
    type Output = Phased;

    fn div(self, divisor: i32) -> Phased {
        Phased(self.0 / divisor, self.1 / divisor)
    }
}
