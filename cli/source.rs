//! `betza source`: the text of a built-in.

use std::io::Write;

use betza_dsl::{Diagnostic, closest};

use crate::context::{Context, Outcome};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  betza source shogi > mine.betza
  betza source altorth-pieces")]
pub struct Args {
    /// A built-in game, or anything built in that one extends or imports
    name: String,
}

pub fn run(Args { name }: Args, context: &mut Context) -> Outcome {
    let text = betza_library::source(&name).ok_or_else(|| {
        let error =
            Diagnostic::error("missing-file", format!("nothing called `{name}` is built in"));
        error.with_note(match closest(&name, betza_library::names()) {
            Some(near) => format!("`{near}` is"),
            None => "`betza list` shows the games".to_owned(),
        })
    })?;
    Ok(context.out.write_all(text.as_bytes())?)
}
