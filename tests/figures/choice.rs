//! Which drawing a piece gets when its file does not say.

use std::collections::HashSet;

use betza::picture::Artwork;
use betza::{Definition, Source};

use super::{built_in, drawing, game, piece};

fn assert_all_differ(game: &Definition, name: &str) {
    let artwork = game.artwork();
    assert_eq!(artwork.len(), game.pieces().len(), "{name}");
    for (at, one) in artwork.iter().enumerate() {
        let is_alike =
            |other: &Artwork| (&one.strokes, &one.letters) == (&other.strokes, &other.letters);
        assert!(!artwork[..at].iter().any(is_alike), "{name}: type {at}");
    }
}

fn is_marked(artwork: &Artwork) -> bool {
    artwork.strokes.iter().any(|stroke| stroke.paint == "mark")
}

#[test]
fn the_types_of_every_built_in_game_differ_and_need_no_font() {
    for &name in betza_library::GAMES.iter().chain(betza_library::PIECES) {
        let game = built_in(name);
        assert_all_differ(&game, name);
        for artwork in game.artwork().into_iter().filter(|_| betza_library::GAMES.contains(&name)) {
            assert_eq!(artwork.letters, None, "{name}");
        }
    }
}

#[test]
fn games_get_the_figures_that_their_players_expect() {
    let cases = [
        ("chess", "P pawn, N knight, B bishop, R rook, Q queen, K king"),
        ("xiangqi", "P pawn, N knight, B elephant, R rook, A ferz, C cannon, K king"),
        ("shogi", "P pawn, N knight, L lance, S silver, G gold, +P gold, +R dragon-king"),
        ("makruk", "P pawn, N knight, S silver, R rook, M ferz, K king"),
        ("spartan", "W archbishop, G dragon-king, C dabbaba + wazir, L emblem"),
        ("courier", "B bishop, M man, W wazir, F ferz"),
        ("raumschach", "U unicorn, P pawn"),
        ("chu-shogi", "N lion, +O lion, +G rook, M emblem, +C emblem"),
        ("duck", "D duck, K king"),
    ];
    for (name, pieces) in cases {
        let game = built_in(name);
        for (id, figure) in pieces.split(", ").map(|it| it.split_once(' ').unwrap()) {
            assert_eq!(drawing(&game, id).name, figure, "{name}: {id}");
        }
    }
}

#[test]
fn a_string_is_known_by_its_moves_in_any_spelling() {
    let cases = [
        ("8x8", "FyafsF [F?R] t[FR]", "griffon"),
        ("8x8", "Q RB WWFF K0 QW", "queen"),
        ("8x8", "N (2,1) afsW", "knight"),
        ("8x8", "NB BN", "archbishop"),
        ("8x8", "fmWfceFifmnD fmWfcF", "pawn"),
        ("8x8", "KisO2 KisO3", "king"),
        ("8x8", "NC CN", "camel + knight"),
        ("8x8", "R4 mR nH fRbB mNcB mQucQ NCZ", "emblem"),
        ("hex6", "R", "rook"),
        ("hex6", "fmWfscW", "pawn"),
        ("5x5x5", "(1,1,1)0", "unicorn"),
    ];
    for (board, strings, figure) in cases {
        for string in strings.split(' ') {
            assert_eq!(piece(string, board).artwork()[0].name, figure, "{string}");
        }
    }
}

#[test]
fn an_emblem_follows_the_moves_and_not_the_spelling() {
    let emblem = |string| piece(string, "8x8").artwork().remove(0).strokes;
    assert_eq!(emblem("fRbB"), emblem("bFFfWW"));
    assert_eq!(emblem("[D?B]"), emblem("DmpafyafsW"));
    let others = ["fRbB", "bRfB", "mfRbB", "cfRbB", "fR2bB", "fWbB", "fpRbB", "zB", "zR", "qN"];
    let paths = others.map(|string| Vec::from_iter(emblem(string).into_iter().map(|it| it.path)));
    assert_eq!(HashSet::<_>::from_iter(&paths).len(), others.len());
}

#[test]
fn every_emblem_of_the_library_is_made_of_numbers_within_its_roundel() {
    let mut seen = 0;
    for name in betza_library::PIECES {
        let emblems = built_in(name).artwork().into_iter().filter(|it| it.name == "emblem");
        let strokes = emblems.flat_map(|it| it.strokes);
        for stroke in
            strokes.filter(|it| it.transform.as_ref().is_some_and(|it| it.contains("matrix(1.5")))
        {
            let numbers = stroke.path.split(|it| "MLZah ".contains(it)).filter(|it| !it.is_empty());
            let mut numbers = numbers.map(|number| number.parse::<f64>().unwrap());
            assert!(numbers.all(|it| it.abs() < 11.5), "{}", stroke.path);
            seen += 1;
        }
    }
    assert!(seen > 100);
}

#[test]
fn a_promoted_type_shows_that_it_is_one() {
    let (shogi, house) = (built_in("shogi"), built_in("crazyhouse"));
    assert!(is_marked(&drawing(&shogi, "+R")) && !is_marked(&drawing(&shogi, "G")));
    assert!(is_marked(&drawing(&house, "promoted-queen")) && !is_marked(&drawing(&house, "queen")));
    // Four types move as a gold, so each shows what it was.
    let paths = |id| Vec::from_iter(drawing(&shogi, id).strokes.into_iter().map(|it| it.path));
    assert!(paths("L").iter().chain(&paths("G")).all(|path| paths("+L").contains(path)));
}

#[test]
fn the_namesake_keeps_the_plain_figure() {
    let game = game("piece A runner = B\npiece B bishop\npiece Z crooked-bishop");
    let plain = piece("B", "8x8").artwork().remove(0);
    assert_eq!(drawing(&game, "B"), plain);
    assert!(drawing(&game, "A").strokes.starts_with(&plain.strokes));
    assert_all_differ(&game, "bishops");
    let lone = super::game("piece Z crooked-bishop");
    assert_ne!(drawing(&lone, "Z").strokes, plain.strokes);
}

#[test]
fn many_equal_types_end_in_letters() {
    let text =
        format!("files=16 ranks=8 royal=1\nking:K:K:king:a1\n{}", "rook:R:R:rook:\n".repeat(12));
    let game = Source::text(text).load().into_result().unwrap();
    assert_all_differ(&game, "rooks");
    let names = Vec::from_iter(game.artwork().into_iter().map(|it| it.letters.unwrap_or(it.name)));
    assert_eq!(names[4..6], ["rook", "emblem"]);
    assert_eq!(names[9..], ["R", "R2", "R3", "R4"]);
}
