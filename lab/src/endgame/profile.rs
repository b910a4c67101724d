//! What the move graph and the rules say of one man.

use betza_runtime::data::{Action, Contents, GameData, Graph, NodeId, ProgramId};
use betza_runtime::{Cell, Piece};
use rustc_hash::FxHashMap;

use super::rules;

/// A man with more paths than this from one cell is left to the runtime, which visits each node once.
const PATHS: f64 = 20_000.0;

pub(super) struct Profile {
    pub man: Piece,
    pub program: ProgramId,
    /// The cells on which it may stand, in rising order.
    pub home: Vec<Cell>,
    /// Its nodes, each after those that it leads to; none if they have a cycle.
    pub order: Option<Vec<NodeId>>,
    /// Whether it only passes, hops and captures foes, by few paths and under plain rules.
    pub is_plain: bool,
    pub leaves_trail: bool,
    pub takes_passer: bool,
    /// Its average number of moves on an empty board. A plain man's are counted once for each path.
    pub moves: f64,
}

impl Profile {
    pub fn of(data: &GameData, man: Piece, is_confined: bool) -> Profile {
        let (graph, cells) = (&data.graph, data.cells.len());
        let program = data.pieces[man.kind.index()].moves[man.side.index()].moved;
        let origins = || (0..cells as u16).map(|cell| graph.entries(program, Cell(cell)));
        let (nodes, has_cycle) = reached(graph, &Vec::from_iter(origins().flatten().copied()));
        let any = |test: &dyn Fn(Action, Contents, Contents) -> bool| {
            nodes.iter().map(|&id| graph.node(id)).any(|it| test(it.action, it.stop, it.go))
        };
        let is_odd = any(&|action, stop, go| match action {
            Action::Pass | Action::Hop | Action::Trail => stop.meets(Contents::FRIEND),
            Action::Capture => (stop | go).meets(Contents::FRIEND),
            Action::Unload | Action::Relay | Action::Borrow => true,
        });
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
            program,
            home: home(data, man, is_confined),
            is_plain,
            leaves_trail: any(&|action, _, _| action == Action::Trail),
            takes_passer: any(&|_, stop, go| (stop | go).meets(Contents::PASSED)),
            moves: if is_plain { moves } else { moves.min(cells as f64) },
            order: (!has_cycle).then_some(nodes),
        }
    }
}

/// The nodes that some lead to, each after those that it leads to, and whether they have a cycle.
fn reached(graph: &Graph, entries: &[NodeId]) -> (Vec<NodeId>, bool) {
    let (mut order, mut has_cycle) = (Vec::new(), false);
    let mut is_done = FxHashMap::<NodeId, bool>::default();
    let mut stack = vec![(None, entries.iter())];
    while let Some((owner, next)) = stack.last_mut() {
        match next.next().map(|&id| (id, is_done.get(&id).copied())) {
            Some((_, Some(done))) => has_cycle |= !done,
            Some((id, None)) => {
                is_done.insert(id, false);
                stack.push((Some(id), graph.run(graph.node(id).next).iter()));
            }
            None => {
                if let Some(id) = *owner {
                    is_done.insert(id, true);
                    order.push(id);
                }
                stack.pop();
            }
        }
    }
    (order, has_cycle)
}

/// A man stands on any cell. One that the rules keep from some, as a pawn or a general in its
/// palace, stands only where play can take it.
fn home(data: &GameData, man: Piece, is_confined: bool) -> Vec<Cell> {
    let (graph, all) = (&data.graph, (0..data.cells.len() as u16).map(Cell));
    let bars = Vec::from_iter(rules::of_man(data, man).filter(|rule| rules::bars(rule)));
    if bars.is_empty() && !is_confined {
        return all.collect();
    }
    let starts = data.start.pieces.iter().filter(|it| it.1 == man).map(|it| it.0);
    let drops = data.rules.drops().filter(|it| (it.side, it.piece) == (man.side, man.kind));
    let mut queue = Vec::from_iter(starts.chain(drops.flat_map(|it| it.to.iter().copied())));
    for rule in data.rules.rules.iter().filter(|rule| rule.side == man.side) {
        if rule.effect.promotion().is_some_and(|(into, _)| into == man.kind) {
            queue.extend(&rule.to);
        }
    }
    if queue.is_empty() {
        queue.extend(all.clone().filter(|&it| !bars.iter().any(|bar| rules::fits(bar, it, it))));
    }
    let moves = data.pieces[man.kind.index()].moves[man.side.index()];
    let mut is_home = vec![false; data.cells.len()];
    while let Some(from) = queue.pop() {
        if std::mem::replace(&mut is_home[from.index()], true) {
            continue;
        }
        let entries = [moves.moved, moves.unmoved].map(|it| graph.entries(it, from)).concat();
        // A move that ends only on a royal gives check, and is never made.
        let stops = reached(graph, &entries).0.into_iter().map(|id| graph.node(id));
        let stops = stops.filter(|it| !(it.stop - Contents::ROYAL).is_none()).map(|it| it.cell);
        queue.extend(stops.filter(|&to| !bars.iter().any(|bar| rules::fits(bar, from, to))));
    }
    all.filter(|cell| is_home[cell.index()]).collect()
}
