//! Where a piece gets to on a crowded board, and how often, from its move graph.

use betza_runtime::data::{Action, Contents, GameData, Node, NodeId};
use betza_runtime::{Cell, Piece};

/// The share of the cells that hold a piece, half of them friends.
const CROWD: f32 = 0.3;
/// A route that is open more seldom than this is not followed.
const RARE: f32 = 0.01;
/// The most nodes that are followed from one cell, so that no piece takes long.
pub(super) const MOST_NODES: usize = 2048;
/// The part of a move's worth that lies in its power to capture.
const CAPTURING: f32 = 2.0 / 3.0;

/// A cell that a piece gets to, with the chances that it could move there and capture there.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub cell: Cell,
    pub moves: f32,
    pub captures: f32,
}

impl Target {
    pub fn power(&self) -> f32 {
        (1.0 - CAPTURING) * self.moves + CAPTURING * self.captures
    }
}

/// The targets of one piece, from each cell.
pub(super) struct Mobility(Vec<Vec<Target>>);

impl Mobility {
    pub fn from(&self, cell: Cell) -> &[Target] {
        &self.0[cell.index()]
    }

    /// The number of cells that the piece commands from one, on average.
    pub fn power(&self, cell: Cell) -> f32 {
        self.from(cell).iter().map(Target::power).sum()
    }

    /// Which cells the piece gets to from some, in any number of the moves that pass a test.
    pub fn flood(&self, mut open: Vec<Cell>, takes: impl Fn(&Target) -> bool) -> Vec<Cell> {
        let (mut seen, mut next) = (vec![false; self.0.len()], 0);
        open.iter().for_each(|cell| seen[cell.index()] = true);
        while let Some(&cell) = open.get(next) {
            let targets = self.from(cell).iter().filter(|&it| takes(it)).map(|it| it.cell);
            open.extend(targets.filter(|to| !std::mem::replace(&mut seen[to.index()], true)));
            next += 1;
        }
        open
    }

    /// For each cell, the fewest moves to one of some cells.
    pub fn distances(&self, goals: &[Cell]) -> Vec<u8> {
        let mut sources = vec![Vec::new(); self.0.len()];
        for (from, targets) in (0..).map(Cell).zip(&self.0) {
            let quiet = targets.iter().filter(|it| it.moves > 0.0);
            quiet.for_each(|it| sources[it.cell.index()].push(from));
        }
        super::map::distances(&sources, goals)
    }
}

/// Walks the graph with chances in place of pieces.
pub(super) struct Walker<'a> {
    data: &'a GameData,
    /// The chance of getting to each node, which is 0 between walks.
    chances: Vec<f32>,
    /// Likewise the chances of moving to and of capturing on each cell.
    found: Vec<[f32; 2]>,
}

impl<'a> Walker<'a> {
    pub fn new(data: &'a GameData) -> Walker<'a> {
        let (chances, found) =
            (vec![0.0; data.graph.nodes.len()], vec![[0.0; 2]; data.cells.len()]);
        Walker { data, chances, found }
    }

    pub fn mobility(&mut self, piece: Piece) -> Mobility {
        let Walker { data, .. } = *self;
        let program = data.pieces[piece.kind.index()].moves[piece.side.index()].moved;
        let cells = (0..data.cells.len() as u16).map(Cell);
        Mobility(cells.map(|cell| self.walk(cell, data.graph.entries(program, cell))).collect())
    }

    fn walk(&mut self, origin: Cell, entries: &[NodeId]) -> Vec<Target> {
        let (graph, mut open, mut next) = (&self.data.graph, entries.to_vec(), 0);
        open.iter().for_each(|&id| self.chances[id as usize] = 1.0);
        while let Some(&id) = open.get(next) {
            next += 1;
            let (node, chance) = (graph.node(id), self.chances[id as usize]);
            let ends = [node.stop.meets(Contents::EMPTY), captures_at(node)];
            for (found, ends) in self.found[node.cell.index()].iter_mut().zip(ends) {
                *found = either(*found, if ends && node.cell != origin { chance } else { 0.0 });
            }
            let onward = chance * passes(node, origin);
            if onward >= RARE && open.len() < MOST_NODES {
                for &later in graph.run(node.next) {
                    let known = &mut self.chances[later as usize];
                    open.extend((*known == 0.0).then_some(later));
                    *known = either(*known, onward);
                }
            }
        }
        let target = |id: NodeId| {
            self.chances[id as usize] = 0.0;
            let cell = graph.node(id).cell;
            let [moves, captures] = std::mem::take(&mut self.found[cell.index()]);
            (moves + captures > 0.0).then_some(Target { cell, moves, captures })
        };
        open.into_iter().filter_map(target).collect()
    }
}

/// Whether a foe on a node's cell can be captured, by stopping there or on the way.
pub(super) fn captures_at(node: &Node) -> bool {
    node.stop.meets(Contents::FOE) || node.action == Action::Capture && node.go.meets(Contents::FOE)
}

/// The chance that a node's cell lets a walk go on.
fn passes(node: &Node, origin: Cell) -> f32 {
    let shares: &[_] = match node.cell == origin {
        true => &[(Contents::ORIGIN, 1.0)],
        false => &[
            (Contents::EMPTY, 1.0 - CROWD),
            (Contents::FRIEND, CROWD / 2.0),
            (Contents::FOE, CROWD / 2.0),
        ],
    };
    shares.iter().filter(|it| node.go.meets(it.0)).map(|it| it.1).sum()
}

fn either(one: f32, other: f32) -> f32 {
    one + other - one * other
}
