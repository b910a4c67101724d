//! What the move graph and the rules say of one man.

use betza_runtime::data::{Action, Contents, GameData, Graph, Node, NodeId, PieceMoves};
use betza_runtime::{Cell, Piece};
use rustc_hash::FxHashMap;

use super::home::Home;
use super::nodes::reached;
use super::rules;

/// A man with more paths than this from one cell is left to the runtime, which visits each node once.
const PATHS: f64 = 20_000.0;

pub(super) struct Profile {
    pub man: Piece,
    pub home: Home,
    programs: PieceMoves,
    /// Its nodes, each after those that it leads to; none if they have a cycle.
    pub order: Option<Vec<NodeId>>,
    /// Whether it only passes, hops and captures foes, by few paths and under plain rules.
    pub is_plain: bool,
    /// For each origin, the cells on which it may leave en passant rights, and on which it may use
    /// them. A man that never does has no list.
    pub trails: Vec<Vec<Cell>>,
    pub passers: Vec<Vec<Cell>>,
    /// Its average number of moves on an empty board. A plain man's are counted once for each path.
    pub moves: f64,
}

impl Profile {
    pub fn of(data: &GameData, man: Piece, is_confined: bool) -> Profile {
        let (graph, cells) = (&data.graph, data.cells.len());
        let home = Home::of(data, man, is_confined);
        let programs = data.pieces[man.kind.index()].moves[man.side.index()];
        let origins = || (0..cells as u16).map(|cell| entries(graph, programs, &home, Cell(cell)));
        let (nodes, has_cycle) = reached(graph, &Vec::from_iter(origins().flatten().copied()));
        let any = |test: &dyn Fn(&Node) -> bool| nodes.iter().any(|&id| test(graph.node(id)));
        let is_odd = any(&|node| match node.action {
            Action::Pass | Action::Hop | Action::Trail => node.stop.meets(Contents::FRIEND),
            Action::Capture => (node.stop | node.go).meets(Contents::FRIEND),
            Action::Unload | Action::Relay | Action::Borrow => true,
        });
        let cells_with = |test: &dyn Fn(&Node) -> bool| {
            let found = |entries| {
                let nodes = reached(graph, entries).0.into_iter().map(|id| graph.node(id));
                nodes.filter(|node| test(node)).map(|node| node.cell).collect()
            };
            if any(test) { origins().map(found).collect() } else { Vec::new() }
        };
        // For each node: all paths from it, and those that end on an empty board.
        let mut paths = FxHashMap::<NodeId, [f64; 2]>::default();
        let sum = |paths: &FxHashMap<_, [f64; 2]>, next: &[NodeId]| {
            [0, 1].map(|it| next.iter().filter_map(|id| Some(paths.get(id)?[it])).sum::<f64>())
        };
        for &id in &nodes {
            let (node, one) = (graph.node(id), |it: Contents| f64::from(it.meets(Contents::EMPTY)));
            let [all, quiet] = sum(&paths, graph.run(node.next));
            paths.insert(
                id,
                [all.min(PATHS) + 1.0, one(node.stop) + one(node.go) * quiet.min(PATHS)],
            );
        }
        let is_plain = !has_cycle
            && !is_odd
            && origins().all(|entries| sum(&paths, entries)[0] < PATHS)
            && rules::of_man(data, man).all(|rule| rules::is_plain(data, rule));
        let moves = origins().map(|it| sum(&paths, it)[1]).sum::<f64>() / cells as f64;
        Profile {
            man,
            programs,
            is_plain,
            trails: cells_with(&|node| node.action == Action::Trail),
            passers: cells_with(&|node| (node.stop | node.go).meets(Contents::PASSED)),
            moves: if is_plain { moves } else { moves.min(cells as f64) },
            order: (!has_cycle).then_some(nodes),
            home,
        }
    }

    /// Its first nodes from a cell.
    pub fn entries<'a>(&self, graph: &'a Graph, origin: Cell) -> &'a [NodeId] {
        entries(graph, self.programs, &self.home, origin)
    }
}

fn entries<'a>(graph: &'a Graph, programs: PieceMoves, home: &Home, origin: Cell) -> &'a [NodeId] {
    let is_unmoved = home.unmoved.binary_search(&origin).is_ok();
    graph.entries(if is_unmoved { programs.unmoved } else { programs.moved }, origin)
}
