//! The glued edges of a picture.

use betza_compiler::board::{self, Board, Frame, Glue, Pose, Topology, Vector, Wrap};
use betza_dsl::Order;
use betza_runtime::Cell;

use super::units::{Point, meet};
use super::{Seam, Tile};

/// An edge of a cell at which a step goes round the board.
pub(super) struct Border {
    pub cell: Cell,
    /// Its number among the lattice's edges.
    pub edge: usize,
    /// 0 for the files, and 1 for the ranks.
    pub pair: usize,
    /// Whether it is at the last file or rank.
    is_last: bool,
    /// Whether it runs against its axis, as the second edge of a Möbius strip does.
    pub is_reversed: bool,
}

/// How the files and the ranks are glued.
pub(super) fn glue(board: &Board) -> [board::Seam; 2] {
    let glue = match board.topology() {
        Topology::Lattice(glue) => *glue,
        Topology::Graph(_) => Glue::default(),
    };
    [glue.files, glue.ranks]
}

/// The line of a legend for a pair of edges.
pub(super) fn caption(board: &Board, pair: usize) -> String {
    let turn = if glue(board)[pair] == board::Seam::Flipped { ", with a flip" } else { "" };
    format!("the first {} is glued to the last{turn}", ["file", "rank"][pair])
}

/// The glued edges of some cells, in their order along each edge of the board.
pub(super) fn borders(board: &Board, cells: &[Cell]) -> Vec<Border> {
    let (glue, (low, high), edges) = (glue(board), board.bounds(), board.lattice().edges());
    let mut borders = Vec::new();
    for &cell in cells.iter().filter(|_| glue != [board::Seam::Open; 2]) {
        for (edge, &step) in edges.iter().enumerate() {
            let to = board.place(cell) + step;
            let beyond = [(to.x < low.x, to.x > high.x), (to.y < low.y, to.y > high.y)];
            let Some(pair) = beyond.iter().position(|it| it.0 || it.1) else { continue };
            let from = Pose { cell, frame: Frame::IDENTITY };
            if board.step(from, step, Wrap::default()).next().is_some() {
                let is_last = beyond[pair].1;
                let is_reversed = is_last && glue[pair] == board::Seam::Flipped;
                borders.push(Border { cell, edge, pair, is_last, is_reversed });
            }
        }
    }
    borders.order_by_key(|border| {
        let Vector { x, y, z } = board.place(border.cell) * 2 + edges[border.edge];
        let along = if border.pair == 0 { 2 * y + x } else { x };
        (border.pair, border.is_last, z, if border.is_reversed { -along } else { along })
    });
    borders
}

/// The borders as lines. `side` gives the corners along one, clockwise round its cell.
pub(super) fn lines(
    board: &Board,
    borders: &[Border],
    side: &dyn Fn(&Border) -> Vec<Point>,
) -> Vec<Seam> {
    let mut seams: Vec<Seam> = Vec::new();
    let mut previous = None;
    for border in borders {
        let mut line = side(border);
        // Clockwise, the first file's edge runs up the ranks, and the last rank's along the files.
        if (border.is_last != (border.pair == 1)) != border.is_reversed {
            line.reverse();
        }
        let Some(&start) = line.first() else { continue };
        let is_same_edge = previous.replace((border.pair, border.is_last)) == previous;
        match seams.last_mut().filter(|it| is_same_edge && meet(it.line[it.line.len() - 1], start))
        {
            Some(seam) => seam.line.extend(&line[1..]),
            None => seams.push(Seam { line, pair: border.pair }),
        }
    }
    seams.iter_mut().for_each(straighten);
    // Edges that are drawn touching, as those of rings are, show by themselves that they meet.
    let touches = |seam: &Seam| {
        let is_alike = |other: &&Seam| {
            other.line.len() == seam.line.len()
                && other.line.iter().zip(&seam.line).all(|(&a, &b)| meet(a, b))
        };
        board.layout.is_some() && seams.iter().filter(is_alike).count() > 1
    };
    seams.iter().filter(|seam| !touches(seam)).cloned().collect()
}

/// Leaves out the points at which a line does not bend.
fn straighten(seam: &mut Seam) {
    let line = std::mem::take(&mut seam.line);
    for (at, &b) in line.iter().enumerate() {
        let is_idle = seam.line.last().zip(line.get(at + 1)).is_some_and(|(a, c)| {
            ((b.0 - a.0) * (c.1 - b.1) - (b.1 - a.1) * (c.0 - b.0)).abs() < 1e-6
        });
        seam.line.extend((!is_idle).then_some(b));
    }
}

/// The side of a polygon that lies opposite those that it shares with another, clockwise. A layout
/// does not say which of its sides is which edge.
pub(super) fn far_side(tile: &Tile, neighbour: &Tile) -> Vec<Point> {
    let (mut corners, count) = (tile.corners.clone(), tile.corners.len());
    let turn = |at: usize| {
        let (a, b) = (tile.corners[at], tile.corners[(at + 1) % count]);
        a.0 * b.1 - a.1 * b.0
    };
    if (0..count).map(turn).sum::<f64>() < 0.0 {
        corners.reverse();
    }
    let is_shared = |at: &usize| neighbour.corners.iter().any(|&it| meet(it, corners[at % count]));
    let first = (0..count).find(|at| is_shared(at) && !is_shared(&(at + count - 1)));
    let shared = first.into_iter().flat_map(|first| (first..).take_while(is_shared));
    let side = Vec::from_iter(shared.map(|at| corners[(at + count / 2) % count]));
    if side.len() > 1 { side } else { Vec::new() }
}
