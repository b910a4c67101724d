//! The pictures that there are: of a piece, of a position, and of a difference.

use std::collections::BTreeSet;

use betza_compiler::board::{Board, Lattice, Vector};
use betza_compiler::compile;
use betza_compiler::definition::{Definition, Moves};
use betza_compiler::lower::leap::shape;
use betza_dsl::{Diagnostic, Gather, Order};
use betza_runtime::data::{Contents, Setup};
use betza_runtime::{Cell, MoveList, Piece, PieceType, Position, Side};

use super::marks::Mover;
use super::{Figure, Mark, Mode, Picture, Role, artwork, plan};
use crate::Witness;
use crate::probe::Scene;
use crate::walk::empty_board;

/// The moves of a game's piece, or of [`Definition::of_piece`], among friends and foes.
pub fn piece(game: &Definition, kind: PieceType, scene: &Scene) -> Result<Picture, Diagnostic> {
    let mut position = empty_board(game.board.len(), scene.at);
    for (cells, holds) in [(&scene.friends, Contents::FRIEND), (&scene.foes, Contents::FOE)] {
        for &cell in cells {
            if !(Contents::EMPTY | holds)
                .contains(std::mem::replace(&mut position[cell.index()], holds))
            {
                let message = format!("two pieces stand on {}", game.board.name(cell));
                return Err(Diagnostic::error("bad-scene", message));
            }
        }
    }
    let mover = Mover::new(game, kind, scene.at, scene.side)?;
    let name = &game.pieces[kind.index()].name;
    Ok(Picture {
        title: format!("{name} on {}", game.board.name(scene.at)),
        figures: figures(&position, scene.side, kind),
        artwork: artwork(game),
        marks: mover.marks(&position, scene.unmoved)?,
        notes: unseen(&game.pieces[kind.index()].moves),
        ..plan::empty(&game.board, &game.board.everywhere(), true)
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
    let figures = figures(&position, *side, PieceType(0));
    let cells = surroundings(board, *at, &figures, &marks);
    let title = format!("{} on {}", moves.text, board.name(*at));
    Ok(Picture {
        title,
        figures,
        marks,
        artwork: artwork(&game),
        ..plan::empty(board, &cells, true)
    })
}

/// A position of a game.
pub fn position(game: &Definition, setup: &Setup) -> Picture {
    let colours = super::colour::of_sides(game);
    let figure = |&(cell, piece): &(Cell, Piece)| {
        let id = game.pieces[piece.kind.index()].id.clone();
        let role = if game.rules.is_neutral(piece.kind) { Role::Neutral } else { Role::Piece };
        let (side, kind) = (piece.side, Some(piece.kind));
        Figure { cell, role, side, colour: colours[side.index()], id, kind }
    };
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
    let cast = cast(game, setup).into_iter().map(|(piece, name)| (figure(&(Cell(0), piece)), name));
    let cast = Vec::from_iter(cast);
    notes.extend(cast_note(&cast));
    Picture {
        title: game.name.clone(),
        figures: setup.pieces.iter().map(figure).collect(),
        notes,
        cast,
        artwork: artwork(game),
        ..plan::empty(&game.board, &game.board.everywhere(), true)
    }
}

/// A position of a game with the moves of the piece on a cell: the legal ones, if it is its turn.
pub fn legal_moves(
    game: &Definition,
    state: &mut Position,
    at: Cell,
) -> Result<Picture, Diagnostic> {
    let setup = state.setup();
    let Some(piece) = state.piece_at(at) else {
        return Err(Diagnostic::error(
            "bad-scene",
            format!("no piece stands on {}", game.board.name(at)),
        ));
    };
    let mut picture = position(game, &setup);
    if game.rules.is_neutral(piece.kind) {
        let (name, cell) = (&game.pieces[piece.kind.index()].name, game.board.name(at));
        picture.notes.insert(0, format!("The {name} on {cell} is no side's, and has no moves"));
        return Ok(picture);
    }
    picture
        .figures
        .iter_mut()
        .filter(|figure| figure.cell == at)
        .for_each(|figure| figure.role = Role::Mover);
    let mut list = MoveList::new();
    let listed = if piece.side == setup.turn {
        state.legal_moves(&mut list)
    } else {
        state.piece_moves(at, &mut list)
    };
    listed.map_err(compile::past_limit)?;
    let (name, cell) = (&game.pieces[piece.kind.index()].name, game.board.name(at));
    picture.notes.insert(
        0,
        match piece.side == setup.turn {
            true => format!("The legal moves of the {name} on {cell}"),
            false => format!(
                "The moves of the {name} on {cell}, out of turn and so without regard to check"
            ),
        },
    );
    let ends: BTreeSet<Cell> =
        list.iter().filter(|one| one.from() == Some(at)).filter_map(|one| one.to()).into_set();
    let mover = Mover::new(game, piece.kind, at, piece.side)?;
    let mut marks =
        mover.marks(&contents(game, &setup, at, piece.side), setup.unmoved.contains(&at))?;
    marks.retain(|mark| mark.playable && ends.contains(&mark.to));
    // Castling, swaps and imitated moves are no walks of the piece's own.
    let others: Vec<_> =
        ends.into_iter().filter(|&to| marks.iter().all(|mark| mark.to != to)).collect();
    marks.extend(others.into_iter().map(|to| {
        let captures = state.piece_at(to).is_some_and(|other| other.side != piece.side);
        Mark::special(to, if captures { Mode::Capture } else { Mode::Quiet })
    }));
    for mark in &mut marks {
        mark.initial = false;
        mark.mode = if mark.mode == Mode::Either { Mode::Quiet } else { mark.mode };
    }
    Ok(Picture { marks, ..picture })
}

/// What each cell holds, as the piece on `at` sees it.
fn contents(game: &Definition, setup: &Setup, at: Cell, side: Side) -> Vec<Contents> {
    let mut position = empty_board(game.board.len(), at);
    for cell in
        setup.en_passant.iter().filter(|_| side == setup.turn).flat_map(|(_, passed)| passed)
    {
        position[cell.index()] = Contents::PASSED;
    }
    for &(cell, piece) in &setup.pieces {
        let is_friend = game.rules.team(side) >> piece.side.0 & 1 == 1;
        position[cell.index()] = match is_friend || game.rules.is_neutral(piece.kind) {
            true if cell == at => Contents::ORIGIN,
            true => Contents::FRIEND,
            false if game.pieces[piece.kind.index()].royal => Contents::ROYAL,
            false => Contents::FOE,
        };
    }
    position
}

/// The types that are on the board or in a hand, each as a piece of its first owner, with its name.
fn cast(game: &Definition, setup: &Setup) -> Vec<(Piece, String)> {
    let placed = setup.pieces.iter().map(|&(_, piece)| piece);
    let mut pieces = Vec::from_iter(placed.chain(setup.hands.iter().map(|&(piece, _)| piece)));
    pieces.order_by_key(|piece| (piece.kind, piece.side));
    pieces.dedup_by_key(|piece| piece.kind);
    let named = |piece: Piece| {
        let whose = if game.rules.is_neutral(piece.kind) { "\u{a0}(no\u{a0}side's)" } else { "" };
        let kind = &game.pieces[piece.kind.index()];
        (piece, format!("{}\u{a0}{}{whose}", kind.id, kind.name))
    };
    pieces.into_iter().map(named).collect()
}

/// The note that lists those names.
pub(super) fn cast_note(cast: &[(Figure, String)]) -> Option<String> {
    let mut names = Vec::from_iter(cast.iter().map(|(_, name)| name.as_str()));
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

pub(super) fn figures(position: &[Contents], side: Side, mover: PieceType) -> Vec<Figure> {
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
        let kind = (role == Role::Mover).then_some(mover);
        Some(Figure { cell, role, side, colour: side.index(), id: String::new(), kind })
    });
    figures.collect()
}

/// The cells around a piece, as far out as there is anything to see.
pub(super) fn surroundings(
    board: &Board,
    at: Cell,
    figures: &[Figure],
    marks: &[Mark],
) -> Vec<Cell> {
    let away = |cell| distance(board.lattice(), board.place(cell) - board.place(at));
    let paths = marks.iter().flat_map(|mark| mark.paths.iter().flatten().map(|point| point.cell));
    let seen = figures.iter().map(|figure| figure.cell).chain(marks.iter().map(|mark| mark.to));
    let radius = seen.chain(paths).map(away).max().unwrap_or(0);
    // A ring of empty cells shows that a short move goes no further.
    let margin = u32::from(radius < 3 && board.lattice() != Lattice::Cubic);
    board.cells().filter(|&cell| !board.is_flat() || away(cell) <= radius + margin).collect()
}

/// How many steps between neighbours an offset spans.
pub(super) fn distance(lattice: Lattice, offset: Vector) -> u32 {
    let [_, short, long] = shape(lattice, offset);
    (if lattice == Lattice::Hex { short + long } else { long }) as u32
}
