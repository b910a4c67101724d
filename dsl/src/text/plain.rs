//! What was typed, before a browser or a word processor dressed it up.

use std::ops::Range;

use crate::Span;

/// The HTML that a string or a `.betza` file picks up on its way through a web page.
const LINE_TAGS: [&str; 5] = ["<br>", "<br/>", "<br />", "<pre>", "</pre>"];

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
        '“' | '”' | '„' | '‟' | '″' => '"',
        '\u{2010}'..='\u{2015}' | '−' => '-',
        _ if is_invisible(character) => return None,
        _ if character.is_whitespace() => ' ',
        _ => character,
    })
}

/// The character that an HTML entity at the start of a text stands for, and the entity's length.
pub(super) fn entity(text: &str) -> Option<(char, usize)> {
    let name = text.strip_prefix('&')?.bytes().take(32);
    let length = 2 + name.take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'#').count();
    let written = text.get(..length).filter(|written| written.ends_with(';'))?;
    let decoded = html_escape::decode_html_entities(written);
    let mut characters = decoded.chars();
    characters.next().filter(|_| characters.next().is_none()).map(|character| (character, length))
}

/// The characters of a text with entities decoded, [`LINE_TAGS`] as line ends and [`plain_char`]
/// applied, each with the bytes that it came from.
pub fn plain_chars(text: &str) -> impl Iterator<Item = (Range<usize>, char)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let rest = &text[at..];
            let first = rest.chars().next()?;
            let marked = match first {
                '&' => entity(rest),
                '<' => line_tag(rest),
                _ => None,
            };
            let (character, length) = marked.unwrap_or((first, first.len_utf8()));
            at += length;
            if let Some(character) = plain_char(character) {
                return Some((at - length..at, character));
            }
        }
    })
}

fn line_tag(text: &str) -> Option<(char, usize)> {
    let starts = |tag: &&str| text.get(..tag.len()).is_some_and(|it| it.eq_ignore_ascii_case(tag));
    LINE_TAGS.into_iter().find(starts).map(|tag| ('\n', tag.len()))
}

/// A text made plain, which knows where each of its characters was written.
#[derive(Clone, Debug, Default)]
pub struct Plain {
    text: String,
    /// Where the source begins in the [`Sources`](crate::Sources).
    offset: usize,
    /// The stretches that run byte for byte beside the source, or are one character.
    runs: Vec<Run>,
}

#[derive(Clone, Debug)]
struct Run {
    start: u32,
    source: Range<u32>,
}

impl Plain {
    /// A text that begins at `offset` in the sources, as it was typed.
    pub fn new(text: &str, offset: usize) -> Plain {
        Plain::from_chars(plain_chars(text), offset)
    }

    /// These characters, each with its bytes in a text that begins at `offset`.
    pub(crate) fn from_chars(
        chars: impl Iterator<Item = (Range<usize>, char)>,
        offset: usize,
    ) -> Plain {
        let mut plain = Plain { offset, ..Plain::default() };
        let mut parallel = false;
        for (source, character) in chars {
            let same_length = source.len() == character.len_utf8();
            let source = source.start as u32..source.end as u32;
            match plain.runs.last_mut() {
                Some(run) if parallel && same_length && run.source.end == source.start => {
                    run.source.end = source.end;
                }
                _ => plain.runs.push(Run { start: plain.text.len() as u32, source }),
            }
            parallel = same_length;
            plain.text.push(character);
        }
        plain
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
        run.source.start as usize + (byte - run.start as usize)
    }

    fn end_before(&self, byte: usize) -> usize {
        let Some(last) = byte.checked_sub(1) else { return 0 };
        let index = self.run_at(last);
        let run_end = self.runs.get(index + 1).map_or(self.text.len(), |run| run.start as usize);
        (self.runs[index].source.end as usize).saturating_sub(run_end - byte)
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
