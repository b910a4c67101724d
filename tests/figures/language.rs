//! The `figure` statement, and a diagram's images.

use betza::{Format, Source};

use super::{drawing, game, start};
use crate::common::betza_in;

const CHOSEN: &str = "game chosen extends chess
figure R as Griffin
figure N as emblem
figure B P as letters
figure Q as lion+rook
";

fn names(game: &betza::Definition) -> String {
    Vec::from_iter(game.artwork().into_iter().map(|it| it.name)).join(", ")
}

#[test]
fn a_file_chooses_and_its_export_keeps_that() {
    let chosen = game(CHOSEN);
    assert_eq!(names(&chosen), "letters, emblem, letters, griffon, lion + rook, king");
    assert_eq!(drawing(&chosen, "P").letters.as_deref(), Some("P"));
    let text = String::from_utf8(chosen.export(Format::Betza).into_result().unwrap()).unwrap();
    assert!(text.contains("figure P B as letters\n"), "{text}");
    assert_eq!(game(&text).artwork(), chosen.artwork());
}

#[test]
fn choices_are_inherited_and_formatted() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("base.betza"), CHOSEN).unwrap();
    let figures = |more: &str| {
        std::fs::write(
            folder.path().join("heir.betza"),
            format!("game heir extends \"base.betza\"\n{more}"),
        )
        .unwrap();
        let text =
            betza_in(folder.path(), &["compile", "heir.betza", "--emit", "betza"], "").success();
        Vec::from_iter(text.lines().filter_map(|line| line.strip_prefix("figure "))).join("; ")
    };
    let all = "P B as letters; N as emblem; R as griffon; Q as lion + rook";
    assert_eq!(figures(""), all);
    assert_eq!(figures("piece R rook = R4"), all);
    assert_eq!(figures("figure N as camel"), all.replace("emblem", "camel"));
    assert_eq!(figures("piece R cannon"), all.replace("R as griffon; ", ""));
    assert_eq!(figures("without figure"), "");
    let tidy = betza_in(folder.path(), &["fmt", "-"], CHOSEN.replace(" as ", "   as ")).success();
    assert_eq!(tidy, CHOSEN.replace('+', " + "));
}

#[test]
fn an_unknown_figure_is_pointed_at() {
    let cases = [
        ("grifon", "did you mean: `griffon`"),
        ("rook + emblem", "the choices are: king"),
        ("plinth", "`plinth`"),
    ];
    for (words, help) in cases {
        let text = format!("game g extends chess\nfigure R as {words}");
        let error = Source::text(text).load().into_result().unwrap_err();
        assert_eq!(error.findings().len(), 1);
        assert_eq!(error.findings()[0].code(), "unknown-figure");
        assert!(error.to_string().contains(help), "{error}");
    }
}

#[test]
fn the_keyword_stays_free_as_a_name_and_in_prose() {
    let old = game(
        "game figure extends chess\npiece F figure = WF\nzone figure = a3\ngroup all = figure N\n\
         promote P to figure\nsetup { F a3 }\nFigure 2 shows the array.",
    );
    assert_eq!(drawing(&old, "figure").name, "man");
    assert_eq!(drawing(&game("piece F figure = WF\nFigure figure as duck"), "F").name, "duck");
}

#[test]
fn the_image_of_a_diagram_is_a_hint() {
    let text = "files=8 ranks=8\nwarlord:W:BN:dragon:c1\nsage:S:BN:no-such-image:d1\nknight:N:N:camel:b1\nking:K:K:king:e1";
    let game = Source::text(text).load().into_result().unwrap();
    assert_eq!(names(&game), "dragon, archbishop, camel, king");
}

#[test]
fn letters_stay_text() {
    let game = game("piece \"\\u{3c}b>\" tag = W\nfigure tag as letters\nsetup { tag a1 }");
    let svg = start(&game).to_svg();
    assert!(svg.contains(">&lt;b&gt;</text>") && !svg.contains("<b>"), "{svg}");
}
