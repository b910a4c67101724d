//! The `setup` and `piece` commands with which an engine tells XBoard how the pieces move.

mod legality;

use std::collections::BTreeSet;

use betza_analysis::reach::Origin;
use betza_analysis::spell;
use betza_compiler::board::{Board, Glue, Seam, Topology, Vector};
use betza_compiler::definition::{Definition, Moves, SideDefinition};
use betza_compiler::lower::Dialect;
use betza_compiler::motion::{Castle, Motion, Step};
use betza_dsl::Gather;
use betza_runtime::data::{Castling, GameData};
use betza_runtime::{Piece, PieceType, Side};

use super::features::{Holds, left_to_engine};
use super::grid::{Grid, Room, SIDES};
use super::grid_game::GridGame;
use super::pictures::{Pictures, is_held};
use super::symbols::{self, Diacritics};
use super::text::{self, one_line};
use super::{Losses, further};

pub(super) const HOLDS: Holds = Holds::moves(ROOM.engine);
const ROOM: Room = Room { engine: "XBoard", files: 16, ranks: 16, squares: 256 };
const DIACRITICS: Diacritics = Diacritics { twins: false, suffixes: &['\'', '!'] };

/// White's symbol for each type as `setup` gives it, if XBoard has room for the game's board,
/// players and types.
pub fn symbols(definition: &Definition) -> Option<Vec<String>> {
    Grid::new(definition, &ROOM, &mut Losses::default())?;
    symbols::symbols(definition, &DIACRITICS)
}

pub(super) fn write(definition: &Definition, data: &GameData, losses: &mut Losses) -> String {
    let grid = Grid::new(definition, &ROOM, losses);
    let symbols = symbols::symbols(definition, &DIACRITICS);
    let Some(grid) = grid else { return String::new() };
    let subject = GridGame::new(definition, data, grid);
    let pictures = symbols.as_ref().and_then(|symbols| Pictures::new(&subject, symbols));
    let (Some(symbols), Some(pictures)) = (symbols, pictures) else {
        let types = data.pieces.len();
        losses.impossible(definition.span, format!("XBoard has no pictures for {types} types"));
        return String::new();
    };
    check_board(&subject, losses);
    let flat = Board::rectangle(grid.files as usize, grid.ranks as usize, Glue::default()).ok();
    let mut commands = vec![setup(&subject, &pictures, &symbols)];
    for (kind, symbol) in definition.piece_types().zip(&symbols) {
        let [(white, faults), (black, black_faults)] =
            SIDES.map(|side| string(&subject, Piece { side, kind }, flat.as_ref()));
        // Black's are mostly White's again, on other cells.
        for fault in if faults.is_empty() { black_faults } else { faults } {
            losses.of_piece(&definition.pieces[kind.index()], fault);
        }
        if white == black {
            commands.push(format!("piece {symbol}& {white}"));
        } else {
            commands.push(format!("piece {symbol} {white}"));
            commands.push(format!("piece {} {black}", symbol.to_ascii_lowercase()));
        }
    }

    let mut notes = vec![
        format!("{}, written by betza. These say how the pieces move.", one_line(&definition.name)),
        left_to_engine(data, &[], &[]),
    ];
    notes.extend(legality::refused(&subject, &pictures, &symbols));
    notes.extend(legality::ignored_start(&subject));
    notes.extend(further::unwritten_results(&data.rules));
    notes.extend(grid.renaming());
    notes.extend(symbols::renamings(definition, &symbols));
    notes.extend(losses.notes());
    format!("{}{}\n", text::comment("# ", &notes), commands.join("\n"))
}

fn is_cylinder(subject: &GridGame<'_>) -> bool {
    let glue = Glue { files: Seam::Straight, ranks: Seam::Open };
    *subject.game.board.topology() == Topology::Lattice(glue)
}

fn check_board(subject: &GridGame<'_>, losses: &mut Losses) {
    let Definition { board, sides, span, .. } = subject.game;
    if !board.is_flat() && !is_cylinder(subject) {
        losses.add(*span, "XBoard joins no edges of the board but the left and the right");
    }
    let usual = SideDefinition::pair(board.lattice());
    if sides
        .iter()
        .zip(usual)
        .any(|(side, usual)| side.frame != usual.frame || !side.frames.is_empty())
    {
        losses.add(*span, "in XBoard the players face each other, everywhere on the board");
    }
}

fn setup(subject: &GridGame<'_>, pictures: &Pictures, symbols: &[String]) -> String {
    let (table, hand) = (&pictures.table, hand_size(subject, pictures, symbols));
    let fen = subject.grid.fen(&subject.start, hand > 0, symbols);
    let granted = subject.data.rules.castlings().filter(|it| is_granted(subject, it));
    let rights: BTreeSet<char> = granted.map(|one| one.right).into_set();
    let rights = if rights.is_empty() { "-".to_owned() } else { String::from_iter(rights) };
    let (Grid { files, ranks, .. }, passed) = (subject.grid, subject.grid.passed(&subject.start));
    format!("setup ({table}) {files}x{ranks}+{hand}_fairy {fen} {rights} {passed} 0 1")
}

/// A hand has a place for each type of the table that is not turned over, up to the last held one.
fn hand_size(subject: &GridGame<'_>, pictures: &Pictures, symbols: &[String]) -> usize {
    let is_plain = |kind: &&PieceType| !symbols[kind.index()].starts_with('+');
    let kinds = pictures.types.iter().flatten().filter(is_plain);
    kinds.rev().skip_while(|&&kind| !is_held(subject, kind)).count()
}

/// A piece's string, and what is wrong with it.
fn string(subject: &GridGame<'_>, piece: Piece, flat: Option<&Board>) -> (String, Vec<String>) {
    let defined = &subject.game.pieces[piece.kind.index()];
    let (mut motion, mut faults) = (Motion::default(), Vec::new());
    for moves in &defined.moves {
        let (part, fault) = unconfined(subject, piece, moves);
        motion.unite(&part);
        faults.extend(fault);
    }
    motion.drops.clear();
    if !betza_analysis::reach::is_one_piece(subject.game) {
        motion.castles = castles(subject, piece);
    }
    for leg in &mut motion.legs {
        // XBoard has a bug in lame leaps round the edge, which a pawn's double step need not meet.
        let is_straight = leg.via.is_some() && matches!(leg.step, Step::By(step) if step.x == 0);
        leg.wrap.files |= is_cylinder(subject) && !is_straight;
    }
    let string = spell::write(&motion, Dialect::XBoard, flat).unwrap_or_else(|unspellable| {
        faults.push(unspellable.reason);
        unspellable.nearest
    });
    // Without a string the piece would move as its picture does. This one has no moves.
    (if string.is_empty() { "pW".to_owned() } else { string }, faults)
}

/// A motion as XBoard can have it, and what is lost. XBoard has no zones, but its `i` is open
/// to a piece on any cell where its type starts, unless that is on a back rank and was left.
fn unconfined(subject: &GridGame<'_>, piece: Piece, moves: &Moves) -> (Motion, Option<String>) {
    let confinement = moves.confinement(piece.side);
    let name = |cell| one_line(subject.game.board.name(cell));
    let origins = subject.reach.origins(piece);
    if !origins.iter().any(|origin| confinement.starts(origin.cell)) {
        return (Motion::default(), None);
    }
    let mut motion = moves.motion.clone();
    let mut cells = subject.game.board.cells();
    if let Some(cell) = cells.find(|&cell| !confinement.ends(cell) || !confinement.lands(cell)) {
        return (motion, Some(format!("XBoard has no zones, to keep it off {}", name(cell))));
    }
    let opens_i = |origin: &&Origin| {
        let rank = subject.grid.place(origin.cell).y;
        let is_back = rank == 0 || rank == subject.grid.ranks - 1;
        origin.unmoved || !is_back && subject.data.start.pieces.contains(&(origin.cell, piece))
    };
    let (first, later): (Vec<Origin>, Vec<Origin>) = origins.iter().partition(opens_i);
    if let Some(outside) = origins.iter().find(|origin| !confinement.starts(origin.cell)) {
        let is_initial = first.iter().all(|origin| confinement.starts(origin.cell))
            && later.iter().all(|origin| !confinement.starts(origin.cell));
        if !is_initial {
            let message = format!(
                "XBoard has no zones, to keep `{}` from being played on {}",
                one_line(&moves.text),
                name(outside.cell)
            );
            return (motion, Some(message));
        }
        motion.starts.iter_mut().for_each(|start| start.initial = true);
    }
    let back = first.iter().find(|origin| !origin.unmoved);
    let back = back.filter(|_| moves.motion.starts.iter().any(|start| start.initial));
    let fault = |cell| format!("XBoard would allow its first move again on {}", name(cell));
    (motion, back.map(|origin| fault(origin.cell)))
}

/// XBoard ignores the rights in a FEN, so a string has only the castlings that the start allows.
fn castles(subject: &GridGame<'_>, piece: Piece) -> Vec<Castle> {
    let mut castles = Vec::new();
    for castling in subject.data.rules.castlings() {
        if (castling.side, castling.piece) == (piece.side, piece.kind)
            && is_granted(subject, castling)
            && let Some(castle) = castle(subject, castling).filter(|it| !castles.contains(it))
        {
            castles.push(castle);
        }
    }
    castles
}

fn is_granted(subject: &GridGame<'_>, castling: &Castling) -> bool {
    let unmoved = &subject.data.start.unmoved;
    unmoved.contains(&castling.partner_from)
        && (!castling.unmoved || unmoved.contains(&castling.from))
}

/// XBoard looks for the partner on the edge, or next to it. Other castlings are the engine's.
fn castle(subject: &GridGame<'_>, castling: &Castling) -> Option<Castle> {
    let piece = Piece { side: castling.side, kind: castling.piece };
    let [from, to, partner] =
        [castling.from, castling.to, castling.partner_from].map(|cell| subject.grid.place(cell));
    let toward = (partner.x - from.x).signum();
    let inset = if toward > 0 { subject.grid.files - 1 - partner.x } else { partner.x };
    let (steps, right) = ((to.x - from.x) * toward, if piece.side == Side::WHITE { 1 } else { -1 });
    let fits = subject.data.start.pieces.contains(&(castling.from, piece))
        && partner.y == from.y
        && steps > 0
        && inset <= 1;
    fits.then(|| Castle {
        toward: Vector::new(toward * right, 0),
        steps: steps as u16,
        inset: inset as u16,
        initial: castling.unmoved,
        term: Default::default(),
    })
}
