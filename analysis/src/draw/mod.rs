//! Pictures of pieces and positions: as data, and as text, SVG or JSON.

mod artwork;
mod colour;
mod marks;
mod plan;
mod sample;
mod scenes;
mod seams;
mod signs;
mod sketch;
mod svg;
mod symbols;
mod text;
mod units;
mod view;

use betza_compiler::board::{Board, Lattice};
use betza_dsl::Span;
use betza_runtime::{Cell, PieceType, Side};

pub use self::artwork::{Artwork, Stroke, artwork};
pub use self::scenes::{legal_moves, piece, position, witness};
pub use self::signs::Sign;
pub(crate) use self::sketch::{sketch, sketch_in};
pub use self::units::{Point, Spot};
pub use crate::wrap::wrap;
pub use betza_dsl::text::printable;

/// A board, or a part of one, with pieces and moves on it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picture {
    /// What it shows.
    pub title: String,
    /// The pattern of the cells.
    pub lattice: Lattice,
    /// Whether the board has a layout of its own, so that the labels' places mean nothing.
    pub has_layout: bool,
    /// Its width and height.
    pub size: Point,
    /// The cells that are shown, in rising order.
    pub tiles: Vec<Tile>,
    /// The names of files, ranks and levels.
    pub labels: Vec<Label>,
    /// The pieces.
    pub figures: Vec<Figure>,
    /// The moves of the piece whose role is [`Role::Mover`].
    pub marks: Vec<Mark>,
    /// What a picture cannot show, a line each.
    pub notes: Vec<String>,
    /// The glued edges.
    pub seams: Vec<Seam>,
    /// The same in text.
    pub stitches: Vec<Stitch>,
    /// The drawing of each type. With none, pieces are drawn as letters.
    pub artwork: Vec<Artwork>,
    /// The types that one of the notes names, each with its part of that note.
    pub cast: Vec<(Figure, String)>,
    /// How it is looked at.
    pub view: View,
}

/// What it takes to lay a picture out anew.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct View {
    board: Option<Board>,
    is_labelled: bool,
    is_flipped: bool,
    /// Whether it has no legend.
    is_bare: bool,
    /// The picture's size before any crop.
    whole: Point,
}

/// A stretch of a glued edge. The two edges of a pair meet start to start.
#[derive(Clone, Debug, PartialEq)]
pub struct Seam {
    /// Its corners.
    pub line: Vec<Point>,
    /// 0 if it joins the first file to the last, and 1 for the ranks.
    pub pair: usize,
}

/// An arrow beside a cell with a glued edge, in text.
#[derive(Clone, Debug, PartialEq)]
pub struct Stitch {
    spot: Spot,
    arrow: char,
    pair: usize,
}

/// A cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Tile {
    /// Its number on the board.
    pub cell: Cell,
    /// Its name.
    pub name: String,
    /// Its polygon.
    pub corners: Vec<Point>,
    /// Its middle.
    pub centre: Point,
    /// Its place in text.
    pub spot: Spot,
    /// Its colour, from 0 for the darkest. Hex boards have three and others two.
    pub shade: usize,
    /// Its level, counted from the lowest.
    pub level: usize,
}

/// A name beside the board.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    /// The name.
    pub text: String,
    /// Its middle.
    pub centre: Point,
    /// Its place in text.
    pub spot: Spot,
}

/// A piece on a cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    /// Where it stands.
    pub cell: Cell,
    /// What it is in the picture.
    pub role: Role,
    /// Whose it is.
    pub side: Side,
    /// The number of its colour.
    pub colour: usize,
    /// Its type's ID, if it has a type.
    pub id: String,
    /// Its type, if it is drawn as one.
    pub kind: Option<PieceType>,
}

/// What a figure stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The piece whose moves are shown.
    Mover,
    /// Any piece of its side.
    Friend,
    /// Any other piece that is not royal.
    Foe,
    /// Another side's royal.
    Royal,
    /// No piece, but a cell that a foe has just passed.
    Passed,
    /// A piece of a game.
    Piece,
    /// A piece of a game that is no side's.
    Neutral,
}

/// A move, or a capture that would be possible if a foe stood on an empty cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    /// Where it ends.
    pub to: Cell,
    /// The pieces that it captures elsewhere.
    pub victims: Vec<Cell>,
    /// Whether it captures en passant.
    pub en_passant: bool,
    /// Where it puts its last victim.
    pub unload: Option<Cell>,
    /// The friend that makes the move in the piece's place.
    pub relay: Option<Cell>,
    /// Whether it can be made in this position.
    pub playable: bool,
    /// What it does on its last cell.
    pub mode: Mode,
    /// How it gets there, by the easiest of its paths.
    pub gait: Gait,
    /// Whether only a piece that has not moved can make it.
    pub initial: bool,
    /// Some of its shortest paths, each as the cells before the last.
    pub paths: Vec<Vec<Waypoint>>,
    /// The terms that give it.
    pub terms: Vec<Span>,
}

/// What a move may do on its last cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mode {
    /// Move there, or capture a foe there.
    Either,
    /// Move there without capturing.
    Quiet,
    /// Capture there.
    Capture,
}

/// How a move gets to its last cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gait {
    /// To a neighbour.
    Step,
    /// Further, and nothing can block it.
    Leap,
    /// Over cells that must be empty.
    Path,
    /// By way of a piece.
    Hop,
}

/// A cell that a move depends on before its last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Waypoint {
    /// The cell.
    pub cell: Cell,
    /// What happens there.
    pub passage: Passage,
}

/// What happens on a cell of a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passage {
    /// It is empty, and a piece there would block the path.
    Clear,
    /// The piece there is hopped over.
    Screen,
    /// The piece there is captured.
    Victim,
}

impl Figure {
    /// The name of its colour.
    pub fn colour_name(&self) -> &'static str {
        if self.role == Role::Neutral { "grey" } else { colour::NAMES[self.colour] }
    }
}

impl Picture {
    /// The tile of a cell, if it is shown.
    pub fn tile(&self, cell: Cell) -> Option<&Tile> {
        self.tiles.binary_search_by_key(&cell, |tile| tile.cell).ok().map(|at| &self.tiles[at])
    }

    /// The pieces on the cells that are shown.
    pub fn shown_figures(&self) -> impl Iterator<Item = &Figure> + Clone {
        self.figures.iter().filter(|figure| self.tile(figure.cell).is_some())
    }

    /// The name of a cell, shown or not.
    pub fn cell_name(&self, cell: Cell) -> &str {
        self.view.board.as_ref().map_or("", |board| board.name(cell))
    }

    /// The piece whose moves are shown.
    pub fn mover(&self) -> Option<&Figure> {
        self.figures.iter().find(|figure| figure.role == Role::Mover)
    }
}
