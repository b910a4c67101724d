//! `betza show`, and the pictures behind it.

use betza_analysis::draw::{self, Gait, Picture};
use betza_analysis::probe::{Probe, Scene};
use betza_compiler::definition::Definition;
use betza_runtime::{PieceType, Side};

use super::{board, piece};
use crate::common::{Random, betza, command, read, repository, seeds};

#[test]
fn the_playable_marks_are_the_moves() {
    let pieces =
        ["[F?R]", "mRcpR", "KNADcaKmcabK", "zBnN", "fmWfcFifmnD", "mQucQ", "(a)2NgQ", "dWjR"];
    for seed in seeds(48) {
        let random = &mut Random::new(seed);
        let board = board(random.pick(&["6x6", "5x6:cylinder", "5x5:mobius"]));
        let moves = piece(pieces[seed as usize % pieces.len()], board.lattice());
        let mut cells = board.everywhere();
        random.shuffle(&mut cells);
        let (side, unmoved) = (Side(random.below(2) as u8), random.percent(50));
        let scene = Scene {
            at: cells[0],
            side,
            unmoved,
            friends: cells[1..4].to_vec(),
            foes: cells[4..10].to_vec(),
        };
        let game = Definition::of_piece(moves.clone(), board.clone());
        let marks = draw::piece(&game, PieceType(0), &scene).unwrap().marks;
        let marks = marks.into_iter().filter(|mark| mark.playable);
        let mut drawn: Vec<_> = marks.map(|mark| (mark.to, mark.victims, mark.unload)).collect();
        drawn.sort();
        let found = Probe::new(&moves, &board).unwrap().moves(&scene).unwrap();
        let found: Vec<_> =
            found.into_iter().map(|one| (one.to, one.victims, one.unload)).collect();
        assert_eq!(drawn, found, "seed {seed}: {}", moves.text);
    }
}

fn picture(text: &str, foes: &[&str]) -> Picture {
    let board = board("8x8");
    let cell = |name: &str| board.cell(name).unwrap();
    let scene = Scene {
        at: cell("d4"),
        foes: foes.iter().copied().map(cell).collect(),
        ..Scene::default()
    };
    let game = Definition::of_piece(piece(text, board.lattice()), board.clone());
    draw::piece(&game, PieceType(0), &scene).unwrap()
}

#[test]
fn a_mark_has_its_paths_and_its_terms() {
    let picture = picture("zB D cpR", &["c4"]);
    let name = |cell| picture.tile(cell).unwrap().name.as_str();
    let told = |to: &str| {
        let mark = picture.marks.iter().find(|mark| name(mark.to) == to).unwrap();
        let cells = |path: &Vec<draw::Waypoint>| path.iter().map(|at| name(at.cell)).collect();
        let mut paths: Vec<String> = mark.paths.iter().map(cells).collect();
        paths.sort();
        (mark.gait, paths.join(" "), Vec::from_iter(mark.terms.iter().map(|term| term.start)))
    };
    assert_eq!(told("e5"), (Gait::Step, String::new(), vec![0]));
    assert_eq!(told("d6"), (Gait::Leap, " c5 e5".to_owned(), vec![0, 3]));
    assert_eq!(told("d8"), (Gait::Path, "c5d6c7 e5d6e7".to_owned(), vec![0]));
    assert_eq!(told("a4"), (Gait::Hop, "c4b4".to_owned(), vec![5]));
}

#[test]
fn names_stay_text() {
    let mut picture = picture("N", &[]);
    let name = "</text><script>&\u{1b}[2J\u{0}";
    picture.title = name.to_owned();
    picture.notes.push(name.to_owned());
    picture.labels[0].text = name.to_owned();
    picture.figures[0].id = name.to_owned();
    let svg = picture.clone().with_letters().to_svg();
    assert_eq!(svg.matches("&lt;/text&gt;&lt;script&gt;&amp;").count(), 4);
    for text in [svg, picture.to_text(false)] {
        assert!(!text.contains(|letter: char| letter.is_control() && letter != '\n'));
    }
}

#[test]
fn colour_is_used_only_where_it_is_wanted() {
    let has_colour = |no_color: &str, force: &str| {
        let mut command = command();
        command.args(["show", "N"]).env("NO_COLOR", no_color).env("CLICOLOR_FORCE", force);
        command.output().unwrap().stdout.contains(&0x1b)
    };
    assert!(has_colour("", "1"));
    assert!(!has_colour("1", "1"));
    assert!(!has_colour("", ""));
}

#[test]
fn only_legal_moves_are_shown_in_a_game() {
    let targets = |fen: &str, at: &str| {
        let json =
            betza(&["show", "chess", "--fen", fen, "--at", at, "--format", "json"]).success();
        let json: serde_json::Value = serde_json::from_str(&json).unwrap();
        let marks = json["marks"].as_array().unwrap().iter();
        let mut cells: Vec<_> = marks.map(|mark| mark["to"].as_str().unwrap()).collect();
        cells.sort_unstable();
        cells.join(" ")
    };
    assert_eq!(targets("4k3/8/8/8/4r3/8/4R3/4K3 w - -", "e2"), "e3 e4");
    assert_eq!(targets("4k3/8/8/8/8/8/3PPP2/3QK2R w K -", "e1"), "f1 g1");
    assert_eq!(targets("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "e5"), "d6 e6");
}

#[test]
fn every_kind_of_board_is_drawn() {
    let games = ["omega", "glinski", "raumschach", "circular", "three-player"];
    insta::assert_snapshot!(games.map(|game| betza(&["show", game]).success()).join("\n"));
}

#[test]
fn the_picture_in_the_manual_is_fresh() {
    let call =
        ["show", "griffon", "--at", "d4", "--friends", "c3", "--foes", "e7,g3", "--format", "svg"];
    let (svg, path) = (betza(&call).success(), repository("docs/images/griffon.svg"));
    if std::env::var_os("BETZA_BLESS").is_some() {
        std::fs::write(&path, &svg).unwrap();
    }
    assert!(read(&path) == svg, "docs/images/griffon.svg is stale; run this with BETZA_BLESS=1");
}

#[test]
fn a_file_is_not_given_another_format_than_its_name_says() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("knight.png");
    betza(&["show", "N", "-o", file.to_str().unwrap()]).exits(2);
    assert!(!file.exists());
}
