//! A variant by its name, as the engine's own bindings ask for one.

use betza_dsl::ini::{File, Section};
use betza_dsl::{Diagnostic, Diagnostics, Severity, Sources, Span};
use rustc_hash::FxHashSet;

use super::entries::Text;
use super::profile::Profile;
use super::{Saved, Variants, game, parents};
use crate::definition::Definition;
use crate::lower::Dialect;

/// What a caller may set beside a variant's keys.
#[derive(Clone, Copy, Debug, Default)]
pub struct Changes<'a> {
    /// Whether castling is as in Chess960, whatever the variant says.
    pub chess960: bool,
    /// A FEN in place of `startFen`.
    pub start: Option<&'a str>,
}

/// The names of the built-in variants, and of the sections of a text that can be found. A section
/// that lacks its parent gets a warning.
pub fn names(sources: &mut Sources, text: Span, diagnostics: &mut Diagnostics) -> Vec<String> {
    let (file, parents) = (File::new(sources.text(text), text.start), parents(sources));
    let Some(variants) = open(sources, &parents, &file, text, diagnostics) else {
        return Vec::new();
    };
    let mut found = FxHashSet::default();
    for (index, (file, section)) in variants.sections.iter().enumerate() {
        let parent = section.parent.map(|name| {
            let parent = variants.parent(index, name, Diagnostic::warning);
            parent.map_err(|fault| fault.at(file.span(name)))
        });
        match parent.transpose() {
            Ok(Some(parent)) if !found.contains(variants.sections[parent].1.name) => {}
            Ok(_) => _ = found.insert(section.name),
            Err(fault) => diagnostics.push(Diagnostic { severity: Severity::Warning, ..fault }),
        }
    }
    found.into_iter().map(str::to_owned).collect()
}

/// The variant with a name: a built-in one, or else the first section of a text.
pub fn read(
    sources: &mut Sources,
    text: Span,
    name: &str,
    changes: Changes<'_>,
    diagnostics: &mut Diagnostics,
) -> Option<(Definition, Profile)> {
    let start = changes.start.map(|fen| Text { text: fen.into(), span: sources.add("<fen>", fen) });
    let (file, parents) = (File::new(sources.text(text), text.start), parents(sources));
    let variants = open(sources, &parents, &file, text, diagnostics)?;
    let named = variants.sections.iter().enumerate().filter(|(_, it)| it.1.name == name);
    let has_parent = |&(index, it): &(usize, &(&File, Section<'_>))| {
        it.1.parent.is_none_or(|name| variants.parent(index, name, Diagnostic::error).is_ok())
    };
    let (index, (file, section)) = named.clone().find(has_parent).or(named.clone().next())?;
    let mut variant = variants.variant(index, Diagnostic::error, diagnostics)?;
    let start_fen = variant.start_fen();
    *variant.settings.switches.entry("chess960").or_default() |= changes.chess960;
    if start.is_some() {
        (variant.start, variant.owns_start) = (start, true);
    }
    let (header, dialect) = (file.span(section.header), Dialect::FairyStockfish);
    let game = game::build(&variant, name, header, dialect, diagnostics)?;
    let profile = Profile::of(&variant, start_fen.text);
    (!diagnostics.has_errors()).then_some((game, profile))
}

fn open<'a>(
    sources: &'a Sources,
    parents: &'a File,
    file: &'a File,
    text: Span,
    diagnostics: &mut Diagnostics,
) -> Option<Variants<'a>> {
    let saved = Saved::new(sources.text(text).as_bytes(), text, true);
    Variants::new(sources, parents, file, saved, diagnostics)
}
