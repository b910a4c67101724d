//! Notes on a game's opening array: what is undefended, and what the first moves can do.

mod mates;
mod threats;
mod trial;
mod undefended;

use betza_compiler::definition::Definition;
use betza_dsl::{Diagnostic, Diagnostics};
use betza_runtime::Game;

use self::trial::Trial;
use crate::Exhausted;

/// The most findings of one kind that are listed.
const LISTED: usize = 6;

pub(crate) fn opening(definition: &Definition, game: &Game, diagnostics: &mut Diagnostics) {
    let holds_men = |side| definition.start.pieces.iter().any(|it| it.1.side == side);
    // A shuffled game has no one array, and one with a side still to be placed has none yet.
    if !definition.shuffle.stages.is_empty() || !definition.side_ids().all(holds_men) {
        return;
    }
    // Each has a sentence for each finding, the gravest first.
    let [mut undefended, mut captures, mut checks, mut mates]: [Vec<String>; 4] =
        Default::default();
    let trial = &mut Trial::new(game);
    let finished = (|| {
        undefended = undefended::find(trial)?;
        [captures, checks, mates] = threats::find(trial)?;
        mates::find(trial, &mut mates)
    })();
    let notes = [
        (Diagnostic::note("opening-undefended", ""), undefended),
        (Diagnostic::note("opening-capture", ""), captures),
        (Diagnostic::note("opening-check", ""), checks),
        (Diagnostic::note("opening-mate", ""), mates),
    ];
    for (mut note, mut lines) in notes.into_iter().filter(|(_, lines)| !lines.is_empty()) {
        if lines.len() > LISTED + 1 {
            let more = lines.split_off(LISTED).len();
            lines.push(format!("and {more} more"));
        }
        (note.message, note.notes) = (lines.remove(0), lines);
        diagnostics.push(note.at(definition.span));
    }
    if let Err(Exhausted) = finished {
        let note = Diagnostic::note(
            "opening-limit",
            "this opening has too many moves to be audited in full",
        );
        diagnostics.push(note.at(definition.span));
    }
}
