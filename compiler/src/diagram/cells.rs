//! The rows of cells in which `captureMatrix` and `morph` are written.

use betza_runtime::PieceType;

use crate::definition::{Definition, PieceDefinition};

/// The first cell of a text: the longest ID that it begins with, or else one character.
pub(super) fn first<'a>(text: &'a str, pieces: &[PieceDefinition]) -> &'a str {
    if text.starts_with('.') {
        return &text[..1];
    }
    let ids = pieces.iter().filter(|piece| text.starts_with(&piece.id));
    let character = text.chars().next().map_or(0, char::len_utf8);
    &text[..ids.map(|piece| piece.id.len()).fold(character, usize::max)]
}

/// The number that a text begins with, and the rest.
pub(super) fn count(text: &str) -> (Option<usize>, &str) {
    let rest = text.trim_start_matches(|it: char| it.is_ascii_digit());
    let digits = &text[..text.len() - rest.len()];
    ((!digits.is_empty()).then(|| digits.parse().unwrap_or(usize::MAX)), rest)
}

/// The type that an ID in a piece's `morph` or row of the matrix stands for: never its own.
pub(super) fn other_with_id(game: &Definition, piece: PieceType, id: &str) -> Option<PieceType> {
    game.piece_types().find(|&kind| kind != piece && game.pieces[kind.index()].id == id)
}
