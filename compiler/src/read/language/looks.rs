//! The `figure` statement.

use betza_dsl::language::{Statement, Word};
use betza_dsl::{Diagnostic, closest};

use super::lines::Lines;
use super::lists::Lists;
use super::report::{Reporter, every};
use crate::definition::Definition;
use crate::definition::figures::{self, Look};
use crate::name::key;

const PLAIN: [(&str, Look); 2] = [("letters", Look::Letters), ("emblem", Look::Emblem)];

/// Gives the types the looks that the files choose. The last choice holds.
pub(super) fn read(lines: &Lines, lists: &Lists, game: &mut Definition, report: &Reporter) {
    for line in lines.iter() {
        let Statement::Figure(pieces, words) = line.statement else { continue };
        let (Some(kinds), Some(look)) = (lists.types(pieces), look(words, report)) else {
            continue;
        };
        // A figure that was chosen for one piece does not suit another that has taken its ID.
        let usurpers = lists.roster.usurpers_after(line.layer);
        for kind in kinds.into_iter().filter(|it| pieces.names.is_empty() || !usurpers.contains(it))
        {
            game.pieces[kind.index()].look = Some(look);
        }
    }
}

fn look(words: &[Word], report: &Reporter) -> Option<Look> {
    let plain = if words.len() == 1 { &PLAIN[..] } else { &[] };
    if let Some(&(_, look)) = plain.iter().find(|(name, _)| *name == key(&words[0].value)) {
        return Some(look);
    }
    let figure = |word: &Word| {
        figures::named(&word.value).or_else(|| {
            let known = figures::all().map(|it| it.name).chain(plain.iter().map(|it| it.0));
            report.fail(unknown(word, &Vec::from_iter(known)))
        })
    };
    Some(match every(words.iter().map(figure))?[..] {
        [front, back] => Look::Pair(front, back),
        ref one => Look::Figure(one[0]),
    })
}

fn unknown(word: &Word, known: &[&str]) -> Diagnostic {
    let message = format!("there is no figure `{}`", word.value);
    let error = Diagnostic::error("unknown-figure", message).at(word.span);
    match closest(&word.value, known.iter().copied()) {
        Some(near) => error.with_suggestion("did you mean", word.span, near),
        None => error.with_note(format!("the choices are: {}", known.join(" "))),
    }
}
