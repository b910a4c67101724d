//! What can be told of a move without making it.

use betza_runtime::{Cell, PackedMove, Piece, Side};

use super::Evaluation;
use super::army::Survey;
use super::front::Front;
use super::set::{Set, only};

/// What a quiet move promises, in hundredths of a pawn.
#[derive(Clone, Copy, Default)]
pub(crate) struct Prospect {
    /// What the piece gains by its new cell.
    pub gain: i32,
    /// What the foes could win by taking it where it stands, and where it goes.
    pub rescue: i32,
    pub risk: i32,
    /// Whether it seems to check.
    pub checks: bool,
}

/// Sizes up the moves of the side to move.
pub(crate) struct Scout<'a> {
    front: Front<'a>,
    /// The leader of the next foe.
    prey: Option<Cell>,
    /// The pieces that check by getting out of the way.
    screens: Set,
    /// The last piece that was asked about, since its moves are listed together.
    mover: Option<Mover>,
}

#[derive(Clone, Copy)]
struct Mover {
    from: Option<Cell>,
    piece: Piece,
    bonus: i32,
    rescue: i32,
    /// The cells from which it checks, and those that its side guards without it.
    checks: Set,
    guarded: Set,
}

impl<'a> Scout<'a> {
    /// `survey` must be that of the position.
    pub fn new(evaluation: &'a Evaluation, survey: &'a Survey, turn: Side) -> Scout<'a> {
        let front = Front::new(evaluation, survey, turn, turn);
        let prey = front.foe_armies().find_map(|foe| foe.leader);
        let mut screens = 0;
        for officer in front.officers() {
            let placement = evaluation.placement(officer.piece);
            let aim = prey.filter(|&it| placement.sight.open(officer.cell) & only(it) != 0);
            screens |= aim.map_or(0, |it| placement.sight.screens(officer.cell, it, survey.taken));
        }
        Scout { front, prey, screens, mover: None }
    }

    pub fn prospect(&mut self, tried: PackedMove) -> Prospect {
        let Front { survey, side, .. } = self.front;
        let (from, dropped) = (tried.from(), tried.dropped().map(|kind| Piece { side, kind }));
        let piece = from.map(|cell| survey.pieces[cell.index()]).or(dropped);
        let Some((piece, to)) = piece.zip(tried.to()) else { return Prospect::default() };
        let known = self.mover.filter(|it| (it.from, it.piece) == (from, piece));
        let mover = known.unwrap_or_else(|| self.mover(from, piece));
        self.mover = Some(mover);
        Prospect {
            gain: self.bonus(piece, to) - mover.bonus,
            rescue: mover.rescue,
            risk: self.front.loss(piece, to, mover.guarded),
            checks: mover.checks & only(to) != 0,
        }
    }

    fn mover(&self, from: Option<Cell>, piece: Piece) -> Mover {
        let Front { evaluation, survey, army, .. } = self.front;
        let (own, left) = (&army.sets, from.map_or(0, only));
        let mut officers = self.front.officers().iter();
        let attacks = officers.find(|it| Some(it.cell) == from).map_or(0, |it| it.attacks);
        let back = &evaluation.placement(piece).back;
        let rescue = |cell| self.front.loss(piece, cell, own.attacked());
        Mover {
            from,
            piece,
            bonus: from.map_or(0, |cell| self.bonus(piece, cell)),
            rescue: from.map_or(0, rescue),
            checks: match self.screens & left {
                0 => self.prey.map_or(0, |prey| back.among(prey, survey.taken & !left)),
                _ => Set::MAX,
            },
            guarded: own.twice | (own.once & !attacks) | own.by_leaders,
        }
    }

    fn bonus(&self, piece: Piece, cell: Cell) -> i32 {
        self.front.evaluation.placement(piece).spots[cell.index()].bonus.at(self.front.stage)
    }
}
