//! The variants that can be asked for by name.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use betza_compiler::read::content::Content;
use betza_compiler::read::ini::named::{self, Changes};
use betza_dsl::{Diagnostic, closest};

use super::variant::Variant;
use crate::answer::{Answer, Error, Reading};
use crate::source::Source;
use crate::stored::Stored;

/// The engine's built-in variants, those that have been loaded, and the games of our library. The
/// first with a name has it. Each is compiled when it is first asked for.
#[derive(Debug)]
pub struct Variants {
    /// Every variants.ini so far, as one text.
    config: Arc<str>,
    /// The engine's variants, and the sections of that text.
    sections: BTreeSet<String>,
    /// The games that were loaded in other formats.
    others: BTreeSet<String>,
    /// What has been compiled, without and with Chess960's castling.
    compiled: [BTreeMap<String, Arc<Variant>>; 2],
}

impl Default for Variants {
    fn default() -> Variants {
        Variants::new()
    }
}

impl Variants {
    /// Those that are built in.
    pub fn new() -> Variants {
        let sections = section_names("").value.unwrap_or_default();
        Variants {
            config: "".into(),
            sections,
            others: BTreeSet::new(),
            compiled: Default::default(),
        }
    }

    /// The names of the engine's variants and of those that have been loaded, in order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.sections.union(&self.others).map(String::as_str)
    }

    /// Adds the sections of a variants.ini, or the game of any other text that a [`Source`] reads.
    /// A name that is taken keeps its variant. The faults of a section show when it is asked for.
    pub fn load(&mut self, text: &[u8]) -> Answer<()> {
        if is_other_format(text) {
            return Source::text(text).named(Variant::CONFIG).game().map(|game| {
                let name = game.name().to_owned();
                if !self.sections.contains(&name) && self.others.insert(name.clone()) {
                    let variant = Arc::new(Variant::of(game));
                    self.compiled
                        .iter_mut()
                        .for_each(|it| _ = it.insert(name.clone(), variant.clone()));
                }
            });
        }
        Answer::from(crate::decode(text)).and_then(|text| {
            let config = format!("{}{text}\n", self.config);
            section_names(&config).map(|mut sections| {
                sections.retain(|name| !self.others.contains(name));
                // A section hides the library's game of its name.
                for name in sections.difference(&self.sections) {
                    self.compiled.iter_mut().for_each(|it| _ = it.remove(name));
                }
                if sections != self.sections {
                    (self.config, self.sections) = (config.into(), sections);
                }
            })
        })
    }

    /// The variant with a name. With `chess960`, a section castles and is written as in that game.
    pub fn get(&mut self, name: &str, chess960: bool) -> Result<Arc<Variant>, Error> {
        if let Some(known) = self.compiled[usize::from(chess960)].get(name) {
            return Ok(known.clone());
        }
        let variant = Arc::new(if self.sections.contains(name) {
            Variant::read(&self.config, name, Changes { chess960, start: None })?
        } else if betza_library::GAMES.contains(&name) {
            Variant::of(Source::built_in(name).compile()?)
        } else {
            return Err(self.unknown(name));
        });
        self.compiled[usize::from(chess960)].insert(name.to_owned(), variant.clone());
        Ok(variant)
    }

    fn unknown(&self, name: &str) -> Error {
        let fault = Diagnostic::error("unknown-game", format!("there is no variant `{name}`"));
        let near = closest(name, self.names().chain(betza_library::GAMES.iter().copied()));
        Error::unplaced(
            near.into_iter().fold(fault, |it, near| it.with_note(format!("`{near}` is one"))),
        )
    }
}

/// Whether a text is a game of ours or a diagram. Any other is taken for a variants.ini, as one
/// with nothing but comments is.
fn is_other_format(text: &[u8]) -> bool {
    let Reading { sources, diagnostics } = &mut Reading::default();
    Stored::of(text).is_some()
        || match Content::of(sources, Variant::CONFIG, text, diagnostics) {
            Some(Content::Language(_)) => true,
            Some(Content::Page(page)) => !page.diagrams(diagnostics).is_empty(),
            Some(Content::Ini { .. }) | None => false,
        }
}

fn section_names(config: &str) -> Answer<BTreeSet<String>> {
    let mut reading = Reading::default();
    let text = reading.sources.add(Variant::CONFIG, config);
    let names = named::names(&mut reading.sources, text, &mut reading.diagnostics);
    reading.finish(Variant::CONFIG, Some(names), |names, _| names.into_iter().collect())
}
