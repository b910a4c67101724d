//! The search, the engine's protocols, and the values of pieces.

mod programs;
mod search;
mod uci;
mod value;
mod xboard;

use crate::common::betza_with_input;

/// What the engine says to some commands, which have `;` between them.
fn talk(arguments: &[&str], commands: &str) -> Vec<String> {
    let input = commands.replace("; ", "\n") + "\n";
    let output = betza_with_input(&[&["engine"], arguments].concat(), input).success();
    output.lines().map(str::to_owned).collect()
}

/// The rest of each line that starts with a word.
fn after<'a>(word: &str, lines: &'a [String]) -> Vec<&'a str> {
    lines.iter().filter_map(|line| line.strip_prefix(word)?.strip_prefix(' ')).collect()
}
