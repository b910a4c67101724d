//! The lookup tables of a game, built from its move graph when it is loaded.
//!
//! A program is unrolled into [`routes`], sorted into [`layers`], and stored as a [`form`]: forward
//! [`fan`]s, [`shifts`] and [`lanes`], and reverse [`threats`]. What those cannot hold stays a
//! graph, which the engine walks. So do all pieces on boards of more than 256 cells.

mod draft;
mod fan;
mod form;
mod lanes;
mod layers;
mod mover;
mod routes;
mod rules;
mod shifts;
mod strides;
mod threats;

use alloc::{collections::BTreeMap, sync::Arc, vec::Vec};

use draft::Draft;
pub(crate) use fan::{Fan, Split};
pub(crate) use form::Form;
pub(crate) use lanes::Sets;
pub(crate) use mover::{Mover, Shape};
use routes::Unroller;
pub(crate) use rules::{CastlingTable, DropTable, RuleTable, Sweep};
pub(crate) use shifts::{SHIFTS, Shift};
pub(crate) use threats::{Threat, case};

use crate::bits::Bits;
use crate::data::{Action, Contents, GameData, PieceData};
use crate::{Piece, PieceType, Side, limits};

/// The most words of a board that has tables. Sets for each cell grow with the square of the board.
pub(crate) const TABLE_WORDS: usize = 4;

/// The bytes of one form's lookups, for each word of a set. More would fall out of the cache.
const LOOKUP_BYTES: usize = 256 << 10;

pub(crate) struct Tables<const N: usize> {
    pub data: Arc<GameData>,
    pub sides: Vec<SideTables<N>>,
    /// One for each rule of the game.
    pub rules: Vec<RuleTable<N>>,
    pub uses: Uses,
}

/// What a game's pieces do at all. What they do not costs nothing.
#[derive(Clone, Copy, Default)]
pub(crate) struct Uses {
    pub en_passant: bool,
    pub trails: bool,
    pub imitation: bool,
    pub relays: bool,
    pub unloading: bool,
}

pub(crate) struct SideTables<const N: usize> {
    /// One for each piece type.
    pub movers: Vec<Mover<N>>,
    /// For each cell and type, the origins from which that type might capture there.
    pub attackers: Vec<Bits<N>>,
    /// The types that have no tables.
    pub walkers: Vec<PieceType>,
    /// The types that have tables and can capture en passant.
    pub passers: Vec<PieceType>,
    pub castlings: Vec<CastlingTable<N>>,
    /// The cells of the castling partners.
    pub partners: Bits<N>,
    pub drops: Vec<DropTable<N>>,
    /// The side's rules for swaps.
    pub swaps: Vec<usize>,
    /// Whether a piece that is added can open one of the side's attacks.
    pub hops: bool,
    pub spare_royals: bool,
}

impl<const N: usize> Tables<N> {
    pub fn new(data: Arc<GameData>) -> Tables<N> {
        let uses = Uses::of(&data);
        let rules: Vec<_> = data.rules.rules.iter().map(RuleTable::new).collect();
        let mut forms = Forms::new(&data, uses);
        let mut side_tables = |side| {
            let movers = Mover::all(&data, side, &rules, uses, |piece| forms.get(piece, side));
            SideTables::new(&data, side, movers)
        };
        let sides = (0..data.sides.len() as u8).map(|side| side_tables(Side(side))).collect();
        Tables { data, sides, rules, uses }
    }

    #[inline]
    pub fn mover(&self, piece: Piece) -> &Mover<N> {
        &self.sides[piece.side.index()].movers[piece.kind.index()]
    }
}

impl Uses {
    fn of(data: &GameData) -> Uses {
        let imitation = data.pieces.iter().any(|piece| !piece.imitations.is_empty());
        let mut uses = Uses { imitation, ..Uses::default() };
        for node in &data.graph.nodes {
            uses.en_passant |= (node.stop | node.go).meets(Contents::PASSED);
            uses.trails |= node.action == Action::Trail;
            uses.relays |= node.action == Action::Relay;
            uses.unloading |= node.action == Action::Unload;
        }
        Uses { trails: uses.trails && uses.en_passant, ..uses }
    }
}

impl<const N: usize> SideTables<N> {
    fn new(data: &GameData, side: Side, movers: Vec<Mover<N>>) -> SideTables<N> {
        let those = |test: fn(&Mover<N>) -> bool| {
            movers.iter().filter(|mover| test(mover)).map(|mover| mover.kind).collect()
        };
        let attackers = |cell| {
            let origins = move |mover: &Mover<N>| mover.form.threats.origins.get(cell).copied();
            movers.iter().map(origins).map(Option::unwrap_or_default)
        };
        let cells = if N <= TABLE_WORDS { data.cells.len() } else { 0 };
        let castlings = data.rules.castlings.iter().filter(|castling| castling.side == side);
        let drops = data.rules.drops.iter().filter(|drop| drop.side == side);
        SideTables {
            attackers: (0..cells).flat_map(attackers).collect(),
            walkers: those(|mover| mover.method.shape == Shape::Walk),
            passers: those(|mover| !mover.form.passers.is_empty()),
            partners: castlings.clone().map(|castling| castling.partner_from).collect(),
            castlings: castlings.map(CastlingTable::new).collect(),
            drops: drops.map(DropTable::new).collect(),
            swaps: rules::swaps(data, side),
            hops: movers.iter().any(|mover| mover.method.shape == Shape::Walk || mover.form.hops),
            spare_royals: data.sides[side.index()].spare_royals,
            movers,
        }
    }
}

/// Builds each form once, within the limit on memory.
struct Forms<'a, const N: usize> {
    data: &'a GameData,
    unroller: Unroller<'a, N>,
    known: BTreeMap<(u32, u32, bool), Option<Arc<Form<N>>>>,
    /// The bytes for the lookups of each form, and those left for all forms.
    room: usize,
    left: usize,
}

impl<'a, const N: usize> Forms<'a, N> {
    fn new(data: &'a GameData, uses: Uses) -> Self {
        // Relayed moves of different pieces can be alike, and only the walker merges those.
        let left = if N > TABLE_WORDS || uses.relays { 0 } else { limits::TABLE_BYTES / 2 };
        let room = (LOOKUP_BYTES * N).min(left / 4 / data.graph.programs.len().max(1));
        Forms { data, unroller: Unroller::new(&data.graph), known: BTreeMap::new(), room, left }
    }

    fn get(&mut self, piece: &PieceData, side: Side) -> Option<Arc<Form<N>>> {
        if !piece.imitations.is_empty() {
            return None;
        }
        let moves = piece.moves[side.index()];
        let picky = !(piece.bans.hop_foes.is_empty() && piece.bans.hop_friends.is_empty());
        let build = || {
            (self.left > 0).then_some(())?;
            let draft = Draft::new(&self.data.graph, &mut self.unroller, moves, picky)?;
            let form = Form::new(draft, self.data.cells.len(), self.room);
            self.left = self.left.saturating_sub(form.bytes());
            Some(Arc::new(form))
        };
        self.known.entry((moves.moved, moves.unmoved, picky)).or_insert_with(build).clone()
    }
}
