//! The tokens of a string.

use std::ops::Range;

use logos::Logos;

use super::cures;
use crate::text::{Plain, plain_chars};
use crate::{Diagnostic, Diagnostics, Span};

/// The limit on the length of one string.
pub const STRING_BYTES: usize = 4096;

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    #[regex("[a-z]")]
    Small,
    #[regex("[A-Z@]")]
    Capital,
    #[regex("[0-9]+")]
    Number,
    #[token("*")]
    Star,
    #[token("(")]
    OpenGroup,
    #[token(")")]
    CloseGroup,
    #[token("[")]
    OpenBracket,
    #[token("]")]
    CloseBracket,
    #[token("-")]
    #[token("?")]
    Joint,
    /// Whatever stands in braces; the parser tells angles from names.
    #[regex(r"\{[^{}]*\}")]
    Braces,
    #[token(",")]
    Comma,
    #[regex(" +")]
    Blank,
    /// A sign with which authors try to write promotion.
    #[regex("=>?|->|>|→|\\^")]
    Arrow,
    Stray,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub range: Range<usize>,
}

/// A string as it was typed: without blanks around it, entities, `<br>` and invisible characters.
/// Letters that only look Latin are reported and replaced. Gives nothing past [`STRING_BYTES`].
pub fn plain(text: &str, offset: usize, d: &mut Diagnostics) -> Option<Plain> {
    let mut chars: Vec<(Range<usize>, char)> = Vec::new();
    for (range, character) in plain_chars(text) {
        let blank = character.is_whitespace();
        if blank && chars.last().is_none_or(|(_, last)| *last == ' ') {
            continue;
        }
        if !blank && chars.len() >= STRING_BYTES {
            let message =
                format!("the string is longer than the limit of {} KiB", STRING_BYTES >> 10);
            let span = Span::at(offset, range);
            d.push(Diagnostic::error("string-length", message).with_label(span, "from here on"));
            return None;
        }
        chars.push((range, if blank { ' ' } else { character }));
    }
    chars.pop_if(|(_, last)| *last == ' ');
    let mut in_name = false;
    for (range, character) in &mut chars {
        in_name = *character == '{' || (in_name && *character != '}');
        if let Some(latin) = cures::latin(*character).filter(|_| !in_name) {
            d.push(cures::look_alike(*character, latin, Span::at(offset, range.clone())));
            *character = latin;
        }
    }
    Some(Plain::from_chars(chars.into_iter(), offset))
}

pub(super) fn tokens(text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        // A failed match may swallow good tokens, so a stray is always one character.
        let mut lexer = Kind::lexer(&text[at..]);
        let (kind, length) = match lexer.next() {
            Some(Ok(kind)) => (kind, lexer.span().end),
            _ => (Kind::Stray, first.len_utf8()),
        };
        tokens.push(Token { kind, range: at..at + length });
        at += length;
    }
    tokens
}
