//! The questions, of a variants.ini.

use std::ops::Range;
use std::sync::Arc;

use betza_compiler::read::ini::{self, Lettered, Saved, Slot, Takes, Variants};
use betza_dsl::ini::{Entry, File, Section};
use betza_dsl::{Diagnostics, Order, Sources, Span};
use betza_runtime::PieceType;

use super::answers::{Block, Completion, Completions, Hover, Kind, Symbol, portrait};
use super::manual;
use super::text::{Location, PARENTS_FILE, Text, touches};

/// A text's sections. Its spans are its offsets, since it is the first of the sources.
pub(super) struct Ini<'a> {
    text: &'a Arc<Text>,
    sources: &'a Sources,
    file: &'a File,
    variants: Variants<'a>,
}

impl Ini<'_> {
    pub fn read<T>(text: &Arc<Text>, ask: impl FnOnce(&Ini<'_>) -> Option<T>) -> Option<T> {
        let mut sources = Sources::default();
        let span = sources.add(text.name(), text.as_str());
        let (file, parents) = (File::new(text.as_str(), 0), ini::parents(&mut sources));
        let saved = Saved::new(text.as_str().as_bytes(), span, true);
        let variants =
            Variants::new(&sources, &parents, &file, saved, &mut Diagnostics::default())?;
        ask(&Ini { text, sources: &sources, file: &file, variants })
    }

    pub fn symbols(&self) -> Vec<Symbol> {
        let piece = |entry: &Entry<'_>| Symbol {
            name: entry.key.to_owned(),
            kind: Kind::Piece,
            detail: Some(entry.value.to_owned()),
            range: self.range(entry.line),
            name_range: self.range(entry.key),
            children: Vec::new(),
        };
        let slots = Vec::from_iter(Slot::all().map(Slot::key));
        let is_piece =
            |entry: &&Entry<'_>| slots.iter().any(|it| it.eq_ignore_ascii_case(entry.key));
        let section = |section: &Section<'_>| {
            let last = section.entries.last().map_or(section.header, |entry| entry.line);
            Symbol {
                name: section.name.to_owned(),
                kind: Kind::Game,
                detail: section.parent.map(str::to_owned),
                range: self.range(section.header).start..self.range(last).end,
                name_range: self.range(section.name),
                children: section.entries.iter().filter(is_piece).map(piece).collect(),
            }
        };
        self.variants.own().map(section).collect()
    }

    pub fn hover(&self, at: usize) -> Option<Hover> {
        let (number, section) = self.section(at)?;
        let outline = self.variants.outline(number);
        if touches(&self.range(section.header), at) {
            let lines = Vec::from_iter(outline.pieces().map(|it| self.sources.text(it.span)));
            let blocks = Vec::from_iter((!lines.is_empty()).then(|| Block::Code(lines.join("\n"))));
            return Some(Hover { range: self.range(section.header), blocks });
        }
        if let Some((range, piece)) = self.piece(at) {
            let mut blocks = vec![Block::Code(self.sources.text(piece.span).to_owned())];
            blocks
                .extend(outline.alone(&piece.key).iter().flat_map(|it| portrait(it, PieceType(0))));
            return Some(Hover { range, blocks });
        }
        let key = self.entry(section, at)?.key;
        let range = Some(self.range(key)).filter(|range| touches(range, at))?;
        Some(Hover { range, blocks: manual::key(ini::find_key(key)?) })
    }

    pub fn definition(&self, at: usize) -> Option<Location> {
        let (number, section) = self.section(at)?;
        let span = match section.parent.is_some_and(|parent| touches(&self.range(parent), at)) {
            true => self.variants.parent_of(number)?,
            false => self.piece(at)?.1.span,
        };
        let start = self.sources.whole(span)?.start;
        let text = if start == 0 { self.text } else { &Arc::new(Text::built_in(PARENTS_FILE)?) };
        Some(text.at(span.start - start..span.end - start))
    }

    /// It goes by the line itself, since one that is half typed is neither a header nor an entry.
    pub fn completions(&self, at: usize) -> Option<Completions> {
        let (text, line) = (self.text.as_str(), self.text.line(at));
        let is_letter = |it: char| it.is_alphanumeric() || "-_".contains(it);
        let (before, after) =
            (text[line.start..at].trim_end_matches(is_letter), &text[at..line.end]);
        let mut range =
            line.start + before.len()..line.end - after.trim_start_matches(is_letter).len();
        let before = before.trim();
        let items = match before.split_once('=') {
            _ if before.contains(['#', ';']) => return None,
            None if before.starts_with('[') && before.ends_with(':') => self.parents(line.start),
            None if before.is_empty() => self.keys(self.section(at)?.1, at),
            None => return None,
            Some((key, value)) => match ini::takes(ini::find_key(key.trim())?)? {
                Takes::Words(_) if !value.is_empty() => return None,
                Takes::Words(words) => {
                    words.iter().map(|&word| Completion::new(word, Kind::Value, "")).collect()
                }
                Takes::Letters => {
                    range = at..at;
                    let offer = |it: Lettered| Completion::new(it.letter, Kind::Piece, it.key);
                    self.variants.outline(self.section(at)?.0).pieces().map(offer).collect()
                }
            },
        };
        Some(Completions { range, items })
    }

    fn parents(&self, line: usize) -> Vec<Completion> {
        let earlier = self.variants.own().filter(|it| self.range(it.header).start < line).count();
        let mut names = Vec::from_iter(self.variants.before(earlier));
        let own = names.split_off(names.len() - earlier);
        let own = own.into_iter().rev().map(|name| Completion::new(name, Kind::Game, ""));
        own.chain(names.into_iter().map(|it| Completion::new(it, Kind::Game, "built in"))).collect()
    }

    /// The keys that a section does not have on another line.
    fn keys(&self, section: &Section<'_>, at: usize) -> Vec<Completion> {
        let others = section.entries.iter().filter(|entry| !touches(&self.range(entry.line), at));
        let taken = Vec::from_iter(others.filter_map(|entry| ini::find_key(entry.key)));
        let mut keys = Vec::from_iter(ini::keys().filter(|key| !taken.contains(key)));
        keys.order();
        keys.into_iter().map(|key| Completion::new(key, Kind::Key, "")).collect()
    }

    /// The piece whose line a cursor is on, or whose letter it is at in a list.
    fn piece(&self, at: usize) -> Option<(Range<usize>, Lettered)> {
        let (number, section) = self.section(at)?;
        let (entry, outline) = (self.entry(section, at)?, self.variants.outline(number));
        let key = ini::find_key(entry.key)?;
        if ini::takes(key) != Some(&Takes::Letters) {
            let line = self.file.span(entry.line.trim());
            let range = Some(line.start..line.end).filter(|range| touches(range, at))?;
            return Some((range, outline.pieces().find(|piece| piece.span == line)?));
        }
        let mut letters = entry.value.char_indices().rev().filter(|it| it.1.is_ascii_alphabetic());
        let (range, letter) = letters.find_map(|(start, letter)| {
            let range = self.range(&entry.value[start..=start]);
            touches(&range, at).then_some((range, letter.to_ascii_lowercase()))
        })?;
        Some((range, outline.pieces().find(|piece| piece.letter == letter)?))
    }

    fn section(&self, at: usize) -> Option<(usize, &Section<'_>)> {
        self.variants.own().enumerate().take_while(|it| self.range(it.1.header).start <= at).last()
    }

    fn entry<'s>(&self, section: &Section<'s>, at: usize) -> Option<Entry<'s>> {
        section.entries.iter().copied().find(|entry| touches(&self.range(entry.line), at))
    }

    fn range(&self, part: &str) -> Range<usize> {
        let Span { start, end } = self.file.span(part);
        start..end
    }
}
