//! A logistic regression of results on material.
//!
//! A team's strength is the sum of a weight for each of its pieces and one for its seat, and its
//! expected part of the point is in proportion to `exp` of that.

use super::matrix::{Matrix, dot};
use super::sample::{Balance, MOST_TEAMS, Sample};

const MOST_STEPS: usize = 40;
/// Newton's method has converged when no weight moves by more.
const SETTLED: f64 = 1e-6;

/// What is believed of a weight before any game. It keeps a few games from giving an endless one.
#[derive(Clone, Copy)]
pub(super) struct Prior {
    pub mean: f64,
    pub deviation: f64,
}

pub(super) struct Fit {
    /// For each type, and then for each team.
    pub weights: Vec<f64>,
    /// The inverse of the curvature, and the scatter of the games about the fit.
    inverse: Matrix,
    scatter: Matrix,
}

impl Fit {
    /// `priors` has one for each weight.
    pub fn new(samples: &[Sample], priors: &[Prior], teams: usize) -> Fit {
        let firmness = Vec::from_iter(priors.iter().map(|it| it.deviation.powi(-2)));
        let mut weights = vec![0.0; priors.len()];
        for steps in 1.. {
            let (mut curvature, mut scatter) =
                (Matrix::diagonal(&firmness), Matrix::diagonal(&firmness));
            let pull = |at: usize| (priors[at].mean - weights[at]) * firmness[at];
            let mut slope = Vec::from_iter((0..priors.len()).map(pull));
            for sample in samples {
                let own = slope_of(sample, &weights, teams, &mut curvature);
                for (at, &part) in own.iter().enumerate().filter(|it| *it.1 != 0.0) {
                    slope[at] += part;
                    scatter.0[at]
                        .iter_mut()
                        .zip(&own)
                        .for_each(|(sum, other)| *sum += part * other);
                }
            }
            let inverse = curvature.inverse();
            let step = inverse.times(&slope);
            let longest = step.iter().fold(0.0f64, |most, it| most.max(it.abs()));
            if longest < SETTLED || steps == MOST_STEPS {
                return Fit { weights, inverse, scatter };
            }
            // Far from the top a whole step may overshoot.
            weights
                .iter_mut()
                .zip(step)
                .for_each(|(weight, step)| *weight += step / longest.max(1.0));
        }
        unreachable!("the steps are counted")
    }

    /// The standard error of a sum of weights, each with a factor. The positions of one game share
    /// its result, so it comes from how whole games scatter.
    pub fn error(&self, factors: &[(usize, f64)]) -> f64 {
        let mut sum = vec![0.0; self.weights.len()];
        factors.iter().for_each(|&(at, factor)| sum[at] += factor);
        let spread = self.inverse.times(&sum);
        dot(&spread, &self.scatter.times(&spread)).max(0.0).sqrt()
    }
}

/// The slope of one game's likelihood. Its curvature is added to that of the others.
fn slope_of(sample: &Sample, weights: &[f64], teams: usize, curvature: &mut Matrix) -> Vec<f64> {
    let mut slope = vec![0.0; weights.len()];
    for (balance, weight) in &sample.balances {
        let terms = with_seats(balance, weights.len() - teams, teams);
        let strength = |team: usize| terms.iter().map(|(at, has)| weights[*at] * has[team]).sum();
        let strengths: [f64; MOST_TEAMS] = std::array::from_fn(strength);
        let odds = |team: usize| {
            strengths[..teams].iter().map(|it| (it - strengths[team]).exp()).sum::<f64>()
        };
        let chances = Vec::from_iter((0..teams).map(|team| 1.0 / odds(team)));
        let (weight, shares) = (f64::from(*weight), sample.shares.map(f64::from));
        for (at, has) in &terms {
            let expected = dot(has, &chances);
            slope[*at] += weight * (dot(has, &shares) - expected);
            for (other, also) in &terms {
                let part = |team: usize| chances[team] * (has[team] - expected) * also[team];
                curvature.0[*at][*other] += weight * (0..teams).map(part).sum::<f64>();
            }
        }
    }
    slope
}

/// The weights that a balance brings in, with how often each team has each.
fn with_seats(balance: &Balance, kinds: usize, teams: usize) -> Vec<(usize, [f64; MOST_TEAMS])> {
    let seat = |team| (kinds + team, std::array::from_fn(|it| f64::from(it == team)));
    let pieces = balance.iter().map(|(kind, more)| (usize::from(*kind), more.map(f64::from)));
    pieces.chain((0..teams).map(seat)).collect()
}

#[cfg(test)]
mod tests {
    use super::super::dice::Dice;
    use super::*;

    const TRUE: [f64; 2] = [0.4, 1.3];

    /// Games whose results follow known weights. Each repeats its one balance, as real games do.
    fn fitted(seed: u64, games: usize) -> Fit {
        let game = |index| {
            let mut dice = Dice::new(seed, index);
            let leads = [-2i8, -1, 0, 1, 2];
            let leads = TRUE.map(|_| dice.pick(&leads).unwrap());
            let chance = 1.0 / (1.0 + (-dot(&TRUE, &leads.map(f64::from))).exp());
            let won = f32::from(f64::from(dice.fraction()) < chance);
            let more =
                |lead: i8| [lead.max(0), (-lead).max(0), 0, 0, 0, 0, 0, 0].map(|it| it as u8);
            let balance = Vec::from_iter((0..).zip(leads.map(more)));
            Sample {
                balances: vec![(balance, 0.5); 4],
                shares: [won, 1.0 - won, 0., 0., 0., 0., 0., 0.],
            }
        };
        let prior = Prior { mean: 0.0, deviation: 3.0 };
        Fit::new(&Vec::from_iter((0..games).map(game)), &[prior; 4], 2)
    }

    #[test]
    fn errors_cover_the_true_weights_as_often_as_they_should() {
        let misses = (0..60).flat_map(|seed| {
            let fit = fitted(seed, 400);
            [0, 1].map(|at| (fit.weights[at] - TRUE[at]) / fit.error(&[(at, 1.0)]))
        });
        let spread = (misses.map(|it| it * it).sum::<f64>() / 120.0).sqrt();
        assert!((0.8..1.2).contains(&spread), "{spread}");
    }
}
