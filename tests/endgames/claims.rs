//! `expect endgame`

use betza::{Severity, Source};

const GAME: &str = "game g extends chess\n";

/// Each error's code, the text that it points at, and its cure.
fn errors(lines: &str) -> Vec<(String, String, Option<String>)> {
    let text = format!("{GAME}{lines}");
    let errors =
        Source::text(&text).check().into_iter().filter(|it| it.severity() == Severity::Error);
    let parts = |error: betza::Finding| {
        let (place, cure) =
            (error.place().unwrap(), error.cures().first().map(|it| it.replacement.clone()));
        (error.code().to_owned(), text[place.offset..place.end_offset].to_owned(), cure)
    };
    errors.map(parts).collect()
}

#[test]
fn true_claims_hold() {
    let lines = r#"expect endgame "K R v K" forced and positions 175168, wins 175168, longest 16, mates 216
        expect endgame "king pawn v king" wins 76.5% wins 77% wins 76.509%
        expect endgame "KNvK" impossible, wins 0%"#;
    assert_eq!(errors(lines), []);
}

#[test]
fn each_false_claim_is_told_with_the_truth() {
    let found = errors(
        r#"expect endgame "K R v K" needs help, positions 1, wins 99.9%, longest 15, mates 2"#,
    );
    let wrong =
        [("needs help", "forced"), ("1", "175168"), ("99.9%", "100%"), ("15", "16"), ("2", "216")];
    assert_eq!(
        found,
        wrong.map(|(at, cure)| ("unmet-expectation".into(), at.into(), Some(cure.into())))
    );
}

#[test]
fn a_claim_that_cannot_be_tested_is_an_error() {
    assert_eq!(
        errors(r#"expect endgame "K Z v K" forced"#),
        [("bad-material".into(), "Z".into(), None)]
    );
    assert_eq!(errors(r#"expect endgame "KQRvKRB" forced"#)[0].0, "endgame-limit");
    assert_eq!(errors(r#"expect endgame "K R v K" soon"#)[0].0, "syntax");
}

#[test]
fn the_new_words_are_still_names() {
    let lines = "piece E endgame = N\npiece F forced = W\npiece L longest = F
        expect endgame at a1 reaches 2\nexpect forced at a1 reaches 2\nexpect longest keeps colour";
    assert_eq!(errors(lines), []);
}
