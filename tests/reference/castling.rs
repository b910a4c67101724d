//! Castling, both as the rules list it and as `O` asks for it.

use betza_compiler::board::{Pose, Topology, Vector, Wrap};
use betza_compiler::definition::Definition;
use betza_compiler::motion::Castle;
use betza_runtime::data::Castling;
use betza_runtime::{Cell, Piece, Side};

use super::{Move, Position};

/// The castlings of the side to move, not yet tested for check on the cell where they end.
pub fn moves(position: &Position) -> Vec<Move> {
    let castlings = all(position.definition).into_iter();
    let open = castlings.filter(|castling| is_open(position, castling));
    open.map(|castling| Move {
        from: Some(castling.from),
        to: Some(castling.to),
        second: Some((castling.partner_from, castling.partner_to)),
        ..Move::default()
    })
    .collect()
}

/// Every castling of a game.
pub fn all(definition: &Definition) -> Vec<Castling> {
    let start = Position::start(definition);
    let mut castlings = definition.rules.castlings.clone();
    for (cell, piece) in start.pieces() {
        for moves in &start.kind(piece).moves {
            if moves.confinement(piece.side).from.as_ref().is_none_or(|zone| zone.contains(&cell)) {
                let castles = moves.motion.castles.iter();
                castlings.extend(castles.filter_map(|castle| bind(&start, cell, piece, castle)));
            }
        }
    }
    castlings
}

fn is_open(position: &Position, castling: &Castling) -> bool {
    let (side, from, partner) = (castling.side, castling.from, castling.partner_from);
    let is_free =
        |cell: &Cell| position.piece_at(*cell).is_none() || [from, partner].contains(cell);
    let is_safe = |&cell: &Cell| {
        let mut crossing = position.clone();
        crossing.pieces[cell.index()] = crossing.pieces[from.index()].take();
        !crossing.is_attacked(cell, position.next_side(side))
    };
    side == position.turn
        && position.piece_at(from) == Some(Piece { side, kind: castling.piece })
        && (position.unmoved.contains(&from) || !castling.unmoved)
        && position.piece_at(partner).is_some_and(|piece| piece.side == side)
        && position.unmoved.contains(&partner)
        && castling.empty.iter().chain([&castling.to, &castling.partner_to]).all(is_free)
        && (!position.is_royal(from)
            || !position.in_check() && castling.crossed.iter().all(is_safe))
}

/// The castling of a piece from the cell where it starts. The corner is where the outermost friend
/// of its line starts.
fn bind(start: &Position, from: Cell, piece: Piece, castle: &Castle) -> Option<Castling> {
    let definition = start.definition;
    let flips = definition.castle_flip && piece.side != Side::WHITE;
    let toward =
        if flips { Vector { x: -castle.toward.x, ..castle.toward } } else { castle.toward };
    let line = line(definition, from, piece.side, toward);
    let is_friend =
        |&cell: &Cell| start.piece_at(cell).is_some_and(|other| other.side == piece.side);
    let partner = line.iter().rposition(is_friend)?.checked_sub(castle.inset.into())?;
    let steps = usize::from(castle.steps);
    (partner > 0 && steps > 0 && steps < line.len()).then(|| Castling {
        side: piece.side,
        piece: piece.kind,
        unmoved: castle.initial,
        from,
        to: line[steps],
        partner_from: line[partner],
        partner_to: line[steps - 1],
        empty: line[1..=partner.max(steps)].to_vec(),
        crossed: line[1..steps].to_vec(),
        right: '-',
    })
}

/// A cell and those in line with it, up to the edge of the board, glued or not.
fn line(definition: &Definition, from: Cell, side: Side, toward: Vector) -> Vec<Cell> {
    let board = &definition.board;
    let mut pose = Pose { cell: from, frame: definition.sides[side.index()].frame_at(from) };
    let mut line = vec![from];
    while let Some(next) = board.step(pose, toward, Wrap::default()).next() {
        let unglued = board.place(pose.cell) + pose.frame.apply(toward);
        let is_lattice = matches!(board.topology(), Topology::Lattice(_));
        if line.contains(&next.cell) || is_lattice && board.place(next.cell) != unglued {
            break;
        }
        line.push(next.cell);
        pose = next;
    }
    line
}
