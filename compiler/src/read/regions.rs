//! The zones to which a game's author has given names.

use betza_dsl::language::{Statement, parse, write_word};
use betza_dsl::text::embedded::Bundle;
use betza_dsl::{Diagnostics, Sources, Span};
use betza_runtime::data::Zone;

use super::bundle::references;
use super::files::Held;
use super::language;
use crate::definition::Definition;
use crate::name::key;

/// The most names that are worked out, since each takes a reading of the game.
const MOST: usize = 24;

/// The names of a game's zones, each with its cells for every side. Those of the game's own file
/// come first.
pub fn named(game: &Definition) -> Vec<(String, Vec<Zone>)> {
    let source = game.rules.source.as_deref();
    let Some(source) = source.filter(|it| it.files[0].0.ends_with(".betza")) else {
        return Vec::new();
    };
    let names = names(source);
    // An inherited zone that no rule uses need not fit the board.
    let singly = || names.chunks(1).filter_map(|name| cells(game, source, name)).flatten();
    cells(game, source, &names).unwrap_or_else(|| singly().collect())
}

fn names(source: &Bundle) -> Vec<String> {
    let mut texts = Vec::from_iter(source.files.iter().map(|(_, text)| text.as_str()));
    let (mut names, mut next) = (Vec::<String>::new(), 0);
    while let Some(&text) = texts.get(next) {
        for base in references(text).iter().filter_map(|it| betza_library::source(&it.value)) {
            texts.extend((!texts.contains(&base)).then_some(base));
        }
        for statement in parse(text, 0, &mut Diagnostics::default()).statements {
            if let Statement::Zone { name, .. } = statement.value
                && names.len() < MOST
                && names.iter().all(|known| key(known) != key(&name.value))
            {
                names.push(name.value);
            }
        }
        next += 1;
    }
    names
}

/// A definition keeps no zone by itself. So these are read from a game that extends this one, and
/// has a rule for each.
fn cells(game: &Definition, bundle: &Bundle, names: &[String]) -> Option<Vec<(String, Vec<Zone>)>> {
    if names.is_empty() {
        return Some(Vec::new());
    }
    let rules = names.iter().map(|name| format!("forbid any piece to {}\n", write_word(name)));
    let base = write_word(&bundle.files[0].0);
    let mut sources = Sources::default();
    let file = sources.add("", format!("game probe extends {base}\n{}", String::from_iter(rules)));
    let files = &mut Held { page: "", bundle };
    let probe = language::read(&mut sources, file, files, None, &mut Diagnostics::default())?;
    let empty = vec![Zone::new(); game.sides.len()];
    let mut zones = Vec::from_iter(names.iter().map(|name| (name.clone(), empty.clone())));
    let is_probe = |span: Span| sources.whole(span) == Some(file);
    for (rule, span) in probe.definition.rules.written().filter(|(_, span)| is_probe(*span)) {
        let line = sources.locate(span)?.line;
        zones.get_mut(line.checked_sub(2)?)?.1[rule.side.index()].clone_from(&rule.to);
    }
    Some(zones)
}
