//! A text with those that it draws on, and what each name stands for among them.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use betza_compiler::board::Lattice;
use betza_compiler::read::Files;
use betza_compiler::read::language::{FILES, key};
use betza_dsl::language::Statement;
use betza_runtime::limits::NESTING;

use super::outline::{Defined, Link, Outline, bytes};
use crate::editing::answers::Kind;
use crate::editing::buffers::{Buffers, Imports};
use crate::editing::text::{Location, Origin, Text, touches};

pub(in crate::editing) struct Project<'a> {
    pub(super) buffers: &'a Buffers,
    /// The text itself, and then the others, the nearest first.
    files: Vec<File>,
    /// The identity of each file that was asked for.
    pub asked: Vec<PathBuf>,
}

pub(in crate::editing) struct File {
    pub outline: Outline,
    /// The name in the first text by which this one is reached.
    pub link: Option<Range<usize>>,
    /// Whether it is reached by `extends` alone.
    is_inherited: bool,
}

/// A definition, in its file.
#[derive(Clone, Copy)]
pub(super) struct Found<'a> {
    pub file: &'a File,
    pub defined: &'a Defined,
}

impl<'a> Found<'a> {
    pub fn location(self) -> Location {
        self.file.outline.text.at(bytes(self.defined.name.span))
    }

    pub fn is_called(self, name: &str) -> bool {
        key(&self.defined.name.value) == key(name)
    }

    /// Whether a cursor of the first text is in its statement.
    pub fn is_around(self, at: usize) -> bool {
        self.file.link.is_none() && touches(&self.defined.statement, at)
    }

    pub fn source(self) -> &'a str {
        self.file.outline.text.as_str().get(self.defined.statement.clone()).unwrap_or_default()
    }

    pub fn id(self) -> Option<&'a str> {
        self.defined.id.as_ref().map(|id| &*id.value)
    }
}

impl<'a> Project<'a> {
    pub fn new(text: &Arc<Text>, buffers: &'a Buffers) -> Project<'a> {
        let mut project = Project { buffers, files: Vec::new(), asked: Vec::new() };
        let mut imports = Imports::new(text, buffers);
        let root = File { outline: Outline::new(text.clone()), link: None, is_inherited: true };
        project.add(root, &mut imports, 0);
        Project { asked: imports.asked, ..project }
    }

    fn add(&mut self, file: File, imports: &mut Imports<'_>, depth: usize) {
        let index = self.files.len();
        self.files.push(file);
        for number in (0..self.files[index].outline.links.len()).rev() {
            if depth > NESTING || self.files.len() >= FILES {
                return;
            }
            let from = &self.files[index];
            let link = &from.outline.links[number];
            let new = follow(&from.outline.text, link, imports);
            if let Some(text) = new.filter(|text| self.file(&text.name()).is_none()) {
                let is_inherited = from.is_inherited && !link.is_import;
                let link = from.link.clone().or(Some(bytes(link.name.span)));
                let outline = Outline::new(text);
                if outline.may_be_shown() {
                    self.add(File { outline, link, is_inherited }, imports, depth + 1);
                }
            }
        }
    }

    pub fn own(&self) -> &Outline {
        &self.files[0].outline
    }

    /// The file that findings call so.
    pub fn file(&self, name: &str) -> Option<&File> {
        self.files.iter().find(|file| file.outline.text.name() == name)
    }

    /// The text that one of the first text's links names.
    pub(super) fn linked(&self, link: &Link) -> Option<Arc<Text>> {
        let own = &self.own().text;
        follow(own, link, &mut Imports::new(own, self.buffers))
    }

    pub(super) fn lattice(&self) -> Lattice {
        let mut lineage = self.files.iter().filter(|file| file.is_inherited);
        lineage.find_map(|file| file.outline.lattice).unwrap_or(Lattice::Square)
    }

    /// The statements of the games that it extends.
    pub(super) fn inherited(&self) -> impl Iterator<Item = &Statement> {
        let bases = self.files[1..].iter().filter(|file| file.is_inherited);
        bases.flat_map(|file| &file.outline.statements).map(|statement| &statement.value)
    }

    /// The definitions of a kind, the nearest first.
    pub(super) fn all(&self, kind: Kind) -> impl Iterator<Item = Found<'_>> + Clone {
        let all = self.files.iter().flat_map(|file| {
            file.outline.defined.iter().map(move |defined| Found { file, defined })
        });
        all.filter(move |found| found.defined.kind == kind)
    }

    pub(super) fn named(&self, kind: Kind, name: &str) -> Option<Found<'_>> {
        self.all(kind).find(|found| found.is_called(name))
    }

    /// The pieces that have IDs. An imported one gives way to an inherited one.
    fn with_ids(&self) -> impl Iterator<Item = Found<'_>> + Clone {
        let all = self.all(Kind::Piece).filter(|found| found.id().is_some());
        all.clone().filter(|it| it.file.is_inherited).chain(all.filter(|it| !it.file.is_inherited))
    }

    /// The type that a rule means by an ID or a name. A replaced piece's name stands for its heir.
    pub(super) fn piece(&self, word: &str) -> Option<Found<'_>> {
        let by_id = |id: &str| self.with_ids().find(|found| found.id() == Some(id));
        let by_name = || by_id(self.with_ids().find(|found| found.is_called(word))?.id()?);
        let loosely = || self.with_ids().find(|found| found.id().map(key) == Some(key(word)));
        let Some(found) = by_id(word).or_else(by_name).or_else(loosely) else {
            return self.named(Kind::Piece, word);
        };
        // A nearer statement with its name and no ID gives it other moves.
        let nearest = self.named(Kind::Piece, &found.defined.name.value);
        Some(nearest.filter(|it| it.id().is_none() && it.file.is_inherited).unwrap_or(found))
    }

    /// The types that rules may name: one for each ID, but for those that the game does without.
    pub(super) fn types(&self) -> Vec<Found<'_>> {
        let lineage = self.files.iter().filter(|file| file.is_inherited);
        let dismissed = lineage.flat_map(|file| &file.outline.dismissed);
        let dismissed = dismissed.filter_map(|word| self.piece(&word.value));
        let dismissed = dismissed.filter(|found| found.file.link.is_some());
        let mut ids = BTreeSet::from_iter(dismissed.map(Found::id));
        self.with_ids().filter(|found| ids.insert(found.id())).collect()
    }
}

fn follow(from: &Text, link: &Link, imports: &mut Imports<'_>) -> Option<Arc<Text>> {
    let path = &link.name.value;
    let text = Text::built_in(&format!("{path}.betza")).or_else(|| {
        let (name, bytes) = imports.read(&from.name(), path).ok()?;
        Some(Text::new(Origin::File(name), betza_dsl::text::decode(&bytes).ok()?))
    });
    text.map(Arc::new)
}
