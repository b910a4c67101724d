//! Finds the source in a page, as a browser would.

use super::bundle::{Bundle, FILE, MARK, META, VERSION};
use super::escape::restore;
use crate::text::html::{self, Tag, Token};
use crate::{Diagnostic, Diagnostics, Span};

const REMEDY: &str = "write the page again from the game's source, or get a whole copy of it";

/// Whether a text is a rules page, whole or not. A game's file may quote the marks of one in a
/// comment or a name, but does not begin a line with a tag.
pub fn is_page(text: &str) -> bool {
    let is_markup = |text: &str| text.trim_start().starts_with('<');
    let has_mark = || text.lines().any(|line| line.contains(META) && is_markup(line));
    text.contains(META)
        && (is_markup(text) || has_mark())
        && html::tags(text.as_bytes()).any(|tag| is_meta(&tag) || value(&tag, MARK).is_some())
}

/// What a page that begins at `offset` in the sources holds, and where in the page the first file
/// begins. A source that has been changed is an error, but is given, so that it can be checked.
pub fn read(page: &str, offset: usize, diagnostics: &mut Diagnostics) -> Option<(Bundle, usize)> {
    let mut reader = Reader { page, offset, tokens: html::tokens(page.as_bytes()), diagnostics };
    reader.bundle().map_err(|fault| reader.diagnostics.push(fault)).ok()
}

fn value<'a>(tag: &'a Tag, name: &str) -> Option<&'a str> {
    tag.attributes.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
}

fn is_meta(tag: &Tag) -> bool {
    tag.name == "meta" && value(tag, "name") == Some(META)
}

struct Reader<'a, T> {
    page: &'a str,
    offset: usize,
    tokens: T,
    diagnostics: &'a mut Diagnostics,
}

impl<T: Iterator<Item = Token>> Reader<'_, T> {
    fn bundle(&mut self) -> Result<(Bundle, usize), Diagnostic> {
        let head = self.next_mark().ok_or_else(|| {
            Diagnostic::error("bad-page", "this rules page has lost its source").with_note(REMEDY)
        })?;
        let mut bundle = self.settings(&head)?;
        let mut start = None;
        loop {
            match self.tokens.next() {
                Some(Token::Text(text)) if text.trim().is_empty() => {}
                Some(Token::Tag(tag)) if tag.closes && tag.name == head.name => break,
                Some(Token::Tag(tag)) if tag.name == "pre" && value(&tag, FILE).is_some() => {
                    let (file, begins) = self.file(&tag)?;
                    bundle.files.push(file);
                    start.get_or_insert(begins);
                }
                Some(Token::Tag(tag)) => return Err(self.damage("has markup in it", &tag)),
                Some(Token::Text(_)) => return Err(self.damage("has text outside a file", &head)),
                None => return Err(self.damage("is cut short", &head)),
            }
        }
        let start = start.ok_or_else(|| self.damage("has no file", &head))?;
        if let Some(second) = self.next_mark() {
            let fault = Diagnostic::error("bad-page", "the page holds more than one game");
            return Err(fault.at(self.span(&second)).with_note("give each a file of its own"));
        }
        if value(&head, "data-check").is_some_and(|check| check != bundle.checksum()) {
            let anyway = "to read it as it stands, take out `data-check`";
            let fault = self.damage("has changed since the page was written", &head);
            self.diagnostics.push(fault.with_note(anyway));
        }
        Ok((bundle, start))
    }

    fn next_mark(&mut self) -> Option<Tag> {
        self.tokens.find_map(|token| match token {
            Token::Tag(tag) if value(&tag, MARK).is_some() => Some(tag),
            Token::Tag(_) | Token::Text(_) => None,
        })
    }

    fn settings(&self, head: &Tag) -> Result<Bundle, Diagnostic> {
        let text = |name| value(head, name).map(restore);
        let version = text(MARK).unwrap_or_default();
        if version != VERSION {
            let message = format!("the page is of version `{version}`, and not of {VERSION}");
            let fault = Diagnostic::error("bad-page", message).at(self.span(head));
            return Err(fault.with_note("a later release of betza may read it"));
        }
        let number = |name| {
            let fault = |_| self.damage(&format!("has no number for `{name}`"), head);
            text(name).map(|digits| digits.parse().map_err(fault)).transpose()
        };
        Ok(Bundle {
            files: Vec::new(),
            name: text("data-name"),
            variant: text("data-variant"),
            dialect: text("data-dialect"),
            deal: number("data-deal")?,
            seed: number("data-seed")?,
            ignores_unplayed: text("data-unplayed").is_some(),
        })
    }

    /// The name and the text of a file, and where that begins in the page.
    fn file(&mut self, open: &Tag) -> Result<((String, String), usize), Diagnostic> {
        let mut shown = String::new();
        loop {
            match self.tokens.next() {
                Some(Token::Text(text)) => shown += &text,
                Some(Token::Tag(tag)) if tag.closes && tag.name == open.name => break,
                Some(Token::Tag(tag)) => return Err(self.damage("has markup in it", &tag)),
                None => return Err(self.damage("is cut short", open)),
            }
        }
        let begins = self.page.len() - self.page[open.range.end..].trim_start_matches('\n').len();
        let name = restore(value(open, FILE).unwrap_or_default());
        Ok(((name, restore(shown.trim_start_matches('\n'))), begins))
    }

    fn span(&self, tag: &Tag) -> Span {
        Span::at(self.offset, tag.range.clone())
    }

    fn damage(&self, what: &str, tag: &Tag) -> Diagnostic {
        let message = format!("the source in this rules page {what}");
        Diagnostic::error("bad-page", message).at(self.span(tag)).with_note(REMEDY)
    }
}
