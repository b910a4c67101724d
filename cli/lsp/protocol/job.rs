//! A check and its reports, as data that can pass between processes.

use std::sync::Arc;

use betza::editing::{Buffers, Depth, Document, Location, Origin, Remark, Text};
use betza::finding::{Cure, Wording};
use betza::{Severity, printable};
use lsp_types::{Diagnostic, DiagnosticSeverity, NumberOrString, Range, TextEdit};
use serde::{Deserialize, Serialize};

use super::lines::{Lines, with_ends_of};

/// The text to check, and then the other open ones.
#[derive(Serialize, Deserialize)]
pub struct Job(pub(super) Vec<(Origin, String)>);

#[derive(Serialize, Deserialize)]
pub enum Report {
    /// The files on which the findings depend.
    Imports(Vec<String>),
    /// All that is found so far.
    Findings { found: Vec<Found>, is_whole: bool },
}

/// A finding, but for the URIs of its other places.
#[derive(Serialize, Deserialize)]
pub struct Found {
    pub(super) diagnostic: Diagnostic,
    pub(super) related: Vec<(String, Origin, Range)>,
    /// Each cure, with its title.
    pub(super) fixes: Vec<(String, TextEdit)>,
}

impl Job {
    pub fn run(self, depths: &[Depth], wording: &dyn Wording, tell: &mut dyn FnMut(Report)) {
        let texts = self.0.into_iter().map(|(origin, text)| Arc::new(Text::new(origin, text)));
        let buffers = Buffers(texts.collect());
        let Some(text) = buffers.0.first() else { return };
        let (document, lines) = (Document::new(text, &buffers), Lines::of(text));
        tell(Report::Imports(
            document.imports().iter().map(|it| it.display().to_string()).collect(),
        ));
        for &depth in depths {
            if let Some(remarks) = document.findings(depth) {
                let found = remarks.into_iter().map(|it| Found::new(it, text, &lines, wording));
                tell(Report::Findings { found: found.collect(), is_whole: depth == Depth::Whole });
            }
        }
    }
}

impl Found {
    fn new(remark: Remark, text: &Arc<Text>, lines: &Lines<'_>, wording: &dyn Wording) -> Found {
        let Remark { finding, range, caption, elsewhere, related, cures } = remark;
        let finding = finding.worded(wording);
        let head = match elsewhere.as_ref().and(finding.place()) {
            Some(place) => {
                let file = place.file.rsplit(['/', '\\']).next().unwrap_or_default();
                format!("in {file}, line {}: {}", place.line, finding.message())
            }
            None => finding.message().to_owned(),
        };
        let help = finding.cures().iter().map(|cure| format!("help: {}", title(cure)));
        let parts = [head].into_iter().chain(caption).chain(finding.notes().to_vec()).chain(help);
        let diagnostic = Diagnostic {
            range: lines.range(range),
            severity: Some(match finding.severity() {
                Severity::Error => DiagnosticSeverity::ERROR,
                Severity::Warning => DiagnosticSeverity::WARNING,
                _ => DiagnosticSeverity::INFORMATION,
            }),
            code: Some(NumberOrString::String(finding.code().to_owned())),
            source: Some("betza".to_owned()),
            message: Vec::from_iter(parts.map(|part| printable(&part))).join("\n"),
            ..Diagnostic::default()
        };
        let place = |(caption, at): (String, Location)| {
            let range = match Arc::ptr_eq(&at.text, text) {
                true => lines.range(at.range),
                false => Lines::of(&at.text).range(at.range),
            };
            (printable(&caption), at.text.origin().clone(), range)
        };
        let itself = elsewhere.map(|at| (finding.message().to_owned(), at));
        let fix = |cure: &Cure| {
            let range = lines.range(cure.place.offset..cure.place.end_offset);
            (printable(&title(cure)), TextEdit::new(range, with_ends_of(text, &cure.replacement)))
        };
        let related = itself.into_iter().chain(related).map(place).collect();
        Found { diagnostic, related, fixes: cures.iter().map(fix).collect() }
    }
}

fn title(cure: &Cure) -> String {
    match &*cure.replacement {
        "" => cure.message.clone(),
        new => format!("{}: `{new}`", cure.message),
    }
}
