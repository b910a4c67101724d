//! Where the cells of a board go in a picture.

use std::collections::BTreeMap;
use std::f64::consts::PI;

use betza_compiler::board::{Board, Lattice, Seam, Vector};
use betza_runtime::Cell;

use super::seams::{self, Border};
use super::{Label, Picture, Point, Spot, Stitch, Tile, View};

/// The columns of cells that fit a terminal, which decide how many levels stand side by side.
const COLUMNS: i32 = 26;

/// A picture of these cells of a board, with nothing on them.
pub(super) fn empty(board: &Board, cells: &[Cell], labelled: bool) -> Picture {
    let view = View { board: Some(board.clone()), is_labelled: labelled, ..View::default() };
    let picture = laid_out(board, cells, &view);
    Picture { view: View { whole: picture.size, ..view }, ..picture }
}

pub(super) fn laid_out(board: &Board, cells: &[Cell], view: &View) -> Picture {
    let grid = Grid::new(board, cells, view.is_flipped);
    let borders = seams::borders(board, cells);
    to_corner(Picture {
        lattice: board.lattice(),
        has_layout: board.layout.is_some(),
        tiles: cells.iter().map(|&cell| grid.tile(board, cell)).collect(),
        labels: if view.is_labelled { grid.labels(board, cells) } else { Vec::new() },
        seams: seams::lines(board, &borders, &|border| grid.side(board, border)),
        stitches: borders.iter().filter_map(|border| grid.stitch(board, border)).collect(),
        ..Picture::default()
    })
}

/// The levels of a board, laid side by side in one plane.
struct Grid {
    lattice: Lattice,
    low: Vector,
    high: Vector,
    levels_across: i32,
    /// -1 if the board is turned round, and else 1.
    turn: i32,
}

impl Grid {
    fn new(board: &Board, cells: &[Cell], is_flipped: bool) -> Grid {
        let turn = if is_flipped { -1 } else { 1 };
        let bound = |pick: fn(i32, i32) -> i32| {
            let along = |axis: fn(Vector) -> i32| {
                cells
                    .iter()
                    .map(|&cell| axis(turned(board.place(cell), turn)))
                    .reduce(pick)
                    .unwrap_or(0)
            };
            Vector { x: along(|v| v.x), y: along(|v| v.y), z: along(|v| v.z) }
        };
        let (low, high) = (bound(i32::min), bound(i32::max));
        let levels = (high.z - low.z + 1) as u32;
        let rows = levels.div_ceil((COLUMNS / (high.x - low.x + 3)).max(1) as u32);
        let levels_across = levels.div_ceil(rows) as i32;
        Grid { lattice: board.lattice(), low, high, levels_across, turn }
    }

    /// Where a turned place goes; it may lie one step outside the cells.
    fn locate(&self, place: Vector) -> (Point, Spot) {
        let (size, level) = (self.high - self.low, place.z - self.low.z);
        let column = place.x - self.low.x + 1 + level % self.levels_across * (size.x + 3);
        let down = self.high.y - place.y + 1 + level / self.levels_across * (size.y + 4);
        let (x, y) = self.lattice.point(Vector::new(column, -down));
        let row = if self.lattice == Lattice::Hex { 2 * down + size.x + 2 - column } else { down };
        ((x, -y), (column as usize + 1, row as usize))
    }

    fn tile(&self, board: &Board, cell: Cell) -> Tile {
        let place = board.place(cell);
        let (mut centre, spot) = self.locate(turned(place, self.turn));
        let mut corners = self.corners(centre);
        if let Some(outline) = board.layout.as_ref().and_then(|layout| layout.get(cell.index())) {
            let turn = f64::from(self.turn);
            corners = outline.corners.iter().map(|&(x, y)| (turn * x, -turn * y)).collect();
            let count = corners.len().max(1) as f64;
            centre = corners
                .iter()
                .fold((0.0, 0.0), |sum, at| (sum.0 + at.0 / count, sum.1 + at.1 / count));
        }
        let (shade, level) = (self.lattice.colour(place), (place.z - self.low.z) as usize);
        Tile { cell, name: board.name(cell).to_owned(), corners, centre, spot, shade, level }
    }

    fn corners(&self, (x, y): Point) -> Vec<Point> {
        let sides = self.lattice.edges().len();
        let angle = 2.0 * PI / sides as f64;
        let radius = 0.5 / (angle / 2.0).cos();
        let angles = (0..sides).map(|corner| (corner as f64 + 0.5) * angle);
        angles.map(|angle| (x + radius * angle.sin(), y - radius * angle.cos())).collect()
    }

    /// The corners along a glued edge, clockwise round its cell.
    fn side(&self, board: &Board, border: &Border) -> Vec<Point> {
        let (tile, edges) = (self.tile(board, border.cell), self.lattice.edges());
        if board.layout.is_some() {
            let inner = board.cell_at(board.place(border.cell) - edges[border.edge]);
            return inner.map_or(Vec::new(), |it| seams::far_side(&tile, &self.tile(board, it)));
        }
        let count = edges.len();
        let last = border.edge + if self.turn < 0 { count / 2 } else { count };
        vec![tile.corners[(last - 1) % count], tile.corners[last % count]]
    }

    /// Only squares leave room for an arrow in text.
    fn stitch(&self, board: &Board, border: &Border) -> Option<Stitch> {
        let &Border { cell, edge, pair, is_reversed, .. } = border;
        let beyond = turned(board.place(cell) + self.lattice.edges()[edge], self.turn);
        let arrow = [['^', 'v'], ['>', '<']][pair][usize::from(is_reversed != (self.turn < 0))];
        (self.lattice == Lattice::Square).then(|| Stitch {
            spot: self.locate(beyond).1,
            arrow,
            pair,
        })
    }

    /// A name for each level, file and rank whose cells all have it in theirs.
    fn labels(&self, board: &Board, cells: &[Cell]) -> Vec<Label> {
        let hex = self.lattice == Lattice::Hex;
        let mut names: BTreeMap<Vector, Vec<&str>> = BTreeMap::new();
        let shown = |place| {
            let cell = board.cell_at(turned(place, self.turn));
            cell.is_some_and(|cell| cells.binary_search(&cell).is_ok())
        };
        for &cell in cells {
            let place = turned(board.place(cell), self.turn);
            let [level, file, rank] = parts(board.name(cell), self.lattice);
            let mut add = |at: Vector, name| names.entry(at).or_default().push(name);
            if hex {
                // Ranks bend, so each is named at its upper left end. That turns with the board.
                let beyond = [
                    (Vector::new(0, -1) * self.turn, file),
                    (Vector::new(-1, 1) * self.turn, rank),
                ];
                let open = beyond.into_iter().filter(|&(step, _)| !shown(place + step));
                open.for_each(|(step, name)| add(place + step, name));
            } else {
                add(Vector { y: self.low.y - 1, ..place }, file);
                add(Vector { x: self.low.x - 1, ..place }, rank);
                add(
                    Vector {
                        x: (self.low.x + self.high.x).div_euclid(2),
                        y: self.high.y + 1,
                        ..place
                    },
                    level,
                );
            }
        }
        let shared =
            names.into_iter().filter(|(_, names)| names.iter().all(|name| *name == names[0]));
        let labels = shared.filter(|(_, names)| !names[0].is_empty()).map(|(place, names)| {
            let (centre, mut spot) = self.locate(place);
            // In text, the arrows of a glued edge come between.
            if self.lattice == Lattice::Square {
                let [files, ranks] = seams::glue(board).map(|seam| seam != Seam::Open);
                spot.0 -= usize::from(files && place.x < self.low.x);
                spot.1 += usize::from(ranks && place.y < self.low.y);
            }
            Label { text: names[0].to_owned(), centre, spot }
        });
        labels.collect()
    }
}

fn turned(place: Vector, turn: i32) -> Vector {
    Vector { z: place.z, ..place * turn }
}

/// The level, the file and the rank in a cell's name.
fn parts(name: &str, lattice: Lattice) -> [&str; 3] {
    let letters = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let file = match lattice {
        Lattice::Cubic => letters.trim_start_matches(char::is_uppercase),
        _ => letters,
    };
    [&letters[..letters.len() - file.len()], file, &name[letters.len()..]]
}

/// Moves a picture so that it starts at (0,0), and measures it.
fn to_corner(mut picture: Picture) -> Picture {
    /// The room that a label takes around its middle.
    const LABEL: f64 = 0.2;
    let labels = picture.labels.iter().filter(|_| !picture.has_layout).flat_map(|label| {
        [-LABEL, LABEL].map(|room| (label.centre.0 + room, label.centre.1 + room))
    });
    let points: Vec<Point> =
        picture.tiles.iter().flat_map(|tile| tile.corners.clone()).chain(labels).collect();
    let bound = |pick: fn(f64, f64) -> f64| {
        points.iter().copied().reduce(|a, b| (pick(a.0, b.0), pick(a.1, b.1))).unwrap_or_default()
    };
    let (low, high) = (bound(f64::min), bound(f64::max));
    let spots = picture
        .tiles
        .iter()
        .map(|tile| tile.spot)
        .chain(picture.labels.iter().map(|label| label.spot))
        .chain(picture.stitches.iter().map(|stitch| stitch.spot));
    let first = spots.reduce(|a, b| (a.0.min(b.0), a.1.min(b.1))).unwrap_or_default();
    let shift = |point: &mut Point| *point = (point.0 - low.0, point.1 - low.1);
    let shift_spot = |spot: &mut Spot| *spot = (spot.0 - first.0, spot.1 - first.1);
    for tile in &mut picture.tiles {
        tile.corners.iter_mut().chain([&mut tile.centre]).for_each(shift);
        shift_spot(&mut tile.spot);
    }
    for label in &mut picture.labels {
        shift(&mut label.centre);
        shift_spot(&mut label.spot);
    }
    picture.seams.iter_mut().flat_map(|seam| &mut seam.line).for_each(shift);
    picture.stitches.iter_mut().for_each(|stitch| shift_spot(&mut stitch.spot));
    Picture { size: (high.0 - low.0, high.1 - low.1), ..picture }
}
