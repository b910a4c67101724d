//! Holds the solver to the forward search, position by position, on small boards.

use betza::{Cell, Game, Piece, Position, Side, Source};
use betza_lab::endgame::{Figures, Material, Net, Solution, Tables, Workers};

use super::forward::{Forward, placings};
use crate::common::{Random, seeds};

/// A game with a royal `K` and some more statements.
fn game(board: &str, statements: &str) -> Game {
    let king = if statements.contains("piece K") { "" } else { "piece K king = K" };
    let text = format!("game small\nboard {board}\n{king}\nroyal K\n{statements}");
    Source::text(&text).compile().unwrap_or_else(|error| panic!("{text}\n{error}"))
}

/// Men by their symbols in FEN.
fn men(game: &Game, symbols: &str) -> Vec<Piece> {
    let man = |symbol: char| {
        let is_it = |&kind: &_| game.piece_id(kind).eq_ignore_ascii_case(&symbol.to_string());
        Piece {
            side: Side(symbol.is_lowercase().into()),
            kind: game.piece_types().find(is_it).unwrap(),
        }
    };
    symbols.chars().map(man).collect()
}

fn net(game: &Game, men: Vec<Piece>, given: Option<&Position>) -> Net {
    let material = Material { men, attacker: Side::WHITE, confined: Vec::new() };
    Net::new(Tables::new(game, &material, 1 << 30).unwrap(), given, &Workers::alone()).unwrap()
}

/// Compares the depth of every position, for each side. Gives White's figures by both methods.
fn compare(net: &Net, forward: &Forward, what: &str) -> [Figures; 2] {
    let [white, _] = [Side::WHITE, Side::BLACK].map(|side| {
        let (solution, depths) =
            (Solution::new(net, side, &Workers::alone()), forward.depths(side));
        for (node, &depth) in forward.nodes.iter().zip(&depths) {
            assert_eq!(
                solution.depth(&node.position),
                depth,
                "{what}: {side:?} in {:?}",
                node.position
            );
        }
        let mut counted = Figures::default();
        for (node, depth) in forward.nodes.iter().zip(depths).take(forward.firsts) {
            if node.position.turn() == side {
                counted.positions += 1;
                counted.wins += u64::from(depth.is_some());
                counted.longest = counted.longest.max(depth.unwrap_or(0));
            } else {
                counted.defences += 1;
                counted.losses += u64::from(depth.is_some());
                counted.mates +=
                    u64::from(depth == Some(0) && node.position.clone().count_moves() == Ok(0));
            }
        }
        [solution.figures(), counted]
    });
    white
}

fn agrees_where(
    board: &str,
    statements: &str,
    symbols: &str,
    fits: &dyn Fn(&Game, Piece, Cell) -> bool,
) -> Figures {
    let (game, what) = (game(board, statements), format!("{symbols} on {board} with {statements}"));
    let firsts = placings(&game, &men(&game, symbols), &|man, cell| fits(&game, man, cell));
    let [solved, counted] =
        compare(&net(&game, men(&game, symbols), None), &Forward::new(firsts), &what);
    assert_eq!(solved, counted, "{what}");
    solved
}

/// An ending with no win would prove little.
fn agrees(board: &str, statements: &str, symbols: &str) {
    let figures = agrees_where(board, statements, symbols, &|_, _, _| true);
    assert!(figures.wins > 0, "{symbols} on {board} with {statements} has no win");
}

fn pair(x: &str, y: &str) -> String {
    format!("piece X x = {x}\npiece Y y = {y}")
}

#[test]
fn hoppers_lame_and_bent_pieces_on_both_sides() {
    agrees("4x3", &pair("mRcpR", "gQ"), "KXky");
    agrees("4x3", &pair("[F?R]", "mRcpR"), "KXky");
    agrees("3x4", &pair("afsWW", "[W?B]"), "KXky");
    agrees("4x3", &pair("gQ", "nD"), "KXYk");
}

#[test]
fn like_men_and_glued_and_hex_boards() {
    agrees("3x3", &pair("WD", "F"), "KXXky");
    agrees("4x4:cylinder", &pair("Q", "F"), "KXk");
    agrees("hex3", &pair("R", "F"), "KXk");
}

#[test]
fn captures_on_the_way() {
    agrees("4x3", &pair("KcabK", "mWcafmF"), "KXky");
}

#[test]
fn pieces_and_royals_that_the_runtime_plays() {
    agrees("3x3", &pair("RdW", "mWcabuW"), "KXky");
    agrees("4x3", "piece K king = afsWW\npiece X x = Q", "KXk");
    agrees("3x3", "piece X x = R\nspare royals", "KXkk");
}

#[test]
fn rules_that_change_moves_and_results() {
    for rules in [
        "lose if stalemated",
        "must capture",
        "win by K to c3",
        "freeze Y if attacked",
        "forbid X to a1 b1",
        "remove the mover and any piece except K next to it if capturing",
    ] {
        let is_free = |game: &Game, man: Piece, cell| {
            !rules.starts_with("forbid") || game.piece_id(man.kind) != "X" || {
                let name = game.cell_name(cell);
                !(if man.side == Side::WHITE { ["a1", "b1"] } else { ["a3", "b3"] }).contains(&name)
            }
        };
        let figures =
            agrees_where("3x3", &format!("{}\n{rules}", pair("R", "F")), "KXky", &is_free);
        assert!(figures.wins > 0, "{rules}");
    }
}

/// Compares all that a position leads to. Some FEN among those must have the wanted fields.
fn agrees_from(game: &Game, symbols: &str, fen: &str, is_wanted: &dyn Fn(&[&str]) -> bool) {
    let first = game.position(fen).unwrap();
    let forward = Forward::new(vec![first.clone()]);
    let has = |fen: String| is_wanted(&Vec::from_iter(fen.split(' ')));
    assert!(forward.nodes.iter().skip(1).any(|node| has(node.position.fen())), "{fen}");
    let [solved, _] = compare(&net(game, men(game, symbols), Some(&first)), &forward, fen);
    assert!(solved.longest > 3, "{fen}");
}

#[test]
fn promotions_first_moves_and_en_passant() {
    let pieces = "piece P pawn = fmWfceFifmnD\npiece R rook = R";
    let game = game("3x4", &format!("{pieces}\npromote P to R\nsetup {{ P a1 b1; K c1 }}"));
    agrees_from(&game, "KPkp", "2k/1p1/3/P1K w", &|fields| fields[3] == "a2");
}

#[test]
fn castling() {
    let game = game("5x4", "piece K king = KisO2\npiece R rook = R\nsetup { K b1; R e1 }");
    agrees_from(&game, "KRk", "k4/5/5/1K2R b K", &|fields| fields[2] != "-");
}

#[test]
fn random_pieces() {
    let parts = "W F D N R B fW bR sW fF mRcpR gB pB nD afsW afsF [F?R] [W?B] zB mWcF cafmW flW kR";
    let parts = Vec::from_iter(parts.split(' '));
    for seed in seeds(6) {
        let random = &mut Random::new(seed);
        let mut piece = || format!("{} + {}", random.pick(&parts), random.pick(&parts));
        let statements = pair(&piece(), &piece());
        let (board, men) =
            (random.pick(&["3x3", "2x5", "5x2"]), random.pick(&["KXky", "KXYk", "Kkxy"]));
        agrees_where(board, &statements, men, &|_, _, _| true);
    }
}
