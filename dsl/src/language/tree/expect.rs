//! Expectations.

use super::{Motion, Number, Spanned, Word, Zone};

/// An `expect` statement.
#[derive(Clone, Debug)]
pub enum Expect {
    Perft { position: Position, depth: Number, nodes: Number },
    Line(Position, Vec<Played>, Vec<Spanned<Standing<Word>>>),
    Moves(Position, Spanned<Vec<Played>>),
    Piece(Motion, Claim),
    Endgame(Word, Vec<Spanned<EndgameClaim>>),
}

/// What is claimed of an ending.
#[derive(Clone, Debug)]
pub enum EndgameClaim {
    Forced,
    NeedsHelp,
    Impossible,
    Positions(Number),
    Wins(Number),
    /// The wins among the positions, as it is written: `5.6%`.
    Share(Word),
    Longest(Number),
    Mates(Number),
}

/// The position that an expectation is about.
#[derive(Clone, Debug)]
pub struct Position {
    pub fen: Option<Word>,
    pub after: Vec<Played>,
}

/// A move, and what is claimed of it.
#[derive(Clone, Debug)]
pub struct Played {
    pub text: Word,
    pub remark: Option<Spanned<Remark>>,
}

/// What is claimed of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remark {
    Check,
    NoCheck,
    Mate,
    Illegal,
}

/// What is claimed of the position at the end of a line, with sides of some type.
#[derive(Clone, Debug)]
pub enum Standing<Side> {
    GoesOn,
    NoClaim,
    /// A result, or one that could be claimed. A draw has no winners.
    Decided {
        is_claim: bool,
        winners: Vec<Side>,
        reason: Option<Word>,
    },
    Material {
        sides: Vec<Side>,
        suffices: bool,
    },
}

/// What is claimed of a piece.
#[derive(Clone, Debug)]
pub enum Claim {
    ReachesCount(Scene, Number),
    ReachesCells(Scene, Zone),
    Paths { exist: bool, paths: Vec<Word> },
    Bindings(Number),
    ReturnsInMultiples(Number),
    ChangesColour,
    KeepsColour,
}

/// A piece's cell, and what stands round it.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub at: Word,
    pub friends: Vec<Zone>,
    pub foes: Vec<Zone>,
    pub unmoved: bool,
    pub side: Option<Word>,
}
