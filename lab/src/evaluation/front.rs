//! A position from one side's view, and what its officers gain and fear in it.

use betza_runtime::{Cell, Piece, Side};

use super::army::{Army, Officer, Sets, Survey};
use super::phased::{Phased, WHOLE};
use super::set::{Set, cells, count, only};
use super::{Evaluation, weight};

/// A threat counts for no more than so many hundredths of a pawn.
const WORST_THREAT: i32 = 500;
/// An exchange that loses no more is an even one.
pub(crate) const SLACK: i32 = 50;

pub(super) struct Front<'a> {
    pub evaluation: &'a Evaluation,
    pub survey: &'a Survey,
    pub side: Side,
    pub army: &'a Army,
    /// Of all its foes together.
    pub foes: Sets,
    pub has_turn: bool,
    /// The stage of the game, by its foes' force.
    pub stage: i32,
}

impl<'a> Front<'a> {
    pub fn new(evaluation: &'a Evaluation, survey: &'a Survey, side: Side, turn: Side) -> Self {
        let (army, has_turn) = (&survey.armies[side.index()], side == turn);
        let (mut foes, mut force) = (Sets::default(), 0);
        for foe in evaluation.foes(side).map(|foe| &survey.armies[foe]) {
            foes.join(&foe.sets);
            force = force.max(foe.force);
        }
        let part = 1.3 * force as f32 / evaluation.derived.full_force as f32 - 0.2;
        let stage = match evaluation.derived.recycles {
            true => WHOLE,
            false => ((WHOLE as f32 * part) as i32).clamp(0, WHOLE),
        };
        Front { evaluation, survey, side, army, foes, has_turn, stage }
    }

    pub fn pawns(&self) -> &'a [(Cell, Piece)] {
        &self.survey.pawns[self.army.pawns.clone()]
    }

    pub fn officers(&self) -> &'a [Officer] {
        &self.survey.officers[self.army.officers.clone()]
    }

    pub fn foe_armies(&self) -> impl Iterator<Item = &'a Army> {
        self.evaluation.foes(self.side).map(|foe| &self.survey.armies[foe])
    }

    pub fn foe_officers(&self) -> impl Iterator<Item = &'a Officer> {
        self.foe_armies().flat_map(|foe| &self.survey.officers[foe.officers.clone()])
    }

    pub fn activity(&self) -> Phased {
        let free = !(self.army.sets.pawns | self.army.sets.leaders | self.foes.by_pawns);
        let mobility = |it: &Officer| {
            self.evaluation.placement(it.piece).mobility[count(it.attacks & free) as usize]
        };
        let is_pair = |(one, other): &(&Officer, &Officer)| {
            let range = self.evaluation.placement(one.piece).outlook(one.cell).range;
            one.piece == other.piece && only(other.cell) & !range != 0 && range != 0
        };
        let pairs =
            self.officers().iter().zip(self.officers().iter().skip(1)).filter(is_pair).count()
                as i32;
        self.officers().iter().map(mobility).fold(weight::PAIR * pairs, |sum, it| sum + it)
    }

    /// The side to move can meet one threat, but seldom two.
    pub fn threats(&self) -> Phased {
        let (own, mut worst) = (&self.army.sets, [0; 2]);
        let attacked = (own.officers | own.pawns) & self.foes.attacked();
        for cell in cells(attacked & (own.officers | !own.attacked())) {
            let loss = self.loss(self.survey.pieces[cell.index()], cell, own.attacked());
            worst = [worst[0].max(loss), worst[1].max(worst[0].min(loss))];
        }
        let [first, second] = worst.map(|loss| loss.min(WORST_THREAT));
        let threats = match self.has_turn {
            true => weight::THREATS[0] * first + weight::THREATS[1] * second,
            false => weight::THREAT_DUE * first,
        };
        threats / 100 + weight::PRESSED * count(attacked & !own.by_pawns)
    }

    /// What the foes would win by taking a piece on a cell.
    pub fn loss(&self, piece: Piece, cell: Cell, guarded: Set) -> i32 {
        let (worth, cell) = (self.evaluation.worth(piece), only(cell));
        let given = if self.foes.attacked() & cell == 0 {
            return 0;
        } else if guarded & cell == 0 {
            return worth;
        } else if self.foes.by_pawns & cell != 0 {
            Some(self.evaluation.pawn_worth)
        } else {
            let attackers = self.foe_officers().filter(|it| it.attacks & cell != 0);
            attackers.map(|it| self.evaluation.worth(it.piece)).min()
        };
        given.map_or(0, |given| (worth - given - SLACK).max(0))
    }
}
