//! How good a position is, in any game. All that it knows is derived from the game's move graph
//! and its rules.

mod aims;
mod army;
mod estimate;
mod front;
mod judge;
mod map;
mod mobility;
mod pawns;
mod phased;
mod placement;
mod safety;
mod scout;
mod set;
mod sight;
mod weight;

use std::sync::Arc;

use betza_runtime::data::{Captured, Effect, Offer, Source};
use betza_runtime::{Game, Piece, PieceType, Side};

use self::aims::Aims;
pub(crate) use self::aims::Habits;
pub(crate) use self::army::Survey;
pub use self::estimate::estimates;
pub(crate) use self::front::SLACK;
use self::map::Map;
use self::mobility::Walker;
use self::placement::{Ground, Placement, Role};
pub(crate) use self::scout::{Prospect, Scout};
use self::set::Set;

/// A piece that its side would be rid of counts as this, whatever it is.
const BURDEN: i32 = -100;
/// No piece counts for more, so that sums stay far from the scores of wins.
const MOST_WORTH: f32 = 200.0;

/// What a game's positions are judged by. Clones share the tables.
#[derive(Clone)]
pub(crate) struct Evaluation {
    derived: Arc<Derived>,
    /// What each piece is worth, in hundredths of a pawn.
    worths: Vec<i32>,
    /// The most that a pawn is.
    pawn_worth: i32,
}

struct Derived {
    kinds: usize,
    habits: Habits,
    map: Map,
    centrality: Vec<f32>,
    /// The cells that are one and two steps from each, where sets fit the board.
    rings: Vec<[Set; 2]>,
    estimates: Vec<f32>,
    /// For each piece.
    placements: Vec<Placement>,
    /// For each side.
    aims: Vec<Aims>,
    /// The types that are played from a hand.
    held: Vec<PieceType>,
    /// Whether captured pieces come back, so that there is no endgame.
    recycles: bool,
    /// The estimates of the strongest side's officers at the start, in hundredths of a pawn.
    full_force: i32,
    foresees_forcing: bool,
}

impl Evaluation {
    pub fn new(game: &Game) -> Evaluation {
        let (data, estimates) = (game.data(), estimates(game));
        let (map, mut walker) = (Map::new(data), Walker::new(data));
        let aims = Vec::from_iter(game.sides().map(|side| Aims::of(data, side)));
        let (centrality, mut placements) = (map.centrality(), Vec::new());
        for (side, aims) in game.sides().zip(&aims) {
            let from_home = Ground::home(data, &map, side);
            let ground =
                Ground { data, aims, centrality: &centrality, estimates: &estimates, from_home };
            let pieces = game.piece_types().map(|kind| Piece { side, kind });
            placements.extend(pieces.map(|piece| ground.placement(piece, &walker.mobility(piece))));
        }
        let kinds = data.pieces.len();
        let force = |side: Side| {
            let own = data.start.pieces.iter().map(|it| it.1).filter(|it| it.side == side);
            let officers = own.filter(|&it| placements[index(it, kinds)].role == Role::Officer);
            (100.0 * officers.map(|it| estimates[it.kind.index()]).sum::<f32>()) as i32
        };
        let habits = Habits::of(data, &aims);
        let is_sketched = placements.iter().all(|it| it.is_sketched);
        let derived = Derived {
            kinds,
            foresees_forcing: is_sketched && aims.len() == 2 && !habits.ends_suddenly,
            habits,
            held: game.piece_types().filter(|&kind| is_held(game, kind)).collect(),
            recycles: data.rules.captured() != Captured::Vanish && data.rules.has_drops(),
            full_force: game.sides().map(force).fold(1, i32::max),
            rings: game.cells().filter(|_| set::fits(data)).map(|it| map.rings(it)).collect(),
            map,
            centrality,
            estimates,
            placements,
            aims,
        };
        let bare = Evaluation { derived: Arc::new(derived), worths: Vec::new(), pawn_worth: 0 };
        bare.with_values(bare.estimates())
    }

    /// The same with other values for the types, in pawns.
    pub fn with_values(&self, values: &[f32]) -> Evaluation {
        let Derived { aims, placements, .. } = &*self.derived;
        let of_side = |aims: &Aims| {
            let worth = |(kind, value): (PieceType, &f32)| match aims.burdens.contains(&kind) {
                true => BURDEN,
                false => (100.0 * value.clamp(0.1, MOST_WORTH)) as i32,
            };
            Vec::from_iter((0..).map(PieceType).zip(values).map(worth))
        };
        let worths = Vec::from_iter(aims.iter().flat_map(of_side));
        let pawns = worths.iter().zip(placements).filter(|it| it.1.role == Role::Pawn);
        let pawn_worth = pawns.map(|it| *it.0).max().unwrap_or(0);
        Evaluation { derived: self.derived.clone(), worths, pawn_worth }
    }

    pub fn estimates(&self) -> &[f32] {
        &self.derived.estimates
    }

    pub fn habits(&self) -> &Habits {
        &self.derived.habits
    }

    pub fn worth(&self, piece: Piece) -> i32 {
        self.worths[self.index(piece)]
    }

    /// Whether a piece is royal, or as good as.
    pub fn is_leader(&self, piece: Piece) -> bool {
        self.placement(piece).role == Role::Leader
    }

    /// Whether a piece is neither a leader nor a pawn.
    pub fn is_officer(&self, piece: Piece) -> bool {
        self.placement(piece).role == Role::Officer
    }

    /// Whether a move seldom checks or ends the game, unless its [`Prospect`] says that it checks.
    pub fn foresees_forcing(&self) -> bool {
        self.derived.foresees_forcing
    }

    /// The types that are played from a hand.
    pub fn held(&self) -> &[PieceType] {
        &self.derived.held
    }

    /// A number for each piece, from 0.
    pub fn index(&self, piece: Piece) -> usize {
        index(piece, self.derived.kinds)
    }

    fn placement(&self, piece: Piece) -> &Placement {
        &self.derived.placements[self.index(piece)]
    }
}

fn index(piece: Piece, kinds: usize) -> usize {
    piece.side.index() * kinds + piece.kind.index()
}

fn is_held(game: &Game, kind: PieceType) -> bool {
    let rules = &game.data().rules;
    let places = |effect: &Effect| matches!(effect, Effect::Offer(Offer::Place { piece, source: Source::Hand, .. }) if *piece == kind);
    rules.drops().any(|drop| drop.piece == kind) && !rules.is_supplied(kind)
        || rules.rules.iter().any(|rule| places(&rule.effect))
}
