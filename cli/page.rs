//! `betza page`: a game's rules page, as one HTML file.

use std::io::Write;
use std::path::Path;

use crate::context::{Context, Outcome, Stop};
use crate::input::{self, GameArgs};
use crate::output;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  betza page shogi -o shogi.html
  betza page variants.ini --variant mine -o mine.html
  betza perft shogi.html 3

The page holds its source, so every command reads it as the same game.")]
pub struct Args {
    #[arg(help = input::GAME)]
    game: String,
    /// The file to write, whole or not at all [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<String>,
    #[command(flatten)]
    reading: GameArgs,
}

pub fn run(args: Args, context: &mut Context) -> Outcome {
    let output = args.output.as_deref().filter(|&path| path != "-");
    let definition = context.take(args.reading.source(&args.game)?.load())?;
    let target = output.and_then(|name| Path::new(name).canonicalize().ok());
    if target.is_some_and(|target| target.is_file() && definition.files().contains(&target)) {
        return Err(Stop::Call("the page would replace a file that the game is read from".into()));
    }
    let page = context.take(definition.page())?;
    context.report();
    match output {
        Some(name) => Ok(output::write(name, page.as_bytes())?),
        None => Ok(context.out.write_all(page.as_bytes())?),
    }
}
