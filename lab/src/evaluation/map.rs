//! How far apart cells are. A compiled game has no geometry, so this is told from its pieces' steps.

use std::sync::OnceLock;

use betza_runtime::Cell;
use betza_runtime::data::{GameData, NodeId};

use super::set::{Set, set};

/// The distance to a cell that cannot be reached.
pub(super) const FAR: u8 = u8::MAX;
/// So many cells are enough to find a board's centre.
const LANDMARKS: usize = 128;

pub(super) struct Map {
    neighbours: Vec<Vec<Cell>>,
    /// The distances from each cell, once they are asked for.
    rows: Vec<OnceLock<Vec<u8>>>,
}

impl Map {
    /// Neighbours are the first cells of slides and lame leaps, and those of a royal's moves. Where
    /// there are none, any leap will do.
    pub fn new(data: &GameData) -> Map {
        let graph = &data.graph;
        let mut neighbours = vec![Vec::new(); data.cells.len()];
        for (cell, near) in (0..).map(Cell).zip(&mut neighbours) {
            for any_leap in [false, true] {
                for piece in &data.pieces {
                    let is_step =
                        |&&id: &&NodeId| any_leap || piece.royal || graph.node(id).next.len > 0;
                    let firsts = piece.moves.iter().flat_map(|it| graph.entries(it.moved, cell));
                    near.extend(firsts.filter(is_step).map(|&id| graph.node(id).cell));
                }
                if !near.is_empty() {
                    break;
                }
            }
            near.sort_unstable();
            near.dedup();
            near.shrink_to_fit();
        }
        Map { rows: vec![OnceLock::new(); neighbours.len()], neighbours }
    }

    /// The cells that are one and two steps from one.
    pub fn rings(&self, cell: Cell) -> [Set; 2] {
        let at = |steps| (0..).map(Cell).zip(self.from(cell)).filter(move |it| *it.1 == steps);
        [1, 2].map(|steps| set(at(steps).map(|it| it.0)))
    }

    /// The steps from a cell to each.
    pub fn from(&self, cell: Cell) -> &[u8] {
        self.rows[cell.index()].get_or_init(|| self.nearest(&[cell]))
    }

    /// The steps from the nearest of some cells to each.
    pub fn nearest(&self, cells: &[Cell]) -> Vec<u8> {
        distances(&self.neighbours, cells)
    }

    /// For each cell, 1 at the centre and 0 in the furthest corner.
    pub fn centrality(&self) -> Vec<f32> {
        let cells = self.neighbours.len();
        let mut sums = vec![0.0; cells];
        // An odd stride visits each file of most boards.
        for landmark in (0..cells).step_by((cells / LANDMARKS) | 1) {
            let row = self.nearest(&[Cell(landmark as u16)]);
            sums.iter_mut().zip(row).for_each(|(sum, steps)| *sum += f32::from(steps.min(64)));
        }
        let least = sums.iter().copied().fold(f32::MAX, f32::min);
        let most = sums.iter().copied().fold(0.0, f32::max);
        sums.iter().map(|sum| (most - sum) / (most - least).max(most / 8.0).max(1.0)).collect()
    }
}

/// The fewest links from one of some cells to each.
pub(super) fn distances(links: &[Vec<Cell>], starts: &[Cell]) -> Vec<u8> {
    let (mut steps, mut open, mut next) = (vec![FAR; links.len()], starts.to_vec(), 0);
    starts.iter().for_each(|cell| steps[cell.index()] = 0);
    while let Some(&cell) = open.get(next) {
        next += 1;
        for &linked in &links[cell.index()] {
            if steps[linked.index()] == FAR {
                steps[linked.index()] = (steps[cell.index()] + 1).min(FAR - 1);
                open.push(linked);
            }
        }
    }
    steps
}
