//! What one side's pawns and officers gain and lose by the other pieces.

use betza_runtime::{Cell, Side};

use super::army::{Army, Officer, Sets, Survey};
use super::phased::Phased;
use super::sight::{Set, cells, count, only};
use super::{Evaluation, weight};

/// A leader that is further from a pawn has no say in its race.
const RACE: i32 = 6;
/// A threat counts for no more than so many hundredths of a pawn.
const WORST_THREAT: i32 = 500;

/// A position from one side's view.
pub(super) struct Front<'a> {
    pub evaluation: &'a Evaluation,
    pub survey: &'a Survey,
    pub side: Side,
    pub army: &'a Army,
    /// Of all its foes together.
    pub foes: Sets,
    pub has_turn: bool,
}

impl<'a> Front<'a> {
    pub fn new(evaluation: &'a Evaluation, survey: &'a Survey, side: Side, turn: Side) -> Self {
        let (army, has_turn) = (&survey.armies[side.index()], side == turn);
        let mut foes = Sets::default();
        evaluation.foes(side).for_each(|foe| foes.join(&survey.armies[foe].sets));
        Front { evaluation, survey, side, army, foes, has_turn }
    }

    pub fn foe_armies(&self) -> impl Iterator<Item = &'a Army> {
        self.evaluation.foes(self.side).map(|foe| &self.survey.armies[foe])
    }

    pub fn foe_officers(&self) -> impl Iterator<Item = &'a Officer> {
        self.foe_armies().flat_map(|foe| &self.survey.officers[foe.officers.clone()])
    }

    pub fn pawns(&self) -> Phased {
        let (own, foes) = (&self.army.sets, &self.foes);
        let (mut score, mut doubled, mut lone) = (Phased::default(), 0, 0);
        for &(cell, piece) in &self.survey.pawns[self.army.pawns.clone()] {
            let placement = self.evaluation.placement(piece);
            let path = placement.outlook(cell).path;
            let way = path | only(cell);
            doubled += i32::from(path & own.pawns != 0);
            lone += i32::from(path != 0 && way & own.in_time == 0);
            if path != 0 && (path & own.pawns) | (way & (foes.pawns | foes.in_time)) == 0 {
                let promise = placement.spots[cell.index()].promise;
                score += weight::PASSED[0] + self.race(cell, path) * promise / 400;
            }
        }
        let supported = count(own.pawns & own.by_pawns);
        score + weight::DOUBLED * doubled + weight::LONE * lone + weight::SUPPORTED * supported
    }

    /// How a passed pawn's promise counts, in quarters.
    fn race(&self, cell: Cell, path: Set) -> Phased {
        let steps = |army: &Army| {
            let steps = |(leader, _)| self.evaluation.derived.map.from(leader)[cell.index()];
            army.leader.map_or(RACE, |leader| RACE.min(steps(leader).into()))
        };
        let is_barred = path & self.foes.men() != 0;
        let is_clear = !is_barred && path & self.foes.attacked() & !self.army.sets.attacked() == 0;
        weight::PASSED[1] * 4
            + weight::WAY_CLEAR * (4 * i32::from(is_clear))
            + weight::WAY_BARRED * (4 * i32::from(is_barred))
            + weight::ESCORT * steps(self.army)
            + weight::CHASER * self.foe_armies().map(steps).fold(RACE, i32::min)
    }

    pub fn officers(&self) -> Phased {
        let (own, foes) = (&self.army.sets, &self.foes);
        let free = !(own.pawns | own.leaders | foes.by_pawns);
        let officers = &self.survey.officers[self.army.officers.clone()];
        let (mut score, mut hemmed, mut pairs) = (Phased::default(), 0, 0);
        for (index, &Officer { cell, piece, attacks }) in officers.iter().enumerate() {
            let placement = self.evaluation.placement(piece);
            let outlook = placement.outlook(cell);
            score += placement.mobility[count(attacks & free) as usize];
            hemmed += count(outlook.path & own.pawns);
            let last = officers.get(index.wrapping_sub(1)).filter(|last| last.piece == piece);
            pairs += i32::from(last.is_some_and(|it| outlook.guard & only(it.cell) != 0));
        }
        score
            + weight::HEMMED * hemmed
            + weight::PAIR * pairs
            + weight::OUTPOST * count(own.officers & own.by_pawns & !foes.in_time)
            + weight::UNGUARDED * count(own.officers & !own.attacked())
    }

    /// The side to move can meet one threat, but seldom two.
    pub fn threats(&self) -> Phased {
        let (own, mut worst) = (&self.army.sets, [0; 2]);
        let weak = own.officers | (own.pawns & !own.attacked());
        for cell in cells(weak & self.foes.attacked()) {
            let loss = self.loss(cell, self.survey.worths[cell.index()], own.attacked());
            worst = [worst[0].max(loss), worst[1].max(worst[0].min(loss))];
        }
        let [first, second] = worst.map(|loss| loss.min(WORST_THREAT));
        match self.has_turn {
            true => (weight::THREATS[0] * first + weight::THREATS[1] * second) / 100,
            false => weight::THREAT_DUE * first / 100,
        }
    }

    /// What a piece of some worth would cost on a cell that the foes attack.
    pub fn loss(&self, cell: Cell, worth: i32, guarded: Set) -> i32 {
        if guarded & only(cell) == 0 {
            return worth;
        } else if self.foes.by_pawns & only(cell) != 0 {
            return worth - 100;
        }
        let attackers = self.foe_officers().filter(|it| it.attacks & only(cell) != 0);
        attackers.map(|it| worth - self.evaluation.worth(it.piece)).fold(0, i32::max)
    }
}
