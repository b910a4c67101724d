//! Questions about one piece.

use betza::compare::Comparison;
use betza::spell::Style;
use betza::{Dialect, Notation, PieceType, Scene, Side, Source};

use super::{assert_printed_by, codes};

#[test]
fn a_piece_is_explained() {
    let piece = Source::piece("archbishop", "10x8").load().into_result().unwrap();
    let explanation = piece.explain(PieceType(0)).into_result().unwrap();
    let string = piece.notation().unwrap();
    let terms = explanation.terms.iter().map(|term| term.span.map(|[from, to]| &string[from..to]));
    assert_eq!(Vec::from_iter(terms.flatten()), ["B", "N"]);
    assert_eq!(explanation.facts.as_ref().unwrap().bindings, 1);
    let mut object = serde_json::to_value(explanation).unwrap();
    object["estimate"] = betza::value::estimates(&piece).unwrap()[0].into();
    object["mating"] = serde_json::json!(piece.mating(PieceType(0)).unwrap());
    assert_printed_by(&["explain", "archbishop", "--board", "10x8"], &[object]);
}

#[test]
fn a_piece_is_drawn_and_moved_in_a_scene() {
    let mut scene = Scene::at("a1");
    (scene.friends, scene.foes) = (vec!["b1".to_owned()], vec!["a3".to_owned()]);
    let moves = Notation::new("R").moves(&scene).into_result().unwrap();
    assert_eq!(Vec::from_iter(moves.iter().map(|reach| &reach.to)), ["a2", "a3"]);

    let rook = Source::piece("R", "8x8").load().into_result().unwrap();
    let picture = rook.draw(PieceType(0), &scene).unwrap();
    assert_eq!(picture.marks.iter().filter(|mark| mark.playable).count(), 2);
    assert_printed_by(&["show", "R", "--at", "a1", "--friends", "b1", "--foes", "a3"], &[picture]);

    scene.side = Side(2);
    assert_eq!(codes(rook.draw(PieceType(0), &scene).unwrap_err().findings()), ["bad-scene"]);
}

#[test]
fn a_comparison_depends_on_the_board() {
    let short = Notation::new("R7");
    assert_eq!(short.clone().board("8x8").compare("rook").value, Some(Comparison::Equal));
    let comparison = short.compare("rook").into_result().unwrap();
    let Comparison::Differ(difference) = &comparison else { panic!("{comparison:?}") };
    assert_eq!(difference.only, "second");
    assert!(difference.reason().contains("only `rook` moves to"));
    assert_eq!(difference.witness.as_ref().unwrap().picture().unwrap().marks.len(), 1);
    assert_printed_by(&["equiv", "R7", "rook"], &[comparison]);
}

#[test]
fn a_power_is_a_difference_with_no_witness() {
    let written = serde_json::to_string(&Notation::new("K").compare("KisO2").value).unwrap();
    assert_eq!(written, r#"{"verdict":"differ","only":"second","power":"castling"}"#);
}

#[test]
fn a_translation_is_exact_unless_it_is_lossy() {
    let piece = Notation::new("WoF");
    assert_eq!(piece.translate(Dialect::FairyStockfish).value, None);
    let lossy = piece.translate_lossy(Dialect::FairyStockfish);
    assert_eq!(codes(&lossy.findings), ["untranslatable"]);
    assert!(lossy.into_result().unwrap().lost.is_some());
}

#[test]
fn a_string_is_respelt() {
    let formatted = Notation::new("FyafsF").format(Style::Brackets).into_result().unwrap();
    assert_eq!(formatted.text, "[F?R]");
    assert_eq!(formatted.change.unwrap().cures()[0].replacement, "[F?R]");
    assert_eq!(Notation::new("[F?R]").format(Style::Brackets).into_result().unwrap().change, None);
    let xboard = Notation::new("FyafsF").dialect(Dialect::XBoard);
    assert_eq!(codes(&xboard.format(Style::Brackets).findings), ["untranslatable"]);
}
