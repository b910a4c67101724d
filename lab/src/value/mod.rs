//! The values of a game's pieces, from games that the engine plays against itself at odds.

mod bout;
mod dice;
mod fit;
mod matrix;
mod odds;
mod sample;

use std::ops::Range;

use betza_runtime::{Game, LimitError, PieceType};

pub use self::bout::Bout;
use self::dice::Dice;
use self::fit::{Fit, Prior};
use self::sample::Sample;
use crate::evaluation::Evaluation;

/// One game in so many has the game's own armies.
const LEVEL: usize = 8;
/// The fewest and the most games that are played with the same values.
const BATCH: (usize, usize) = (128, 1024);
/// A type has no value unless it was unevenly shared in so many games.
const FEWEST_GAMES: usize = 5;
/// A rough weight for a pawn, which only gives the priors their scale.
const PAWN_WEIGHT: f64 = 0.4;
/// A weight can be the unit if it is so many standard errors from zero.
const CLEAR: f64 = 4.0;

/// Self-play under way. Each game depends only on the seed, its number, and the games of earlier
/// batches, so the games of one batch can be played in any order.
pub struct Trial {
    game: Game,
    seed: u64,
    nodes: u64,
    /// With the values that have been found so far.
    evaluation: Evaluation,
    priors: Vec<Prior>,
    samples: Vec<Sample>,
    /// The number of games from which the evaluation has its values.
    learnt: usize,
}

/// A game, and what it tells.
pub struct Played {
    /// The game.
    pub bout: Bout,
    sample: Sample,
}

/// What the games say of the types.
pub struct Values {
    /// The type that sets the scale, if any was measured. It is held at its estimate.
    pub unit: Option<PieceType>,
    /// For each type.
    pub pieces: Vec<Value>,
}

/// What the games say of one type, on a scale where the estimate of the game's pawn is 1.
pub struct Value {
    /// The quick estimate.
    pub estimate: f64,
    /// Its value and the standard error of that, if there were games enough.
    pub measured: Option<(f64, f64)>,
    /// The number of games in which it was unevenly shared.
    pub games: usize,
}

impl Trial {
    /// Each move will be searched for about so many nodes.
    pub fn new(game: &Game, seed: u64, nodes: u64) -> Trial {
        let evaluation = Evaluation::new(game);
        let prior = |kind: PieceType| {
            let worth = evaluation.worth(betza_runtime::Piece { side: game.start().turn(), kind });
            let deviation = PAWN_WEIGHT * f64::from(evaluation.estimates()[kind.index()]).max(1.0);
            Prior { mean: PAWN_WEIGHT * f64::from(worth) / 100.0, deviation }
        };
        let teams = sample::teams(&evaluation).into_iter().max().unwrap_or(0) + 1;
        let seats = vec![Prior { mean: 0.0, deviation: 2.0 }; teams];
        let priors = game.piece_types().map(prior).chain(seats).collect();
        Trial {
            game: game.clone(),
            seed,
            nodes,
            evaluation,
            priors,
            samples: Vec::new(),
            learnt: 0,
        }
    }

    /// Learns from the games so far, and gives the numbers of those to play next.
    pub fn next_batch(&mut self) -> Range<usize> {
        let done = self.samples.len();
        if 2 * done > 3 * self.learnt {
            // An unsure value would lead the engine astray, so it is drawn toward the estimate.
            let blend = |&Value { estimate, measured, .. }: &Value| {
                let (value, error) = measured.unwrap_or((estimate, 0.0));
                let doubt = (0.2 * estimate).powi(2);
                estimate + (value - estimate) * doubt / (doubt + error * error).max(f64::EPSILON)
            };
            let scale = self.pawn_estimate();
            let values =
                Vec::from_iter(self.values().pieces.iter().map(|it| (blend(it) * scale) as f32));
            (self.evaluation, self.learnt) = (self.evaluation.with_values(&values), done);
        }
        done..done + (done / 2).clamp(BATCH.0, BATCH.1)
    }

    /// Plays a game of the batch, unless `stop` says so before its end.
    ///
    /// # Errors
    /// If the moves of a position pass a limit.
    pub fn play(
        &self,
        number: usize,
        stop: &dyn Fn() -> bool,
    ) -> Result<Option<Played>, LimitError> {
        let dice = &mut Dice::new(self.seed, number);
        let at_odds = !number.is_multiple_of(LEVEL);
        let start = at_odds.then(|| odds::start(&self.game, &self.evaluation, dice)).flatten();
        let start = start.map_or_else(|| (self.game.start(), true), |start| (start, false));
        let bout = bout::play(start, &self.evaluation, self.nodes, dice, stop)?;
        Ok(bout.map(|bout| Played { sample: Sample::of(&bout, &self.evaluation), bout }))
    }

    /// Counts the next game in the order of their numbers.
    pub fn add(&mut self, played: Played) {
        self.samples.push(played.sample);
    }

    /// The values by the games so far.
    pub fn values(&self) -> Values {
        let kinds = self.game.piece_types().len();
        let fit = Fit::new(&self.samples, &self.priors, self.priors.len() - kinds);
        let has = |sample: &Sample, kind| {
            sample.balances.iter().flat_map(|it| &it.0).any(|it| usize::from(it.0) == kind)
        };
        let games = Vec::from_iter(
            (0..kinds).map(|kind| self.samples.iter().filter(|it| has(it, kind)).count()),
        );
        let measured = || (0..kinds).filter(|&kind| games[kind] >= FEWEST_GAMES);
        let clarity = Vec::from_iter(
            (0..kinds).map(|kind| fit.weights[kind].abs() / fit.error(&[(kind, 1.0)])),
        );
        let pawn = measured().find(|&kind| Some(kind) == self.pawn() && clarity[kind] >= CLEAR);
        let unit = pawn.or_else(|| measured().max_by(|&a, &b| clarity[a].total_cmp(&clarity[b])));
        let pawn_estimate = self.pawn_estimate();
        let estimate = |kind: usize| f64::from(self.evaluation.estimates()[kind]) / pawn_estimate;
        let value = |kind: usize| {
            let ratio = |unit: usize| {
                let (weight, base) = (fit.weights[kind], fit.weights[unit]);
                let scale = estimate(unit).max(0.1) / base.abs().max(f64::EPSILON);
                (scale * weight, scale * fit.error(&[(kind, 1.0), (unit, -weight / base)]))
            };
            let measured = unit.filter(|_| games[kind] >= FEWEST_GAMES).map(ratio);
            Value { estimate: estimate(kind), measured, games: games[kind] }
        };
        Values {
            unit: unit.map(|unit| PieceType(unit as u16)),
            pieces: (0..kinds).map(value).collect(),
        }
    }

    /// The commonest type at the start, and of several the weakest.
    fn pawn(&self) -> Option<usize> {
        let start = &self.game.data().start;
        let all = start.pieces.iter().map(|it| (it.1, 1)).chain(start.hands.iter().copied());
        let mut counts = vec![0u32; self.game.piece_types().len()];
        for (piece, count) in all.filter(|it| odds::is_measured(&self.game, &self.evaluation, it.0))
        {
            counts[piece.kind.index()] += u32::from(count);
        }
        let estimates = self.evaluation.estimates();
        let kinds = (0..counts.len()).filter(|&kind| counts[kind] > 0 && estimates[kind] > 0.1);
        kinds.max_by(|&a, &b| counts[a].cmp(&counts[b]).then(estimates[b].total_cmp(&estimates[a])))
    }

    fn pawn_estimate(&self) -> f64 {
        self.pawn().map_or(1.0, |pawn| self.evaluation.estimates()[pawn].into())
    }
}
