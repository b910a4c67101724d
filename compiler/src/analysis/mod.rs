//! What a piece does, in words and figures, and whether two pieces are the same.

pub(crate) mod budget;
mod describe;
mod equiv;
mod explain;
mod facts;
pub(crate) mod walk;

use std::collections::BTreeSet;

use betza_dsl::{Diagnostic, Diagnostics, Severity, Span};
use betza_runtime::data::{Contents, GameData, ProgramId, Zone};
use betza_runtime::{Cell, PieceType, Side};
use rustc_hash::FxHashMap;

pub use self::budget::Exhausted;
pub use self::describe::{cell_word, describe, describe_piece};
pub use self::equiv::{
    BUDGET, Difference, Power, Surplus, Verdict, Witness, adds, equiv, first_difference,
};
pub use self::explain::{Explanation, Term, explain, explain_in};
pub use self::facts::{ColourChange, Facts, RoundTrips, facts, facts_in};
pub use self::walk::{Effects, Outcome};
use crate::board::Board;
use crate::compile;
use crate::definition::{Definition, Moves};
use crate::motion::{LegId, Motion};

/// The cells of a board, from its centre outward; of equals, the lower and more leftward first.
fn centre_first(board: &Board) -> Vec<Cell> {
    let point = |cell| {
        let place = board.place(cell);
        let (x, y) = board.lattice().point(place);
        [x, y, f64::from(place.z)]
    };
    let mean =
        |axis: usize| board.cells().map(|cell| point(cell)[axis]).sum::<f64>() / board.len() as f64;
    let centre = [0, 1, 2].map(mean);
    let mut cells = board.everywhere();
    cells.sort_by_cached_key(|&cell| {
        let squares = point(cell).into_iter().zip(centre).map(|(at, centre)| (at - centre).powi(2));
        (squares.sum::<f64>() * 100.0).round() as u64
    });
    cells
}

/// The most central of the free cells. For a confined piece, of those where it has the most moves.
pub fn best_cell(
    game: &Definition,
    kind: PieceType,
    side: Side,
    is_free: impl Fn(Cell) -> bool,
) -> Cell {
    let moves = &game.pieces[kind.index()].moves;
    let zones = zones(moves, side);
    let data = if zones.is_empty() { None } else { compile_alone(game, moves.clone()).ok() };
    let mut budget = budget::Budget::new(1_000_000);
    let demerit = |&cell: &Cell| {
        let barred = zones.iter().filter(|zone| zone.binary_search(&cell).is_err()).count();
        let reach = data.as_ref().and_then(|data| {
            facts::destinations(data, side, cell, walk::ANYTHING, &mut budget).ok()
        });
        (barred, std::cmp::Reverse(reach.map_or(0, |cells| cells.len())))
    };
    centre_first(&game.board)
        .into_iter()
        .filter(|&cell| is_free(cell))
        .min_by_key(demerit)
        .unwrap_or_default()
}

/// The zones that confine a side's moves, in any way.
fn zones(moves: &[Moves], side: Side) -> Vec<&Zone> {
    let limits = moves.iter().map(|moves| moves.confinement(side));
    limits.flat_map(|limits| [&limits.from, &limits.to, &limits.within]).flatten().collect()
}

/// The first side for which a type has moves.
pub(crate) fn owner(game: &Definition, kind: PieceType) -> Side {
    let moves = &game.pieces[kind.index()].moves;
    let owns = |side: &Side| {
        moves.iter().any(|moves| moves.confinement(*side).from.as_deref() != Some(&[]))
    };
    game.side_ids().find(owns).unwrap_or(Side::WHITE)
}

/// The program of a game's only piece.
pub(crate) fn program(data: &GameData, side: Side, unmoved: bool) -> ProgramId {
    let moves = data.pieces[0].moves[side.index()];
    if unmoved { moves.unmoved } else { moves.moved }
}

/// The graph of a piece with these moves, alone on a game's board.
pub(crate) fn compile_alone(game: &Definition, moves: Vec<Moves>) -> Result<GameData, Diagnostic> {
    let mut alone = Definition::of_piece(Moves::default(), game.board.clone());
    alone.sides.clone_from(&game.sides);
    alone.span = moves.first().map_or(game.span, |moves| moves.span);
    (alone.pieces[0].span, alone.pieces[0].moves) = (alone.span, moves);
    let mut diagnostics = Diagnostics::default();
    compile::data(&alone, &mut diagnostics).ok_or_else(|| {
        let error = diagnostics.iter().find(|found| found.severity == Severity::Error);
        error.expect("a failure comes with an error").clone()
    })
}

/// The walks and castlings of each term of a motion, in the order of the text.
pub(crate) fn terms(motion: &Motion) -> Vec<(Span, Motion)> {
    let starts = motion.starts.iter().map(|start| start.term);
    let spans: BTreeSet<_> =
        starts.chain(motion.castles.iter().map(|castle| castle.term)).collect();
    spans.into_iter().map(|span| (span, term(motion, span))).collect()
}

fn term(motion: &Motion, span: Span) -> Motion {
    let mut term = Motion { lattice: motion.lattice, ..Motion::default() };
    term.castles.extend(motion.castles.iter().filter(|castle| castle.term == span));
    term.starts.extend(motion.starts.iter().filter(|start| start.term == span));
    let (mut old, mut ids) = (Vec::new(), FxHashMap::default());
    let mut renumber = |leg: &mut LegId, old: &mut Vec<LegId>| {
        *leg = *ids.entry(*leg).or_insert_with_key(|&leg| {
            old.push(leg);
            old.len() - 1
        });
    };
    term.starts.iter_mut().for_each(|start| renumber(&mut start.leg, &mut old));
    while let Some(mut leg) = old.get(term.legs.len()).map(|&leg| motion.legs[leg].clone()) {
        leg.next.iter_mut().for_each(|next| renumber(next, &mut old));
        term.legs.push(leg);
    }
    term
}

/// Each member of a set.
fn members(set: Contents) -> impl Iterator<Item = Contents> {
    (0..u8::BITS).map(|bit| Contents(1 << bit)).filter(move |&member| set.meets(member))
}
