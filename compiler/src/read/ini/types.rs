//! The piece types of a variant's game.

use betza_runtime::PieceType;

use super::slot::Slot;
use super::variant::Variant;

/// How a piece came to be of its slot. The engine remembers it, so each way is a type of ours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    Plain,
    /// Turned over from this slot, as in shogi.
    Turned(Slot),
    /// Promoted from a pawn, which it is again when it goes to a hand.
    Pawn,
    /// It is a wall, and of no slot.
    Wall,
}

/// The slot and origin of each of a game's types.
#[derive(Clone, Debug)]
pub(super) struct Types(Vec<(Slot, Origin)>);

impl Types {
    pub(super) fn new(variant: &Variant, has_walls: bool) -> Types {
        let exists = |slot: &Slot| variant.members.contains_key(slot);
        let plain = variant.members.keys().map(|&slot| (slot, Origin::Plain));
        // The engine still promotes to a slot that has lost its letter.
        let turned = variant.promotion.turned.iter().filter(|(from, _)| exists(from));
        let mut types: Vec<_> =
            plain.chain(turned.map(|(&from, &into)| (into, Origin::Turned(from)))).collect();
        if variant.has("capturesToHand") && !variant.has("dropLoop") || variant.has("twoBoards") {
            let [white, black] = &variant.promotion.choices;
            types.extend(white.union(black).map(|&slot| (slot, Origin::Pawn)));
        }
        types.extend(has_walls.then_some((Slot::ANY, Origin::Wall)));
        Types(types)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (Slot, Origin)> {
        self.0.iter().copied()
    }

    pub(super) fn find(&self, slot: Slot, origin: Origin) -> Option<PieceType> {
        self.0.iter().position(|it| *it == (slot, origin)).map(|index| PieceType(index as u16))
    }

    /// The types that the engine takes for pieces of a slot.
    pub(super) fn of(&self, slot: Slot) -> Vec<PieceType> {
        self.such(|known| known == slot || slot == Slot::ANY)
    }

    /// The types of some slots.
    pub(super) fn among<'a>(
        &self,
        slots: impl IntoIterator<Item = &'a Slot> + Copy,
    ) -> Vec<PieceType> {
        self.such(|known| slots.into_iter().any(|&slot| slot == known || slot == Slot::ANY))
    }

    /// The types of the slots that pass a test. A wall is never among them.
    pub(super) fn such(&self, test: impl Fn(Slot) -> bool) -> Vec<PieceType> {
        let kinds = (0..).map(PieceType).zip(self.iter());
        let kinds = kinds.filter(|&(_, (slot, origin))| origin != Origin::Wall && test(slot));
        kinds.map(|(kind, _)| kind).collect()
    }

    pub(super) fn wall(&self) -> Option<PieceType> {
        self.find(Slot::ANY, Origin::Wall)
    }

    pub(super) fn slot(&self, kind: PieceType) -> Slot {
        self.0[kind.index()].0
    }
}
