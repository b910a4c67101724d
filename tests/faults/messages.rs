//! Messages that misled.

use betza::{Notation, Source};

use super::{assert_has, said, warnings};
use crate::common::{betza, betza_with_input};

fn words(text: &str) -> String {
    Source::from(Notation::new(text)).report().meaning.expect(text)
}

#[test]
fn a_word_is_a_name_before_it_is_a_broken_string() {
    for (word, help) in [
        ("elephant", "`xiangqi-elephant`"),
        ("Elephant", "`janggi-elephant`"),
        ("ELEPHANT", "`drunk-elephant`"),
        ("horse", "`mao`"),
        ("dragon", "`dragon-king`, `dragon-horse`"),
        ("fire dragon", "`flying-dragon`"),
        ("immobilizer", "has no such name"),
        ("Hound", "has no such name"),
        ("FireDemon", "has no such name"),
        ("the rook", "has `rook`"),
        ("dog", "has no such name"),
        ("knigt", "`knight`"),
        ("kwad", "`KWAD`"),
        ("bishop or knight", "`{bishop}{knight}`"),
        ("rook + gold general", "`{rook}{gold-general}`"),
    ] {
        assert_has(&betza(&["explain", word]).failure(), &["error[unknown-piece]", help]);
    }
    assert_has(&said("game g extends chess\npiece X = elephant"), &["`shako-elephant`"]);
    assert_has(&betza(&["explain", "Wf"]).failure(), &["`fW`"]);
}

#[test]
fn the_lame_riders_go_the_nightrider_s_way() {
    let reach = |piece, foes| {
        betza(&["moves", "--piece", piece, "--board", "8x8", "--at", "a1", "--foes", foes])
            .sorted_lines()
    };
    assert_eq!(reach("mao-rider", "h8"), reach("nightrider", "h8"));
    assert_eq!(reach("moa-rider", "h8"), reach("nightrider", "h8"));
    assert_eq!(reach("mao-rider", "b1,b4"), ["b3"]);
    assert_eq!(reach("moa-rider", "c4,d3"), ["b3", "c2"]);
}

#[test]
fn a_whole_line_has_a_clause_of_its_own() {
    assert_eq!(words("WfF"), "Steps one square orthogonally. Steps one square diagonally forward.");
    for (text, way) in [("RfB", "forward"), ("RbB", "backward")] {
        let expected =
            format!("Slides any distance orthogonally. Slides any distance diagonally {way}.");
        assert_eq!(words(text), expected);
    }
}

#[test]
fn the_words_tell_the_idea() {
    for (text, idea) in [
        (
            "(mcaf)6F",
            "Slides up to seven squares diagonally, and may go on each time that it captures",
        ),
        (
            "mpafsmpacabK",
            "knight's leap, then captures a foe on a neighbouring square without moving.",
        ),
        (
            "locust",
            "up to a foe and captures it by hopping over it to the empty square just beyond",
        ),
        ("advancer", "to the empty square just before a foe, and captures that piece by approach"),
        ("mao-rider", "a knight's move away; from an empty square it may repeat those two steps"),
        ("withdrawer", "by sliding any distance straight away from that piece"),
    ] {
        let words = words(text);
        assert!(words.contains(idea) && !words.contains("back") && !words.contains('°'), "{words}");
    }
}

#[test]
fn a_spelling_that_was_published_for_another_piece_offers_that_one() {
    for (text, meant) in [
        ("fhNrlbK", "charging-knight"),
        ("fsRlrbK", "charging-rook"),
        ("(az)N", "quintessence"),
        ("(az)C", "zC"),
        ("(az)2N", "NasNasazN"),
        ("pyafB", "bishopper"),
        ("ypafQ", "grasshopper"),
        ("[F?fqR]", "ship"),
    ] {
        let findings = Source::from(Notation::new(text)).check();
        let cure = &findings.iter().find(|it| it.code() == "other-reading").expect(text).cures()[0];
        let cured = [&text[..cure.place.offset], &cure.replacement, &text[cure.place.end_offset..]];
        betza(&["equiv", &cured.concat(), meant, "--board", "8x8"]).success();
        betza(&["equiv", text, meant, "--board", "8x8"]).exits(1);
    }
}

#[test]
fn an_id_that_hides_something_is_named() {
    let shadows = "game mine extends chess\npiece K kangaroo = NA\npiece C chancellor = RN\n\
                   piece A amazon = Q + C";
    assert_eq!(warnings(shadows), ["replaced-royal", "name-or-string"]);
    let meant = "game mine extends chess\npiece K centaur = KN\nroyal K\npiece R griffon = [F?R]\n\
                 piece A amazon = Q + N\npiece E elephant = A";
    assert_eq!(warnings(meant), [""; 0]);
}

#[test]
fn a_cell_that_a_piece_cannot_reach_is_no_dead_end() {
    let file = "[zone:chess]\ncustomPiece1 = w:W\nmobilityRegionWhiteCustomPiece1 = *5 *6 *7 *8\n\
        mobilityRegionBlackCustomPiece1 = *1 *2 *3 *4\npromotionRegionWhite = *5 *6 *7 *8\n\
        promotionRegionBlack = *1 *2 *3 *4\npromotedPieceType = n:w\nmandatoryPiecePromotion = true\n";
    assert_eq!(said(&format!("{file}promotionPieceTypes = q\n")), "");
    // Only a knight that was a pawn can leave the zone, and be stranded.
    assert_eq!(warnings(file), [""; 0]);
    assert_has(&said(file), &["note[dead-end]", "after two promotions"]);
    let stranded = super::moves(file, &["--after", "e2e4 a7a6 e4e5n h7h6 e5d3+ b7b6"]);
    assert!(!stranded.iter().any(|text| text.starts_with("d3")));
}

#[test]
fn a_header_s_missing_bracket_is_named() {
    for (header, bracket) in
        [("[mine:chess", ']'), ("[mine:chess # new", ']'), ("mine:chess]", '[')]
    {
        let file = format!("{header}\ncustomPiece1 = w:WA\n");
        let said = betza_with_input(&["check", "-"], &file).failure();
        assert_has(&said, &[&format!("has no `{bracket}`"), "`[mine:chess]`"]);
        betza_with_input(&["moves", "-"], &file).failure();
    }
}

#[test]
fn a_slip_is_told_with_its_cause_and_a_cure() {
    let of_string = |text| betza(&["check", "--piece", text]).failure();
    let promotion = of_string("N[:=]");
    assert!(promotion.contains("promotes") && !promotion.contains("has no `]`"), "{promotion}");
    assert_has(&of_string("K(cK-aK)"), &["square brackets: `[cK-K]`"]);
    assert_has(&of_string("B or N"), &["`or` does not join terms", "help: remove it"]);
    assert_has(&said("[mine:chess]\ncustomPiece1 = s:P\n"), &["the pawn is `fmWfceFifmnD`"]);
    for word in ["or", "and"] {
        let said = said(&format!("game g extends chess\npiece X x = bishop {word} knight"));
        assert_has(&said, &["does not join terms", "help: remove it"]);
    }
    let ban = said("game g extends chess\nban Q from capturing Q if attacked");
    assert!(ban.contains("`forbid`") && !ban.contains("quotes"), "{ban}");
}

#[test]
fn a_move_that_lacks_a_part_is_told_which() {
    let said = |game, fen, text| betza(&["moves", game, "--fen", fen, "--after", text]).failure();
    let fen = "4k3/P7/8/8/8/8/8/4K2R w K - 0 1";
    for (text, whole) in [("a7-a8", "a7-a8=Q"), ("a8", "a8=Q"), ("a7a8", "a7-a8=Q")] {
        assert_has(&said("chess", fen, text), &["must promote", whole]);
    }
    assert_has(&said("chess", fen, "e1-h1"), &["ends on the partner", "`e1-g1`"]);
    assert_has(&said("chess", fen, "a7-b8"), &["not a legal move"]);
    assert_has(&betza(&["moves", "duck", "--after", "e2-e4"]).failure(), &["must place a piece"]);
}

#[test]
fn a_side_that_is_named_after_a_colour_has_it() {
    let svg = betza(&["show", "four-player", "--format", "svg", "--no-caption"]).success();
    let pieces = |fill: &str| svg.matches(&format!("fill=\"{fill}\" color=")).count();
    assert_eq!(
        ["#a8322a", "#2458a6", "#f0c53a", "#2c7a45", "#fff"].map(pieces),
        [16, 16, 16, 16, 0]
    );
}
