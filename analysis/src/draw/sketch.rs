//! The small picture that goes with an explanation.

use betza_compiler::board::{Board, Glue, Lattice};
use betza_compiler::definition::{Definition, Moves};
use betza_compiler::motion::{Bound, Leg, Motion, Step};
use betza_dsl::Diagnostic;
use betza_runtime::PieceType;

use super::marks::Mover;
use super::scenes::{distance, figures, surroundings};
use super::{Picture, artwork, plan, sample};

/// A piece that has not moved, on a board of its own size unless its moves depend on the edges.
pub(crate) fn sketch(moves: &Moves, board: &Board) -> Result<Picture, Diagnostic> {
    let is_real = !board.is_flat() || moves.motion.legs.iter().any(knows_edges);
    let board = if is_real { board.clone() } else { sketch_board(&moves.motion)? };
    sketch_in(&Definition::of_piece(moves.clone(), board), PieceType(0), is_real)
}

/// A game's piece that has not moved, with other pieces where it needs them.
pub(crate) fn sketch_in(
    game: &Definition,
    kind: PieceType,
    labelled: bool,
) -> Result<Picture, Diagnostic> {
    let (board, piece) = (&game.board, &game.pieces[kind.index()]);
    let side = crate::alone::owner(game, kind);
    let at = crate::best_cell(game, kind, side, |_| true);
    let mover = Mover::new(game, kind, at, side)?;
    let position = sample::position(&mover, board);
    let (figures, marks) = (figures(&position, side, kind), mover.marks(&position, true)?);
    let cells = surroundings(board, at, &figures, &marks);
    Ok(Picture {
        title: piece.name.clone(),
        figures,
        marks,
        artwork: artwork(game),
        ..plan::empty(board, &cells, labelled)
    })
}

/// Whether a leg depends on where the board ends, so that only the real board can show it.
fn knows_edges(leg: &Leg) -> bool {
    leg.wrap.files || leg.wrap.ranks || leg.range.bound == Bound::Middle
}

/// A board with a middle cell, and room for a piece's pattern to show.
fn sketch_board(motion: &Motion) -> Result<Board, Diagnostic> {
    let lattice = motion.lattice;
    let length = |leg: &Leg| match leg.step {
        Step::By(step) => distance(lattice, step * (1 + i32::from(leg.skip))),
        Step::Anywhere => 0,
    };
    let longest = motion.legs.iter().map(length).max().unwrap_or(0) as usize;
    // A leg shows whole with a cell to spare, or twice if it has no end.
    let room = |leg: &Leg| match leg.range.max.filter(|_| leg.next.is_empty()) {
        Some(steps) => usize::from(steps) * length(leg) as usize + 1,
        None => 2 * length(leg) as usize + usize::from(!leg.next.is_empty()),
    };
    let radius = motion.legs.iter().map(room).max().unwrap_or(0);
    match lattice {
        Lattice::Square => {
            let side = 2 * radius.clamp(4, 10) + 1;
            Board::rectangle(side, side, Glue::default())
        }
        Lattice::Hex => Board::hexagon(radius.clamp(4, 6) + 1),
        Lattice::Cubic => {
            let side = 2 * longest.clamp(2, 3) + 1;
            Board::cuboid(side, side, side)
        }
    }
}
