//! What is shown of the thing under a cursor.

use pulldown_cmark::{Event, Options, Parser, Tag};
use serde_json::json;

use super::client::{Client, GAME, INI, span};
use crate::common::betza_with_input;

fn shown(client: &mut Client, uri: &str, marked: &str) -> String {
    client.at("hover", uri, marked)["contents"]["value"].as_str().unwrap_or_default().to_owned()
}

#[test]
fn a_piece_has_the_words_and_the_sketch_that_explain_gives() {
    let mut client = Client::with(json!({}));
    let hover = client.at("hover", GAME, "piece G griffon = [F?R]\nroyal grif|fon\nwithout");
    assert_eq!(
        (hover["contents"]["kind"].as_str(), &*span(&hover["range"])),
        (Some("plaintext"), "1:6-1:13")
    );
    let text = hover["contents"]["value"].as_str().unwrap();
    assert!(text.starts_with("piece G griffon = [F?R]\n\nSteps one square diagonally;"), "{text}");
    let explained =
        betza_with_input(&["explain", "-", "griffon"], "piece G griffon = [F?R]").success();
    let sketch = text.split("\n\n").find(|part| part.contains("  @  .")).unwrap();
    assert!(explained.contains(sketch), "{sketch}");
}

#[test]
fn each_way_to_mean_a_piece_is_understood_among_faults() {
    let game = "game g extends chess\npiece = =\nzone home = rank 1\npiece Z z = rokk\npiece G bent = [F?R]\n";
    let cases = [
        ("promote P to |G R (", "piece G bent", "orthogonally outward"),
        ("setup {\n  |G a1\n", "piece G bent", "orthogonally outward"),
        ("royal nobody |K", "piece K king", "Steps one square in any direction"),
        ("piece A a = W + (1,|2)0 + [", "(1,2)0", "any number of knight's leaps"),
        ("piece A a = moves as cam|el", "camel = C", "(3,1) leap"),
        ("piece A a = cp{be|nt}", "piece G bent", "orthogonally outward"),
        ("piece R rook = ro|ok + F", "piece R rook   = R\n", "Slides any distance orthogonally"),
        ("piece R tower = F\nforbid ro|ok", "piece R tower", "one square diagonally"),
        ("piece knight = C\nforbid |N", "piece knight = C", "(3,1) leap"),
        ("piece ide|a = F from home", "piece idea", "must start on a1"),
        ("remove any piece within |F after Q", "F\n", "one square diagonally"),
        ("forbid K on ho|me", "zone home = rank 1", ""),
    ];
    let mut client = Client::new();
    for (line, title, words) in cases {
        let text = shown(&mut client, GAME, &format!("{game}{line}"));
        assert!(
            text.starts_with(&format!("```text\n{title}")) && text.contains(words),
            "{line}\n{text}"
        );
    }
    // The inherited rook must not pass for this one.
    assert_eq!(
        shown(&mut client, GAME, &format!("{game}piece R ro|ok = [")),
        "```text\npiece R rook = [\n```"
    );
    assert_eq!(shown(&mut client, GAME, &format!("{game}# a ro|ok")), "");
    assert!(
        shown(&mut client, GAME, "board hex4\npiece A a = fin|ch").starts_with("```text\nfinch = ")
    );
}

#[test]
fn a_piece_of_a_variants_ini_is_shown_as_the_engine_plays_it() {
    let cases = [
        ("[a:chess]\ncustomPiece1 = a:[F?|R]\nmaxRank = none", "Slides any distance orthogonally"),
        ("[a:unknown]\nkni|ght = n", "knight's leap"),
        ("[a:chess]\ncustomPiece1 = a:C\n[b:a]\npromotionPieceTypes = q|a", "(3,1) leap"),
        ("[a:sho|gi]", "lance = l"),
    ];
    let mut client = Client::new();
    for (marked, words) in cases {
        let text = shown(&mut client, INI, marked);
        assert!(text.contains(words), "{marked}\n{text}");
    }
}

#[test]
fn keywords_and_keys_have_their_rows_of_the_manual() {
    let mut client = Client::new();
    assert!(shown(&mut client, GAME, "imp|ort").starts_with("`import FILE...`: Makes"));
    assert!(shown(&mut client, GAME, "zone a = every|where").starts_with("`everywhere`: "));
    let key = shown(&mut client, INI, "[a:chess]\ndoubleStepRegionWh|ite = *3");
    assert!(key.contains("Where pawns double-step") && key.contains("Default: true"), "{key}");
}

#[test]
fn names_stay_text_in_markdown() {
    let name = "*a* ``` <b>[c](d)</b> &amp; _e_";
    let text = format!(
        "piece K \"{name}\" = K\npiece P |p = W # ```\nban P from capturing K\nsetup {{ K a1 P b1 }}"
    );
    let mut client = Client::new();
    for marked in [text.clone(), text.replace('|', "").replace("piece K", "piece |K")] {
        let (markdown, mut seen) = (shown(&mut client, GAME, &marked), String::new());
        for event in Parser::new_ext(&markdown, Options::all() - Options::ENABLE_SMART_PUNCTUATION)
        {
            match event {
                Event::Text(text) => seen += &text,
                Event::Start(Tag::Paragraph | Tag::CodeBlock(_)) | Event::End(_) => {}
                other => panic!("{other:?} in {markdown}"),
            }
        }
        assert!(seen.contains(name), "{markdown}");
    }
}
