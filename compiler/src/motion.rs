//! What a string means, free of spelling, dialect and board size.
//!
//! A motion is an automaton whose edges are legs. Headings and bends are unrolled into it, so each
//! leg has one concrete step, in the frame that the mover has when it sets out.

use betza_dsl::Span;
pub use betza_runtime::data::{Contents, Imitation};

use crate::board::{Lattice, Vector, Wrap};

/// An index into [`Motion::legs`].
pub type LegId = usize;

/// How a piece moves on boards of one lattice.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Motion {
    /// The lattice that the steps belong to.
    pub lattice: Lattice,
    /// The legs. Unbounded repetition makes cycles among them.
    pub legs: Vec<Leg>,
    /// The legs with which a move may begin.
    pub starts: Vec<Start>,
    /// The ways to castle.
    pub castles: Vec<Castle>,
    /// The ways to copy the type that moved last.
    pub imitations: Vec<Imitation>,
    /// Where the piece may be dropped; none leaves that to the game.
    pub drops: Vec<DropArea>,
}

/// A way to begin a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Start {
    /// The first leg.
    pub leg: LegId,
    /// Whether only a piece that has not moved may begin so.
    pub initial: bool,
    /// The term that this came from.
    pub term: Span,
}

/// One step, repeated over empty cells within a range. It ends on the first piece that it meets.
///
/// The sets of contents never hold `ORIGIN`: the origin counts as `EMPTY` if `turned`, and
/// otherwise ends the walk.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Leg {
    /// The step.
    pub step: Step,
    /// How often it is taken.
    pub range: Range,
    /// How many steps at the start land on nothing and ignore the board. They count toward the range.
    pub skip: u16,
    /// What each step needs of the cells that it flies over.
    pub via: Option<Via>,
    /// The edges that this leg treats as joined.
    pub wrap: Wrap,
    /// What may stand where the leg ends, for the move to end there.
    pub stop: Contents,
    /// What may stand there, and stay, for the move to go on.
    pub pass: Contents,
    /// What may stand there, and be captured, for the move to go on.
    pub take: Contents,
    /// Whether a friend there makes the remaining legs in the mover's place.
    pub relay: bool,
    /// Whether a friend there lends the mover its moves.
    pub borrow: bool,
    /// Whether the move's last victim is put where this leg starts.
    pub unload: bool,
    /// Whether the cells that it passes over get en passant rights.
    pub trail: bool,
    /// Whether later legs ask how many steps this one took.
    pub measured: bool,
    /// Whether the move has turned by this leg. A crooked or circular ride does not count as turning.
    pub turned: bool,
    /// The legs that may follow.
    pub next: Vec<LegId>,
}

impl Leg {
    /// A single leap that neither ends a move nor goes on.
    pub fn new(step: Step) -> Leg {
        Leg {
            step,
            range: Range::ONE,
            skip: 0,
            via: None,
            wrap: Wrap::default(),
            stop: Contents::NONE,
            pass: Contents::NONE,
            take: Contents::NONE,
            relay: false,
            borrow: false,
            unload: false,
            trail: false,
            measured: false,
            turned: false,
            next: Vec::new(),
        }
    }
}

/// Where one step goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Step {
    /// By a vector.
    By(Vector),
    /// To any other cell.
    Anywhere,
}

/// How many steps a leg takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Range {
    /// The fewest, from 1.
    pub min: u16,
    /// The most, if there is a most.
    pub max: Option<u16>,
    /// A further bound that depends on the walk.
    pub bound: Bound,
}

impl Range {
    /// A single step.
    pub const ONE: Range = Range::up_to(1);
    /// Any number of steps.
    pub const UNLIMITED: Range = Range { min: 1, max: None, bound: Bound::None };

    /// From one to `max` steps.
    pub const fn up_to(max: u16) -> Range {
        Range { min: 1, max: Some(max), bound: Bound::None }
    }
}

/// A bound on a leg's steps that depends on the walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Bound {
    /// There is none.
    None,
    /// Exactly as many as the latest measured leg took.
    Same,
    /// All legs with this bound together take no more steps than lead from the origin to the last
    /// rank of the mover's half, or one step if that is more.
    Middle,
}

/// The cells that a lame or jumping step flies over.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Via {
    /// The paths, as offsets from where the step starts. One of them must be as `holds` says.
    pub paths: Vec<Vec<Vector>>,
    /// What each cell of the path must hold: `EMPTY` or `OCCUPIED`.
    pub holds: Contents,
}

/// Castling, in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Castle {
    /// One step toward the partner.
    pub toward: Vector,
    /// How many steps the mover takes.
    pub steps: u16,
    /// How many cells in from the corner the partner stands.
    pub inset: u16,
    /// Whether the mover must not have moved.
    pub initial: bool,
    /// The term that this came from.
    pub term: Span,
}

/// Where `@` lets a piece be dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DropArea {
    /// How many ranks are open, from the player's own back rank.
    pub ranks: u16,
    /// How many of the first of those are closed again.
    pub skip: u16,
    /// How many of its type close a file.
    pub per_file: Option<u16>,
    /// How many of its type close a colour of cells.
    pub per_colour: Option<u16>,
    /// How many of its type close the board.
    pub per_board: Option<u16>,
}

impl Motion {
    /// Adds another motion's moves to this one's.
    pub fn unite(&mut self, other: &Motion) {
        let base = self.legs.len();
        let moved = |leg: &Leg| Leg {
            next: leg.next.iter().map(|next| next + base).collect(),
            ..leg.clone()
        };
        self.legs.extend(other.legs.iter().map(moved));
        self.starts
            .extend(other.starts.iter().map(|start| Start { leg: start.leg + base, ..*start }));
        self.castles.extend(&other.castles);
        self.imitations.extend(&other.imitations);
        self.drops.extend(&other.drops);
    }
}
