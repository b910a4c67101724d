//! `betza perft`

use std::io::Write;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use betza_compiler::compile;
use betza_runtime::{LimitError, Move, MoveList, Position, limits};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use serde_json::json;

use crate::context::{Context, Format, Outcome, complain};
use crate::input::{self, GameArgs, PositionArgs};

/// A run that is done sooner shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  betza perft chess 6
  betza perft shogi 4 --divide --after c3-c4
  betza perft xiangqi 5 --threads 1 --no-bulk")]
pub struct Args {
    #[arg(help = input::GAME)]
    game: String,
    /// The number of plies
    depth: usize,
    #[command(flatten)]
    file: GameArgs,
    #[command(flatten)]
    position: PositionArgs,
    /// Print the count after each first move too
    #[arg(long)]
    divide: bool,
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// List each move of the last ply, instead of counting them in bulk
    #[arg(long)]
    no_bulk: bool,
    /// How to print the counts
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

/// A part of the count: the index of its first move, and a reply if it has only one.
type Task = (usize, Option<Move>);

pub fn run(args: Args, context: &mut Context) -> Outcome {
    let game = args.file.game(&args.game, compile::game, context)?;
    let mut position = args.position.position(&game, context)?;
    context.report();
    let started = Instant::now();
    let divided = divide(&mut position, &args).map_err(compile::past_limit)?;
    let seconds = started.elapsed().as_secs_f64();
    let nodes = if args.depth == 0 { 1 } else { divided.iter().map(|(_, nodes)| nodes).sum() };
    for (name, nodes) in divided.iter().filter(|_| args.divide) {
        match args.format {
            Format::Text => writeln!(context.out, "{name} {nodes}")?,
            Format::Json => writeln!(context.out, "{}", json!({ "move": name, "nodes": nodes }))?,
        }
    }
    match args.format {
        Format::Text if args.divide => writeln!(context.out, "total {nodes}")?,
        Format::Text => writeln!(context.out, "{nodes}")?,
        Format::Json => {
            writeln!(context.out, "{}", json!({ "depth": args.depth, "nodes": nodes }))?
        }
    }
    context.out.flush()?;
    // A shorter time says little about the rate.
    if seconds >= 0.1 {
        let rate = nodes as f64 / seconds / 1e6;
        complain(&format!("{seconds:.3} s, {rate:.1} million nodes a second\n"));
    }
    Ok(())
}

/// The count after each first move.
fn divide(position: &mut Position, args: &Args) -> Result<Vec<(String, u64)>, LimitError> {
    match args.depth {
        0 => return Ok(Vec::new()),
        depth if depth > limits::DEPTH => return Err(LimitError::Depth),
        _ => {}
    }
    let firsts = input::sorted_moves(position)?;
    let tasks = tasks(position, &firsts, args.depth)?;
    let (next, progress) = (AtomicUsize::new(0), progress(tasks.len()));
    let work = |mut position: Position| {
        let mut counts = vec![0; firsts.len()];
        while let Some(&(first, reply)) = tasks.get(next.fetch_add(1, Ordering::Relaxed)) {
            let line = [firsts[first].1].into_iter().chain(reply);
            let depth = args.depth - line.clone().count();
            line.for_each(|played| position.play(&played));
            let count =
                if args.no_bulk { position.perft_listing(depth) } else { position.perft(depth) };
            counts[first] += count.inspect_err(|_| next.store(tasks.len(), Ordering::Relaxed))?;
            (depth..args.depth).for_each(|_| _ = position.undo());
            progress.inc(1);
            if progress.is_hidden() && progress.elapsed() > PATIENCE {
                progress.set_draw_target(ProgressDrawTarget::stderr());
            }
        }
        Ok(counts)
    };
    let cores = std::thread::available_parallelism().ok();
    let threads = args.threads.or(cores).map_or(1, usize::from).min(tasks.len()).min(1024);
    let shares: Result<Vec<Vec<u64>>, LimitError> = std::thread::scope(|scope| {
        let spawn =
            |_| std::thread::Builder::new().spawn_scoped(scope, || work(position.clone())).ok();
        let others: Vec<_> = (1..threads).map_while(spawn).collect();
        let own = work(position.clone());
        let others = others.into_iter().map(|other| other.join().expect("counting does not panic"));
        others.chain([own]).collect()
    });
    progress.finish_and_clear();
    let shares = shares?;
    let total = |first: usize| shares.iter().map(|counts| counts[first]).sum();
    Ok(firsts.iter().enumerate().map(|(first, (name, _))| (name.clone(), total(first))).collect())
}

/// A deep count is cut two plies down, so that the threads finish together.
fn tasks(
    position: &mut Position,
    firsts: &[(String, Move)],
    depth: usize,
) -> Result<Vec<Task>, LimitError> {
    if depth < 4 || firsts.len() > 1000 {
        return Ok((0..firsts.len()).map(|first| (first, None)).collect());
    }
    let (mut tasks, mut replies) = (Vec::new(), MoveList::new());
    for (index, (_, first)) in firsts.iter().enumerate() {
        position.play(first);
        position.legal_moves(&mut replies)?;
        position.undo();
        match replies.len() {
            ..=1000 => tasks.extend(replies.iter().map(|reply| (index, Some(reply)))),
            _ => tasks.push((index, None)),
        }
    }
    Ok(tasks)
}

fn progress(tasks: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:40} {percent}%, {eta} left");
    let bar = ProgressBar::with_draw_target(Some(tasks as u64), ProgressDrawTarget::hidden());
    bar.with_style(style.expect("the template is well formed"))
}
