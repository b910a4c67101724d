//! The sections of a Fairy-Stockfish variants.ini, as games.

mod castling;
mod entries;
mod fen;
mod game;
mod key;
mod letters;
mod loading;
mod misread;
mod moves;
pub mod named;
mod outline;
mod piece_entry;
mod profile;
mod rules;
mod settings;
mod slot;
mod start;
mod types;
mod variant;

use betza_dsl::ini::{File, Section};
use betza_dsl::{Diagnostic, Diagnostics, Sources, Span, closest};
use betza_runtime::limits;
pub use entries::LARGEST;
pub use key::{COLOURS, Takes, find as find_key, names as keys};
pub use loading::Saved;
pub use outline::{Lettered, Outline, takes};
pub use profile::Profile;
use rustc_hash::FxHashMap;
pub use slot::Slot;

use entries::Entries;
use loading::Loading;
use piece_entry::Betza;
use variant::Variant;

use crate::definition::{Definition, Lineage, Moves};
use crate::lower::Dialect;

/// The built-in variants, as sections.
pub const PARENTS: &str = include_str!("parents.ini");
/// What findings call that text.
pub const PARENTS_NAME: &str = "<built-in parents>";

/// The sections of a file, after the built-in ones that they may start from.
pub struct Variants<'a> {
    sources: &'a Sources,
    sections: Vec<(&'a File, Section<'a>)>,
    built_in: usize,
    /// The first section with each name.
    by_name: FxHashMap<&'a str, usize>,
    loading: Loading<'a>,
}

/// The built-in parents, which [`Variants::new`] needs.
pub fn parents(sources: &mut Sources) -> File {
    File::new(PARENTS, sources.add(PARENTS_NAME, PARENTS).start)
}

/// Whether these are the sections of a variants.ini, and not of another file with brackets.
pub(crate) fn looks_like(sections: &[Section<'_>]) -> bool {
    let is_built_in = |name: &str| {
        PARENTS.contains(&format!("\n[{name}]")) || PARENTS.contains(&format!("\n[{name}:"))
    };
    sections.iter().any(|section| {
        section.parent.is_some_and(is_built_in)
            || section.entries.iter().any(|entry| key::find(entry.key).is_some())
    })
}

impl<'a> Variants<'a> {
    /// The sections of `file`, unless it has too many or too long ones.
    pub fn new(
        sources: &'a Sources,
        parents: &'a File,
        file: &'a File,
        saved: Saved,
        diagnostics: &mut Diagnostics,
    ) -> Option<Variants<'a>> {
        let own = file.sections().map_err(|fault| diagnostics.push(fault)).ok()?;
        if let Some((fault, place)) = own.iter().find_map(Section::excess) {
            diagnostics.push(fault.at(file.span(place)));
            return None;
        }
        let built_in = parents.sections().unwrap_or_default();
        let mut sections: Vec<_> = built_in.into_iter().map(|section| (parents, section)).collect();
        let built_in = sections.len();
        sections.extend(own.into_iter().map(|section| (file, section)));
        let mut by_name = FxHashMap::default();
        for (index, (_, section)) in sections.iter().enumerate() {
            by_name.entry(section.name).or_insert(index);
        }
        Some(Variants {
            sources,
            sections,
            built_in,
            by_name,
            loading: Loading::new(sources, saved),
        })
    }

    /// The file's own sections.
    pub fn own(&self) -> impl Iterator<Item = &Section<'a>> {
        self.sections[self.built_in..].iter().map(|(_, section)| section)
    }

    /// The file's section with this number, from 0, and its file.
    fn section(&self, number: usize) -> &(&'a File, Section<'a>) {
        &self.sections[self.built_in + number]
    }

    /// The name of the file's section with this number, and where it begins.
    pub fn header(&self, number: usize) -> (&'a str, Span) {
        let (file, section) = self.section(number);
        (section.name, file.span(section.header))
    }

    /// Reads the file's section with this number, from 0. Faults are those of it and its ancestors.
    pub(crate) fn read(
        &self,
        number: usize,
        dialect: Dialect,
        diagnostics: &mut Diagnostics,
    ) -> Option<Definition> {
        let ((name, header), errors) = (self.header(number), diagnostics.error_count());
        let variant = self.variant(self.built_in + number, Diagnostic::error, diagnostics)?;
        let game = game::build(&variant, name, header, dialect, diagnostics)?;
        let lineage = Some(self.lineage(number));
        (diagnostics.error_count() == errors).then_some(Definition { lineage, ..game })
    }

    fn lineage(&self, number: usize) -> Lineage {
        let own = self.ancestry(number).take_while(|&index| index >= self.built_in);
        let mut sections = Vec::from_iter(own.map(|index| {
            let entries = self.sections[index].1.entries.iter();
            entries.filter_map(|it| Some((key::find(it.key)?, it.value.into()))).collect()
        }));
        sections.reverse();
        let parent = self.ancestry(number).find(|&index| index < self.built_in);
        Lineage { parent: parent.map(|index| self.sections[index].1.name.to_owned()), sections }
    }

    /// The index of the file's section with this number, and those of its ancestors that exist.
    fn ancestry(&self, number: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(self.built_in + number), |&child| {
            self.parent(child, self.sections[child].1.parent?, Diagnostic::error).ok()
        })
    }

    /// As `read`, for a check of the whole file: a section that we cannot play for want
    /// of its parent is no error, nor is one that only serves as a parent.
    pub fn check(
        &self,
        number: usize,
        dialect: Dialect,
        diagnostics: &mut Diagnostics,
    ) -> Option<Definition> {
        let ((name, header), errors) = (self.header(number), diagnostics.error_count());
        let variant = self.check_lines(number, diagnostics)?.0;
        let mut findings = Diagnostics::default();
        let game = game::build(&variant, name, header, dialect, &mut findings);
        for finding in findings.into_sorted() {
            let is_inherited = finding.code == start::MISSING;
            if !is_inherited || self.own().all(|other| other.parent != Some(name)) {
                diagnostics.push(finding);
            }
        }
        game.filter(|_| diagnostics.error_count() == errors)
    }

    /// The quick part of `check`: the header, the keys and the values, with no game made of them.
    pub fn check_lines(&self, number: usize, diagnostics: &mut Diagnostics) -> Option<Outline> {
        self.check_loading(number, diagnostics);
        let variant = self.variant(self.built_in + number, Diagnostic::unplayed, diagnostics);
        if variant.is_none() {
            // Without the parent its values cannot be judged, but its keys can.
            let (file, section) = self.section(number);
            diagnostics.extend(half_header(file, section));
            Entries::new(self.sources, file, section, false, diagnostics);
        }
        variant.map(Outline)
    }

    /// Each Betza string of a section with its key and letter, whether or not it is played.
    pub fn strings(
        &self,
        number: usize,
        dialect: Dialect,
        diagnostics: &mut Diagnostics,
    ) -> Vec<(&'a str, &'a str, Moves)> {
        let (file, section) = self.section(number);
        let has_string = |key: &str| {
            key.to_ascii_lowercase().starts_with("custompiece")
                || Slot::all().any(|slot| slot.key().eq_ignore_ascii_case(key))
        };
        let entries = section
            .entries
            .iter()
            .filter(|entry| entry.value.contains(':') && has_string(entry.key));
        let strings = entries.filter_map(|entry| {
            let moves = Betza::of(file, entry)?.moves(dialect, diagnostics)?;
            Some((entry.key, entry.value.split(':').next()?.trim(), moves))
        });
        strings.collect()
    }

    /// All that can be told of a section's pieces, whatever its faults.
    pub fn outline(&self, number: usize) -> Outline {
        let quiet = &mut Diagnostics::default();
        let variant = self.variant(self.built_in + number, Diagnostic::error, quiet);
        Outline(variant.unwrap_or_else(|| {
            let (mut alone, (file, section)) = (Variant::blank(), self.section(number));
            alone.apply(&mut Entries::new(self.sources, file, section, false, quiet));
            alone
        }))
    }

    /// The names of the sections that one may start from, the built-in ones first.
    pub fn before(&self, number: usize) -> impl Iterator<Item = &'a str> {
        self.sections.iter().take(self.built_in + number).map(|(_, section)| section.name)
    }

    /// Where the parent of a section is named in its own header.
    pub fn parent_of(&self, number: usize) -> Option<Span> {
        let (file, section) = &self.sections[self.ancestry(number).nth(1)?];
        Some(file.span(section.name))
    }

    /// What a section says, on top of its ancestors. `unknown` makes the finding for a parent
    /// that may be one of the engine's own.
    fn variant(
        &self,
        index: usize,
        unknown: fn(&'static str, String) -> Diagnostic,
        diagnostics: &mut Diagnostics,
    ) -> Option<Variant> {
        let mut line = vec![index];
        while let Some(&child) = line.last()
            && let (file, Section { parent: Some(name), .. }) = &self.sections[child]
        {
            let parent = self.parent(child, name, unknown).and_then(|parent| {
                let message = format!("parents nest deeper than the limit of {}", limits::NESTING);
                let deep = Diagnostic::error("parent-depth", message);
                if line.len() > limits::NESTING { Err(deep) } else { Ok(parent) }
            });
            line.push(parent.map_err(|fault| diagnostics.push(fault.at(file.span(name)))).ok()?);
        }
        let mut variant = Variant::blank();
        for &index in line.iter().rev() {
            let (file, section) = &self.sections[index];
            let is_built_in = index < self.built_in;
            diagnostics.extend(half_header(file, section));
            variant.apply(&mut Entries::new(self.sources, file, section, is_built_in, diagnostics));
            if is_built_in {
                variant.wazir_king |= section.entries.iter().any(|entry| entry.value == "k:W");
            }
        }
        Some(variant)
    }

    fn parent(
        &self,
        child: usize,
        name: &str,
        unknown: fn(&'static str, String) -> Diagnostic,
    ) -> Result<usize, Diagnostic> {
        let alike = || self.sections.iter().position(|it| it.1.name.eq_ignore_ascii_case(name));
        match self.by_name.get(name).copied().filter(|&it| it != child).or_else(alike) {
            Some(parent) if parent < child => Ok(parent),
            Some(parent) if parent > child => {
                let message =
                    format!("the section `{name}` must come before those that start from it");
                Err(Diagnostic::error("unknown-parent", message))
            }
            _ => {
                let names = self.sections[..child].iter().map(|(_, section)| section.name);
                let message =
                    format!("`{name}` is no earlier section, and no parent that we have built in");
                let note = "we have the built-in variants of pyffish 0.0.90";
                let fault = unknown("unknown-parent", message).with_note(note);
                let span = self.sections[child].0.span(name);
                Err(match closest(name, names) {
                    Some(known) => fault.with_suggestion("one has a similar name", span, known),
                    None => fault,
                })
            }
        }
    }

    /// Warns where the engine does not load a section or its ancestors as they are written.
    fn check_loading(&self, number: usize, diagnostics: &mut Diagnostics) {
        for index in self.ancestry(number).take(limits::NESTING) {
            let Some(own) = index.checked_sub(self.built_in) else { break };
            let (file, section) = &self.sections[index];
            let parent = self.ancestry(own).nth(1).map(|parent| self.sections[parent].1.name);
            if section.lacks().is_none() {
                diagnostics.extend(self.loading.differences(file, section, parent));
            }
        }
        let (file, section) = self.section(number);
        let first = self.by_name[section.name];
        let (first_file, first_section) = &self.sections[first];
        if first < self.built_in + number {
            let message = format!(
                "Fairy-Stockfish skips this section, since it has a `{}` already",
                section.name
            );
            let taken =
                Diagnostic::warning("repeated-section", message).at(file.span(section.name));
            diagnostics.push(match first < self.built_in {
                true => taken,
                false => {
                    taken.with_label(first_file.span(first_section.name), "first defined here")
                }
            });
        }
    }
}

/// The fault of a header that lacks a bracket.
fn half_header(file: &File, section: &Section<'_>) -> Option<Diagnostic> {
    let (bracket, header) = (section.lacks()?, section.header.trim_end());
    let (span, inside) = (file.span(header), header.trim_matches(['[', ']']));
    let fault = Diagnostic::error("unbalanced-bracket", format!("this header has no `{bracket}`"));
    Some(fault.at(span).with_suggestion("write", span, format!("[{inside}]")))
}
