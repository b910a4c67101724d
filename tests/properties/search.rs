//! What a search asks of a position agrees with the detailed view, which the reference holds.

use std::collections::{BTreeSet, HashMap};

use betza::Source;
use betza_compiler::definition::Definition;
use betza_runtime::data::Setup;
use betza_runtime::{
    Cell, Game, LimitError, Move, MoveList, MoveNotation, PackedList, PackedMove, Piece, Position,
    Side, UciList,
};

use super::compare::{Verdict, label, legal_moves, position, same, same_items};
use super::{library, line};
use crate::common::{Random, seeds};

type Lister = fn(&mut Position, &mut PackedList) -> Result<(), LimitError>;

fn listed(position: &mut Position, lister: Lister) -> Vec<PackedMove> {
    let mut list = PackedList::new();
    lister(position, &mut list).unwrap();
    list.to_vec()
}

/// Whether a move takes a piece off the board, told from its details.
fn captures(position: &Position, made: &Move) -> bool {
    let is_walk = !made.is_castling() && (made.second().is_none() || made.unload().is_some());
    let landing =
        made.to().filter(|&to| made.from() != Some(to) && position.piece_at(to).is_some());
    let unloaded = made.second().map(|(from, _)| from);
    is_walk && made.victims().iter().copied().chain(landing).any(|cell| Some(cell) != unloaded)
}

/// Packed moves are the legal moves, and play as they do. Keys follow from the position alone.
pub fn packed_moves(_: &Definition, game: &Game, setup: &Setup) -> Verdict {
    let position = &mut position(game, setup)?;
    let (before, whole) = (position.clone(), legal_moves(position));
    let packed = listed(position, Position::packed_moves);
    same("distinct packed moves", BTreeSet::from_iter(&packed).len(), whole.len())?;
    same("number of packed moves", packed.len(), whole.len())?;
    let (taking, quiet): (Vec<_>, Vec<_>) = packed.iter().partition(|&&it| position.is_capture(it));
    same_items("captures", listed(position, Position::captures), taking)?;
    same_items("quiet moves", listed(position, Position::quiet_moves), quiet)?;

    let mut remembered = Vec::new();
    let is_odd = |made: &&Move| made.second().is_some() || !made.victims().is_empty();
    for made in whole.iter().step_by(whole.len() / 6 + 1).chain(whole.iter().filter(is_odd).take(4))
    {
        let name = label(game, made);
        let short = position.pack(made).ok_or_else(|| format!("{name} is not packed"))?;
        same(
            &format!("{name} is listed"),
            (packed.contains(&short), position.is_legal(short)),
            (true, true),
        )?;
        same(&format!("{name} unpacked"), position.unpack(short), Some(*made))?;
        same(
            &format!("the parts of {name}"),
            (short.from(), short.to(), short.dropped(), short.promotion(), short.is_castling()),
            (made.from(), made.to(), made.dropped(), made.promotion(), made.is_castling()),
        )?;
        same(&format!("{name} captures"), position.is_capture(short), captures(position, made))?;
        let checks = position.gives_check(short);
        let mut other = position.clone();
        other.play(made);
        position.play_packed(short);
        same(&format!("after {name}"), position.setup(), other.setup())?;
        same(&format!("{name} checks"), (checks, position.is_check()), (other.in_check(), checks))?;
        let fresh = game.position_from(&position.setup()).unwrap();
        same(
            &format!("the key after {name}"),
            (position.key(), *position == fresh),
            (fresh.key(), true),
        )?;
        if remembered.is_empty() && position.play_null() {
            remembered = listed(position, Position::packed_moves);
            position.undo();
        }
        position.undo();
    }
    same("after undoing", (position.key(), position.setup()), (before.key(), before.setup()))?;

    let random = &mut Random::new(position.key());
    let spoilt = packed.iter().take(8).map(|it| it.to_bits() ^ 1 << random.below(64));
    for other in remembered.into_iter().take(20).chain(spoilt.map(PackedMove::from_bits)) {
        same(&format!("{other:?} is legal"), position.is_legal(other), packed.contains(&other))?;
    }
    Ok(())
}

/// A move's text in UCI and in our own form reads as that move.
pub fn texts(_: &Definition, game: &Game, setup: &Setup) -> Verdict {
    let position = &mut position(game, setup)?;
    for notation in [MoveNotation::Uci, MoveNotation::Own] {
        let written = position.written_moves(notation).unwrap();
        for (text, _) in written.iter().step_by(written.len() / 8 + 1) {
            // A space makes it take the full reading.
            let fully = position.parse_move(&format!(" {text}"));
            same(&format!("`{text}` read"), position.parse_move(text), fully)?;
        }
    }
    listed_in_uci(position)
}

/// The quick list of moves in UCI has the texts of the full one, and each finds its move.
fn listed_in_uci(position: &mut Position) -> Verdict {
    let (mut list, spare) = (UciList::default(), &mut UciList::default());
    position.uci_moves(&mut list).unwrap();
    let mut written = position.written_moves(MoveNotation::Uci).unwrap();
    written.sort_by(|one, other| one.0.cmp(&other.0));
    let mut quick = Vec::from_iter(list.iter());
    quick.sort_unstable_by_key(|it| it.0);
    let texts = Vec::from_iter(written.iter().map(|it| &*it.0));
    same("texts in UCI", Vec::from_iter(quick.iter().map(|it| it.0)), texts)?;
    for ((text, packed), (_, whole)) in quick.iter().zip(&written).step_by(quick.len() / 8 + 1) {
        same(&format!("`{text}` listed"), position.unpack(*packed), Some(*whole))?;
        same(&format!("`{text}` found"), position.parse_uci(text, spare), Ok(*packed))?;
    }
    Ok(())
}

#[test]
fn a_search_sees_the_legal_moves_of_every_built_in_game() {
    for (definition, game) in &*library::GAMES {
        for seed in seeds(1) {
            let (random, mut position) = (&mut Random::new(seed), game.start());
            for ply in 0..90 {
                for check in [packed_moves, texts].into_iter().filter(|_| ply % 30 == 9) {
                    line::play_out(seed, definition, game, &position.setup(), 1, check);
                }
                let Some(made) = line::choose(random, &mut position) else { break };
                position.play(&made);
            }
        }
    }
}

fn chess() -> Game {
    Source::built_in("chess").compile().unwrap()
}

fn after(game: &Game, line: &str) -> Position {
    let mut position = game.start();
    for text in line.split_whitespace() {
        let made = position.parse_move(text).unwrap();
        position.play(&made);
    }
    position
}

#[test]
fn the_sizes_are_small() {
    assert_eq!((size_of::<PackedMove>(), size_of::<Option<Cell>>()), (8, 4));
    assert!(size_of::<PackedList>() <= 56 && size_of::<MoveList>() <= 56);
}

#[test]
fn positions_are_equal_by_what_can_matter() {
    let game = chess();
    let are_equal = |one: &str, other: &str| {
        let (one, other) = (after(&game, one), after(&game, other));
        assert_eq!(one == other, one.key() == other.key());
        one == other
    };
    assert!(are_equal("e4 e5 Nf3", "Nf3 e5 e4"), "en passant with no pawn near");
    assert!(are_equal("", "Nf3 Nf6 Ng1 Ng8"), "clocks, and knights that have moved");
    assert!(!are_equal("e4 a6 e5 d5", "e3 d6 e4 d5 e5 a6"), "en passant");
    assert!(!are_equal("Nf3 Nf6", "Nf3 Nf6 Rg1 Rg8 Rh1 Rh8"), "castling");
    assert!(!are_equal("e4 e5", "e3 e5 e4"), "the turn");
    let kings = "e4 e5 Nf3 Nf6 Ke2 Ke7 Ke1 Ke8";
    assert!(are_equal(kings, &format!("{kings} Rg1 Rg8 Rh1 Rh8")), "rooks with no king to castle");
    assert_eq!(game.start(), chess().start());
    assert_ne!(game.start(), Source::built_in("atomic").compile().unwrap().start());
}

/// The numbers of distinct positions are those of OEIS A083276, in which en passant counts only if
/// it is legal. No pawn is pinned this early.
#[test]
fn keys_tell_all_positions_of_the_first_plies_apart() {
    fn gather(position: &mut Position, depth: usize, found: &mut HashMap<u64, String>) {
        if depth == 0 {
            let fen = position.fen().rsplitn(3, ' ').last().unwrap().to_owned();
            return assert_eq!(*found.entry(position.key()).or_insert(fen.clone()), fen);
        }
        for legal in listed(position, Position::packed_moves) {
            position.play_packed(legal);
            gather(position, depth - 1, found);
            position.undo();
        }
    }
    let mut found = HashMap::new();
    gather(&mut chess().start(), 4, &mut found);
    assert_eq!(found.len(), 72_078);
    let low = BTreeSet::from_iter(found.keys().map(|key| key % 4096));
    assert_eq!(low.len(), 4096, "the low bits make an index");
}

#[test]
fn a_null_move_passes_the_turn_unless_in_check() {
    let game = chess();
    let mut position = after(&game, "e4 a6 e5 d5");
    let fen = position.fen();
    assert!(position.play_null() && position.turn() == Side::BLACK && position.play_null());
    assert!(position.parse_move("exd6").is_err());
    assert!(position.undo() && position.undo() && position.fen() == fen);
    let mut checked = after(&game, "e4 f5 Qh5");
    assert!(!checked.play_null() && checked.turn() == Side::BLACK);
}

#[test]
fn a_position_is_set_up_in_place() {
    let game = chess();
    let mut position = after(&game, "e4 e5");
    assert!(position.set_fen("8/8 w").is_err());
    assert_eq!(position, after(&game, "e4 e5"));
    position.set_fen("r3k3/8/8/8/8/8/8/4K3 b q - 3 9").unwrap();
    assert_eq!((&*position.fen(), position.undo()), ("r3k3/8/8/8/8/8/8/4K3 b q - 3 9", false));

    let pieces = ["a8", "e8", "e1"].map(|name| game.cell(name).unwrap());
    let [rook, king, other] = pieces.map(|cell| (cell, position.piece_at(cell).unwrap()));
    position.set_pieces([(rook.0, king.1), rook, king, other], Side::WHITE);
    assert_eq!(position, game.position("r3k3/8/8/8/8/8/8/4K3 w - - 0 1").unwrap());
    assert_eq!(position.fen(), "r3k3/8/8/8/8/8/8/4K3 w - - 0 1");
}

#[test]
fn pieces_are_found_by_side_and_type_on_a_board_of_any_size() {
    for board in ["8x8", "20x20", "40x40"] {
        let text = format!(
            "game g\nboard {board}\npiece K = K\npiece R = R\nroyal K\nsetup {{ K a1, R b1 c2 }}"
        );
        let game = Source::text(&text).compile().unwrap();
        let position = game.start();
        for (side, kind) in
            game.sides().flat_map(|side| game.piece_types().map(move |it| (side, it)))
        {
            let piece = Piece { side, kind };
            let wanted =
                Vec::from_iter(game.cells().filter(|&it| position.piece_at(it) == Some(piece)));
            assert_eq!(Vec::from_iter(position.pieces(piece)), wanted);
            assert_eq!(position.pieces(piece).len(), wanted.len());
            assert!(wanted.iter().all(|&cell| position.side_cells(side).contains(cell)));
            assert_eq!(Vec::from_iter(position.royals(side)) == wanted, game.piece_id(kind) == "K");
        }
        assert_eq!(position.side_cells(Side::BLACK).len(), 3);
    }
}

#[test]
fn a_move_with_many_victims_is_packed_by_its_rank() {
    let text = "game g\nboard 8x8\npiece M = (cafma)3cafmF\nsetup { M a1 }";
    let game = Source::text(text).compile().unwrap();
    let mut position = game.position("8/8/3m1m2/8/1m1m1m2/8/1m1m4/2M5 w").unwrap();
    let packed = listed(&mut position, Position::captures);
    let whole = Vec::from_iter(packed.iter().map(|&it| position.unpack(it).unwrap()));
    let long = Vec::from_iter(whole.iter().filter(|it| it.victims().len() > 2));
    assert!(long.iter().any(|one| long.iter().any(|other| one != other && one.to() == other.to())));
    let legal = legal_moves(&mut position).into_iter().filter(|it| !it.victims().is_empty());
    same_items(
        "captures",
        whole.iter().map(|it| label(&game, it)),
        legal.map(|it| label(&game, &it)),
    )
    .unwrap();
    assert_eq!(position.perft_playing(2), position.perft(2));
}
