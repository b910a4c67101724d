//! A text, and where it is from.

use std::ops::Range;
use std::sync::Arc;

use betza_compiler::read::ini::{PARENTS, PARENTS_NAME};
use betza_compiler::read::language::built_in_name;
use serde::{Deserialize, Serialize};

/// The name, as a file, of the variants that a section may start from.
pub(super) const PARENTS_FILE: &str = "parents.ini";

/// Where a text is from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Origin {
    /// A file with this path, saved or not. Its imports lie beside it.
    File(String),
    /// A buffer with this name and no path. It can import only from the library.
    Untitled(String),
    /// A built-in text, by the name that it would have as a file.
    BuiltIn(String),
}

/// The content of a file or a buffer.
#[derive(Debug)]
pub struct Text {
    origin: Origin,
    written: String,
    plain: String,
}

/// A stretch of some text.
#[derive(Clone, Debug)]
pub struct Location {
    /// The text.
    pub text: Arc<Text>,
    /// Its bytes.
    pub range: Range<usize>,
}

impl Text {
    /// A text with any line ends, and perhaps a byte order mark.
    pub fn new(origin: Origin, written: String) -> Text {
        let plain = written.strip_prefix('\u{feff}').unwrap_or(&written);
        Text { origin, plain: plain.replace("\r\n", "\n").replace('\r', "\n"), written }
    }

    /// The text of an [`Origin::BuiltIn`].
    pub fn built_in(file: &str) -> Option<Text> {
        let written = match file.strip_suffix(".betza") {
            Some(name) => betza_library::source(name)?,
            None => (file == PARENTS_FILE).then_some(PARENTS)?,
        };
        Some(Text::new(Origin::BuiltIn(file.to_lowercase()), written.to_owned()))
    }

    /// Where it is from.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// The text as it was given.
    pub fn written(&self) -> &str {
        &self.written
    }

    /// The text in which offsets count: with no byte order mark, and with LF at the ends of lines.
    pub fn as_str(&self) -> &str {
        &self.plain
    }

    /// What findings call it.
    pub(super) fn name(&self) -> String {
        match &self.origin {
            Origin::File(name) | Origin::Untitled(name) => name.clone(),
            Origin::BuiltIn(file) => match file.strip_suffix(".betza") {
                Some(name) => built_in_name(name),
                None => PARENTS_NAME.to_owned(),
            },
        }
    }

    /// The line that holds a byte, without its end.
    pub(super) fn line(&self, at: usize) -> Range<usize> {
        let (before, after) = self.plain.as_bytes().split_at(at.min(self.plain.len()));
        let start = before.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        start..before.len() + after.iter().take_while(|&&byte| byte != b'\n').count()
    }

    pub(super) fn at(self: &Arc<Text>, range: Range<usize>) -> Location {
        Location { text: self.clone(), range }
    }
}

/// Whether a cursor is in a stretch, or at one of its ends.
pub(super) fn touches(range: &Range<usize>, at: usize) -> bool {
    (range.start..=range.end).contains(&at)
}
