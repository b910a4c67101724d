//! The entries of one section, and the kinds of value that they hold.

use betza_dsl::ini::{Entry, File, Section};
use betza_dsl::{Diagnostic, Diagnostics, Order, Sources, Span};
use betza_runtime::data::Zone;
use betza_runtime::limits;
use rustc_hash::FxHashMap;

use super::key::{self, COLOURS, HIDDEN, Takes};
use super::misread;
use crate::board::{Board, file_index};
use crate::read::key::{case, repeated, unknown};

/// The most files and ranks that Fairy-Stockfish has.
pub const LARGEST: (usize, usize) = (12, 10);

/// The most unknown keys of a section for which a similar one is sought, since that is slow.
const SUGGESTIONS: usize = 4;

/// A part of a file, and where it stands.
#[derive(Clone, Debug, Default)]
pub(super) struct Text {
    pub(super) text: String,
    pub(super) span: Span,
}

/// Cells, whole ranks and whole files, counted from 0. It does not follow the board's size.
#[derive(Clone, Debug, Default)]
pub(super) struct Region(Vec<(Option<usize>, Option<usize>)>);

impl Region {
    pub(super) fn ranks(ranks: std::ops::Range<usize>) -> Region {
        Region(ranks.map(|rank| (None, Some(rank))).collect())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether it has none of the cells that the engine knows beyond a board's last file and rank.
    pub(super) fn fits(&self, last_file: usize, last_rank: usize) -> bool {
        let fits = |at: Option<usize>, last, most| at.unwrap_or(most - 1) <= last;
        let (files, ranks) = LARGEST;
        self.0.iter().all(|&(x, y)| fits(x, last_file, files) && fits(y, last_rank, ranks))
    }

    pub(super) fn has(&self, file: usize, rank: usize) -> bool {
        let (file, rank) = (Some(file), Some(rank));
        [(file, rank), (file, None), (None, rank)].iter().any(|it| self.0.binary_search(it).is_ok())
    }

    pub(super) fn zone(&self, board: &Board) -> Zone {
        let holds =
            |&cell: &_| self.has(board.place(cell).x as usize, board.place(cell).y as usize);
        board.cells().filter(holds).collect()
    }
}

/// The entry that wins for each known key of a section.
pub(super) struct Entries<'a> {
    pub(super) file: &'a File,
    pub(super) diagnostics: &'a mut Diagnostics,
    /// Whether the section is one of the parents.
    pub(super) is_built_in: bool,
    by_key: FxHashMap<&'static str, &'a Entry<'a>>,
    /// What each key is read as, if that is wanted.
    pub(super) takes: Option<FxHashMap<String, Takes>>,
}

impl<'a> Entries<'a> {
    pub(super) fn new(
        sources: &Sources,
        file: &'a File,
        section: &'a Section<'a>,
        is_built_in: bool,
        diagnostics: &'a mut Diagnostics,
    ) -> Entries<'a> {
        let by_key = FxHashMap::default();
        let mut entries = Entries { file, diagnostics, is_built_in, by_key, takes: None };
        for &stray in &section.strays {
            let message = "this line is not `key = value`, and is not played";
            entries.report(stray, Diagnostic::warning("stray-text", message));
        }
        let mut suggestions = 0..SUGGESTIONS;
        for entry in &section.entries {
            let Some(name) = key::find(entry.key).filter(|it| is_built_in || *it != HIDDEN) else {
                let span = file.span(entry.key);
                let suggests = suggestions.next().is_some();
                let known = key::names().take_while(|_| suggests);
                entries.diagnostics.push(unknown(entry.key, span, known));
                continue;
            };
            if entry.key != name {
                let span = file.span(entry.key);
                entries.diagnostics.push(case(entry.key, name, span, "Fairy-Stockfish"));
            }
            if !is_built_in {
                entries.diagnostics.extend(misread::entry(sources, file, entry, name));
            }
            if let Some(earlier) = entries.by_key.insert(name, entry) {
                let place = |entry: &Entry<'a>| (file.span(entry.line.trim()), entry.value);
                entries.diagnostics.push(repeated(name, place(earlier), place(entry)));
            }
        }
        entries
    }

    pub(super) fn report(&mut self, part: &str, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic.at(self.file.span(part)));
    }

    pub(super) fn reads_as(&mut self, key: &str, takes: impl FnOnce() -> Takes) {
        if let Some(known) = &mut self.takes {
            known.insert(key.to_owned(), takes());
        }
    }

    pub(super) fn text(&self, part: &str) -> Text {
        Text { text: part.to_owned(), span: self.file.span(part) }
    }

    pub(super) fn entry(&self, key: &str) -> Option<&'a Entry<'a>> {
        debug_assert!(key::find(key) == Some(key), "{key} is no key");
        self.by_key.get(key).copied()
    }

    /// Each key, and its line.
    pub(super) fn spans(&self) -> impl Iterator<Item = (&'static str, Span)> {
        self.by_key.iter().map(|(key, entry)| (*key, self.file.span(entry.line.trim())))
    }

    /// Reads a key's value, if it has one, and reports a value that `parse` refuses.
    fn value<T>(&mut self, key: &str, kind: &str, parse: impl Fn(&str) -> Option<T>) -> Option<T> {
        let value = self.entry(key)?.value;
        if value.is_empty() {
            let message = format!("`{key}` has no value, so it keeps its default");
            self.report(self.entry(key)?.line.trim(), Diagnostic::warning("empty-value", message));
            return None;
        }
        let parsed = parse(value);
        if parsed.is_none() {
            let message = format!("`{key}` takes {kind}, not `{value}`");
            self.report(value, Diagnostic::error("bad-value", message));
        }
        parsed
    }

    pub(super) fn string(&mut self, key: &str) -> Option<&'a str> {
        self.value(key, "text", |_| Some(()))?;
        self.entry(key).map(|entry| entry.value)
    }

    pub(super) fn switch(&mut self, key: &str) -> Option<bool> {
        self.reads_as(key, || Takes::Words(vec!["true", "false"]));
        self.value(key, "`true` or `false`", |value| value.to_ascii_lowercase().parse().ok())
    }

    pub(super) fn number(&mut self, key: &str) -> Option<i32> {
        self.value(key, "a whole number", |value| value.parse().ok())
    }

    pub(super) fn word<T: Copy>(&mut self, key: &str, words: &[(&'static str, T)]) -> Option<T> {
        self.reads_as(key, || Takes::Words(words.iter().map(|it| it.0).collect()));
        self.entry(key)?;
        let names = Vec::from_iter(words.iter().map(|(word, _)| format!("`{word}`")));
        let (last, others) = names.split_last()?;
        self.value(key, &format!("{} or {last}", others.join(", ")), |value| {
            words.iter().find(|(word, _)| word.eq_ignore_ascii_case(value)).map(|(_, it)| *it)
        })
    }

    pub(super) fn word_or_none<T: Copy>(
        &mut self,
        key: &str,
        words: &[(&'static str, T)],
    ) -> Option<Option<T>> {
        let words = words.iter().map(|&(word, it)| (word, Some(it))).chain([("none", None)]);
        self.word(key, &Vec::from_iter(words))
    }

    /// A rank, counted from 0.
    pub(super) fn rank(&mut self, key: &str) -> Option<usize> {
        let rank = self.value(key, "a rank, from 1", rank)?;
        if key != "maxRank" {
            self.check_bounds(self.entry(key)?.value, (None, Some(rank)));
        }
        Some(rank)
    }

    /// A file, counted from 0.
    pub(super) fn file(&mut self, key: &str) -> Option<usize> {
        let read = |value: &str| rank(value).or_else(|| file(value));
        let (file, value) =
            (self.value(key, "a file's letter or number", read)?, self.entry(key)?.value);
        if value.starts_with(char::is_uppercase) {
            let (small, span) = (value.to_ascii_lowercase(), self.file.span(value));
            self.diagnostics.push(case(value, &small, span, "Fairy-Stockfish"));
        } else if key != "maxFile" {
            self.check_bounds(value, (Some(file), None));
        }
        Some(file)
    }

    /// Warns of a file or a rank that none of the engine's boards has.
    fn check_bounds(&mut self, part: &str, (file, rank): (Option<usize>, Option<usize>)) {
        let (files, ranks) = LARGEST;
        if file >= Some(files) || rank >= Some(ranks) {
            let message = format!("Fairy-Stockfish misreads a value from `{part}` on");
            let note = format!("it has {files} files and {ranks} ranks");
            self.report(part, Diagnostic::warning("misread-line", message).with_note(note));
        }
    }

    pub(super) fn region(&mut self, key: &str) -> Option<Region> {
        let mut areas = Vec::new();
        for word in self.string(key)?.split_whitespace().take_while(|word| *word != "-") {
            let area = match word.split_at_checked(1) {
                Some(("*", number)) => rank(number).map(|rank| (None, Some(rank))),
                Some((letter, "*")) => file(letter).map(|file| (Some(file), None)),
                Some((letter, number)) => {
                    file(letter).zip(rank(number)).map(|(x, y)| (Some(x), Some(y)))
                }
                None => None,
            };
            if area.is_none() {
                let note =
                    "a region lists cells (`e4`), ranks (`*3`) and files (`b*`), with spaces";
                let message = format!("`{word}` is not a part of a region");
                self.report(word, Diagnostic::error("bad-value", message).with_note(note));
            }
            area.into_iter().for_each(|area| self.check_bounds(word, area));
            areas.extend(area);
        }
        areas.order();
        Some(Region(areas))
    }

    /// Sets each side's value from `key` with that side's colour after it.
    pub(super) fn by_colour<T>(
        &mut self,
        key: &str,
        values: &mut [T; 2],
        read: impl Fn(&mut Self, &str) -> Option<T>,
    ) {
        for (colour, value) in COLOURS.iter().zip(values) {
            set(value, read(self, &format!("{key}{colour}")));
        }
    }

    /// As [`Entries::by_colour`], after `key` alone has set both.
    pub(super) fn for_both<T: Clone>(
        &mut self,
        key: &str,
        values: &mut [T; 2],
        read: impl Fn(&mut Self, &str) -> Option<T>,
    ) {
        set(values, read(self, key).map(|both| [both.clone(), both]));
        self.by_colour(key, values, read);
    }
}

/// Keeps the inherited value unless there is a new one.
pub(super) fn set<T>(value: &mut T, new: Option<T>) {
    if let Some(new) = new {
        *value = new;
    }
}

fn rank(text: &str) -> Option<usize> {
    let digits = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    // Any larger number is as far past the limit of a board's size.
    let number = digits.then(|| text.parse().unwrap_or(usize::MAX).min(limits::CELLS + 1))?;
    number.checked_sub(1)
}

fn file(text: &str) -> Option<usize> {
    file_index(text).filter(|_| text.len() == 1)
}
