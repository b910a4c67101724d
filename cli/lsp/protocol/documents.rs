//! The open texts, and which of them wait for a check.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::sync::Arc;

use betza::editing::{Buffers, Origin, Text, identity};
use lsp_types::{Diagnostic, TextDocumentContentChangeEvent, TextDocumentItem, TextEdit, Uri};

use super::job::Job;
use super::lines::Lines;
use super::uris::{self, Shelf};

/// Names one check. A text gets a new one when it or a file that it draws on changes, and from
/// then on no report on the old one is heard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticket(u64);

/// Findings, each with its cures and their titles.
pub type Findings = Vec<(Diagnostic, Vec<(String, TextEdit)>)>;

pub struct Open {
    pub uri: Uri,
    pub text: Arc<Text>,
    pub version: i32,
    /// The check whose end it waits for.
    pub ticket: Option<Ticket>,
    /// The files that it draws on, once its check has told.
    pub imports: Option<Vec<String>>,
    /// What its check has found so far.
    pub findings: Findings,
}

#[derive(Default)]
pub struct Documents {
    open: BTreeMap<String, Open>,
    last: Ticket,
    shelf: Shelf,
}

impl Documents {
    pub fn get(&self, uri: &Uri) -> Result<&Open, String> {
        self.open.get(uri.as_str()).ok_or_else(|| format!("{} is not open", uri.as_str()))
    }

    pub fn buffers(&self) -> Buffers {
        Buffers(self.open.values().map(|open| open.text.clone()).collect())
    }

    pub fn open(&mut self, item: TextDocumentItem) {
        let copied = uris::path(&item.uri).and_then(|path| self.shelf.holds(&path));
        let origin = copied.map_or(uris::origin(&item.uri, &item.language_id), Origin::BuiltIn);
        self.set(item.uri, item.version, Text::new(origin, item.text));
    }

    pub fn change(
        &mut self,
        uri: Uri,
        version: i32,
        changes: Vec<TextDocumentContentChangeEvent>,
    ) -> Result<(), String> {
        let old = &self.get(&uri)?.text;
        let mut text = old.written().to_owned();
        for change in changes {
            let ends = change.range.map(|range| {
                let lines = Lines::new(&text);
                [range.start, range.end].map(|position| lines.offset(position))
            });
            match ends {
                None => text = change.text,
                Some([start, end]) if start <= end => text.replace_range(start..end, &change.text),
                Some(_) => return Err("the range of a change ends before it starts".to_owned()),
            }
        }
        self.set(uri, version, Text::new(old.origin().clone(), text));
        Ok(())
    }

    pub fn close(&mut self, uri: &Uri) -> Result<(), String> {
        self.get(uri)?;
        self.open.remove(uri.as_str());
        self.touch(uri);
        Ok(())
    }

    /// A file has changed on the disk, which matters unless a buffer stands in for it.
    pub fn saved(&mut self, uri: &Uri) {
        if self.get(uri).is_err() {
            self.touch(uri);
        }
    }

    pub fn tickets(&self) -> Vec<Ticket> {
        self.open.values().filter_map(|open| open.ticket).collect()
    }

    pub fn waiting(&mut self, ticket: Ticket) -> Option<&mut Open> {
        self.open.values_mut().find(|open| open.ticket == Some(ticket))
    }

    pub fn job(&self, ticket: Ticket) -> Job {
        let (own, others): (Vec<_>, _) =
            self.open.values().partition(|it| it.ticket == Some(ticket));
        let copy = |open: &Open| (open.text.origin().clone(), open.text.written().to_owned());
        Job(own.into_iter().chain(others).map(copy).collect())
    }

    /// The URI of a text that the document `from` points into. An open one keeps the client's.
    pub fn uri(&mut self, origin: &Origin, from: &Uri) -> io::Result<Uri> {
        let mut open = self.get(from).into_iter().chain(self.open.values());
        match (open.find(|open| open.text.origin() == origin), origin) {
            (Some(open), _) => Ok(open.uri.clone()),
            (None, Origin::BuiltIn(file)) => self.shelf.uri(file),
            (None, Origin::File(path)) => {
                Ok(uris::of_path(path).ok_or(io::ErrorKind::InvalidFilename)?)
            }
            (None, Origin::Untitled(_)) => Err(io::ErrorKind::NotFound.into()),
        }
    }

    fn set(&mut self, uri: Uri, version: i32, text: Text) {
        self.touch(&uri);
        // Nobody can act on what a check says of a built-in text.
        let ticket = (!matches!(text.origin(), Origin::BuiltIn(_))).then(|| self.last.advance());
        let (key, text, findings) = (uri.as_str().to_owned(), Arc::new(text), Vec::new());
        self.open.insert(key, Open { uri, text, version, ticket, imports: None, findings });
    }

    /// Has each text checked anew that may draw on a file.
    fn touch(&mut self, uri: &Uri) {
        let Some(path) = uris::path(uri) else { return };
        let file = identity(Path::new(&path)).display().to_string();
        for open in self.open.values_mut() {
            let draws_on_it = open.imports.as_ref().is_none_or(|imports| imports.contains(&file));
            if draws_on_it && matches!(open.text.origin(), Origin::File(_)) {
                (open.ticket, open.imports) = (Some(self.last.advance()), None);
                open.findings.clear();
            }
        }
    }
}

impl Ticket {
    fn advance(&mut self) -> Ticket {
        self.0 += 1;
        *self
    }
}
