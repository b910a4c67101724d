//! What can be told of a text without the grammar.

use crate::text::{Plain, entity_or_break};

/// How deep parentheses may nest.
pub(super) const NESTING: usize = 32;
/// How a line may begin that goes on with the statement before it, as in the grammar.
pub const CONTINUATIONS: [&str; 7] = ["+", "if", "unless", "and", "or", "except", "by"];

/// The plain text, without the marks that mail and forums put before the lines that they quote.
/// It has markup only if some stands outside its comments and quotes, as in a copy of a web page.
pub(super) fn plain(text: &str, offset: usize) -> Plain {
    let mut signs = code(text).filter(|(_, byte)| b"<&".contains(byte));
    let is_page = signs.any(|(at, _)| entity_or_break(&text[at..]).is_some());
    Plain::read(text, offset, |at| {
        let (before, rest) = text.split_at(at);
        let quotes = rest.starts_with('>') && (before.is_empty() || before.ends_with('\n'));
        match quotes {
            true => Some((rest.len() - rest.trim_start_matches(['>', ' ']).len(), None)),
            false if is_page => entity_or_break(rest),
            false => None,
        }
    })
}

/// A text without the blanks, comments and ends of statements that it begins with.
pub(super) fn after_blanks(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches([' ', '\n', ';', ',']);
        if !text.starts_with('#') {
            return text;
        }
        text = text.split_once('\n').map_or("", |(_, after)| after);
    }
}

/// The length of the first line up to its comment, if it surely holds one whole statement.
pub(super) fn lone_statement(text: &str) -> Option<usize> {
    let mut end = 0;
    for (at, byte) in code(text) {
        match byte {
            b'{' | b';' => return None,
            b'\n' => {
                let next = after_blanks(&text[at..]).as_bytes();
                let begins = |word: &&str| {
                    next.get(..word.len())
                        .is_some_and(|it| it.eq_ignore_ascii_case(word.as_bytes()))
                };
                let goes_on = text[..end].ends_with(',') || CONTINUATIONS.iter().any(begins);
                let rest = text[end..at].trim_start();
                return (!goes_on).then_some(if rest.starts_with('#') {
                    at - rest.len()
                } else {
                    at
                });
            }
            b' ' => {}
            _ => end = at + 1,
        }
    }
    None
}

/// The bytes of a text that are neither in quotes nor in comments, with their places.
pub(super) fn code(text: &str) -> impl Iterator<Item = (usize, u8)> {
    let (mut quoted, mut comment, mut previous) = (false, false, b' ');
    text.bytes().enumerate().filter(move |&(_, byte)| {
        let escaped = quoted && previous == b'\\';
        match byte {
            b'\n' => (quoted, comment) = (false, false),
            b'"' if !comment && !escaped => quoted = !quoted,
            b'#' if !quoted && !previous.is_ascii_alphanumeric() => comment = true,
            _ => {}
        }
        previous = if escaped { b' ' } else { byte };
        !quoted && !comment
    })
}

/// The first parenthesis that nests too deep.
pub(super) fn too_deep(text: &str) -> Option<usize> {
    let mut depth = 0usize;
    code(text).find_map(|(at, byte)| {
        depth = (depth + usize::from(byte == b'(')).saturating_sub(usize::from(byte == b')'));
        (depth > NESTING).then_some(at)
    })
}

/// Where reading goes on after a fault at `from` in the statement at `start`: at the end of that
/// line, or of the block that the statement opens.
pub(super) fn end_of_fault(text: &str, start: usize, from: usize, in_block: bool) -> usize {
    let (mut depth, mut previous, mut line_end) = (0usize, b' ', None);
    let rest = &text[start..];
    let end = code(rest).find_map(|(at, byte)| {
        let past = start + at >= from && at > 0;
        let stops = match byte {
            b'{' if line_end.is_some() && depth > 0 => return line_end,
            b'{' => {
                depth += 1;
                false
            }
            b'}' if depth > 0 => {
                depth -= 1;
                false
            }
            b'}' => in_block,
            b'\n' if past => {
                line_end.get_or_insert(at);
                depth == 0 && previous != b','
            }
            _ => false,
        };
        previous = if byte == b' ' { previous } else { byte };
        (stops && past).then_some(at)
    });
    start + end.or(line_end.filter(|_| depth > 0)).unwrap_or(rest.len())
}
