//! The general parts from which every game's rules are built.

use alloc::{boxed::Box, string::String, vec::Vec};

use super::Zone;
use crate::{Cell, PieceType, Side};

/// What decides the legal moves, besides how the pieces move.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rules {
    /// Effects on the moves that match a pattern.
    pub rules: Vec<Rule>,
    /// Each way to castle.
    pub castlings: Vec<Castling>,
    /// Where captured pieces go.
    pub captured: Captured,
    /// What may be dropped from the hand, and where; at most one for a type and side.
    pub drops: Vec<DropRule>,
    /// When the side to move may pass. A pass is not tested for check.
    pub pass: Option<Condition>,
    /// Whether only captures are legal when there is a legal capture.
    pub must_capture: bool,
    /// Whether, after each move made while three or more sides are in, every side whose royal the
    /// side now to move attacks is out and its pieces leave the board, until none is attacked.
    /// With or without it, a royal need only be safe from the side that moves next.
    pub elimination: bool,
    /// The names of the counters, of which each side has its own.
    pub counters: Vec<String>,
}

/// An effect on the moves of one side that match a pattern.
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    /// The side that moves.
    pub side: Side,
    /// The types that move, as they are before the move.
    pub pieces: Vec<PieceType>,
    /// Where the move starts. A drop starts where it ends.
    pub from: Zone,
    /// Where the move ends.
    pub to: Zone,
    /// What else must hold.
    pub when: Condition,
    /// What follows.
    pub effect: Effect,
}

/// What a [`Rule`] does. `Forbid`, `Win` and `Count` see drops too; no rule sees a pass.
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// The move may also be made with the mover becoming another type.
    Promote {
        /// The new type.
        into: PieceType,
        /// Whether this uses up such a piece from the mover's hand.
        from_hand: bool,
    },
    /// The move may also be made with one other piece of the side promoting where it stands.
    PromoteOther {
        /// The type of that piece.
        piece: PieceType,
        /// Its new type.
        into: PieceType,
    },
    /// The move may not be made without a promotion. It still gives check.
    MustPromote,
    /// The move may not be made. It still gives check.
    Forbid,
    /// The mover may change places with a friend, as a move of its own.
    Swap {
        /// The friend's possible types.
        with: Vec<PieceType>,
        /// The mover's and the friend's possible cells, in rising order.
        pairs: Vec<(Cell, Cell)>,
    },
    /// The move wins the game.
    Win,
    /// The side's counter goes up by one. Any move of the side that no such rule matches sets it
    /// back to zero.
    Count {
        /// An index into [`Rules::counters`].
        counter: u8,
    },
}

/// A question about a move, and the position before it, from the mover's side.
#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    /// Each of these holds; true when there are none.
    All(Vec<Condition>),
    /// One of these holds.
    Any(Vec<Condition>),
    /// This does not hold.
    Not(Box<Condition>),
    /// This holds in the position after the move. It does not nest.
    After(Box<Condition>),
    /// The move captures.
    Captures,
    /// The move promotes a piece.
    Promotes,
    /// The move is a drop.
    Drops,
    /// The piece on the move's first cell has not moved.
    Unmoved,
    /// The piece on the move's first cell is attacked by the next side.
    FromAttacked,
    /// The piece on the move's last cell is attacked by the next side.
    ToAttacked,
    /// The mover's side is in check.
    InCheck,
    /// The move checks the next side.
    Checks,
    /// The move checks the next side, which has no legal reply. Replies are not asked this again.
    Mates,
    /// The side has no other legal move. It holds only in the condition for passing.
    Stuck,
    /// There are enough of some pieces.
    Count(Count),
    /// The side's counter has reached a value.
    Counter {
        /// An index into [`Rules::counters`].
        counter: u8,
        /// The value.
        at_least: u16,
    },
    /// At least this many sides are still in.
    SidesIn(u8),
}

impl Condition {
    /// The condition that always holds.
    pub const ALWAYS: Condition = Condition::All(Vec::new());

    /// Whether `test` holds for this condition or any inside it.
    pub fn mentions(&self, test: &dyn Fn(&Condition) -> bool) -> bool {
        test(self)
            || match self {
                Condition::All(parts) | Condition::Any(parts) => {
                    parts.iter().any(|part| part.mentions(test))
                }
                Condition::Not(inner) | Condition::After(inner) => inner.mentions(test),
                _ => false,
            }
    }
}

/// A test on a number of pieces.
#[derive(Clone, Debug, PartialEq)]
pub struct Count {
    /// Whose pieces count.
    pub whose: Whose,
    /// The types that count.
    pub pieces: Vec<PieceType>,
    /// The cells on which they count.
    pub zone: Zone,
    /// Whether those in hand count too.
    pub in_hand: bool,
    /// The number to reach.
    pub at_least: u16,
}

/// Sides, as the mover sees them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whose {
    /// The mover's.
    Own,
    /// All the others.
    Foes,
}

/// One way to castle. The partner is any unmoved friend on its cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Castling {
    /// The side that castles.
    pub side: Side,
    /// The type that castles.
    pub piece: PieceType,
    /// Whether it must not have moved.
    pub unmoved: bool,
    /// Where it stands.
    pub from: Cell,
    /// Where it goes.
    pub to: Cell,
    /// Where the partner stands.
    pub partner_from: Cell,
    /// Where the partner goes.
    pub partner_to: Cell,
    /// The cells that must be empty.
    pub empty: Zone,
    /// The cells between `from` and `to`, on which a royal must not be attacked either.
    pub crossed: Zone,
    /// The letter for this partner in FEN's castling field.
    pub right: char,
}

/// Where captured pieces go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Captured {
    /// They leave the game.
    #[default]
    Vanish,
    /// To their owner's hand.
    ToOwner,
    /// To the captor's hand.
    ToCaptor,
}

/// Where a side may drop a type.
#[derive(Clone, Debug, PartialEq)]
pub struct DropRule {
    /// The side.
    pub side: Side,
    /// The type.
    pub piece: PieceType,
    /// The cells, when empty.
    pub to: Zone,
    /// Parts of the board that close when they hold enough of the type.
    pub limits: Vec<DropLimit>,
}

/// A part of the board, such as a file, that takes only so many of a side's pieces of one type.
#[derive(Clone, Debug, PartialEq)]
pub struct DropLimit {
    /// The cells.
    pub zone: Zone,
    /// The number that closes them.
    pub most: u16,
}

/// The types that a piece may not capture or hop over. A banned piece still blocks.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bans {
    /// Foes that it may not capture.
    pub capture_foes: Vec<PieceType>,
    /// Friends that it may not capture.
    pub capture_friends: Vec<PieceType>,
    /// Foes that it may not hop over.
    pub hop_foes: Vec<PieceType>,
    /// Friends that it may not hop over.
    pub hop_friends: Vec<PieceType>,
}
