//! The `promote` statement.

use betza_dsl::language::{OwnMove, Pieces, Promote, Statement};
use betza_dsl::{Diagnostic, Span};
use betza_runtime::data::{Condition, Effect, Offer};
use betza_runtime::{Piece, PieceType};
use rustc_hash::FxHashMap;

use super::pattern::{Matched, add_rule, matched};
use super::scope::Scope;
use crate::definition::Definition;
use crate::logic::{all, asks_for_drop, given_drop};
use crate::read::language::lines::{Line, Lines};
use crate::read::language::lists::Lists;
use crate::read::language::report::Reporter;
use crate::read::language::sides::Seat;
use crate::read::language::zones::filtered;

/// A type, and one that it may become.
type Choice = (PieceType, PieceType);

/// A file that gives a side's type its choices replaces the promotions that it inherits for it.
pub(super) fn promotions(lines: &Lines, scope: &Scope, game: &mut Definition) {
    let lines = lines.find(|line| match line.statement {
        Statement::Promote(promote) => Some(promote),
        _ => None,
    });
    let mut top_layer = FxHashMap::default();
    for (line, promote) in lines.iter().filter(|(_, promote)| promote.into.is_some()) {
        let kinds = scope.lists.types(promoting(promote)).unwrap_or_default();
        for Seat { side, .. } in scope.sides.seats(&promote.moves.sides).unwrap_or_default() {
            top_layer.extend(kinds.iter().map(|&kind| (Piece { side, kind }, line.layer)));
        }
    }
    for (line, promote) in lines {
        let in_force = |piece| top_layer.get(&piece).is_none_or(|&top| top <= line.layer);
        promotion(line, promote, &in_force, scope, game);
    }
}

fn promotion(
    line: Line,
    promote: &Promote,
    in_force: &dyn Fn(Piece) -> bool,
    scope: &Scope,
    game: &mut Definition,
) -> Option<()> {
    let kinds = scope.lists.types(promoting(promote));
    // A statement that is replaced altogether need not fit this board.
    let holds = |&kind: &_| scope.sides.ids().any(|side| in_force(Piece { side, kind }));
    if !line.is_own && !kinds.iter().flatten().any(holds) {
        return Some(());
    }
    let choices = choices(line, promote, scope.lists, scope.report);
    if let Some(own_move) = &promote.own_move {
        return transform(line, promote, own_move, choices?, in_force, scope, game);
    }
    let matched = places_of_promotion(promote, scope);
    let (movers, kinds, choices) = (scope.lists.types(&promote.moves.pieces)?, kinds?, choices?);
    check_choices(promote, &choices, line, game, scope.report);
    let named = promote.into.as_ref().is_some_and(|into| !into.names.is_empty());
    // To choose one's own type is the plain move, unless that uses up a piece in hand.
    let is_plain = |&(kind, into): &Choice| kind == into && !promote.from_hand;
    let (staying, choices): (Vec<_>, Vec<_>) = choices.into_iter().partition(is_plain);
    for matched in matched? {
        let in_force = |kind| in_force(Piece { side: matched.seat.side, kind });
        let offered: Vec<_> = choices.iter().copied().filter(|it| in_force(it.0)).collect();
        offer(promote, &matched, &offered, &movers, line.span, scope, game)?;
        let must = |&kind: &_| in_force(kind) && !(named && staying.contains(&(kind, kind)));
        if !promote.optional {
            let forced: Vec<_> = kinds.iter().copied().filter(must).collect();
            let when = matched.when.clone();
            let when = match is_for_drops(promote, &matched) {
                true => {
                    let plain =
                        all([Condition::Drops, !Condition::Promotes, given_drop(&when, true)]);
                    add_rule(&matched, &forced, plain, Effect::FORBID, line.span, scope, game)?;
                    given_drop(&when, false)
                }
                false => when,
            };
            add_rule(&matched, &forced, when, Effect::MUST_PROMOTE, line.span, scope, game)?;
        }
    }
    Some(())
}

/// Offers promotions that are moves of their own.
fn transform(
    line: Line,
    promote: &Promote,
    own_move: &OwnMove,
    choices: Vec<Choice>,
    in_force: &dyn Fn(Piece) -> bool,
    scope: &Scope,
    game: &mut Definition,
) -> Option<()> {
    if !promote.optional || promote.from_hand {
        let fault =
            "a promotion that is a move of its own begins with `may`, and is not `from hand`";
        return scope.report.misplaced(fault, line.span);
    }
    for matched in matched(&promote.moves, scope)? {
        let side = matched.seat.side;
        let by = match &own_move.by {
            Some(shape) => Some(scope.regions.shape(shape, side)?),
            None => None,
        };
        for &(kind, into) in choices.iter().filter(|&&(kind, _)| in_force(Piece { side, kind })) {
            let when = offered_when(promote, into, &matched, scope);
            let effect = Offer::Transform { into, stays: own_move.stays, by: by.clone() }.into();
            add_rule(&matched, &[kind], when, effect, line.span, scope, game)?;
        }
    }
    Some(())
}

fn offered_when(promote: &Promote, into: PieceType, matched: &Matched, scope: &Scope) -> Condition {
    let only_lost = promote.into.as_ref().is_some_and(|into| into.lost.is_some());
    let lost = only_lost.then(|| scope.conditions.lost(into, matched.seat.side));
    all(lost.into_iter().chain([matched.when.clone()]))
}

fn choices(line: Line, promote: &Promote, lists: &Lists, report: &Reporter) -> Option<Vec<Choice>> {
    let fault = match &promote.into {
        _ if promote.other.is_some() && (!promote.optional || promote.from_hand) => {
            "a promotion `by` another piece begins with `may`, and is not `from hand`"
        }
        Some(into) => return lists.pairs(promoting(promote), into, promote.respectively),
        None if promote.optional => "`may promote` needs `to` and the choices",
        None => return Some(Vec::new()),
    };
    report.misplaced(fault, line.span)
}

/// Without a place, pieces promote on the last rank.
fn places_of_promotion(promote: &Promote, scope: &Scope) -> Option<Vec<Matched>> {
    let mut matched = matched(&promote.moves, scope)?;
    if promote.moves.places.is_empty() {
        for matched in &mut matched {
            scope.report.spend(4 * scope.board.len(), promote.moves.pieces.span)?;
            let last_rank = scope.zones.last_ranks(matched.seat.side, 1);
            matched.to = filtered(std::mem::take(&mut matched.to), &last_rank, true);
        }
    }
    Some(matched)
}

fn offer(
    promote: &Promote,
    matched: &Matched,
    choices: &[Choice],
    movers: &[PieceType],
    span: Span,
    scope: &Scope,
    game: &mut Definition,
) -> Option<()> {
    for same in choices.chunk_by(|one, next| one.1 == next.1) {
        let (kinds, into): (Vec<_>, _) = (same.iter().map(|(kind, _)| *kind).collect(), same[0].1);
        let when = offered_when(promote, into, matched, scope);
        if promote.other.is_none() {
            if is_for_drops(promote, matched) {
                let effect = Offer::DropAs { into }.into();
                add_rule(matched, &kinds, given_drop(&when, true), effect, span, scope, game)?;
            }
            let when = if is_for_drops(promote, matched) { given_drop(&when, false) } else { when };
            let effect = Effect::Offer(Offer::Promote { into, from_hand: promote.from_hand });
            add_rule(matched, &kinds, when, effect, span, scope, game)?;
            continue;
        }
        for piece in kinds {
            let effect = Effect::Offer(Offer::PromoteOther { piece, into });
            add_rule(matched, movers, when.clone(), effect, span, scope, game)?;
        }
    }
    Some(())
}

/// Whether a promotion asks about drops, and so holds for them. Any other is for moves on the board.
fn is_for_drops(promote: &Promote, matched: &Matched) -> bool {
    !promote.from_hand && promote.other.is_none() && asks_for_drop(&matched.when, true)
}

/// Warns of a choice that is named, and can never be taken.
fn check_choices(
    promote: &Promote,
    choices: &[Choice],
    line: Line,
    game: &Definition,
    report: &Reporter,
) {
    let named = promote.into.as_ref().filter(|into| !into.names.is_empty());
    let Some(lost) = named.and_then(|into| into.lost) else { return };
    let start = &game.start;
    let pieces = start
        .pieces
        .iter()
        .map(|(_, piece)| piece)
        .chain(start.hands.iter().map(|(piece, _)| piece));
    let absent = choices.iter().find(|(_, into)| pieces.clone().all(|piece| piece.kind != *into));
    if let Some((_, into)) = absent.filter(|_| line.is_own) {
        let name = &game.pieces[into.index()].name;
        let message = format!("no side starts with a {name}, so none can be lost");
        report.push(Diagnostic::warning("idle-rule", message).at(lost));
    }
}

/// The pieces that change their type.
fn promoting(promote: &Promote) -> &Pieces {
    promote.other.as_ref().unwrap_or(&promote.moves.pieces)
}
