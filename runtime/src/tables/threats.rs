//! Reverse tables: who could attack a cell, and which cells could change that.

use alloc::vec::Vec;

use super::draft::{Draft, Spray};
use crate::Cell;
use crate::bits::Bits;
use crate::data::Contents;

/// A way in which a piece on one cell may capture on another.
#[derive(Clone, Copy)]
pub(crate) struct Threat<const N: usize> {
    /// The cells that must be empty; or, for hops, all cells that matter.
    pub cells: Bits<N>,
    /// The [`case`]s in which it holds.
    pub cases: u8,
    /// For hops, how many of the cells must be empty at least. Whether they capture is left to
    /// the forward tables, since their routes are too many to list.
    pub hop: Option<u8>,
}

/// The bit for a victim that is royal or not, and an attacker that has moved or not.
#[inline]
pub(crate) fn case(royal: bool, unmoved: bool) -> u8 {
    1 << (u8::from(royal) + 2 * u8::from(unmoved))
}

#[derive(Default)]
pub(crate) struct Threats<const N: usize> {
    /// For each cell, the origins that have a threat on it.
    pub origins: Vec<Bits<N>>,
    /// For each cell, where its origins begin in `runs`.
    rows: Vec<u32>,
    /// For each cell and origin, where its threats begin, and how many they are.
    runs: Vec<(u32, u32)>,
    threats: Vec<Threat<N>>,
}

/// The captures on one cell beyond a screen.
#[derive(Clone, Copy)]
struct Summary<const N: usize> {
    target: Cell,
    cells: Bits<N>,
    /// The fewest cells that any one route needs empty.
    least: usize,
    prey: Contents,
}

impl<const N: usize> Threats<N> {
    pub(super) fn new(draft: &Draft<N>, cells: usize) -> Threats<N> {
        let mut hops: Vec<Vec<Summary<N>>> = Vec::new();
        for spray in &draft.hops {
            hops.push(merge(direct(spray).chain(hopping(spray, &hops)).collect()));
        }
        let routes = draft.layers().map(|layer| layer.routes.len()).sum::<usize>();
        let mut found = Vec::from_iter((0..cells).map(|_| Vec::with_capacity(2 * routes / cells)));
        let cases = |prey: Contents, unmoved| {
            let of = |kind, royal| if prey.meets(kind) { case(royal, unmoved) } else { 0 };
            of(Contents::FOE, false) | of(Contents::ROYAL, true)
        };
        for origin in 0..cells {
            for unmoved in [false, true] {
                let own = draft.roots.get(origin + usize::from(unmoved) * cells);
                let Some(spray) = own else { continue };
                let both = draft.roots.len() == cells;
                let hopped = merge(hopping(spray, &hops).collect());
                let exact = direct(spray).map(|summary| (summary, None));
                let rough = hopped.into_iter().map(|hop| (hop, Some(hop.least.min(255) as u8)));
                for (Summary { target, cells, prey, .. }, hop) in exact.chain(rough) {
                    let cases = cases(prey, unmoved) | cases(prey, unmoved || both);
                    add(
                        &mut found[target.index()],
                        Cell(origin as u16),
                        Threat { cells, cases, hop },
                    );
                }
            }
        }
        let threats = Vec::with_capacity(found.iter().map(Vec::len).sum());
        let mut table = Threats { threats, ..Threats::default() };
        for row in found {
            table.rows.push(table.runs.len() as u32);
            table.origins.push(row.iter().map(|&(origin, _)| origin).collect());
            for pair in row.chunk_by(|a, b| a.0 == b.0) {
                table.runs.push((table.threats.len() as u32, pair.len() as u32));
                table.threats.extend(pair.iter().map(|&(_, threat)| threat));
            }
        }

        table
    }

    /// The threats on `target` from one of its origins.
    #[inline(always)]
    pub fn between(&self, origin: Cell, target: Cell) -> &[Threat<N>] {
        let pair = self.rows[target.index()] as usize + self.origins[target.index()].rank(origin);
        let (start, len) = self.runs[pair];
        &self.threats[start as usize..][..len as usize]
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.threats) + size_of_val(&*self.runs) + size_of_val(&*self.origins)
    }
}

fn add<const N: usize>(row: &mut Vec<(Cell, Threat<N>)>, origin: Cell, threat: Threat<N>) {
    let mut own = row.iter_mut().rev().take_while(|(from, _)| *from == origin);
    match own.find(|(_, known)| known.cells == threat.cells && known.hop == threat.hop) {
        Some((_, known)) => known.cases |= threat.cases,
        None => row.push((origin, threat)),
    }
}

/// The captures that need no further screen.
fn direct<const N: usize>(spray: &Spray<N>) -> impl Iterator<Item = Summary<N>> {
    spray.layers.iter().flat_map(|layer| {
        let captures = layer.routes.iter().filter(|(cell, _)| layer.fan.capture.has(*cell));
        let prey = layer.fan.prey;
        captures.map(move |&(target, cells)| Summary { target, cells, least: cells.count(), prey })
    })
}

/// The captures beyond the spray's screens.
fn hopping<const N: usize>(
    spray: &Spray<N>,
    hops: &[Vec<Summary<N>>],
) -> impl Iterator<Item = Summary<N>> {
    let screens = spray.layers.iter().zip(&spray.beyond).flat_map(|(layer, beyond)| {
        layer.routes.iter().filter(|(cell, _)| layer.fan.screens.has(*cell)).zip(beyond)
    });
    screens.flat_map(|(&(screen, clear), &hop)| {
        hops[hop].iter().map(move |far| Summary {
            cells: clear | Bits::only(screen) | far.cells,
            least: (clear - far.cells).count() + far.least,
            ..*far
        })
    })
}

fn merge<const N: usize>(mut summaries: Vec<Summary<N>>) -> Vec<Summary<N>> {
    summaries.sort_unstable_by_key(|summary| summary.target);
    summaries.dedup_by(|later, first| {
        let same = later.target == first.target;
        if same {
            first.cells |= later.cells;
            first.least = first.least.min(later.least);
            first.prey |= later.prey;
        }
        same
    });
    summaries
}
