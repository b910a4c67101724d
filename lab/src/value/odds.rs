//! Start positions with unequal armies, of about equal worth.

use betza_runtime::data::Setup;
use betza_runtime::{Game, Piece, PieceType, Position, Side};

use super::dice::Dice;
use crate::evaluation::Evaluation;

/// Of so many random pairs of armies, the one that comes nearest to the wanted lead is played.
const TRIES: usize = 24;
/// The chance that a piece is left out, on average, lies between these.
const THINNING: (f32, f32) = (0.05, 0.35);
/// The wanted lead is up to so many hundredths of a pawn. With none, results would tell how pieces
/// compare but not on what scale; with much more, they would be foregone.
const MOST_LEAD: f32 = 450.0;

/// The start with some pieces left out, unless no such position can be played.
pub(super) fn start(game: &Game, evaluation: &Evaluation, dice: &mut Dice) -> Option<Position> {
    let thinning = THINNING.0 + (THINNING.1 - THINNING.0) * dice.fraction();
    let wanted = (MOST_LEAD * dice.fraction()) as i32;
    let mut full = game.data().start.clone();
    bring_in(game, evaluation, &mut full, dice);
    let mut setups =
        Vec::from_iter((0..TRIES).map(|_| thinned(game, evaluation, &full, thinning, dice)));
    setups.sort_by_cached_key(|setup| (lead(game, evaluation, setup) - wanted).abs());
    setups.iter().find_map(|setup| playable(game.position_from(setup).ok()?))
}

/// Whether a piece is one whose value can be measured.
pub(super) fn is_measured(game: &Game, evaluation: &Evaluation, piece: Piece) -> bool {
    !evaluation.is_leader(piece) && !game.data().rules.is_neutral(piece.kind)
}

/// Puts a type that the start lacks, such as a promoted one, in the place of an officer.
fn bring_in(game: &Game, evaluation: &Evaluation, setup: &mut Setup, dice: &mut Dice) {
    let data = game.data();
    let starters = || setup.pieces.iter().map(|it| it.1).chain(setup.hands.iter().map(|it| it.0));
    let is_absent = |&kind: &PieceType| starters().all(|it| it.kind != kind);
    let Some(kind) = dice.pick(&Vec::from_iter(game.piece_types().filter(is_absent))) else {
        return;
    };
    let fits = |&index: &usize| {
        let (cell, old) = setup.pieces[index];
        let program = data.pieces[kind.index()].moves[old.side.index()].moved;
        evaluation.is_officer(old)
            && is_measured(game, evaluation, Piece { kind, ..old })
            && !data.graph.entries(program, cell).is_empty()
    };
    if let Some(index) = dice.pick(&Vec::from_iter((0..setup.pieces.len()).filter(fits))) {
        let (cell, piece) = &mut setup.pieces[index];
        piece.kind = kind;
        setup.unmoved.retain(|other| other != cell);
    }
}

fn thinned(
    game: &Game,
    evaluation: &Evaluation,
    full: &Setup,
    thinning: f32,
    dice: &mut Dice,
) -> Setup {
    let mut setup = Setup { en_passant: None, ..full.clone() };
    // Each kind of piece is thinned at a rate of its own, or the numbers of pawns would differ little.
    let pieces = 0..game.sides().len() * game.piece_types().len();
    let rates = Vec::from_iter(pieces.map(|_| 2.0 * thinning * dice.fraction()));
    let mut stays = |piece| {
        !is_measured(game, evaluation, piece) || dice.fraction() >= rates[evaluation.index(piece)]
    };
    setup.pieces.retain(|it| stays(it.1));
    for (piece, count) in &mut setup.hands {
        *count = (0..*count).filter(|_| stays(*piece)).count() as u16;
    }
    setup.hands.retain(|it| it.1 > 0);
    setup.unmoved.retain(|&cell| setup.pieces.iter().any(|it| it.0 == cell));
    setup
}

/// How far apart the teams are, by what each has lost from the game's own start.
fn lead(game: &Game, evaluation: &Evaluation, setup: &Setup) -> i32 {
    let worth = |setup: &Setup, side: Side| -> i32 {
        let all = setup.pieces.iter().map(|it| (it.1, 1)).chain(setup.hands.iter().copied());
        let own = all.filter(|it| evaluation.habits().are_friends(side, it.0.side));
        own.map(|(piece, count)| evaluation.worth(piece) * i32::from(count)).sum()
    };
    let changes = game.sides().map(|side| worth(setup, side) - worth(&game.data().start, side));
    let changes = Vec::from_iter(changes);
    changes.iter().max().unwrap_or(&0) - changes.iter().min().unwrap_or(&0)
}

/// A position that goes on, and in which no line has been opened to a royal.
fn playable(mut position: Position) -> Option<Position> {
    let sides = position.game().sides();
    let is_safe = |side: Side| {
        let mut royals = position.royals(side);
        let foes = || sides.clone().filter(|&other| other != side);
        royals.all(|cell| foes().all(|foe| position.attackers(cell, foe).len() == 0))
    };
    (sides.clone().all(is_safe) && position.count_moves().ok()? > 0).then_some(position)
}
