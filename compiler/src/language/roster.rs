//! The game's piece types, and lists of them.

use betza_dsl::language::{Area, Pieces, Range, SetupItem, Statement, Word, write_word};
use betza_dsl::{Diagnostic, Span};
use betza_runtime::{PieceType, limits};
use rustc_hash::{FxHashMap, FxHashSet};

use super::files::Defined;
use super::names::{Trail, key};
use super::{Lowering, every, library, twice};
use crate::definition::PieceDefinition;

/// Every piece that has an ID, whether or not it takes part.
#[derive(Default)]
pub(super) struct Roster<'a> {
    entries: Vec<Entry<'a>>,
    /// The entries by their IDs, by the keys of their names, and by the keys of their IDs.
    index: [FxHashMap<String, Vec<usize>>; 3],
    groups: FxHashMap<String, (&'a Word, &'a Pieces)>,
    trail: Trail,
}

struct Entry<'a> {
    id: &'a str,
    defined: Defined<'a>,
    /// Its type, if it takes part.
    kind: Option<PieceType>,
    takes_part: bool,
}

impl<'a> Roster<'a> {
    /// The definitions of the types, in their order.
    pub fn types(&self) -> Vec<Defined<'a>> {
        self.entries.iter().filter(|entry| entry.takes_part).map(|entry| entry.defined).collect()
    }

    fn has_id(&self, word: &str) -> bool {
        self.index[0].contains_key(word)
    }

    fn knows(&self, word: &str) -> bool {
        !self.matches(word).is_empty()
    }

    fn matches(&self, word: &str) -> &[usize] {
        let [ids, names, loose_ids] = &self.index;
        let key = key(word);
        ids.get(word).or(names.get(&key)).or(loose_ids.get(&key)).map_or(&[], Vec::as_slice)
    }

    /// Adds a piece, in the place of one from another file with its ID. The old name stays good.
    fn add(&mut self, id: &'a str, defined: Defined<'a>, takes_part: bool) {
        let same_id = self.index[0].get(id).into_iter().flatten().take(1).copied();
        let replaced =
            same_id.into_iter().find(|&at| self.entries[at].defined.file != defined.file);
        let at = replaced.unwrap_or(self.entries.len());
        match self.entries.get_mut(at) {
            Some(entry) if entry.takes_part && !takes_part => return,
            Some(entry) => *entry = Entry { id, defined, kind: None, takes_part },
            None => {
                self.entries.push(Entry { id, defined, kind: None, takes_part });
                self.index[0].entry(id.to_owned()).or_default().push(at);
                self.index[2].entry(key(id)).or_default().push(at);
            }
        }
        self.index[1].insert(key(&defined.piece.name.value), vec![at]);
    }
}

impl<'a> Lowering<'a> {
    /// Settles the piece types. In a file of pieces alone, each of its pieces is one.
    pub(super) fn roster(&mut self, is_game: bool) -> Option<()> {
        let project = self.project;
        let mut seen = FxHashSet::default();
        for file in project.lineage() {
            let imported =
                project.files[file].imports.iter().flat_map(|&it| project.scope(it).rev());
            for defined in imported.filter(|&it| seen.insert(it)).flat_map(|it| project.pieces(it))
            {
                if let Some(id) = &defined.piece.id {
                    self.roster.add(&id.value, defined, false);
                }
            }
            self.enlist(file, is_game);
        }
        self.enlist_imports();
        for name in self.dismissals() {
            for entry in self.roster.matches(&name.value).to_vec() {
                self.roster.entries[entry].takes_part = false;
            }
        }
        self.number_types()
    }

    fn enlist(&mut self, file: usize, is_game: bool) {
        for defined in self.project.pieces(file) {
            let name = &defined.piece.name;
            let inherited = self.roster.index[1].get(&key(&name.value)).map(|entries| entries[0]);
            match (&defined.piece.id, inherited) {
                (Some(id), _) => {
                    self.check_id(id);
                    self.roster.add(&id.value, defined, true);
                }
                (None, Some(entry)) => self.roster.entries[entry].defined = defined,
                (None, None) if !is_game => self.roster.add(&name.value, defined, true),
                (None, None) => {}
            }
        }
        let mut here: FxHashMap<String, Span> = FxHashMap::default();
        for line in self.lines.iter().filter(|line| line.file == file) {
            if let Statement::Group { name, pieces } = line.statement {
                if let Some(first) = here.insert(key(&name.value), name.span) {
                    self.diagnostics.push(twice(
                        &format!("the group `{}`", name.value),
                        name.span,
                        first,
                    ));
                }
                self.roster.groups.insert(key(&name.value), (name, pieces));
            }
        }
    }

    fn check_id(&mut self, id: &Word) {
        if id.value.is_empty() {
            self.diagnostics.push(Diagnostic::error("syntax", "an ID cannot be empty").at(id.span));
        }
    }

    /// The pieces that `without piece` takes out, unless a later file defines them again.
    fn dismissals(&mut self) -> Vec<&'a Word> {
        let lists = self.find(|line| match line.statement {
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
            let Defined { file, span, .. } = self.roster.entries[entry].defined;
            if file == lineage[layer] {
                let error = Diagnostic::error("bad-rule", "`without` is for inherited pieces");
                self.diagnostics
                    .push(error.at(name.span).with_label(span, "this one is the file's own"));
            }
            !lineage[layer..].contains(&file)
        });
        names.into_iter().map(|(_, name)| name).collect()
    }

    /// Lets the imported pieces take part that the set-up or a promotion names.
    fn enlist_imports(&mut self) {
        let mut named: Vec<&Word> = Vec::new();
        for line in &self.lines {
            match line.statement {
                Statement::Setup { items, .. } => {
                    named.extend(items.iter().flat_map(|item| self.pieces_in(&item.value)));
                }
                Statement::Promote(promote) => {
                    named.extend(promote.into.iter().flat_map(|it| &it.names))
                }
                _ => {}
            }
        }
        let mut seen = FxHashSet::default();
        while let Some(word) = named.pop() {
            if let Some((_, group)) = self.roster.groups.get(&key(&word.value)) {
                named.extend(group.names.iter().filter(|name| seen.insert(name.span)));
            } else if let &[entry] = self.roster.matches(&word.value) {
                self.roster.entries[entry].takes_part = true;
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

    /// The word, if this part of a set-up is a piece and not a cell or a zone.
    pub(super) fn as_piece(&self, area: &'a Area) -> Option<&'a Word> {
        let Area::Range(Range { first: word, last: None }) = area else { return None };
        let (board, text) = (&self.game.board, &*word.value);
        if !self.roster.knows(text) {
            return None;
        }
        let is_piece = match board.cell(text) {
            Some(cell) => board.name(cell) != text && self.roster.has_id(text),
            None => self.roster.has_id(text) || !self.is_zone(text),
        };
        is_piece.then_some(word)
    }

    fn number_types(&mut self) -> Option<()> {
        for entry in self.roster.entries.iter_mut().filter(|entry| entry.takes_part) {
            let Defined { piece, span, .. } = entry.defined;
            if self.game.pieces.len() == limits::PIECE_TYPES {
                let message =
                    format!("there are more than the limit of {} piece types", limits::PIECE_TYPES);
                return self.fail(Diagnostic::error("language-limit", message).at(span));
            }
            entry.kind = Some(PieceType(self.game.pieces.len() as u16));
            let plain = entry.id.strip_suffix('~').filter(|id| !id.is_empty());
            self.game.pieces.push(PieceDefinition {
                name: piece.name.value.clone(),
                id: plain.unwrap_or(entry.id).to_owned(),
                span: piece.id.as_ref().map_or(piece.name.span, |id| id.span.to(piece.name.span)),
                marked: plain.is_some(),
                ..PieceDefinition::default()
            });
        }
        Some(())
    }

    fn entry(&mut self, name: &Word) -> Option<usize> {
        let entries = &self.roster.entries;
        let nameless = self.project.piece(self.project.root(), &name.value, None);
        match *self.roster.matches(&name.value) {
            [entry] => Some(entry),
            [one, other, ..] => {
                let [one, other] =
                    [one, other].map(|entry| &entries[entry].defined.piece.name.value);
                let message = format!("`{}` may be `{one}` or `{other}`", name.value);
                let error = Diagnostic::error("ambiguous-name", message).at(name.span);
                self.fail(error.with_suggestion("use a name", name.span, write_word(one)))
            }
            [] if nameless.is_some() => {
                let message =
                    format!("`{}` has no ID, so it cannot stand on the board", name.value);
                let error = Diagnostic::error("unknown-name", message).at(name.span);
                self.fail(error.with_label(nameless?.piece.name.span, "put an ID before this name"))
            }
            [] if library::piece(&name.value, self.game.board.lattice()).is_some() => {
                let message = format!("`{}` is in the library, but not in this game", name.value);
                let note = format!("`piece ID {}` adds it", write_word(&name.value));
                self.fail(Diagnostic::error("unknown-name", message).at(name.span).with_note(note))
            }
            [] => {
                let taking_part = entries.iter().filter(|entry| entry.takes_part);
                let ids = taking_part.clone().map(|entry| entry.id.to_owned());
                let names = taking_part.map(|entry| entry.defined.piece.name.value.clone());
                let groups = self.roster.groups.values().map(|(name, _)| name.value.clone());
                let known: Vec<_> = match name.value.chars().count() {
                    ..=3 => ids.collect(),
                    _ => names.chain(groups).collect(),
                };
                self.unknown("piece", name, known.into_iter());
                None
            }
        }
    }

    /// The type that a word names, which is `None` for a piece that takes no part in this game.
    pub(super) fn type_named(&mut self, name: &Word) -> Option<Option<PieceType>> {
        self.entry(name).map(|entry| self.roster.entries[entry].kind)
    }

    /// The type with a name in words, if there is one.
    pub(super) fn type_called(&self, word: &str) -> Option<PieceType> {
        self.roster.index[1]
            .get(&key(word))
            .and_then(|entries| self.roster.entries[entries[0]].kind)
    }

    /// As [`Lowering::type_named`], for a piece or a group.
    pub(super) fn types_named(&mut self, name: &Word) -> Option<Vec<Option<PieceType>>> {
        let group = self.roster.groups.get(&key(&name.value)).copied();
        let Some((_, pieces)) = group.filter(|_| !self.roster.has_id(&name.value)) else {
            return Some(vec![self.type_named(name)?]);
        };
        let entered = self.roster.trail.enter(key(&name.value), name);
        self.checked(entered)?;
        let kinds = self.refuse_lost(pieces).and_then(|()| self.listed(pieces));
        self.roster.trail.leave();
        kinds
    }

    /// A list as it is written, with a gap for each piece that takes no part.
    pub(super) fn listed(&mut self, pieces: &Pieces) -> Option<Vec<Option<PieceType>>> {
        self.spend(self.game.pieces.len(), pieces.span)?;
        let named = every(pieces.names.iter().map(|name| self.types_named(name)));
        let except = every(pieces.except.iter().map(|name| self.types_named(name)))?.concat();
        let mut kinds = named?.concat();
        if pieces.names.is_empty() {
            kinds.extend(self.game.piece_types().map(Some));
        }
        kinds.retain(|kind| kind.is_none() || !except.contains(kind));
        self.spend(8 * kinds.len(), pieces.span)?;
        Some(kinds)
    }

    /// The types of a list, in their order and each once.
    pub(super) fn types(&mut self, pieces: &Pieces) -> Option<Vec<PieceType>> {
        self.refuse_lost(pieces)?;
        let mut kinds: Vec<_> = self.listed(pieces)?.into_iter().flatten().collect();
        kinds.sort_unstable();
        kinds.dedup();
        Some(kinds)
    }

    pub(super) fn refuse_lost(&mut self, pieces: &Pieces) -> Option<()> {
        let Some(span) = pieces.lost else { return Some(()) };
        let message = "`lost` belongs after `promote ... to`, or at the start of a condition";
        self.fail(Diagnostic::error("bad-rule", message).at(span))
    }
}
