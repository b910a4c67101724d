//! The search, through the library.

use betza::engine::{Found, Limits, Score, Searcher};
use betza::play::Line;
use betza::{Game, PackedList, PackedMove, Position, Side, Source};

use crate::common::{Random, seeds};

fn game(name: &str) -> Game {
    Source::built_in(name).compile().unwrap()
}

fn search(position: &Position, limits: &Limits) -> Found {
    Searcher::with_memory(position.game(), 1 << 18).search(position, limits).unwrap()
}

fn moves(position: &mut Position) -> Vec<PackedMove> {
    let mut moves = PackedList::new();
    position.packed_moves(&mut moves).unwrap();
    moves.to_vec()
}

/// The best move after a line from a FEN, and its score.
fn best(name: &str, fen: &str, line: &str, depth: u32) -> (String, Score) {
    let (game, fen) = (game(name), Some(fen).filter(|fen| !fen.is_empty()));
    let found = search(&Line::new(fen, &[line]).play(&game).unwrap(), &Limits::depth(depth));
    (found.line[0].display(&game).to_string(), found.score)
}

/// Whether a side can force a win in so many plies, by trying everything.
fn wins(position: &mut Position, side: Side, plies: u32) -> bool {
    let (moves, is_own) = (moves(position), position.turn() == side);
    if moves.is_empty() || plies == 0 {
        return position.outcome().unwrap().result.is_some_and(|it| it.winners.contains(&side));
    }
    let decides = |tried| {
        position.play_packed(tried);
        let wins = wins(position, side, plies - 1);
        position.undo();
        wins == is_own
    };
    moves.into_iter().any(decides) == is_own
}

#[test]
fn it_gains_on_random_movers_in_every_built_in_game() {
    for name in betza_library::GAMES {
        let (game, mut random) = (game(name), Random::new(1));
        let (mut searcher, mut position) = (Searcher::with_memory(&game, 1 << 16), game.start());
        let (own, sides) = (position.turn(), game.sides().len());
        let men = |position: &Position| {
            let all: usize = game.sides().map(|side| position.side_cells(side).len()).sum();
            position.side_cells(own).len() as f64 / all as f64
        };
        let before = men(&position);
        for _ in 0..50 * sides {
            let legal = moves(&mut position);
            let chosen = match position.turn() == own {
                _ if legal.is_empty() => break,
                true => searcher.search(&position, &Limits::nodes(600)).unwrap().line[0],
                false => random.pick(&legal),
            };
            assert!(legal.contains(&chosen), "{name}: {}", position.fen());
            position.play_packed(chosen);
        }
        match position.outcome().unwrap().result {
            Some(result) => assert!(result.winners.contains(&own), "{name}: {}", position.fen()),
            None => assert!(men(&position) > before, "{name}: {}", position.fen()),
        }
    }
}

#[test]
fn its_wins_are_those_of_a_search_of_everything() {
    let names = ["chess", "minishogi", "atomic", "antichess", "three-check", "marseillais"];
    let mut won = 0;
    for (seed, game) in seeds(24).zip(names.map(game).iter().cycle()) {
        let (mut position, mut random) = (game.start(), Random::new(seed));
        for _ in 0..300 {
            let legal = moves(&mut position);
            if !legal.is_empty() {
                position.play_packed(random.pick(&legal));
            }
        }
        for _ in 0..3 {
            position.undo();
            // With no past, there is no claim.
            let mut position = game.position(&position.fen()).unwrap();
            if position.clock() > 90 {
                break;
            }
            let (side, found) = (position.turn(), search(&position, &Limits::depth(5)));
            let is_won = wins(&mut position, side, 3);
            let is_near = matches!(found.score, Score::Win(..=3));
            let is_seen = matches!(found.score, Score::Win(_));
            assert!(if is_won { is_seen } else { !is_near }, "{found:?} in {position:?}");
            won += usize::from(is_won);
        }
    }
    assert!(seeds(24).count() < 24 || won >= 10, "{won}");
}

#[test]
fn it_plays_for_what_the_rules_reward() {
    let hill = best("king-of-the-hill", "7k/7p/8/8/8/8/1K6/8 w", "", 4);
    assert_eq!(hill, ("b2-c3".to_owned(), Score::Win(3)));
    assert_eq!(best("atomic", "", "Nf3 a6 Ne5 a5", 2).1, Score::Win(1));
    assert_eq!(best("antichess", "8/8/8/8/8/1r6/8/R7 w", "", 4).1, Score::Win(2));
    // These are too far off for the search, and are up to the evaluation.
    assert!(best("racing-kings", "8/8/8/8/8/8/8/k5K1 w", "", 1).0.ends_with('2'));
    assert!(matches!(best("antichess", "rn6/8/8/8/8/8/7P/8 w", "", 1).1, Score::Lead(1..)));
    assert!(matches!(best("three-check", "", "e4 f6 Qh5 g6 Qd1 a6", 1).1, Score::Lead(150..)));
}

#[test]
fn it_sees_beyond_its_depth_what_only_a_king_guards() {
    // At one ply the mate on f7 is found by the search of captures alone.
    let game = game("chess");
    let mut position = Line::new(None, &["e4 e5 Bc4 Nc6 Qh5"]).play(&game).unwrap();
    let knight = position.parse_move("Nf6").unwrap();
    let mut limits = Limits::depth(1);
    limits.moves.extend(position.pack(&knight));
    assert_eq!(search(&position, &limits).score, Score::Loss(2));
}

#[test]
fn it_knows_of_repetition_the_clock_and_dead_positions() {
    let behind = "6nk/8/8/q7/8/8/8/6NK w";
    assert_eq!(best("chess", behind, "Nf3 Nf6 Ng1 Ng8", 3), ("g1-f3".to_owned(), Score::Lead(0)));
    assert_eq!(best("chess", "7k/8/8/8/8/8/P7/R6K w - - 99 90", "", 3).0[..2], *"a2");
    assert_eq!(best("chess", "7k/8/8/8/8/8/8/KN6 w", "", 3).1, Score::Lead(0));
    // In makruk two rooks must mate within a count.
    let counted =
        |plies| best("makruk", &format!("8/8/8/3k4/8/8/8/RR2K3 w - 16 {plies} 60"), "", 3).1;
    assert!(matches!([8, 15].map(counted), [Score::Lead(500..), Score::Lead(0)]));
    // In xiangqi the side that keeps checking loses, though a draw would suit it.
    let checks = "a9-a10 e10-e9 a10-a9 e9-e10";
    assert!(!matches!(
        best("xiangqi", "4k4/R8/9/9/7rr/9/9/9/9/3K5 w", checks, 4).1,
        Score::Lead(0)
    ));
}

#[test]
fn it_mates_a_bare_king() {
    for (name, fen) in
        [("chess", "8/8/8/4k3/8/8/8/R3K3 w"), ("capablanca", "10/10/10/4k5/10/10/10/C3K5 w")]
    {
        let mut position = game(name).position(fen).unwrap();
        let mut searcher = Searcher::with_memory(position.game(), 1 << 20);
        while position.outcome().map(|it| it.result.or(it.claim)) == Ok(None) {
            let best = searcher.search(&position, &Limits::nodes(8000)).unwrap().line[0];
            position.play_packed(best);
        }
        assert!(position.in_check() && moves(&mut position).is_empty(), "{position:?}");
    }
}

#[test]
fn it_keeps_to_its_limits_and_always_has_a_move() {
    let start = game("chess").start();
    let found = search(&start, &Limits::nodes(5000));
    assert_eq!((found.nodes, &found), (5000, &search(&start, &Limits::nodes(5000))));
    assert_eq!(search(&start, &Limits::depth(3)).depth, 3);
    assert_eq!(search(&start, &Limits::nodes(0)).line.len(), 1);
    let mut searcher = Searcher::with_memory(start.game(), 0);
    let stopped = searcher.search_until(&start, &Limits::default(), &mut |_| true).unwrap();
    assert!(stopped.nodes <= 32 && !stopped.line.is_empty());
    let mated =
        search(&game("chess").position("R3k3/8/4K3/8/8/8/8/8 b").unwrap(), &Limits::default());
    assert_eq!((mated.line.len(), mated.score), (0, Score::Loss(0)));
}
