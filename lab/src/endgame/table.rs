//! Numbers the positions of one set of men.

use std::sync::Arc;

use betza_runtime::data::{Contents, GameData, Setup};
use betza_runtime::{Cell, Position, Side};

use super::profile::Profile;
use super::set;
use super::symmetry::{Orbits, Turn};

/// The most men of an ending.
pub const MEN: usize = 6;

/// The cells of a table's men, in their order.
pub(super) type Placing = [u16; MEN];

const QUARRY: usize = 0;
/// The man that a symmetry takes to the first of its like cells.
const ANCHOR: usize = 1;
const NOWHERE: u16 = u16::MAX;

/// Where a position is kept.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub row: u32,
    /// The quarry's cell, after the turn.
    pub cell: u16,
    /// The symmetry that takes the position there.
    pub turn: u32,
}

/// The positions of one set of men. The first two are told from their likes; like men after those
/// stand in rising order.
pub(super) struct Table {
    pub men: Vec<Arc<Profile>>,
    /// Its first row.
    pub first: usize,
    /// The quarry's moves, if all the men's can be read from the graph.
    pub leaps: Option<Leaps>,
    orbits: Arc<Orbits>,
    /// For each man, the cells that it has in the table, and the rank of each cell among those.
    axes: Vec<(Vec<u16>, Vec<u16>)>,
}

impl Table {
    pub fn new(men: Vec<Arc<Profile>>, orbits: Arc<Orbits>, leaps: Option<Leaps>) -> Table {
        let axis = |(index, man): (usize, &Arc<Profile>)| {
            let is_kept = |cell: &&Cell| index != ANCHOR || orbits.sizes[cell.index()] > 0;
            let cells = Vec::from_iter(man.home.cells.iter().filter(is_kept).map(|cell| cell.0));
            let mut ranks = vec![NOWHERE; orbits.sizes.len()];
            (0..).zip(&cells).for_each(|(rank, &cell)| ranks[usize::from(cell)] = rank);
            (cells, ranks)
        };
        Table { axes: men.iter().enumerate().map(axis).collect(), men, first: 0, leaps, orbits }
    }

    /// How many rows it has. They may be too many for an integer.
    pub fn rows(&self) -> f64 {
        self.axes[ANCHOR..].iter().map(|(cells, _)| cells.len() as f64).product()
    }

    /// In how many orders the like men that are kept in one could stand.
    pub fn orders(&self) -> f64 {
        orders(self.men.get(ANCHOR + 1..).unwrap_or_default())
    }

    /// How often the table holds each position, since its first two men may have likes.
    pub fn copies(&self) -> u64 {
        (orders(&self.men) / self.orders()) as u64
    }

    /// How many positions each of a row's stands for.
    pub fn weight(&self, placing: &Placing) -> u64 {
        if self.men.len() > ANCHOR {
            self.orbits.sizes[usize::from(placing[ANCHOR])].into()
        } else {
            1
        }
    }

    /// The cells of a row's men but the quarry, unless the row is not used.
    pub fn placing(&self, row: usize) -> Option<Placing> {
        let (mut placing, mut rest) = ([0; MEN], row - self.first);
        for (cell, (cells, _)) in placing.iter_mut().zip(&self.axes).skip(ANCHOR).rev() {
            *cell = cells[rest.checked_rem(cells.len())?];
            rest /= cells.len();
        }
        let is_sound = |man: usize| {
            !placing[ANCHOR..man].contains(&placing[man]) && !self.is_out_of_order(&placing, man)
        };
        (rest == 0 && (ANCHOR..self.men.len()).all(is_sound)).then_some(placing)
    }

    /// Where a position is kept, unless a man but the quarry is not at home.
    #[inline]
    pub fn place(&self, mut placing: Placing, turns: &[Turn]) -> Option<Place> {
        let men = self.men.len();
        let turn = if men > ANCHOR { self.orbits.turns[usize::from(placing[ANCHOR])] } else { 0 };
        if turn != 0 {
            let ahead = &turns[turn as usize].ahead;
            placing.iter_mut().for_each(|cell| *cell = ahead[usize::from(*cell)]);
        }
        for last in ANCHOR + 2..men {
            for man in (ANCHOR + 2..=last).rev() {
                if self.is_out_of_order(&placing, man) {
                    placing.swap(man - 1, man);
                }
            }
        }
        let mut row = 0;
        for (&cell, (cells, ranks)) in placing.iter().zip(&self.axes).skip(ANCHOR) {
            let rank = Some(ranks[usize::from(cell)]).filter(|&rank| rank != NOWHERE)?;
            row = row * cells.len() + usize::from(rank);
        }
        Some(Place { row: (self.first + row) as u32, cell: placing[QUARRY], turn })
    }

    /// Makes a position that of some cells, with the quarry on one more.
    pub fn set_up(&self, position: &mut Position, mut placing: Placing, quarry: usize, turn: Side) {
        placing[QUARRY] = quarry as u16;
        let men = placing.into_iter().map(Cell).zip(&self.men);
        let pieces = men.clone().map(|(cell, it)| (cell, it.man));
        let unmoved = men.filter(|(cell, it)| it.home.unmoved.contains(cell));
        let mut unmoved = Vec::from_iter(unmoved.map(|(cell, _)| cell));
        position.set_pieces(pieces, turn);
        if !unmoved.is_empty() {
            unmoved.sort_unstable();
            let set_up = position.game().position_from(&Setup { unmoved, ..position.setup() });
            *position = set_up.expect("the men stand on cells of their own");
        }
    }

    /// Whether a side's move in a row may leave en passant rights that a foe could use.
    pub fn may_leave_rights(&self, placing: &Placing, turn: Side) -> bool {
        let men =
            || self.men.iter().zip(placing).skip(ANCHOR).map(|(it, &cell)| (it, usize::from(cell)));
        let trail =
            men().filter(|it| it.0.man.side == turn).filter_map(|(it, at)| it.trails.get(at));
        trail.flatten().any(|cell| {
            let foes = men().filter(|it| it.0.man.side != turn);
            foes.filter_map(|(it, at)| it.passers.get(at)).any(|cells| cells.contains(cell))
        })
    }

    /// Makes a set of the cells that a row leaves for the quarry.
    pub fn room(&self, placing: &Placing, home: &[u64], room: &mut [u64]) {
        room.copy_from_slice(home);
        placing[ANCHOR..self.men.len()].iter().for_each(|&cell| set::remove(room, cell.into()));
    }

    /// The quarry's home, as a set.
    pub fn home(&self) -> Vec<u64> {
        let mut home = vec![0; self.orbits.sizes.len().div_ceil(64)];
        self.axes[QUARRY].0.iter().for_each(|&cell| set::insert(&mut home, cell.into()));
        home
    }

    #[inline]
    fn is_out_of_order(&self, placing: &Placing, man: usize) -> bool {
        man > ANCHOR + 1
            && placing[man - 1] > placing[man]
            && self.men[man - 1].man == self.men[man].man
    }
}

fn orders(men: &[Arc<Profile>]) -> f64 {
    let likes = |index: usize| men[..=index].iter().filter(|it| it.man == men[index].man).count();
    (0..men.len()).map(|index| likes(index) as f64).product()
}

/// The moves of a quarry that nothing can block. They are the same in every row, so no row lists them.
pub(super) struct Leaps {
    /// For each cell, the set of cells to which it moves from there.
    pub ahead: Vec<u64>,
    /// For each cell, the sets from which it moves there, captures there, and attacks a royal there.
    pub back: [Vec<u64>; 3],
}

impl Leaps {
    pub fn of(data: &GameData, quarry: &Profile) -> Option<Leaps> {
        let (graph, words) = (&data.graph, data.cells.len().div_ceil(64));
        let sets = || vec![0; data.cells.len() * words];
        let mut leaps = Leaps { ahead: sets(), back: [sets(), sets(), sets()] };
        for &from in &quarry.home.cells {
            for node in quarry.entries(graph, from).iter().map(|&id| graph.node(id)) {
                if node.next.len > 0 || node.cell == from {
                    return None;
                }
                if node.stop.meets(Contents::EMPTY) {
                    set::insert(
                        set::nth_mut(&mut leaps.ahead, from.index(), words),
                        node.cell.index(),
                    );
                }
                let asked = [Contents::EMPTY, Contents::FOE, Contents::ROYAL];
                for (sets, _) in leaps.back.iter_mut().zip(asked).filter(|it| node.stop.meets(it.1))
                {
                    set::insert(set::nth_mut(sets, node.cell.index(), words), from.index());
                }
            }
        }
        Some(leaps)
    }
}
