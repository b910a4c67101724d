//! Findings about a whole game, in whatever format it was written.

use betza_compiler::definition::Definition;
use betza_dsl::{Diagnostic, Diagnostics};
use betza_runtime::data::{Condition, Effect, GameData, GameRule, Moment, Offer, Rule};
use betza_runtime::{Cell, Game, Piece, Side};
use rustc_hash::FxHashMap;

use crate::reach::Reachability;
use crate::title;
use crate::written::Kind;

/// The most cells that a message lists.
const LISTED: usize = 4;

pub(crate) fn check(
    definition: &Definition,
    game: &Game,
    kind: Kind,
    diagnostics: &mut Diagnostics,
) {
    repeated_ids(definition, kind, diagnostics);
    diagnostics.extend(no_royal(definition, kind));
    start_in_check(definition, game, diagnostics);
    crate::audit::opening(definition, game, diagnostics);
    let data = game.data();
    let reach = &Reachability::at_least(definition, data);
    for kind in definition.piece_types() {
        let pieces = || definition.side_ids().map(|side| Piece { side, kind });
        diagnostics.extend(pieces().find_map(|it| promotion_to_nothing(definition, it, reach)));
        diagnostics.extend(pieces().find_map(|it| dead_end(definition, data, it, reach)));
    }
}

fn repeated_ids(definition: &Definition, kind: Kind, diagnostics: &mut Diagnostics) {
    let mut holders = FxHashMap::default();
    for piece in definition.pieces.iter().filter(|piece| !piece.marked) {
        let first = *holders.entry(&piece.id).or_insert(piece);
        if !std::ptr::eq(first, piece) {
            let message =
                format!("the {} and the {} share the ID `{}`", first.name, piece.name, piece.id);
            // Published diagrams share IDs freely, and `morph` depends on it.
            let finding = match kind {
                Kind::Diagram => Diagnostic::note("repeated-id", message),
                _ => Diagnostic::warning("repeated-id", message),
            };
            diagnostics.push(finding.at(piece.span).with_label(first.span, "first used here"));
        }
    }
}

fn no_royal(definition: &Definition, kind: Kind) -> Option<Diagnostic> {
    let (start, rules) = (&definition.start, &definition.rules);
    // Such a game says itself how it is won.
    if rules.ends(Moment::Always).chain(rules.ends(Moment::Stuck)).next().is_some()
        || rules.game.iter().any(|rule| matches!(rule, GameRule::Check { .. }))
    {
        return None;
    }
    let pieces = || start.pieces.iter().map(|it| it.1).chain(start.hands.iter().map(|it| it.0));
    let is_royal = |piece: &Piece| definition.pieces[piece.kind.index()].royal;
    let has_royal =
        |side| pieces().filter(is_royal).any(|it| rules.team(side) >> it.side.0 & 1 == 1);
    let bare = definition.side_ids().filter(|&side| !has_royal(side));
    let bare: Vec<&str> = bare.map(|side| definition.sides[side.index()].name.as_str()).collect();
    let message = match bare.len() {
        0 => return None,
        all if all == definition.sides.len() => {
            "no side starts with a royal, so there is no check".to_owned()
        }
        _ => format!("there is no royal for {} at the start", bare.join(" and ")),
    };
    let royal = definition.pieces.iter().find(|piece| piece.royal);
    let finding = match (kind, royal) {
        // Many of Fairy-Stockfish's games are won in other ways.
        (Kind::Section, _) => Diagnostic::note("no-royal", message),
        (Kind::Diagram, Some(royal)) => Diagnostic::warning("no-royal", message).with_note(
            format!("the royal type is {}; without `royal=` it is the last one", title(royal)),
        ),
        _ => Diagnostic::warning("no-royal", message),
    };
    Some(finding.at(royal.filter(|_| kind == Kind::Diagram).map_or(definition.span, |it| it.span)))
}

fn start_in_check(definition: &Definition, game: &Game, diagnostics: &mut Diagnostics) {
    let mut position = game.start();
    for side in definition.side_ids() {
        let is_royal =
            |(_, it): &&(Cell, Piece)| it.side == side && definition.pieces[it.kind.index()].royal;
        let royals: Vec<_> = definition.start.pieces.iter().filter(is_royal).collect();
        let player = &definition.sides[side.index()];
        let next = Side((side.0 + 1) % definition.sides.len() as u8);
        let team = definition.rules.team(side);
        let is_foe =
            |it: &Side| if team.count_ones() > 1 { team >> it.0 & 1 == 0 } else { *it == next };
        let foes = definition.side_ids().filter(is_foe);
        let attacked =
            royals.iter().find(|it| foes.clone().any(|foe| position.is_attacked(it.0, foe)));
        if let Some((cell, piece)) = attacked.filter(|_| royals.len() == 1 || !player.spare_royals)
        {
            let (royal, cell) =
                (&definition.pieces[piece.kind.index()], definition.board.name(*cell));
            let message =
                format!("{}'s {} on {cell} is in check at the start", player.name, royal.name);
            diagnostics.push(Diagnostic::warning("start-in-check", message).at(royal.span));
        }
    }
}

fn promotion_to_nothing(
    definition: &Definition,
    piece: Piece,
    reach: &Reachability<'_>,
) -> Option<Diagnostic> {
    let rules = definition.rules.rules.iter();
    let rules = rules.filter(|rule| rule.side == piece.side && rule.pieces.contains(&piece.kind));
    if rules.clone().any(|rule| rule.effect.promotion().is_some()) {
        return None;
    }
    let closes = |rule: &&Rule| {
        rule.effect == Effect::MUST_PROMOTE
            && rule.to.iter().any(|&cell| reach.aims_at(piece, cell))
    };
    let span = definition.rules.span_of(rules.clone().find(closes)?)?;
    let forced = rules.filter(closes).flat_map(|rule| &rule.to);
    let closed: Vec<Cell> = forced.copied().filter(|&cell| reach.aims_at(piece, cell)).collect();
    let (defined, cells) = (&definition.pieces[piece.kind.index()], listing(definition, &closed)?);
    let message = format!("{} must promote, but has nothing to promote to", title(defined));
    let note = format!("so it cannot move to {cells}");
    Some(Diagnostic::warning("promotion-to-nothing", message).at(span).with_note(note))
}

fn dead_end(
    definition: &Definition,
    data: &GameData,
    piece: Piece,
    reach: &Reachability<'_>,
) -> Option<Diagnostic> {
    let can_move = |&cell: &Cell| reach.can_move(piece, cell);
    // A piece that turns over with every move, as in Kyoto shogi, is stranded by design.
    let turns_over = |rule: &Rule| {
        (rule.effect == Effect::MUST_PROMOTE && rule.when == Condition::ALWAYS)
            && rule.pieces.contains(&piece.kind)
            && [&rule.from, &rule.to].iter().all(|zone| zone.len() == data.cells.len())
    };
    // A piece that never moves is a matter for the lints of its string.
    if definition.rules.rules.iter().any(turns_over)
        || !data.pieces[piece.kind.index()].imitations.is_empty()
        || !definition.board.cells().any(|it| can_move(&it))
    {
        return None;
    }
    let dead: Vec<Cell> = reach
        .arrivals(piece)
        .filter(|cell| !can_move(cell) && !has_use(data, piece, *cell))
        .collect();
    let (defined, cells) = (&definition.pieces[piece.kind.index()], listing(definition, &dead)?);
    let message = format!("{} can be left where it never moves again", title(defined));
    let note = format!("{}'s has no move from {cells}", definition.sides[piece.side.index()].name);
    let finding = match dead.iter().all(|&cell| reach.is_remote(piece, cell)) {
        true => Diagnostic::note("dead-end", message + ", after two promotions"),
        false => Diagnostic::warning("dead-end", message),
    };
    Some(finding.at(defined.span).with_note(note))
}

/// Whether a rule gives a piece something to do on a cell: to transform, or to end the game.
fn has_use(data: &GameData, piece: Piece, cell: Cell) -> bool {
    let transforms = |rule: &Rule| {
        matches!(rule.effect, Effect::Offer(Offer::Transform { .. }))
            && (rule.side == piece.side && rule.pieces.contains(&piece.kind))
            && rule.from.contains(&cell)
    };
    let is_goal = |pieces: &[_], zone: &[Cell]| {
        pieces.contains(&piece.kind) && zone.contains(&cell) && zone.len() < data.cells.len()
    };
    let counts = |question: &Condition| {
        matches!(question, Condition::Count(count) if is_goal(&count.pieces, &count.zone))
            || matches!(question, Condition::Has { group, zone, .. } if is_goal(&group.pieces, zone))
            || matches!(question, Condition::Line { pieces, .. } | Condition::Connects { pieces, .. }
                if pieces.contains(&piece.kind))
    };
    data.rules.rules.iter().any(transforms)
        || data.rules.ends(Moment::Always).flat_map(|end| &end.when).any(|it| it.mentions(&counts))
}

fn listing(definition: &Definition, cells: &[Cell]) -> Option<String> {
    let names: Vec<&str> =
        cells.iter().take(LISTED).map(|&cell| definition.board.name(cell)).collect();
    match cells.len() {
        0 => None,
        1..=LISTED => Some(names.join(", ")),
        all => Some(format!("{} and {} more", names.join(", "), all - LISTED)),
    }
}
