//! The game's piece types: which take part, and in what order.

use betza_dsl::language::{
    Affect, Area, Fate, Pieces, Range, SetupItem, Statement, Word, write_word,
};
use betza_dsl::{Diagnostic, Span};
use betza_runtime::{PieceType, limits};
use rustc_hash::{FxHashMap, FxHashSet};

use super::cell_names::CellNames;
use super::files::{Defined, FileId, Project};
use super::lines::Lines;
use super::report::{Reporter, twice};
use crate::definition::PieceDefinition;
use crate::library;
use crate::name::key;

/// Every piece that has an ID, whether or not it takes part.
pub(super) struct Roster<'a> {
    entries: Vec<Entry<'a>>,
    by_id: FxHashMap<String, Vec<usize>>,
    by_key_of_id: FxHashMap<String, Vec<usize>>,
    by_key_of_name: FxHashMap<String, usize>,
    groups: FxHashMap<String, (&'a Word, &'a Pieces)>,
    /// How many take part.
    count: u16,
    project: &'a Project,
    cell_names: CellNames<'a>,
    report: &'a Reporter,
}

struct Entry<'a> {
    id: &'a str,
    defined: Defined<'a>,
    /// Its type, if it takes part.
    kind: Option<PieceType>,
    takes_part: bool,
    /// The name of the inherited piece whose ID it has taken.
    replaces: Option<&'a Word>,
}

impl<'a> Roster<'a> {
    /// Settles the piece types. In a file of pieces alone, each of its pieces is one.
    pub fn read(
        lines: &Lines<'a>,
        cell_names: CellNames<'a>,
        is_game: bool,
        report: &'a Reporter,
    ) -> Option<Roster<'a>> {
        let project = lines.project;
        let (entries, by_id, by_key_of_id, by_key_of_name, groups, count) = Default::default();
        let mut roster = Roster {
            entries,
            by_id,
            by_key_of_id,
            by_key_of_name,
            groups,
            count,
            project,
            cell_names,
            report,
        };
        let mut seen = FxHashSet::default();
        for file in project.lineage() {
            let imported =
                project.files[file].imports.iter().flat_map(|&it| project.scope(it).rev());
            for defined in imported.filter(|&it| seen.insert(it)).flat_map(|it| project.pieces(it))
            {
                if let Some(id) = &defined.piece.id {
                    roster.add(&id.value, defined, false);
                }
            }
            roster.enlist(lines, file, is_game);
        }
        roster.enlist_imports(lines);
        for name in roster.dismissals(lines) {
            for entry in roster.matches(&name.value).to_vec() {
                roster.entries[entry].takes_part = false;
            }
        }
        roster.number_types()?;
        Some(roster)
    }

    /// Adds a piece, in the place of one from another file with its ID. The old name stays good.
    fn add(&mut self, id: &'a str, defined: Defined<'a>, takes_part: bool) {
        let same_id = self.by_id.get(id).map(|entries| entries[0]);
        let replaced = same_id.filter(|&at| self.entries[at].defined.file != defined.file);
        let at = replaced.unwrap_or(self.entries.len());
        match self.entries.get_mut(at) {
            Some(entry) if entry.takes_part && !takes_part => return,
            Some(entry) => {
                let replaces = entry.takes_part.then_some(&entry.defined.piece.name);
                *entry = Entry { id, defined, kind: None, takes_part, replaces };
            }
            None => {
                self.entries.push(Entry { id, defined, kind: None, takes_part, replaces: None });
                self.by_id.entry(id.to_owned()).or_default().push(at);
                self.by_key_of_id.entry(key(id)).or_default().push(at);
            }
        }
        self.by_key_of_name.insert(key(&defined.piece.name.value), at);
    }

    fn enlist(&mut self, lines: &Lines<'a>, file: FileId, is_game: bool) {
        for defined in self.project.pieces(file) {
            let name = &defined.piece.name;
            let inherited = self.by_key_of_name.get(&key(&name.value)).copied();
            match (&defined.piece.id, inherited) {
                (Some(id), _) => {
                    self.check_id(id);
                    self.add(&id.value, defined, true);
                }
                (None, Some(entry)) => self.entries[entry].defined = defined,
                (None, None) if !is_game => self.add(&name.value, defined, true),
                (None, None) => {}
            }
        }
        let mut here: FxHashMap<String, Span> = FxHashMap::default();
        for line in lines.iter().filter(|line| line.file == file) {
            if let Statement::Group { name, pieces } = line.statement {
                if let Some(first) = here.insert(key(&name.value), name.span) {
                    self.report.push(twice(
                        &format!("the group `{}`", name.value),
                        name.span,
                        first,
                    ));
                }
                self.groups.insert(key(&name.value), (name, pieces));
            }
        }
    }

    fn check_id(&self, id: &Word) {
        if id.value.is_empty() {
            self.report.push(Diagnostic::error("syntax", "an ID cannot be empty").at(id.span));
        }
    }

    /// The pieces that `without piece` takes out, unless a later file defines them again.
    fn dismissals(&self, lines: &Lines<'a>) -> Vec<&'a Word> {
        let lists = lines.find(|line| match line.statement {
            Statement::WithoutPieces(names) => Some(names),
            _ => None,
        });
        let lineage = self.project.lineage();
        let mut names: Vec<_> = lists
            .into_iter()
            .flat_map(|(line, names)| names.iter().map(move |it| (line.layer, it)))
            .collect();
        names.retain(|&(layer, name)| {
            let Some(entry) = self.entry(name) else { return false };
            let Defined { file, span, .. } = self.entries[entry].defined;
            if file == lineage[layer] {
                let error = Diagnostic::error("bad-rule", "`without` is for inherited pieces");
                self.report
                    .push(error.at(name.span).with_label(span, "this one is the file's own"));
            }
            !lineage[layer..].contains(&file)
        });
        names.into_iter().map(|(_, name)| name).collect()
    }

    /// Lets the imported pieces take part that the set-up names, or a rule brings in.
    fn enlist_imports(&mut self, lines: &Lines<'a>) {
        let mut named: Vec<&Word> = Vec::new();
        for line in lines.iter() {
            match line.statement {
                Statement::Setup { items, .. } => {
                    named.extend(items.iter().flat_map(|item| self.pieces_in(&item.value)));
                }
                Statement::Promote(promote) => {
                    named.extend(promote.into.iter().flat_map(|it| &it.names))
                }
                Statement::DropAs { into: pieces, .. } | Statement::Supply(pieces) => {
                    named.extend(&pieces.names)
                }
                Statement::Place(placing) => {
                    named.extend(placing.pieces.iter().flat_map(|it| &it.names))
                }
                Statement::Affect(Affect { fate: Fate::Turned(into), .. }) => named.push(into),
                _ => {}
            }
        }
        let mut seen = FxHashSet::default();
        while let Some(word) = named.pop() {
            if let Some((_, group)) = self.groups.get(&key(&word.value)) {
                named.extend(group.names.iter().filter(|name| seen.insert(name.span)));
            } else if let &[entry] = self.matches(&word.value) {
                self.entries[entry].takes_part = true;
            }
        }
    }

    fn pieces_in(&self, item: &'a SetupItem) -> Vec<&'a Word> {
        match item {
            SetupItem::Placements(parts) => {
                parts.iter().filter_map(|it| self.as_piece(&it.value)).collect()
            }
            SetupItem::Hand(pieces) => pieces.iter().map(|(_, name)| name).collect(),
            _ => Vec::new(),
        }
    }

    fn number_types(&mut self) -> Option<()> {
        for entry in self.entries.iter_mut().filter(|entry| entry.takes_part) {
            if usize::from(self.count) == limits::PIECE_TYPES {
                let message =
                    format!("there are more than the limit of {} piece types", limits::PIECE_TYPES);
                return self
                    .report
                    .fail(Diagnostic::error("language-limit", message).at(entry.defined.span));
            }
            entry.kind = Some(PieceType(self.count));
            self.count += 1;
        }
        Some(())
    }

    pub fn kinds(&self) -> impl ExactSizeIterator<Item = PieceType> + use<> {
        (0..self.count).map(PieceType)
    }

    /// The statements of the types, in their order.
    pub fn statements(&self) -> Vec<Defined<'a>> {
        self.entries.iter().filter(|entry| entry.takes_part).map(|entry| entry.defined).collect()
    }

    /// The root file's types that take the ID of an inherited piece, with that piece's name.
    pub fn replacements(&self) -> Vec<(PieceType, String)> {
        let own = self.entries.iter().filter(|entry| entry.defined.file == self.project.root());
        own.filter_map(|entry| Some((entry.kind?, entry.replaces?.value.clone()))).collect()
    }

    /// The types that a file above a layer has put in the place of a piece with another name.
    pub fn usurpers_after(&self, layer: usize) -> Vec<PieceType> {
        let later = &self.project.lineage()[layer + 1..];
        let usurps = |entry: &&Entry| {
            let is_new = |old: &Word| key(&old.value) != key(&entry.defined.piece.name.value);
            later.contains(&entry.defined.file) && entry.replaces.is_some_and(is_new)
        };
        self.entries.iter().filter(usurps).filter_map(|entry| entry.kind).collect()
    }

    /// The types, as yet with no moves and no rules.
    pub fn definitions(&self) -> Vec<PieceDefinition> {
        self.entries.iter().filter(|entry| entry.takes_part).map(Entry::definition).collect()
    }

    /// The members of the group with a name, unless that is also an ID.
    pub fn group(&self, name: &str) -> Option<&'a Pieces> {
        self.groups.get(&key(name)).filter(|_| !self.has_id(name)).map(|&(_, pieces)| pieces)
    }

    /// The type that a word names, which is `None` for a piece that takes no part in this game.
    pub fn type_named(&self, name: &Word) -> Option<Option<PieceType>> {
        self.entry(name).map(|entry| self.entries[entry].kind)
    }

    /// The type with a name in words, if there is one.
    pub fn type_called(&self, word: &str) -> Option<PieceType> {
        self.entries[*self.by_key_of_name.get(&key(word))?].kind
    }

    fn entry(&self, name: &Word) -> Option<usize> {
        let entries = &self.entries;
        let nameless = self.project.piece(self.project.root(), &name.value, None);
        match *self.matches(&name.value) {
            [entry] => Some(entry),
            [one, other, ..] => {
                let [one, other] =
                    [one, other].map(|entry| &entries[entry].defined.piece.name.value);
                let message = format!("`{}` may be `{one}` or `{other}`", name.value);
                let error = Diagnostic::error("ambiguous-name", message).at(name.span);
                self.report.fail(error.with_suggestion("use a name", name.span, write_word(one)))
            }
            [] if nameless.is_some() => {
                let message =
                    format!("`{}` has no ID, so it cannot stand on the board", name.value);
                let error = Diagnostic::error("unknown-name", message).at(name.span);
                self.report
                    .fail(error.with_label(nameless?.piece.name.span, "put an ID before this name"))
            }
            [] if library::piece(&name.value, self.cell_names.board.lattice()).is_some() => {
                let message = format!("`{}` is in the library, but not in this game", name.value);
                let note = format!("`piece ID {}` adds it", write_word(&name.value));
                self.report
                    .fail(Diagnostic::error("unknown-name", message).at(name.span).with_note(note))
            }
            [] => {
                self.report.unknown("piece", name, || {
                    let taking_part = self.entries.iter().filter(|entry| entry.takes_part);
                    let ids = taking_part.clone().map(|entry| entry.id.to_owned());
                    let names = taking_part.map(|entry| entry.defined.piece.name.value.clone());
                    let groups = self.groups.values().map(|(name, _)| name.value.clone());
                    match name.value.chars().count() {
                        ..=3 => ids.collect(),
                        _ => names.chain(groups).collect(),
                    }
                });
                None
            }
        }
    }

    /// The word, if this part of a set-up is a piece and not a cell or a zone.
    pub fn as_piece<'w>(&self, area: &'w Area) -> Option<&'w Word> {
        let Area::Range(Range { first: word, last: None }) = area else { return None };
        let (board, text) = (self.cell_names.board, &*word.value);
        if !self.knows(text) {
            return None;
        }
        let is_piece = match board.cell(text) {
            Some(cell) => board.name(cell) != text && self.has_id(text),
            None => self.has_id(text) || !self.cell_names.is_zone(text),
        };
        is_piece.then_some(word)
    }

    fn has_id(&self, word: &str) -> bool {
        self.by_id.contains_key(word)
    }

    pub fn knows(&self, word: &str) -> bool {
        !self.matches(word).is_empty()
    }

    fn matches(&self, word: &str) -> &[usize] {
        if let Some(entries) = self.by_id.get(word) {
            return entries;
        }
        let key = key(word);
        let named = self.by_key_of_name.get(&key).map(std::slice::from_ref);
        named.or_else(|| self.by_key_of_id.get(&key).map(Vec::as_slice)).unwrap_or_default()
    }
}

impl Entry<'_> {
    fn definition(&self) -> PieceDefinition {
        let piece = self.defined.piece;
        let plain = self.id.strip_suffix('~').filter(|id| !id.is_empty());
        PieceDefinition {
            name: piece.name.value.clone(),
            id: plain.unwrap_or(self.id).to_owned(),
            span: piece.id.as_ref().map_or(piece.name.span, |id| id.span.to(piece.name.span)),
            marked: plain.is_some(),
            ..PieceDefinition::default()
        }
    }
}
