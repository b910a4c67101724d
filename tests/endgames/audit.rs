//! The notes of `check` on the opening array.

use betza::{Severity, Source};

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
fn chess_has_only_its_rooks() {
    let findings = Source::built_in("chess").check();
    assert_eq!(Vec::from_iter(findings.iter().map(|it| it.code())), ["undefended-piece"]);
    assert_eq!(findings[0].message(), "white has pieces that nothing defends: rook a1 h1");
}

#[test]
fn capablancas_pawn_is_loose() {
    let found = sentences(&Source::built_in("capablanca"), "undefended-piece");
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
    let game = from("3rk3/8/8/8/8/8/3P4/1n2K2R w - - 0 1");
    let (captures, checks) =
        (sentences(&game, "opening-capture"), sentences(&game, "opening-check"));
    assert!(
        captures.iter().any(|it| it.ends_with("allows d8-d4, which captures the undefended pawn"))
    );
    assert!(captures.iter().any(|it| it.contains("threatens h1-b1")), "{captures:?}");
    assert_eq!(checks[0], "the first move can be h1-h8, which gives check");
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
    assert_eq!(sentences(&game, "audit-limit").len(), 1);
}
