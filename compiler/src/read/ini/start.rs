//! What `startFen` decides: the holes and the start position.

use betza_dsl::{Diagnostic, Diagnostics, Order};
use betza_runtime::data::Zone;

use super::castling;
use super::types::Types;
use super::variant::Variant;
use crate::board::{Board, Glue, Lattice, Vector};
use crate::definition::Definition;

/// The code of the fault of a section that inherits a start position that does not fit it.
pub(super) const MISSING: &str = "no-start-position";

/// The board, with or without a hole for each wall.
pub(super) fn board(variant: &Variant, has_holes: bool) -> Result<Board, Diagnostic> {
    let whole = Board::rectangle(variant.last_file + 1, variant.last_rank + 1, Glue::default())?;
    if !has_holes {
        return Ok(whole);
    }
    let placement = variant.start.as_ref().and_then(|fen| fen.text.split([' ', '[']).next());
    let rows = (0..=variant.last_rank).rev().zip(placement.unwrap_or_default().split('/'));
    let walls = rows.flat_map(|(y, row)| walls(row).map(move |x| Vector::new(x, y as i32)));
    let mut walls: Zone = walls.filter_map(|place| whole.cell_at(place)).collect();
    walls.order();
    let open = whole.cells().filter(|cell| walls.binary_search(cell).is_err());
    let open = open.map(|cell| (whole.name(cell).to_owned(), whole.place(cell)));
    Board::new(Lattice::Square, open.collect(), Glue::default())
}

/// The files of the walls in a row of a FEN.
fn walls(row: &str) -> impl Iterator<Item = i32> {
    let (mut file, mut gap) = (0i32, 0i32);
    row.chars().filter_map(move |symbol| {
        if let Some(digit) = symbol.to_digit(10) {
            gap = gap.saturating_mul(10).saturating_add(digit as i32);
        } else if symbol == '*' || symbol.is_alphabetic() {
            file = file.saturating_add(std::mem::take(&mut gap)).saturating_add(1);
        }
        (symbol == '*').then(|| file - 1)
    })
}

pub(super) fn set_up(
    variant: &Variant,
    types: &Types,
    game: &mut Definition,
    diagnostics: &mut Diagnostics,
) -> Option<()> {
    let fen = variant.start_fen();
    let (mut plain, rights) = without_rights(&fen.text);
    if let Some(at) = lost_clock(&plain).filter(|_| variant.settings.count.is_none()) {
        plain.replace_range(at..=at, "-");
        let message =
            "with no en passant field, Fairy-Stockfish takes the move number for the clock";
        diagnostics.push(Diagnostic::note("misread-line", message).at(fen.span));
    }
    let mut faults = Diagnostics::default();
    let start = game.setup_from_fen(&plain, fen.span, &mut faults);
    if start.is_none() && !variant.owns_start {
        let message = format!("`{}` needs a `startFen` of its own", game.name);
        let mut missing = Diagnostic::error("no-start-position", message).at(game.span);
        let reason = |fault: &Diagnostic| format!("in the one that it inherits, {}", fault.message);
        missing.notes.extend(faults.iter().take(1).map(reason));
        diagnostics.push(missing);
        return None;
    }
    diagnostics.extend(faults.into_sorted());
    game.start = start?;
    game.start.unmoved = game.start.pieces.iter().map(|(cell, _)| *cell).collect();
    game.start.unmoved.order();
    castling::add(variant, types, game, rights, fen.span);
    Some(())
}

/// The place of a one-digit clock that follows the castling field at once. The engine skips it.
fn lost_clock(fen: &str) -> Option<usize> {
    let [_, _, "-", clock, ..] = Vec::from_iter(fen.split_whitespace())[..] else { return None };
    let is_lost = matches!(clock.as_bytes(), [digit] if digit.is_ascii_digit());
    is_lost.then(|| clock.as_ptr() as usize - fen.as_ptr() as usize)
}

/// A FEN with dashes for its castling rights and without the counts of checks, and those rights.
/// Every other field keeps its place, for messages.
fn without_rights(fen: &str) -> (String, &str) {
    let (mut plain, mut rights) = (String::new(), "");
    let mut number = 0;
    for field in fen.split_inclusive(' ') {
        number += usize::from(field != " ");
        let kept = match field.trim_end() {
            word if number == 3 && word.starts_with(char::is_alphabetic) => {
                rights = word;
                "-"
            }
            word if number > 2 && word.contains('+') => "",
            word => word,
        };
        plain.push_str(kept);
        plain.extend(std::iter::repeat_n(' ', field.len() - kept.len()));
    }
    (plain, rights)
}
