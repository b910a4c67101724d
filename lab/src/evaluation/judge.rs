//! The score of a position, in hundredths of a pawn.

use betza_runtime::{Cell, Piece, PieceType, Position, Side};

use super::Evaluation;
use super::placement::{Role, Set};

/// For having the move.
const TEMPO: i32 = 10;
/// For a pawn that is one and two steps from its leader.
const SHELTER: [i32; 3] = [0, 14, 7];
/// The threat from an officer that is so many steps from a leader.
const NEARNESS: [i32; 6] = [0, 8, 7, 4, 2, 1];
/// For a counter that is about to decide the game.
const COUNTED: i32 = 900;
/// With no pawn, a smaller lead seldom mates.
const MATING_LEAD: i32 = 380;
/// A stage of the game is out of so many parts.
const WHOLE: i32 = 256;

/// Room to work in, which is kept between positions.
#[derive(Clone, Default)]
pub(crate) struct Scratch {
    men: Vec<(Cell, Piece)>,
    armies: Vec<Army>,
}

/// What is summed up of one side.
#[derive(Clone, Copy, Default)]
struct Army {
    material: i32,
    /// The part of that which its officers make up.
    force: i32,
    /// With all the foes on the board, and with none.
    bonus: [i32; 2],
    leader: Option<Cell>,
    pawn_count: i32,
    pawns: Set,
    /// The cells that its pawns may yet attack.
    guarded: Set,
    /// How hard foes press on its leader.
    pressure: i32,
}

impl Evaluation {
    /// How much better a side's team stands than the others do on average.
    pub fn judge(&self, position: &Position, view: Side, scratch: &mut Scratch) -> i32 {
        let (habits, sides) = (self.habits(), self.derived.aims.len());
        scratch.men.clear();
        scratch.armies.clear();
        for side in (0..sides as u8).map(Side) {
            let army = self.muster(position, side, &mut scratch.men);
            scratch.armies.push(army);
        }
        self.weigh_together(scratch);
        let (mut sums, mut counts) = ([0; 2], [0; 2]);
        for (side, army) in (0..).map(Side).zip(&scratch.armies) {
            let foes = (0..).map(Side).zip(&scratch.armies);
            let foes = foes.filter(|it| !habits.are_friends(side, it.0));
            let danger = foes.map(|it| it.1.force).max().unwrap_or(0);
            let camp = usize::from(!habits.are_friends(view, side));
            sums[camp] += self.total(army, danger) + self.counted(position, side);
            counts[camp] += 1;
        }
        let score = sums[0] - sums[1] * counts[0] / counts[1].max(1);
        let score = match &scratch.armies[..] {
            [white, black] if view == Side::WHITE => self.finishing(score, [white, black]),
            [white, black] => self.finishing(score, [black, white]),
            _ => score,
        };
        score + if habits.are_friends(view, position.turn()) { TEMPO } else { -TEMPO }
    }

    /// What a side's pieces are worth one by one.
    fn muster(&self, position: &Position, side: Side, men: &mut Vec<(Cell, Piece)>) -> Army {
        let mut army = Army::default();
        // Type by type, so that the processor foresees the branches on a piece's role.
        for piece in
            (0..self.derived.kinds as u16).map(|kind| Piece { side, kind: PieceType(kind) })
        {
            let (placement, worth) = (self.placement(piece), self.worth(piece));
            for cell in position.pieces(piece) {
                match placement.role {
                    Role::Neutral => break,
                    Role::Leader => army.leader = Some(cell),
                    Role::Officer => army.force += worth,
                    Role::Pawn => {
                        army.pawn_count += 1;
                        if let Some(outlook) = placement.outlooks.get(cell.index()) {
                            army.pawns |= 1 << cell.0;
                            army.guarded |= outlook.guard;
                        }
                    }
                }
                let [middle, end] = placement.spots[cell.index()].bonus;
                army.material += worth;
                army.bonus = [army.bonus[0] + i32::from(middle), army.bonus[1] + i32::from(end)];
                men.push((cell, piece));
            }
        }
        for piece in self.held().iter().map(|&kind| Piece { side, kind }) {
            // One that can be dropped anywhere is in play. One that waits to be placed is not.
            let tenths = if self.derived.recycles { 11 } else { 9 };
            army.material +=
                position.in_hand(piece).min(255) as i32 * self.worth(piece) * tenths / 10;
        }
        army
    }

    /// Adds what pieces are to each other: pawns to pawns, and all to the leaders.
    fn weigh_together(&self, Scratch { men, armies }: &mut Scratch) {
        let (mut rows, mut barred) = ([None; 8], [0; 8]);
        for (side, army) in (0..).map(Side).zip(&*armies) {
            rows[side.index()] = army.leader.map(|cell| self.derived.map.from(cell));
            for foe in self.foes(side) {
                barred[foe] |= army.pawns | army.guarded;
            }
        }
        for &(cell, piece) in &*men {
            let (placement, own) = (self.placement(piece), piece.side.index());
            let steps = |side: usize| rows[side].map_or(usize::MAX, |row| row[cell.index()].into());
            let outlook = placement.outlooks.get(cell.index());
            let Army { pawns, guarded, bonus: [mut middle, mut end], .. } = armies[own];
            match placement.role {
                Role::Leader | Role::Neutral => {}
                Role::Officer => {
                    let blockers = outlook.map_or(0, |it| (it.path & pawns).count_ones() as i32);
                    (middle, end) = (middle - 6 * blockers, end - 4 * blockers);
                    let weight = self.worth(piece).clamp(0, 800) + 200;
                    for foe in self.foes(piece.side) {
                        armies[foe].pressure += NEARNESS.get(steps(foe)).unwrap_or(&0) * weight;
                    }
                }
                Role::Pawn => {
                    middle += SHELTER.get(steps(own)).unwrap_or(&0);
                    let way = outlook.map_or(0, |it| it.path | 1 << cell.0);
                    let is_doubled = outlook.is_some_and(|it| it.path & pawns != 0);
                    let flaws = i32::from(is_doubled) + i32::from(way != 0 && way & guarded == 0);
                    (middle, end) = (middle - 10 * flaws, end - 12 * flaws);
                    if way != 0 && way & barred[own] == 0 && !is_doubled {
                        let passed = i32::from(placement.spots[cell.index()].passed);
                        let chaser = self.foes(piece.side).map(steps).fold(6, usize::min) as i32;
                        let escort = steps(own).min(6) as i32;
                        middle += passed / 3;
                        end += (passed + 10) * (8 + 2 * chaser - escort) / 10;
                    }
                }
            }
            armies[own].bonus = [middle, end];
        }
    }

    /// A side's score, at the stage of the game that its foes' force makes it.
    fn total(&self, army: &Army, danger: i32) -> i32 {
        if army.material < 0 {
            return army.material;
        }
        let full = self.derived.full_force;
        let stage = match self.derived.recycles {
            true => WHOLE,
            false => (WHOLE as f32 * (1.3 * danger as f32 / full as f32 - 0.2)) as i32,
        };
        let (stage, pressure) = (stage.clamp(0, WHOLE), (army.pressure / 500).min(100));
        let middle = army.bonus[0] - pressure - pressure * pressure / 20;
        army.material + (middle * stage + army.bonus[1] * (WHOLE - stage)) / WHOLE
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
            let is_drawish = strong.pawn_count == 0 && !self.habits().ends_suddenly;
            return if is_drawish { score / 4 } else { score };
        }
        let apart = i32::from(self.derived.map.from(prey)[hunter.index()].min(16));
        let cornered = (80.0 * (1.0 - self.derived.centrality[prey.index()])) as i32;
        score + score.signum() * (cornered + 12 * (16 - apart))
    }

    fn foes(&self, side: Side) -> impl Iterator<Item = usize> {
        let teams = &self.habits().teams;
        let team = teams[side.index()];
        (0..teams.len()).filter(move |other| team >> other & 1 == 0)
    }
}
