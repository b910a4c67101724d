//! `betza spell`

use betza::Notation;
use betza::drawing::{Drawing, Symmetry};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args as _, FromArgMatches};
use serde::Serialize;

use crate::context::{Context, Format, Outcome, Stop};

#[derive(clap::Args)]
#[command(after_help = "\
Strokes:
  1,2        a leap: one cell to the right and two forward
  0,1..      a slide; 0,1..4 goes at most four cells
  0,1/1,2    a path: to 1,2 if 0,1 is empty; 1,1/1,2.. slides on from there
  and then any of
  :lame      a leap that can be blocked
  :move      only to an empty cell; :capture only captures
  :first     only as the piece's first move
  :mirror    or another symmetry, for this stroke

Examples:
  betza spell 1,2
  betza spell 1,1 1,1/1,2..
  betza spell --symmetry mirror 0,1:move 1,1:capture
  betza spell --from cannon 1,1")]
pub struct Args {
    /// The piece's moves
    #[arg(value_name = "STROKE", allow_hyphen_values = true)]
    strokes: Vec<String>,
    /// Which images each stroke has: all, left and right, those and front and back, every turn, or
    /// none [default: all]
    #[arg(long, value_parser = PossibleValuesParser::new(["all", "mirror", "axes", "rotate", "none"])
        .try_map(|name| name.parse::<Symmetry>()))]
    symmetry: Option<Symmetry>,
    /// Start from a piece, by its string or its name in the library
    #[arg(long, value_name = "PIECE")]
    from: Option<String>,
    /// A board with the piece's kind of cell, such as hex6; its size does not matter
    #[arg(long)]
    board: Option<String>,
    /// How to print the string; json has the piece's strokes too [default: text]
    #[arg(long, value_enum)]
    format: Option<Format>,
}

#[derive(Serialize)]
struct Spelt {
    string: String,
    strokes: Vec<String>,
    kept: Vec<String>,
}

pub fn run(args: Args, context: &mut Context) -> Outcome {
    let args = args.with_late_flags();
    if args.strokes.is_empty() && args.from.is_none() {
        return Err(Stop::Call("a stroke is needed, such as 1,2".to_owned()));
    }
    let board = args.board.as_deref().unwrap_or("8x8");
    let text = Vec::from_iter(args.strokes.iter().map(|stroke| stroke.trim())).join(" ");
    let mut drawing =
        context.take(Drawing::parse(&text, board, args.symmetry.unwrap_or_default()))?;
    if let Some(piece) = &args.from {
        let start = context.take(Notation::new(piece).board(board).drawing())?;
        drawing.strokes.extend(start.strokes);
        drawing.kept = start.kept;
    }
    let string = drawing.spell()?;
    context.report();
    if args.format != Some(Format::Json) {
        return context.line(&string);
    }
    let Drawing { strokes, kept, .. } =
        Notation::new(&string).board(board).drawing().into_result()?;
    context.json(&Spelt {
        string,
        strokes: strokes.iter().map(ToString::to_string).collect(),
        kept,
    })
}

impl Args {
    /// To let `-1,2` be a stroke, clap takes every word after the first stroke for one. So those
    /// words are read again, with a blank before each minus that is an offset's.
    fn with_late_flags(mut self) -> Args {
        let shielded = |word: String| match word.as_bytes() {
            [b'-', b'0'..=b'9', ..] => format!(" {word}"),
            _ => word,
        };
        let words = std::mem::take(&mut self.strokes).into_iter().map(shielded);
        let command = Args::augment_args(clap::Command::new("betza spell").no_binary_name(true));
        let command = command.mut_arg("strokes", |strokes| strokes.allow_hyphen_values(false));
        let read = self.update_from_arg_matches(&command.get_matches_from(words));
        read.unwrap_or_else(|error| error.exit());
        self
    }
}
