//! `betza endgame`

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::time::Duration;

use betza::endgame::{BestPlay, Endgame, Mate, Progress, Solution};
use betza::{Answer, printable};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::context::{Context, Format, Outcome, Stop};
use crate::input::{self, GameArgs};
use crate::output;

/// A run that is done sooner shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  betza endgame chess 'K B N v K'
  betza endgame --piece WD --board 10x10
  betza endgame chess68 --place 'K b7, S a7, k z9, black to move'")]
pub struct Args {
    #[arg(help = input::GAME, required_unless_present = "piece")]
    game: Option<String>,
    /// The men by their IDs, the attacker's first: 'K B N v K'. A position may stand for them
    material: Vec<String>,
    /// A piece that helps a king against a bare king; give it again for a second
    #[arg(long, value_name = "STRING", conflicts_with_all = ["game", "variant", "deal", "seed"])]
    piece: Vec<String>,
    #[arg(long, conflicts_with = "game", help = format!("{} [default: 8x8]", input::BOARD))]
    board: Option<String>,
    #[command(flatten)]
    file: GameArgs,
    /// A position to answer for. The pieces of --piece are X, Y and Z there
    #[arg(long)]
    fen: Option<String>,
    /// The same as a list, such as 'K b7, S a7, k z9, black to move'
    #[arg(long, value_name = "LIST", conflicts_with = "fen")]
    place: Option<String>,
    /// Moves to play first, with spaces between them
    #[arg(long, value_name = "MOVES")]
    after: Option<String>,
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Refuse an ending that would need more mebibytes than this [default: 4096]
    #[arg(long, value_name = "MIB")]
    memory: Option<u64>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(args: Args, context: &mut Context) -> Outcome {
    let Args { fen, place, after, .. } = &args;
    let is_given = fen.is_some() || place.is_some() || after.is_some();
    let position =
        input::PositionArgs { fen: fen.clone(), place: place.clone(), after: after.clone() };
    let mut endgame = match (&args.game, args.piece.split_first()) {
        (_, Some((first, others))) => {
            let others = Vec::from_iter(others.iter().map(String::as_str));
            context.take(input::notation(first, &args.board, args.file.dialect).endgame(&others))?
        }
        (Some(game), _) if is_given || !args.material.is_empty() => {
            let game = context.take(args.file.source(game)?.load())?;
            match args.material.is_empty() {
                true => Endgame::at(&game, position.line()),
                false => Endgame::new(&game, &args.material.join(" ")),
            }
        }
        _ => {
            return Err(Stop::Call(
                "material such as 'K R v K', or a position, is needed".to_owned(),
            ));
        }
    };
    (endgame.position, endgame.threads) = (is_given.then(|| position.line()), args.threads);
    endgame.memory = args.memory.map_or(endgame.memory, |it| it.saturating_mul(1 << 20));
    context.report();
    let solution = context.take(solve(&endgame))?;
    context.report();
    match args.format {
        Format::Json => context.json(&solution),
        Format::Text => Ok(write_text(&solution, &args.piece, context.colours, &mut context.out)?),
    }
}

/// Solves, with a progress bar if that takes long. How long the longest mate is, only the end tells.
fn solve(endgame: &Endgame) -> Answer<Solution> {
    let style =
        ProgressStyle::with_template("{bar:40} {msg}").expect("the template is well formed");
    let bar = ProgressBar::hidden().with_style(style).with_message("listing the moves");
    let solved = endgame.solve_with_progress(&|progress| {
        match progress {
            Progress::Listed { parts, .. } => {
                bar.set_length(parts as u64);
                bar.inc(1);
            }
            Progress::Mates(moves) => {
                bar.set_message(format!("finding the mates in {}", moves + 1))
            }
            _ => {}
        }
        if bar.is_hidden() && bar.elapsed() > PATIENCE {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
    });
    bar.finish_and_clear();
    solved
}

fn write_text(
    solution: &Solution,
    pieces: &[String],
    colours: bool,
    out: &mut impl Write,
) -> io::Result<()> {
    let men = match pieces {
        [] => solution.material.clone(),
        _ => format!("King and {} against a bare king", pieces.join(" and ")),
    };
    let verdict = match solution.mate {
        Mate::Forced if solution.wins == solution.positions => "mate can always be forced",
        Mate::Forced => "mate can be forced, but not from every position",
        Mate::Impossible => "mate is impossible",
        _ if solution.wins == 0 => "mate is possible only with help",
        _ => "mate is possible only with help, or from a lucky position",
    };
    writeln!(out, "{}: {verdict}.\n", printable(&men))?;
    for (heading, figure) in solution.table() {
        writeln!(out, "  {heading:10}{}", printable(&figure))?;
    }
    match (&solution.given, &solution.deepest) {
        (Some(given), _) => write_play("This position", given, colours, out),
        (None, Some(deepest)) => write_play("The longest", deepest, colours, out),
        (None, None) => Ok(()),
    }
}

fn write_play(title: &str, play: &BestPlay, colours: bool, out: &mut impl Write) -> io::Result<()> {
    let result = match (&play.winner, play.moves) {
        (Some(winner), _) if play.line.is_empty() => format!("{winner} has won"),
        (Some(winner), Some(moves @ 1..)) => format!("{winner} mates in {moves}"),
        (Some(winner), _) => format!("{winner} wins, whatever is played"),
        (None, _) => "neither side can force mate".to_owned(),
    };
    writeln!(out, "\n{title}: {}.\n", printable(&result))?;
    write!(out, "{}", output::drawn(&play.picture, colours))?;
    writeln!(out, "FEN: {}", printable(&play.fen))?;
    if !play.line.is_empty() {
        let mut lines = Vec::<String>::new();
        for turn in play.turns() {
            match lines.last_mut().filter(|line| line.len() + turn.len() < 80) {
                Some(line) => *line += &format!(" {turn}"),
                None => lines.push(turn),
            }
        }
        writeln!(out)?;
        lines.iter().try_for_each(|line| writeln!(out, "{}", printable(line)))?;
    }
    Ok(())
}
