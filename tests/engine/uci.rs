//! `betza engine`, by UCI.

use super::{after, talk};
use crate::common::betza;

fn best(arguments: &[&str], commands: &str) -> Vec<String> {
    let lines = talk(arguments, commands);
    after("bestmove", &lines).iter().map(|it| it.split(' ').next().unwrap().to_owned()).collect()
}

#[test]
fn it_introduces_itself_and_finds_a_mate() {
    let lines = talk(&[], "uci; isready; position fen 7k/8/8/8/8/8/R7/1R2K3 w; go depth 6");
    assert!(lines[0].starts_with("id name betza"));
    assert!(after("option name UCI_Variant", &lines)[0].contains(" var confusion-1b "));
    assert!(lines.contains(&"uciok".to_owned()) && lines.contains(&"readyok".to_owned()));
    assert!(after("info", &lines).last().unwrap().contains("score mate 2 "), "{lines:?}");
}

#[test]
fn it_plays_other_games_by_option_or_by_argument() {
    let hill = "position fen 7k/8/8/8/8/2K5/8/7r w; go depth 2";
    assert_eq!(
        best(&[], &format!("setoption name UCI_Variant value kingofthehill; {hill}")),
        ["c3d4"]
    );
    assert_eq!(best(&["king-of-the-hill"], hill), ["c3d4"]);
    let castles = "position fen 4k3/8/8/8/8/8/8/4K2R w H; go depth 1 searchmoves O-O";
    assert_eq!(best(&[], &format!("setoption name UCI_Chess960 value true; {castles}")), ["e1h1"]);
    let moves = best(&["three-player"], "position startpos moves e2e4; go wtime 100 btime 100");
    betza(&["moves", "three-player", "--after", &format!("e2e4 {}", moves[0])]).success();
}

#[test]
fn each_search_ends_with_one_move() {
    let searches = "go infinite; isready; stop; go ponder movetime 20; ponderhit; go nodes 1; go";
    assert_eq!(best(&["minishogi"], searches).len(), 4);
    assert_eq!(best(&["minishogi"], "go movetime 30; go movetime 100000000; quit").len(), 2);
    assert_eq!(best(&["chess"], "position startpos moves f3 e5 g4 Qh4; go depth 2"), ["(none)"]);
}

#[test]
fn a_fault_is_named_and_no_move_is_given_for_another_position() {
    for (commands, error) in [
        ("position startpos moves e2e4 e2e4", "at `e2e4`, move 2: this is not a legal move"),
        ("position fen 4k3/8/8/8/8/8/8/4XK2 w", "at `X` in the FEN"),
        ("position e2e4", "`position` takes `startpos` or `fen FEN`"),
        ("setoption name UCI_Variant value shogi", "this engine plays chess, and not `shogi`"),
    ] {
        let lines = talk(&["chess"], &format!("{commands}; go depth 1; ucinewgame"));
        assert!(after("info string error:", &lines)[0].starts_with(error), "{lines:?}");
        assert_eq!(after("bestmove", &lines), ["(none)"], "{commands}");
    }
    let lines = talk(&["chess"], "go depth x; go sideways; setoption name Hush; hello\u{1b}");
    assert_eq!(after("info string error:", &lines).len(), 4, "{lines:?}");
    assert!(!lines.concat().contains('\u{1b}'));
    betza(&["engine", "-"]).exits(2);
    assert!(betza(&["engine", "chesss"]).failure().contains("chess"));
}
