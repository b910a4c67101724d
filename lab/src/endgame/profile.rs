//! What the move graph and the rules say of one man.

use betza_runtime::data::{Action, Contents, GameData, Graph, Node, NodeId, PieceMoves};
use betza_runtime::{Cell, Piece};
use rustc_hash::FxHashMap;

use super::home::Home;
use super::{nodes, rules};

/// A man with more paths than this from one cell is left to the runtime, which visits each node once.
const PATHS: f64 = 20_000.0;

pub(super) struct Profile {
    pub man: Piece,
    pub home: Home,
    programs: PieceMoves,
    /// Whether some walk of its graph can go round and round.
    pub has_cycle: bool,
    /// Whether it only passes, hops and captures foes, by few paths and under plain rules.
    pub is_plain: bool,
    /// For each origin, the cells on which it may leave en passant rights, and on which it may use
    /// them. Each list ends with the last origin that has any.
    pub trails: Vec<Vec<Cell>>,
    pub passers: Vec<Vec<Cell>>,
    /// Its average number of moves on an empty board. A plain man's are counted once for each path.
    pub moves: f64,
}

impl Profile {
    pub fn of(data: &GameData, man: Piece, is_confined: bool) -> Profile {
        let mut profile = Profile {
            man,
            home: Home::of(data, man, is_confined),
            programs: data.pieces[man.kind.index()].moves[man.side.index()],
            has_cycle: false,
            is_plain: rules::of_man(data, man).all(|rule| rules::is_plain(data, rule)),
            trails: Vec::new(),
            passers: Vec::new(),
            moves: 0.0,
        };
        let cells = data.cells.len();
        (0..cells as u16).for_each(|origin| profile.add_walk(&data.graph, Cell(origin)));
        profile.moves /= cells as f64;
        if !profile.is_plain {
            profile.moves = profile.moves.min(cells as f64);
        }
        profile
    }

    /// Its first nodes from a cell.
    pub fn entries<'a>(&self, graph: &'a Graph, origin: Cell) -> &'a [NodeId] {
        let is_unmoved = self.home.unmoved.binary_search(&origin).is_ok();
        graph.entries(if is_unmoved { self.programs.unmoved } else { self.programs.moved }, origin)
    }

    fn add_walk(&mut self, graph: &Graph, origin: Cell) {
        let entries = self.entries(graph, origin);
        let (order, has_cycle) = nodes::reached(graph, entries, origin);
        // For each node: all paths from it, and those that end on an empty board.
        let mut paths = FxHashMap::<NodeId, [f64; 2]>::default();
        let sum = |paths: &FxHashMap<_, [f64; 2]>, next: &[NodeId]| {
            let found = next.iter().filter_map(|id| paths.get(id));
            found.fold([0.0; 2], |sum, it| [0, 1].map(|at| PATHS.min(sum[at] + it[at])))
        };
        for id in order {
            let (node, one) = (graph.node(id), |it: Contents| f64::from(it.meets(Contents::EMPTY)));
            let [all, quiet] = sum(&paths, nodes::after(graph, node, origin));
            paths.insert(id, [all + 1.0, one(node.stop) + one(node.go) * quiet]);
            self.is_plain &= !is_odd(node);
            let is_passer = (node.stop | node.go).meets(Contents::PASSED);
            let lists =
                [(&mut self.trails, node.action == Action::Trail), (&mut self.passers, is_passer)];
            for (list, _) in lists.into_iter().filter(|it| it.1) {
                list.resize(origin.index() + 1, Vec::new());
                list[origin.index()].push(node.cell);
            }
        }
        let [all, quiet] = sum(&paths, entries);
        self.has_cycle |= has_cycle;
        self.is_plain &= !has_cycle && all < PATHS;
        self.moves += quiet;
    }
}

fn is_odd(node: &Node) -> bool {
    match node.action {
        Action::Pass | Action::Hop | Action::Trail => node.stop.meets(Contents::FRIEND),
        Action::Capture => (node.stop | node.go).meets(Contents::FRIEND),
        Action::Unload | Action::Relay | Action::Borrow => true,
    }
}
