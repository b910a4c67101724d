//! `betza spell`

use serde_json::{Value, json};

use crate::common::betza;

fn spell(words: &str) -> crate::common::Output {
    betza(&Vec::from_iter(["spell"].into_iter().chain(words.split(' '))))
}

#[test]
fn offsets_may_be_negative_and_flags_may_stand_anywhere() {
    for (words, string) in [
        ("-1,2", "N"),
        ("--symmetry none -1,-1 -1,1", "lF"),
        ("-1,-1 --symmetry none -1,1", "lF"),
        ("--symmetry mirror -1,2 --board=hex6", "fF"),
        ("--from cannon -- -1,1", "FmRcpR"),
        ("--from WWFF", "Q"),
    ] {
        assert_eq!(spell(words).success(), format!("{string}\n"), "{words}");
    }
    assert!(spell("1,2 --help").success().contains("Strokes:"));
    spell("1,2 --bored hex6").exits(2);
    spell("1,2 --symmetry some").exits(2);
    betza(&["spell"]).exits(2);
}

#[test]
fn json_has_the_strokes_and_the_kept_terms() {
    let output = spell("1,2 2,1:move --from cannon --format json").success();
    let expected = json!({"string": "NmRcpR", "strokes": ["1,2", "0,1..:move"], "kept": ["cpR"]});
    assert_eq!(serde_json::from_str::<Value>(&output).unwrap(), expected);
}

#[test]
fn a_bad_stroke_is_pointed_at() {
    for (words, column, message) in [
        ("1,2 1;2", 5, "`1;2` is not an offset"),
        ("1,2/x", 5, "`x` is not an offset"),
        ("1,2/", 1, "an offset is missing"),
        ("1,1 0,0", 5, "the piece's own cell"),
        ("0,1/0,100", 5, "from -99 to 99"),
        ("1,1,1", 1, "needs a cubic board"),
        ("0,1..x", 6, "`x` is not a range"),
        ("0,1..0", 1, "from 1 to 99"),
        ("0,1:mvoe", 5, "`mvoe` says nothing"),
        ("0,1:", 1, "a word is missing"),
        ("0,1:move:capture", 10, "cannot stand with `move`"),
        ("0,2..:lame", 7, "cannot stand with `..`"),
        ("0,1/1,2:lame", 1, "cannot be lame"),
        ("0,2/0,1..", 1, "cannot come back"),
        ("20,40:lame", 1, "limit of 256 paths"),
        ("1,2/2,2", 1, "no such turn"),
    ] {
        let error = spell(words).failure();
        let is_placed = error.contains(&format!("<offsets>:1:{column}\n"));
        assert!(error.starts_with("error[bad-offset]") && is_placed, "{words}: {error}");
        assert!(error.contains(message), "{words}: {error}");
    }
}
