//! `betza fmt` and `betza translate`.

use std::fs;

use crate::common::{betza, betza_in, betza_with_input};

const UNTIDY: &str = "# Mine.\ngame   mine extends chess\npiece  A amazon=QN   # strong\n";

#[test]
fn fmt_rewrites_a_file_and_keeps_its_comments() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mine.betza");
    fs::write(&file, UNTIDY).unwrap();
    let fmt = |arguments: &[&str]| betza_in(folder.path(), &[&["fmt"], arguments].concat(), "");

    assert!(fmt(&["--check", "mine.betza"]).failure().contains("mine.betza:2:1"));
    assert_eq!(fs::read_to_string(&file).unwrap(), UNTIDY);

    assert_eq!(fmt(&["mine.betza"]).success(), "");
    let tidy = fs::read_to_string(&file).unwrap();
    assert!(tidy != UNTIDY && tidy.contains("# Mine.") && tidy.contains("# strong"), "{tidy}");
    fmt(&["--check", "mine.betza"]).success();
    assert_eq!(betza_with_input(&["fmt", "-"], UNTIDY).success(), tidy);
}

#[test]
fn fmt_leaves_a_faulty_or_foreign_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in
        [("broken.betza", "game  mine\nboard {\n"), ("variants.ini", "[mine:chess]\nmaxRank=9\n")]
    {
        fs::write(folder.path().join(name), text).unwrap();
        assert!(betza_in(folder.path(), &["fmt", name], "").failure().contains("error["));
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), text);
    }
}

#[test]
fn fmt_goes_on_after_a_faulty_string() {
    let output = betza(&["fmt", "WW", "P", "FF"]).exits(1);
    assert_eq!(output.stdout, "R\nB\n");
}

#[test]
fn fmt_reads_a_string_for_its_board_and_dialect() {
    assert_eq!(betza(&["fmt", "fRbsR", "z{60}W", "--board", "hex6"]).success(), "fbsR\nz{60}R\n");
    assert_eq!(betza(&["fmt", "JWF", "--dialect", "xboard"]).success(), "KC\n");
}

#[test]
fn a_translation_may_depend_on_the_board() {
    let translate = ["translate", "R10", "--to", "fairy-stockfish"];
    betza(&translate).failure();
    assert_eq!(betza(&[&translate[..], &["--board", "8x8"]].concat()).success(), "R\n");
}

#[test]
fn a_lossy_translation_says_what_it_lost() {
    let output =
        betza(&["translate", "WoF", "--to", "fairy-stockfish", "--lossy", "--format", "json"]);
    assert!(output.stderr.starts_with("warning[untranslatable]"));
    let json: serde_json::Value = serde_json::from_str(&output.success()).unwrap();
    assert!(json["string"] == "W" && json["lost"].as_str().unwrap().contains("`o`"), "{json}");
}
