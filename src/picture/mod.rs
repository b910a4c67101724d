//! A board with pieces and moves on it. Cells go by name. Later releases may add to the words that
//! a field can hold.

mod artwork;
mod mark;

use betza_analysis::draw::{self, Role};
use betza_dsl::Diagnostics;
use serde::Serialize;

pub use self::artwork::{Artwork, Stroke};
use self::mark::mode;
pub use self::mark::{Mark, Waypoint};
use crate::answer::{Answer, Error};
use crate::finding::Texts;

/// `x` to the right and `y` down, with neighbouring cells one unit apart.
pub type Point = [f64; 2];

/// A board, or a part of one: as data for a program that draws it, and as text or SVG.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Picture {
    /// What it shows.
    pub title: String,
    /// Its width and height.
    pub size: Point,
    /// Whether the board has a layout of its own, and so no labels beside it.
    pub has_layout: bool,
    /// The cells.
    pub tiles: Vec<Tile>,
    /// The names of files, ranks and levels.
    pub labels: Vec<Label>,
    /// The pieces.
    pub figures: Vec<Figure>,
    /// The moves of the piece whose role is `mover`.
    pub marks: Vec<Mark>,
    /// What to draw on the cells that the moves touch.
    pub symbols: Vec<Symbol>,
    /// What a picture cannot show, a line each.
    pub notes: Vec<String>,
    /// The glued edges, unless a layout draws them touching.
    pub seams: Vec<Seam>,
    #[serde(skip)]
    drawn: draw::Picture,
    #[serde(skip)]
    offset: Option<usize>,
}

/// A glued edge, or a stretch of one between holes.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Seam {
    /// Its corners. The two edges of a pair are glued start to start.
    pub line: Vec<Point>,
    /// 0 if it joins the first file to the last, and 1 for the ranks.
    pub pair: usize,
}

/// A cell.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Tile {
    /// Its name.
    pub name: String,
    /// Its polygon.
    pub corners: Vec<Point>,
    /// Its middle.
    pub centre: Point,
    /// Its colour, from 0 for the darkest.
    pub shade: usize,
    /// Its level on a cubic board, from 0.
    pub level: usize,
}

/// A name beside the board.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Label {
    /// The name.
    pub text: String,
    /// Its middle.
    pub centre: Point,
}

/// A piece on a cell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Figure {
    /// Where it stands.
    pub cell: String,
    /// `mover`, `friend`, `foe`, `royal`, a game's `piece`, one that is `neutral` and so no side's,
    /// or a cell that a foe has just `passed`.
    pub role: &'static str,
    /// The number of its side.
    pub side: u8,
    /// Its type's ID, if it has a type.
    pub id: String,
    /// The number of its type, if it has a type or is the `mover`.
    pub kind: Option<u16>,
    /// The name of its side's colour, or `grey` if it is neutral.
    pub colour: &'static str,
}

/// The sign of the plainest move to a cell, or over it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Symbol {
    /// The cell.
    pub cell: String,
    /// `path`, `leap`, `hop`, `clear` or `victim`.
    pub sign: &'static str,
    /// As in a [`Mark`], if a move ends here.
    pub mode: Option<&'static str>,
    /// Whether only a piece that has not moved can make that move.
    pub initial: bool,
    /// Its line in a legend.
    pub caption: String,
}

impl Picture {
    /// Terms count from `offset`, and are left out without one.
    pub(crate) fn new(drawn: draw::Picture, offset: Option<usize>) -> Picture {
        let tile = |tile: &draw::Tile| Tile {
            name: tile.name.clone(),
            corners: tile.corners.iter().copied().map(point).collect(),
            centre: point(tile.centre),
            shade: tile.shade,
            level: tile.level,
        };
        let label =
            |label: &draw::Label| Label { text: label.text.clone(), centre: point(label.centre) };
        let figure = |figure: &draw::Figure| Figure {
            cell: drawn.cell_name(figure.cell).to_owned(),
            role: role(figure.role),
            side: figure.side.0,
            id: figure.id.clone(),
            kind: figure.kind.map(|kind| kind.0),
            colour: figure.colour_name(),
        };
        let symbol = |sign: draw::Sign| Symbol {
            cell: drawn.cell_name(sign.cell).to_owned(),
            sign: sign.name,
            mode: sign.mode.map(mode),
            initial: sign.initial,
            caption: sign.caption,
        };
        let seam = |seam: &draw::Seam| Seam {
            line: seam.line.iter().copied().map(point).collect(),
            pair: seam.pair,
        };
        let marks = drawn.marks.iter().filter(|mark| drawn.tile(mark.to).is_some());
        Picture {
            title: drawn.title.clone(),
            size: point(drawn.size),
            has_layout: drawn.has_layout,
            tiles: drawn.tiles.iter().map(tile).collect(),
            labels: drawn.labels.iter().filter(|_| !drawn.has_layout).map(label).collect(),
            figures: drawn.shown_figures().map(figure).collect(),
            marks: marks.map(|mark| Mark::new(mark, &drawn, offset)).collect(),
            symbols: drawn.signs().into_iter().map(symbol).collect(),
            notes: drawn.notes.clone(),
            seams: drawn.seams.iter().map(seam).collect(),
            drawn,
            offset,
        }
    }

    /// The board turned round, as the player opposite sees it.
    #[must_use]
    pub fn flipped(self) -> Picture {
        Picture::new(self.drawn.flipped(), self.offset)
    }

    /// Only the cells of a range such as `a1..d4`, with the pieces on them and the moves to them.
    ///
    /// ```
    /// use betza::{PieceType, Scene, Source};
    ///
    /// let knight = Source::piece("N", "8x8").load().into_result()?;
    /// let corner = knight.draw(PieceType(0), &Scene::at("a1"))?.cropped("a1..c2")?;
    /// assert_eq!(corner.without_caption().to_text(), " 2  .  . [*]\n 1  @  .  .\n    a  b  c\n");
    /// # Ok::<(), betza::Error>(())
    /// ```
    ///
    /// # Errors
    /// If that is no range of the board, or the picture shows none of it.
    pub fn cropped(self, range: &str) -> Result<Picture, Error> {
        let mut faults = Diagnostics::default();
        let drawn = self.drawn.cropped(range).map_err(|fault| faults.push(fault)).ok();
        let drawn = Answer::new(drawn, faults, &Texts::of_field("crop", range)).into_result()?;
        Ok(Picture::new(drawn, self.offset))
    }

    /// The board alone, with no legend and no notes.
    #[must_use]
    pub fn without_caption(self) -> Picture {
        Picture::new(self.drawn.without_caption(), self.offset)
    }

    /// With letters on discs in the place of figures, in SVG.
    #[must_use]
    pub fn with_letters(self) -> Picture {
        Picture::new(self.drawn.with_letters(), self.offset)
    }

    /// The board as it was drawn, with a legend and the notes, in plain text.
    pub fn to_text(&self) -> String {
        self.drawn.to_text(false)
    }

    /// The same with ANSI colours, which add the cells' shades.
    pub fn to_ansi(&self) -> String {
        self.drawn.to_text(true)
    }

    /// The same as an SVG document.
    pub fn to_svg(&self) -> String {
        self.drawn.to_svg()
    }
}

fn point((x, y): draw::Point) -> Point {
    [x, y].map(|length| (length * 1000.0).round() / 1000.0)
}

fn role(role: Role) -> &'static str {
    match role {
        Role::Mover => "mover",
        Role::Friend => "friend",
        Role::Foe => "foe",
        Role::Royal => "royal",
        Role::Passed => "passed",
        Role::Piece => "piece",
        Role::Neutral => "neutral",
    }
}
