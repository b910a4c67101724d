//! What was typed, before a browser or a word processor dressed it up.

use std::ops::Range;

use crate::Span;

/// The HTML elements that a string or a `.betza` file picks up on its way through a web page.
const LINE_TAGS: [&str; 5] = ["br", "pre", "code", "p", "div"];
/// The longest such tag, with its attributes.
const TAG_BYTES: usize = 120;

/// A number of bytes, and what a reader sees of them.
pub(crate) type Seen = (usize, Option<char>);

/// Whether a character takes no room: zero-width spaces and joiners, soft hyphens, direction marks.
fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}'
    )
}

/// The keyboard's character for an odd space or a typographic mark, nothing for an invisible one,
/// and any other as it is. Tabs become spaces.
pub(crate) fn plain_char(character: char) -> Option<char> {
    Some(match character {
        ' '..='~' => character,
        '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '‘' | '’' | '‚' | '‛' | '′' => '\'',
        '“' | '”' | '„' | '‟' | '″' | '«' | '»' => '"',
        '\u{2010}'..='\u{2015}' | '−' => '-',
        _ if is_invisible(character) => return None,
        _ if character.is_whitespace() => ' ',
        _ => character,
    })
}

/// The HTML entity at the start of a text.
pub(super) fn entity(text: &str) -> Option<Seen> {
    let name = text.strip_prefix('&')?.bytes().take(32);
    let length = 2 + name.take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'#').count();
    let written = text.get(..length).filter(|written| written.ends_with(';'))?;
    let decoded = html_escape::decode_html_entities(written);
    let mut characters = decoded.chars();
    let character = characters.next().filter(|_| characters.next().is_none())?;
    Some((length, plain_char(character)))
}

/// The entity, or one of the [`LINE_TAGS`] as a line end, at the start of a text.
pub(crate) fn entity_or_break(text: &str) -> Option<Seen> {
    let Some(tag) = text.strip_prefix('<') else { return entity(text) };
    let end = tag.bytes().take(TAG_BYTES).position(|byte| b"<>\n".contains(&byte))?;
    let name = tag[..end].trim_matches('/').split(' ').next()?;
    let breaks = LINE_TAGS.iter().any(|known| known.eq_ignore_ascii_case(name));
    (breaks && tag[end..].starts_with('>')).then_some((end + 2, Some('\n')))
}

/// The characters of [`Plain::new`], each with the bytes that it came from.
pub fn plain_chars(text: &str) -> impl Iterator<Item = (Range<usize>, char)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let first = text[at..].chars().next()?;
            let (length, seen) =
                entity_or_break(&text[at..]).unwrap_or((first.len_utf8(), plain_char(first)));
            at += length;
            if let Some(character) = seen {
                return Some((at - length..at, character));
            }
        }
    })
}

/// A text made plain, which knows where each of its characters was written.
#[derive(Clone, Debug, Default)]
pub struct Plain {
    text: String,
    /// Where the source begins in the [`Sources`](crate::Sources).
    offset: usize,
    runs: Vec<Run>,
    /// Where the last run ends in the source.
    end: usize,
}

/// The beginning of a stretch that runs byte for byte beside the source, but for its last
/// character. What is left out of the text is an empty run.
#[derive(Clone, Debug)]
struct Run {
    start: u32,
    source: u32,
}

impl Plain {
    /// A text that begins at `offset` in the sources, with entities decoded, the tags that break
    /// lines as line ends, and the keyboard's characters for typographic ones.
    pub fn new(text: &str, offset: usize) -> Plain {
        Plain::read(text, offset, |at| entity_or_break(&text[at..]))
    }

    /// As [`Plain::new`], where `markup` says what is seen at each sign that may begin some.
    pub(crate) fn read(
        text: &str,
        offset: usize,
        mut markup: impl FnMut(usize) -> Option<Seen>,
    ) -> Plain {
        let is_mark = |byte: u8| matches!(byte, b'<' | b'>' | b'&' | b'`' | b'~' | b'\\');
        let is_plain = |byte: &u8| matches!(byte, b' '..=b'~' | b'\n') && !is_mark(*byte);
        let mut plain = Plain { offset, ..Plain::default() };
        let mut at = 0;
        loop {
            let rest = &text[at..];
            let (stretch, rest) = rest.split_at(rest.bytes().take_while(is_plain).count());
            if !stretch.is_empty() {
                plain.push(at..at + stretch.len(), stretch);
                at += stretch.len();
            }
            let Some(first) = rest.chars().next() else { return plain };
            let marked = if is_mark(rest.as_bytes()[0]) { markup(at) } else { None };
            let (length, seen) = marked.unwrap_or_else(|| (first.len_utf8(), plain_char(first)));
            if let Some(character) = seen {
                plain.push(at..at + length, character.encode_utf8(&mut [0; 4]));
            }
            at += length;
        }
    }

    /// These characters, each with its bytes in a text that begins at `offset`.
    pub(crate) fn from_chars(
        chars: impl Iterator<Item = (Range<usize>, char)>,
        offset: usize,
    ) -> Plain {
        let mut plain = Plain { offset, ..Plain::default() };
        for (source, character) in chars {
            plain.push(source, character.encode_utf8(&mut [0; 4]));
        }
        plain
    }

    /// Adds one character, or a stretch that is as it was written.
    fn push(&mut self, source: Range<usize>, text: &str) {
        let (start, end) = (self.text.len() as u32, self.end as u32);
        if source.start != self.end {
            self.runs.push(Run { start, source: end });
        }
        let goes_on = |run: &Run| end - run.source == start - run.start;
        if source.start != self.end || !self.runs.last().is_some_and(goes_on) {
            self.runs.push(Run { start, source: source.start as u32 });
        }
        self.text.push_str(text);
        self.end = source.end;
    }

    /// The plain text.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Where a range of the plain text was written.
    pub fn span(&self, range: Range<usize>) -> Span {
        let end = self.end_before(range.end);
        let start = if range.is_empty() { end } else { self.start_of(range.start) };
        Span::at(self.offset, start..end)
    }

    /// Where a slice of [`Plain::as_str`] was written.
    pub fn span_of(&self, part: &str) -> Span {
        let start = (part.as_ptr() as usize).wrapping_sub(self.text.as_ptr() as usize);
        debug_assert!(start <= self.text.len(), "not a slice of this text");
        let start = start.min(self.text.len());
        self.span(start..(start + part.len()).min(self.text.len()))
    }

    /// The run that holds a byte.
    fn run_at(&self, byte: usize) -> usize {
        self.runs.partition_point(|run| run.start as usize <= byte) - 1
    }

    fn start_of(&self, byte: usize) -> usize {
        let run = &self.runs[self.run_at(byte)];
        run.source as usize + (byte - run.start as usize)
    }

    fn end_before(&self, byte: usize) -> usize {
        let Some(last) = byte.checked_sub(1) else { return 0 };
        match self.runs.get(self.run_at(last) + 1) {
            Some(next) if next.start as usize == byte => next.source as usize,
            None if byte >= self.text.len() => self.end,
            _ => self.start_of(last) + 1,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_point_at_what_was_written() {
        let source = "a&amp;b\u{a0}\u{200b}a2–h2\u{200b}&nbsp;caf&eacute; R&D &#34;";
        let plain = Plain::new(source, 10);
        assert_eq!(plain.as_str(), "a&b a2-h2 café R&D \"");
        let written = plain.as_str().split(' ').map(|word| plain.span_of(word));
        let written: Vec<_> = written.map(|span| &source[span.start - 10..span.end - 10]).collect();
        assert_eq!(written, ["a&amp;b", "a2–h2", "caf&eacute;", "R&D", "&#34;"]);
    }
}
