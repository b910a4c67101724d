//! What a `.betza` file says, with the place of each part.

#![expect(missing_docs, reason = "fields are named after the words of the language")]

mod conditions;
mod expect;
mod positions;
mod rules;

pub use conditions::*;
pub use expect::*;
pub use positions::*;
pub use rules::*;

use crate::Span;

/// A file.
#[derive(Clone, Debug, Default)]
pub struct File {
    pub statements: Vec<Spanned<Statement>>,
}

/// A part of a file, and its place.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Spanned<T> {
    pub value: T,
    pub span: Span,
}

/// A name, with its quotes and escapes resolved.
pub type Word = Spanned<String>;

/// A whole number. One that does not fit is `u64::MAX`.
pub type Number = Spanned<u64>;

/// A line of a file, or a block.
#[derive(Clone, Debug)]
pub enum Statement {
    Game {
        name: Word,
        parents: Vec<Word>,
    },
    Import(Vec<Word>),
    WithoutPieces(Vec<Word>),
    Without(Word),
    Board(Board),
    Side {
        name: Word,
        facing: Spanned<Compass>,
        zone: Option<Zone>,
    },
    Symmetry(Symmetry),
    Zone {
        name: Word,
        sides: Vec<Word>,
        zone: Zone,
    },
    Condition {
        name: Word,
        condition: Condition,
    },
    Group {
        name: Word,
        pieces: Pieces,
    },
    Piece(Piece),
    SetupFen(Word),
    Setup {
        sides: Vec<Word>,
        items: Vec<Spanned<SetupItem>>,
    },
    Royal(Pieces),
    SpareRoyals(Vec<Word>),
    Promote(Promote),
    ForbidDeadEnds,
    Forbid(Pattern),
    Win(Pattern),
    Count {
        counter: Word,
        moves: Pattern,
    },
    Swap {
        moves: Pattern,
        with: Pieces,
        by: Option<Motion>,
    },
    Confine {
        pieces: Pieces,
        zone: Zone,
        sides: Vec<Word>,
    },
    Ban(Ban),
    Captures {
        to_captor: bool,
        except: Vec<Word>,
    },
    Demote {
        pieces: Pieces,
        to: Pieces,
        respectively: bool,
    },
    Drop(Drop),
    Pass(Pattern),
    MustCapture,
    Elimination,
    Castle(Castle),
    MirrorCastling,
    Ending(Ending),
    Insufficient(Option<Pieces>),
    CannotWin(Pattern),
    Counting(Counting),
    ResetClock(Pattern),
    Check(Danger, Pattern),
    Freeze(Pattern),
    Must(Pattern),
    /// Moves that a side may make only so often in a game.
    Rationed(Number, Pattern),
    Affect(Affect),
    Add {
        counter: Word,
        amount: Spanned<i64>,
        moves: Pattern,
    },
    Counters(Vec<Word>),
    Again(Pattern),
    DropAs {
        moves: Pattern,
        into: Pieces,
        respectively: bool,
    },
    Supply(Pieces),
    Place(Box<Placing>),
    Neutral(Pieces),
    Label(Pieces, Word),
    /// How some pieces are drawn: one word, or two figures.
    Figure(Pieces, Vec<Word>),
    Team(Vec<Word>),
    Partners {
        pieces: Option<Pieces>,
        sides: Vec<Word>,
    },
    Shuffle(Shuffle),
    Deal {
        number: Number,
        is_seed: bool,
    },
    Fen {
        habit: Habit,
        sides: Vec<Word>,
    },
    Expect(Expect),
    Either(Box<Either>),
    /// A statement that could not be read, and its first words.
    Faulty(Vec<String>),
}

/// A statement with two readings, between which only the game's names decide.
#[derive(Clone, Debug)]
pub struct Either {
    /// The words that are names in one reading, and keywords in the other.
    pub words: Vec<String>,
    pub as_names: Statement,
    pub as_keywords: Statement,
}

/// A `board` statement.
#[derive(Clone, Debug)]
pub struct Board {
    pub name: Word,
    pub items: Vec<Spanned<BoardItem>>,
    /// Whether a line of its block could not be read.
    pub faulty: bool,
}

/// A line of a `board` block.
#[derive(Clone, Debug)]
pub enum BoardItem {
    Axis(Axis, Vec<Range>),
    CellsAt(Vec<Word>, Vec<Spanned<f64>>),
    Cells(Zone),
    Holes(Zone),
    Glue { axis: Axis, flipped: bool },
    Link(Edges, Edges),
    Cut(Edges),
    Rings,
    Draw(Range, Vec<(f64, f64)>),
}

/// One of the three ways in which cells are lined up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    Files,
    Ranks,
    Levels,
}

/// The same edge of some cells.
#[derive(Clone, Debug)]
pub struct Edges {
    pub cells: Vec<Range>,
    pub edge: Spanned<Compass>,
}

/// A direction on the board, with north up the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compass {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

/// How the first side's cells become the other sides'.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    Mirror,
    Rotate,
    None,
}

/// One name, or `first..last`.
#[derive(Clone, Debug)]
pub struct Range {
    pub first: Word,
    pub last: Option<Word>,
}

impl Range {
    /// Where it is written.
    pub fn span(&self) -> Span {
        self.last.as_ref().map_or(self.first.span, |last| self.first.span.to(last.span))
    }
}

/// A set of cells.
pub type Zone = Spanned<Area>;

/// The ways to write a set of cells.
#[derive(Clone, Debug)]
pub enum Area {
    /// A cell, a range of cells, or a named zone.
    Range(Range),
    Lines(Axis, Vec<Range>),
    FirstRanks(u64),
    LastRanks(u64),
    Half,
    Everywhere,
    StartOf(Word),
    Enemy(Box<Zone>),
    Outside(Box<Zone>),
    Union(Vec<Zone>),
    Overlap(Vec<Zone>),
    /// The first, less the others.
    Except(Vec<Zone>),
}

/// A `piece` statement.
#[derive(Clone, Debug)]
pub struct Piece {
    pub id: Option<Word>,
    pub name: Word,
    /// `None` if the piece takes the moves that already go by its name.
    pub terms: Option<Vec<Term>>,
}

/// A part of a piece's moves, and where it may be used.
#[derive(Clone, Debug)]
pub struct Term {
    pub motion: Motion,
    pub limits: Vec<(Limit, Zone)>,
    pub sides: Vec<Word>,
}

/// Moves, written out or named.
#[derive(Clone, Debug)]
pub enum Motion {
    /// A Betza string or a piece's name.
    Bare(Word),
    Named(Word),
    MovesAs(Word),
    CapturesAs(Word),
}

/// What a zone limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    From,
    To,
    Within,
    Through,
}

/// A list of piece types.
#[derive(Clone, Debug, Default)]
pub struct Pieces {
    /// Empty for `any piece`.
    pub names: Vec<Word>,
    pub except: Vec<Word>,
    /// The word `lost`.
    pub lost: Option<Span>,
    pub span: Span,
}

/// A line of a `setup` block.
#[derive(Clone, Debug)]
pub enum SetupItem {
    /// Pieces and cells, which only the game's names tell apart.
    Placements(Vec<Zone>),
    Fen(Word),
    Hand(Vec<(Option<Number>, Word)>),
    Empty(Zone),
    Moved(Zone),
    Turn(Word),
    Counter(Word, Number),
}
