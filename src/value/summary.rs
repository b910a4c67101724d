//! What the games of self-play tell of the game itself.

use std::collections::BTreeMap;

use betza_lab::value::Bout;
use betza_runtime::Game;
use serde::Serialize;

/// The standard errors on each side of a figure that hold the truth 19 times in 20.
pub(super) const CONFIDENCE: f64 = 1.96;

/// How the games went. All but `games` and `seed` is of the level ones.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The number of games.
    pub games: usize,
    /// Their seed.
    pub seed: u64,
    /// The number of those that began with the game's own armies.
    pub level_games: usize,
    /// The part of the points that the first player took. A win is 1, and a draw `even_score`.
    pub first_player_score: f64,
    /// Half the width of the 95% interval about that.
    pub first_player_error: f64,
    /// The part that the first player would take if no side had an edge.
    pub even_score: f64,
    /// The part of the games that were drawn.
    pub draws: f64,
    /// Their mean length in plies.
    pub plies: f64,
    /// Each reason for which games ended, with their number. The commonest is first.
    pub endings: Vec<(String, usize)>,
}

/// Sums over the games so far.
#[derive(Default)]
pub(super) struct Tally {
    pub games: usize,
    level: usize,
    wins: usize,
    draws: usize,
    plies: usize,
    endings: BTreeMap<String, usize>,
}

impl Tally {
    pub fn add(&mut self, bout: &Bout) {
        self.games += 1;
        if bout.is_level {
            self.level += 1;
            self.wins += usize::from(bout.winners.contains(&bout.start.turn()));
            self.draws += usize::from(bout.winners.is_empty());
            self.plies += bout.moves.len();
            *self.endings.entry(bout.reason.clone()).or_default() += 1;
        }
    }

    pub fn summary(self, game: &Game, seed: u64) -> Summary {
        let team = game.data().rules.team(game.start().turn());
        let even = f64::from(team.count_ones()) / game.sides().len() as f64;
        let [level, wins, draws] = [self.level, self.wins, self.draws].map(|it| it as f64);
        // Two wins and two losses are added, or a few games that went one way would seem sure.
        let (padded, won) = (level + 4.0, wins + 2.0);
        let variance =
            (won + draws * even * even) / padded - ((won + draws * even) / padded).powi(2);
        let mut endings = Vec::from_iter(self.endings);
        endings.sort_by_key(|it| std::cmp::Reverse(it.1));
        Summary {
            games: self.games,
            seed,
            level_games: self.level,
            first_player_score: rounded((wins + draws * even) / level),
            first_player_error: rounded(CONFIDENCE * (variance / padded).sqrt()),
            even_score: rounded(even),
            draws: rounded(draws / level),
            plies: rounded(self.plies as f64 / level),
            endings,
        }
    }
}

pub(super) fn rounded(figure: f64) -> f64 {
    (figure * 1000.0).round() / 1000.0
}
