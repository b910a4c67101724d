//! Finds the symmetries of an ending from its men's move graph.
//!
//! Cells are coloured by what the men can do there, and the colours are refined until each cell
//! has its own. That proposes a map of the board, which counts only if it keeps the graph and the
//! landmarks exactly. So a fault of the search can cost time, but never change an answer.

use betza_runtime::Cell;
use betza_runtime::data::{GameData, NodeId};
use rustc_hash::FxHashMap;

use super::landmarks::Landmarks;
use super::nodes;
use super::profile::Profile;

/// The most ties that one search follows. What it has found by then is used.
const STEPS: usize = 200_000_000;

/// The image of each cell.
pub(super) type Map = Vec<u16>;

/// Some symmetries which, done one after another, take each cell to all its likes.
pub(super) fn generators(data: &GameData, men: &[&Profile]) -> Vec<Map> {
    let cells = data.cells.len();
    if men.iter().any(|man| man.has_cycle) {
        return Vec::new();
    }
    let mut landmarks = Landmarks::of(data, &Vec::from_iter(men.iter().map(|it| it.man)));
    landmarks.zones.extend(men.iter().flat_map(|it| [&*it.home.cells, &*it.home.unmoved]));
    let mut colours = vec![0; cells];
    for zone in &landmarks.zones {
        colours.iter_mut().for_each(|colour| *colour = mix(*colour));
        zone.iter().for_each(|cell| colours[cell.index()] ^= 1);
    }
    let mut search = Search { data, men, landmarks, ties: ties(data, men), steps: STEPS };
    search.refine(&mut colours);
    let (mut found, mut orbit) = (Vec::new(), Vec::from_iter(0..cells));
    for (one, other) in (0..cells).flat_map(|one| (one + 1..cells).map(move |it| (one, it))) {
        let are_apart = orbit[one] == one && orbit[other] == other;
        if are_apart && colours[one] == colours[other] && search.steps > 0 {
            let Some(map) = search.extend([&colours, &colours], [one, other]) else { continue };
            for (cell, &image) in map.iter().enumerate() {
                let (a, b) = (orbit[cell], orbit[usize::from(image)]);
                if a != b {
                    orbit.iter_mut().filter(|it| **it == a.max(b)).for_each(|it| *it = a.min(b));
                }
            }
            found.push(map);
        }
    }
    found
}

/// Each origin with each cell that a man looks at from there, and a hash of what it asks.
fn ties(data: &GameData, men: &[&Profile]) -> Vec<(u16, u16, u32)> {
    let (graph, mut ties) = (&data.graph, Vec::new());
    for (index, man) in men.iter().enumerate() {
        for origin in 0..data.cells.len() as u16 {
            // The first two steps of each path tell enough, and keep a rider's ties few.
            let first = man.entries(graph, Cell(origin));
            let second = first.iter().flat_map(|&id| graph.run(graph.node(id).next));
            for (step, &id) in first.iter().map(|id| (0, id)).chain(second.map(|id| (1, id))) {
                let node = graph.node(id);
                let asked = u32::from_le_bytes([node.stop.0, node.go.0, step, index as u8]);
                ties.push((origin, node.cell.0, asked));
            }
        }
    }
    ties
}

struct Search<'a> {
    data: &'a GameData,
    men: &'a [&'a Profile],
    landmarks: Landmarks<'a>,
    ties: Vec<(u16, u16, u32)>,
    steps: usize,
}

impl Search<'_> {
    /// A symmetry that takes one colouring to the other, and the one cell to the other.
    fn extend(&mut self, colourings: [&[u64]; 2], cells: [usize; 2]) -> Option<Map> {
        let [(from, sorted), (to, others)] = [0, 1].map(|it| {
            let mut colours = colourings[it].to_vec();
            colours[cells[it]] = mix(!colours[cells[it]]);
            let sorted = self.refine(&mut colours);
            (colours, sorted)
        });
        if sorted != others || self.steps == 0 {
            return None;
        }
        let to = &to;
        let coloured = |colour: u64| (0..to.len()).filter(move |&cell| to[cell] == colour);
        if let Some(pair) = sorted.windows(2).find(|pair| pair[0] == pair[1]) {
            let cell = from.iter().position(|&colour| colour == pair[0])?;
            return coloured(pair[0]).find_map(|image| self.extend([&from, to], [cell, image]));
        }
        let map = from.iter().map(|&colour| Some(coloured(colour).next()? as u16));
        let map = map.collect::<Option<Map>>()?;
        (self.landmarks.are_kept(&map) && self.men.iter().all(|it| self.keeps(it, &map)))
            .then_some(map)
    }

    /// Mixes each cell's colour with its neighbours' until no more are told apart, and sorts them.
    fn refine(&mut self, colours: &mut Vec<u64>) -> Vec<u64> {
        let mut classes = 0;
        loop {
            let mut next = Vec::from_iter(colours.iter().map(|&colour| mix(colour)));
            for &(from, to, asked) in &self.ties {
                let (from, to, asked) = (usize::from(from), usize::from(to), u64::from(asked));
                next[from] = next[from].wrapping_add(mix(colours[to] ^ asked));
                next[to] = next[to].wrapping_add(mix(!colours[from] ^ asked));
            }
            self.steps = self.steps.saturating_sub(self.ties.len() + 64 * next.len());
            colours.clone_from(&next);
            next.sort_unstable();
            let now = next.chunk_by(u64::eq).count();
            if now <= classes || self.steps == 0 {
                return next;
            }
            classes = now;
        }
    }

    /// Whether a man's graph from each cell, once mapped, is its graph from the cell's image.
    fn keeps(&mut self, man: &Profile, map: &[u16]) -> bool {
        let graph = &self.data.graph;
        let sorted = |numbers: &FxHashMap<NodeId, u32>, nodes: &[NodeId]| {
            let mut found = Vec::from_iter(nodes.iter().map(|id| u64::from(numbers[id])));
            found.sort_unstable();
            found.dedup();
            found
        };
        (0..).zip(map).all(|(cell, &image)| {
            // Nodes that do the same get the same number.
            let mut known = FxHashMap::<Vec<u64>, u32>::default();
            let [mapped, plain] =
                [(Cell(cell), true), (Cell(image), false)].map(|(origin, is_mapped)| {
                    let (entries, mut numbers) = (man.entries(graph, origin), FxHashMap::default());
                    for id in nodes::reached(graph, entries, origin).0 {
                        let node = graph.node(id);
                        let cell = if is_mapped { map[node.cell.index()] } else { node.cell.0 };
                        let mut key = sorted(&numbers, nodes::after(graph, node, origin));
                        key.extend([
                            cell.into(),
                            node.stop.0.into(),
                            node.go.0.into(),
                            node.action as u64,
                        ]);
                        let fresh = known.len() as u32;
                        numbers.insert(id, *known.entry(key).or_insert(fresh));
                    }
                    sorted(&numbers, entries)
                });
            self.steps = self.steps.saturating_sub(64 * known.len());
            mapped == plain && self.steps > 0
        })
    }
}

/// SplitMix64's step.
fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

/// A symmetry, and its inverse.
pub(super) struct Turn {
    pub ahead: Map,
    pub back: Map,
}

/// The classes of like cells. Each is known by its first.
pub(super) struct Orbits {
    /// For each cell, the turn that takes it to that first. Turn 0 moves nothing.
    pub turns: Vec<u32>,
    /// For each first cell, the size of its class, and for the others 0.
    pub sizes: Vec<u16>,
}

impl Orbits {
    /// The turns that it needs are added to `known`.
    pub fn new(cells: usize, generators: &[Map], known: &mut Vec<Turn>) -> Orbits {
        let mut number = |back: Map| {
            known.iter().position(|turn| turn.back == back).unwrap_or_else(|| {
                let mut ahead = back.clone();
                (0..).zip(&back).for_each(|(cell, &image)| ahead[usize::from(image)] = cell);
                known.push(Turn { ahead, back });
                known.len() - 1
            }) as u32
        };
        let mut orbits = Orbits { turns: vec![u32::MAX; cells], sizes: vec![0; cells] };
        for first in 0..cells {
            let mut queue = vec![Map::from_iter(0..cells as u16)];
            while let Some(back) = queue.pop() {
                let cell = usize::from(back[first]);
                if orbits.turns[cell] == u32::MAX {
                    let then = |map: &Map| back.iter().map(|&it| map[usize::from(it)]).collect();
                    queue.extend(generators.iter().map(then));
                    orbits.turns[cell] = number(back);
                    orbits.sizes[first] += 1;
                }
            }
        }
        orbits
    }
}
