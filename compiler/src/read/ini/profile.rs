//! What the engine tells of a variant, and goes by in its notations, beside the rules.

use betza_runtime::PieceType;

use super::game;
use super::settings::Count;
use super::slot::Slot;
use super::types::Types;
use super::variant::Variant;
use crate::lower::Dialect;

/// A variant in the engine's own terms. Letters are capitals, and pairs are for White and Black.
#[derive(Clone, Debug)]
pub struct Profile {
    variant: Variant,
    types: Types,
    /// `startFen`, as it was written.
    pub start_fen: String,
}

impl Profile {
    pub(super) fn of(variant: &Variant, start_fen: String) -> Profile {
        let types = Types::new(variant, game::has_walls(variant, Dialect::FairyStockfish));
        Profile { variant: variant.clone(), types, start_fen }
    }

    /// Whether a switch is on.
    pub fn has(&self, switch: &str) -> bool {
        self.variant.has(switch)
    }

    /// The numbers of files and ranks.
    pub fn size(&self) -> (usize, usize) {
        (self.variant.last_file + 1, self.variant.last_rank + 1)
    }

    /// Whether moves are written as in shogi, unless a notation is named.
    pub fn is_shogi(&self) -> bool {
        self.variant.template == "shogi"
    }

    /// The slot whose moves a type has. A wall has none.
    pub fn slot(&self, kind: PieceType) -> Option<Slot> {
        Some(self.types.slot(kind)).filter(|&slot| slot != Slot::ANY)
    }

    /// The letter of a slot that is in use.
    pub fn letter(&self, slot: Slot) -> Option<char> {
        self.variant.members.get(&slot).map(|member| member.letter)
    }

    /// The slot that FEN reads a letter as.
    pub fn slot_of(&self, letter: char) -> Option<Slot> {
        let members = self.variant.members.iter();
        let second = members.clone().find(|(_, it)| it.synonym == Some(letter));
        members.clone().find(|(_, it)| it.letter == letter).or(second).map(|(&slot, _)| slot)
    }

    /// Whether a side's piece of a type may stand at a file and a rank.
    pub fn admits(&self, kind: PieceType, side: usize, (file, rank): (usize, usize)) -> bool {
        let region = self.variant.mobility.get(&self.types.slot(kind)).map(|it| &it[side]);
        region.is_none_or(|region| region.is_empty() || region.has(file, rank))
    }

    /// The slots that turn over, as in shogi.
    pub fn turning(&self) -> Vec<Slot> {
        self.variant.promotion.turned.keys().copied().collect()
    }

    /// Whether a pawn has any type to promote to.
    pub fn has_choices(&self) -> bool {
        self.variant.promotion.choices.iter().any(|slots| !slots.is_empty())
    }

    /// The letter of what a side's promoted piece was.
    pub fn pawn(&self, side: usize) -> Option<char> {
        self.letter(*self.variant.promotion.pawns[side].last()?)
    }

    /// Whether there is a king, and it has the moves that it has in chess.
    pub fn has_usual_king(&self) -> bool {
        let king = self.variant.members.get(&Slot::KING);
        king.is_some_and(|king| king.string.is_none())
    }

    /// The rank on which White castles, from 0.
    pub fn castling_rank(&self) -> usize {
        self.variant.castling.rank
    }

    /// The letter of a side's piece that castles, and those of its partners.
    pub fn castlers(&self, side: usize) -> (Option<char>, Vec<char>) {
        let castling = &self.variant.castling;
        let king = castling.kings[side].last().and_then(|&slot| self.letter(slot));
        (king, castling.partners[side].iter().filter_map(|&slot| self.letter(slot)).collect())
    }

    /// Whether endings have a count.
    pub fn counts(&self) -> bool {
        self.variant.settings.count.is_some()
    }

    /// The plies of a count that a player starts, if it runs beside the rule's own.
    pub fn rival_count(&self) -> Option<u32> {
        (self.variant.settings.count == Some(Count::Cambodian)).then_some(126)
    }

    /// The types of each slot that may be pseudo-royal, and the most pieces of one that all are.
    pub fn pseudo_royals(&self) -> (Vec<Vec<PieceType>>, usize) {
        let vital = self.variant.goals.vital.iter().filter(|_| self.has("extinctionPseudoRoyal"));
        let most = self.variant.number("extinctionPieceCount").saturating_add(1).max(0);
        (vital.map(|&slot| self.types.of(slot)).collect(), most as usize)
    }
}
