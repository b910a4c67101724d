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
