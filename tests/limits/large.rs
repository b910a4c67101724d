//! Games that are large, but within the limits.

use betza_compiler::board::file_name;

use crate::{betza_on, moves};

/// A different ID for each index.
pub fn id(index: usize) -> String {
    format!("X{}", file_name(index))
}

/// A game on a square board, whose types all move differently and stand in its first ranks.
fn game(size: usize, types: usize) -> String {
    let lines = ["vR", "sR", "fB", "bB", "Q", "R4", "B3", "fRbB", "[F?R]", "mRcpR"];
    let steps = ["", "fW", "F", "N", "D", "A", "fN", "afsW", "fD", "bA"];
    let mut text = format!("game large\nboard {size}x{size}\npiece K king = K\nroyal K\n");
    let mut setup = "setup {\nK a1\n".to_owned();
    for index in 1..types {
        let (line, step, leap) =
            (lines[index % 10], steps[index / 10 % 10], ["", "Z"][index / 100]);
        text += &format!("piece {} type{index} = {line} {step} {leap}\n", id(index));
        setup += &format!("{} {}{}\n", id(index), file_name(index % size), index / size + 1);
    }
    text + &setup + "}\n"
}

#[test]
fn two_hundred_types_play_on_36x36() {
    let files = [("game", game(36, 200))];
    let listed = betza_on(&files, &["moves", "game"]).sorted_lines();
    assert!(listed.len() > 500, "{listed:?}");
    let counted = betza_on(&files, &["perft", "game", "1"]).success();
    assert_eq!(counted.trim(), listed.len().to_string());
    let replies = betza_on(&files, &["moves", "game", "--after", &listed[0]]).sorted_lines();
    assert!(replies.len() > 500, "{replies:?}");
}

#[test]
fn a_position_has_thousands_of_moves() {
    // Each of 40 rooks in a rank has the 58 empty cells of its file, and a foe behind them.
    let listed =
        moves("game rooks\nsymmetry mirror\nboard 40x60\npiece R rook = R\nsetup { R a1..an1 }\n")
            .sorted_lines();
    assert_eq!(listed.len(), 40 * 59);
}
