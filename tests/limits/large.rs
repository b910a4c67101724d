//! Games that are large, but within the limits.

use crate::{army, betza_on, moves};

#[test]
fn two_hundred_types_play_on_36x36() {
    let files = [("game", army::game(36, 200))];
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
