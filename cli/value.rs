//! `betza value`

use std::io::Write;
use std::num::{NonZeroU64, NonZeroUsize};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use betza::MoveNotation;
use betza::play::Replay;
use betza::value::{Measurement, PieceValue, SelfPlay, Summary, Watcher};
use clap::builder::Resettable;
use indicatif::{ProgressBar, ProgressStyle};

use crate::context::{Context, Format, Outcome, Stop, complain};
use crate::input::{self, GameArgs};
use crate::output;

/// How long to play, if neither a time nor a number of games is given.
const USUAL_TIME: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
#[command(
    mut_arg("seed", |seed| seed.help("What the games are drawn from [default: 0]").conflicts_with(Resettable::Reset)),
    after_help = "\
Examples:
  betza value capablanca --seconds 120
  betza value mine.betza --games 2000 --seed 7 --pgn games.pgn"
)]
pub struct Args {
    #[arg(help = input::GAME)]
    game: String,
    #[command(flatten)]
    file: GameArgs,
    /// How long to play [default: 30, unless --games is given]
    #[arg(long, value_name = "N", value_parser = seconds)]
    seconds: Option<Duration>,
    /// How many games to play. The same number and seed give the same result
    #[arg(long, value_name = "N")]
    games: Option<NonZeroUsize>,
    /// About how many positions to search for a move [default: 1000]
    #[arg(long, value_name = "N")]
    nodes: Option<NonZeroU64>,
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Save the games
    #[arg(long, value_name = "FILE")]
    pgn: Option<String>,
    /// How to print the values
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// End the JSON with an object on how the games went
    #[arg(long)]
    summary: bool,
}

/// The clock, the progress bar and the record of a run.
struct Watch {
    started: Instant,
    time: Option<Duration>,
    bar: ProgressBar,
    pgn: Option<Mutex<String>>,
}

pub fn run(mut args: Args, context: &mut Context) -> Outcome {
    let started = Instant::now();
    let mut play = SelfPlay::new(args.games.map_or(usize::MAX, NonZeroUsize::get));
    // The seed is the games' here, and deals no set-up.
    (play.seed, play.threads) = (args.file.seed.take().unwrap_or(0), args.threads);
    play.nodes = args.nodes.map_or(play.nodes, NonZeroU64::get);
    if args.pgn.as_deref() == Some("-") {
        return Err(Stop::Call("--pgn takes a file: standard output has the values".to_owned()));
    }
    let game = context.take(args.file.source(&args.game)?.game())?;
    context.report();
    if let Some(path) = args.pgn.as_deref().filter(|path| !std::path::Path::new(path).is_file()) {
        // A file that cannot be written should not be found out only after the games.
        output::write(path, b"")?;
    }
    let time = args.seconds.or(args.games.is_none().then_some(USUAL_TIME));
    let style = ProgressStyle::with_template("{bar:40} {percent}%, {eta} left");
    let bar = ProgressBar::new(time.map_or(play.games as u64, |time| time.as_millis() as u64));
    let bar = bar.with_style(style.expect("the template is well formed"));
    let watch = Watch { started, time, bar, pgn: args.pgn.as_ref().map(|_| Mutex::default()) };
    let measurement = play.measure_watched(&game, &watch);
    watch.bar.finish_and_clear();
    let Measurement { pieces, summary, .. } = measurement?;
    match args.format {
        Format::Text => {
            write_values(&pieces, context)?;
            write_summary(&summary, context)?;
        }
        Format::Json => {
            pieces.iter().try_for_each(|piece| context.json(piece))?;
            args.summary.then(|| context.json(&summary)).transpose()?;
        }
    }
    context.out.flush()?;
    if let Some((path, pgn)) = args.pgn.zip(watch.pgn) {
        output::write(&path, pgn.into_inner().unwrap_or_default().as_bytes())?;
    }
    if time.is_some() {
        let (seconds, Summary { games, seed, .. }) = (started.elapsed().as_secs_f64(), summary);
        complain(&format!("{seconds:.1} s; `--games {games} --seed {seed}` repeats this run\n"));
    }
    Ok(())
}

impl Watcher for Watch {
    fn stops(&self) -> bool {
        self.time.is_some_and(|time| self.started.elapsed() >= time)
    }

    fn progress(&self) {
        match self.time {
            Some(_) => self.bar.set_position(self.started.elapsed().as_millis() as u64),
            None => self.bar.inc(1),
        }
    }

    fn wants_records(&self) -> bool {
        self.pgn.is_some()
    }

    fn record(&self, game: Replay) {
        if let Some(Ok(mut pgn)) = self.pgn.as_ref().map(Mutex::lock) {
            *pgn += &(game.to_pgn(MoveNotation::San) + "\n");
        }
    }
}

fn seconds(text: &str) -> Result<Duration, String> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("this is no positive number of seconds".to_owned())
}

fn write_values(pieces: &[PieceValue], context: &mut Context) -> Outcome {
    let title = |piece: &PieceValue| format!("{} ({})", piece.name, piece.id);
    let width = pieces.iter().map(|piece| title(piece).chars().count()).fold(5, usize::max);
    context.line(&format!("{:width$}   Value          Estimate   Games", "Piece"))?;
    for piece in pieces {
        let value = match piece.value.zip(piece.error) {
            Some((value, _)) if piece.unit => format!("{value:6.2} (unit)"),
            Some((value, error)) => format!("{value:6.2} ± {error:.2}"),
            None => "     -".to_owned(),
        };
        let PieceValue { estimate, games, .. } = piece;
        context.line(&format!("{:width$}  {value:16}{estimate:8.1}{games:8}", title(piece)))?;
    }
    Ok(())
}

fn write_summary(summary: &Summary, context: &mut Context) -> Outcome {
    let Summary { games, seed, level_games, plies, .. } = summary;
    let [score, error, even, draws] =
        [summary.first_player_score, summary.first_player_error, summary.even_score, summary.draws]
            .map(|part| format!("{:.0}%", 100.0 * part));
    let endings = summary.endings.iter().map(|(reason, count)| format!("{reason} {count}"));
    context.line("")?;
    context.line(&format!("Games: {games}, from seed {seed}. Errors are 95% intervals."))?;
    context.line(&format!("Of the {level_games} with the game's own armies:"))?;
    context.line(&format!("  First player  scores {score} ± {error}, where {even} is even"))?;
    context.line(&format!("  Draws         {draws}"))?;
    context.line(&format!("  Length        {plies:.0} plies on average"))?;
    context.line(&format!("  Endings       {}", Vec::from_iter(endings).join(", ")))
}
