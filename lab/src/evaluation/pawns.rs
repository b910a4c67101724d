//! How a side's pawns stand together.

use betza_runtime::Cell;

use super::army::Army;
use super::front::Front;
use super::phased::Phased;
use super::set::{Set, count, only};
use super::weight;

/// A leader that is further from a pawn has no say in its race.
const RACE: i32 = 6;

impl Front<'_> {
    pub fn structure(&self) -> Phased {
        let (own, foes) = (&self.army.sets, &self.foes);
        let (mut score, mut doubled, mut lone) = (Phased::default(), 0, 0);
        for &(cell, piece) in self.pawns() {
            let placement = self.evaluation.placement(piece);
            let ahead = placement.outlook(cell).range;
            let way = ahead | only(cell);
            doubled += i32::from(ahead & own.pawns != 0);
            lone += i32::from(ahead != 0 && way & own.in_time == 0);
            if ahead != 0 && (ahead & own.pawns) | (way & (foes.pawns | foes.in_time)) == 0 {
                let promise = placement.spots[cell.index()].promise;
                score += weight::PASSED + self.race(cell, ahead) * promise / 400;
            }
        }
        let supported = count(own.pawns & own.by_pawns);
        score + weight::DOUBLED * doubled + weight::LONE * lone + weight::SUPPORTED * supported
    }

    /// How a passed pawn's promise counts, in quarters.
    fn race(&self, cell: Cell, ahead: Set) -> Phased {
        let steps = |army: &Army| {
            let steps = |leader| self.evaluation.derived.map.from(leader)[cell.index()];
            army.leader.map_or(RACE, |leader| RACE.min(steps(leader).into()))
        };
        let way = if ahead & self.foes.men() != 0 {
            weight::WAY_BARRED
        } else if ahead & self.foes.attacked() & !self.army.sets.attacked() == 0 {
            weight::WAY_CLEAR
        } else {
            Phased::default()
        };
        (weight::RUNNING + way) * 4
            + weight::ESCORT * steps(self.army)
            + weight::CHASER * self.foe_armies().map(steps).fold(RACE, i32::min)
    }
}
