//! The questions, each passed to the reader of the text's kind.

use std::cell::OnceCell;
use std::path::PathBuf;
use std::sync::Arc;

use betza_compiler::read::content::Content;
use betza_dsl::{Diagnostics, Sources};

use super::answers::{Completions, Hover, Symbol};
use super::buffers::Buffers;
use super::findings::{self, Depth, Remark};
use super::ini::Ini;
use super::language::{self, Project};
use super::text::{Location, Text};

/// A text among the others that are open.
pub struct Document<'a> {
    text: &'a Arc<Text>,
    buffers: &'a Buffers,
    format: Format,
    /// A check asks for it at each depth, and it reads every file that the text draws on.
    project: OnceCell<Project<'a>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Language,
    Ini,
    /// A diagram, or no text at all. It is only checked.
    Other,
}

impl<'a> Document<'a> {
    /// Its kind is told as a check tells it. A text with too little in it goes by its name.
    pub fn new(text: &'a Arc<Text>, buffers: &'a Buffers) -> Document<'a> {
        let (name, quiet) = (text.name(), &mut Diagnostics::default());
        let content = Content::of(&mut Sources::default(), &name, text.written().as_bytes(), quiet);
        let format = match content {
            None => Format::Other,
            Some(Content::Language(_)) => Format::Language,
            Some(Content::Ini { .. }) => Format::Ini,
            Some(Content::Page(page)) if !page.diagrams(quiet).is_empty() => Format::Other,
            Some(Content::Page(_)) if name.to_lowercase().ends_with(".ini") => Format::Ini,
            Some(Content::Page(_)) => Format::Language,
        };
        Document { text, buffers, format, project: OnceCell::new() }
    }

    /// What a check finds. There is no answer at a depth short of the last that has nothing of its
    /// own to tell.
    pub fn findings(&self, depth: Depth) -> Option<Vec<Remark>> {
        findings::at_depth(self.text, self.buffers, self.project(), depth)
    }

    /// The [`identity`](super::identity) of each file that it draws on, or would if that existed.
    pub fn imports(&self) -> Vec<PathBuf> {
        self.project().map(|project| project.asked.clone()).unwrap_or_default()
    }

    /// What there is to say of the thing at a cursor.
    pub fn hover(&self, at: usize) -> Option<Hover> {
        let hover = self.ask(at, |it| language::hover(it, at), |ini| ini.hover(at));
        hover.filter(|hover| !hover.blocks.is_empty())
    }

    /// Where the name at a cursor is defined.
    pub fn definition(&self, at: usize) -> Option<Location> {
        self.ask(at, |it| language::definition(it, at), |ini| ini.definition(at))
    }

    /// What may be typed at a cursor.
    pub fn completions(&self, at: usize) -> Option<Completions> {
        self.ask(at, |it| language::completions(it, at), |ini| ini.completions(at))
    }

    /// What it defines, in order.
    pub fn symbols(&self) -> Vec<Symbol> {
        self.ask(0, |it| Some(it.own().symbols()), |ini| Some(ini.symbols())).unwrap_or_default()
    }

    /// A `.betza` text in the standard layout, unless it has faults of syntax.
    pub fn formatted(&self) -> Option<String> {
        (self.format == Format::Language)
            .then(|| betza_dsl::language::format(self.text.as_str()))?
    }

    fn project(&self) -> Option<&Project<'a>> {
        let read = || Project::new(self.text, self.buffers);
        (self.format == Format::Language).then(|| self.project.get_or_init(read))
    }

    fn ask<T>(
        &self,
        at: usize,
        of_language: impl FnOnce(&Project<'_>) -> Option<T>,
        of_ini: impl FnOnce(&Ini<'_>) -> Option<T>,
    ) -> Option<T> {
        match self.format {
            _ if !self.text.as_str().is_char_boundary(at) => None,
            Format::Language => of_language(self.project()?),
            Format::Ini => Ini::read(self.text, of_ini),
            Format::Other => None,
        }
    }
}
