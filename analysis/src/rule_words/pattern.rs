//! The moves that a rule is about, as an author would have written them.

use betza_compiler::board::Board;
use betza_runtime::data::{Condition, Effect, Logic, Rule, Rules, Zone};
use betza_runtime::{PieceType, Side};

use super::cells::others;

/// Where a move starts and ends.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Path {
    /// In these zones. None stands for the whole board.
    Between(Option<Zone>, Option<Zone>),
    /// It starts outside, and ends inside.
    Entering(Zone),
    /// It starts or ends there.
    Touching(Zone),
}

impl Path {
    pub const ANY: Path = Path::Between(None, None);

    pub fn new(board: &Board, from: &Zone, to: &Zone) -> Path {
        let part = |zone: &Zone| (zone.len() < board.len()).then(|| zone.clone());
        match from.len() + to.len() == board.len() && others(board, to) == *from {
            true => Path::Entering(to.clone()),
            false => Path::Between(part(from), part(to)),
        }
    }

    /// The cells on which it may end, unless that is any.
    pub fn ends(&self) -> Option<&Zone> {
        match self {
            Path::Between(_, to) => to.as_ref(),
            Path::Entering(zone) => Some(zone),
            Path::Touching(_) => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Pattern {
    pub pieces: Vec<PieceType>,
    pub path: Path,
    /// What else must hold: all of these.
    pub when: Vec<Condition>,
}

impl Pattern {
    /// Whether it differs from another in its pieces alone.
    pub fn is_like(&self, other: &Pattern) -> bool {
        self.path == other.path && self.when == other.when
    }

    pub fn without(&self, asked: &Condition) -> Pattern {
        let when = self.when.iter().filter(|it| *it != asked).cloned().collect();
        Pattern { when, ..self.clone() }
    }
}

/// The conditions of which all must hold for one to.
pub(super) fn conjuncts(condition: &Condition) -> Vec<Condition> {
    let opposite = |part: &Condition| {
        if let Condition::Not(inner) = part {
            return conjuncts(inner);
        }
        conjuncts(&!part.clone())
    };
    match condition.logic() {
        Logic::All(parts) => parts.iter().flat_map(conjuncts).collect(),
        Logic::Not(Condition::Any(parts)) => parts.iter().flat_map(opposite).collect(),
        Logic::Any(_) | Logic::Not(_) | Logic::After(_) | Logic::Question => {
            vec![condition.clone()]
        }
    }
}

/// A side's rules in their order. Those that the compiler has made of one statement are one again.
pub(super) fn of_side<'a>(
    rules: &'a Rules,
    board: &Board,
    side: Side,
) -> Vec<(Pattern, &'a Effect)> {
    let mut found: Vec<(Pattern, &Effect)> = Vec::new();
    let own = rules.rules.iter().filter(|it| it.side == side && !it.pieces.is_empty());
    for Rule { pieces, from, to, when, effect, .. } in own {
        let path = Path::new(board, from, to);
        let pattern = Pattern { pieces: pieces.clone(), path, when: conjuncts(when) };
        // A move that touches a zone leaves it, or else ends in it.
        let leaving = (from.len() == board.len()).then(|| Path::Entering(others(board, to)));
        let is_half = |(it, own): &&mut (Pattern, &Effect)| {
            (*own, &it.pieces, &it.when) == (effect, pieces, &pattern.when)
                && Some(&it.path) == leaving.as_ref()
        };
        if let Some((half, _)) = found.iter_mut().rev().take(NEAR).find(is_half) {
            half.path = Path::Touching(to.clone());
            continue;
        }
        // Consequences add up, and so depend on their number and their order.
        let is_twin = |(it, own): &&mut (Pattern, &Effect)| {
            *own == effect && !matches!(effect, Effect::Consequence(_)) && it.is_like(&pattern)
        };
        match found.iter_mut().rev().take(NEAR).find(is_twin) {
            Some((twin, _)) => {
                let new = Vec::from_iter(pieces.iter().filter(|it| !twin.pieces.contains(it)));
                twin.pieces.extend(new);
            }
            None => found.push((pattern, effect)),
        }
    }
    found
}

/// How far back a rule's other parts are looked for, since a short text can make very many rules.
const NEAR: usize = 1024;
