//! Goes through a part of the move graph.

use betza_runtime::Cell;
use betza_runtime::data::{Contents, Graph, Node, NodeId};
use rustc_hash::FxHashMap;

/// Where a walk from an origin may go on to. A ride round a glued edge is a cycle of the graph, which
/// the origin cuts.
pub(super) fn after<'a>(graph: &'a Graph, node: &Node, origin: Cell) -> &'a [NodeId] {
    if node.cell == origin && !node.go.meets(Contents::ORIGIN) { &[] } else { graph.run(node.next) }
}

/// The nodes of a walk, each after those that it leads to, and whether they have a cycle.
pub(super) fn reached(graph: &Graph, entries: &[NodeId], origin: Cell) -> (Vec<NodeId>, bool) {
    let (mut order, mut has_cycle) = (Vec::new(), false);
    let mut is_done = FxHashMap::<NodeId, bool>::default();
    let mut stack = vec![(None, entries.iter())];
    while let Some((owner, next)) = stack.last_mut() {
        match next.next().map(|&id| (id, is_done.get(&id).copied())) {
            Some((_, Some(done))) => has_cycle |= !done,
            Some((id, None)) => {
                is_done.insert(id, false);
                stack.push((Some(id), after(graph, graph.node(id), origin).iter()));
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
