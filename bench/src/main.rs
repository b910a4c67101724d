//! Times `betza` beside other move generators, checks that all count alike, and prints the ratios.

#[path = "../../tests/limits/army.rs"]
mod army;
mod c_header;
mod c_library;
mod command;
mod contests;
mod fairy_max;
mod fairy_stockfish;
mod field;
mod rivals;
mod search;
mod timing;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;

use crate::command::Betza;

/// Times betza beside other move generators, and prints each ratio with its target.
#[derive(Parser)]
struct Options {
    /// Run only the parts with one of these words in their names: a game, `kiwipete`, `playing`,
    /// `text`, `threads`, `start-up`, `growth`, `endgames`, `c-header` or `c-library`. The matches,
    /// `fairy-max`, run only when they are named
    only: Vec<String>,
    /// How often to time each generator
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
    /// Count one ply less
    #[arg(long)]
    quick: bool,
    /// The Fairy-Stockfish to run, if not Debian's
    #[arg(long, value_name = "PATH", default_value = "/usr/games/fairy-stockfish")]
    fairy_stockfish: PathBuf,
    /// The Fairy-Max to play against, if not Debian's
    #[arg(long, value_name = "PATH", default_value = "/usr/games/fairymax")]
    fairy_max: PathBuf,
    /// The games of each match
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// Each engine's seconds for 40 moves of a match
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..60))]
    seconds: u8,
}

impl Options {
    fn wants(&self, name: &str) -> bool {
        self.only.is_empty() || self.only.iter().any(|word| name.contains(word))
    }

    fn depth(&self, full: u32) -> u32 {
        full - u32::from(self.quick)
    }
}

fn main() -> Result<()> {
    let options = Options::parse();
    // A child's peak memory is at least its parent's, so these come while the parent is small.
    if options.wants("start-up") {
        Betza::build()?.time_start_up(&options)?;
    }
    if options.wants("growth") {
        Betza::build()?.time_growth(&options)?;
    }
    if options.wants("endgames") {
        Betza::build()?.time_endgames(&options)?;
    }
    if options.wants("playing") {
        search::time_playing(&options)?;
    }
    if options.wants("text") {
        search::time_text(&options)?;
    }
    contests::run(&options)?;
    if options.wants("c-header") {
        c_header::run(&options)?;
    }
    if options.wants("c-library") {
        c_library::run(&options)?;
    }
    if options.wants("threads") {
        Betza::build()?.time_threads(&options)?;
    }
    if options.only.iter().any(|word| word == "fairy-max") {
        fairy_max::run(&Betza::build()?.0, &options)?;
    }
    Ok(())
}
