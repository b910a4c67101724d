//! The lines that come and go.

use std::collections::VecDeque;
use std::time::Duration;

use crate::text::printable;

/// So many commands may wait for the end of a search. Further ones are left unread till then.
const MOST_WAITING: usize = 4096;
/// An error repeats no more characters of what it is about.
const QUOTED: usize = 120;

/// All that an [`Engine`](super::Engine) knows of the world.
pub trait Link {
    /// The next line. A search asks often, and does not wait.
    fn receive(&mut self, waits: bool) -> Input;

    /// Sends a line at once. It has no line end.
    fn send(&mut self, line: &str);

    /// The time since any fixed moment.
    fn now(&mut self) -> Duration;
}

/// What a [`Link`] has for the engine.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input {
    /// A line, with or without its end.
    Line(String),
    /// No line has come yet.
    Nothing,
    /// None will come.
    End,
}

/// A link, with the commands that came during a search.
pub(super) struct Inbox<'a> {
    link: &'a mut dyn Link,
    pub waiting: VecDeque<String>,
    /// Those that waited for an earlier search, and are to be read again.
    unread: VecDeque<String>,
    /// Whether the link has no more lines.
    pub is_closed: bool,
}

impl<'a> Inbox<'a> {
    pub fn new(link: &'a mut dyn Link) -> Inbox<'a> {
        Inbox { link, waiting: VecDeque::new(), unread: VecDeque::new(), is_closed: false }
    }

    /// The next command, whenever it comes.
    pub fn next(&mut self) -> Option<String> {
        self.waiting.pop_front().or_else(|| self.read(true))
    }

    /// A command that is not among the waiting ones.
    pub fn read(&mut self, waits: bool) -> Option<String> {
        if let Some(line) = self.unread.pop_front() {
            return Some(line);
        }
        while !self.is_closed && !self.is_full() {
            match self.link.receive(waits) {
                Input::Line(line) if line.trim().is_empty() => {}
                Input::Line(line) => return Some(line.trim().to_owned()),
                Input::Nothing if waits => {}
                Input::Nothing => break,
                Input::End => self.is_closed = true,
            }
        }
        None
    }

    /// Lets a new search hear the waiting commands, of which one may be meant to stop it.
    pub fn rewind(&mut self) {
        self.waiting.append(&mut self.unread);
        std::mem::swap(&mut self.waiting, &mut self.unread);
    }

    /// Whether no command can come that would end a search.
    pub fn is_deaf(&self) -> bool {
        self.is_closed || self.is_full()
    }

    /// Leaves all further commands unread.
    pub fn close(&mut self) {
        self.waiting.clear();
        self.unread.clear();
        self.is_closed = true;
    }

    pub fn send(&mut self, line: &str) {
        self.link.send(&printable(&line.replace(['\n', '\r'], " ")));
    }

    pub fn now(&mut self) -> Duration {
        self.link.now()
    }

    fn is_full(&self) -> bool {
        self.waiting.len() >= MOST_WAITING
    }
}

/// A command's first word, and the rest.
pub(super) fn split(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()))
}

/// The start of a text that an error is about.
pub(super) fn quoted(text: &str) -> &str {
    text.char_indices().nth(QUOTED).map_or(text, |(end, _)| &text[..end])
}
