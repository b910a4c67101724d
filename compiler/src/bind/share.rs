//! Stores each distinct node, list and program once, and drops what leads to no move.

use std::hash::BuildHasher;

use betza_runtime::data::{Action, Contents, Graph, Node, NodeId, Program, ProgramId, Run};
use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::expand::Draft;

#[derive(Default)]
pub(super) struct Store {
    graph: Graph,
    nodes: HashTable<NodeId>,
    runs: HashTable<Run>,
    programs: FxHashMap<Program, ProgramId>,
}

/// What has become of a node of a draft.
#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Unseen,
    /// Its next nodes are being stored. If they lead back to it, a place is kept for it.
    Open(Option<NodeId>),
    Stored(NodeId),
    Dead,
}

impl Store {
    /// Stores a draft, and gives its programs for a piece that has moved and one that has not.
    pub fn programs(&mut self, draft: &Draft) -> (ProgramId, ProgramId) {
        let (mut fates, mut list) = (vec![Fate::Unseen; draft.nodes.len()], Vec::new());
        let mut stack = Vec::new();
        for &(first, _) in draft.entries.iter().flatten() {
            stack.push((first, 0));
            self.store_all(draft, &mut stack, &mut fates, &mut list);
        }
        let mut program = |unmoved: bool| {
            let run = |entries: &Vec<(NodeId, bool)>| {
                let firsts = entries.iter().filter(|&&(_, initial)| unmoved || !initial);
                self.gather(draft, firsts.map(|&(node, _)| node), &mut fates, &mut list)
            };
            let program = Program { entries: draft.entries.iter().map(run).collect() };
            let new = self.programs.len() as ProgramId;
            *self.programs.entry(program).or_insert(new)
        };
        let moved = program(false);
        let initial = draft.entries.iter().flatten().any(|&(_, initial)| initial);
        (moved, if initial { program(true) } else { moved })
    }

    pub fn bytes(&self) -> usize {
        let entries = self.programs.keys().next().map_or(0, |first| size_of_val(&*first.entries));
        size_of_val(&*self.graph.nodes)
            + size_of_val(&*self.graph.links)
            + entries * self.programs.len()
    }

    /// The graph, without the nodes that merging left behind, and numbered in the order of use.
    pub fn finish(self) -> Graph {
        let Store { graph: old, programs, .. } = self;
        let mut programs = Vec::from_iter(programs);
        programs.sort_by_key(|&(_, id)| id);
        let mut new = Graph::default();
        let (mut ids, mut runs) = (vec![None; old.nodes.len()], vec![None; old.links.len()]);
        let mut copy = |new: &mut Graph, run: Run| {
            let Some(known) = runs.get_mut(run.start as usize).filter(|_| run.len > 0) else {
                return Run::default();
            };
            let start = *known.get_or_insert_with(|| {
                for &node in old.run(run) {
                    let id = *ids[node as usize].get_or_insert_with(|| {
                        new.nodes.push(*old.node(node));
                        new.nodes.len() as NodeId - 1
                    });
                    new.links.push(id);
                }
                new.links.len() as u32 - run.len
            });
            Run { start, ..run }
        };
        let mut done = 0;
        for (mut program, _) in programs {
            for entry in &mut program.entries {
                *entry = copy(&mut new, *entry);
                while let Some(&Node { next, .. }) = new.nodes.get(done) {
                    new.nodes[done].next = copy(&mut new, next);
                    done += 1;
                }
            }
            new.programs.push(program);
        }
        new
    }

    /// Stores the node on the stack and all that follow it, last ones first.
    fn store_all(
        &mut self,
        draft: &Draft,
        stack: &mut Vec<(NodeId, usize)>,
        fates: &mut [Fate],
        list: &mut Vec<NodeId>,
    ) {
        while let Some((id, done)) = stack.pop() {
            let (node, fate) = (draft.nodes[id as usize], &mut fates[id as usize]);
            match *fate {
                Fate::Unseen => *fate = Fate::Open(None),
                _ if done == 0 => continue,
                _ => {}
            }
            let next = &draft.links[node.next.start as usize..][..node.next.len as usize];
            let unseen = |&later: &NodeId| fates[later as usize] == Fate::Unseen;
            if let Some(skipped) = next[done..].iter().position(unseen) {
                stack.extend([(id, done + skipped + 1), (next[done + skipped], 0)]);
                continue;
            }
            let next = self.gather(draft, next.iter().copied(), fates, list);
            let node = match next.len == 0 && node.action != Action::Borrow {
                true => Node { go: Contents::NONE, action: Action::Pass, next, ..node },
                false => Node { next, ..node },
            };
            fates[id as usize] = match fates[id as usize] {
                Fate::Open(Some(kept)) => {
                    self.graph.nodes[kept as usize] = node;
                    Fate::Stored(kept)
                }
                _ if is_blank(&node) => Fate::Dead,
                _ => Fate::Stored(self.node(node)),
            };
        }
    }

    /// Stores the list of some nodes of a draft, all of which have been seen.
    fn gather(
        &mut self,
        draft: &Draft,
        nodes: impl Iterator<Item = NodeId>,
        fates: &mut [Fate],
        list: &mut Vec<NodeId>,
    ) -> Run {
        list.clear();
        for id in nodes {
            match &mut fates[id as usize] {
                Fate::Stored(stored) => list.push(*stored),
                Fate::Open(kept) => list.push(*kept.get_or_insert_with(|| {
                    let none = Contents::NONE;
                    self.graph.nodes.push(Node {
                        stop: none,
                        go: none,
                        next: Run::default(),
                        ..draft.nodes[id as usize]
                    });
                    self.graph.nodes.len() as NodeId - 1
                })),
                Fate::Unseen | Fate::Dead => {}
            }
        }
        self.sort(list);
        let cell = |id: &NodeId| self.graph.node(*id).cell;
        if list.windows(2).any(|pair| cell(&pair[0]) == cell(&pair[1])) {
            let groups: Vec<_> = list.chunk_by(|a, b| cell(a) == cell(b)).map(Vec::from).collect();
            list.clear();
            groups.into_iter().for_each(|group| list.extend(self.merge(group)));
        }
        self.run(list)
    }

    /// Joins the nodes of one cell as far as is cheap, so that spellings of a piece come out alike.
    fn merge(&mut self, group: Vec<NodeId>) -> Vec<NodeId> {
        let (mut ids, ready): (Vec<_>, Vec<_>) =
            group.iter().partition(|&&id| is_blank(self.graph.node(id)));
        // Comparing each with each takes too long in a large group.
        let (Some(&first), 2..=8) = (ready.first(), ready.len()) else { return group };
        let (mut stop, mut ways) = (Contents::NONE, Vec::<Node>::new());
        for node in ready.iter().map(|&id| *self.graph.node(id)).collect::<Vec<_>>() {
            stop |= node.stop;
            if !node.go.is_none() && !ways.iter_mut().any(|way| self.join(way, &node)) {
                ways.push(Node { stop: Contents::NONE, ..node });
            }
        }
        ways.sort_unstable();
        match ways.first_mut() {
            Some(way) => way.stop = stop,
            None => ways.push(Node { stop, ..*self.graph.node(first) }),
        }
        ids.extend(ways.into_iter().map(|way| self.node(way)));
        ids
    }

    /// Makes one way on do another's work too, unless that would call for more merging.
    fn join(&mut self, way: &mut Node, other: &Node) -> bool {
        if way.action != other.action || (way.next != other.next && way.go != other.go) {
            return false;
        }
        let mut next = [self.graph.run(way.next), self.graph.run(other.next)].concat();
        self.sort(&mut next);
        let cell = |id: NodeId| self.graph.node(id).cell;
        if way.next != other.next && next.windows(2).any(|pair| cell(pair[0]) == cell(pair[1])) {
            return false;
        }
        (way.go, way.next) = (way.go | other.go, self.run(&next));
        true
    }

    fn sort(&self, list: &mut Vec<NodeId>) {
        list.sort_unstable_by_key(|&id| (self.graph.node(id).cell, id));
        list.dedup();
    }

    fn node(&mut self, node: Node) -> NodeId {
        let nodes = &mut self.graph.nodes;
        let hash = |id: &NodeId| FxBuildHasher.hash_one(nodes[*id as usize]);
        let entry =
            self.nodes.entry(FxBuildHasher.hash_one(node), |&id| nodes[id as usize] == node, hash);
        let id = *entry.or_insert(nodes.len() as NodeId).get();
        if id as usize == nodes.len() {
            nodes.push(node);
        }
        id
    }

    fn run(&mut self, list: &[NodeId]) -> Run {
        if list.is_empty() {
            return Run::default();
        }
        let graph = &mut self.graph;
        let new = Run { start: graph.links.len() as u32, len: list.len() as u32 };
        let hash = |run: &Run| FxBuildHasher.hash_one(graph.run(*run));
        let entry =
            self.runs.entry(FxBuildHasher.hash_one(list), |&run| graph.run(run) == list, hash);
        let run = *entry.or_insert(new).get();
        if run == new {
            graph.links.extend(list);
        }
        run
    }
}

/// Whether a node does nothing, as is so of one whose place is only kept.
fn is_blank(node: &Node) -> bool {
    node.stop.is_none() && node.go.is_none()
}
