//! Tells a rule for each side, and makes one sentence of those that differ only in their cells.

use std::cell::RefCell;

use betza_compiler::definition::Definition;
use betza_runtime::data::{Effect, GameData, Zone};
use betza_runtime::{Cell, Side};

use super::english::capital;
use super::names::Names;
use super::pattern::{self, Pattern};
use super::places::Places;
use super::told::Told;

/// Stands on both sides of a zone that has no words yet. No name has it, since it is unprintable.
const SLOT: char = '\u{1}';

/// All that is known of a game.
pub(super) struct Teller<'a> {
    pub game: &'a Definition,
    pub data: &'a GameData,
    pub names: Names,
    pub places: Places<'a>,
    /// Each side's rules about moves.
    pub patterns: Vec<Vec<(Pattern, &'a Effect)>>,
    /// The zones that wait for their words, each with whether it needs a preposition.
    slots: RefCell<Vec<(Zone, bool)>>,
}

/// Speaks to one side, as "you".
#[derive(Clone, Copy)]
pub(super) struct Voice<'a> {
    pub teller: &'a Teller<'a>,
    pub side: Side,
}

impl<'a> std::ops::Deref for Voice<'a> {
    type Target = Teller<'a>;

    fn deref(&self) -> &Teller<'a> {
        self.teller
    }
}

/// A rule without its zones, and each side that has it with the slots of those.
struct Merged<K> {
    key: K,
    bare: Told,
    sides: Vec<(Side, Vec<usize>)>,
}

impl<'a> Teller<'a> {
    pub fn new(game: &'a Definition, data: &'a GameData) -> Teller<'a> {
        let patterns = game.side_ids().map(|side| pattern::of_side(&data.rules, &game.board, side));
        let (names, places) = (Names::new(game), Places::new(game));
        Teller {
            game,
            data,
            names,
            places,
            patterns: patterns.collect(),
            slots: RefCell::default(),
        }
    }

    pub fn cell(&self) -> &'static str {
        crate::cell_word(self.game.board.lattice())
    }

    /// A zone as a noun: "the last rank".
    pub fn zone(&self, zone: &[Cell]) -> String {
        self.slot(zone, false)
    }

    /// A zone with its preposition, or nothing for the whole board.
    pub fn on(&self, zone: &[Cell]) -> String {
        if zone.len() == self.game.board.len() { String::new() } else { self.slot(zone, true) }
    }

    fn slot(&self, zone: &[Cell], has_preposition: bool) -> String {
        let (mut slots, slot) = (self.slots.borrow_mut(), (zone.to_vec(), has_preposition));
        // Equal words must be equal text, for a clause to be said only once.
        let index = slots.iter().position(|known| *known == slot).unwrap_or(slots.len());
        if index == slots.len() {
            slots.push(slot);
        }
        format!("{SLOT}{index}{SLOT}")
    }

    /// What is told to each of some sides, as whole sentences that keep the order of each. Only
    /// rules with equal keys are merged. `own` is the word for what is a side's.
    pub fn to_each<K: PartialEq>(
        &'a self,
        sides: &[Side],
        own: &str,
        tell: impl Fn(Voice<'a>) -> Vec<(K, Told)>,
    ) -> Vec<(K, Told)> {
        let mut all: Vec<Merged<K>> = Vec::new();
        for &side in sides {
            let (mut next, mut waiting) = (0, Vec::<Merged<K>>::new());
            for (key, told) in tell(Voice { teller: self, side }) {
                let (bare, slots) = without_zones(&told);
                let Some(at) = all[next..].iter().position(|it| it.key == key && it.bare == bare)
                else {
                    waiting.push(Merged { key, bare, sides: vec![(side, slots)] });
                    continue;
                };
                let at = next + at;
                all[at].sides.push((side, slots));
                next = at + 1 + waiting.len();
                all.splice(at..at, waiting.drain(..));
            }
            all.append(&mut waiting);
        }
        let finish = |it: Merged<K>| {
            let told = self.finish(&it, sides.len(), own);
            (it.key, told)
        };
        all.into_iter().map(finish).collect()
    }

    fn finish<K>(&self, merged: &Merged<K>, sides: usize, own: &str) -> Told {
        let (slots, mut count) = (self.slots.borrow(), 0..);
        let mut words = || {
            let at = count.next().unwrap_or_default();
            let seen = merged.sides.iter().map(|(side, own)| (*side, &slots[own[at]].0[..]));
            let place = self.places.of(&Vec::from_iter(seen), own, &self.names);
            match slots[merged.sides[0].1[at]].1 {
                true => format!("{} {}", place.word, place.noun),
                false => place.noun,
            }
        };
        let mut told = merged.bare.map(&mut |text| {
            let mut parts = text.split(SLOT);
            let first = parts.next().unwrap_or_default().to_owned();
            parts.fold(first, |text, part| text + &words() + part)
        });
        if merged.sides.len() < sides {
            let whom = self.names.sides(&Vec::from_iter(merged.sides.iter().map(|it| it.0)));
            told.text = format!("for {whom} only: {}", told.text);
        }
        sentence(told)
    }
}

/// A rule with its capital and its last mark.
pub(super) fn sentence(told: Told) -> Told {
    fn led(told: &Told) -> Told {
        let colon = if told.items.is_empty() { "" } else { ":" };
        let items = told.items.iter().map(led).collect();
        let (label, text) = (capital(&told.label), format!("{}{colon}", told.text));
        Told { label, text, items, closing: told.closing.clone() }
    }
    let told = led(&told);
    let stop = if told.items.is_empty() { "." } else { "" };
    Told { text: capital(&told.text) + stop, ..told }
}

/// A rule with a single mark for each zone, and the slots of those.
fn without_zones(told: &Told) -> (Told, Vec<usize>) {
    let mut slots = Vec::new();
    let bare = told.map(&mut |text| {
        slots.extend(text.split(SLOT).skip(1).step_by(2).filter_map(|it| it.parse::<usize>().ok()));
        Vec::from_iter(text.split(SLOT).step_by(2)).join(&SLOT.to_string())
    });
    (bare, slots)
}
