//! Games written in the language, and read back.

use std::path::Path;

use betza_compiler::compile;
use betza_compiler::definition::Definition;
use betza_compiler::read::{self, language};
use betza_dsl::{Diagnostics, Sources};
use betza_export::Losses;
use betza_runtime::Side;
use betza_runtime::data::{Condition, GameRule, Rule};

use super::{assert_same_play, built_in, check};
use crate::common::{files, read, repository, shared};

#[track_caller]
fn round_trip(definition: &Definition) -> Definition {
    round_trip_to(2, definition)
}

#[track_caller]
fn round_trip_to(depth: usize, definition: &Definition) -> Definition {
    let mut losses = Losses::default();
    let text = betza_export::language::write(definition, &mut losses);
    assert!(losses.is_empty(), "{text}");
    assert_eq!(language::format(&text).as_ref(), Some(&text));
    assert!(language::looks_like(&text), "{text}");
    let checked = check(&text);
    let again = checked.game.unwrap_or_else(|| panic!("{}\n{text}", checked.rendered));
    let game = compile::game(definition, &mut Diagnostics::default()).unwrap();
    assert_eq!(game.start().fen(), again.start().fen());
    assert_eq!(game.start().perft(depth), again.start().perft(depth), "{text}");
    assert_same_play(&game, &again, 60);
    checked.definition.unwrap()
}

fn load(path: &Path, variant: Option<&str>) -> Option<Definition> {
    load_bytes(&std::fs::read(path).unwrap(), variant)
}

fn load_bytes(bytes: &[u8], variant: Option<&str>) -> Option<Definition> {
    let options = read::Options { variant: variant.map(str::to_owned), ..Default::default() };
    let (mut sources, mut found) = (Sources::default(), Diagnostics::default());
    read::file(&mut sources, "game", bytes, &options, &mut read::NoFiles, &mut found)
}

#[test]
fn built_in_games_play_the_same() {
    // Between them these have every kind of board and rule in the library.
    let games = "grand janggi minishogi crazyhouse chess68 circular raumschach three-player \
                 altorth-liu-taijitu altorth-loonybird-3p altorth-crooked-line";
    for name in games.split(' ') {
        let definition = built_in(name);
        let again = round_trip(&definition);
        assert_eq!(again.board.topology(), definition.board.topology(), "{name}");
    }
}

#[test]
fn the_whole_language_plays_the_same() {
    round_trip(super::files::kept().definition.as_ref().unwrap());
}

#[test]
fn diagrams_and_variants_ini_play_the_same() {
    for path in files(&repository("examples/diagrams"), "txt") {
        round_trip(&load(&path, None).unwrap());
    }
    let sections = files(&repository("tests/data"), "ini");
    assert!(!sections.is_empty());
    for path in sections {
        for line in read(&path).lines() {
            if let Some(section) = line.strip_prefix('[') {
                round_trip(&load(&path, section.split([':', ']']).next()).unwrap());
            }
        }
    }
}

#[test]
#[ignore = "reads ../shared"]
fn published_diagrams_play_the_same() {
    let diagrams = files(&shared("conformance/diagrams"), "txt");
    let loaded: Vec<_> = diagrams
        .iter()
        .filter_map(|path| load(path, None).or_else(|| load(path, Some("1"))))
        .collect();
    assert!(loaded.len() > diagrams.len() / 2);
    for definition in &loaded {
        round_trip(definition);
    }
}

/// Writes each section of a variants.ini that can be read, and gives their number.
fn round_trip_sections(text: &str) -> usize {
    let names = text.lines().filter_map(|line| line.strip_prefix('[')?.split([':', ']']).next());
    let games = names.filter_map(|name| load_bytes(text.as_bytes(), Some(name)));
    games.inspect(|definition| drop(round_trip_to(1, definition))).count()
}

#[test]
fn the_engine_s_variants_play_and_end_the_same() {
    // Between them these have every kind of rule that a parent has.
    let parents = "atomic seirawan duck janggi xiangqi makruk sittuyin kyotoshogi spartan \
                   racingkings 3check antichess shatranj ataxx flipello amazons placement \
                   janggimodern";
    let section = |parent| format!("[my-{parent}:{parent}]\n");
    let text: String = parents.split_whitespace().map(section).collect();
    assert_eq!(round_trip_sections(&text), text.lines().count());
}

#[test]
#[ignore = "reads ../shared"]
fn published_sections_play_and_end_the_same() {
    let parents = read(repository("compiler/src/read/ini/parents.ini"));
    let names = parents.lines().filter_map(|it| it.strip_prefix('[')?.split([':', ']']).next());
    let children = names.map(|parent| format!("[my-{parent}:{parent}]\n")).collect();
    let published = files(&shared("conformance/published-ini"), "ini").into_iter().map(read);
    for text in published.chain([children]) {
        let count = round_trip_sections(&text);
        println!("{count} sections");
        assert!(count > 0);
    }
}

#[test]
fn a_condition_that_is_too_deep_to_read_is_refused() {
    let mut definition = built_in("chess");
    let last = |inner, _| Condition::Last(Box::new(inner));
    let when = (0..31).fold(Condition::Captures, last);
    definition.rules.add_to_game(GameRule::Must { side: Side::WHITE, when }, definition.span);
    let mut losses = Losses::default();
    betza_export::language::write(&definition, &mut losses);
    assert!(!losses.is_empty());
}

#[test]
fn a_promotion_that_asks_for_drops_in_vain_gains_none() {
    let text = "board 3x3\npiece A a = W\npiece B b = F\nmay promote A to B on c3\n\
                captures go to captor\ndrop A\nsetup \"a2/3/A2[A] w\"";
    let mut definition = check(text).definition.unwrap();
    let when = Condition::Any(vec![Condition::Drops, Condition::Captures]);
    let rule = Rule { when, ..definition.rules.rules[0].clone() };
    definition.rules.add(rule, definition.span);
    round_trip(&definition);
}

#[test]
fn odd_names_stay_text() {
    let odd = [
        "*/ x",
        "\"]",
        "a\nb # c",
        "to",
        "Any",
        "last",
        "&amp; <br>",
        "“\\u{41}”\u{200b}",
        "12",
        "} ; {",
        "e4",
        "é",
    ];
    for names in odd.chunks(6) {
        let mut definition = built_in("chess");
        definition.name = names.concat();
        definition.sides[1].name = names[0].to_owned();
        for (piece, name) in definition.pieces.iter_mut().zip(names) {
            piece.name = (*name).to_owned();
        }
        let again = round_trip(&definition);
        assert_eq!((&again.name, &again.sides), (&definition.name, &definition.sides));
        assert_eq!(again.pieces.iter().map(|piece| &piece.name).collect::<Vec<_>>(), names);
    }
}

#[test]
fn types_may_share_their_ids_and_names() {
    let mut definition = built_in("chess");
    for (piece, id) in definition.pieces.iter_mut().zip(["On", "B", "B", "a1", "Or", "K"]) {
        (piece.id, piece.name) = (id.to_owned(), "K".to_owned());
    }
    round_trip(&definition);
}

#[test]
fn a_start_with_en_passant_is_kept() {
    let text = "game ep extends chess\nsetup \"r3k2r/8/8/3pP3/8/8/8/R3K2R w Kq d6 0 7\"";
    round_trip(&check(text).definition.unwrap());
}

#[test]
fn a_start_in_fen_keeps_which_pieces_have_moved() {
    let text = "game ep extends chess\nsetup \"4k3/8/8/8/8/8/PP6/4K3 w - - 3 7 unmoved=a2\"";
    let again = round_trip(&check(text).definition.unwrap());
    assert_eq!(again.start.unmoved.len(), 1);
}
