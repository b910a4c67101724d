//! One name for the cells that a rule gives each side.

use std::cell::RefCell;

use betza_compiler::board::{Lattice, Vector};
use betza_compiler::definition::Definition;
use betza_compiler::read::regions;
use betza_dsl::Order;
use betza_runtime::data::Zone;
use betza_runtime::{Cell, Side};

use super::cells::{self, Place};
use super::english::{amount, number, ordinal, spaced};
use super::names::Names;
use crate::cell_word;

/// A zone for each of some sides.
pub(super) type Seen<'a> = [(Side, &'a [Cell])];

pub(super) struct Places<'a> {
    game: &'a Definition,
    /// The author's names, each with its cells for every side.
    named: Vec<(String, Vec<Zone>)>,
    /// Those of them that have been used.
    used: RefCell<Vec<usize>>,
}

impl<'a> Places<'a> {
    pub fn new(game: &'a Definition) -> Places<'a> {
        Places { game, named: regions::named(game), used: RefCell::default() }
    }

    /// The place. `own` is the word for what is the side's, such as "your".
    pub fn of(&self, seen: &Seen<'_>, own: &str, names: &Names) -> Place {
        let board = &self.game.board;
        let rest = Vec::from_iter(seen.iter().map(|(_, zone)| cells::others(board, zone)));
        let rest = Vec::from_iter(seen.iter().zip(&rest).map(|(it, rest)| (it.0, &rest[..])));
        self.by_name(seen, own)
            .or_else(|| Some(self.by_name(&rest, own)?.outside(board)))
            .or_else(|| self.relative(seen, own, names))
            .or_else(|| Some(self.relative(&rest, own, names)?.outside(board)))
            .unwrap_or_else(|| self.absolute(seen, names))
    }

    /// What each of the author's names that has been used stands for.
    pub fn glossary(&self, names: &Names) -> Vec<String> {
        let mut used = self.used.borrow().clone();
        used.order();
        let entry = |&index: &usize| {
            let (name, zones) = &self.named[index];
            let seen = Vec::from_iter(self.game.side_ids().zip(zones.iter().map(Vec::as_slice)));
            let place = self.relative(&seen, "your", names);
            let place = place.unwrap_or_else(|| self.absolute(&seen, names));
            let whose = if is_shared(zones) { "the" } else { "your" };
            format!("“{whose} {}” means {}", spaced(name), place.noun)
        };
        used.iter().map(entry).collect()
    }

    fn by_name(&self, seen: &Seen<'_>, own: &str) -> Option<Place> {
        let of_foes = |zones: &[Zone], side: Side| {
            let foes = self.game.side_ids().filter(|&foe| foe != side);
            let mut cells = Vec::from_iter(foes.flat_map(|foe| zones[foe.index()].clone()));
            cells.order();
            cells.dedup();
            cells
        };
        let find = |cells: &dyn Fn(&[Zone], Side) -> Zone| {
            let fits = |zones| seen.iter().all(|&(side, zone)| cells(zones, side) == zone);
            self.named.iter().position(|(_, zones)| fits(zones))
        };
        let (index, whose) = match find(&|zones, side| zones[side.index()].clone()) {
            Some(index) if is_shared(&self.named[index].1) => (index, "the"),
            Some(index) => (index, own),
            None if self.game.sides.len() == 2 => (find(&of_foes)?, "the enemy’s"),
            None => (find(&of_foes)?, "another player’s"),
        };
        let mut used = self.used.borrow_mut();
        if !used.contains(&index) {
            used.push(index);
        }
        Some(Place::within(format!("{whose} {}", spaced(&self.named[index].0))))
    }

    fn absolute(&self, seen: &Seen<'_>, names: &Names) -> Place {
        let place = |zone| cells::place(&self.game.board, zone);
        let first = place(seen[0].1);
        if seen.iter().all(|(_, zone)| *zone == seen[0].1) {
            return first;
        }
        let other =
            |&(side, zone): &(Side, _)| format!("for {}, {}", names.side(side), place(zone).noun);
        let others = Vec::from_iter(seen[1..].iter().map(other)).join("; ");
        Place { noun: format!("{} for {} ({others})", first.noun, names.side(seen[0].0)), ..first }
    }

    /// The words that fit each side from its own seat, if their cells differ.
    fn relative(&self, seen: &Seen<'_>, own: &str, names: &Names) -> Option<Place> {
        if seen.len() > 1 && seen.iter().all(|(_, zone)| *zone == seen[0].1) {
            return None;
        }
        let agreed = |way: &dyn Fn(Side, &[Cell]) -> Option<Place>| {
            let first = way(seen[0].0, seen[0].1)?;
            seen[1..].iter().all(|it| way(it.0, it.1).as_ref() == Some(&first)).then_some(first)
        };
        let start = |side, zone: &[Cell]| {
            let pieces = self.game.start.pieces.iter().filter(|it| it.1.side == side);
            let kind = pieces.clone().find(|it| Some(&it.0) == zone.first())?.1.kind;
            let mut cells = Vec::from_iter(pieces.filter(|it| it.1.kind == kind).map(|it| it.0));
            cells.order();
            let (cell, many) = (cell_word(self.game.board.lattice()), names.many(&[kind]));
            let noun = format!("a {cell} on which one of {own} {many} starts the game");
            (cells == zone && zone.len() > 2).then(|| Place::on(noun))
        };
        agreed(&|side, zone| self.by_ranks(side, zone, own))
            .or_else(|| agreed(&|side, zone| self.by_files(side, zone, own)))
            .or_else(|| agreed(&start))
    }

    fn by_ranks(&self, side: Side, zone: &[Cell], own: &str) -> Option<Place> {
        let (board, player) = (&self.game.board, &self.game.sides[side.index()]);
        if board.lattice() != Lattice::Square || !player.frames.is_empty() {
            return None;
        }
        let rank = |cell| board.rank(cell, player.frame).0;
        let ranks = || zone.iter().map(|&cell| rank(cell));
        let (first, last, all) =
            (ranks().min()?, ranks().max()?, board.rank(zone[0], player.frame).1);
        if !board.cells().filter(|&it| (first..=last).contains(&rank(it))).eq(zone.to_vec()) {
            return None;
        }
        let count = last + 1 - first;
        Some(match (first == 0, last + 1 == all) {
            (_, true) if count == 1 => Place::on("the last rank"),
            _ if count == 1 => Place::on(format!("{own} {} rank", ordinal(first + 1))),
            (true, _) if 2 * count == all => Place::within(format!("{own} half of the board")),
            (_, true) if 2 * count == all => Place::within("the far half of the board"),
            (true, _) => Place::on(format!("{own} first {} ranks", number(count))),
            (_, true) => Place::on(format!("the last {} ranks", number(count))),
            _ => Place::on(format!("{own} {} to {} ranks", ordinal(first + 1), ordinal(last + 1))),
        })
    }

    /// The ends of files that differ in length.
    fn by_files(&self, side: Side, zone: &[Cell], own: &str) -> Option<Place> {
        let (board, player) = (&self.game.board, &self.game.sides[side.index()]);
        let size = board.bounds().1 - board.bounds().0;
        let forward = player.frame.apply(Vector::new(0, 1));
        let beyond = |cell, step: Vector| {
            let is_cell = |steps: &i32| board.cell_at(board.place(cell) + step * *steps).is_some();
            (1..=size.x.max(size.y)).rfind(is_cell).unwrap_or(0)
        };
        let ends = [(forward, "the far end"), (-forward, &*format!("{own} own end"))].map(|it| {
            let depth = zone.iter().map(|&cell| beyond(cell, it.0)).max()?;
            let is_all =
                board.cells().filter(|&cell| beyond(cell, it.0) <= depth).eq(zone.to_vec());
            is_all.then(|| match depth as usize + 1 {
                1 => format!("{} of a file", it.1),
                count => format!(
                    "the {} at {} of a file",
                    amount(count, cell_word(board.lattice())),
                    it.1
                ),
            })
        });
        ends.into_iter().flatten().next().filter(|_| player.frames.is_empty()).map(Place::on)
    }
}

fn is_shared(zones: &[Zone]) -> bool {
    zones.iter().all(|zone| *zone == zones[0])
}
