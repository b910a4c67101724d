//! What the lints of a string offer, and where they stop.

use crate::common::betza;

fn findings(arguments: &[&str]) -> String {
    betza(&[&["check", "--format", "json", "--piece"], arguments].concat()).success()
}

#[test]
fn a_better_spelling_is_the_same_piece_on_the_authors_board() {
    assert!(findings(&["R20", "--board", "12x12"]).contains(r#""replacement":"R""#));
    let large = findings(&["R20", "--board", "30x30"]);
    assert!(
        large.contains("dialects-disagree") && large.contains(r#""suggestion":null"#),
        "{large}"
    );
}

#[test]
fn unloading_is_idle_without_a_capture() {
    assert!(findings(&["umW"]).contains("`u` has no effect"));
    assert_eq!(findings(&["ucW"]), "");
}

#[test]
fn lints_that_stop_short_say_so() {
    assert!(findings(&["aaaaaaaaaaaaaaaaaaaaQ"]).contains("lint-limit"));
    for text in ["(a)N", "nN4", "KNADcaKmcabK", "qNzB"] {
        assert!(!findings(&[text]).contains("lint-limit"), "{text}");
    }
}

/// The codes of the findings about a game on a small board, but for the audit of its opening.
fn of_game(statements: &str) -> Vec<&'static str> {
    let text = format!("game small\nboard 4x4\n{statements}\n");
    let (sources, mut found) = (&mut Default::default(), betza_dsl::Diagnostics::default());
    let (options, files) = (&Default::default(), &mut betza_compiler::read::NoFiles);
    betza_analysis::check::check(sources, "game", text.as_bytes(), options, files, &mut found);
    let codes = found.into_sorted().into_iter().map(|finding| finding.code);
    codes.filter(|code| !code.starts_with("opening-")).collect()
}

#[test]
fn a_game_that_says_how_it_is_won_needs_no_royal() {
    let game = "piece K king = K\nsetup { K a1 }";
    assert_eq!(of_game(game), ["no-royal"]);
    assert_eq!(of_game(&format!("{game}\nlose if has no K")), [""; 0]);
    let walled = format!("{game}\npiece W wall = nothing\nneutral W\nplace W from the board");
    assert_eq!(of_game(&format!("{walled}\nlose if stalemated")), [""; 0]);
}

#[test]
fn a_cell_is_no_dead_end_if_a_rule_has_a_use_for_it() {
    let game =
        "piece K king = K\nroyal K\npiece P pawn = fW\npiece F ferz = F\nsetup { K a1  P c1 }";
    assert_eq!(of_game(game), ["dead-end"]);
    let uses = [
        "win if has P in last rank",
        "may promote P to F in place",
        "remove the mover after P to last rank",
    ];
    for statement in uses {
        assert_eq!(of_game(&format!("{game}\n{statement}")), [""; 0], "{statement}");
    }
}
