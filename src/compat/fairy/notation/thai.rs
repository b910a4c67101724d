//! Makruk's letters for pieces, files and ranks.

pub(super) const FILES: [&str; 12] = ["ก", "ข", "ค", "ง", "จ", "ฉ", "ช", "ญ", "ต", "ถ", "ธ", "น"];
const DIGITS: [char; 10] = ['๐', '๑', '๒', '๓', '๔', '๕', '๖', '๗', '๘', '๙'];
/// By the engine's names for the pieces, and by those of makruk.
const PIECES: [([&str; 2], &str); 7] = [
    (["king", "khun"], "ข"),
    (["silver", "khon"], "ค"),
    (["fers", "met"], MET),
    (["knight", "ma"], "ม"),
    (["rook", "ruea"], "ร"),
    (["pawn", "bia"], "บ"),
    (["aiwok", "ai-wok"], "ว"),
];
const MET: &str = "ม็";
const PROMOTED: &str = "ง";

pub(super) fn number(number: usize) -> String {
    number.to_string().bytes().map(|digit| DIGITS[usize::from(digit - b'0')]).collect()
}

/// The letter of the piece with a name.
pub(super) fn piece(name: &str, is_promoted: impl Fn() -> bool) -> &'static str {
    match PIECES.iter().find(|(names, _)| names.contains(&name)) {
        Some(&(_, MET)) if is_promoted() => PROMOTED,
        Some((_, letter)) => letter,
        None => "X",
    }
}
