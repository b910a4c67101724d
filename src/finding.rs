//! What the compiler has to say about a source.

use std::fmt;

use betza_dsl::{Diagnostic, Location, Severity, Sources};

/// An error, a warning or a note. It prints as the command prints it, with its lines underlined.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    severity: Severity,
    code: &'static str,
    message: String,
    location: Option<Location>,
    rendered: String,
}

impl Finding {
    pub(crate) fn new(diagnostic: Diagnostic, sources: &Sources) -> Finding {
        Finding {
            severity: diagnostic.severity,
            code: diagnostic.code,
            location: diagnostic.span().and_then(|span| sources.locate(span)),
            rendered: diagnostic.render(sources),
            message: diagnostic.message,
        }
    }

    /// How much it matters.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// Its stable name, such as `unknown-atom`.
    pub fn code(&self) -> &str {
        self.code
    }

    /// What it says, in one line. The wording may change in later releases.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The name of the file that it points into.
    pub fn file(&self) -> Option<&str> {
        self.location.as_ref().map(|location| &*location.file)
    }

    /// Its line, from 1.
    pub fn line(&self) -> Option<usize> {
        self.location.as_ref().map(|location| location.line)
    }

    /// Its column, from 1 and in characters.
    pub fn column(&self) -> Option<usize> {
        self.location.as_ref().map(|location| location.column)
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.rendered.trim_end())
    }
}

/// Why a source cannot be compiled or exported.
///
/// ```
/// let error = betza::Source::text("game g extends chess\npiece R = [F?R").compile().unwrap_err();
/// assert_eq!(error.findings()[0].line(), Some(2));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(pub(crate) Vec<Finding>);

impl Error {
    /// Every reason, in the order of the text.
    pub fn findings(&self) -> &[Finding] {
        &self.0
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&Vec::from_iter(self.0.iter().map(Finding::to_string)).join("\n\n"))
    }
}

impl std::error::Error for Error {}
