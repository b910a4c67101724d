//! How safe a side's leader is.

use betza_runtime::Cell;

use super::army::Officer;
use super::front::Front;
use super::phased::Phased;
use super::set::count;
use super::weight;

/// The danger counts for no more, or wild pieces would be worth any sacrifice.
const MOST_DANGER: i32 = 400;
/// An officer's menace is out of so many parts: some for any officer, and the rest for its worth.
const MENACE: i32 = 1000;
const ANY_MENACE: i32 = 300;

impl Front<'_> {
    pub fn safety(&self) -> Phased {
        let Some(leader) = self.army.leader else { return Phased::default() };
        let row = self.evaluation.derived.map.from(leader);
        // The leader's own cell is the only one at no distance.
        let beyond = |cell: Cell| usize::from(row[cell.index()]).wrapping_sub(1);
        let (mut score, mut danger) = (Phased::default(), 0);
        for &(cell, _) in self.pawns() {
            score += weight::SHELTER.get(beyond(cell)).copied().unwrap_or_default();
        }
        for officer in self.foe_officers() {
            let nearness = weight::NEARNESS.get(beyond(officer.cell)).copied().unwrap_or(0);
            danger += nearness * self.menace(officer);
        }
        let guards = self.officers().iter().filter(|it| beyond(it.cell) < 2).count() as i32;
        let (checks, lines) = self.checks(leader);
        let danger = (danger + checks) / MENACE
            + self.siege(leader)
            + weight::BODYGUARD * guards
            + weight::UNREADY * i32::from(!self.has_turn);
        let ([linear, square], danger) = (weight::DANGER, danger.clamp(0, MOST_DANGER));
        score + weight::EXPOSED * lines + (linear + square * danger / 100) * danger / 100
    }

    fn menace(&self, officer: &Officer) -> i32 {
        (ANY_MENACE + self.evaluation.worth(officer.piece)).clamp(0, MENACE)
    }

    /// The danger from attacks about the leader.
    fn siege(&self, leader: Cell) -> i32 {
        let Some(&[near, far]) = self.evaluation.derived.rings.get(leader.index()) else {
            return 0;
        };
        let attacks = self.foe_officers().map(|it| it.attacks & near).filter(|&it| it != 0);
        weight::ATTACKS[0] * attacks.map(count).sum::<i32>()
            + weight::ATTACKS[1] * count(far & self.foes.once & !self.army.sets.by_pawns)
    }

    /// The danger from checks, in parts of a menace, and the number of cells that are open for one.
    fn checks(&self, leader: Cell) -> (i32, i32) {
        let (own, foes, taken) = (&self.army.sets, &self.foes, self.survey.taken);
        let flights = count(own.by_leaders & !own.men() & !foes.attacked()).min(2) as usize;
        let backed = foes.twice | (foes.once & foes.by_leaders);
        let safe = !own.once & (!own.by_leaders | backed);
        let (mut danger, mut open, mut last) = (0, 0, None);
        for officer in self.foe_officers() {
            let posts = match last {
                Some((piece, posts)) if piece == officer.piece => posts,
                _ => self.evaluation.placement(officer.piece).back.among(leader, taken),
            };
            (open, last) = (open | posts, Some((officer.piece, posts)));
            let checks = posts & officer.attacks & !foes.men();
            if checks & safe != 0 {
                danger += weight::SAFE_CHECK[flights] * self.menace(officer);
            } else if checks != 0 {
                danger += weight::CHECK * MENACE;
            }
        }
        (danger, count(open & !taken))
    }
}
