//! What an editor asks of a section that may be half typed.

use std::sync::LazyLock;

use betza_dsl::ini::File;
use betza_dsl::{Diagnostics, Sources, Span};
use rustc_hash::FxHashMap;

use super::entries::Entries;
use super::key::Takes;
use super::variant::Variant;
use super::{moves, start};
use crate::board::{Board, Glue};
use crate::definition::{Definition, PieceDefinition};
use crate::lower::Dialect;

/// The pieces of a section.
pub struct Outline(pub(super) Variant);

/// A slot that has a letter.
#[derive(Clone, Debug)]
pub struct Lettered {
    /// The slot's key.
    pub key: String,
    /// The letter, as a small one.
    pub letter: char,
    /// The line that gives it, in this section or in an ancestor.
    pub span: Span,
}

impl Outline {
    /// The slots that have letters.
    pub fn pieces(&self) -> impl Iterator<Item = Lettered> {
        self.0.members.iter().map(|(slot, member)| Lettered {
            key: slot.key(),
            letter: member.letter.to_ascii_lowercase(),
            span: member.span,
        })
    }

    /// A game of one of them alone, as the engine plays it, unless its string is faulty.
    pub fn alone(&self, key: &str) -> Option<Definition> {
        let (&slot, member) = self.0.members.iter().find(|(slot, _)| slot.key() == key)?;
        let board =
            start::board(&self.0, false).or_else(|_| Board::rectangle(8, 8, Glue::default()));
        let (mut game, faults) =
            (Definition::new(key, member.span, board.ok()?), &mut Diagnostics::default());
        let moves = moves::of(&self.0, slot, &game, Dialect::FairyStockfish, faults);
        let (name, id) = (key.to_owned(), member.letter.to_string());
        game.pieces.push(PieceDefinition { name, id, moves, ..PieceDefinition::default() });
        (!faults.has_errors()).then_some(game)
    }
}

/// The values of a key, if it has only a few. They are learnt by watching a section being read.
pub fn takes(key: &str) -> Option<&'static Takes> {
    static KNOWN: LazyLock<FxHashMap<String, Takes>> = LazyLock::new(|| {
        let (file, quiet) = (File::new("[empty]", 0), &mut Diagnostics::default());
        let sections = file.sections().expect("one section is within the limits");
        let mut entries = Entries::new(&Sources::default(), &file, &sections[0], false, quiet);
        entries.takes = Some(FxHashMap::default());
        Variant::blank().apply(&mut entries);
        entries.takes.unwrap_or_default()
    });
    KNOWN.get(key)
}
