//! Any text as HTML, and back.

use crate::text::is_unprintable;

/// Begins an escape such as `␛{7}`. HTML's own references will not do for control characters: it
/// reads some as other characters, and a browser saves them bare.
const MARK: char = '␛';

/// A text as the content of an element or of a quoted attribute, on one line.
pub fn escape(text: &str) -> String {
    escape_but(text, &[])
}

/// The same, with some characters left as they are.
pub(super) fn escape_but(text: &str, kept: &[char]) -> String {
    let mut html = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            _ if kept.contains(&character) => html.push(character),
            '&' => html += "&amp;",
            '<' => html += "&lt;",
            '>' => html += "&gt;",
            '"' => html += "&quot;",
            _ if character == MARK || is_unprintable(character) => {
                html += &format!("{MARK}{{{:x}}}", u32::from(character));
            }
            _ => html.push(character),
        }
    }
    html
}

/// The text that was escaped, from what a browser shows of it. A faulty escape stays as it is.
pub(super) fn restore(shown: &str) -> String {
    let mut parts = shown.split(MARK);
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let escaped = part.strip_prefix('{').and_then(|inside| {
            let (digits, rest) = inside.split_once('}')?;
            Some((char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, rest))
        });
        let (character, rest) = escaped.unwrap_or((MARK, part));
        text.push(character);
        text += rest;
    }
    text
}
