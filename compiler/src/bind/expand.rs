//! Follows a motion's legs from every cell. Each state of a walk becomes a few nodes, whatever
//! origin it came from.

use std::ops::Range;

use betza_runtime::Cell;
use betza_runtime::data::{Action, Contents, Node, NodeId, Run};

use super::landings::{Landings, State};
use crate::board::{Board, Frame, Pose, Vector, Wrap};
use crate::definition::Confinement;
use crate::motion::{Bound, Leg, LegId, Motion, Step, Via};

/// A piece's graph before equal tails are shared.
pub(super) struct Draft<'a> {
    board: &'a Board,
    pub nodes: Vec<Node>,
    pub links: Vec<NodeId>,
    /// For each origin, its first nodes, and whether each is only for an unmoved piece.
    pub entries: Vec<Vec<(NodeId, bool)>>,
    budget: usize,
    /// The work that made no node or link.
    toil: usize,
}

/// The expansion of one motion.
struct Expansion<'a, 'b> {
    draft: &'a mut Draft<'b>,
    motion: &'a Motion,
    confinement: &'a Confinement,
    /// For each leg, whether it or a later one asks for the measure, and for the allowance.
    asks: Vec<(bool, bool)>,
    known: Landings,
    /// The landings whose nodes have no next nodes yet, and whether their first one rides on.
    open: Vec<(State, Range<NodeId>, bool)>,
    /// A stack of the lists of nodes that are being gathered.
    list: Vec<NodeId>,
}

impl<'a> Draft<'a> {
    pub fn new(board: &'a Board, budget: usize) -> Draft<'a> {
        let entries = vec![Vec::new(); board.len()];
        Draft { board, nodes: Vec::new(), links: Vec::new(), entries, budget, toil: 0 }
    }

    /// A node takes several times as long as a link, for its state must be looked up.
    pub fn work(&self) -> usize {
        4 * self.nodes.len() + self.links.len() + self.toil
    }

    /// Adds a motion's moves, unless that passes the budget.
    pub fn add(
        &mut self,
        motion: &Motion,
        confinement: &Confinement,
        frame: impl Fn(Cell) -> Frame,
    ) -> Option<()> {
        let board = self.board;
        let mut expansion = Expansion {
            asks: asks(motion),
            draft: self,
            motion,
            confinement,
            known: Landings::new(motion.legs.len(), board.len()),
            open: Vec::new(),
            list: Vec::new(),
        };
        for cell in board.cells().filter(|&cell| confinement.starts(cell)) {
            let pose = Pose { cell, frame: frame(cell) };
            let (rank, ranks) = board.rank(cell, pose.frame);
            let allowance = (ranks / 2).saturating_sub(rank + 1).max(1) as u16;
            for start in &motion.starts {
                expansion
                    .begin(start.leg, State { leg: 0, pose, steps: 0, measure: 0, allowance })?;
                let Expansion { draft, list, .. } = &mut expansion;
                draft.toil += list.len();
                draft.entries[cell.index()]
                    .extend(list.drain(..).map(|node| (node, start.initial)));
            }
            while let Some((state, nodes, rides)) = expansion.open.pop() {
                expansion.go_on(state, nodes, rides)?;
            }
        }
        Some(())
    }

    fn push(&mut self, cell: Cell, go: Contents, action: Action, next: Run) -> NodeId {
        self.nodes.push(Node { cell, stop: Contents::NONE, go, action, next });
        self.nodes.len() as NodeId - 1
    }
}

impl Expansion<'_, '_> {
    /// Lists the first nodes of a leg that starts where `state` is.
    fn begin(&mut self, leg: LegId, state: State) -> Option<()> {
        let (measure, allowance) = self.asks[leg];
        let state = State {
            leg: leg as u32,
            steps: 0,
            measure: if measure { state.measure } else { 0 },
            allowance: if allowance { state.allowance } else { 0 },
            ..state
        };
        let start = self.list.len();
        self.step(state)?;
        if self.motion.legs[leg].unload {
            let next = self.close(start);
            self.list.push(self.draft.push(state.pose.cell, Contents::ANY, Action::Unload, next));
        }
        Some(())
    }

    /// Lists the first nodes of the next step of a leg.
    fn step(&mut self, state: State) -> Option<()> {
        let (board, leg) = (self.draft.board, &self.motion.legs[state.leg as usize]);
        self.draft.toil += 1;
        (self.draft.work() + self.list.len() <= self.draft.budget).then_some(())?;
        let skip = if state.steps == 0 { leg.skip } else { 0 };
        let Some(next) = self.advance(state, skip + 1) else { return Some(()) };
        let start = self.list.len();
        match leg.step {
            Step::Anywhere => {
                for cell in board.cells().filter(|&cell| cell != state.pose.cell) {
                    self.land(State { pose: Pose { cell, ..state.pose }, ..next });
                }
            }
            Step::By(vector) => {
                for pose in board.step(state.pose, vector * (i32::from(skip) + 1), leg.wrap) {
                    self.land(State { pose, ..next });
                }
                if let Some(via) = leg.via.as_ref().filter(|_| self.list.len() > start) {
                    let landing = self.close(start);
                    self.fly(leg, via, state.pose, vector * i32::from(skip), landing);
                }
            }
        }
        Some(())
    }

    /// The state after more steps, if the leg's range allows them.
    fn advance(&self, state: State, by: u16) -> Option<State> {
        let leg = &self.motion.legs[state.leg as usize];
        let (range, steps) = (leg.range, state.steps.checked_add(by)?);
        let fixed = range.bound == Bound::Same && state.measure > 0;
        if range.max.is_some_and(|max| steps > max) || (fixed && steps > state.measure) {
            return None;
        }
        let allowance = match range.bound {
            Bound::Middle => state.allowance.checked_sub(by)?,
            _ => state.allowance,
        };
        let steps = match range.max {
            None if leg.measured && steps > self.lap(leg, state.pose).saturating_add(leg.skip) => {
                return None;
            }
            // Past the least number of steps, all numbers are alike.
            None if !leg.measured && !fixed => steps.min(range.min.max(1)),
            _ => steps,
        };
        Some(State { steps, allowance, ..state })
    }

    /// The steps after which a ride through a pose has been round a glued board.
    fn lap(&self, leg: &Leg, from: Pose) -> u16 {
        let board = self.draft.board;
        let Step::By(vector) = leg.step else { return 1 };
        if board.is_flat() && leg.wrap == Wrap::default() {
            return u16::MAX;
        }
        let ride =
            std::iter::successors(Some(from), |&pose| board.step(pose, vector, leg.wrap).next());
        let most = 2 * board.len();
        ride.skip(1).take(most).position(|pose| pose == from).map_or(most, |steps| steps + 1) as u16
    }

    /// Lists the tests of the cells that a step flies over, which lead to its landing.
    fn fly(&mut self, leg: &Leg, via: &Via, from: Pose, skipped: Vector, landing: Run) {
        let (go, action) = match (via.holds == Contents::EMPTY, leg.trail) {
            (true, true) => (Contents::EMPTY | Contents::ORIGIN, Action::Trail),
            (true, false) => (Contents::EMPTY | Contents::ORIGIN, Action::Pass),
            (false, _) => (via.holds, Action::Hop),
        };
        for path in &via.paths {
            let mut next = landing;
            for &offset in path.iter().rev() {
                let start = self.list.len();
                for pose in self.draft.board.step(from, skipped + offset, leg.wrap) {
                    self.list.push(self.draft.push(pose.cell, go, action, next));
                }
                next = self.close(start);
            }
            self.list.extend(&self.draft.links[next.start as usize..][..next.len as usize]);
        }
    }

    /// Lists the nodes of a landing, one for each way to go on.
    fn land(&mut self, state: State) {
        if !self.confinement.lands(state.pose.cell) {
            return;
        }
        let mut nodes = self.known.nodes(state, &mut self.draft.toil).clone();
        if nodes.is_empty() {
            let rides;
            (nodes, rides) = self.landing(state);
            *self.known.nodes(state, &mut self.draft.toil) = nodes.clone();
            self.open.push((state, nodes.clone(), rides));
        }
        self.list.extend(nodes);
    }

    fn landing(&mut self, state: State) -> (Range<NodeId>, bool) {
        let (leg, cell) = (&self.motion.legs[state.leg as usize], state.pose.cell);
        let vacated = |set: Contents| match leg.turned && set.meets(Contents::EMPTY) {
            true => set | Contents::ORIGIN,
            false => set,
        };
        let only = |wanted: bool, set| if wanted { set } else { Contents::NONE };
        let fixed = leg.range.bound == Bound::Same && state.measure > 0;
        let ends = state.steps >= leg.range.min && (!fixed || state.steps == state.measure);
        let (turns, rides) = (ends && !leg.next.is_empty(), self.advance(state, 1).is_some());
        let over_empty = if leg.trail { Action::Trail } else { Action::Pass };
        // A piece that is passed is a screen, which bans may refuse.
        let (bare, screens) = match leg.pass.meets(Contents::OCCUPIED) && !leg.trail {
            true => (Contents::NONE, leg.pass),
            false => (leg.pass - Contents::OCCUPIED, leg.pass & Contents::OCCUPIED),
        };
        let ways = [
            (only(rides, Contents::EMPTY), over_empty),
            (only(turns, bare), over_empty),
            (only(turns, screens), Action::Hop),
            (only(turns, leg.take), Action::Capture),
            (only(turns && leg.relay, Contents::FRIEND), Action::Relay),
            (only(ends && leg.borrow, Contents::FRIEND), Action::Borrow),
        ];
        let first = self.draft.nodes.len();
        for (go, action) in ways.into_iter().filter(|(go, _)| !go.is_none()) {
            self.draft.push(cell, vacated(go), action, Run::default());
        }
        if self.draft.nodes.len() == first {
            self.draft.push(cell, Contents::NONE, Action::Pass, Run::default());
        }
        self.draft.nodes[first].stop = only(ends && self.confinement.ends(cell), vacated(leg.stop));
        (first as NodeId..self.draft.nodes.len() as NodeId, rides)
    }

    /// Gives the nodes of a landing their next nodes.
    fn go_on(&mut self, state: State, mut nodes: Range<NodeId>, rides: bool) -> Option<()> {
        if rides {
            self.step(state)?;
            self.draft.nodes[nodes.next()? as usize].next = self.close(0);
        }
        let turning = |node: &Node| !node.go.is_none() && node.action != Action::Borrow;
        let nodes = nodes.start as usize..nodes.end as usize;
        if self.draft.nodes[nodes.clone()].iter().any(turning) {
            let leg = &self.motion.legs[state.leg as usize];
            let measure = if leg.measured { state.steps } else { state.measure };
            for &next in &leg.next {
                self.begin(next, State { measure, ..state })?;
            }
            let next = self.close(0);
            self.draft.nodes[nodes]
                .iter_mut()
                .filter(|node| turning(node))
                .for_each(|node| node.next = next);
        }
        Some(())
    }

    /// Stores the nodes that were listed since `start`.
    fn close(&mut self, start: usize) -> Run {
        let run =
            Run { start: self.draft.links.len() as u32, len: (self.list.len() - start) as u32 };
        self.draft.links.extend(self.list.drain(start..));
        run
    }
}

fn asks(motion: &Motion) -> Vec<(bool, bool)> {
    let legs = &motion.legs;
    let own = |leg: &Leg| (leg.range.bound == Bound::Same, leg.range.bound == Bound::Middle);
    let mut asks: Vec<_> = legs.iter().map(own).collect();
    let mut open: Vec<_> = (0..legs.len()).filter(|&leg| asks[leg] != (false, false)).collect();
    let mut before = vec![Vec::new(); if open.is_empty() { 0 } else { legs.len() }];
    for (id, leg) in legs.iter().enumerate().take(before.len()) {
        leg.next.iter().for_each(|&next| before[next].push(id));
    }
    while let Some(later) = open.pop() {
        for &leg in &before[later] {
            let (measure, allowance) = asks[leg];
            asks[leg] =
                (measure || (asks[later].0 && !legs[leg].measured), allowance || asks[later].1);
            if asks[leg] != (measure, allowance) {
                open.push(leg);
            }
        }
    }
    asks
}
