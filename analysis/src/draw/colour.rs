//! The colours of the sides.

use betza_compiler::definition::Definition;

/// The colours, in the order in which sides with other names get them.
pub(super) const NAMES: [&str; COLOURS] = [
    "white", "black", "red", "blue", "yellow", "green", "purple", "cyan", "orange", "brown", "pink",
];
pub(super) const COLOURS: usize = 11;

/// Other names of those.
const SYNONYMS: [(&str, &str); 3] =
    [("gold", "yellow"), ("violet", "purple"), ("turquoise", "cyan")];

/// For each side, the number of its colour. A side that is named after one has it, and any other
/// has that of its own number, or else the first that is free.
pub(super) fn of_sides(game: &Definition) -> Vec<usize> {
    let named = |name: &str| {
        let synonym = SYNONYMS.iter().find(|(other, _)| other.eq_ignore_ascii_case(name));
        NAMES.iter().position(|known| known.eq_ignore_ascii_case(synonym.map_or(name, |it| it.1)))
    };
    let wishes = Vec::from_iter(game.sides.iter().map(|side| named(&side.name)));
    let mut colours = Vec::new();
    for (side, wish) in wishes.iter().enumerate() {
        let mut free =
            [side].into_iter().chain(0..COLOURS).filter(|it| !wishes.contains(&Some(*it)));
        let is_new = |colour: &usize| !colours.contains(colour);
        colours.push(wish.filter(is_new).or_else(|| free.find(is_new)).unwrap_or(side));
    }
    colours
}
