//! The values that name pieces by their letters.

use std::collections::{BTreeMap, BTreeSet};

use betza_dsl::Diagnostic;

use super::entries::Entries;
use super::key::Takes;
use super::piece_entry::Member;
use super::slot::Slot;

pub(super) type Slots = BTreeSet<Slot>;

/// The slots that have letters.
pub(super) struct Letters<'m>(pub(super) &'m BTreeMap<Slot, Member>);

impl Letters<'_> {
    pub(super) fn slot(&self, letter: char) -> Option<Slot> {
        let mut members = self.0.iter();
        members
            .find(|(_, member)| member.letter.eq_ignore_ascii_case(&letter))
            .map(|(slot, _)| *slot)
    }

    pub(super) fn slots(&self, entries: &mut Entries<'_>, key: &str) -> Option<Vec<Slot>> {
        let mut slots = self.slots_with_any(entries, key)?;
        if slots.contains(&Slot::ANY) {
            let message = format!("in `{key}`, Fairy-Stockfish takes `*` for no piece");
            entries.report(entries.entry(key)?.value, Diagnostic::warning("misread-line", message));
            slots.retain(|&slot| slot != Slot::ANY);
        }
        Some(slots)
    }

    /// The same for a key in which `*` counts.
    pub(super) fn slots_with_any(&self, entries: &mut Entries<'_>, key: &str) -> Option<Vec<Slot>> {
        entries.reads_as(key, || Takes::Letters);
        entries.string(key).map(|letters| self.letters(entries, letters))
    }

    /// The last slot of a list, or none for `*` and for an empty list, which both stand for all.
    pub(super) fn slot_or_any(&self, entries: &mut Entries<'_>, key: &str) -> Option<Option<Slot>> {
        Some(self.slots_with_any(entries, key)?.pop().filter(|&slot| slot != Slot::ANY))
    }

    pub(super) fn slot_set(&self, entries: &mut Entries<'_>, key: &str) -> Option<Slots> {
        self.slots(entries, key).map(Slots::from_iter)
    }

    /// The slots of a run of letters, each once, as far as the engine reads it.
    fn letters(&self, entries: &mut Entries<'_>, letters: &str) -> Vec<Slot> {
        let mut slots = Vec::new();
        for (at, letter) in letters.char_indices().filter(|(_, letter)| *letter != ' ') {
            let slot = match letter {
                '-' => None,
                '*' => Some(Slot::ANY),
                _ => self.one(entries, &letters[at..at + letter.len_utf8()]),
            };
            let Some(slot) = slot else { break };
            slots.retain(|&earlier| earlier != slot);
            slots.push(slot);
        }
        slots
    }

    /// The `letter:value` pairs of a key, as far as the engine reads them. It needs no blanks and
    /// passes over any. A value is a number, or else one character.
    pub(super) fn pairs<'a>(&self, entries: &mut Entries<'a>, key: &str) -> Vec<(Slot, &'a str)> {
        entries.reads_as(key, || Takes::Letters);
        let (mut pairs, mut rest) = (Vec::new(), entries.string(key).unwrap_or_default());
        while !rest.is_empty() && !rest.starts_with('-') {
            let (letter, after) = first(rest);
            let Some(after) =
                after.strip_prefix(':').map(str::trim_start).filter(|it| !it.is_empty())
            else {
                let word = rest.split(' ').next().unwrap_or(rest);
                let message =
                    format!("`{key}` takes pairs of the form `letter:value`, not `{word}`");
                entries.report(word, Diagnostic::error("bad-value", message));
                break;
            };
            let Some(slot) = self.one(entries, letter) else { break };
            let digits = after.bytes().take_while(u8::is_ascii_digit).count();
            let (value, after) = if digits > 0 { after.split_at(digits) } else { first(after) };
            pairs.push((slot, value));
            rest = after.trim_start();
        }
        pairs
    }

    /// The slot of a letter. Without one, the engine reads no further.
    pub(super) fn one(&self, entries: &mut Entries<'_>, letter: &str) -> Option<Slot> {
        let slot = letter.parse().ok().and_then(|letter| self.slot(letter));
        if slot.is_none() {
            let message = format!("no piece has the letter `{letter}`, so the list ends here");
            entries.report(letter, Diagnostic::warning("unknown-id", message));
        }
        slot
    }
}

/// The first character of a text, and what comes after it and its blanks.
fn first(text: &str) -> (&str, &str) {
    let (first, rest) = text.split_at(text.chars().next().map_or(0, char::len_utf8));
    (first, rest.trim_start())
}
