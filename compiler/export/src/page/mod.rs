//! A game's rules page: one HTML file that has no script, loads nothing, and holds its source.

mod diagrams;
mod document;
mod source;

use betza_analysis::rule_words;
use betza_compiler::compile;
use betza_compiler::definition::Definition;
use betza_dsl::text::FILE_BYTES;
use betza_dsl::{Diagnostic, Diagnostics};

use self::diagrams::Diagrams;

/// The page.
pub fn write(game: &Definition, diagnostics: &mut Diagnostics) -> Option<String> {
    let data = compile::data(game, diagnostics)?;
    let source = source::of(game, &data, diagnostics)?;
    let words = rule_words::tell(game, &data);
    let mut diagrams = Diagrams::new(game, &data, diagnostics);
    let mut page = document::write(game, &words, &diagrams, &source);
    // A larger file could not be read back.
    let limit = format!("the limit of {} MiB on a file", FILE_BYTES >> 20);
    if page.len() > FILE_BYTES {
        diagrams.leave_out_moves();
        page = document::write(game, &words, &diagrams, &source);
        diagnostics.push(match page.len() > FILE_BYTES {
            true => Diagnostic::error("file-size", format!("the page would pass {limit}")),
            false => {
                let message =
                    format!("the page has no diagrams of moves, which would pass {limit}");
                Diagnostic::warning("file-size", message)
            }
        });
    }
    Some(page)
}
