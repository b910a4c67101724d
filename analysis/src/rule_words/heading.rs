//! A game's title, and its author's introduction.

use betza_compiler::definition::Definition;

use super::english::{capital, spaced};
use crate::one_line;

/// The most words of an introduction that are taken for a title.
const TITLE_WORDS: usize = 7;

/// The paragraphs of the comment that stands before a game's text.
pub(super) fn introduction(game: &Definition) -> Vec<String> {
    let Some(source) = &game.rules.source else { return Vec::new() };
    let lines = Vec::from_iter(source.files[0].1.lines().map(str::trim));
    let is_comment = |line: &&&str| line.starts_with(['#', ';']);
    let comment = match source.variant {
        // Its section is the last, after its ancestors.
        Some(_) => {
            let above = &lines[..lines.iter().rposition(|it| it.starts_with('[')).unwrap_or(0)];
            &above[above.len() - above.iter().rev().take_while(is_comment).count()..]
        }
        None => {
            let lines = &lines[lines.iter().take_while(|line| line.is_empty()).count()..];
            &lines[..lines.iter().take_while(is_comment).count()]
        }
    };
    let lines =
        Vec::from_iter(comment.iter().map(|line| line.trim_start_matches(['#', ';']).trim()));
    let paragraphs = lines.split(|line| line.is_empty()).map(|lines| one_line(&lines.join(" ")));
    paragraphs.filter(|paragraph| !paragraph.is_empty()).collect()
}

/// The game's name as its introduction spells it, or else with capitals.
pub(super) fn title(game: &Definition, introduction: &[String]) -> String {
    let name = spaced(&game.name);
    let letters = |text: &str| text.to_lowercase().replace(|it: char| !it.is_alphanumeric(), "");
    let opening = introduction.first().and_then(|first| Some(first.split_once(", ")?.0));
    let spells_it = |opening: &&str| {
        opening.split(' ').count() <= TITLE_WORDS
            && !opening.contains(['.', ':'])
            && name
                .split(' ')
                .all(|word| !letters(word).is_empty() && letters(opening).contains(&letters(word)))
    };
    match opening.filter(spells_it) {
        Some(opening) => opening.to_owned(),
        None if name.chars().any(char::is_uppercase) => name,
        None => Vec::from_iter(name.split(' ').map(capital)).join(" "),
    }
}
