//! Every kind of rule, and the topic under which it is told.

use betza_runtime::PieceType;
use betza_runtime::data::{
    Condition, Consequence, CounterId, Effect, Ending, GameRule, Moment, Offer, Restriction,
};

use super::counters::Purpose;
use super::effects::Placing;
use super::english::followed;
use super::pattern::Pattern;
use super::scene::{Scene, Subject, Who};
use super::told::Told;
use super::voice::Voice;

/// The sections of the rules, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Topic {
    Play,
    Check,
    Promotion,
    Castling,
    EnPassant,
    Hands,
    Further,
    Effects,
    Limits,
    Tallies,
    Counting,
    End,
}

impl Topic {
    pub fn title(self) -> &'static str {
        match self {
            Topic::Play => "Play",
            Topic::Check => "Check",
            Topic::Promotion => "Promotion",
            Topic::Castling => "Castling",
            Topic::EnPassant => "En passant",
            Topic::Hands => "Pieces in hand",
            Topic::Further => "Special moves",
            Topic::Effects => "What else a move does",
            Topic::Limits => "Limits on moves",
            Topic::Tallies => "Tallies",
            Topic::Counting => "Counting",
            Topic::End => "The end of the game",
        }
    }
}

/// A topic, and a rule's rank within it. Endings are ranked in the order in which they are asked.
pub(super) type Key = (Topic, (usize, usize));

#[derive(Default)]
struct Sheet(Vec<(Key, Told)>);

impl Sheet {
    fn add(&mut self, topic: Topic, told: impl IntoIterator<Item = Told>) {
        self.rank(topic, (1, 0), told);
    }

    fn rank(&mut self, topic: Topic, rank: (usize, usize), told: impl IntoIterator<Item = Told>) {
        self.0.extend(told.into_iter().map(|told| ((topic, rank), told)));
    }
}

/// The rank of what is said after all other rules of a topic.
const LAST: (usize, usize) = (9, 0);

impl Voice<'_> {
    /// The side's rules.
    pub fn rules(&self) -> Vec<(Key, Told)> {
        let mut sheet = Sheet::default();
        sheet.add(Topic::Check, self.royals());
        let counters = (0..self.data.rules.counters.len() as u8).map(CounterId);
        sheet.add(Topic::Tallies, counters.filter_map(|counter| self.tally(counter)));
        self.of_game(&mut sheet);
        self.of_moves(&mut sheet);
        let never = "you may never make a move that leaves you in check";
        sheet.rank(Topic::Check, LAST, self.has_check().then(|| Told::new(never)));
        sheet.rank(Topic::End, (3, 0), self.usual_ends());
        sheet.rank(Topic::End, (5, 0), self.precedence());
        sheet.rank(Topic::End, LAST, self.definitions());
        sheet.0
    }

    fn of_game(&self, sheet: &mut Sheet) {
        let (mut drops, mut countings, mut resets, mut musts) =
            (Vec::new(), Vec::new(), Vec::new(), 0);
        let is_mine = |side: &_| *side == self.side;
        for (index, rule) in self.data.rules.game.iter().enumerate() {
            match rule {
                // These name their sides, and are told to all at once: see `castling` and `play`.
                GameRule::Castling(_) | GameRule::Team(_) | GameRule::Neutral(_) => {}
                // How a position is written changes nothing in play.
                GameRule::Fen(_) => {}
                GameRule::Hands(captured) => {
                    sheet.rank(Topic::Hands, (0, 0), self.hands(*captured))
                }
                GameRule::Drop(rule) => drops.extend(is_mine(&rule.side).then_some(rule)),
                GameRule::Supply(kinds) => sheet.rank(Topic::Hands, LAST, self.supply(kinds)),
                GameRule::Pass(when) => {
                    let told =
                        self.holds(when, Scene::POSITION).after("you may pass instead of moving");
                    sheet.add(Topic::Play, told);
                }
                GameRule::MustCapture => {
                    sheet.add(Topic::Limits, [Told::new("if you can capture, you must, though you may choose which capture to make")]);
                }
                GameRule::Elimination => {
                    let rule = "while three or more players are in, any player who is in check from the player about to move is out, and that player’s pieces leave the board. The last player in wins";
                    sheet.rank(Topic::End, (0, 0), [Told::new(rule).labelled("elimination")]);
                }
                GameRule::End(end) => {
                    let rank = match end.moment {
                        Moment::Always => 1,
                        Moment::Stuck => 2,
                        Moment::Claim => 4,
                    };
                    sheet.rank(Topic::End, (rank, index), self.end(end));
                }
                GameRule::Check { side, when } if is_mine(side) => {
                    let is_first = sheet.0.iter().all(|it| it.0.0 != Topic::Check);
                    let rule = if is_first { "you are in check" } else { "you are also in check" };
                    sheet.add(Topic::Check, self.holds(when, Scene::POSITION).after(rule));
                }
                GameRule::Freeze { side, pieces, when } if is_mine(side) => {
                    let rule = followed(&self.names.one(pieces), "can neither move nor attack");
                    sheet.add(Topic::Limits, self.holds(when, Scene::PIECE).behind(&rule, "while"));
                }
                GameRule::Must { side, when } if is_mine(side) => {
                    let when = self.holds(when, Scene::of(Who::You, Subject::Move("it", false)));
                    let can =
                        if musts == 0 { "if you can" } else { "if the rule above leaves you one" };
                    let rule = format!("{can}, you must make a move");
                    let told = match when.predicate() {
                        _ if when.is(true) || when.is(false) => None,
                        Some(predicate) => {
                            Some(Told::new(format!("{rule} that {}", predicate.line())))
                        }
                        None => when.behind(&rule, "such that"),
                    };
                    musts += usize::from(told.is_some());
                    sheet.rank(Topic::Limits, LAST, told);
                }
                GameRule::Partners { side, pieces } if is_mine(side) => {
                    sheet.add(Topic::Castling, self.partners(pieces));
                }
                GameRule::Resets { side, when } if is_mine(side) => resets.push(when),
                GameRule::Counting(counting) => countings.push(counting),
                GameRule::Insufficient { side, when } if is_mine(side) => {
                    sheet.rank(Topic::End, (6, 0), self.insufficient(when));
                }
                // Another side's.
                GameRule::Check { .. }
                | GameRule::Freeze { .. }
                | GameRule::Must { .. }
                | GameRule::Partners { .. }
                | GameRule::Resets { .. }
                | GameRule::Insufficient { .. } => {}
            }
        }
        sheet.add(Topic::Hands, self.drops(&drops));
        sheet.add(Topic::Counting, self.countings(&countings));
        sheet.rank(Topic::End, LAST, self.resets(&resets));
    }

    fn of_moves(&self, sheet: &mut Sheet) {
        let rules = &self.patterns[self.side.index()];
        let (mut offers, mut musts) = (Vec::new(), Vec::new());
        let must_place = Effect::Restriction(Restriction::MustPlace);
        let places = |it: &Effect| matches!(it, Effect::Offer(Offer::Place { .. }));
        let mut affects = 0;
        for group in rules.chunk_by(|one, next| one.0 == next.0 && differ_in_object(one.1, next.1))
        {
            let (pattern, effect) = (&group[0].0, group[0].1);
            let objects = Vec::from_iter(group.iter().filter_map(|it| object(it.1)));
            let twins = |test: &dyn Fn(&Effect) -> bool| {
                rules.iter().filter(|it| it.0 == *pattern && test(it.1)).count()
            };
            let is_one_way = || rules.iter().filter(|it| places(it.1)).count() == objects.len();
            match effect {
                Effect::Offer(Offer::Promote { into, from_hand }) => {
                    offers.push((pattern, *into, *from_hand))
                }
                Effect::Offer(Offer::PromoteOther { piece, .. }) => {
                    sheet.rank(
                        Topic::Promotion,
                        LAST,
                        self.promote_other(pattern, *piece, &objects),
                    );
                }
                Effect::Offer(Offer::Transform { stays, by, .. }) => {
                    sheet.rank(
                        Topic::Promotion,
                        LAST,
                        self.transform(pattern, &objects, *stays, by.as_ref()),
                    );
                }
                Effect::Offer(Offer::DropAs { .. }) => {
                    sheet.add(Topic::Hands, self.drop_as(pattern, &objects))
                }
                Effect::Offer(Offer::Swap { with, pairs }) => {
                    sheet.add(Topic::Further, self.swap(pattern, with, pairs))
                }
                Effect::Offer(Offer::Place { source, site, zone, .. }) => {
                    let must = is_one_way() && twins(&|it| *it == must_place) > 0;
                    let placing =
                        Placing { pattern, pieces: objects.clone(), how: (*source, site, zone) };
                    sheet.add(Topic::Further, self.placing(&placing, must));
                }
                Effect::Restriction(Restriction::MustPlace) => {
                    let offered = Vec::from_iter(rules.iter().filter(|it| places(it.1)));
                    let is_told = !offered.is_empty()
                        && offered
                            .iter()
                            .all(|it| it.0 == *pattern && differ_in_object(it.1, offered[0].1));
                    let told = self.about("", pattern, "is illegal without such a further piece");
                    sheet.rank(Topic::Further, LAST, told.filter(|_| !is_told));
                }
                Effect::Restriction(Restriction::MustPromote) => musts.push(pattern),
                Effect::Restriction(Restriction::Forbid)
                | Effect::Consequence(Consequence::Again)
                    if self.serves_a_counter(pattern) => {}
                Effect::Restriction(Restriction::Forbid) => {
                    let is_drop = pattern.when.contains(&Condition::Drops);
                    let topic = if is_drop { Topic::Hands } else { Topic::Limits };
                    sheet.add(topic, self.about("", pattern, "is illegal"));
                }
                Effect::Consequence(Consequence::Affect { fate, .. }) => {
                    let whom = group.iter().filter_map(|it| {
                        let Effect::Consequence(Consequence::Affect { area, group, .. }) = it.1
                        else {
                            return None;
                        };
                        Some((area, group))
                    });
                    affects += 1;
                    sheet.add(Topic::Effects, self.affect(pattern, &Vec::from_iter(whom), fate));
                }
                Effect::Consequence(Consequence::Count { counter }) => {
                    self.changed(sheet, pattern, *counter, None)
                }
                Effect::Consequence(Consequence::Add { counter, amount }) => {
                    self.changed(sheet, pattern, *counter, Some(*amount));
                }
                Effect::Consequence(Consequence::Again) => {
                    sheet.add(Topic::Play, self.about("you move again after", pattern, ""));
                }
                Effect::Ending(Ending::Win) => {
                    sheet.rank(Topic::End, (0, 1), self.about("you win at once by", pattern, ""))
                }
            }
        }
        sheet.add(Topic::Promotion, self.promotions(&offers, &musts));
        let order = "these effects take place in the order in which they are listed";
        sheet.rank(Topic::Effects, LAST, (affects > 1).then(|| Told::new(order)));
        let check = "check is judged once all this is done, so it can give check or lift one";
        sheet.rank(
            Topic::Effects,
            LAST,
            (affects > 0 && self.has_check()).then(|| Told::new(check)),
        );
    }

    fn changed(&self, sheet: &mut Sheet, pattern: &Pattern, counter: CounterId, by: Option<i16>) {
        let topic = match self.purpose(counter) {
            Purpose::Turn(_) => Topic::Play,
            Purpose::Ration(_) => Topic::Limits,
            Purpose::Checks | Purpose::Memory | Purpose::Tally => Topic::Tallies,
        };
        sheet.add(topic, self.change(pattern, counter, by));
    }
}

/// The type that an offer brings, if offers that differ only in that are told together.
fn object(effect: &Effect) -> Option<PieceType> {
    let Effect::Offer(offer) = effect else { return None };
    match offer {
        Offer::PromoteOther { into, .. }
        | Offer::Transform { into, .. }
        | Offer::DropAs { into }
        | Offer::Place { piece: into, .. } => Some(*into),
        Offer::Promote { .. } | Offer::Swap { .. } => None,
    }
}

/// Whether two effects on the same moves make one sentence.
fn differ_in_object(one: &Effect, other: &Effect) -> bool {
    use {Consequence::Affect, Effect::Offer as Of, Offer::*};
    match (one, other) {
        (Of(PromoteOther { piece, .. }), Of(PromoteOther { piece: other, .. })) => piece == other,
        (Of(Transform { stays, by, .. }), Of(Transform { stays: s, by: b, .. })) => {
            (stays, by) == (s, b)
        }
        (Of(DropAs { .. }), Of(DropAs { .. })) => true,
        (Of(Place { source, site, zone, .. }), Of(Place { source: o, site: s, zone: z, .. })) => {
            (source, site, zone) == (o, s, z)
        }
        (
            Effect::Consequence(Affect { fate, .. }),
            Effect::Consequence(Affect { fate: other, .. }),
        ) => fate == other,
        (_, _) => false,
    }
}
