//! What to say of a text that names no one legal move.

use betza_compiler::compile;
use betza_dsl::{Diagnostic, Order, Span, closest};
use betza_runtime::{Move, MoveError, MoveNotation, Position};

use super::standing::standing;
use crate::answer::Error;
use crate::finding::Texts;

const NOTATIONS: [MoveNotation; 3] = [MoveNotation::Own, MoveNotation::San, MoveNotation::Uci];
/// The most moves that a note lists.
const LISTED: usize = 8;

/// The error for a move that is given by itself.
pub(crate) fn refusal(position: &mut Position, text: &str, error: &MoveError) -> Error {
    let fault = bad_move(position, text, Span::at(0, 0..text.len()), error);
    Error::new(fault, &Texts::of_field("move", text))
}

pub(super) fn bad_move(
    position: &mut Position,
    text: &str,
    span: Span,
    error: &MoveError,
) -> Diagnostic {
    if let MoveError::Limit(limit) = error {
        return compile::past_limit(*limit).at(span);
    }
    let fault = match error {
        MoveError::NotAMove => Diagnostic::error("not-a-move", error.to_string()),
        _ => Diagnostic::error("bad-move", error.to_string()),
    };
    let fault = fault.at(span).with_note(format!("the position is {}", position.fen()));
    if position.count_moves() == Ok(0) {
        let over = standing(position).map(|standing| format!("the game is over, at {standing}"));
        return over.into_iter().fold(fault, Diagnostic::with_note);
    }
    let meant = matches!(error, MoveError::Illegal).then(|| meant(position, text)).flatten();
    if let Some((message, texts)) = meant {
        let fault = Diagnostic { message, ..fault };
        return match &texts[..] {
            [only] => fault.with_suggestion("write", span, only),
            _ if texts.len() <= LISTED => {
                fault.with_note(format!("write one of {}", texts.join(" ")))
            }
            _ => fault.with_note(format!("write one such as {}", texts[..LISTED].join(" "))),
        };
    }
    let legal = NOTATIONS.map(|notation| {
        let moves = position.written_moves(notation).unwrap_or_default();
        let mut texts = Vec::from_iter(moves.into_iter().map(|(text, _)| text));
        texts.order();
        texts
    });
    let near = closest(text, legal.iter().flatten().map(String::as_str));
    match near.filter(|_| !matches!(error, MoveError::Ambiguous(_))) {
        Some(near) => fault.with_suggestion("the nearest legal move is", span, near),
        None => fault,
    }
}

/// What is wrong with a text that is nearly some legal moves, and their texts.
fn meant(position: &mut Position, text: &str) -> Option<(String, Vec<String>)> {
    let bare = |text: &str| text.replace(['-', 'x', '+', '#'], "").to_lowercase();
    let head = bare(text);
    for notation in NOTATIONS {
        let moves = position.written_moves(notation).ok()?;
        let cell = |cell| position.game().cell_name(cell);
        let onto_partner = |legal: &Move| {
            let (from, (partner, _)) = legal.from().zip(legal.second())?;
            let cells = bare(&[cell(from), cell(partner)].concat());
            (legal.is_castling() && head.ends_with(&cells)).then_some(())
        };
        if let Some((castling, _)) = moves.iter().find(|(_, legal)| onto_partner(legal).is_some()) {
            let message = format!("`{text}` ends on the partner, and not where the castling does");
            return Some((message, vec![castling.clone()]));
        }
        let goes_on = |written: &str| {
            let rest = bare(written).strip_prefix(&head).map(str::to_owned);
            rest.is_some_and(|rest| !rest.starts_with(|it: char| it.is_ascii_digit()))
        };
        let longer = Vec::from_iter(moves.iter().filter(|(written, _)| goes_on(written)));
        let all = |has: fn(&Move) -> bool| !longer.is_empty() && longer.iter().all(|it| has(&it.1));
        // A text that stops before the move's last cell lacks more than that.
        let is_whole = |legal: &Move| legal.to().is_some_and(|to| head.contains(&bare(cell(to))));
        let lacks = match longer.iter().all(|it| is_whole(&it.1)) {
            true if all(|legal| legal.promotion().is_some()) => "promote, and does not say to what",
            true if all(|legal| legal.placed().is_some()) => {
                "place a piece, and does not say where"
            }
            _ => continue,
        };
        let mut texts = Vec::from_iter(longer.into_iter().map(|(written, _)| written.clone()));
        texts.order();
        return Some((format!("`{text}` must {lacks}"), texts));
    }
    None
}
