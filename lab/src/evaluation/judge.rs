//! The score of a position, in hundredths of a pawn.

use betza_runtime::{Position, Side};

use super::army::{Army, Survey};
use super::front::Front;
use super::{Evaluation, weight};

/// For a counter that is about to decide the game.
const COUNTED: i32 = 900;
/// With no pawn, a smaller lead seldom mates.
const MATING_LEAD: i32 = 380;

impl Evaluation {
    /// How much better a side's team stands than the others do on average.
    pub fn judge(&self, position: &Position, view: Side, survey: &Survey) -> i32 {
        let (mut sums, mut counts, turn) = ([0; 2], [0; 2], position.turn());
        for side in position.game().sides() {
            let camp = usize::from(!self.habits().are_friends(view, side));
            sums[camp] += self.total(&Front::new(self, survey, side, turn));
            sums[camp] += self.counted(position, side);
            counts[camp] += 1;
        }
        let score = sums[0] - sums[1] * counts[0] / counts[1].max(1);
        match &survey.armies[..] {
            [white, black] if view == Side::WHITE => self.finishing(score, [white, black]),
            [white, black] => self.finishing(score, [black, white]),
            _ => score,
        }
    }

    /// A side's score, at the stage of the game that its foes' force makes it.
    fn total(&self, front: &Front) -> i32 {
        let (army, tempo) = (front.army, if front.has_turn { weight::TEMPO } else { 0 });
        if army.material < 0 {
            return army.material + tempo;
        }
        let together = front.structure() + front.activity() + front.threats() + front.safety();
        army.material + tempo + (army.bonus + together).at(front.stage)
    }

    /// What a side's counters are worth. The last steps count for most.
    fn counted(&self, position: &Position, side: Side) -> i32 {
        let score = |(name, limit, wins): &(String, u16, bool)| {
            let part = f32::from(position.counter(side, name).unwrap_or(0)) / f32::from(*limit);
            (part.min(1.0).powf(1.5) * COUNTED as f32) as i32 * if *wins { 1 } else { -1 }
        };
        self.derived.aims[side.index()].counters.iter().map(score).sum()
    }

    /// Against a side with little left, the way to mate is to drive its leader to the edge.
    fn finishing(&self, score: i32, [own, other]: [&Army; 2]) -> i32 {
        let (strong, weak) = if score > 0 { (own, other) } else { (other, own) };
        let Some((hunter, prey)) = strong.leader.zip(weak.leader) else { return score };
        if self.derived.recycles || 4 * weak.force > self.derived.full_force {
            return score;
        }
        if strong.force - weak.force < MATING_LEAD {
            let is_drawish = strong.pawns.is_empty() && !self.habits().ends_suddenly;
            return if is_drawish { score / 4 } else { score };
        }
        let apart = i32::from(self.derived.map.from(prey)[hunter.index()].min(16));
        let cornered = (80.0 * (1.0 - self.derived.centrality[prey.index()])) as i32;
        score + score.signum() * (cornered + 12 * (16 - apart))
    }

    pub(super) fn foes(&self, side: Side) -> impl Iterator<Item = usize> {
        let teams = &self.habits().teams;
        let team = teams[side.index()];
        (0..teams.len()).filter(move |other| team >> other & 1 == 0)
    }
}
