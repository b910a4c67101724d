//! Builds conditions, and folds away the parts that always or never hold.

use betza_runtime::PieceType;
use betza_runtime::data::{Condition, Count, Group, Logic, Whose, Zone};

pub(crate) fn all(parts: impl IntoIterator<Item = Condition>) -> Condition {
    let open = |part| if let Condition::All(inner) = part { inner } else { vec![part] };
    join(parts.into_iter().flat_map(open).collect(), Condition::NEVER, Condition::All)
}

pub(crate) fn any(parts: impl IntoIterator<Item = Condition>) -> Condition {
    let open = |part| if let Condition::Any(inner) = part { inner } else { vec![part] };
    join(parts.into_iter().flat_map(open).collect(), Condition::ALWAYS, Condition::Any)
}

fn join(
    mut parts: Vec<Condition>,
    decisive: Condition,
    joined: fn(Vec<Condition>) -> Condition,
) -> Condition {
    match parts.len() {
        _ if parts.contains(&decisive) => decisive,
        1 => parts.remove(0),
        _ => joined(parts),
    }
}

pub(crate) fn not(condition: Condition) -> Condition {
    match condition {
        Condition::Not(inner) => *inner,
        _ if is_constant(&condition) => constant(condition == Condition::NEVER),
        _ => !condition,
    }
}

pub(crate) fn constant(holds: bool) -> Condition {
    if holds { Condition::ALWAYS } else { Condition::NEVER }
}

fn is_constant(condition: &Condition) -> bool {
    [Condition::ALWAYS, Condition::NEVER].contains(condition)
}

/// The condition if it `applies`, and otherwise one that never holds.
pub(crate) fn only_if(applies: bool, condition: Condition) -> Condition {
    if applies { condition } else { Condition::NEVER }
}

pub(crate) fn after(condition: Condition) -> Condition {
    if is_constant(&condition) { condition } else { Condition::After(Box::new(condition)) }
}

pub(crate) fn enemy(condition: Condition) -> Condition {
    if is_constant(&condition) { condition } else { Condition::Enemy(Box::new(condition)) }
}

pub(crate) fn last(condition: Condition) -> Condition {
    only_if(condition != Condition::NEVER, Condition::Last(Box::new(condition)))
}

pub(crate) fn own(pieces: Vec<PieceType>) -> Group {
    Group { friends: true, foes: false, pieces }
}

pub(crate) fn foes(pieces: Vec<PieceType>) -> Group {
    Group { friends: false, foes: true, pieces }
}

pub(crate) fn anyones(pieces: Vec<PieceType>) -> Group {
    Group { friends: true, foes: true, pieces }
}

/// That a zone has so many pieces of which something holds.
pub(crate) fn has(group: Group, zone: Zone, such: Condition, at_least: usize) -> Condition {
    if at_least == 0 || group.pieces.is_empty() || at_least > zone.len() || such == Condition::NEVER
    {
        return constant(at_least == 0);
    }
    let at_least = at_least as u16;
    if group.friends == group.foes || such != Condition::ALWAYS {
        return Condition::Has { group, zone, such: Box::new(such), at_least };
    }
    let whose = if group.friends { Whose::Own } else { Whose::Foes };
    Condition::Count(Count { whose, pieces: group.pieces, zone, in_hand: false, at_least })
}

/// That a zone has so many pieces. A neutral type needs a group of anyone's.
pub(crate) fn count(group: Group, zone: Zone, at_least: usize) -> Condition {
    has(group, zone, Condition::ALWAYS, at_least)
}

/// Whether a drop helps a condition to have this answer.
pub fn asks_for_drop(condition: &Condition, answer: bool) -> bool {
    match condition.logic() {
        Logic::All(parts) | Logic::Any(parts) => parts.iter().any(|it| asks_for_drop(it, answer)),
        Logic::Not(inner) => asks_for_drop(inner, !answer),
        Logic::After(_) | Logic::Question => answer && *condition == Condition::Drops,
    }
}

/// A condition for the drops alone, or for the other moves alone.
pub fn given_drop(condition: &Condition, drops: bool) -> Condition {
    match condition.logic() {
        Logic::All(parts) => all(parts.iter().map(|it| given_drop(it, drops))),
        Logic::Any(parts) => any(parts.iter().map(|it| given_drop(it, drops))),
        Logic::Not(inner) => not(given_drop(inner, drops)),
        Logic::Question if *condition == Condition::Drops => constant(drops),
        Logic::After(_) | Logic::Question => condition.clone(),
    }
}
