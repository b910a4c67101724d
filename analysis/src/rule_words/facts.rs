//! What a game has, as far as it decides what is worth telling.

use betza_compiler::motion::{Contents, Leg};
use betza_runtime::data::{Captured, Consequence, Effect, Fate, GameRule, Offer};
use betza_runtime::{Piece, PieceType};

use super::voice::Teller;

impl Teller<'_> {
    pub fn has_hands(&self) -> bool {
        self.data.rules.captured() != Captured::Vanish || !self.data.start.hands.is_empty()
    }

    pub fn any_leg(&self, test: impl Fn(&Leg) -> bool) -> bool {
        let moves = self.game.pieces.iter().flat_map(|piece| &piece.moves);
        moves.flat_map(|moves| &moves.motion.legs).any(test)
    }

    pub fn takes_friends(&self) -> bool {
        self.any_leg(|leg| (leg.stop | leg.take).meets(Contents::FRIEND))
    }

    /// Whether one piece can be taken en passant, and another can take it.
    pub fn has_en_passant(&self) -> bool {
        self.any_leg(|leg| leg.trail)
            && self.any_leg(|leg| (leg.stop | leg.take).meets(Contents::PASSED))
    }

    /// Whether pieces that count as unmoved may come to stand where none did at the start.
    pub fn is_renewable(&self) -> bool {
        let renews = |it: &Effect| {
            matches!(it, Effect::Consequence(Consequence::Affect { fate: Fate::Renewed, .. }))
        };
        self.data.rules.rules.iter().any(|rule| renews(&rule.effect))
    }

    /// Whether a type may come into a hand.
    pub fn may_be_held(&self, kind: PieceType) -> bool {
        let is_taken = self.data.rules.captured() != Captured::Vanish
            && self.data.pieces.iter().any(|piece| piece.captured_as == Some(kind));
        is_taken || self.data.start.hands.iter().any(|it| it.0.kind == kind)
    }

    /// Whether a side may ever have a type. It is false only for one of another side's army.
    pub fn may_have(&self, piece: Piece) -> bool {
        let start = &self.data.start;
        let owners = || start.pieces.iter().map(|it| it.1).chain(start.hands.iter().map(|it| it.0));
        let brings = |effect: &Effect| match effect {
            Effect::Offer(
                Offer::Promote { into, .. }
                | Offer::PromoteOther { into, .. }
                | Offer::DropAs { into }
                | Offer::Transform { into, .. }
                | Offer::Place { piece: into, .. },
            ) => *into == piece.kind,
            Effect::Consequence(Consequence::Affect { fate, .. }) => {
                [Fate::Converted, Fate::Turned(piece.kind)].contains(fate)
            }
            Effect::Offer(Offer::Swap { .. })
            | Effect::Consequence(_)
            | Effect::Restriction(_)
            | Effect::Ending(_) => false,
        };
        let rules = &self.data.rules;
        owners().any(|it| it == piece)
            || owners().all(|it| it.kind != piece.kind)
            || rules.has(&GameRule::Hands(Captured::ToCaptor))
            || rules.is_supplied(piece.kind)
            || rules.rules.iter().any(|rule| brings(&rule.effect))
    }
}
