//! What is gathered of each side's pieces, before they are weighed together.

use std::ops::Range;

use betza_runtime::{Cell, Piece, PieceType, Position, Side};

use super::Evaluation;
use super::phased::Phased;
use super::placement::Role;
use super::set::{Set, only};

/// A position as the evaluation sees it. Its room is kept between positions.
#[derive(Clone, Default)]
pub(crate) struct Survey {
    pub(super) armies: Vec<Army>,
    pub(super) pawns: Vec<(Cell, Piece)>,
    pub(super) officers: Vec<Officer>,
    /// The cells that hold a piece.
    pub(super) taken: Set,
    /// The piece on each of those.
    pub(super) pieces: Vec<Piece>,
}

#[derive(Clone, Copy)]
pub(super) struct Officer {
    pub cell: Cell,
    pub piece: Piece,
    pub attacks: Set,
}

/// What is summed up of one side.
#[derive(Clone, Default)]
pub(super) struct Army {
    pub material: i32,
    /// The part of that which its officers make up.
    pub force: i32,
    /// For the cells of its pieces.
    pub bonus: Phased,
    pub leader: Option<Cell>,
    /// Their places in the survey.
    pub pawns: Range<usize>,
    pub officers: Range<usize>,
    pub sets: Sets,
}

/// Where some pieces stand, and what they attack.
#[derive(Clone, Copy, Default)]
pub(super) struct Sets {
    pub pawns: Set,
    pub officers: Set,
    pub leaders: Set,
    pub by_pawns: Set,
    /// The cells that its pawns may yet attack.
    pub in_time: Set,
    pub by_leaders: Set,
    /// The cells that pawns or officers attack, and those that two of them do.
    pub once: Set,
    pub twice: Set,
}

impl Sets {
    pub fn men(&self) -> Set {
        self.pawns | self.officers | self.leaders
    }

    pub fn attacked(&self) -> Set {
        self.once | self.by_leaders
    }

    fn attack(&mut self, cells: Set) {
        self.twice |= self.once & cells;
        self.once |= cells;
    }

    pub fn join(&mut self, other: &Sets) {
        self.pawns |= other.pawns;
        self.officers |= other.officers;
        self.leaders |= other.leaders;
        self.by_pawns |= other.by_pawns;
        self.in_time |= other.in_time;
        self.by_leaders |= other.by_leaders;
        self.twice |= other.twice;
        self.attack(other.once);
    }
}

impl Evaluation {
    /// Finds the pieces, and what they are worth one by one.
    pub fn survey(&self, position: &Position, survey: &mut Survey) {
        survey.armies.clear();
        survey.pawns.clear();
        survey.officers.clear();
        survey
            .pieces
            .resize(self.derived.centrality.len(), Piece { side: Side(0), kind: PieceType(0) });
        survey.taken = 0;
        for side in position.game().sides() {
            let army = self.muster_side(position, side, survey);
            survey.taken |= army.sets.men();
            survey.armies.push(army);
        }
        self.look(survey);
    }

    fn muster_side(&self, position: &Position, side: Side, survey: &mut Survey) -> Army {
        let (mut army, firsts) = (Army::default(), (survey.pawns.len(), survey.officers.len()));
        // Type by type, so that the processor foresees the branches on a piece's role.
        for kind in (0..self.derived.kinds as u16).map(PieceType) {
            let piece = Piece { side, kind };
            let (placement, worth) = (self.placement(piece), self.worth(piece));
            for cell in position.pieces(piece) {
                let spot = &placement.spots[cell.index()];
                survey.pieces[cell.index()] = piece;
                match placement.role {
                    Role::Neutral => {
                        survey.taken |= only(cell);
                        continue;
                    }
                    Role::Leader => {
                        army.leader = Some(cell);
                        army.sets.leaders |= only(cell);
                        army.sets.by_leaders |= placement.sight.open(cell);
                    }
                    Role::Officer => {
                        army.force += worth;
                        army.sets.officers |= only(cell);
                        survey.officers.push(Officer { cell, piece, attacks: 0 });
                    }
                    Role::Pawn => {
                        army.sets.pawns |= only(cell);
                        army.sets.by_pawns |= placement.sight.open(cell);
                        army.sets.in_time |= placement.outlook(cell).guard;
                        survey.pawns.push((cell, piece));
                    }
                }
                army.material += worth;
                army.bonus += spot.bonus;
            }
        }
        for piece in self.held().iter().map(|&kind| Piece { side, kind }) {
            // One that can be dropped anywhere is in play. One that waits to be placed is not.
            let tenths = if self.derived.recycles { 11 } else { 9 };
            army.material +=
                position.in_hand(piece).min(255) as i32 * self.worth(piece) * tenths / 10;
        }
        army.sets.once = army.sets.by_pawns;
        let (pawns, officers) = (firsts.0..survey.pawns.len(), firsts.1..survey.officers.len());
        Army { pawns, officers, ..army }
    }

    /// Finds what the officers attack.
    fn look(&self, Survey { armies, officers, taken, .. }: &mut Survey) {
        for Army { officers: own, sets, .. } in armies {
            for officer in &mut officers[own.clone()] {
                officer.attacks = self.placement(officer.piece).sight.among(officer.cell, *taken);
                sets.attack(officer.attacks);
            }
        }
    }
}
