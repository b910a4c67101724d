//! Whether Fairy-Stockfish finds a section, and the same lines in it as we do.

use betza_dsl::ini::{self, Block, File, Section};
use betza_dsl::{Diagnostic, Severity, Sources, Span};

use super::key;

/// What the engine meets in a file's bytes, and we no longer see in its text.
#[derive(Clone, Copy, Debug)]
pub struct Saved {
    /// The whole text.
    text: Span,
    is_named_ini: bool,
    has_byte_order_mark: bool,
    /// What keeps the engine from telling the lines apart.
    obstacle: Option<&'static str>,
}

impl Saved {
    /// Of a file with these bytes, whose text has this span.
    pub fn new(bytes: &[u8], text: Span, is_named_ini: bool) -> Saved {
        let obstacles = [
            (bytes.contains(&0), "it is saved in UTF-16"),
            (
                bytes.split(|&byte| byte == b'\r').skip(1).any(|it| !it.starts_with(b"\n")),
                "a line ends in a carriage return alone",
            ),
            (bytes.ends_with(b"\x1a") && !bytes.ends_with(b"\n\x1a"), "its last line has a Ctrl-Z"),
        ];
        let obstacle = obstacles.into_iter().find(|it| it.0).map(|it| it.1);
        Saved {
            text,
            is_named_ini,
            has_byte_order_mark: bytes.starts_with(b"\xef\xbb\xbf"),
            obstacle,
        }
    }
}

/// A file as the engine sees it.
pub(super) struct Loading<'a> {
    saved: Saved,
    text: &'a str,
    blocks: Vec<Block<'a>>,
}

impl<'a> Loading<'a> {
    pub(super) fn new(sources: &'a Sources, saved: Saved) -> Loading<'a> {
        let text = sources.text(saved.text);
        let skipped = usize::from(saved.has_byte_order_mark && text.starts_with('['));
        Loading { saved, text, blocks: ini::blocks(&text[skipped..]).collect() }
    }

    /// Where the engine parts from us in a section, whose parent has this exact name.
    pub(super) fn differences(
        &self,
        file: &File,
        section: &Section<'_>,
        parent: Option<&str>,
    ) -> Vec<Diagnostic> {
        let header = file.span(section.header);
        let block =
            self.blocks.binary_search_by_key(&header.start, |it| self.span(it.header).start);
        let mut found = match (self.saved.obstacle, block) {
            (Some(obstacle), _) => {
                let message = format!("Fairy-Stockfish misreads this file, since {obstacle}");
                let start = self.saved.text.start;
                vec![misread(message).at(Span::new(start, start))]
            }
            (None, Err(after)) => vec![self.unseen(header, after.checked_sub(1))],
            (None, Ok(index)) => {
                let block = &self.blocks[index];
                let names = misnamed(block, section.name, parent.or(section.parent), header);
                let cut = self.blocks.get(index + 1).and_then(|it| self.cut(it, file, section));
                names.into_iter().chain(cut).chain(self.unread(block, file, section)).collect()
            }
        };
        // Nobody gives the engine a page as it is.
        if file.is_page && !self.saved.is_named_ini {
            found.iter_mut().for_each(|finding| finding.severity = Severity::Note);
        }
        found
    }

    /// The finding for a header that is none to the engine, which is in the block `before`.
    fn unseen(&self, header: Span, before: Option<usize>) -> Diagnostic {
        let (at, before) = (header.start - self.saved.text.start, before.map(|it| self.blocks[it]));
        let skips =
            |reason| misread(format!("Fairy-Stockfish does not load this section, {reason}"));
        let open = before.map(|it| self.span(it.header)).filter(|it| it.end > header.start);
        let line = self.text[..at].rfind('\n').map_or(0, |end| end + 1);
        let finding = match open {
            Some(open) => skips("since a `[` above it is not closed")
                .at(header)
                .with_label(Span::new(open.start, open.start + 1), "this one"),
            None if at == 0 && self.saved.has_byte_order_mark => {
                skips("since a byte order mark stands before it")
                    .at(header)
                    .with_note("save the file without the mark, or begin it with a comment")
            }
            None if line < at => skips("since its `[` does not begin the line").at(header),
            None if header.end == self.saved.text.end => skips("since its line does not end")
                .at(header)
                .with_note("end the file with a line break"),
            None => skips("since its brackets are not plain ones").at(header),
        };
        match before.filter(|_| open.is_none() && line < at) {
            Some(block) => finding.with_note(format!("it gives the keys to `{}`", block.name)),
            None => finding,
        }
    }

    /// The finding for a line among a section's entries with which the engine begins another.
    fn cut(&self, next: &Block<'_>, file: &File, section: &Section<'_>) -> Option<Diagnostic> {
        let start = self.span(next.header).start;
        let lost =
            section.entries.iter().map(|it| file.span(it.key)).find(|it| it.start > start)?;
        let finding = misread("Fairy-Stockfish ends the section at this `[`");
        Some(finding.at(Span::new(start, start + 1)).with_label(lost, "so this key is lost"))
    }

    /// The finding for the first line of a section in which markup hides or changes an entry.
    fn unread(&self, block: &Block<'a>, file: &File, section: &Section<'_>) -> Option<Diagnostic> {
        let settings = file.is_page.then_some(block.body)?.lines().filter_map(ini::setting);
        let mut theirs = settings.filter(|&(key, _)| key::find(key) == Some(key));
        let mut ours = section.entries.iter().filter(|it| key::find(it.key) == Some(it.key));
        let place = loop {
            break match (theirs.next(), ours.next()) {
                (Some((key, value)), Some(own))
                    if key == own.key
                        && (value.trim_end() == own.value || own.comment.is_some()) =>
                {
                    continue;
                }
                (Some((key, _)), own) => {
                    own.map(|it| file.span(it.key)).into_iter().fold(self.span(key), Span::min)
                }
                (None, own) => file.span(own?.key),
            };
        };
        Some(misread("Fairy-Stockfish knows no markup, and reads this line otherwise").at(place))
    }

    fn span(&self, part: &str) -> Span {
        let start = part.as_ptr() as usize - self.text.as_ptr() as usize;
        Span::at(self.saved.text.start, start..start + part.len())
    }
}

/// The finding for a header in which the engine reads other names.
fn misnamed(block: &Block<'_>, name: &str, parent: Option<&str>, at: Span) -> Option<Diagnostic> {
    let message = match parent.unwrap_or_default() {
        parent if parent != block.parent => format!(
            "Fairy-Stockfish does not load this section, since it has no variant `{}`",
            block.parent
        ),
        _ if name != block.name => format!("Fairy-Stockfish calls this variant `{}`", block.name),
        _ => return None,
    };
    let meant = parent.map_or(format!("[{name}]"), |parent| format!("[{name}:{parent}]"));
    let finding = misread(message).with_label(at, "blanks and letter case count");
    Some(finding.with_suggestion("write", at, meant))
}

fn misread(message: impl Into<String>) -> Diagnostic {
    Diagnostic::warning("misread-line", message)
}
