//! The zones of a game's rules, as sets.

use alloc::vec::Vec;

use crate::bits::Bits;
use crate::data::{Castling, Condition, DropRule, Effect, GameData, Rule};
use crate::{PieceType, Side};

pub(crate) struct RuleTable<const N: usize> {
    pub from: Bits<N>,
    pub to: Bits<N>,
    /// Whether it applies only to moves that give check.
    pub checks: bool,
}

pub(crate) struct CastlingTable<const N: usize> {
    pub rule: Castling,
    /// The cells that must hold unmoved friends.
    pub unmoved: Bits<N>,
    pub empty: Bits<N>,
}

pub(crate) struct DropTable<const N: usize> {
    pub kind: PieceType,
    pub to: Bits<N>,
    /// Zones, and the number of pieces that closes each.
    pub limits: Vec<(Bits<N>, usize)>,
}

impl<const N: usize> RuleTable<N> {
    pub(super) fn new(rule: &Rule) -> Self {
        let checks = needs_check(&rule.when);
        RuleTable { from: Bits::of(&rule.from), to: Bits::of(&rule.to), checks }
    }
}

impl<const N: usize> CastlingTable<N> {
    pub(super) fn new(rule: &Castling) -> Self {
        let unmoved = [rule.partner_from].into_iter().chain(rule.unmoved.then_some(rule.from));
        let empty = Bits::of(&rule.empty) - Bits::of(&[rule.from, rule.partner_from]);
        CastlingTable { rule: rule.clone(), unmoved: unmoved.collect(), empty }
    }
}

impl<const N: usize> DropTable<N> {
    pub(super) fn new(rule: &DropRule) -> Self {
        let limits = rule.limits.iter().map(|limit| (Bits::of(&limit.zone), limit.most.into()));
        DropTable { kind: rule.piece, to: Bits::of(&rule.to), limits: limits.collect() }
    }
}

/// The indexes of a side's rules for swaps.
pub(super) fn swaps(data: &GameData, side: Side) -> Vec<usize> {
    let swaps = |rule: &Rule| rule.side == side && matches!(rule.effect, Effect::Swap { .. });
    (0..data.rules.rules.len()).filter(|&index| swaps(&data.rules.rules[index])).collect()
}

fn needs_check(condition: &Condition) -> bool {
    match condition {
        Condition::Checks | Condition::Mates => true,
        Condition::All(parts) => parts.iter().any(needs_check),
        Condition::Any(parts) => parts.iter().all(needs_check),
        _ => false,
    }
}
