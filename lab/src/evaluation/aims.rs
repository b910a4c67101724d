//! What the rules say that a side should strive for, and what a search must watch out for.

use betza_runtime::data::{
    Condition, Consequence, Effect, End, Ending, GameData, GameRule, Logic, Moment, Verdict, Whose,
};
use betza_runtime::{Cell, PieceType, Side};

/// What wins or loses for one side, besides mate.
#[derive(Default)]
pub(super) struct Aims {
    /// Types, and the cells on which one of them wins.
    pub goals: Vec<(Vec<PieceType>, Vec<Cell>)>,
    /// Types that it must not run out of.
    pub vital: Vec<Vec<PieceType>>,
    /// Types that it wins by running out of.
    pub burdens: Vec<PieceType>,
    /// Counters by name, with the value at which each decides, and whether that is a win.
    pub counters: Vec<(String, u16, bool)>,
}

impl Aims {
    pub fn of(data: &GameData, side: Side) -> Aims {
        let mut aims = Aims::default();
        for rule in data.rules.rules.iter().filter(|rule| rule.side == side) {
            if rule.effect == Effect::Ending(Ending::Win) && rule.to.len() < data.cells.len() {
                aims.goals.push((rule.pieces.clone(), rule.to.clone()));
            }
        }
        let ends = data.rules.ends(Moment::Always).chain(data.rules.ends(Moment::Claim));
        for end in ends.filter(|end| end.verdict != Verdict::Draw) {
            aims.read(data, &end.when[side.index()], true, end.verdict == Verdict::Win);
        }
        aims
    }

    /// Notes a part of an ending, which brings that nearer if it `holds`, or else if it fails.
    fn read(&mut self, data: &GameData, part: &Condition, holds: bool, wins: bool) {
        match part.logic() {
            Logic::All(parts) | Logic::Any(parts) => {
                parts.iter().for_each(|part| self.read(data, part, holds, wins));
            }
            Logic::Not(inner) => self.read(data, inner, !holds, wins),
            Logic::After(inner) => self.read(data, inner, holds, wins),
            Logic::Question => self.read_question(data, part, holds, wins),
        }
    }

    /// A question that is not read here gives no guidance. The search still sees what it decides.
    fn read_question(&mut self, data: &GameData, question: &Condition, holds: bool, wins: bool) {
        let (pieces, zone) = match question {
            Condition::Count(count) if count.whose == Whose::Own => (&count.pieces, &count.zone),
            Condition::Has { group, zone, .. } if !group.foes => (&group.pieces, zone),
            Condition::Counter { counter, at_least } if holds => {
                let name = data.rules.counters[counter.index()].clone();
                return self.counters.push((name, *at_least, wins));
            }
            _ => return,
        };
        match (zone.len() == data.cells.len(), holds, wins) {
            (false, true, true) => self.goals.push((pieces.clone(), zone.clone())),
            (true, false, true) => self.burdens.extend(pieces),
            (true, false, false) => self.vital.push(pieces.clone()),
            _ => {}
        }
    }
}

/// Which of a search's shortcuts a game allows.
#[derive(Clone, Debug)]
pub(crate) struct Habits {
    /// A bit for each side of each side's team.
    pub teams: Vec<u8>,
    /// Whether a side with moves and no check may have lost.
    pub ends_suddenly: bool,
    /// Whether sides go out one by one.
    pub eliminates: bool,
    /// Whether a capture may change more than its victim.
    pub has_side_effects: bool,
    /// Whether a side that can capture may have to.
    pub forces_captures: bool,
    /// Whether to have the move is an advantage as a rule, and two teams take turns.
    pub likes_to_move: bool,
    /// Whether a repetition may be a win or a loss.
    pub judges_repetition: bool,
    /// How often a position must have stood for a rule to ask about that.
    pub repeats: usize,
    /// The half-move clock from which there may be a claim.
    pub clock: u32,
    /// Whether a claim has nothing to do with those, or with a count.
    pub has_other_claims: bool,
    /// Whether a claim may come in a new position, before that clock.
    pub claims_early: bool,
}

impl Habits {
    pub(super) fn of(data: &GameData, aims: &[Aims]) -> Habits {
        let rules = &data.rules;
        let has = |test: fn(&Effect) -> bool| rules.rules.iter().any(|rule| test(&rule.effect));
        let affects = has(|it| matches!(it, Effect::Consequence(Consequence::Affect { .. })));
        let forces = |it: &GameRule| matches!(it, GameRule::MustCapture | GameRule::Must { .. });
        let forces_captures = rules.game.iter().any(forces);
        let repeats = |it: &Condition| times(it).is_some();
        let is_decisive = |end: &&End| end.verdict != Verdict::Draw;
        let ends = || rules.ends(Moment::Claim).chain(rules.ends(Moment::Always));
        let claims = || rules.ends(Moment::Claim).flat_map(|end| &end.when);
        let clock = |it: &Condition| if let Condition::Clock(n) = it { Some(*n) } else { None };
        let teams = Vec::from_iter((0..data.sides.len() as u8).map(|side| rules.team(Side(side))));
        Habits {
            ends_suddenly: rules.ends(Moment::Always).next().is_some()
                || affects
                || has(|it| *it == Effect::Ending(Ending::Win)),
            eliminates: rules.has(&GameRule::Elimination),
            has_side_effects: affects,
            forces_captures,
            likes_to_move: !forces_captures
                && teams.iter().all(|&team| team == teams[0] || team == teams[1])
                && aims.iter().all(|aims| aims.burdens.is_empty())
                && !has(|it| *it == Effect::Consequence(Consequence::Again)),
            judges_repetition: ends().filter(is_decisive).flat_map(|end| &end.when).any(repeats),
            repeats: ends()
                .flat_map(|end| &end.when)
                .filter_map(times)
                .min()
                .map_or(usize::MAX, usize::from),
            clock: claims().filter_map(clock).min().map_or(u32::MAX, u32::from),
            claims_early: claims().any(|it| !needs_repetition(it) && clock(it).is_none()),
            has_other_claims: claims()
                .any(|it| !repeats(it) && clock(it).is_none() && *it != Condition::CountedOut),
            teams,
        }
    }

    pub fn are_friends(&self, one: Side, other: Side) -> bool {
        self.teams[one.index()] >> other.0 & 1 != 0
    }
}

/// The fewest times that a condition asks a position to have stood.
fn times(condition: &Condition) -> Option<u8> {
    match condition {
        Condition::Repeats { times, .. } | Condition::Chases { times, .. } => Some(*times),
        _ => condition.parts().filter_map(times).min(),
    }
}

fn needs_repetition(condition: &Condition) -> bool {
    match condition.logic() {
        Logic::All(parts) => parts.iter().any(needs_repetition),
        Logic::Any(parts) => parts.iter().all(needs_repetition),
        _ => matches!(
            condition,
            Condition::Repeats { times: 2.., .. } | Condition::Chases { times: 2.., .. }
        ),
    }
}
