//! The source for a page to hold.

use betza_compiler::compile;
use betza_compiler::definition::Definition;
use betza_compiler::read::{self, NoFiles, Options, bundle};
use betza_compiler::shuffle::Deal;
use betza_dsl::text::embedded::Bundle;
use betza_dsl::{Diagnostic, Diagnostics, Sources};
use betza_runtime::data::GameData;

use crate::{Format, Losses, language};

/// The author's text, with how it was read. A piece by itself has none, and gets its export.
pub(super) fn of(
    game: &Definition,
    data: &GameData,
    diagnostics: &mut Diagnostics,
) -> Option<Bundle> {
    let Some(own) = game.rules.source.as_deref() else {
        let mut losses = Losses::default();
        let text = language::write(game, &mut losses);
        return losses
            .report(Format::Betza, false, diagnostics)
            .then(|| bundle::of_text(&game.name, &text));
    };
    let (deal, seed) = match game.shuffle.deal {
        Some(Deal::Number(number)) => (Some(number), None),
        Some(Deal::Seed(seed)) => (None, Some(seed)),
        None => (None, None),
    };
    let ignores_unplayed = !game.rules.unplayed.is_empty();
    let source = Bundle { deal, seed, ignores_unplayed, ..own.clone() };
    // A single file of the language is held whole. Any other source has been cut or relinked.
    let is_whole = matches!(&source.files[..], [(name, _)] if name.ends_with(".betza"));
    if !is_whole && read_back(&source).as_ref() != Some(data) {
        let message = "the page would not read back as the same game";
        let fault = Diagnostic::error("bad-page", message).at(game.span);
        diagnostics.push(fault.with_note("export the game as `betza`, and make the page of that"));
        return None;
    }
    Some(source)
}

fn read_back(source: &Bundle) -> Option<GameData> {
    let (html, quiet) = (source.to_html(), &mut Diagnostics::default());
    let (sources, options) = (&mut Sources::default(), &Options::default());
    let game = read::file(sources, "page", html.as_bytes(), options, &mut NoFiles, quiet)?;
    compile::data(&game, quiet)
}
