//! What the command says, and what it refuses.

use betza::Source;
use betza::endgame::Endgame;
use betza::play::Line;
use serde_json::{Value, json};

use crate::common::betza;

fn solved(arguments: &[&str]) -> Value {
    let call = [&["endgame", "--format", "json"], arguments].concat();
    serde_json::from_str(&betza(&call).success()).unwrap()
}

fn refusal(arguments: &[&str]) -> String {
    betza(&[&["endgame"], arguments].concat()).failure()
}

#[test]
fn the_longest_line_is_legal_and_ends_in_mate() {
    let chess = Source::built_in("chess").load().into_result().unwrap();
    let solution = Endgame::new(&chess, "KPvK").solve().into_result().unwrap();
    let deepest = solution.deepest.unwrap();
    assert_eq!((deepest.moves, deepest.line.len()), (Some(28), 55));
    let line = Line::new(Some(&deepest.fen), &[&deepest.turns().join(" ")]);
    let mut end = line.play(&chess.compile().into_result().unwrap()).unwrap();
    assert_eq!(end.outcome().unwrap().result.unwrap().reason, "checkmate");
}

#[test]
fn mate_is_forced_needs_help_or_is_impossible() {
    let mate = |arguments: &[&str]| solved(arguments)["mate"].clone();
    assert_eq!(mate(&["--piece", "R", "--board", "5x5"]), "forced");
    assert_eq!(mate(&["--piece", "N", "--piece", "N", "--board", "5x5"]), "needs-help");
    assert_eq!(mate(&["--piece", "N", "--board", "5x5"]), "impossible");
}

#[test]
fn a_given_position_is_answered_for_either_side() {
    let given = |place| {
        let answer = &solved(&["chess", "--place", place])["given"];
        json!([answer["winner"], answer["moves"], answer["line"]])
    };
    assert_eq!(given("K g6, R a1, k h8, white to move"), json!(["white", 1, ["a1-a8"]]));
    assert_eq!(given("k g3, r a8, K h1, white to move"), json!(["black", 1, ["h1-g1", "a8-a1"]]));
    assert_eq!(given("K a1, R h7, k h8, black to move"), json!([null, null, []]));
    let weaker = solved(&["chess", "K v K R", "--place", "k g3, r a8, K h1, black to move"]);
    assert_eq!(
        (&weaker["attacker"], &weaker["given"]["winner"]),
        (&json!("white"), &json!("black"))
    );
}

#[test]
fn a_given_position_keeps_its_rights() {
    let moves = |fen| solved(&["chess", "--fen", fen])["given"]["moves"].as_u64().unwrap();
    assert!(moves("8/8/8/k7/8/8/K5P1/8 w") < moves("8/8/8/k7/8/8/K5P1/8 w - - 0 1 unmoved=-"));
}

#[test]
fn one_thread_gives_what_several_do() {
    let on = |threads| {
        solved(&["--piece", "gQ", "--piece", "R", "--board", "6x6", "--threads", threads])
    };
    assert_eq!(on("1"), on("3"));
}

#[test]
fn pieces_with_the_same_moves_are_like_men() {
    let positions = |second| {
        solved(&["--board", "4x4", "--piece", "B", "--piece", second])["positions"].clone()
    };
    assert_eq!(positions("bishop"), positions("B"));
}

#[test]
fn a_confined_man_stands_only_where_it_can_get() {
    // Of the 81 pairs of cells in the two palaces, 27 have the generals face to face.
    assert_eq!(solved(&["xiangqi", "K v K"])["positions"], 54);
    assert_eq!(solved(&["chess", "K P v K"])["positions"], 163_328);
}

#[test]
fn what_cannot_be_solved_is_refused_with_the_reason() {
    for (arguments, words) in [
        (&["shogi", "K R v K"][..], "endgame-rules]: an ending with drops"),
        (&["three-check", "K R v K"], "with counters"),
        (&["three-player", "K R v K"], "with more than two sides"),
        (&["duck", "K R v K"], "place a further piece"),
        (&["chess", "K Q R v K R B"], "GiB of memory, and may have 4 GiB"),
        (&["chess", "K Q R B v K R B N"], "8 men are past the limit of 6, and would need over"),
        (&["chess", "K Q v K R", "--memory", "10"], "`--memory` allows more"),
        (&["chess", "K Z v K"], "bad-material]: chess has no piece `Z`"),
        (&["chess", "K Q K"], "the defender has no men"),
        (&["chess", "K Q v K", "--place", "K a1, R b1, k h8"], "another ending, `K R v K`"),
        (&["chess", "--place", "K a1, R h1, k h8, white to move"], "has just moved is in check"),
    ] {
        let said = refusal(arguments);
        assert!(said.contains(words), "{said}");
    }
    betza(&["endgame", "chess"]).exits(2);
}

#[test]
fn explain_says_whether_a_piece_mates_where_that_is_quick() {
    let mating = |arguments: &[&str]| {
        let text = betza(&[&["explain", "--format", "json"], arguments].concat()).success();
        serde_json::from_str::<Value>(&text).unwrap()["mating"].clone()
    };
    assert_eq!(
        mating(&["WD"]),
        json!({"mate": "forced", "positions": 200_768, "wins": 192_908, "longest": 29})
    );
    assert_eq!(mating(&["chess68", "rook"])["mate"], "needs-help");
    for silent in [&["R", "--board", "40x40"][..], &["chess", "king"], &["shogi", "R"]] {
        assert_eq!(mating(silent), Value::Null);
    }
}
