//! Pieces that have names get the strings that people know them by.

use betza::compare::Comparison;
use betza::{Dialect, Notation, library};

use super::spelt;

fn assert_spelt(board: &str, cases: &[(&str, &str)]) {
    let found = Vec::from_iter(cases.iter().map(|&(strokes, _)| (strokes, spelt(strokes, board))));
    let wrong = Vec::from_iter(found.iter().zip(cases).filter(|(found, case)| found.1 != case.1));
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn square_pieces_get_their_usual_strings() {
    assert_spelt(
        "8x8",
        &[
            ("", ""),
            ("1,2", "N"),
            ("0,1 1,1", "K"),
            ("0,1.. 1,1..", "Q"),
            ("0,1.. 1,1", "RF"),
            ("1,2 1,1..", "BN"),
            ("0,1..4", "R4"),
            ("1,2..", "NN"),
            ("1,4 1,1", "FXF"),
            ("0,1:move:none 1,1:capture:mirror", "fmWfcF"),
            ("0,1 1,1:mirror", "WfF"),
            ("1,1 0,1:none", "FfW"),
            ("1,2:mirror", "fN"),
            ("1,2:rotate", "hrN"),
            ("1,2:axes 1,1", "FvN"),
            ("1,2:move 1,1..:capture", "mNcB"),
            ("1,2:lame", "nN"),
            ("2,2:lame", "nA"),
            ("0,1/1,2", "afsW"),
            ("1,1/1,2", "afsF"),
            ("0,1/1,2/2,3", "afsafW"),
            ("1,1 1,1/1,2..", "[F?R]"),
            ("0,1 0,1/1,2..", "[W?B]"),
            ("1,2 1,2/2,3..", "[N?B]"),
            ("1,1 1,1/1,2..:axes", "v[F?R]"),
            ("1,1 1,1/1,2..3", "[F?R3]"),
            ("1,1/2,2..", "yafF"),
            ("0,1:move:none 0,1..2:move:first:none", "fmWifmR2"),
            ("0,2:lame:move:first:none", "fmniD"),
        ],
    );
}

#[test]
fn what_is_redundant_is_dropped_and_what_belongs_together_is_merged() {
    assert_spelt(
        "8x8",
        &[
            ("1,2 2,1 -1,2:none", "N"),
            ("1,2:move 1,2:capture", "N"),
            ("0,1 0,1..3 0,1.. 0,2:lame", "R"),
            ("0,1 0,2:lame 0,1/0,2/0,3", "R3"),
            ("0,1 0,2 0,1..2", "WD"),
            ("0,1 0,1/0,2..", "R"),
            ("0,1/1,2 1,1/1,2", "nN"),
            ("1,2 1,2:lame 0,1/1,2 1,2:first", "N"),
            ("0,1..:move 0,1:capture", "WmR"),
            ("0,1:none 1,1:mirror", "fhK"),
        ],
    );
}

#[test]
fn hex_and_cubic_pieces_get_theirs() {
    assert_spelt(
        "hex6",
        &[
            ("0,1..", "R"),
            ("0,1 1,1", "K"),
            ("1,2", "N"),
            ("1,2:lame", "nN"),
            ("1,3", "(1,3)"),
            ("0,1..:none 1,-1..:mirror", "fbsR"),
            ("0,1:move:none 1,0:capture:mirror", "fmWfscW"),
            ("2,1:mirror", "{41}N"),
            ("0,1 0,1/1,2..", "[W?B]"),
        ],
    );
    assert_spelt(
        "5x5x5",
        &[
            ("1,1,1..", "(1,1,1)0"),
            ("0,1 1,1 1,1,1", "K"),
            ("0,1,2", "N"),
            ("0,1:none 0,0,1:none", "f{up}W"),
        ],
    );
}

#[test]
fn each_piece_of_the_library_comes_back_the_same_and_no_longer() {
    let mut whole = 0;
    for board in ["7x7", "hex4", "3x3x3"] {
        for piece in library::pieces(board).unwrap() {
            let notation = Notation::new(&piece.notation).board(board);
            let drawing = notation.drawing().into_result().unwrap();
            let string = drawing.spell().unwrap_or_else(|error| panic!("{}: {error}", piece.name));
            let about = format!("{} is {}, and came back as {string}", piece.name, piece.notation);
            assert!(string.len() <= piece.notation.len(), "{about}");
            assert!(drawing.kept.iter().all(|term| piece.notation.contains(term)), "{about}");
            assert!(string.ends_with(&drawing.kept.concat()), "{about}");
            if string != piece.notation {
                let verdict = notation.compare(&string).into_result().unwrap();
                assert_eq!(verdict, Comparison::Equal, "{about}");
            }
            whole += usize::from(drawing.kept.is_empty());
        }
    }
    assert!(whole > 150, "drawings hold only {whole} pieces whole");
}

#[test]
fn a_string_is_split_into_strokes_and_the_terms_that_are_kept() {
    let split = |notation: Notation| {
        let drawing = notation.drawing().into_result().unwrap();
        let strokes = Vec::from_iter(drawing.strokes.iter().map(ToString::to_string));
        format!("{} | {}", strokes.join(" "), drawing.kept.join(" "))
    };
    for (string, expected) in [
        ("griffon", "1,1 1,1/1,2.. | "),
        ("mRcpR", "0,1..:move | cpR"),
        ("fmWfceFifmnD", "0,1:move:none | fceF ifmnD"),
        ("afsK", "1,2:lame | "),
        ("{knight} cp{rook} KisO2 I @", "1,2 0,1 1,1 | cp{rook} isO2 I @"),
        ("{imitator} W", "0,1 | {imitator}"),
        ("zB mabK (a)N jR", " | zB mabK (a)N jR"),
    ] {
        assert_eq!(split(Notation::new(string)), expected);
    }
    // Fairy-Stockfish's lame knight is the horse.
    assert_eq!(split(Notation::new("nN").dialect(Dialect::FairyStockfish)), "0,1/1,2 | ");
}

#[test]
fn terms_of_several_legs_come_back_the_same() {
    for (board, strings) in [
        ("6x6", "aK asN [N-sC] rf[W-N-B] [WD?R2] (af)2F s[F-N] [hrN?lN] cafsyasW iyaqN (a)2W"),
        ("hex3", "aW a{30}K [W-N] v[F?R] fa{60}az{60}W [N?W]"),
        ("3x3x3", "asW [W?B] fhaN a{60}F [F-(1,1,1)] nN"),
    ] {
        for string in strings.split(' ') {
            let notation = Notation::new(string).board(board);
            let back = notation.drawing().into_result().unwrap().spell();
            let back = back.unwrap_or_else(|error| panic!("{string}: {error}"));
            let verdict = notation.compare(&back).into_result().unwrap();
            assert_eq!(verdict, Comparison::Equal, "{string} came back as {back}");
            assert!(back.len() <= string.len(), "{string} came back as {back}");
        }
    }
}

#[test]
fn a_kept_term_does_not_run_into_the_drawn_ones() {
    let mut drawing = super::drawn("0,1:none", "8x8");
    drawing.kept.push("W*".to_owned());
    assert_eq!(drawing.spell().unwrap(), "fW W*");
    drawing.kept.push("fP".to_owned());
    assert_eq!(drawing.spell().unwrap_err().findings()[0].code(), "unknown-atom");
}
