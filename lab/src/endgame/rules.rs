//! What a game's rules mean for an ending: which cannot be followed, and which need the runtime.

#![deny(clippy::wildcard_enum_match_arm)]

use betza_runtime::data::{
    Captured, Condition, Consequence, Effect, Fate, GameData, GameRule, Moment, Offer, Restriction,
    Rule, Rules, Source,
};
use betza_runtime::{Cell, Piece, PieceType};

use super::Refusal;

/// Refuses a game in which a position is more than its men and the turn.
pub(super) fn admit_game(data: &GameData) -> Result<(), Refusal> {
    let rules = &data.rules;
    let refill = |it: &_| rules.captured() != Captured::Vanish || rules.is_supplied(*it);
    if data.sides.len() > 2 {
        Err(Refusal::Rule("more than two sides"))
    } else if rules.drops().any(|drop| refill(&drop.piece)) {
        Err(Refusal::Rule("drops"))
    } else if !rules.counters.is_empty() {
        Err(Refusal::Rule("counters"))
    } else {
        game_rules(data).flat_map(GameRule::conditions).try_for_each(|it| admit_condition(data, it))
    }
}

/// The same for what one man brings into an ending.
pub(super) fn admit_man(data: &GameData, man: Piece) -> Result<(), Refusal> {
    if data.rules.is_neutral(man.kind) {
        return Err(Refusal::Rule("neutral pieces"));
    }
    if !data.pieces[man.kind.index()].imitations.is_empty() {
        return Err(Refusal::Rule("imitators"));
    }
    let has_hands = data.rules.captured() != Captured::Vanish;
    of_man(data, man).try_for_each(|rule| match rule.effect {
        Effect::Offer(Offer::Promote { from_hand: true, .. }) if has_hands => {
            Err(Refusal::Rule("promotion to captured pieces"))
        }
        Effect::Offer(Offer::Place { .. }) => {
            Err(Refusal::Rule("moves that place a further piece"))
        }
        Effect::Consequence(Consequence::Again) => Err(Refusal::Rule("several moves in a turn")),
        Effect::Offer(_) | Effect::Restriction(_) | Effect::Consequence(_) | Effect::Ending(_) => {
            admit_condition(data, &rule.when)
        }
    })
}

/// No clock runs and no position has stood before, so questions about those are simply false.
fn admit_condition(data: &GameData, condition: &Condition) -> Result<(), Refusal> {
    use Condition::{Chases, Clock, Count, CountedOut, Repeats};
    let recalls = |it: &Condition| {
        it.looks_back() && !matches!(it, Clock(_) | CountedOut | Repeats { .. } | Chases { .. })
    };
    let has_hands = data.rules.captured() != Captured::Vanish;
    if condition.mentions(&recalls) {
        Err(Refusal::Rule("rules about earlier moves"))
    } else if has_hands && condition.mentions(&|it| matches!(it, Count(count) if count.in_hand)) {
        Err(Refusal::Rule("rules about the pieces in hand"))
    } else {
        Ok(())
    }
}

/// The rules of the whole game that bear on an ending whose men have all moved, with empty hands.
pub(super) fn game_rules(data: &GameData) -> impl Iterator<Item = &GameRule> {
    data.rules.game.iter().filter(|rule| match rule {
        GameRule::End(end) => end.moment != Moment::Claim,
        GameRule::Pass(_)
        | GameRule::MustCapture
        | GameRule::Check { .. }
        | GameRule::Freeze { .. }
        | GameRule::Must { .. }
        | GameRule::Team(_) => true,
        GameRule::Castling(_)
        | GameRule::Partners { .. }
        | GameRule::Hands(_)
        | GameRule::Drop(_)
        | GameRule::Supply(_)
        | GameRule::Elimination
        | GameRule::Neutral(_)
        | GameRule::Resets { .. }
        | GameRule::Counting(_)
        | GameRule::Insufficient { .. }
        | GameRule::Fen(_) => false,
    })
}

/// The rules about a man's moves, but those that need a piece in a hand that stays empty.
pub(super) fn of_man(data: &GameData, man: Piece) -> impl Iterator<Item = &Rule> {
    let has_hands = data.rules.captured() != Captured::Vanish;
    data.rules.rules.iter().filter(move |rule| {
        let gates = matches!(rule.effect, Effect::Offer(Offer::Place { source: Source::Hand, .. }));
        rule.side == man.side && rule.pieces.contains(&man.kind) && (has_hands || !gates)
    })
}

/// Whether the rules of the whole game leave the moves as they are.
pub(super) fn is_plain_game(data: &GameData) -> bool {
    game_rules(data).all(|rule| matches!(rule, GameRule::End(end) if end.moment == Moment::Stuck))
}

/// Whether a rule is a promotion or a ban that depends on the move's cells alone.
pub(super) fn is_plain(data: &GameData, rule: &Rule) -> bool {
    let promotes = |(into, from_hand): (PieceType, bool)| {
        !from_hand && !data.pieces[into.index()].royal && rule.when == Condition::ALWAYS
    };
    bars(rule) || rule.effect.promotion().is_some_and(promotes)
}

/// Whether a rule keeps the mover from its last cell as it is, in every position.
pub(super) fn bars(rule: &Rule) -> bool {
    matches!(rule.effect, Effect::Restriction(Restriction::MustPromote | Restriction::Forbid))
        && rule.when == Condition::ALWAYS
}

pub(super) fn fits(rule: &Rule, from: Cell, to: Cell) -> bool {
    rule.to.binary_search(&to).is_ok() && rule.from.binary_search(&from).is_ok()
}

/// Whether a rule may end the game or give back rights, which the men's cells do not show.
pub(super) fn has_unseen_effect(rule: &Rule) -> bool {
    matches!(rule.effect, Effect::Consequence(_) | Effect::Ending(_))
}

/// Some men, and all that the rules may turn them into, in rising order.
pub fn kin(rules: &Rules, men: &[Piece]) -> Vec<Piece> {
    let (mut kin, mut queue) = (Vec::new(), men.to_vec());
    while let Some(man) = queue.pop() {
        if let Err(place) = kin.binary_search(&man) {
            kin.insert(place, man);
            queue.extend(changes(rules, man));
        }
    }
    kin
}

/// What one move may turn a man into.
pub(super) fn changes(rules: &Rules, man: Piece) -> impl Iterator<Item = Piece> {
    rules.rules.iter().filter_map(move |rule| {
        let (is_own, becomes) = (rule.side == man.side, |kind| Some(Piece { kind, ..man }));
        match &rule.effect {
            Effect::Offer(Offer::Promote { into, .. } | Offer::Transform { into, .. })
                if is_own && rule.pieces.contains(&man.kind) =>
            {
                becomes(*into)
            }
            Effect::Offer(Offer::PromoteOther { piece, into }) if is_own && *piece == man.kind => {
                becomes(*into)
            }
            Effect::Consequence(Consequence::Affect { group, fate, .. })
                if group.pieces.contains(&man.kind)
                    && [group.foes, group.friends][usize::from(is_own)] =>
            {
                match fate {
                    Fate::Converted => Some(Piece { side: rule.side, ..man }),
                    Fate::Turned(into) => becomes(*into),
                    Fate::Removed | Fate::Spent | Fate::Renewed => None,
                }
            }
            Effect::Offer(_)
            | Effect::Restriction(_)
            | Effect::Consequence(_)
            | Effect::Ending(_) => None,
        }
    })
}
