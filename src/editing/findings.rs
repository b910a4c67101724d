//! The findings of a check, each brought to a place in the text that was checked.

use std::ops::Range;
use std::sync::Arc;

use betza_analysis::check::check;
use betza_compiler::lower::Dialect;
use betza_compiler::read::content::Content;
use betza_compiler::read::{Options, ini, language};
use betza_dsl::Severity;

use super::buffers::{Buffers, Imports};
use super::language::Project;
use super::text::{Location, PARENTS_FILE, Text};
use crate::answer::{self, Reading};
use crate::finding::{Cure, Finding, Place, Texts};

/// How far a check goes. Each takes longer than the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// The text is read. Of a variants.ini, only its lines are.
    Quick,
    /// A game is checked but for the expectations whose work has no bound, and the sections of a
    /// variants.ini are read as games.
    Fuller,
    /// All is checked.
    Whole,
}

/// A finding, as it is shown in one text.
#[derive(Clone, Debug)]
pub struct Remark {
    /// The finding.
    pub finding: Finding,
    /// Its place; or if that is in another text, the name by which this one draws on that.
    pub range: Range<usize>,
    /// The caption of that place.
    pub caption: Option<String>,
    /// Its place in another text.
    pub elsewhere: Option<Location>,
    /// The other places that explain it, with their captions.
    pub related: Vec<(String, Location)>,
    /// Its cures that change this text.
    pub cures: Vec<Cure>,
}

pub(super) fn at_depth(
    text: &Arc<Text>,
    buffers: &Buffers,
    project: Option<&Project<'_>>,
    depth: Depth,
) -> Option<Vec<Remark>> {
    let (name, mut reading) = (text.name(), Reading::default());
    let imports = &mut Imports::new(text, buffers);
    let mut check = |text: &str| {
        let Reading { sources, diagnostics } = &mut reading;
        check(sources, &name, text.as_bytes(), &Options::default(), imports, diagnostics);
    };
    match (depth, project) {
        (Depth::Whole, _) => check(text.written()),
        (Depth::Fuller, Some(project)) => check(&project.own().without_counts()?),
        (Depth::Quick | Depth::Fuller, _) => read(text, depth, imports, &mut reading)?,
    }
    let mut findings = answer::findings(reading.diagnostics, &Texts::new(reading.sources, &name));
    // The audit of the opening would bury a fault.
    if findings.iter().any(|finding| finding.severity() != Severity::Note) {
        findings.retain(|finding| !finding.code().starts_with("opening-"));
    }
    let placer = Placer { text, name, project, parents: Text::built_in(PARENTS_FILE)?.into() };
    Some(findings.into_iter().map(|finding| placer.remark(finding)).collect())
}

fn read(text: &Text, depth: Depth, imports: &mut Imports<'_>, reading: &mut Reading) -> Option<()> {
    let Reading { sources, diagnostics } = reading;
    match Content::of(sources, &text.name(), text.written().as_bytes(), diagnostics)? {
        Content::Language(span) => drop(language::read(sources, span, imports, None, diagnostics)),
        Content::Ini { file, parents, saved } => {
            let variants = ini::Variants::new(sources, &parents, &file, saved, diagnostics)?;
            for number in 0..variants.own().count() {
                match depth {
                    _ if diagnostics.is_full() => break,
                    Depth::Quick => drop(variants.check_lines(number, diagnostics)),
                    _ => drop(variants.check(number, Dialect::FairyStockfish, diagnostics)),
                }
                variants.strings(number, Dialect::FairyStockfish, diagnostics);
            }
        }
        Content::Page(_) => return None,
    }
    Some(())
}

struct Placer<'a> {
    text: &'a Arc<Text>,
    name: String,
    project: Option<&'a Project<'a>>,
    parents: Arc<Text>,
}

impl Placer<'_> {
    fn remark(&self, finding: Finding) -> Remark {
        let is_own = |place: &&Place| place.file == self.name;
        let bytes = |place: &Place| place.offset..place.end_offset;
        let place = finding.place();
        let link = || self.project?.file(&place?.file)?.link.clone();
        let label = || finding.labels().iter().map(|it| &it.place).find(is_own).map(bytes);
        let range = place.filter(is_own).map(bytes).or_else(link).or_else(label);
        let (here, others): (Vec<_>, _) =
            finding.labels().iter().partition(|label| Some(&label.place) == place);
        let related =
            others.iter().filter_map(|it| Some((it.message.clone(), self.at(&it.place)?)));
        Remark {
            range: range.unwrap_or_else(|| self.text.line(0)),
            caption: here.first().map(|label| label.message.clone()),
            elsewhere: place.filter(|place| !is_own(place)).and_then(|place| self.at(place)),
            related: related.collect(),
            cures: finding.cures().iter().filter(|it| is_own(&&it.place)).cloned().collect(),
            finding,
        }
    }

    fn at(&self, place: &Place) -> Option<Location> {
        let text = match place.file == self.name {
            true => self.text,
            false if place.file == self.parents.name() => &self.parents,
            false => &self.project?.file(&place.file)?.outline.text,
        };
        Some(text.at(place.offset..place.end_offset))
    }
}
