//! Back ends. An export is exact or it is refused: each back end writes the nearest thing that
//! its format holds, and tells [`Losses`] of every difference.

mod features;
mod format;
mod losses;

mod further;
mod grid;
mod grid_game;
mod pictures;
mod read_back;
mod routes;
mod rules;
mod shuffle;
mod symbols;
pub mod text;
mod trial;

mod c;
mod diagram;
mod fairy_max;
mod fairy_stockfish;
mod ir;
pub mod json;
pub mod language;
pub mod page;
mod rust;
mod sjaak;
pub mod xboard;

use betza_analysis::reach::is_one_piece;
use betza_compiler::compile;
use betza_compiler::definition::{Definition, Moves, PieceDefinition};
use betza_dsl::{Diagnostic, Diagnostics};
use betza_runtime::stored;
use features::Holds;
pub use format::Format;
pub use losses::Losses;

/// A game in a format. If the format cannot hold it, each reason is an error; or with `lossy` a
/// warning, and the nearest thing is written.
pub fn write(
    definition: &Definition,
    format: Format,
    lossy: bool,
    diagnostics: &mut Diagnostics,
) -> Option<Vec<u8>> {
    let mut data = compile::data(definition, diagnostics)?;
    if is_one_piece(definition) {
        // Its name is its string, and equal pieces are to give equal tables.
        data.pieces[0].name.clone_from(&definition.name);
        if !matches!(format, Format::XBoard | Format::Diagram | Format::Betza) {
            diagnostics.extend(needs_of_a_game(&definition.pieces[0]));
        }
    }
    if format == Format::FairyStockfish
        && let Some(text) = fairy_stockfish::inherited(definition, &data)
    {
        return Some(text.into_bytes());
    }
    let one_deal = shuffle::one_deal(definition, format, &mut data, diagnostics);
    let definition = one_deal.as_ref().unwrap_or(definition);
    let mut losses = Losses::default();
    if let Some(holds) = holds(format) {
        holds.narrow(definition, &mut data, &mut losses);
    }
    let text = match format {
        Format::Tables => return Some(stored::encode(&data)),
        Format::Ir => ir::write(definition, &data),
        Format::Json => json::write(definition, &data),
        Format::C => c::write(&data),
        Format::Betza => language::write(definition, &mut losses),
        Format::Rust => rust::write(&compile::tabled(definition, data, diagnostics)?),
        Format::Diagram => diagram::write(definition, &data, &mut losses),
        Format::FairyStockfish => fairy_stockfish::write(definition, &data, &mut losses),
        Format::Sjaak => sjaak::write(definition, &data, &mut losses),
        Format::XBoard => xboard::write(definition, &data, &mut losses),
        Format::FairyMax => fairy_max::write(definition, &data, &mut losses),
    };
    losses.report(format, lossy, diagnostics).then(|| text.into_bytes())
}

/// What a format holds, unless it is one of our own. Those hold every game: their writers are
/// derived from the kinds of rule, or match each by name.
fn holds(format: Format) -> Option<Holds> {
    match format {
        Format::Ir | Format::Json | Format::Tables | Format::Betza => None,
        Format::Rust => None,
        Format::C => Some(c::HOLDS),
        Format::Diagram => Some(diagram::HOLDS),
        Format::FairyStockfish => Some(fairy_stockfish::HOLDS),
        Format::Sjaak => Some(sjaak::HOLDS),
        Format::XBoard => Some(xboard::HOLDS),
        Format::FairyMax => Some(fairy_max::HOLDS),
    }
}

/// Warnings for what a string says that comes to nothing without a game.
fn needs_of_a_game(piece: &PieceDefinition) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for Moves { motion, span, .. } in &piece.moves {
        let castles = motion.castles.first().map(|castle| (castle.term, "castling", "a partner"));
        let drops = motion.drops.first().map(|_| (*span, "drops", "hands"));
        warnings.extend(castles.into_iter().chain(drops).map(|(span, what, need)| {
            Diagnostic::warning("needs-game", format!("the export has no {what}"))
                .at(span)
                .with_note(format!("that needs a game with {need}"))
        }));
    }
    warnings
}
