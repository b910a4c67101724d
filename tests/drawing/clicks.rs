//! Strokes go on and off a piece, whatever its string was.

use betza::drawing::{Change, Symmetry};
use betza::{Notation, Side};

use super::drawn;

#[test]
fn a_click_adds_narrows_or_removes() {
    use Change::{Added, Narrowed, Removed};
    for (before, stroke, change, after) in [
        ("", "1,2", Added, "N"),
        ("N", "2,-1", Removed, ""),
        ("K", "0,-1:none", Removed, "FfsW"),
        ("fW", "1,0", Added, "W"),
        ("N", "1,2:move", Narrowed, "mN"),
        ("mN", "1,2:capture", Added, "N"),
        ("N", "1,2:lame", Narrowed, "nN"),
        ("nN", "1,2:lame", Removed, ""),
        ("nN", "1,2", Added, "N"),
        ("nN", "1,1/1,2", Removed, "afsW"),
        ("N", "1,2:first", Narrowed, "iN"),
        ("WiR2", "0,1..2:first", Removed, "W"),
        ("R", "0,1..3", Narrowed, "R3"),
        ("R", "0,1..1", Narrowed, "W"),
        ("R3", "0,1..3", Removed, ""),
        ("R3", "0,1..", Added, "R"),
        ("Q", "1,1..", Removed, "R"),
        ("RD", "0,1..", Removed, "D"),
        ("R", "0,2", Added, "RD"),
        ("B", "1,1", Removed, "yafF"),
        ("yafF", "1,1", Added, "B"),
        ("[F?R]", "1,1", Removed, "yafsF"),
        ("[F?R]", "1,1/1,2..", Removed, "F"),
        ("mRcpR", "0,1..:move", Removed, "cpR"),
    ] {
        let mut drawing = Notation::new(before).drawing().into_result().unwrap();
        let done = drawing.toggle(&drawn(stroke, "8x8").strokes[0]).unwrap();
        assert_eq!((done, &*drawing.spell().unwrap()), (change, after), "{before} and {stroke}");
    }
}

#[test]
fn erasing_a_cell_ends_the_slides_over_it() {
    for (before, cell, symmetry, change, after) in [
        ("R", [0, 4, 0], Symmetry::All, Change::Removed, "R3"),
        ("Q", [0, -1, 0], Symmetry::None, Change::Removed, "BfsR"),
        ("[F?R]", [1, 4, 0], Symmetry::All, Change::Removed, "[F?R2]"),
        ("nNmF", [1, 2, 0], Symmetry::All, Change::Removed, "mF"),
        ("NgQ", [0, 2, 0], Symmetry::All, Change::Nothing, "NgQ"),
    ] {
        let mut drawing = Notation::new(before).drawing().into_result().unwrap();
        let done = drawing.erase(cell, symmetry).unwrap();
        assert_eq!((done, &*drawing.spell().unwrap()), (change, after), "{before}");
    }
}

#[test]
fn a_faulty_stroke_changes_nothing() {
    let mut drawing = drawn("1,2", "8x8");
    let error = drawing.toggle(&betza::drawing::Stroke::new(&[[0, 0, 0]])).unwrap_err();
    assert_eq!(error.findings()[0].code(), "bad-offset");
    assert_eq!(drawing.spell().unwrap(), "N");
}

#[test]
fn offsets_are_as_the_mover_sees_them() {
    let (square, hex) = (drawn("", "8x8"), drawn("", "hex6"));
    assert_eq!(square.offset("d4", "e6", Side(0)).unwrap(), [1, 2, 0]);
    assert_eq!(square.offset("d4", "e6", Side(1)).unwrap(), [-1, -2, 0]);
    assert_eq!(hex.offset("f6", "g6", Side(0)).unwrap(), [1, 0, 0]);
    assert_eq!(hex.offset("f6", "j1", Side(0)).unwrap_err().findings()[0].code(), "unknown-cell");
}
