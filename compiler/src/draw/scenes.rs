//! The pictures that there are: of a piece, of a position, and of a difference.

use betza_dsl::Diagnostic;
use betza_runtime::data::{Contents, Setup};
use betza_runtime::{Cell, PieceType, Side};

use super::marks::Mover;
use super::{Figure, Mark, Picture, Role, plan, sample};
use crate::analysis::walk::empty_board;
use crate::analysis::{self, Witness};
use crate::board::{Board, Lattice, Vector};
use crate::definition::{Definition, Moves};
use crate::lower::leap::shape;
use crate::probe::Scene;

/// The moves of a game's piece, or of [`Definition::of_piece`], among friends and foes.
pub fn piece(game: &Definition, kind: PieceType, scene: &Scene) -> Result<Picture, Diagnostic> {
    let mut position = empty_board(game.board.len(), scene.at);
    scene.friends.iter().for_each(|cell| position[cell.index()] = Contents::FRIEND);
    scene.foes.iter().for_each(|cell| position[cell.index()] = Contents::FOE);
    let mover = Mover::new(game, kind, scene.at, scene.side)?;
    let name = &game.pieces[kind.index()].name;
    Ok(Picture {
        title: format!("{name} on {}", game.board.name(scene.at)),
        figures: figures(&position, scene.side),
        marks: mover.marks(&position, scene.unmoved)?,
        notes: unseen(&game.pieces[kind.index()].moves),
        ..plan::empty(&game.board, &game.board.everywhere(), true)
    })
}

/// A small picture of a piece that has not moved, with other pieces where it needs them.
pub fn sketch(game: &Definition, kind: PieceType, labelled: bool) -> Result<Picture, Diagnostic> {
    let (board, piece) = (&game.board, &game.pieces[kind.index()]);
    let cells = analysis::centre_first(board);
    let stands = game.side_ids().flat_map(|side| cells.iter().map(move |&cell| (side, cell)));
    let usable = |&(side, cell): &(Side, Cell)| {
        let usable = piece.moves.iter().map(|moves| moves.confinement(side)).filter(|limits| {
            let zones = [&limits.from, &limits.to, &limits.within];
            zones.into_iter().flatten().all(|zone| zone.contains(&cell))
        });
        std::cmp::Reverse(usable.count().min(1))
    };
    let (side, at) = stands.min_by_key(usable).unwrap_or_default();
    let mover = Mover::new(game, kind, at, side)?;
    let position = sample::position(&mover, board);
    let (figures, marks) = (figures(&position, side), mover.marks(&position, true)?);
    let cells = surroundings(board, at, &figures, &marks);
    Ok(Picture {
        title: piece.name.clone(),
        figures,
        marks,
        ..plan::empty(board, &cells, labelled)
    })
}

/// The position of a witness, with the move that only `moves` has.
pub fn witness(moves: &Moves, board: &Board, witness: &Witness) -> Result<Picture, Diagnostic> {
    let Witness { at, side, outcome, .. } = witness;
    let mut position = empty_board(board.len(), *at);
    witness.pieces.iter().for_each(|&(cell, holds)| position[cell.index()] = holds);
    let game = Definition::of_piece(moves.clone(), board.clone());
    let mut marks =
        Mover::new(&game, PieceType(0), *at, *side)?.marks(&position, witness.unmoved)?;
    let effects = &outcome.effects;
    marks.retain(|mark| {
        let victims = effects.victims.iter().filter(|&&victim| victim != outcome.to);
        (mark.to, mark.en_passant, mark.unload) == (outcome.to, effects.en_passant, effects.unload)
            && mark.relay == effects.relay
            && mark.playable
            && mark.victims.iter().eq(victims)
    });
    let figures = figures(&position, *side);
    let cells = surroundings(board, *at, &figures, &marks);
    let title = format!("{} on {}", moves.text, board.name(*at));
    Ok(Picture { title, figures, marks, ..plan::empty(board, &cells, true) })
}

/// A position of a game.
pub fn position(game: &Definition, setup: &Setup) -> Picture {
    let figures = setup.pieces.iter().map(|&(cell, piece)| {
        let id = game.pieces[piece.kind.index()].id.clone();
        Figure { cell, role: Role::Piece, side: piece.side, id }
    });
    let mut notes = vec![format!("To move: {}", game.sides[setup.turn.index()].name)];
    for (side, player) in game.side_ids().zip(&game.sides) {
        let held = setup.hands.iter().filter(|(piece, count)| piece.side == side && *count > 0);
        let held: Vec<_> = held
            .map(|(piece, count)| format!("{count} {}", game.pieces[piece.kind.index()].id))
            .collect();
        notes.extend(
            (!held.is_empty()).then(|| format!("In {}'s hand: {}", player.name, held.join(", "))),
        );
    }
    notes.extend(cast(game, setup));
    Picture {
        title: game.name.clone(),
        figures: figures.collect(),
        notes,
        ..plan::empty(&game.board, &game.board.everywhere(), true)
    }
}

/// The names of the types that are on the board or in a hand.
fn cast(game: &Definition, setup: &Setup) -> Option<String> {
    let pieces = setup
        .pieces
        .iter()
        .map(|(_, piece)| piece)
        .chain(setup.hands.iter().map(|(piece, _)| piece));
    let kinds: std::collections::BTreeSet<_> = pieces.map(|piece| piece.kind).collect();
    let names = kinds.into_iter().map(|kind| &game.pieces[kind.index()]);
    let mut names: Vec<_> =
        names.map(|piece| format!("{}\u{a0}{}", piece.id, piece.name)).collect();
    names.dedup();
    (!names.is_empty()).then(|| names.join(", "))
}

/// A note on the moves that need more of a game than a picture has.
fn unseen(moves: &[Moves]) -> Vec<String> {
    let motions = || moves.iter().map(|moves| &moves.motion);
    let kinds = [
        ("castling", motions().any(|motion| !motion.castles.is_empty())),
        ("imitated moves", motions().any(|motion| !motion.imitations.is_empty())),
        ("borrowed moves", motions().flat_map(|motion| &motion.legs).any(|leg| leg.borrow)),
    ];
    let kinds: Vec<_> = kinds.into_iter().filter_map(|(name, has)| has.then_some(name)).collect();
    Vec::from_iter((!kinds.is_empty()).then(|| format!("Not shown: {}", kinds.join(", "))))
}

fn figures(position: &[Contents], side: Side) -> Vec<Figure> {
    let foe = if side == Side::WHITE { Side::BLACK } else { Side::WHITE };
    let figures = (0..).map(Cell).zip(position).filter_map(|(cell, &holds)| {
        let (role, side) = match holds {
            Contents::ORIGIN => (Role::Mover, side),
            Contents::FRIEND => (Role::Friend, side),
            Contents::FOE => (Role::Foe, foe),
            Contents::ROYAL => (Role::Royal, foe),
            Contents::PASSED => (Role::Passed, foe),
            _ => return None,
        };
        Some(Figure { cell, role, side, id: String::new() })
    });
    figures.collect()
}

/// The cells around a piece, as far out as there is anything to see.
fn surroundings(board: &Board, at: Cell, figures: &[Figure], marks: &[Mark]) -> Vec<Cell> {
    let away = |cell| distance(board.lattice(), board.place(cell) - board.place(at));
    let paths = marks.iter().flat_map(|mark| mark.paths.iter().flatten().map(|point| point.cell));
    let seen = figures.iter().map(|figure| figure.cell).chain(marks.iter().map(|mark| mark.to));
    let radius = seen.chain(paths).map(away).max().unwrap_or(0);
    // A ring of empty cells shows that a short move goes no further.
    let margin = u32::from(radius < 3 && board.lattice() != Lattice::Cubic);
    board.cells().filter(|&cell| !board.is_flat() || away(cell) <= radius + margin).collect()
}

/// How many steps between neighbours an offset spans.
pub(crate) fn distance(lattice: Lattice, offset: Vector) -> u32 {
    let [_, short, long] = shape(lattice, offset);
    (if lattice == Lattice::Hex { short + long } else { long }) as u32
}
