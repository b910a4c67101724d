//! Hovers as Markdown or as plain text.

use betza::editing::Block;
use betza::printable;
use lsp_types::{MarkupContent, MarkupKind};

pub fn content(blocks: &[Block], kind: MarkupKind) -> MarkupContent {
    let write = if kind == MarkupKind::Markdown { markdown } else { plain };
    MarkupContent { kind, value: Vec::from_iter(blocks.iter().map(write)).join("\n\n") }
}

fn plain(block: &Block) -> String {
    match block {
        Block::Code(text) => {
            let lines = text.trim_end().lines().map(|line| printable(&line.replace('\t', " ")));
            Vec::from_iter(lines).join("\n")
        }
        Block::Words(text) => printable(text),
        Block::Manual(text) => text.clone(),
    }
}

fn markdown(block: &Block) -> String {
    let text = plain(block);
    match block {
        Block::Code(_) => {
            let longest = text.split(|it| it != '`').map(str::len).max().unwrap_or(0);
            let fence = "`".repeat(longest.max(2) + 1);
            format!("{fence}text\n{text}\n{fence}")
        }
        Block::Words(_) => escaped(text.trim_start()),
        Block::Manual(_) => text,
    }
}

/// Some clients show the backslashes, so only what could be markup gets one.
fn escaped(text: &str) -> String {
    let first = text.find(|it: char| !it.is_ascii_digit());
    let mut escaped = String::new();
    for (at, character) in text.char_indices() {
        let begins_block = Some(at) == first && character.is_ascii_punctuation();
        let joins = text[at + character.len_utf8()..].starts_with(|it: char| !it.is_whitespace());
        let could_link = ":@.".contains(character) && joins;
        if begins_block || could_link || r"\`*_[]<>&~|$".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}
