//! Counters. Most serve an idea that is better told without them.

use betza_runtime::data::{Condition, Consequence, CounterId, Effect};

use super::english::{amount, number, times};
use super::pattern::{Path, Pattern};
use super::scene::{Scene, Subject, Who, no};
use super::told::{Clause, Told};
use super::voice::Voice;

/// What a counter is for.
#[derive(PartialEq)]
pub(super) enum Purpose {
    /// It counts the checks that a side has given.
    Checks,
    /// It tells whether a side's last move fitted a pattern.
    Memory,
    /// It counts the moves of a turn, which has so many after the first.
    Turn(u16),
    /// It allows some moves only so often.
    Ration(u16),
    /// Anything else.
    Tally,
}

impl<'a> Voice<'a> {
    pub fn purpose(&self, counter: CounterId) -> Purpose {
        let mut each =
            self.game.side_ids().map(|side| Voice { side, ..*self }.own_purpose(counter));
        let first = each.next().unwrap_or(Purpose::Tally);
        if each.all(|other| other == first) { first } else { Purpose::Tally }
    }

    fn own_purpose(&self, counter: CounterId) -> Purpose {
        let [(pattern, effect)] = self.changes(counter)[..] else { return Purpose::Tally };
        let rules = &self.teller.patterns[self.side.index()];
        let is_about = |it: &Condition| matches!(it, Condition::Counter { counter: own, .. } if *own == counter);
        let askers = self.data.rules.conditions().filter(|it| it.mentions(&is_about)).count();
        let reaches = |at_least| Condition::Counter { counter, at_least };
        let is_any = self.names.is_all(&pattern.pieces) && pattern.path == Path::ANY;
        let (sides, starts_at_zero) = (self.game.sides.len(), self.start(counter) == 0);
        if let Consequence::Add { amount, .. } = effect {
            let ration = rules.iter().filter(|it| *it.1 == Effect::FORBID).find_map(|(it, _)| {
                let &Condition::Counter { at_least, .. } = it.when.first()? else { return None };
                (it.without(&reaches(at_least)) == *pattern).then_some(at_least)
            });
            return match ration {
                _ if *amount != 1 || !starts_at_zero => Purpose::Tally,
                Some(most) if askers <= 2 * sides && most > 0 && self.only_forbids(&is_about) => {
                    Purpose::Ration(most)
                }
                _ if is_any && pattern.when == [Condition::Checks] => Purpose::Checks,
                _ => Purpose::Tally,
            };
        }
        let again = Effect::Consequence(Consequence::Again);
        let more = (1..8).find(|&more| pattern.when.contains(&!reaches(more)));
        let is_turn = rules.iter().filter(|it| *it.1 == again).map(|it| &it.0).eq([pattern]);
        let asks_for_more = |it: &Condition| is_about(it) && *it != reaches(1);
        let is_memory = !self.data.rules.conditions().any(|it| it.mentions(&asks_for_more))
            && !pattern
                .when
                .iter()
                .any(|it| it.mentions(&|it| matches!(it, Condition::Counter { .. })))
            && Voice { side: betza_runtime::Side::WHITE, ..*self }
                .changes(counter)
                .first()
                .is_some_and(|it| it.0 == pattern);
        match more {
            Some(more)
                if is_turn && is_any && askers == 2 * sides && self.start(counter) <= more =>
            {
                Purpose::Turn(more)
            }
            _ if is_memory && starts_at_zero => Purpose::Memory,
            _ => Purpose::Tally,
        }
    }

    /// Whether a counter is asked only by bans, and by one for each side.
    fn only_forbids(&self, is_about: &dyn Fn(&Condition) -> bool) -> bool {
        let asks = |it: &&(Pattern, &Effect)| it.0.when.iter().any(|it| it.mentions(is_about));
        let mut of_game = self.data.rules.game.iter().flat_map(|it| it.conditions());
        self.patterns.iter().all(|own| own.iter().filter(asks).count() == 1)
            && !of_game.any(|it| it.mentions(is_about))
    }

    /// Whether a rule is told with the counter that it serves.
    pub fn serves_a_counter(&self, pattern: &Pattern) -> bool {
        pattern.when.iter().any(|asked| {
            let asked = if let Condition::Not(inner) = asked { inner } else { asked };
            matches!(asked, Condition::Counter { counter, .. }
                if matches!(self.purpose(*counter), Purpose::Turn(_) | Purpose::Ration(_)))
        })
    }

    /// A rule that changes a counter: by an amount, or else by one for each move in a row.
    pub fn change(&self, pattern: &Pattern, counter: CounterId, by: Option<i16>) -> Vec<Told> {
        let name = self.counter_name(counter, Who::You);
        let told = match (self.purpose(counter), by) {
            (Purpose::Checks | Purpose::Memory, _) => None,
            (Purpose::Turn(more), _) => return self.turn(pattern, counter, more),
            (Purpose::Ration(most), _) => {
                let (noun, rest) = self.noun(pattern);
                let rule = format!("you may make {noun} only {} in a game", times(most.into()));
                rest.behind(&rule, "in a case where")
            }
            (Purpose::Tally, None) => {
                self.about(&format!("{name} goes up by one with"), pattern, "")
            }
            (Purpose::Tally, Some(by)) => {
                let (way, size) = (if by < 0 { "down" } else { "up" }, by.unsigned_abs());
                self.about(
                    &format!("{name} goes {way} by {} with", number(size.into())),
                    pattern,
                    "",
                )
            }
        };
        told.into_iter().collect()
    }

    /// How a counter starts, unless it is told as something else.
    pub fn tally(&self, counter: CounterId) -> Option<Told> {
        let changes = self.changes(counter);
        let name = crate::one_line(&self.data.rules.counters[usize::from(counter.0)]);
        let told = Told::new(format!(
            "you keep a tally called “{name}”, which starts at {}",
            self.start(counter)
        ));
        let adds = |it: &(_, &Consequence)| matches!(it.1, Consequence::Add { .. });
        let falls = |it: &(_, &Consequence)| matches!(it.1, Consequence::Add { amount: ..0, .. });
        let told = match changes.iter().any(adds) {
            true if changes.iter().any(falls) => told.and("It never falls below 0"),
            false if !changes.is_empty() => {
                told.and("Any move of yours that does not raise it sets it back to 0")
            }
            _ => told,
        };
        (self.purpose(counter) == Purpose::Tally).then_some(told)
    }

    /// That a counter has reached a value.
    pub fn counter(&self, counter: CounterId, at_least: u16, not: bool, who: Who) -> Clause {
        let name = self.counter_name(counter, who);
        Clause::Plain(match (self.purpose(counter), at_least, not) {
            (_, 0, _) => return Clause::constant(!not),
            (Purpose::Checks, ..) => {
                format!("{}{} given check {}", who.has(), no(not), times(at_least.into()))
            }
            (Purpose::Memory, ..) => {
                let last = match who {
                    Who::You => "your previous move",
                    Who::Opponent => "your opponent’s previous move",
                    Who::Other(_) => "that player’s previous move",
                };
                let scene = Scene::of(who, Subject::Move(last, true));
                return self.fits(self.changes(counter)[0].0, not, scene);
            }
            (_, 1, true) => format!("{name} is 0"),
            (_, _, true) => format!("{name} is below {at_least}"),
            (_, _, false) => format!("{name} is at least {at_least}"),
        })
    }

    fn turn(&self, pattern: &Pattern, counter: CounterId, more: u16) -> Vec<Told> {
        let rest = pattern.without(&!Condition::Counter { counter, at_least: more });
        let moves = |count: u16| amount(count.into(), "move");
        let whole = Told::new(format!("a turn consists of {} by the same player", moves(more + 1)));
        let early = self
            .joined(true, &rest.when, true, Scene::MOVE)
            .after("your turn ends early, with the move just made,");
        let first = Some(self.start(counter)).filter(|&start| start > 0);
        let first = first.map(|start| {
            Told::new(format!("your first turn has just {}", moves(more + 1 - start)))
        });
        [Some(whole), early, first].into_iter().flatten().collect()
    }

    fn counter_name(&self, counter: CounterId, who: Who) -> String {
        let name = crate::one_line(&self.data.rules.counters[usize::from(counter.0)]);
        format!("{} “{name}” tally", who.own())
    }

    fn start(&self, counter: CounterId) -> u16 {
        let mut counters = self.data.start.counters.iter();
        counters.find(|it| (it.0, it.1) == (self.side, counter.0)).map_or(0, |it| it.2)
    }

    /// The side's rules that change a counter.
    fn changes(&self, counter: CounterId) -> Vec<(&'a Pattern, &'a Consequence)> {
        let rules = self.teller.patterns[self.side.index()].iter();
        let changes = rules.filter_map(|(pattern, effect)| {
            let Effect::Consequence(it) = effect else { return None };
            matches!(it, Consequence::Count { counter: own } | Consequence::Add { counter: own, .. } if *own == counter)
                .then_some((pattern, it))
        });
        changes.collect()
    }
}
