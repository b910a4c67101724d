//! Goes through a part of the move graph.

use betza_runtime::data::{Graph, NodeId};
use rustc_hash::FxHashMap;

/// The nodes that some lead to, each after those that it leads to, and whether they have a cycle.
pub(super) fn reached(graph: &Graph, entries: &[NodeId]) -> (Vec<NodeId>, bool) {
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
