//! From a variant to a game: its board and its piece types.

use betza_dsl::{Diagnostic, Diagnostics, Span};
use betza_runtime::PieceType;

use super::entries::LARGEST;
use super::settings::{Enclosing, Walling};
use super::slot::Slot;
use super::types::{Origin, Types};
use super::variant::Variant;
use super::{fen, moves, rules, start};
use crate::definition::{Definition, PieceDefinition};
use crate::lower::Dialect;
use crate::motion::Contents;

/// The game of a section, which is whole only if no error was pushed.
pub(super) fn build(
    variant: &Variant,
    name: &str,
    header: Span,
    dialect: Dialect,
    diagnostics: &mut Diagnostics,
) -> Option<Definition> {
    let has_walls = has_walls(variant, dialect);
    let board = start::board(variant, !has_walls)
        .map_err(|fault| diagnostics.push(fault.at(header)))
        .ok()?;
    if variant.last_file >= LARGEST.0 || variant.last_rank >= LARGEST.1 {
        let (files, ranks) = LARGEST;
        let message = format!("Fairy-Stockfish skips a section larger than {files}x{ranks}");
        diagnostics.push(Diagnostic::warning("misread-line", message).at(header));
    }
    let mut game = Definition::new(name, header, board);
    let types = Types::new(variant, has_walls);
    for (slot, origin) in types.iter() {
        let mut piece = piece(variant, &types, slot, origin, header);
        if variant.members.contains_key(&slot) {
            piece.moves = moves::of(variant, slot, &game, dialect, diagnostics);
        } else if origin != Origin::Wall {
            diagnostics.push(emptied(&piece, slot));
        }
        if slot.is("janggiCannon") || rules::is_immune_by_ban(variant, slot, &piece) {
            piece.bans.capture_foes = types.of(slot);
        }
        game.pieces.push(piece);
    }
    rules::before_start(variant, &types, &mut game, diagnostics);
    fen::add(variant, &types, &mut game);
    start::set_up(variant, &types, &mut game, diagnostics)?;
    rules::after_start(variant, &types, &mut game, diagnostics);
    fen::add_check_field(&mut game);
    diagnostics.extend(second_king(variant, &game));
    Some(game)
}

/// The warning for a game in which a side may have several kings.
fn second_king(variant: &Variant, game: &Definition) -> Option<Diagnostic> {
    let is_king = |kind: PieceType| game.pieces[kind.index()].royal;
    let start = &game.start;
    let pieces = start.pieces.iter().map(|it| it.1).chain(start.hands.iter().map(|it| it.0));
    let kings = |side| pieces.clone().filter(|it| it.side == side && is_king(it.kind)).count();
    let mut promotions = game.rules.rules.iter().filter_map(|rule| rule.effect.promotion());
    let key = match game.side_ids().map(kings).max()? {
        0 => return None,
        1 => promotions.any(|(into, _)| is_king(into)).then_some("promotionPieceTypes")?,
        _ => "startFen",
    };
    let message = "Fairy-Stockfish misplays a side with more than one `king`";
    let warning = Diagnostic::warning("misread-line", message);
    let note = "for several, use a `commoner` with `extinctionPseudoRoyal`";
    Some(warning.at(variant.span_of(key).unwrap_or(game.span)).with_note(note))
}

/// The warning for a promotion to a slot that has no letter any more.
fn emptied(piece: &PieceDefinition, slot: Slot) -> Diagnostic {
    let (id, key) = (&piece.id, slot.key());
    let message =
        format!("in Fairy-Stockfish a `{id}` never moves, since there is no `{key}` any more");
    let note = "promotions belong to slots, and not to letters: give `promotedPieceType` anew";
    Diagnostic::warning("misread-line", message).at(piece.span).with_note(note)
}

/// Whether walls must be pieces. Where nothing makes one, hops one or looks past one, they are
/// holes, which cost nothing.
pub(super) fn has_walls(variant: &Variant, dialect: Dialect) -> bool {
    let hops = |&slot: &Slot| {
        let moves = moves::of_string(variant, slot, dialect, &mut Diagnostics::default());
        moves.is_some_and(|it| it.motion.legs.iter().any(|leg| leg.pass.meets(Contents::OCCUPIED)))
    };
    let (settings, has_blasts) = (&variant.settings, variant.has("blastOnCapture"));
    let is_made = settings.walling.is_some()
        || !variant.petrified.is_empty()
        || has_blasts && variant.has("petrifyBlastPieces");
    // Ataxx is played from many starts, which differ in their walls.
    let may_come = is_made || settings.enclosing == Some(Enclosing::Ataxx);
    may_come
        || variant.start.as_ref().is_some_and(|fen| fen.text.contains('*'))
            && (settings.enclosing.is_some()
                || variant.amount("collinearN") > 0
                || variant.has("cambodianMoves")
                || variant.members.keys().any(hops))
}

/// A type, but for its moves.
fn piece(
    variant: &Variant,
    types: &Types,
    slot: Slot,
    origin: Origin,
    header: Span,
) -> PieceDefinition {
    let letter = |slot| variant.members[&slot].letter;
    let (name, id, in_hand) = match origin {
        Origin::Wall => {
            let is_duck = variant.settings.walling == Some(Walling::Duck);
            ((if is_duck { "duck" } else { "wall" }).to_owned(), "*".to_owned(), None)
        }
        Origin::Plain => (slot.key(), letter(slot).to_string(), Some(slot)),
        Origin::Turned(from) => {
            let id = format!("+{}", letter(from));
            let in_hand = if variant.has("dropLoop") { slot } else { from };
            (format!("promoted {}", from.key()), id, Some(in_hand))
        }
        Origin::Pawn => {
            let pawn = variant.promotion.pawns[0].last().copied();
            (format!("{} from a pawn", slot.key()), letter(slot).to_string(), pawn)
        }
    };
    let mut piece = PieceDefinition {
        name,
        id,
        san: Some(match origin {
            Origin::Wall => "*".to_owned(),
            _ if slot == Slot::PAWN => String::new(),
            Origin::Turned(from) if !variant.members.contains_key(&slot) => {
                format!("+{}", letter(from))
            }
            Origin::Plain | Origin::Turned(_) | Origin::Pawn => {
                variant.members[&slot].synonym.unwrap_or(letter(slot)).to_string()
            }
        }),
        span: variant.members.get(&slot).map_or(header, |member| member.span),
        royal: slot == Slot::KING,
        marked: origin == Origin::Pawn,
        captured_as: in_hand
            .filter(|_| variant.has("capturesToHand"))
            .and_then(|slot| types.find(slot, Origin::Plain)),
        ..PieceDefinition::default()
    };
    if slot.is("janggiCannon") {
        (piece.bans.hop_foes, piece.bans.hop_friends) = (types.of(slot), types.of(slot));
    }
    piece
}
