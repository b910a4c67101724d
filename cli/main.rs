//! The `betza` command: arguments, files and printing.

mod context;
mod input;
mod output;
mod subject;
mod wording;

mod check;
mod compile;
mod completions;
mod endgame;
mod engine;
mod equiv;
mod explain;
mod fmt;
mod list;
mod lsp;
mod man;
mod moves;
mod page;
mod perft;
mod replay;
mod show;
mod source;
mod spell;
mod translate;
mod value;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use context::{Context, Outcome};

/// Compiles Betza chess piece notation into move tables, and runs them on any board
#[derive(Parser)]
#[command(name = "betza", version, after_help = AFTER_HELP)]
enum Command {
    /// Say in words what a piece does, with its name, a sketch and its figures
    Explain(explain::Args),
    /// Draw a piece's moves or a game's position, in the terminal or as SVG
    Show(show::Args),
    /// Find the shortest string for a piece, from the offsets of its moves
    Spell(spell::Args),
    /// Decide whether two strings are the same piece, in every position
    Equiv(equiv::Args),
    /// List the moves of a piece, or the legal moves of a position
    Moves(moves::Args),
    /// Count the lines of play of a given length
    Perft(perft::Args),
    /// Play a list of moves or a PGN file, and say how each game stands
    Replay(replay::Args),
    /// Play any game as an engine, by UCI or XBoard's protocol
    Engine(engine::Args),
    /// Measure what a game's pieces are worth, by self-play
    Value(value::Args),
    /// Find what is wrong or odd in files and strings
    Check(check::Args),
    /// Solve an ending: whether mate can be forced, how often and how soon
    Endgame(endgame::Args),
    /// Write a game or a piece for another program
    Compile(compile::Args),
    /// Write a game's rules page, with its diagrams, as one HTML file
    Page(page::Args),
    /// List the built-in games or pieces
    List(list::Args),
    /// Print the source of a built-in game, to start from
    Source(source::Args),
    /// Write a string in another program's dialect
    Translate(translate::Args),
    /// Spell strings canonically, and lay out .betza files
    Fmt(fmt::Args),
    /// Serve an editor, by the Language Server Protocol
    Lsp(lsp::Args),
    /// Print a script that completes this command in a shell
    Completions(completions::Args),
    /// Print the manual page
    Man(man::Args),
}

const AFTER_HELP: &str = "\
Examples:
  betza explain FyafsF
  betza check rules.html
  betza perft xiangqi 4

Exit status: 0 for success, 1 for faulty input or pieces that differ, 2 for a wrong call, and 3 \
where equiv is undecided.";

impl Command {
    fn run(self, context: &mut Context) -> Outcome {
        match self {
            Command::Explain(args) => explain::run(args, context),
            Command::Show(args) => show::run(args, context),
            Command::Spell(args) => spell::run(args, context),
            Command::Equiv(args) => equiv::run(args, context),
            Command::Moves(args) => moves::run(args, context),
            Command::Perft(args) => perft::run(args, context),
            Command::Replay(args) => replay::run(args, context),
            Command::Engine(args) => engine::run(args, context),
            Command::Value(args) => value::run(args, context),
            Command::Check(args) => check::run(args, context),
            Command::Endgame(args) => endgame::run(args, context),
            Command::Compile(args) => compile::run(args, context),
            Command::Page(args) => page::run(args, context),
            Command::List(args) => list::run(args, context),
            Command::Source(args) => source::run(args, context),
            Command::Translate(args) => translate::run(args, context),
            Command::Fmt(args) => fmt::run(args, context),
            Command::Lsp(args) => lsp::run(args, context),
            Command::Completions(args) => completions::run(args, Command::command(), context),
            Command::Man(args) => man::run(args, Command::command(), context),
        }
    }
}

fn main() -> ExitCode {
    let command = Command::parse();
    let mut context = Context::new();
    let outcome = command.run(&mut context);
    context.finish(outcome)
}
