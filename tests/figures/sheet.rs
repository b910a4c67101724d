//! The library's file of figures, and the sheet of them in the manual.

use betza::picture::{Artwork, Stroke};
use betza_compiler::definition::figures;

use super::{game, piece};
use crate::common::{read, repository};

const COLUMNS: usize = 8;
const SAMPLES: [&str; 10] =
    ["NC", "ZQ", "fRbB", "FsbW", "NAD", "mNcR", "zB", "[D?B]", "fhNsbWbF", "mBcpB"];

#[test]
fn the_file_of_figures_is_well_formed() {
    for line in betza_library::FIGURES.lines().filter(|it| !it.is_empty() && !it.starts_with('#')) {
        let (word, rest) = line.trim().split_once(' ').unwrap();
        let mut words = rest.split(' ');
        let is_sound = match word {
            "figure" => figures::named(rest) == Some(rest),
            "part" => figures::named(rest).is_none(),
            "use" => figures::drawing(words.next().unwrap()).is_some(),
            "pair" => words.filter_map(figures::named).count() == 2,
            "names" => words
                .clone()
                .all(|name| figures::named(name) == words.clone().find_map(figures::named)),
            "moves" => true,
            "body" | "line" | "ink" | "mark" => {
                rest.chars().all(|it| "MLHVCQAaZ0123456789.- ".contains(it))
            }
            _ => false,
        };
        assert!(is_sound, "{line}");
    }
}

#[test]
fn each_string_of_a_figure_gets_that_figure() {
    for figure in figures::all() {
        for string in figure.words("moves") {
            let gets = |board| {
                let piece = betza::Source::piece(string, board).load().into_result();
                piece.is_ok_and(|piece| piece.artwork()[0].name == figure.name)
            };
            assert!(["8x8", "hex6", "5x5x5"].into_iter().any(gets), "{}: {string}", figure.name);
        }
    }
}

/// It is drawn from the public data, as the manual tells others to.
fn sheet(entries: &[(&str, Artwork)]) -> String {
    let path = |Stroke { path, paint, transform, .. }: &Stroke| {
        let paint = match *paint {
            "body" => r##"stroke="#1b1814" stroke-width="1.5""##,
            "line" => r#"fill="none" stroke="currentColor" stroke-width="1.3""#,
            _ => r#"fill="currentColor""#,
        };
        let transform = transform.iter().map(|it| format!(r#" transform="{it}""#));
        format!(r#"<path d="{path}" {paint}{}/>"#, String::from_iter(transform))
    };
    let entry = |(at, (name, artwork)): (usize, &(&str, Artwork))| {
        let (x, y) = (62 + at % COLUMNS * 108, 38 + at / COLUMNS * 76);
        let paths = String::from_iter(artwork.strokes.iter().map(path));
        format!(
            r##"<g transform="translate({x} {y})"><defs><g id="f{at}">{paths}</g></defs>
<path d="M-48-24h48v48h-48z" fill="#d5bf9a"/><path d="M0-24h48v48h-48z" fill="#f6edda"/>
<use href="#f{at}" x="-24" fill="#fff" color="#26221c"/><use href="#f{at}" x="24" fill="#3b3732" color="#f4efe4"/>
<text y="39">{name}</text></g>
"##
        )
    };
    let (width, height) = (16 + COLUMNS * 108, 16 + entries.len().div_ceil(COLUMNS) * 76);
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" stroke-linejoin="round" stroke-linecap="round" font-family="Helvetica, Arial, sans-serif" font-size="13" text-anchor="middle">
<rect width="100%" height="100%" rx="8" fill="#fffdf8"/>
{}</svg>
"##,
        String::from_iter(entries.iter().enumerate().map(entry))
    )
}

#[test]
fn the_sheet_in_the_manual_is_fresh() {
    let chosen =
        |name| game(&format!("piece X any-piece = W\nfigure X as {name}")).artwork().remove(0);
    let figures = figures::all().map(|figure| (figure.name, chosen(figure.name)));
    let samples = SAMPLES.map(|string| (string, piece(string, "8x8").artwork().remove(0)));
    let svg = sheet(&Vec::from_iter(figures.chain(samples)));
    let path = repository("docs/images/figures.svg");
    if std::env::var_os("BETZA_BLESS").is_some() {
        std::fs::write(&path, &svg).unwrap();
    }
    assert!(read(&path) == svg, "docs/images/figures.svg is stale; run this with BETZA_BLESS=1");
}
