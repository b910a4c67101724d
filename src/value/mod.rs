//! What pieces are worth: a quick estimate, and a measurement by self-play.

mod appraisal;
mod summary;

use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use betza_lab::value::{Played, Trial, Values};
use betza_runtime::{Game, PieceType};
use serde::Serialize;

pub use self::appraisal::{Appraisal, appraiser, estimates};
pub use self::summary::Summary;
use self::summary::{CONFIDENCE, Tally, rounded};
use crate::answer::Error;
use crate::finding::Finding;
use crate::play::{Replay, self_played};

/// How to measure. The same game, seed, nodes and number of games give the same [`Measurement`],
/// on any number of threads.
///
/// ```
/// let game = betza::Source::built_in("minishogi").compile()?;
/// let measurement = betza::value::SelfPlay::new(8).measure(&game)?;
/// assert_eq!((measurement.summary.games, &*measurement.pieces[0].id), (8, "P"));
/// # Ok::<(), betza::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SelfPlay {
    /// The most games to play.
    pub games: usize,
    /// What the armies and the first moves are drawn from.
    pub seed: u64,
    /// About how many positions are searched for a move.
    pub nodes: u64,
    /// The most threads to use, with the feature `threads`. By default there is one for each core.
    pub threads: Option<NonZeroUsize>,
}

/// What self-play has found.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Measurement {
    /// Each type, in the order of their numbers.
    pub pieces: Vec<PieceValue>,
    /// How the games went.
    pub summary: Summary,
}

/// What one type is worth. Its estimate counts the commonest type of the start as 1.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PieceValue {
    /// Its label in moves.
    pub id: String,
    /// Its name in words.
    pub name: String,
    /// Its value. A royal or neutral type has none, nor one that too few games tell of.
    pub value: Option<f64>,
    /// Half the width of the 95% interval about that. It covers chance, and no bias of the method.
    pub error: Option<f64>,
    /// The quick estimate.
    pub estimate: f64,
    /// The number of games in which the sides had unequal numbers of it.
    pub games: usize,
    /// Whether it sets the scale, by being held at its estimate.
    pub unit: bool,
}

/// What a caller is told during self-play, and asked. Any thread may call.
pub trait Watcher: Sync {
    /// Whether to stop. Unfinished games are then left out, and so are those after them.
    fn stops(&self) -> bool {
        false
    }

    /// A game has ended.
    fn progress(&self) {}

    /// Whether [`Watcher::record`] is to be called. Records take time to make.
    fn wants_records(&self) -> bool {
        false
    }

    /// Takes each game that counts, in their order.
    fn record(&self, _game: Replay) {}
}

impl SelfPlay {
    /// So many games, with the seed 0.
    pub fn new(games: usize) -> SelfPlay {
        SelfPlay { games, seed: 0, nodes: 1000, threads: None }
    }

    /// Plays the games.
    ///
    /// # Errors
    /// If the game is over at its start, or the moves of a position pass a limit.
    pub fn measure(&self, game: &Game) -> Result<Measurement, Error> {
        struct Nobody;
        impl Watcher for Nobody {}
        self.measure_watched(game, &Nobody)
    }

    /// As [`SelfPlay::measure`], until a watcher says to stop.
    ///
    /// # Errors
    /// As for [`SelfPlay::measure`], and if no game was finished.
    pub fn measure_watched(
        &self,
        game: &Game,
        watcher: &dyn Watcher,
    ) -> Result<Measurement, Error> {
        if game.start().count_moves()? == 0 {
            let message = format!("{} is over at its start, so no game can be played", game.name());
            return Err(Finding::error("no-self-play", &message).into());
        }
        let (mut trial, mut tally) = (Trial::new(game, self.seed, self.nodes), Tally::default());
        loop {
            let batch = trial.next_batch();
            let (end, wanted) = (batch.end, batch.start..batch.end.min(self.games));
            for (played, replay) in self.play(&trial, wanted, watcher)? {
                tally.add(&played.bout);
                trial.add(played);
                replay.into_iter().for_each(|replay| watcher.record(replay));
            }
            if tally.games < end || tally.games == self.games {
                break;
            }
        }
        if tally.games == 0 {
            return Err(Finding::error("no-self-play", "no game was played to its end").into());
        }
        Ok(Measurement {
            pieces: pieces(game, trial.values()),
            summary: tally.summary(game, self.seed),
        })
    }

    /// The games of a batch, up to the first that was stopped.
    fn play(
        &self,
        trial: &Trial,
        batch: Range<usize>,
        watcher: &dyn Watcher,
    ) -> Result<Vec<(Played, Option<Replay>)>, Error> {
        let next = AtomicUsize::new(batch.start);
        let work = || {
            let mut done = Vec::new();
            while let number = next.fetch_add(1, Ordering::Relaxed)
                && number < batch.end
                && let Some(played) = trial.play(number, &|| watcher.stops())?
            {
                let replay = watcher.wants_records().then(|| self_played(&played.bout, number));
                done.push((number, (played, replay.transpose()?)));
                watcher.progress();
            }
            Ok::<_, Error>(done)
        };
        let parts =
            self.on_each_thread(batch.len(), &work).into_iter().collect::<Result<Vec<_>, _>>()?;
        let mut done = Vec::from_iter(parts.into_iter().flatten());
        done.sort_unstable_by_key(|it| it.0);
        Ok(done
            .into_iter()
            .zip(batch)
            .map_while(|(it, due)| (it.0 == due).then_some(it.1))
            .collect())
    }

    #[cfg_attr(not(feature = "threads"), expect(unused_variables))]
    fn on_each_thread<T: Send>(&self, tasks: usize, work: &(dyn Fn() -> T + Sync)) -> Vec<T> {
        #[cfg(feature = "threads")]
        if let Some(pool) = betza_lab::threads::pool(self.threads, tasks) {
            return pool.broadcast(|_| work());
        }
        vec![work()]
    }
}

fn pieces(game: &Game, Values { unit, pieces }: Values) -> Vec<PieceValue> {
    let piece = |(kind, found): (PieceType, betza_lab::value::Value)| PieceValue {
        id: game.piece_id(kind).to_owned(),
        name: game.piece_name(kind).to_owned(),
        value: found.measured.map(|it| rounded(it.0)),
        error: found.measured.map(|it| rounded(CONFIDENCE * it.1)),
        estimate: rounded(found.estimate),
        games: found.games,
        unit: unit == Some(kind),
    };
    game.piece_types().zip(pieces).map(piece).collect()
}
