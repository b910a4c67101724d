//! Flipping, cropping, captions, letters, and many pictures on one page.

use std::collections::{HashMap, HashSet};

use super::{alone, built_in, piece, start};
use crate::common::betza;

#[test]
fn a_flip_turns_every_kind_of_board_round() {
    for name in ["omega", "glinski", "circular", "three-player"] {
        let picture = start(&built_in(name));
        let flipped = picture.clone().flipped();
        let sums = picture.tiles.iter().zip(&flipped.tiles);
        let sums =
            Vec::from_iter(sums.map(|(a, b)| [0, 1].map(|axis| a.centre[axis] + b.centre[axis])));
        let is_first = |sum: &[f64; 2]| (sum[0] - sums[0][0]).hypot(sum[1] - sums[0][1]) < 0.01;
        assert!(sums.iter().all(is_first), "{name}");
        assert_eq!(flipped.labels.len(), picture.labels.len(), "{name}");
        assert_eq!(flipped.flipped(), picture, "{name}");
    }
}

#[test]
fn a_crop_keeps_what_is_on_its_cells() {
    let picture = alone(&piece("R", "8x8"), "a4").cropped("d5..c3").unwrap();
    let names = Vec::from_iter(picture.tiles.iter().map(|tile| tile.name.as_str()));
    assert_eq!(names, ["c3", "d3", "c4", "d4", "c5", "d5"]);
    assert!(picture.figures.is_empty() && !picture.to_text().contains("the piece"));
    assert_eq!(Vec::from_iter(picture.symbols.iter().map(|it| &it.cell)), ["c4", "d4"]);
    assert_eq!(Vec::from_iter(picture.marks.iter().map(|it| &it.to)), ["c4", "d4"]);
    assert_eq!(picture.marks[0].paths[0][0].cell, "b4");
    assert_eq!(picture.cropped("a1..b2").unwrap_err().findings()[0].code(), "bad-crop");
}

#[test]
fn a_bad_crop_is_an_error() {
    for (range, words) in [
        ("a1", "not a range"),
        ("a1..", "lacks a corner"),
        ("é..a1", "`é` is not a cell"),
        ("a1..b2..c3", "`b2..c3`"),
        ("", "not a range"),
    ] {
        let error = betza(&["show", "chess", "--crop", range]).failure();
        assert!(error.contains("error[bad-crop]") && error.contains(words), "{error}");
    }
}

#[test]
fn the_flags_reach_the_svg() {
    let svg =
        |flags: &[&str]| betza(&[&["show", "chess", "--format", "svg"], flags].concat()).success();
    let (whole, bare, letters) = (svg(&[]), svg(&["--no-caption"]), svg(&["--letters"]));
    assert!(whole.contains("To move") && whole.contains("knight"));
    assert!(!bare.contains("To move") && !bare.contains("knight"));
    assert_eq!(bare.matches("<use ").count(), 32);
    assert!(!letters.contains("<use ") && letters.matches(">N</text>").count() == 4);
    assert!(whole.len() < 16_000, "{}", whole.len());
    let corner = svg(&["--no-caption", "--crop", "a1..b2"]);
    assert_eq!((corner.matches("<use ").count(), corner.matches(" id=").count()), (4, 3));
}

#[test]
fn pictures_share_an_id_only_with_its_content() {
    let games = ["chess", "capablanca", "xiangqi", "shogi", "duck", "four-player"];
    let mut pictures = Vec::from(games.map(|name| start(&built_in(name))));
    pictures.extend(["fRbB", "bRfB"].map(|string| alone(&piece(string, "5x5"), "c3")));
    let mut page = HashMap::new();
    for svg in pictures.iter().map(|picture| picture.to_svg()) {
        let groups = svg.lines().filter_map(|line| line.strip_prefix("<g id=\"")?.split_once('"'));
        let own = HashMap::<_, _>::from_iter(groups);
        assert_eq!(own.len(), svg.matches(" id=").count());
        let used = svg.split("href=\"#").skip(1).map(|rest| rest.split('"').next().unwrap());
        assert_eq!(HashSet::<_>::from_iter(used), HashSet::from_iter(own.keys().copied()));
        for (id, content) in own {
            assert_eq!(page.entry(id.to_owned()).or_insert(content.to_owned()), content);
        }
    }
    assert!(page.len() > 15);
}

#[test]
fn each_side_has_a_colour_of_its_own() {
    let colours = |name| {
        HashSet::from_iter(start(&built_in(name)).figures.iter().map(|it| (it.side, it.colour)))
    };
    assert_eq!(colours("chess"), HashSet::from([(0, "white"), (1, "black")]));
    assert_eq!(
        colours("four-player"),
        HashSet::from([(0, "red"), (1, "blue"), (2, "yellow"), (3, "green")])
    );
}
