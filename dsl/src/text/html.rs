//! The tags and entities of HTML.

use std::ops::Range;

use betza_runtime::typography::typed;
use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

use super::plain::Seen;

/// The elements that a string or a `.betza` file picks up on its way through a web page.
const PASTED_TAGS: [&str; 5] = ["br", "pre", "code", "p", "div"];
/// The longest tag that is looked for by itself, with its attributes.
pub(super) const TAG_BYTES: usize = 120;
/// The longest name of an entity.
const NAME_BYTES: usize = 32;

/// A tag; or with no name a comment, a doctype or the like.
#[derive(Default)]
pub(super) struct Tag {
    pub range: Range<usize>,
    /// In lower case.
    pub name: String,
    pub closes: bool,
    /// Their names in lower case, and their values with entities read.
    pub attributes: Vec<(String, String)>,
}

pub(super) enum Token {
    Tag(Tag),
    /// A stretch of text, with its entities read.
    Text(String),
}

/// One tokenizer serves tags and entities, since each copy is large.
pub(super) fn tokens(text: &[u8]) -> impl Iterator<Item = Token> {
    let mut opened = Tag::default();
    let mut emitter = CallbackEmitter::new(move |event: CallbackEvent<'_>, span: Span<usize>| {
        let tag = |name: &[u8], closes| Tag {
            range: span.start..span.end,
            name: String::from_utf8_lossy(name).into(),
            closes,
            attributes: Vec::new(),
        };
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        match event {
            CallbackEvent::OpenStartTag { name } => {
                opened = tag(name, false);
                None
            }
            CallbackEvent::AttributeName { name } => {
                opened.attributes.push((text(name), String::new()));
                None
            }
            CallbackEvent::AttributeValue { value } => {
                opened.attributes.last_mut()?.1 = text(value);
                None
            }
            CallbackEvent::CloseStartTag { .. } => {
                opened.range.end = span.end;
                Some(Token::Tag(std::mem::take(&mut opened)))
            }
            CallbackEvent::EndTag { name } => Some(Token::Tag(tag(name, true))),
            CallbackEvent::Comment { .. }
            | CallbackEvent::Doctype { .. }
            | CallbackEvent::ProcessingInstruction { .. } => Some(Token::Tag(tag(b"", false))),
            CallbackEvent::String { value } => Some(Token::Text(text(value))),
            _ => None,
        }
    });
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(text, emitter).flatten()
}

/// The tags that a browser finds in a text.
pub(super) fn tags(text: &[u8]) -> impl Iterator<Item = Tag> {
    tokens(text).filter_map(|token| match token {
        Token::Tag(tag) => Some(tag),
        Token::Text(_) => None,
    })
}

/// The tag at the start of a text, if it is short and on one line.
pub(super) fn tag(text: &str) -> Option<Tag> {
    let inside = text.strip_prefix('<')?.bytes().take(TAG_BYTES);
    let length = 2 + inside.take_while(|byte| !b"<>\n".contains(byte)).count();
    tags(text.as_bytes().get(..length).filter(|tag| tag.ends_with(b">"))?).next()
}

/// The entity at the start of a text. Only one with its `;` counts, so that an address keeps its `&`.
pub(super) fn entity(text: &str) -> Option<Seen> {
    let name = text.strip_prefix('&')?.bytes().take(NAME_BYTES);
    let length = 2 + name.take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'#').count();
    let written = text.get(..length).filter(|written| written.ends_with(';'))?;
    let Token::Text(read) = tokens(written.as_bytes()).next()? else { return None };
    Some((length, typed(read.parse().ok()?)))
}

/// The entity, or one of the [`PASTED_TAGS`] as a line end, at the start of a text.
pub(crate) fn entity_or_break(text: &str) -> Option<Seen> {
    let tag = tag(text).filter(|tag| PASTED_TAGS.contains(&tag.name.as_str()));
    tag.map(|tag| (tag.range.end, Some('\n'))).or_else(|| entity(text))
}
