//! Byte offsets, and the protocol's lines and UTF-16 columns.

use std::ops;

use betza::editing::Text;
use lsp_types::{Position, Range};

pub struct Lines<'a> {
    text: &'a str,
    starts: Vec<usize>,
    /// The columns before the text on its first line: one, if the client counts a byte order mark.
    indent: u32,
}

impl<'a> Lines<'a> {
    /// For the offsets of [`Text::as_str`].
    pub fn of(text: &'a Text) -> Lines<'a> {
        Lines { indent: text.written().starts_with('\u{feff}').into(), ..Lines::new(text.as_str()) }
    }

    pub fn new(text: &'a str) -> Lines<'a> {
        let ends = text.match_indices(['\n', '\r']).map(|(at, _)| at);
        let starts = ends.filter(|&at| !text[at..].starts_with("\r\n")).map(|at| at + 1);
        Lines { text, starts: [0].into_iter().chain(starts).collect(), indent: 0 }
    }

    /// A position past the end of its line or of the text is at that end, as the protocol says.
    pub fn offset(&self, position: Position) -> usize {
        let Some(&start) = self.starts.get(position.line as usize) else { return self.text.len() };
        let line = self.text[start..].split(['\n', '\r']).next().unwrap_or_default();
        let wanted = position.character.saturating_sub(self.indent_of(start)) as usize;
        let mut column = 0;
        let found = line.char_indices().find(|(_, character)| {
            column += character.len_utf16();
            column > wanted
        });
        start + found.map_or(line.len(), |(at, _)| at)
    }

    pub fn range(&self, bytes: ops::Range<usize>) -> Range {
        Range::new(self.position(bytes.start), self.position(bytes.end))
    }

    fn position(&self, offset: usize) -> Position {
        // An imported file may have changed since the offset was found.
        let last = offset.min(self.text.len());
        let offset = (0..=last).rfind(|&at| self.text.is_char_boundary(at)).unwrap_or(0);
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
        let start = self.starts[line];
        let column = self.text[start..offset].encode_utf16().count() as u32;
        Position::new(line as u32, column + self.indent_of(start))
    }

    fn indent_of(&self, start: usize) -> u32 {
        if start == 0 { self.indent } else { 0 }
    }
}

/// New lines for a text, with the line ends that it has.
pub fn with_ends_of(text: &Text, new: &str) -> String {
    let written = text.written();
    match written.find(['\n', '\r']).map(|at| &written[at..]) {
        Some(rest) if rest.starts_with("\r\n") => new.replace('\n', "\r\n"),
        Some(rest) => new.replace('\n', &rest[..1]),
        None => new.to_owned(),
    }
}
