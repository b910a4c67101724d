//! The men of an ending as text: `K B N v K`.

use betza_compiler::definition::Definition;
use betza_dsl::{Diagnostic, Span, closest};
use betza_runtime::{Piece, PieceType, Side};

const FORM: &str = "material is the attacker's IDs or names, `v` and the defender's: `K B N v K`";
/// More men than this are surely a mistake, and would take long even to refuse.
const MOST: usize = 64;

/// The men that a text lists, the first side's first. Letters may also run together, as in `KBNvK`.
/// `span` is the text's, with or without quotes round it.
///
/// # Errors
/// If it is not material of this game.
pub fn read(game: &Definition, text: &str, span: Span) -> Result<Vec<Piece>, Diagnostic> {
    let span_of = |word: &str| {
        let start = word.as_ptr() as usize - text.as_ptr() as usize;
        match (span.end - span.start).checked_sub(text.len()) {
            Some(quotes @ (0 | 2)) => Span::at(span.start + quotes / 2, start..start + word.len()),
            _ => span,
        }
    };
    let fault = |message: &str, span| Diagnostic::error("bad-material", message).at(span);
    let words = text.split(|it: char| it.is_whitespace() || it == ',').filter(|it| !it.is_empty());
    let (mut men, mut side) = (Vec::new(), Side::WHITE);
    for word in words {
        let is_whole = ["vs", "vs."].contains(&word) || named(game, side, word).is_some();
        let letters = Vec::from_iter(word.split_inclusive(|_| true));
        let is_letter = |it: &&str| *it == "v" || game.pieces.iter().any(|piece| piece.id == *it);
        for word in if !is_whole && letters.iter().all(is_letter) { letters } else { vec![word] } {
            if side == Side::WHITE && ["v", "vs", "vs."].contains(&word) {
                side = Side::BLACK;
            } else if men.len() == MOST {
                return Err(fault(&format!("this is more than {MOST} men"), span));
            } else if let Some(kind) = named(game, side, word) {
                men.push(Piece { side, kind });
            } else {
                let fault = fault(&format!("{} has no piece `{word}`", game.name), span_of(word));
                let ids = Vec::from_iter(game.pieces.iter().map(|it| it.id.as_str()));
                return Err(match closest(word, game.pieces.iter().map(|it| it.name.as_str())) {
                    Some(near) => {
                        fault.with_suggestion("it has one with a similar name", span_of(word), near)
                    }
                    None => fault.with_note(format!("its IDs are {}", ids.join(" "))),
                });
            }
        }
    }
    let lacks = |side| !men.iter().any(|man| man.side == side);
    match (lacks(Side::WHITE), lacks(Side::BLACK)) {
        (false, false) => Ok(men),
        (true, _) => Err(fault("the attacker has no men", span).with_note(FORM)),
        (_, true) => Err(fault("the defender has no men", span).with_note(FORM)),
    }
}

/// Men as text, with the attacker's first and each side's royals before its others.
pub fn write(game: &Definition, men: &[Piece], attacker: Side) -> String {
    let ids = |attacks: bool| {
        let pieces = men.iter().filter(|man| (man.side == attacker) == attacks);
        let pieces = pieces.map(|man| &game.pieces[man.kind.index()]);
        let (royals, others): (Vec<_>, Vec<_>) = pieces.partition(|it| it.royal);
        Vec::from_iter(royals.iter().chain(&others).map(|it| it.id.as_str())).join(" ")
    };
    format!("{} v {}", ids(true), ids(false))
}

/// The type with an ID or a name. Of several, it is the one that the side starts with.
fn named(game: &Definition, side: Side, word: &str) -> Option<PieceType> {
    let find = |is_it: &dyn Fn(&str) -> bool| {
        let fits = |kind: &PieceType| {
            let piece = &game.pieces[kind.index()];
            is_it(&piece.id) || is_it(&piece.name)
        };
        let starting = game.start.pieces.iter().filter(|it| it.1.side == side).map(|it| it.1.kind);
        starting.chain(game.piece_types()).find(fits)
    };
    find(&|name| name == word)
        .or_else(|| find(&|name| name.replace(' ', "-").eq_ignore_ascii_case(word)))
}
