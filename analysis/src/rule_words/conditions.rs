//! Each kind of condition.

use betza_runtime::data::{Anchor, Condition, Count, Group, Logic};

use super::english::{followed, number};
use super::pattern::{Path, Pattern};
use super::scene::{BE, CAPTURE, GIVE, PLACE, Scene, Subject, Who, no};
use super::told::Clause;
use super::voice::Voice;

impl Voice<'_> {
    /// That a condition holds.
    pub fn holds(&self, condition: &Condition, scene: Scene) -> Clause {
        self.clause(condition, false, scene)
    }

    /// That a condition holds, or with `not` that it does not.
    pub fn clause(&self, condition: &Condition, not: bool, scene: Scene) -> Clause {
        let (who, sides) = (scene.who, self.game.sides.len());
        // What cannot be asked here, such as a capture of a position, is false.
        let plain = |words: Option<String>| words.map_or(Clause::constant(not), Clause::Plain);
        let now = |words: String| Clause::Plain(scene.timed(words));
        let about = |at, predicate: &dyn Fn() -> String| {
            plain(
                scene
                    .anchor(at, self.cell())
                    .map(|it| scene.timed(format!("{it} {}", predicate()))),
            )
        };
        let attacked = || format!("is{} attacked", no(not));
        match condition {
            Condition::All(parts) => self.joined(true, parts, not, scene),
            Condition::Any(parts) => self.joined(false, parts, not, scene),
            Condition::Not(inner) => self.clause(inner, !not, scene),
            Condition::After(inner) => self.clause(inner, not, Scene { is_after: true, ..scene }),
            Condition::Captures => plain(scene.does(not, BE, "a capture")),
            Condition::Promotes => plain(scene.does(not, BE, "a promotion")),
            Condition::Drops if !self.data.rules.has_drops() => Clause::constant(not),
            Condition::Drops => plain(scene.does(not, BE, "a drop")),
            Condition::Castles => plain(scene.does(not, BE, "a castling")),
            Condition::Passes => plain(scene.does(not, BE, "a pass")),
            Condition::Places => plain(scene.does(not, PLACE, "a further piece")),
            Condition::Checks => plain(scene.does(not, GIVE, "check")),
            Condition::Mates => plain(scene.does(not, GIVE, "checkmate")),
            Condition::Victim { friends, foes, pieces } => {
                let group = Group { friends: *friends, foes: *foes, pieces: pieces.clone() };
                plain(self.victim(&group, who).and_then(|it| scene.does(not, CAPTURE, &it)))
            }
            Condition::Moves { pieces, from, to } => {
                let path = Path::new(&self.game.board, from, to);
                self.fits(&Pattern { pieces: pieces.clone(), path, when: Vec::new() }, not, scene)
            }
            Condition::Unmoved => about(Anchor::From, &|| {
                if not { "has moved before" } else { "has never moved" }.into()
            }),
            Condition::FromAttacked => about(Anchor::From, &attacked),
            Condition::ToAttacked => about(Anchor::To, &attacked),
            Condition::AttackedBy { at, group } => match self.group(group, 1, false, who) {
                Some(group) => about(*at, &|| format!("{} by {group}", attacked())),
                None => Clause::constant(not),
            },
            Condition::Attacks { at, group } => match self.group(group, 1, not, who) {
                Some(group) => about(*at, &|| format!("attacks {group}")),
                None => Clause::constant(not),
            },
            Condition::Finds { at_least: 0, .. } | Condition::Has { at_least: 0, .. } => {
                Clause::constant(!not)
            }
            Condition::Finds { at, area, group, at_least } => {
                match self.group(group, *at_least, not, who) {
                    Some(group) => {
                        about(*at, &|| format!("has {}", followed(&group, &self.area(area, "it"))))
                    }
                    None => Clause::constant(not),
                }
            }
            Condition::InCheck if !self.has_check() => Clause::constant(not),
            Condition::InCheck => now(format!("{} in check", who.is(not))),
            Condition::Stuck => {
                now(format!("{} {} other move", who.has(), if not { "some" } else { "no" }))
            }
            Condition::ToMove => now(format!("it is{} {} turn", no(not), who.own())),
            Condition::Plays(side) => match who {
                Who::You => Clause::constant((*side == self.side) != not),
                Who::Opponent => Clause::constant((*side != self.side) != not),
                Who::Other(_) => now(format!("{} {}", who.is(not), self.names.side(*side))),
            },
            Condition::SidesIn(at_least) => {
                let bound = if not { "fewer than" } else { "at least" };
                now(format!("{bound} {} players are still in", number((*at_least).into())))
            }
            Condition::Enemy(inner) => {
                // The foe is asked of the position alone, but at the same time.
                let foe = self.clause(inner, not, Scene::of(who.foe(sides), Subject::Position));
                timed(foe, scene)
            }
            Condition::Count(count) => timed(self.count(count, not, who), scene),
            Condition::Has { group, zone, such, at_least } => {
                timed(self.has(group, zone, such, *at_least, not, who), scene)
            }
            Condition::Counter { counter, at_least } => {
                timed(self.counter(*counter, *at_least, not, who), scene)
            }
            Condition::Line { shape, pieces, length, gaps } => {
                now(self.line(shape, pieces, *length, *gaps, not, who))
            }
            Condition::Connects { shape, pieces, from, to } => {
                now(self.chain(shape, pieces, [from, to], not, who))
            }
            Condition::Leads { worths, by } => now(self.lead(worths, *by, not, who)),
            Condition::Can(inner) => timed(self.can(inner, not), scene),
            Condition::Last(inner) => self.last(inner, not, scene),
            Condition::Follows { at, ago, earlier } => {
                plain(self.follows(*at, *ago, *earlier, not, scene))
            }
            Condition::Repeats { times, each } => {
                timed(self.repeats(*times, each, not, who), scene)
            }
            Condition::Lately { once, each } => timed(self.lately(once, each, not, who), scene),
            Condition::Chases { times, hunters, prey, worths } => {
                timed(self.chases(*times, hunters, prey, worths, not, who), scene)
            }
            Condition::Clock(plies) => now(self.clock(*plies, not)),
            Condition::CountedOut => now(format!("the count has{} passed its limit", no(not))),
        }
    }

    /// That all or some of the parts hold. Those that together make one idea are told as one.
    pub fn joined(&self, all: bool, parts: &[Condition], not: bool, scene: Scene) -> Clause {
        let parts = &with_counts_merged(all, parts)[..];
        let together = match all {
            true => self.mixed_colours(parts, not),
            false => self.any_lost(parts, not, scene.who),
        };
        let (together, told) = together.unwrap_or((Clause::constant(all != not), Vec::new()));
        let clause = |(at, part): (usize, &Condition)| match part.logic() {
            _ if told.first() == Some(&at) => Some(timed(together.clone(), scene)),
            _ if told.contains(&at) => None,
            Logic::Question if all && !not && is_echo(part, &parts[..at]) => {
                Some(Clause::Plain("that was so for the last mover too, before that move".into()))
            }
            Logic::All(_) | Logic::Any(_) | Logic::Not(_) | Logic::After(_) | Logic::Question => {
                Some(self.clause(part, not, scene))
            }
        };
        Clause::join(all != not, parts.iter().enumerate().filter_map(clause))
    }
}

/// The parts, with those that ask for any of several types, or for none of them, made one.
fn with_counts_merged(all: bool, parts: &[Condition]) -> Vec<Condition> {
    fn count(all: bool, part: &mut Condition) -> Option<&mut Count> {
        match (part, all) {
            (Condition::Not(inner), true) => count(false, inner),
            (Condition::Count(count), false) if count.at_least == 1 => Some(count),
            (..) => None,
        }
    }
    let mut merged: Vec<Condition> = Vec::new();
    for mut part in parts.iter().cloned() {
        let is_added = count(all, &mut part).is_some_and(|own| {
            let is_alike = |it: &&mut Count| {
                (it.whose, &it.zone, it.in_hand) == (own.whose, &own.zone, own.in_hand)
            };
            let alike = merged.iter_mut().filter_map(|it| count(all, it)).find(is_alike);
            alike.is_some_and(|alike| {
                own.pieces.retain(|kind| !alike.pieces.contains(kind));
                alike.pieces.append(&mut own.pieces);
                true
            })
        });
        merged.extend((!is_added).then_some(part));
    }
    merged
}

/// Whether a condition asks of the last move just what the one before it asks of this position.
fn is_echo(condition: &Condition, before: &[Condition]) -> bool {
    matches!(condition, Condition::Last(inner) if before.last() == Some(inner) && matches!(**inner, Condition::Has { .. }))
}

fn timed(clause: Clause, scene: Scene) -> Clause {
    match clause {
        Clause::Plain(words) => Clause::Plain(scene.timed(words)),
        Clause::Joined(all, parts) => {
            Clause::Joined(all, parts.into_iter().map(|part| timed(part, scene)).collect())
        }
    }
}
