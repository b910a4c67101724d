//! What a piece gains by standing on each cell.

use betza_runtime::data::{GameData, Rule};
use betza_runtime::{Cell, Piece, Side};

use super::aims::Aims;
use super::estimate::{homes, starts, usual_power};
use super::map::{FAR, Map};
use super::mobility::Mobility;

/// Only a board whose sets of cells fit in this has terms for how its pawns stand together.
pub(super) type Set = u128;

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
    /// With all the foes on the board, and with none.
    pub bonus: [i16; 2],
    /// What a pawn gets besides, if no pawn can stop it.
    pub passed: i16,
}

/// The cells that matter to a piece on one cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Outlook {
    /// For a pawn, those of its way ahead. For an officer, those where it mostly gets to.
    pub path: Set,
    /// Those that a pawn may yet attack.
    pub guard: Set,
}

pub(super) struct Placement {
    pub role: Role,
    pub spots: Vec<Spot>,
    /// For each cell, unless the board is too large.
    pub outlooks: Vec<Outlook>,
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
        let Ground { data, aims, centrality, .. } = *self;
        let role = role(data, aims, piece);
        let worth = 100.0 * self.estimates[piece.kind.index()];
        let homes = homes(data, piece, mobility);
        let (usual, starts) = (usual_power(mobility, &homes), starts(data, piece));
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
            let [middle, end] = match role {
                Role::Neutral => [0.0; 2],
                Role::Leader => {
                    let shelter = if shelters.contains(&cell) { 25.0 } else { 0.0 };
                    [shelter - 50.0 * centre - 22.0 * from_home, 70.0 * centre]
                }
                Role::Pawn => [0.05 * promise + 28.0 * centre, 0.07 * promise + 10.0],
                Role::Officer => {
                    // A strong piece is chased from the centre, and a weak one must get out early.
                    let boldness = (300.0 / worth.max(300.0)).powi(2);
                    let idle = if starts.contains(&cell) { 14.0 * boldness } else { 0.0 };
                    let both = 40.0 * freedom + 0.08 * promise;
                    [both * boldness.sqrt() + 22.0 * centre * boldness - idle, both + 12.0 * centre]
                }
            };
            let reach = if role == Role::Leader { 700.0 } else { 300.0 };
            let goal = reach * 0.6f32.powi(to_goal[cell.index()].into());
            let bonus = [middle, end].map(|bonus| (bonus + goal) as i16);
            Spot { bonus, passed: (0.14 * promise) as i16 }
        };
        let cells = || (0..data.cells.len() as u16).map(Cell);
        let fits = data.cells.len() <= Set::BITS as usize;
        let outlooks = cells().filter(|_| fits).map(|cell| outlook(role, mobility, cell));
        Placement { role, spots: cells().map(spot).collect(), outlooks: outlooks.collect() }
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
        (100.0 * gain.min(10.0), mobility.distances(&lasts))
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
    let set = |cells: &mut dyn Iterator<Item = Cell>| cells.fold(0, |all, it| all | 1 << it.0);
    if role != Role::Pawn {
        let usual = mobility.from(cell).iter().filter(|it| it.moves > 0.2);
        return Outlook { path: set(&mut usual.map(|it| it.cell)), guard: 0 };
    }
    let way = mobility.flood(vec![cell], |it| it.moves > 0.0);
    let prey = way.iter().flat_map(|&on| mobility.from(on)).filter(|it| it.captures > 0.0);
    Outlook { path: set(&mut way[1..].iter().copied()), guard: set(&mut prey.map(|it| it.cell)) }
}
