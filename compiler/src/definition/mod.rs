//! A game as its author defined it, with its geometry. Every reader makes one of these.

pub mod figures;

use betza_dsl::Span;
use betza_runtime::data::{Bans, Setup, Zone};
use betza_runtime::{Cell, PieceType, Side};

use self::figures::Look;
use crate::board::{Board, Frame, Lattice};
use crate::motion::Motion;
use crate::rule_book::RuleBook;
use crate::shuffle::Shuffle;

/// A game before it is bound to its board.
#[derive(Clone, Debug)]
pub struct Definition {
    /// The game's name.
    pub name: String,
    /// Where it is defined.
    pub span: Span,
    /// The board.
    pub board: Board,
    /// The players, in the order of play.
    pub sides: Vec<SideDefinition>,
    /// The piece types, indexed by [`PieceType`].
    pub pieces: Vec<PieceDefinition>,
    /// The rules. Compiling adds the castlings that `O` asks for, narrows drops as `@` asks, and
    /// adds the rules for `no_dead_ends`.
    pub rules: RuleBook,
    /// The start position, as it is listed.
    pub start: Setup,
    /// How that may be dealt anew.
    pub shuffle: Shuffle,
    /// Whether left and right change places in the castling of every side but the first.
    pub castle_flip: bool,
    /// Whether a piece may not move or be dropped, unpromoted, where it could never move again.
    /// A type that can move from no cell is exempt.
    pub no_dead_ends: bool,
    /// The sections of a variants.ini that it was read from.
    pub lineage: Option<Lineage>,
}

/// A section of a variants.ini, with its ancestors.
#[derive(Clone, Debug)]
pub struct Lineage {
    /// The built-in variant that they start from.
    pub parent: Option<String>,
    /// The known keys of each, and their values, from the eldest.
    pub sections: Vec<Vec<(&'static str, String)>>,
}

/// A player.
#[derive(Clone, Debug, PartialEq)]
pub struct SideDefinition {
    /// The player's name.
    pub name: String,
    /// Which way the player faces.
    pub frame: Frame,
    /// Parts of the board where the player faces another way.
    pub frames: Vec<(Zone, Frame)>,
    /// Whether the side may ignore check until it is down to its last royal.
    pub spare_royals: bool,
}

/// A type of piece.
#[derive(Clone, Debug, Default)]
pub struct PieceDefinition {
    /// Its name in words.
    pub name: String,
    /// Its label in moves, and the source of its FEN symbols.
    pub id: String,
    /// Its label in SAN, if one is given. A pawn's is empty.
    pub san: Option<String>,
    /// How it is drawn, if its author says.
    pub look: Option<Look>,
    /// Where it is defined.
    pub span: Span,
    /// Whether it must be kept out of check.
    pub royal: bool,
    /// Whether it is the promoted twin of another type with its ID, which FEN marks with `~`.
    pub marked: bool,
    /// The type that goes to a hand when it is captured, in a game with hands.
    pub captured_as: Option<PieceType>,
    /// The types that it may not capture or hop over.
    pub bans: Bans,
    /// Its moves, which are the union of these.
    pub moves: Vec<Moves>,
}

/// A motion, and where each side may use it.
#[derive(Clone, Debug, Default)]
pub struct Moves {
    /// The string as it was written, in its own dialect.
    pub text: String,
    /// Where it was written.
    pub span: Span,
    /// What it means.
    pub motion: Motion,
    /// The limits for each side; empty if no side has any.
    pub confinements: Vec<Confinement>,
}

/// Where a motion may be used. It limits attacks as it does moves.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Confinement {
    /// The cells on which a move may start. With none, the side does not have the motion.
    pub from: Option<Zone>,
    /// The cells on which it may end.
    pub to: Option<Zone>,
    /// The cells on which each of its steps may land.
    pub within: Option<Zone>,
}

impl Confinement {
    /// Whether a move may start on a cell.
    pub fn starts(&self, cell: Cell) -> bool {
        allows(&self.from, cell)
    }

    /// Whether a move may end on a cell.
    pub fn ends(&self, cell: Cell) -> bool {
        allows(&self.to, cell)
    }

    /// Whether a step may land on a cell.
    pub fn lands(&self, cell: Cell) -> bool {
        allows(&self.within, cell)
    }
}

fn allows(zone: &Option<Zone>, cell: Cell) -> bool {
    zone.as_ref().is_none_or(|zone| zone.binary_search(&cell).is_ok())
}

impl Definition {
    /// White and Black on a board, with no pieces and no rules.
    pub fn new(name: impl Into<String>, span: Span, board: Board) -> Definition {
        Definition {
            name: name.into(),
            span,
            sides: SideDefinition::pair(board.lattice()),
            board,
            pieces: Vec::new(),
            rules: RuleBook::default(),
            start: Setup::default(),
            shuffle: Shuffle::default(),
            castle_flip: false,
            no_dead_ends: false,
            lineage: None,
        }
    }

    /// A game with one type of piece, and an empty board.
    pub fn of_piece(moves: Moves, board: Board) -> Definition {
        let mut definition = Definition::new("piece", moves.span, board);
        let (name, span) = (moves.text.clone(), moves.span);
        definition.pieces.push(PieceDefinition {
            name,
            id: "X".to_owned(),
            span,
            moves: vec![moves],
            ..Default::default()
        });
        definition
    }

    /// Every side.
    pub fn side_ids(&self) -> impl Iterator<Item = Side> + Clone + use<> {
        (0..self.sides.len() as u8).map(Side)
    }

    /// Every piece type.
    pub fn piece_types(&self) -> impl Iterator<Item = PieceType> + Clone + use<> {
        (0..self.pieces.len() as u16).map(PieceType)
    }
}

impl SideDefinition {
    /// A player who faces one way everywhere.
    pub fn new(name: impl Into<String>, frame: Frame) -> SideDefinition {
        SideDefinition { name: name.into(), frame, frames: Vec::new(), spare_royals: false }
    }

    /// White and Black, facing each other.
    pub fn pair(lattice: Lattice) -> Vec<SideDefinition> {
        vec![
            SideDefinition::new("white", Frame::IDENTITY),
            SideDefinition::new("black", lattice.opposite()),
        ]
    }

    /// Which way the player faces on a cell.
    pub fn frame_at(&self, cell: Cell) -> Frame {
        let special = self.frames.iter().find(|(zone, _)| zone.binary_search(&cell).is_ok());
        special.map_or(self.frame, |(_, frame)| *frame)
    }
}

impl Moves {
    /// The limits for one side.
    pub fn confinement(&self, side: Side) -> &Confinement {
        static FREE: Confinement = Confinement { from: None, to: None, within: None };
        self.confinements.get(side.index()).unwrap_or(&FREE)
    }
}
