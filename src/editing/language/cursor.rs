//! The statement and the word that a cursor is in. Only what stands before it must be sound.

use std::ops::Range;

use betza_dsl::language::CONTINUATIONS;
use betza_dsl::language::prompt::{Prompt, Within};

use super::role::{Begun, Role};
use super::tokens::{Class, Token, tokens};
use crate::editing::text::touches;

pub(super) struct Cursor<'a> {
    text: &'a str,
    at: usize,
    within: Within,
    /// The tokens of its statement that come before its word.
    before: Vec<Token<'a>>,
    pub word: Option<Token<'a>>,
}

impl<'a> Cursor<'a> {
    /// There is none in a comment.
    pub fn new(text: &'a str, at: usize) -> Option<Cursor<'a>> {
        let all = Vec::from_iter(tokens(text, 0..text.len()));
        let mut cursor = Cursor { text, at, within: Within::File, before: Vec::new(), word: None };
        // Whether the last `{` is closed before another opens, and whether that is still to come.
        let (mut is_closed, mut in_braces) = (true, false);
        for (index, token) in all.iter().enumerate() {
            let rest = &all[index + 1..];
            if token.is_name() && !is_closed && cursor.is_left_by(token, &all[..index]) {
                (cursor.within, is_closed, in_braces) = (Within::File, true, false);
                cursor.before.clear();
            }
            if token.is_name() && touches(&token.range, at) {
                cursor.word = Some(token.clone());
            }
            if cursor.word.is_some() || token.range.start >= at {
                break;
            }
            match token.class {
                Class::Comment if at <= token.range.end => return None,
                Class::Comment => {}
                Class::Sign('{') => {
                    let is_brace = |it: &&Token<'_>| matches!(it.class, Class::Sign('{' | '}'));
                    is_closed = rest.iter().find(is_brace).is_some_and(|it| it.text == "}");
                    in_braces = !cursor.opens_block();
                    cursor.before.extend(in_braces.then(|| token.clone()));
                }
                Class::Sign('}') if in_braces => {
                    in_braces = false;
                    cursor.before.push(token.clone());
                }
                Class::Sign('}') => {
                    cursor.within = Within::File;
                    cursor.before.clear();
                }
                Class::Sign('\n') if in_braces && cursor.begins_with("expect") => {}
                Class::Sign('\n') if cursor.goes_on(rest) => {}
                Class::Sign('\n' | ';') => {
                    in_braces = false;
                    cursor.before.clear();
                }
                _ => cursor.before.push(token.clone()),
            }
        }
        Some(cursor)
    }

    /// The bytes of its word, or none at the cursor itself.
    pub fn range(&self) -> Range<usize> {
        self.word.as_ref().map_or(self.at..self.at, |word| word.range.clone())
    }

    /// The statement up to its word.
    pub fn begun(&self) -> Begun<'_> {
        self.up_to(self.before.len())
    }

    /// The Betza string or the bare name that it is in, if it is in a term.
    pub fn term(&self) -> Option<Range<usize>> {
        let line = self.text[..self.at].rfind('\n').map_or(0, |end| end + 1);
        let starts = self.before.iter().chain(&self.word).map(|token| token.range.start);
        let mut starts = Vec::from_iter(starts);
        starts.extend(self.word.is_none().then_some(self.at));
        let mut end = line;
        let (index, range) = starts.into_iter().enumerate().find_map(|(index, start)| {
            (start >= end).then_some(())?;
            end = start + term_length(&self.text[start..]);
            (start < end && touches(&(start..end), self.at)).then_some((index, start..end))
        })?;
        self.up_to(index).roles()?.contains(&Role::Moves).then_some(range)
    }

    /// Whether its word is a name between the braces of a string.
    pub fn is_in_braces(&self) -> bool {
        self.term().is_some_and(|term| {
            let before = self.text.get(term.start..self.range().start).unwrap_or_default();
            before.rfind('{') > before.rfind('}')
        })
    }

    fn up_to(&self, count: usize) -> Begun<'_> {
        Begun { text: self.text, tokens: &self.before[..count], within: self.within }
    }

    fn begins_with(&self, keyword: &str) -> bool {
        self.before.first().is_some_and(|first| first.is(keyword))
    }

    fn opens_block(&mut self) -> bool {
        let blocks = [("board", Within::Board), ("setup", Within::Setup)];
        let Some(&(_, within)) = blocks.iter().find(|it| self.begins_with(it.0)) else {
            return false;
        };
        self.within = within;
        self.before.clear();
        true
    }

    /// Whether the statement goes on after the end of a line.
    fn goes_on(&self, rest: &[Token<'_>]) -> bool {
        self.before.last().is_some_and(|last| {
            let is_blank = |it: &&Token<'_>| matches!(it.class, Class::Comment | Class::Sign('\n'));
            let next = rest.iter().find(|token| !is_blank(token));
            let continues = |next: &Token<'_>| CONTINUATIONS.iter().any(|word| next.is(word));
            last.text == "," || next.is_some_and(continues)
        })
    }

    /// Whether a word ends braces that are never closed, by beginning a line that cannot be in them.
    fn is_left_by(&self, word: &Token<'_>, earlier: &[Token<'_>]) -> bool {
        let begins = |within| {
            Prompt::after("", within).is_some_and(|it| it.keywords().iter().any(|it| word.is(it)))
        };
        earlier.last().is_some_and(|last| last.text == "\n")
            && begins(Within::File)
            && (self.within == Within::File || !begins(self.within))
    }
}

/// The length of the term that a text begins with. Blanks and commas may stand in its braces and
/// its coordinates, and a `)` that it has not opened ends it.
fn term_length(text: &str) -> usize {
    let (mut in_braces, mut depth) = (false, 0usize);
    let end = text.char_indices().find(|&(at, character)| {
        match character {
            '\n' | '"' => return true,
            '{' => in_braces = true,
            '}' => return !std::mem::take(&mut in_braces),
            _ if in_braces => {}
            '(' => depth += 1,
            ')' if depth == 0 => return true,
            ')' => depth -= 1,
            ' ' | ',' if depth > 0 => {
                return !text[..at].ends_with(|it: char| it.is_ascii_digit() || "(, ".contains(it));
            }
            _ => return character.is_whitespace() || ",;#+=".contains(character),
        }
        false
    });
    end.map_or(text.len(), |(at, _)| at)
}
