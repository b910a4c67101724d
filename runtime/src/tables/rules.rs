//! The zones of a game's rules, as sets.

use alloc::vec::Vec;

use crate::bits::Bits;
use crate::data::{Castling, Condition, DropRule, Effect, GameData, Rule};
use crate::{PieceType, Side};

#[derive(Clone, Copy)]
pub(crate) struct RuleTable<const N: usize> {
    pub from: Bits<N>,
    pub to: Bits<N>,
    /// Whether it applies only to moves that give check.
    pub checks: bool,
    /// Whether it applies only to drops.
    pub drops: bool,
    pub sweep: Option<Sweep>,
}

/// The effect of a rule with no condition, which can be had for many moves at once.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Sweep {
    Forbid,
    MustPromote,
    Promote(PieceType),
}

pub(crate) struct CastlingTable<const N: usize> {
    pub rule: Castling,
    /// The cells that must hold unmoved friends.
    pub unmoved: Bits<N>,
    pub empty: Bits<N>,
    pub crossed: Bits<N>,
}

pub(crate) struct DropTable<const N: usize> {
    pub kind: PieceType,
    pub to: Bits<N>,
    /// Zones, and the number of pieces that closes each.
    pub limits: Vec<(Bits<N>, usize)>,
}

impl<const N: usize> RuleTable<N> {
    pub(super) fn new(rule: &Rule) -> Self {
        let sweep = match rule.effect {
            _ if rule.when != Condition::ALWAYS => None,
            Effect::Forbid => Some(Sweep::Forbid),
            Effect::MustPromote => Some(Sweep::MustPromote),
            Effect::Promote { into, from_hand: false } => Some(Sweep::Promote(into)),
            _ => None,
        };
        RuleTable {
            from: Bits::of(&rule.from),
            to: Bits::of(&rule.to),
            checks: needs(&rule.when, |part| matches!(part, Condition::Checks | Condition::Mates)),
            drops: needs(&rule.when, |part| matches!(part, Condition::Drops)),
            sweep,
        }
    }
}

impl<const N: usize> CastlingTable<N> {
    pub(super) fn new(rule: &Castling) -> Self {
        let unmoved = [rule.partner_from].into_iter().chain(rule.unmoved.then_some(rule.from));
        let empty = Bits::of(&rule.empty) - Bits::of(&[rule.from, rule.partner_from]);
        CastlingTable {
            rule: rule.clone(),
            unmoved: unmoved.collect(),
            empty,
            crossed: Bits::of(&rule.crossed),
        }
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

/// Whether a condition holds only if one that passes `test` does.
fn needs(condition: &Condition, test: fn(&Condition) -> bool) -> bool {
    match condition {
        Condition::All(parts) => parts.iter().any(|part| needs(part, test)),
        Condition::Any(parts) => parts.iter().all(|part| needs(part, test)),
        _ => test(condition),
    }
}
