//! A picture as SVG, with no scripts, styles or fonts of its own to load.

mod caption;
mod markup;
mod pieces;
mod signs;

use std::collections::{BTreeMap, BTreeSet};

use betza_compiler::board::Lattice;
use betza_dsl::Gather;
use betza_runtime::Cell;

use self::caption::caption;
use self::markup::{CELL, PAPER, PATH, centred, escape, moved, pixels};
use self::pieces::Pieces;
use self::signs::{seam, symbol};
use super::units::{pair, tenths};
use super::{Gait, Passage, Picture, Tile};

/// Pixels around everything, and the least width of a caption.
const MARGIN: f64 = 14.0;
const NARROWEST: f64 = 330.0;

const SHADES: [&str; 3] = ["#d5bf9a", "#f6edda", "#e7d7b8"];
const EDGE: &str = "#8d7752";
const FAINT: &str = "#6b6254";

impl Picture {
    /// A whole SVG document: the board, a legend and the notes.
    pub fn to_svg(&self) -> String {
        let board_width = self.size.0 * CELL;
        let width = if self.view.is_bare { board_width } else { board_width.max(NARROWEST) };
        let mut pieces = Pieces::new(self);
        let seams = self.seams.iter().map(seam).collect();
        let board = [self.board(), seams, self.paths(), self.contents(&mut pieces)].concat();
        let (footer, footer_height) = match self.view.is_bare {
            true => (String::new(), 0.0),
            false => caption(self, &mut pieces, width),
        };
        let top = MARGIN + self.size.1 * CELL;
        let (full_width, full_height) =
            ((width + 2.0 * MARGIN).ceil(), (top + footer_height + MARGIN).ceil());
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{full_width}\" height=\"{full_height}\" \
             viewBox=\"0 0 {full_width} {full_height}\" role=\"img\" \
             font-family=\"Helvetica, Arial, 'Liberation Sans', sans-serif\" stroke-linejoin=\"round\" \
             stroke-linecap=\"round\">\n<title>{}</title>\n\
             <rect width=\"100%\" height=\"100%\" rx=\"8\" fill=\"{PAPER}\"/>\n{}{}{}</svg>\n",
            escape(&self.title),
            pieces.definitions(),
            moved((MARGIN + (width - board_width) / 2.0, MARGIN), &format!("\n{board}")),
            moved((MARGIN, top), &format!("\n{footer}")),
        )
    }

    fn board(&self) -> String {
        let all: String = self.tiles.iter().map(outline).collect();
        // The cells cover the inner half of this stroke, which leaves a frame of any shape.
        let mut svg =
            format!("<path d=\"{all}\" fill=\"none\" stroke=\"{EDGE}\" stroke-width=\"4\"/>\n");
        for (shade, colour) in SHADES.iter().enumerate() {
            let tiles: String =
                self.tiles.iter().filter(|tile| tile.shade == shade).map(outline).collect();
            if !tiles.is_empty() {
                let edge = if self.has_layout { EDGE } else { SHADES[0] };
                svg += &format!(
                    "<path d=\"{tiles}\" fill=\"{colour}\" stroke=\"{edge}\" stroke-width=\"0.6\"/>\n"
                );
            }
        }
        if self.has_layout {
            let taken: BTreeSet<_> = self
                .symbols()
                .into_keys()
                .chain(self.figures.iter().map(|figure| figure.cell))
                .into_set();
            let free = self.tiles.iter().filter(|tile| !taken.contains(&tile.cell));
            svg.extend(free.map(|tile| centred(pixels(tile.centre), 10.0, EDGE, &tile.name)));
        } else {
            svg.extend(
                self.labels
                    .iter()
                    .map(|label| centred(pixels(label.centre), 13.0, FAINT, &label.text)),
            );
        }
        svg
    }

    /// Lines along the paths, and an arc over each piece that is hopped.
    fn paths(&self) -> String {
        let Some(mover) = self.mover() else { return String::new() };
        let mut strokes: BTreeSet<(Cell, Cell, Option<Cell>)> = BTreeSet::new();
        for mark in self.marks.iter().filter(|mark| mark.gait != Gait::Leap) {
            for path in mark.paths.iter().filter(|path| !path.is_empty()) {
                let (mut from, mut over) = (mover.cell, None);
                for (cell, passage) in
                    path.iter().map(|at| (at.cell, at.passage)).chain([(mark.to, Passage::Clear)])
                {
                    if passage == Passage::Screen && over.is_none() {
                        over = Some(cell);
                    } else {
                        strokes.insert((from, cell, over.take()));
                        from = cell;
                    }
                }
            }
        }
        let strokes: String = strokes
            .into_iter()
            .filter_map(|(from, to, over)| self.stroke(from, to, over))
            .collect();
        if strokes.is_empty() {
            return strokes;
        }
        format!(
            "<path d=\"{strokes}\" fill=\"none\" stroke=\"{PATH}\" stroke-width=\"2.4\" opacity=\"0.62\"/>\n"
        )
    }

    fn stroke(&self, from: Cell, to: Cell, over: Option<Cell>) -> Option<String> {
        let (from, to) = (self.tile(from)?, self.tile(to)?);
        let (a, b) = (pixels(from.centre), pixels(to.centre));
        let (across, down) = (b.0 - a.0, b.1 - a.1);
        let whole = pixels(self.view.whole);
        // A line across a seam, or to another level, would point at cells that it never passes.
        let is_far = across.abs() > 0.62 * whole.0 || down.abs() > 0.62 * whole.1;
        if from.level != to.level || is_far && over.is_none() {
            return None;
        }
        let Some(screen) = over.and_then(|cell| self.tile(cell)) else {
            return Some(format!("M{}L{}", pair(a), pair(b)));
        };
        let screen = pixels(screen.centre);
        let length = across.hypot(down).max(1.0);
        let is_straight = ((screen.0 - a.0) * down - (screen.1 - a.1) * across).abs() < length;
        let bow = (screen.0 + down / length * CELL, screen.1 - across / length * CELL);
        Some(match is_straight {
            true => format!("M{}Q{} {}", pair(a), pair(bow), pair(b)),
            false => format!("M{}L{}L{}", pair(a), pair(screen), pair(b)),
        })
    }

    fn contents(&self, pieces: &mut Pieces) -> String {
        let symbols = self.symbols();
        let figures: BTreeMap<_, _> =
            self.figures.iter().map(|figure| (figure.cell, figure)).into_map();
        let cells = self.tiles.iter().filter_map(|tile| {
            let drawing = match (figures.get(&tile.cell), symbols.get(&tile.cell)) {
                (None, None) => return None,
                (None, Some(&one)) => symbol(one),
                (Some(piece), None) => pieces.draw(piece),
                (Some(piece), Some(&one)) => {
                    format!(
                        "{}<g transform=\"translate(13 -13) scale(0.85)\">{}</g>",
                        pieces.draw(piece),
                        symbol(one)
                    )
                }
            };
            // Cells of a layout may be narrower than a piece, and hexagons lack the corners.
            let most = if self.lattice == Lattice::Hex { 0.9 } else { 1.0 };
            let scale = (room(tile) / 0.46).min(most);
            Some(match scale < 1.0 {
                true => moved(
                    pixels(tile.centre),
                    &format!("<g transform=\"scale({scale:.2})\">{drawing}</g>"),
                ),
                false => moved(pixels(tile.centre), &drawing),
            })
        });
        cells.collect()
    }
}

/// A cell's polygon. Most of a picture is these, so upright and level sides are written short.
fn outline(tile: &Tile) -> String {
    let corners = tile.corners.iter().map(|&corner| pixels(corner));
    let (mut path, mut last) = (String::new(), None);
    for (x, y) in corners.map(|(x, y)| (tenths(x), tenths(y))) {
        path += &match last.replace((x, y)) {
            None => format!("M{x} {y}"),
            Some(from) if from.0 == x => format!("V{y}"),
            Some(from) if from.1 == y => format!("H{x}"),
            Some(_) => format!("L{x} {y}"),
        };
    }
    path + "Z"
}

/// The distance from a cell's middle to its nearest edge.
fn room(tile: &Tile) -> f64 {
    let edges = tile.corners.iter().zip(tile.corners.iter().cycle().skip(1));
    let (x, y) = tile.centre;
    let distances = edges.map(|(a, b)| {
        ((b.0 - a.0) * (y - a.1) - (b.1 - a.1) * (x - a.0)).abs() / (b.0 - a.0).hypot(b.1 - a.1)
    });
    distances.fold(0.5, f64::min)
}
