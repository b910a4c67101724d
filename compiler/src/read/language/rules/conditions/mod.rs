//! What follows `if` and `unless`.

mod census;
mod moves;
mod setting;

use std::cell::RefCell;

use betza_dsl::language::{self as tree, Fact, Statement, Test, Word};
use betza_dsl::{Diagnostic, Order, Span};
use betza_runtime::Side;
use betza_runtime::data::{Condition, Logic, Setup};
use betza_runtime::limits::NESTING;
use rustc_hash::FxHashMap;

pub use self::census::start_count;
pub use self::setting::Needs;
pub(super) use self::setting::{Host, Setting, Subject};
use super::logic::{by_side, height};
use super::regions::Regions;
use crate::logic::{all, any, not};
use crate::name::key;
use crate::read::language::counters::Counters;
use crate::read::language::lines::Lines;
use crate::read::language::lists::Lists;
use crate::read::language::nesting::Nesting;
use crate::read::language::report::{Reporter, every, twice};
use crate::read::language::sides::Seat;
use crate::read::language::zones::Zones;

/// The conditions of one word, for which an unknown name may have been meant.
const FACTS: [&str; 8] =
    ["capturing", "promoting", "dropping", "checking", "mating", "unmoved", "attacked", "stuck"];

/// Those that are no keywords, so that a file may have its own conditions of these names.
const WORDS: [(&str, &[Condition]); 7] = [
    ("castling", &[Condition::Castles]),
    ("passing", &[Condition::Passes]),
    ("placing", &[Condition::Places]),
    ("mated", &[Condition::Stuck, Condition::InCheck]),
    ("stalemated", &[Condition::Stuck]),
    ("always", &[]),
    ("never", &[Condition::NEVER]),
];

/// The conditions that are built in and are no keywords.
pub fn condition_words() -> impl Iterator<Item = &'static str> {
    WORDS.iter().map(|(word, _)| *word)
}

/// Works out conditions.
pub(super) struct Conditions<'a> {
    /// The `condition` statements with their layers, by the keys of their names.
    named: FxHashMap<String, (usize, &'a Word, &'a tree::Condition)>,
    nesting: Nesting,
    /// The patterns after `can` and `last move was` that have been worked out.
    of_movers: RefCell<FxHashMap<(Span, bool, Host), Condition>>,
    lines: &'a Lines<'a>,
    zones: &'a Zones<'a>,
    lists: &'a Lists<'a>,
    regions: &'a Regions<'a>,
    counters: &'a Counters<'a>,
    start: &'a Setup,
    report: &'a Reporter,
}

impl<'a> Conditions<'a> {
    pub fn read(
        lines: &'a Lines<'a>,
        regions: &'a Regions<'a>,
        counters: &'a Counters<'a>,
        report: &'a Reporter,
    ) -> Conditions<'a> {
        let mut named = FxHashMap::default();
        for line in lines.iter() {
            let Statement::Condition { name, condition } = line.statement else { continue };
            let earlier = named.insert(key(&name.value), (line.layer, name, condition));
            if let Some((_, first, _)) = earlier.filter(|(layer, ..)| *layer == line.layer) {
                let what = format!("the condition `{}`", name.value);
                report.push(twice(&what, name.span, first.span));
            }
        }
        let (zones, lists, start) = (regions.zones, regions.lists, &regions.game.start);
        let (nesting, of_movers) = Default::default();
        Conditions {
            named,
            nesting,
            of_movers,
            lines,
            zones,
            lists,
            regions,
            counters,
            start,
            report,
        }
    }

    /// What holds when all of some conditions do.
    pub fn all_of(&self, parts: &[tree::Condition], setting: Setting) -> Option<Condition> {
        self.each_condition(parts, setting).map(all)
    }

    fn each_condition(
        &self,
        parts: &[tree::Condition],
        setting: Setting,
    ) -> Option<Vec<Condition>> {
        every(parts.iter().map(|part| self.condition(part, setting)))
    }

    fn condition(&self, condition: &tree::Condition, setting: Setting) -> Option<Condition> {
        let (span, setting) = (condition.span, Setting { depth: setting.depth + 1, ..setting });
        self.report.spend(256, span)?;
        self.is_shallow(setting.depth, span)?;
        let (seat, regions) = (setting.seat, self.regions);
        let question = match &condition.value {
            Test::All(parts) => return self.all_of(parts, setting),
            Test::Any(parts) => return self.each_condition(parts, setting).map(any),
            Test::Not(inner) => {
                let stuck = setting.stuck && setting.subject != Subject::Position;
                return self.condition(inner, Setting { stuck, ..setting }).map(not);
            }
            Test::Afterwards(inner) => return self.afterwards(inner, setting, span),
            Test::Named(name) => return self.named_condition(name, setting),
            Test::Moving(pieces, places) => {
                return self.moving(pieces.as_ref(), places, setting, span);
            }
            Test::Fact(fact) => question_of(*fact),
            &Test::Victim { friends, foes, ref pieces } => {
                Condition::Victim { friends, foes, pieces: self.lists.types(pieces)? }
            }
            Test::Has(has) => self.has(has, setting)?,
            Test::Lost(pieces) => {
                let kinds = self.lists.types(pieces)?;
                any(kinds.into_iter().map(|kind| self.lost(kind, seat.side)))
            }
            Test::Remain(sides) if sides.value > self.zones.sides.len() as u64 => Condition::NEVER,
            Test::Remain(sides) => Condition::SidesIn(sides.value as u8),
            Test::Counter(name, value) if self.is_clock(name) => {
                Condition::Clock(self.report.small(value)?)
            }
            Test::Counter(name, value) => Condition::Counter {
                counter: self.counters.counter(name)?,
                at_least: self.report.small(value)?,
            },
            Test::Finds { at, at_least, whom, region } => {
                let (group, area) = (regions.group(whom), regions.area(region, seat));
                let at_least = self.at_least(at_least.as_ref())?;
                Condition::Finds { at: *at, area: area?, group: group?, at_least }
            }
            Test::AttackedBy(at, by) => {
                Condition::AttackedBy { at: *at, group: regions.group(by)? }
            }
            Test::Attacking(at, whom) => {
                Condition::Attacks { at: *at, group: regions.group(whom)? }
            }
            Test::Line { length, pieces, shape, gaps } => {
                let (pieces, shape) = (self.lists.types(pieces), regions.shape(shape, seat.side));
                let length = self.at_least(Some(length))?;
                Condition::Line { shape: shape?, pieces: pieces?, length, gaps: *gaps }
            }
            Test::Connects { from, to, pieces, shape } => {
                let (pieces, shape) = (self.lists.types(pieces), regions.shape(shape, seat.side));
                let [from, to] = [from, to].map(|zone| self.zones.zone(zone, seat));
                Condition::Connects { shape: shape?, pieces: pieces?, from: from?, to: to? }
            }
            Test::Leads { by, worths } => self.leads(by.as_ref(), worths)?,
            Test::Playing(sides) => {
                let seats = self.zones.sides.seats(sides)?;
                if seats.iter().any(|it| it.side == seat.side) {
                    Condition::ALWAYS
                } else {
                    Condition::NEVER
                }
            }
            Test::Enemy(inner) => {
                let (foes, setting) =
                    (regions.foes(seat.side), setting.turned_to(Subject::Position));
                Condition::Enemy(self.for_each(foes, setting, |it| self.condition(inner, it))?)
            }
            Test::Can(moves) => self.can(moves, setting)?,
            Test::LastMove(moves) => Condition::Last(self.of_any_mover(moves, setting)?),
            Test::Follows { at, ago, earlier } => {
                let ago = ago.as_ref().map_or(Some(1), |ago| self.times(ago, 1))?;
                Condition::Follows { at: *at, ago, earlier: *earlier }
            }
            Test::Repeated(times, always) => {
                self.repeated(times, always.as_deref(), setting, span)?
            }
            Test::Lately { once, since } => {
                let setting = setting.turned_to(Subject::Position);
                let each = since.as_ref().map(|since| self.condition(since, setting));
                let once = self.condition(once, setting)?.into();
                Condition::Lately { once, each: each.unwrap_or(Some(Condition::ALWAYS))?.into() }
            }
        };
        if matches!(question.logic(), Logic::Question) {
            self.is_shallow(setting.depth + height(&question), span)?;
        }
        self.allowed(question, setting, span)
    }

    fn is_shallow(&self, depth: usize, span: Span) -> Option<()> {
        if depth <= NESTING {
            return Some(());
        }
        let message = format!("this condition nests deeper than the limit of {NESTING}");
        self.report.fail(Diagnostic::error("language-limit", message).at(span))
    }

    fn allowed(&self, question: Condition, setting: Setting, span: Span) -> Option<Condition> {
        setting.bars(&question).map_or(Some(question), |fault| self.report.misplaced(fault, span))
    }

    /// A condition that is asked of one of some sides, as each of them sees it.
    fn for_each(
        &self,
        sides: Vec<Side>,
        setting: Setting,
        read: impl Fn(Setting) -> Option<Condition>,
    ) -> Option<Box<Condition>> {
        let of_side =
            |side| Some((side, read(Setting { seat: Seat { side, ..setting.seat }, ..setting })?));
        Some(by_side(sides.into_iter().map(of_side).collect::<Option<_>>()?).into())
    }

    fn afterwards(
        &self,
        inner: &tree::Condition,
        setting: Setting,
        span: Span,
    ) -> Option<Condition> {
        let fault = match setting.subject {
            Subject::Move if setting.after => "`afterwards` cannot hold another",
            Subject::Pass => "a pass changes nothing to ask about",
            Subject::Piece | Subject::Position => "here there is no move for `afterwards` to make",
            Subject::Move => {
                let inner = self.condition(inner, Setting { after: true, ..setting })?;
                let fixed = inner == Condition::NEVER || inner == Condition::ALWAYS;
                return Some(if fixed { inner } else { Condition::After(Box::new(inner)) });
            }
        };
        self.report.misplaced(fault, span)
    }

    /// Works out a named condition wherever it could stand.
    pub fn check_condition(&self, name: &Word) -> Option<()> {
        let setting = Setting::new(Seat::literal(Side::WHITE), Subject::Move, Host::Ending);
        self.named_condition(name, Setting { stuck: true, ..setting }).map(drop)
    }

    /// A counter of that name hides the half-move clock, but not from the library.
    fn is_clock(&self, name: &Word) -> bool {
        key(&name.value) == "clock"
            && (!self.counters.has(&name.value) || self.lines.is_built_in(name.span))
    }

    fn is_condition(&self, name: &Word) -> bool {
        let key = key(&name.value);
        self.named.contains_key(&key) || WORDS.iter().any(|(word, _)| *word == key)
    }

    fn named_condition(&self, name: &Word, setting: Setting) -> Option<Condition> {
        let key = key(&name.value);
        let own = self.named.get(&key);
        if let Some((word, parts)) = WORDS.into_iter().find(|(word, _)| *word == key)
            && (own.is_none() || self.lines.is_built_in(name.span))
        {
            let parts = parts.iter().map(|part| self.allowed(part.clone(), setting, name.span));
            let mut parts: Vec<_> = parts.collect::<Option<_>>()?;
            parts.extend((word == "stalemated").then(|| not(Condition::InCheck)));
            return Some(all(parts));
        }
        let Some(&(.., condition)) = own else {
            self.report.unknown_beside("condition", name, &FACTS, || {
                let named = self.named.values();
                let mut known: Vec<_> = named.map(|(_, name, _)| name.value.clone()).collect();
                known.order();
                known.extend(WORDS.map(|(word, _)| word.into()));
                known
            });
            return None;
        };
        let entered = self.nesting.enter(key, name);
        self.report.checked(entered)?;
        let seat = Seat { literal: false, ..setting.seat };
        let condition = self.condition(condition, Setting { seat, ..setting });
        self.nesting.leave();
        condition
    }
}

fn question_of(fact: Fact) -> Condition {
    match fact {
        Fact::InCheck => Condition::InCheck,
        Fact::Stuck => Condition::Stuck,
        Fact::Capturing => Condition::Captures,
        Fact::Promoting => Condition::Promotes,
        Fact::Dropping => Condition::Drops,
        Fact::Checking => Condition::Checks,
        Fact::Mating => Condition::Mates,
        Fact::Unmoved => Condition::Unmoved,
        Fact::Attacked => Condition::FromAttacked,
        Fact::TargetAttacked => Condition::ToAttacked,
        Fact::ToMove => Condition::ToMove,
        Fact::CountedOut => Condition::CountedOut,
    }
}
