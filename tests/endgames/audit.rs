//! The notes of `check` on the opening array.

use betza::{Severity, Source};

use crate::common::{betza, betza_with_input};

/// Each sentence of the note with a code.
fn sentences(source: &Source, code: &str) -> Vec<String> {
    let notes = source.check().into_iter().filter(|finding| finding.code() == code);
    let sentences = |note: betza::Finding| {
        assert_eq!(note.severity(), Severity::Note);
        [&[note.message().to_owned()], note.notes()].concat()
    };
    notes.flat_map(sentences).collect()
}

/// Chess from another position.
fn from(fen: &str) -> Source {
    Source::text(format!("game g extends chess\nsetup \"{fen}\""))
}

#[test]
fn chess_has_nothing_to_note() {
    assert_eq!(Source::built_in("chess").check(), []);
}

#[test]
fn the_notes_wait_for_faults_except_in_json_and_go_by_one_name() {
    let game = "game g extends capablanca\nexpect perft 1 = 1";
    let check =
        |flags: &[&str]| betza_with_input(&[&["check", "-"], flags].concat(), game).exits(1);
    let plain = check(&[]);
    assert!(
        !plain.stderr.contains("opening-") && plain.stdout.contains("notes on the opening array")
    );
    assert!(check(&["--format", "json"]).stdout.contains("opening-undefended"));
    assert!(check(&["--deny", "opening"]).stderr.contains("error[opening-capture]"));
    assert!(betza(&["check", "capablanca", "--allow", "opening"]).success().contains("no faults"));
}

#[test]
fn capablancas_pawn_is_loose() {
    let found = sentences(&Source::built_in("capablanca"), "opening-undefended");
    assert!(
        found[0].contains(": pawn i2, rook") && found[1].contains(": pawn i7, rook"),
        "{found:?}"
    );
}

#[test]
fn the_raid_of_confusion_1a_is_gone_in_1b() {
    let captures = |game| sentences(&Source::built_in(game), "opening-capture");
    let raid = "c2-c4, d2-d3 or d2-d4 threatens d1-a7, which captures the undefended pawn";
    assert_eq!(captures("confusion-1a")[0], raid);
    assert!(!captures("confusion-1b").iter().any(|it| it.contains("undefended")));
}

#[test]
fn captures_and_checks_are_made_threatened_or_allowed() {
    let captures = sentences(&from("7k/8/8/8/p7/1p6/P7/7K w - - 0 1"), "opening-capture");
    let checks = sentences(&from("8/8/8/7k/8/8/6P1/K7 w - - 0 1"), "opening-check");
    let wanted = [
        "the first move can be a2-b3, which captures the pawn",
        "a2-b3 allows a4-b3, which captures the undefended pawn",
        "the first move can be g2-g4, which gives check",
        "g2-g3 threatens g3-g4, which gives check",
    ];
    let found = [captures, checks].concat();
    assert!(wanted.iter().all(|it| found.iter().any(|found| found == it)), "{found:?}");
}

#[test]
fn mates_within_two_moves_are_found() {
    let first = |fen| sentences(&from(fen), "opening-mate").into_iter().next();
    assert_eq!(
        first("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1").unwrap(),
        "white can win at once, by a1-a8"
    );
    let morphy = first("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1");
    assert_eq!(morphy.unwrap(), "white can force a win in two moves, from a1-a6");
    let fool = first("rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 1");
    assert_eq!(fool.unwrap(), "g2-g4 lets black win at once, by d8-h4");
    let scholar = first("rnbqkbnr/pppp1ppp/8/4p3/2B1P3/8/PPPP1PPP/RNBQK1NR w KQkq - 0 1");
    assert!(scholar.unwrap().ends_with("-f7, which wins the game"));
    assert_eq!(first("k7/8/8/8/8/8/8/K6R w - - 0 1"), None);
}

#[test]
fn an_audit_that_is_cut_short_says_so() {
    let game = Source::text("game g extends chess\npiece P pawn = mU");
    assert_eq!(sentences(&game, "opening-limit").len(), 1);
}
