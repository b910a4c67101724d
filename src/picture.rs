//! A board with pieces and moves on it. Cells go by name. Later releases may add to the words that
//! a field can hold.

use betza_analysis::draw::{self, Gait, Mode, Passage, Role};
use betza_dsl::Diagnostics;
use serde::Serialize;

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

/// How a type of piece is drawn, around (0,0) in a cell of 48 units.
/// [`Definition::artwork`](crate::Definition::artwork) gives each type's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Artwork {
    /// A figure such as `knight`, a pair such as `camel + rook`, `emblem` or `letters`. Types that
    /// share one differ by marks.
    pub name: String,
    /// Its paths, from the back.
    pub strokes: Vec<Stroke>,
    /// The text to write over them, if it is drawn as letters.
    pub letters: Option<String>,
}

/// An SVG path, with round joins and ends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Stroke {
    /// Its data.
    pub path: String,
    /// A `body` has the side's colour and a dark outline 1.5 wide. A `line` is 1.3 wide and `ink` is
    /// filled, both in a colour that contrasts with the side's. A `mark` is red with a white outline 1 wide.
    pub paint: &'static str,
    /// Its SVG transform, which scales those widths too.
    pub transform: Option<String>,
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

/// A move, or a capture that would be possible if a foe stood on an empty cell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Mark {
    /// Where it ends.
    pub to: String,
    /// The pieces that it captures elsewhere.
    pub victims: Vec<String>,
    /// Whether it captures en passant.
    pub en_passant: bool,
    /// Where it puts its last victim.
    pub unload: Option<String>,
    /// The friend that makes the move in the piece's place.
    pub relay: Option<String>,
    /// Whether it can be made in this position.
    pub playable: bool,
    /// What it may do on its last cell: `quiet`, `capture` or `either`.
    pub mode: &'static str,
    /// How it gets there: `step`, `leap`, `path` or `hop`.
    pub gait: &'static str,
    /// Whether only a piece that has not moved can make it.
    pub initial: bool,
    /// Some of its shortest paths, each as the cells before the last.
    pub paths: Vec<Vec<Waypoint>>,
    /// Where the terms that give it start and end in the string, in bytes. A game's have none.
    pub terms: Vec<[usize; 2]>,
}

/// A cell that a move depends on before its last.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Waypoint {
    /// The cell.
    pub cell: String,
    /// What it must hold: it is `clear`, or has a `screen` or a `victim`.
    pub passage: &'static str,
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
            cell: name(&drawn, figure.cell),
            role: role(figure.role),
            side: figure.side.0,
            id: figure.id.clone(),
            kind: figure.kind.map(|kind| kind.0),
            colour: figure.colour_name(),
        };
        let symbol = |sign: draw::Sign| Symbol {
            cell: name(&drawn, sign.cell),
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

impl Artwork {
    pub(crate) fn new(drawn: draw::Artwork) -> Artwork {
        let stroke = |draw::Stroke { path, paint, transform }| Stroke { path, paint, transform };
        let strokes = drawn.strokes.into_iter().map(stroke).collect();
        Artwork { name: drawn.name, strokes, letters: drawn.letters }
    }
}

impl Mark {
    fn new(mark: &draw::Mark, drawn: &draw::Picture, offset: Option<usize>) -> Mark {
        let name = |cell| name(drawn, cell);
        let waypoint = |point: &draw::Waypoint| Waypoint {
            cell: name(point.cell),
            passage: match point.passage {
                Passage::Clear => "clear",
                Passage::Screen => "screen",
                Passage::Victim => "victim",
            },
        };
        let term =
            |term: &betza_dsl::Span| Some([term.start.checked_sub(offset?)?, term.end - offset?]);
        Mark {
            to: name(mark.to),
            victims: mark.victims.iter().copied().map(name).collect(),
            en_passant: mark.en_passant,
            unload: mark.unload.map(name),
            relay: mark.relay.map(name),
            playable: mark.playable,
            mode: mode(mark.mode),
            gait: match mark.gait {
                Gait::Step => "step",
                Gait::Leap => "leap",
                Gait::Path => "path",
                Gait::Hop => "hop",
            },
            initial: mark.initial,
            paths: mark.paths.iter().map(|path| path.iter().map(waypoint).collect()).collect(),
            terms: mark.terms.iter().filter_map(term).collect(),
        }
    }
}

fn name(drawn: &draw::Picture, cell: betza_runtime::Cell) -> String {
    drawn.cell_name(cell).to_owned()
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

fn mode(mode: Mode) -> &'static str {
    match mode {
        Mode::Either => "either",
        Mode::Quiet => "quiet",
        Mode::Capture => "capture",
    }
}
