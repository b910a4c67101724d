//! Glued edges in the data of a picture.

use betza::picture::{Picture, Point};

use super::{alone, built_in, game, piece, start};

/// The cell whose middle is nearest to the point some way along a line.
fn cell_by(picture: &Picture, line: &[Point], share: f64) -> String {
    let way = share * (line.len() - 1) as f64;
    let (a, b) = (line[way as usize], line[way as usize + 1]);
    let [x, y] = [0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * way.fract());
    let away = |at: Point| (at[0] - x).hypot(at[1] - y);
    let tiles = picture.tiles.iter();
    tiles.min_by(|a, b| away(a.centre).total_cmp(&away(b.centre))).unwrap().name.clone()
}

/// Each seam's pair, and the cells by its start and its end.
fn seams(picture: &Picture) -> String {
    let told = picture.seams.iter().map(|seam| {
        let [first, last] = [0.02, 0.98].map(|share| cell_by(picture, &seam.line, share));
        format!("{} {first}-{last}", seam.pair)
    });
    Vec::from_iter(told).join(", ")
}

#[test]
fn edges_meet_start_to_start_however_the_board_is_turned() {
    let cases = [
        ("5x4", ""),
        ("5x4 { glue files }", "0 a1-a4, 0 e1-e4"),
        ("5x4 { glue ranks }", "1 a1-e1, 1 a4-e4"),
        ("5x4 { glue files; glue ranks }", "0 a1-a4, 0 e1-e4, 1 a1-e1, 1 a4-e4"),
        ("5x4 { glue files flipped }", "0 a1-a4, 0 e4-e1"),
        ("5x4 { glue ranks flipped }", "1 a1-e1, 1 e4-a4"),
        ("5x4 { glue files; holes a2 }", "0 a1-a1, 0 a3-a4, 0 e1-e1, 0 e3-e4"),
        ("hex { files a..e; ranks 1..4; glue files }", "0 a1-a4, 0 e1-e4"),
        ("3x8 { glue ranks; draw as rings }", ""),
        ("3x8 { glue ranks flipped; draw as rings }", "1 a1-c1, 1 c1-a1"),
        ("3x8 { glue files; glue ranks; draw as rings }", "0 a1-a8, 0 c1-c8"),
    ];
    for (board, expected) in cases {
        let picture = alone(&game(&format!("board {board}\npiece wazir = W")), "b2");
        // A seam between two spokes is as near to the one as to the other.
        let told = |picture: &Picture| match board.contains("flipped; draw") {
            true => seams(picture).replace('8', "1"),
            false => seams(picture),
        };
        assert_eq!(told(&picture), expected, "{board}");
        assert_eq!(told(&picture.flipped()), expected, "{board}, turned");
    }
}

#[test]
fn a_crop_keeps_its_part_of_an_edge() {
    let picture = alone(&piece("W", "8x8:torus"), "b2");
    assert_eq!(seams(&picture.clone().cropped("a2..c5").unwrap()), "0 a2-a5");
    let inner = picture.cropped("b2..c3").unwrap();
    assert!(inner.seams.is_empty() && !inner.to_text().contains("glued"));
}

#[test]
fn a_cylinder_does_not_look_flat() {
    let [flat, round] = ["chess", "cylinder"].map(|name| start(&built_in(name)));
    for medium in [Picture::to_svg, Picture::to_text] {
        assert!(medium(&round).contains("the first file is glued to the last"));
        assert!(!medium(&flat).contains("glued"));
    }
    assert!(round.to_text().contains(" 1  ^  R  N  B  Q  K  B  N  R  ^\n"));
}
