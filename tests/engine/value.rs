//! `betza value`, and the estimate.

use betza::Source;
use serde_json::Value;
use tempfile::TempDir;

use crate::common::{betza, betza_in, betza_with_input, read};

/// A small game. The B has the string of a queen, but a rule keeps it from capturing.
const HOBBLED: &str = "game hobbled extends chess
    board 6x6
    piece K king = K
    piece P pawn = fmWfcF
    piece B hobbled = Q
    forbid B if capturing
    without setup
    setup { P a2..f2, R N B K N R a1..f1 }
";

fn objects(output: &str) -> Vec<Value> {
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn it_measures_what_the_estimate_cannot_see() {
    let call = ["value", "-", "--games", "700", "--nodes", "60", "--format", "json"];
    let pieces = objects(&betza_with_input(&call, HOBBLED).success());
    let of = |id: &str, key: &str| pieces.iter().find(|it| it["id"] == id).unwrap()[key].as_f64();
    assert_eq!(
        (of("P", "value"), of("P", "error"), of("K", "value")),
        (Some(1.0), Some(0.0), None)
    );
    assert!(of("B", "estimate").unwrap() > 0.9 * of("Q", "estimate").unwrap());
    let [knight, hobbled, rook] = ["N", "B", "R"].map(|id| of(id, "value").unwrap());
    assert!(1.5 < knight && knight < rook, "{pieces:?}");
    // The queen is in no start position, and is brought in.
    assert!(of("Q", "value").unwrap() > 1.5 * rook.max(hobbled), "{pieces:?}");
    assert!((0.05..1.5).contains(&of("R", "error").unwrap()), "{pieces:?}");
}

#[test]
fn a_run_is_repeated_by_its_seed_and_its_count_on_any_threads() {
    let run = |more: &[&str]| {
        let call = ["value", "-", "--nodes", "20", "--format", "json", "--summary"];
        betza_with_input(&[&call, more].concat(), HOBBLED).success()
    };
    let timed = run(&["--seconds", "1.5", "--games", "200", "--seed", "5", "--threads", "3"]);
    let games = objects(&timed).pop().unwrap()["games"].to_string();
    assert_eq!(timed, run(&["--games", &games, "--seed", "5", "--threads", "1"]));
    let pieces = |seed| objects(&run(&["--games", "16", "--seed", seed]))[..5].to_vec();
    assert_ne!(pieces("5"), pieces("6"));
}

#[test]
fn the_saved_games_replay_and_agree_with_the_summary() {
    let folder = TempDir::new().unwrap();
    for (game, games, level_games) in [("chess", 9, 2), ("altorth-loonybird-3p", 2, 1)] {
        let count = games.to_string();
        let call = ["value", game, "--games", &count, "--nodes", "20", "--pgn", "games.pgn"];
        let call = [&call[..], &["--format", "json", "--summary"]].concat();
        let summary = objects(&betza_in(folder.path(), &call, "").success()).pop().unwrap();
        let pgn = read(folder.path().join("games.pgn"));
        assert_eq!(
            (pgn.matches("[Round ").count(), pgn.matches("[FEN ").count()),
            (games, games - level_games)
        );
        let replayed = betza_in(folder.path(), &["replay", game, "games.pgn"], "").exits(0);
        assert!(!replayed.stderr.contains("record-differs"), "{}", replayed.stderr);
        let level =
            Vec::from_iter(pgn.split("[Event ").filter(|it| it.starts_with("\"Self-play\"")));
        let draws = level.iter().filter(|it| it.contains("[Result \"1/2-1/2\"]")).count();
        assert_eq!(
            (&summary["level_games"], &summary["draws"]),
            (&level_games.into(), &(draws as f64 / level_games as f64).into())
        );
    }
}

#[test]
fn a_game_ends_at_its_first_claim_of_any_kind() {
    for when in ["clock reaches 2", "repeated 3 times or clock reaches 2", "last move was moving K"]
    {
        let game = format!(
            "game brief\nboard 8x8\npiece K king = K\nroyal K\nsetup {{ K e1 }}
            claim draw by hurry if {when}"
        );
        let call = ["value", "-", "--games", "1", "--nodes", "20", "--format", "json", "--summary"];
        let summary = objects(&betza_with_input(&call, &game).success()).pop().unwrap();
        assert_eq!(summary["endings"][0][0], "hurry", "{when}");
        assert!(summary["plies"].as_f64().unwrap() <= 2.0, "{when}: {summary}");
    }
}

#[test]
fn what_cannot_be_measured_is_refused() {
    let over = "game over extends chess\nsetup \"k7/8/1Q6/8/8/8/8/7K b\"";
    assert!(betza_with_input(&["value", "-"], over).failure().contains("no-self-play"));
    assert!(
        betza(&["value", "chess", "--pgn", "no/such/file"]).failure().contains("unwritable-file")
    );
    for wrong in [["--seconds", "0"], ["--seconds", "NaN"], ["--games", "0"], ["--pgn", "-"]] {
        betza(&[&["value", "chess"], &wrong[..]].concat()).exits(2);
    }
}

#[test]
fn the_estimate_follows_what_a_piece_can_do() {
    let estimate = |piece: &str| {
        let definition = Source::piece(piece, "8x8").load().into_result().unwrap();
        betza::value::estimates(&definition).unwrap()[0]
    };
    for rising in [["nN", "N", "NN"], ["mR", "cR", "R"], ["gQ", "B", "Q"], ["A", "F", "K"]] {
        assert!(rising.map(estimate).is_sorted_by(|a, b| a < b), "{rising:?}");
    }
    assert_eq!(estimate("FyafsF"), estimate("[F?R]"));
    let explained = objects(&betza(&["explain", "chess", "--format", "json"]).success());
    assert!((explained[3]["estimate"].as_f64().unwrap() - estimate("R")).abs() < 0.01);
    assert!(explained[5]["estimate"].is_null());
}
