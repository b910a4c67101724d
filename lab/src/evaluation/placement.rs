//! What a piece gains by standing on each cell.

use betza_runtime::data::{GameData, Rule};
use betza_runtime::{Cell, Piece, Side};

use super::aims::Aims;
use super::estimate::{homes, starts, usual_power};
use super::map::{FAR, Map};
use super::mobility::{Mobility, Target};
use super::phased::Phased;
use super::set::{Set, fits, only, set};
use super::sight::Sight;
use super::weight;

/// An officer that is worth no more is a weak one: it is not chased about, and must get out early.
const WEAK: f32 = 3.0;
/// The part of the cells that a piece attacks on which it could also stay.
const FREE: f32 = 0.7;

/// How a piece is judged.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// Its loss is the side's: it is royal, or a rule says so.
    Leader,
    /// It only gains ground, and promotes.
    Pawn,
    Officer,
    Neutral,
}

/// What is known of a piece on one cell. Scores are in hundredths of a pawn.
#[derive(Clone, Copy, Default)]
pub(super) struct Spot {
    pub bonus: Phased,
    /// What it gains by promoting, less for each move to go.
    pub promise: i32,
}

/// The cells that matter to a piece on one cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Outlook {
    /// Those that it can get to. For a pawn that is its way ahead, with no capture.
    pub range: Set,
    /// Those that a pawn may yet attack.
    pub guard: Set,
}

pub(super) struct Placement {
    pub role: Role,
    pub spots: Vec<Spot>,
    /// For each cell, unless the board is too large.
    outlooks: Vec<Outlook>,
    /// What it attacks from each cell, and from where it attacks each.
    pub sight: Sight,
    pub back: Sight,
    /// Whether those have all of its captures.
    pub is_sketched: bool,
    /// The bonus for each number of cells that it attacks.
    pub mobility: Vec<Phased>,
}

impl Placement {
    pub fn outlook(&self, cell: Cell) -> Outlook {
        self.outlooks.get(cell.index()).copied().unwrap_or_default()
    }
}

/// What all of one side's placements are derived from.
pub(super) struct Ground<'a> {
    pub data: &'a GameData,
    pub aims: &'a Aims,
    pub centrality: &'a [f32],
    pub estimates: &'a [f32],
    /// The steps from the nearest start of the side's officers and leaders.
    pub from_home: Vec<u8>,
}

impl Ground<'_> {
    pub fn home(data: &GameData, map: &Map, side: Side) -> Vec<u8> {
        let own = data.start.pieces.iter().filter(|it| it.1.side == side);
        let back = own.filter(|it| !data.pieces[it.1.kind.index()].resets_clock);
        map.nearest(&Vec::from_iter(back.map(|it| it.0)))
    }

    pub fn placement(&self, piece: Piece, mobility: &Mobility) -> Placement {
        let (data, role) = (self.data, role(self.data, self.aims, piece));
        let (homes, [sight, back]) = (homes(data, piece, mobility), Sight::of(data, piece));
        let cells = || (0..data.cells.len() as u16).map(Cell);
        let captures = |cell| mobility.from(cell).iter().filter(|it| it.captures > 0.0);
        let is_seen = |cell, target: &Target| sight.open(cell) & only(target.cell) != 0;
        let seen =
            homes.iter().flat_map(|&cell| captures(cell).filter(move |it| is_seen(cell, it)));
        let usual = seen.map(|it| it.captures).sum::<f32>() / homes.len().max(1) as f32;
        let outlooks = cells().filter(|_| fits(data)).map(|cell| outlook(role, mobility, cell));
        Placement {
            role,
            spots: self.spots(piece, role, mobility, &homes),
            outlooks: outlooks.collect(),
            is_sketched: cells().all(|cell| captures(cell).all(|it| is_seen(cell, it))),
            mobility: (0..=Set::BITS).map(|count| self.activity(piece, count, usual)).collect(),
            sight,
            back,
        }
    }

    /// What an officer gains by attacking so many cells, where it usually attacks some.
    fn activity(&self, piece: Piece, count: u32, usual: f32) -> Phased {
        let share = ((count as f32 + 0.5) / (FREE * usual + 0.5)).sqrt() - 1.0;
        // Where the sketch has few of a piece's moves, their number tells little.
        Phased::sum(&[(self.graded(piece, weight::MOBILITY), share * (usual / 4.0).min(1.0))])
    }

    fn graded(&self, piece: Piece, [any, weak]: [Phased; 2]) -> Phased {
        let weakness = (WEAK / self.estimates[piece.kind.index()].max(WEAK)).powi(2);
        Phased::sum(&[(any, 1.0), (weak, weakness)])
    }

    fn spots(&self, piece: Piece, role: Role, mobility: &Mobility, homes: &[Cell]) -> Vec<Spot> {
        let Ground { data, aims, centrality, .. } = *self;
        let [by_freedom, by_centre, by_home, by_advance] =
            [weight::FREEDOM, weight::CENTRE, weight::AT_HOME, weight::ADVANCE]
                .map(|it| self.graded(piece, it));
        let (usual, starts) = (usual_power(mobility, homes), starts(data, piece));
        let (gain, to_promotion) = self.promotion(piece, mobility);
        let goals = aims.goals.iter().filter(|goal| goal.0.contains(&piece.kind));
        let to_goal = mobility.distances(&Vec::from_iter(goals.flat_map(|goal| goal.1.clone())));
        let castles =
            data.rules.castlings().filter(|it| (it.side, it.piece) == (piece.side, piece.kind));
        let shelters = Vec::from_iter(castles.map(|it| it.to));
        let spot = |cell: Cell| {
            let centre = centrality[cell.index()] - 0.5;
            let from_home = f32::from(self.from_home[cell.index()] % FAR).min(4.0);
            let promise = gain * 0.55f32.powi(to_promotion[cell.index()].into());
            let freedom = (mobility.power(cell) / usual.max(0.1) - 1.0).clamp(-1.0, 0.5);
            let at_home = f32::from(starts.contains(&cell));
            let bonus = match role {
                Role::Neutral => Phased::default(),
                Role::Leader => Phased::sum(&[
                    (weight::LEADER_CENTRE, centre),
                    (weight::LEADER_ADVANCE, from_home),
                    (weight::CASTLED, shelters.contains(&cell).into()),
                ]),
                Role::Pawn => Phased::sum(&[
                    (weight::PAWN, 1.0),
                    (weight::PAWN_CENTRE, centre),
                    (weight::PAWN_PROMISE, promise),
                    (weight::PAWN_AT_HOME, at_home),
                    (weight::PAWN_ADVANCE, from_home - 2.0),
                ]),
                Role::Officer => Phased::sum(&[
                    (by_freedom, freedom),
                    (by_centre, centre),
                    (by_home, at_home),
                    (by_advance, from_home / 2.0 - 1.0),
                ]),
            };
            let reach = if role == Role::Leader { 700.0 } else { 300.0 };
            let goal = (reach * 0.6f32.powi(to_goal[cell.index()].into())) as i32;
            Spot { bonus: bonus + Phased(goal, goal), promise: (100.0 * promise) as i32 }
        };
        (0..data.cells.len() as u16).map(Cell).map(spot).collect()
    }

    /// The most that a piece gains by promoting, and from each cell how many moves come before.
    fn promotion(&self, piece: Piece, mobility: &Mobility) -> (f32, Vec<u8>) {
        let (mut gain, mut lasts) = (0.0f32, Vec::new());
        for rule in self.data.rules.rules.iter().filter(|rule| rule.side == piece.side) {
            let into = rule.effect.promotion().filter(|_| rule.pieces.contains(&piece.kind));
            let Some((into, _)) = into else { continue };
            gain = gain.max(self.estimates[into.index()] - self.estimates[piece.kind.index()]);
            let promotes = |&&from: &&Cell| {
                mobility.from(from).iter().any(|it| rule.to.binary_search(&it.cell).is_ok())
            };
            lasts.extend(rule.from.iter().filter(promotes));
        }
        (gain.min(10.0), mobility.distances(&lasts))
    }
}

fn role(data: &GameData, aims: &Aims, piece: Piece) -> Role {
    let of = &data.pieces[piece.kind.index()];
    let is_vital = aims.vital.iter().any(|kinds| {
        let guards = data.start.pieces.iter().filter(|it| it.1.side == piece.side);
        kinds.contains(&piece.kind)
            && (1..=2).contains(&guards.filter(|it| kinds.contains(&it.1.kind)).count())
    });
    let promotes = |it: &Rule| it.pieces.contains(&piece.kind) && it.effect.promotion().is_some();
    if data.rules.is_neutral(piece.kind) {
        Role::Neutral
    } else if of.royal || is_vital {
        Role::Leader
    } else if of.resets_clock && data.rules.rules.iter().any(promotes) {
        Role::Pawn
    } else {
        Role::Officer
    }
}

fn outlook(role: Role, mobility: &Mobility, cell: Cell) -> Outlook {
    match role {
        Role::Leader | Role::Neutral => Outlook::default(),
        Role::Officer => Outlook { range: set(mobility.flood(vec![cell], |_| true)), guard: 0 },
        Role::Pawn => {
            let way = mobility.flood(vec![cell], |it| it.moves > 0.0);
            let prey = way.iter().flat_map(|&on| mobility.from(on)).filter(|it| it.captures > 0.0);
            Outlook { range: set(way[1..].iter().copied()), guard: set(prey.map(|it| it.cell)) }
        }
    }
}
