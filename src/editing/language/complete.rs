//! The words that fit at a cursor.

use std::collections::BTreeSet;

use betza_compiler::library;
use betza_compiler::read::language::{condition_words, handles};
use betza_dsl::language::write_word;

use super::cursor::Cursor;
use super::outline::LATTICES;
use super::project::{Found, Project};
use super::role::Role;
use super::tokens::Class;
use crate::editing::answers::{Completion, Completions, Kind};

pub(in crate::editing) fn completions(project: &Project<'_>, at: usize) -> Option<Completions> {
    let cursor = Cursor::new(project.own().text.as_str(), at)?;
    if cursor.word.as_ref().is_some_and(|word| word.class == Class::Quoted) {
        return None;
    }
    let (roles, keywords) = match cursor.is_in_braces() {
        true => (vec![Role::Moves], Vec::new()),
        false => (cursor.begun().roles()?, cursor.begun().prompt()?.keywords()),
    };
    let mut items = Vec::from_iter(roles.into_iter().flat_map(|role| names(project, role, at)));
    items.extend(keywords.into_iter().map(|keyword| Completion::new(keyword, Kind::Keyword, "")));
    items.sort_by_key(|item| item.kind == Kind::LibraryPiece);
    let mut seen = BTreeSet::new();
    items.retain(|item| seen.insert(item.text.clone()));
    Some(Completions { range: cursor.range(), items })
}

fn names(project: &Project<'_>, role: Role, at: usize) -> Vec<Completion> {
    let defined = |kind| Vec::from_iter(project.all(kind).map(offer));
    let built_in = |word, kind| Completion::new(word, kind, "built in");
    match role {
        Role::Piece => {
            let types = project.types();
            let ids = types.iter().filter_map(|&found| {
                Some(Completion::new(
                    write_word(found.id()?),
                    Kind::Piece,
                    &found.defined.name.value,
                ))
            });
            ids.chain(types.iter().copied().map(offer)).chain(defined(Kind::Group)).collect()
        }
        Role::Moves => {
            let library = library::pieces(project.lattice()).iter().flat_map(|piece| {
                let aliases = piece.aliases.iter().filter(|alias| !alias.contains(' '));
                [&piece.name]
                    .into_iter()
                    .chain(aliases)
                    .map(|name| Completion::new(spelt(name), Kind::LibraryPiece, &piece.notation))
            });
            let others = project.all(Kind::Piece).filter(|found| !found.is_around(at));
            others.map(offer).chain(library).collect()
        }
        Role::Zone => defined(Kind::Zone),
        Role::Condition => {
            let words = condition_words().map(|word| built_in(word, Kind::Condition));
            defined(Kind::Condition).into_iter().chain(words).collect()
        }
        Role::Counter => [defined(Kind::Counter), vec![built_in("clock", Kind::Counter)]].concat(),
        Role::Side => match defined(Kind::Side) {
            none if none.is_empty() => ["white", "black"].map(|it| built_in(it, Kind::Side)).into(),
            sides => sides,
        },
        Role::Lattice => LATTICES.map(|(name, _)| Completion::new(name, Kind::Value, "")).into(),
        Role::Inherited => {
            let kinds = project.inherited().flat_map(handles);
            kinds.map(|kind| Completion::new(kind.replace(' ', "-"), Kind::Value, "")).collect()
        }
        Role::Game => {
            let summary = |name| betza_library::summary(name).unwrap_or_default();
            betza_library::names().map(|it| Completion::new(it, Kind::Game, summary(it))).collect()
        }
    }
}

fn offer(found: Found<'_>) -> Completion {
    let meaning = found.source().split_once('=').map_or("", |(_, meaning)| meaning);
    let detail = Vec::from_iter(meaning.split_whitespace()).join(" ");
    Completion::new(spelt(&found.defined.name.value), found.defined.kind, detail)
}

/// Hyphens do for blanks, and need no quotes.
fn spelt(name: &str) -> String {
    write_word(&name.replace(' ', "-"))
}
