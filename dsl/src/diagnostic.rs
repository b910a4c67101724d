//! What is wrong with an input, where, and how to mend it.

use std::fmt;

use codespan_reporting::diagnostic as report;
use codespan_reporting::term::{self, termcolor::Buffer};

use crate::excerpt::Excerpts;
use crate::text::printable;
use crate::{Order, Sources, Span};

/// How much a diagnostic matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Severity {
    /// Worth knowing.
    Note,
    /// Probably not what was meant.
    Warning,
    /// The input cannot be used.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Severity::Note => "note",
            Severity::Warning => "warning",
            Severity::Error => "error",
        })
    }
}

/// An edit that mends a fault.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Suggestion {
    /// What the edit does; the replacement is printed after it.
    pub message: String,
    /// The text to replace.
    pub span: Span,
    /// What to put there.
    pub replacement: String,
}

/// A way past a fault that is no edit. Each front end has its own name for it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Recourse {
    /// Picking one game of a file.
    Variant,
    /// Accepting the nearest thing.
    Lossy,
    /// Going on without the rules that are not played.
    IgnoreUnplayed,
    /// Picking one set-up of a game that is shuffled.
    Deal,
    /// Allowing an ending more memory.
    Memory,
    /// Listing the built-in games.
    List,
    /// Translating a string into the default dialect.
    Translate,
    /// Exporting a file in the game language.
    Convert {
        /// The file.
        file: String,
        /// Whether it has several games, of which one must be picked.
        has_variants: bool,
    },
}

/// One finding about an input.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    /// How much it matters.
    pub severity: Severity,
    /// A stable name in kebab case, which has an entry under `docs/diagnostics/`.
    pub code: &'static str,
    /// One line, in lower case and with no full stop.
    pub message: String,
    /// The place at fault, and then any that explain it, each with a caption.
    pub labels: Vec<(Span, String)>,
    /// Background, a sentence each.
    pub notes: Vec<String>,
    /// The cure, where there is one.
    pub suggestion: Option<Box<Suggestion>>,
    /// A recourse, and the rest of a sentence that says what it does. No other text of a
    /// diagnostic may name a flag or a command.
    pub hint: Option<Box<(Recourse, String)>>,
    /// Whether this names a rule that changes play and that we do not play. Commands that play
    /// the game treat it as an error unless asked to go on.
    pub unplayed: bool,
}

impl Diagnostic {
    /// A fault that makes the input unusable.
    pub fn error(code: &'static str, message: impl Into<String>) -> Diagnostic {
        Diagnostic {
            severity: Severity::Error,
            code,
            message: message.into(),
            labels: Vec::new(),
            notes: Vec::new(),
            suggestion: None,
            hint: None,
            unplayed: false,
        }
    }

    /// Something that is probably not what was meant.
    pub fn warning(code: &'static str, message: impl Into<String>) -> Diagnostic {
        Diagnostic { severity: Severity::Warning, ..Diagnostic::error(code, message) }
    }

    /// Something worth knowing.
    pub fn note(code: &'static str, message: impl Into<String>) -> Diagnostic {
        Diagnostic { severity: Severity::Note, ..Diagnostic::error(code, message) }
    }

    /// A warning about a rule that changes play and that we do not play.
    pub fn unplayed(code: &'static str, message: impl Into<String>) -> Diagnostic {
        Diagnostic { unplayed: true, ..Diagnostic::warning(code, message) }
    }

    /// Points at a place.
    #[must_use]
    pub fn at(self, span: Span) -> Diagnostic {
        self.with_label(span, "")
    }

    /// Points at a place, with a caption. The first place given is the one at fault.
    #[must_use]
    pub fn with_label(mut self, span: Span, caption: impl Into<String>) -> Diagnostic {
        self.labels.push((span, caption.into()));
        self
    }

    /// Adds a sentence of background.
    #[must_use]
    pub fn with_note(mut self, note: impl Into<String>) -> Diagnostic {
        self.notes.push(note.into());
        self
    }

    /// Offers a cure.
    #[must_use]
    pub fn with_suggestion(
        mut self,
        message: impl Into<String>,
        span: Span,
        replacement: impl Into<String>,
    ) -> Diagnostic {
        let (message, replacement) = (message.into(), replacement.into());
        self.suggestion = Some(Box::new(Suggestion { message, span, replacement }));
        self
    }

    /// Names a recourse. `effect` goes on from its name, as in "picks one".
    #[must_use]
    pub fn with_hint(mut self, recourse: Recourse, effect: impl Into<String>) -> Diagnostic {
        self.hint = Some(Box::new((recourse, effect.into())));
        self
    }

    /// The place at fault.
    pub fn span(&self) -> Option<Span> {
        self.labels.first().map(|(span, _)| *span)
    }

    /// The message with its source lines underlined, in plain text. The hint is left out.
    pub fn render(&self, sources: &Sources) -> String {
        self.render_into(Buffer::no_color(), sources)
    }

    /// As [`Diagnostic::render`], with ANSI colours.
    pub fn render_coloured(&self, sources: &Sources) -> String {
        self.render_into(Buffer::ansi(), sources)
    }

    fn render_into(&self, mut buffer: Buffer, sources: &Sources) -> String {
        let severity = match self.severity {
            Severity::Note => report::Severity::Note,
            Severity::Warning => report::Severity::Warning,
            Severity::Error => report::Severity::Error,
        };
        let placed = self
            .labels
            .iter()
            .filter_map(|(span, caption)| Some((sources.resolve(*span)?, caption)));
        let (mut places, captions): (Vec<_>, Vec<_>) = placed.unzip();
        let excerpts = Excerpts::around(sources, &mut places);
        let labels = places.into_iter().zip(captions).enumerate().map(
            |(index, ((file, range), caption))| {
                let style = if index == 0 {
                    report::LabelStyle::Primary
                } else {
                    report::LabelStyle::Secondary
                };
                report::Label::new(style, file, range).with_message(printable(caption))
            },
        );
        let help = self.suggestion.iter().map(|suggestion| match suggestion.replacement.as_str() {
            "" => format!("help: {}", suggestion.message),
            replacement => format!("help: {}: `{replacement}`", suggestion.message),
        });
        let notes = self.notes.iter().map(|note| format!("note: {note}")).chain(help);
        let message = printable(&self.message);
        let report = report::Diagnostic::new(severity)
            .with_code(self.code)
            .with_message(&message)
            .with_labels(labels.collect())
            .with_notes(notes.map(|note| printable(&note)).collect());
        let config = term::Config::default();
        let emitted = match &excerpts {
            Some(excerpts) => term::emit(&mut buffer, &config, excerpts, &report),
            None => term::emit(&mut buffer, &config, &sources.files, &report),
        };
        match emitted {
            Ok(()) => String::from_utf8_lossy(buffer.as_slice()).into_owned(),
            Err(_) => format!("{}[{}]: {message}\n", self.severity, self.code),
        }
    }
}

/// All findings about an input, each once.
#[derive(Clone, Debug, Default)]
pub struct Diagnostics {
    list: Vec<Diagnostic>,
    errors: usize,
}

impl Diagnostics {
    /// Past this many, findings are counted and not kept: they come from the wrong kind of file.
    const MOST: usize = 1000;

    /// Adds a finding, unless it is there already.
    pub fn push(&mut self, mut diagnostic: Diagnostic) {
        diagnostic.notes.iter_mut().chain([&mut diagnostic.message]).for_each(abridge);
        let is_error = diagnostic.severity == Severity::Error;
        self.errors += usize::from(is_error);
        if self.list.len() < Self::MOST && !self.list.contains(&diagnostic) {
            self.list.push(diagnostic);
        } else if self.list.len() == Self::MOST {
            self.errors += 1;
            let message = format!("stopped listing after the limit of {} findings", Self::MOST);
            self.list.push(Diagnostic::error("too-many-findings", message));
        }
    }

    /// Makes an error of each rule that is not played, with a hint on how to go on without it.
    pub fn refuse_unplayed(&mut self) {
        for found in self.list.iter_mut().filter(|found| found.unplayed) {
            found.severity = Severity::Error;
            let effect = "goes on without this rule".to_owned();
            found.hint = Some(Box::new((Recourse::IgnoreUnplayed, effect)));
            self.errors += 1;
        }
    }

    /// How many errors have been pushed, repeats included. Compare it before and after a step to
    /// learn whether that step failed.
    pub fn error_count(&self) -> usize {
        self.errors
    }

    /// Whether further findings would only be counted.
    pub fn is_full(&self) -> bool {
        self.list.len() > Self::MOST
    }

    /// Whether any finding is an error.
    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// The findings, in the order in which they were made.
    pub fn iter(&self) -> std::slice::Iter<'_, Diagnostic> {
        self.list.iter()
    }

    /// The findings, in the order of the text.
    pub fn into_sorted(mut self) -> Vec<Diagnostic> {
        self.list
            .order_by_key(|diagnostic| diagnostic.span().map_or(usize::MAX, |span| span.start));
        self.list
    }
}

impl Extend<Diagnostic> for Diagnostics {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, diagnostics: I) {
        diagnostics.into_iter().for_each(|diagnostic| self.push(diagnostic));
    }
}

/// Cuts the middle out of a sentence that quotes a huge piece of input.
fn abridge(text: &mut String) {
    const KEPT: usize = 4096;
    if text.len() > 2 * KEPT {
        let boundary = |at| (at..).find(|&at| text.is_char_boundary(at)).unwrap_or(at);
        text.replace_range(boundary(KEPT)..boundary(text.len() - KEPT), "…");
        text.shrink_to_fit();
    }
}

/// The candidate that a misspelt word most likely stands for.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let most = (word.len() / 3).max(1);
    let near = candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(word.len()) <= most && word.len() < 64);
    near.map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate))
        .filter(|(distance, _)| *distance <= most)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, candidate)| candidate)
}
