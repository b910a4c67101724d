//! The words and signs of a text, whether or not the grammar takes them.

use std::ops::Range;

use betza_runtime::typography::typed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    Word,
    /// Text in quotes, which may lack the second.
    Quoted,
    Comment,
    /// Any other character but a blank. The end of a line is one.
    Sign(char),
}

#[derive(Clone, Debug)]
pub(super) struct Token<'a> {
    pub class: Class,
    pub range: Range<usize>,
    pub text: &'a str,
}

impl Token<'_> {
    pub fn is_name(&self) -> bool {
        matches!(self.class, Class::Word | Class::Quoted)
    }

    pub fn is(&self, keyword: &str) -> bool {
        self.text.eq_ignore_ascii_case(keyword)
    }

    /// The name that it spells.
    pub fn name(&self) -> &str {
        self.text.trim_matches(|it| plain(it) == '"')
    }
}

/// The character that the parser sees. One that it leaves out goes on with a word.
fn plain(character: char) -> char {
    if character == '\n' { '\n' } else { typed(character).unwrap_or('_') }
}

fn is_letter(character: char) -> bool {
    let plain = plain(character);
    plain.is_ascii_alphanumeric() || "_-~'".contains(plain) || !plain.is_ascii()
}

/// The tokens of a stretch of a text.
pub(super) fn tokens(text: &str, stretch: Range<usize>) -> impl Iterator<Item = Token<'_>> {
    let mut at = stretch.start;
    std::iter::from_fn(move || {
        let rest = text.get(at..stretch.end)?.trim_start_matches(|it| plain(it) == ' ');
        let (start, first) = (stretch.end - rest.len(), rest.chars().next()?);
        let line = || rest.split('\n').next().unwrap_or_default();
        // A `+` begins a name, unless it joins two terms.
        let joins = text[..start].ends_with(|it| is_letter(it) || "+])}\"".contains(it));
        let word = if joins { rest } else { rest.trim_start_matches('+') };
        let (class, length) = match plain(first) {
            // In a list of moves, a `#` right after a move is mate.
            '#' if !text[..start].ends_with(|it: char| it.is_ascii_alphanumeric()) => {
                (Class::Comment, line().len())
            }
            '"' => (Class::Quoted, quotation(rest)),
            _ if word.starts_with(is_letter) => {
                (Class::Word, rest.len() - word.trim_start_matches(is_letter).len())
            }
            sign => (Class::Sign(sign), first.len_utf8()),
        };
        at = start + length;
        Some(Token { class, range: start..at, text: &rest[..length] })
    })
}

/// The length of the quotation that a text begins with.
fn quotation(text: &str) -> usize {
    let mut escaped = false;
    for (at, character) in text.char_indices().skip(1) {
        match plain(character) {
            '\n' => return at,
            '"' if !escaped => return at + character.len_utf8(),
            other => escaped = other == '\\' && !escaped,
        }
    }
    text.len()
}
