//! How safe a side's leader is.

use betza_runtime::Cell;

use super::phased::Phased;
use super::sight::{count, only};
use super::terms::Front;
use super::weight;

/// The danger counts for no more, or wild pieces would be worth any sacrifice.
const MOST_DANGER: i32 = 400;

impl Front<'_> {
    pub fn safety(&self) -> Phased {
        let Some((leader, _)) = self.army.leader else { return Phased::default() };
        let steps = self.evaluation.derived.map.from(leader);
        let (mut score, mut near) = (Phased::default(), 0);
        let shelter =
            [Phased::default(), weight::SHELTER[0], weight::SHELTER[1], Phased::default()];
        for &(cell, _) in &self.survey.pawns[self.army.pawns.clone()] {
            score += shelter[usize::from(steps[cell.index()].min(3))];
        }
        for officer in self.foe_officers() {
            let nearness = weight::NEARNESS
                .get(usize::from(steps[officer.cell.index()]).wrapping_sub(1))
                .copied();
            near +=
                nearness.unwrap_or(0) * (self.evaluation.worth(officer.piece).clamp(0, 800) + 200);
        }
        let (siege, lines) = self.siege(leader);
        let danger = (near / 1000 + siege).clamp(0, MOST_DANGER);
        score
            + weight::EXPOSED * lines
            + (weight::DANGER[0] + weight::DANGER[1] * danger / 100) * danger / 100
    }

    /// The danger from attacks beside the leader and from checks, and the number of empty cells from
    /// which it could be checked.
    fn siege(&self, leader: Cell) -> (i32, i32) {
        let (own, foes, taken) = (&self.army.sets, &self.foes, self.survey.taken);
        let ring = self.evaluation.derived.rings.get(leader.index()).copied().unwrap_or(0);
        let flights = count(own.by_leaders & !own.men() & !foes.attacked()).min(2) as usize;
        let backed = foes.twice | (foes.once & foes.by_leaders);
        let safe = !own.once & (!own.by_leaders | backed);
        let mut danger = weight::BREACH * count(ring & foes.attacked() & !own.once)
            + weight::UNREADY * i32::from(!self.has_turn);
        let (mut lines, mut last) = (0, None);
        for officer in self.foe_officers() {
            let checks = match last {
                Some((piece, checks)) if piece == officer.piece => checks,
                _ => self.evaluation.placement(officer.piece).back.among(leader, taken),
            };
            (lines, last) = (lines | checks, Some((officer.piece, checks)));
            if officer.attacks & ring != 0 {
                danger += weight::BESIEGER + weight::ATTACK * count(officer.attacks & ring);
            }
            let checks = checks & officer.attacks & !foes.men() & !only(leader);
            if checks != 0 {
                danger +=
                    if checks & safe != 0 { weight::SAFE_CHECK[flights] } else { weight::CHECK };
            }
        }
        (danger, count(lines & !taken))
    }
}
