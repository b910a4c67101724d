//! The parts of a Markdown page that the tests look at.

use std::ops::Range;
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use crate::common;

pub struct Page {
    pub path: PathBuf,
    pub text: String,
    pub blocks: Vec<Block>,
    pub headings: Vec<Heading>,
    links: Vec<(usize, String)>,
}

/// A fenced block.
pub struct Block {
    /// The words after the opening fence.
    pub info: String,
    pub body: String,
    /// The bytes from the opening fence to the closing one.
    pub range: Range<usize>,
}

pub struct Heading {
    pub level: HeadingLevel,
    pub text: String,
    pub start: usize,
}

/// A path as it is written from the repository's root.
pub fn name(path: &Path) -> String {
    path.strip_prefix(common::repository("")).unwrap_or(path).display().to_string()
}

impl Page {
    pub fn read(path: &Path) -> Page {
        let text = common::read(path);
        let (mut blocks, mut headings, mut links) = (Vec::new(), Vec::new(), Vec::new());
        let mut inner = String::new();
        let mut info = None;
        for (event, range) in Parser::new_ext(&text, Options::ENABLE_TABLES).into_offset_iter() {
            match event {
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(words))) => {
                    info = Some(words.to_string());
                    inner.clear();
                }
                Event::Start(Tag::Heading { .. }) => inner.clear(),
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    links.push((range.start, dest_url.to_string()));
                }
                Event::Text(part) | Event::Code(part) => inner.push_str(&part),
                Event::End(TagEnd::CodeBlock) => {
                    let body = inner.clone();
                    blocks.extend(info.take().map(|info| Block { info, body, range }));
                }
                Event::End(TagEnd::Heading(level)) => {
                    headings.push(Heading { level, text: inner.clone(), start: range.start });
                }
                _ => {}
            }
        }
        Page { path: path.to_owned(), text, blocks, headings, links }
    }

    /// The page and line of an offset.
    pub fn place(&self, offset: usize) -> String {
        format!("{}:{}", name(&self.path), self.text[..offset].matches('\n').count() + 1)
    }

    /// A fault for each relative link to a file or a heading that is not there.
    pub fn broken_links(&self) -> Vec<String> {
        let broken = self.links.iter().filter(|(_, link)| !link.contains(':') && !self.finds(link));
        broken.map(|(at, link)| format!("{}: `{link}` leads nowhere", self.place(*at))).collect()
    }

    fn finds(&self, link: &str) -> bool {
        let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
        let path = if file.is_empty() { self.path.clone() } else { self.path.with_file_name(file) };
        let has_anchor = || Page::read(&path).headings.iter().any(|found| found.anchor() == anchor);
        path.exists() && (anchor.is_empty() || has_anchor())
    }
}

impl Block {
    pub fn is_console(&self) -> bool {
        self.info.split_whitespace().next() == Some("console")
    }

    /// The file that the block is to be saved as.
    pub fn file(&self) -> Option<&str> {
        self.info.split_whitespace().find_map(|word| word.strip_prefix("file="))
    }
}

impl Heading {
    fn anchor(&self) -> String {
        let kept = self.text.replace(|c: char| !c.is_alphanumeric() && !" -_".contains(c), "");
        kept.to_lowercase().replace(' ', "-")
    }
}
