//! Rules with a pattern of moves.

#![deny(clippy::wildcard_enum_match_arm)]

use betza_compiler::logic::{asks_for_drop, given_drop};
use betza_runtime::data::{
    Area, CellPair, Consequence, Effect, Ending, Fate, Group, Offer, Restriction, Rule, Site,
    Source,
};
use betza_runtime::{Cell, PieceType};

use super::conditions::Subject;
use super::writer::View;

impl View<'_> {
    /// The rules with a pattern: the consequences, whose order matters, or else the others.
    pub(super) fn effects(&self, consequences: bool) -> Vec<String> {
        let all = self.writer.game.rules.rules.iter();
        let all = all.filter(|rule| matches!(rule.effect, Effect::Consequence(_)) == consequences);
        let own: Vec<_> =
            all.filter(|rule| rule.side == self.side && !rule.pieces.is_empty()).collect();
        let one_choice = |one: &&Rule, next: &&Rule| {
            let both = choice(&one.effect).zip(choice(&next.effect));
            both.is_some_and(|((_, rest), (_, again))| {
                (rest, &one.pieces, &one.from, &one.to, &one.when)
                    == (again, &next.pieces, &next.from, &next.to, &next.when)
            })
        };
        let can_match = |rules: &&[&Rule]| !rules[0].from.is_empty() && !rules[0].to.is_empty();
        own.chunk_by(one_choice).filter(can_match).flat_map(|rules| self.rule(rules)).collect()
    }

    /// A rule, or several that differ only in the type that they offer.
    fn rule(&self, rules: &[&Rule]) -> Vec<String> {
        let (rule, names) = (rules[0], self.writer.names);
        // This offer is not made to drops, but a statement that asks for them would make it.
        let is_misread = matches!(rule.effect, Effect::Offer(Offer::Promote { .. }))
            && asks_for_drop(&rule.when, true);
        let when = if is_misread { &given_drop(&rule.when, false) } else { &rule.when };
        let guard = self.condition(when, Subject::Move).guard();
        let pieces = names.list(&rule.pieces);
        if let Effect::Offer(Offer::Swap { with, pairs }) = &rule.effect {
            let head = format!("swap {pieces} with {}", names.list(with));
            return self
                .swaps(rule, pairs)
                .map(|places| format!("{head}{places}{guard}"))
                .collect();
        }
        // Without a place, pieces promote on the last rank.
        let is_promotion = rule.effect == Effect::MUST_PROMOTE
            || matches!(
                rule.effect,
                Effect::Offer(Offer::Promote { .. } | Offer::PromoteOther { .. })
            );
        let to = if is_promotion {
            format!(" on {}", self.zone(&rule.to))
        } else {
            self.place("to", &rule.to)
        };
        let from = self.place("from", &rule.from);
        Vec::from_iter(self.head(rules, &pieces).map(|head| format!("{head}{from}{to}{guard}")))
    }

    /// The words before a rule's clauses, unless it does nothing.
    fn head(&self, rules: &[&Rule], pieces: &str) -> Option<String> {
        let choices = rules.iter().filter_map(|rule| Some(self.piece(choice(&rule.effect)?.0)));
        let choices = Vec::from_iter(choices).join(" ");
        Some(match &rules[0].effect {
            Effect::Offer(Offer::Promote { from_hand, .. }) => {
                let source = if *from_hand { " from hand" } else { "" };
                format!("may promote {pieces} to {choices}{source}")
            }
            Effect::Offer(Offer::PromoteOther { piece, into }) => {
                format!("may promote {} to {} by {pieces}", self.piece(*piece), self.piece(*into))
            }
            Effect::Offer(Offer::Swap { .. }) => return None,
            Effect::Offer(Offer::DropAs { into }) => {
                format!("may drop {pieces} as {}", self.piece(*into))
            }
            Effect::Offer(Offer::Transform { into, stays, by }) => {
                let by = by.as_ref().map(|shape| format!("by a move of {}", self.shape(shape)));
                let ways =
                    Vec::from_iter(stays.then(|| "in place".to_owned()).into_iter().chain(by));
                ways.first()?;
                format!("may promote {pieces} to {} {}", self.piece(*into), ways.join(" or "))
            }
            Effect::Offer(Offer::Place { source, site, zone, .. }) => {
                format!("{} after {pieces}", self.placing(&choices, *source, site, zone))
            }
            Effect::Restriction(Restriction::MustPromote) => format!("must promote {pieces}"),
            Effect::Restriction(Restriction::Forbid) => format!("forbid {pieces}"),
            Effect::Restriction(Restriction::MustPlace) => format!("must place after {pieces}"),
            Effect::Consequence(Consequence::Count { counter }) => {
                format!("count {} by {pieces}", self.writer.names.counter(*counter))
            }
            Effect::Consequence(Consequence::Add { counter, amount }) => {
                let (verb, word) = if *amount < 0 { ("subtract", "from") } else { ("add", "to") };
                let counter = self.writer.names.counter(*counter);
                format!("{verb} {} {word} {counter} by {pieces}", amount.unsigned_abs())
            }
            Effect::Consequence(Consequence::Affect { area, group, fate }) => {
                format!("{} after {pieces}", self.affecting(area, group, fate)?)
            }
            Effect::Consequence(Consequence::Again) => format!("move again after {pieces}"),
            Effect::Ending(Ending::Win) => format!("win by {pieces}"),
        })
    }

    fn placing(&self, piece: &str, source: Source, site: &Site, zone: &[Cell]) -> String {
        let on = self.place("on", zone);
        let site = match site {
            Site::Vacated if source == Source::Hand => return format!("gate {piece}{on}"),
            Site::Vacated => " where the move started".to_owned(),
            Site::Anywhere => String::new(),
            Site::InReach(shape) => format!(" within {}", self.shape(shape)),
        };
        let source = match source {
            Source::Hand => " from hand",
            Source::Supply => "",
            Source::Board => " from the board",
        };
        format!("may place {piece}{source}{on}{site}")
    }

    fn affecting(&self, area: &Area, group: &Group, fate: &Fate) -> Option<String> {
        let is_any = group.friends && group.foes && self.writer.names.are_all(&group.pieces);
        let whom = match *area == Area::Here && is_any {
            true => "the mover".to_owned(),
            false => format!("{} {}", self.whom(group, "")?, self.area(area)),
        };
        Some(match fate {
            Fate::Removed => format!("remove {whom}"),
            Fate::Converted => format!("convert {whom}"),
            Fate::Turned(into) => format!("turn {whom} into {}", self.piece(*into)),
            Fate::Spent => format!("mark {whom} as moved"),
            Fate::Renewed => format!("mark {whom} as unmoved"),
        })
    }

    fn swaps(&self, rule: &Rule, pairs: &[CellPair]) -> impl Iterator<Item = String> {
        let runs = pairs.chunk_by(|one, next| one.from == next.from);
        runs.filter(|run| rule.from.binary_search(&run[0].from).is_ok()).filter_map(|run| {
            let targets: Vec<_> = run
                .iter()
                .map(|pair| pair.to)
                .filter(|it| rule.to.binary_search(it).is_ok())
                .collect();
            (!targets.is_empty())
                .then(|| format!(" from {} to {}", self.cell(run[0].from), self.zone(&targets)))
        })
    }
}

/// The type that an effect offers as one of several, and the effect without it.
fn choice(effect: &Effect) -> Option<(PieceType, Effect)> {
    let mut rest = effect.clone();
    let Effect::Offer(Offer::Promote { into: kind, .. } | Offer::Place { piece: kind, .. }) =
        &mut rest
    else {
        return None;
    };
    Some((std::mem::replace(kind, PieceType(0)), rest))
}
