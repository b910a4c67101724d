//! The tables of an ending, and of all that its captures and promotions lead to.

use std::sync::Arc;

use betza_runtime::data::GameData;
use betza_runtime::{Cell, Game, Piece, Side};

use super::chunk::ROWS;
use super::profile::Profile;
use super::symmetry::{self, Orbits, Turn};
use super::table::{Leaps, MEN, Place, Table};
use super::{Refusal, rules};

/// Once the memory is passed, no more tables than this are counted.
const COUNTED: usize = 48;
/// The most tables of one ending.
const TABLES: usize = 4096;
/// A solution's sets for each row and side: legal, open and fresh, and the bits of the depths.
const SETS: f64 = 11.0;

/// The men of an ending.
#[derive(Clone, Debug)]
pub struct Material {
    /// The men of both sides, in any order. There is at least one.
    pub men: Vec<Piece>,
    /// The side that tries to mate.
    pub attacker: Side,
    /// The game's pieces whose moves are confined to zones. They stand only where play can take them.
    pub confined: Vec<Piece>,
}

/// An ending that has been admitted, with its positions numbered. The first table is its own.
pub struct Tables {
    pub(super) game: Game,
    pub(super) attacker: Side,
    pub(super) all: Vec<Table>,
    pub(super) turns: Vec<Turn>,
    /// The rows of all tables, with the first chunk, which is for finished games.
    pub(super) rows: usize,
    /// The words of a set of cells.
    pub(super) words: usize,
    pub(super) memory: f64,
    pub(super) bytes: f64,
    steps: f64,
}

impl Tables {
    /// Plans an ending, to be solved in about `memory` bytes at most.
    ///
    /// # Errors
    /// If it is too large, or has rules that cannot be followed.
    pub fn new(game: &Game, material: &Material, memory: u64) -> Result<Tables, Refusal> {
        let data = game.data();
        rules::admit_game(data)?;
        let mut tables = Tables {
            game: game.clone(),
            attacker: material.attacker,
            all: Vec::new(),
            turns: Vec::new(),
            rows: ROWS,
            words: data.cells.len().div_ceil(64),
            memory: memory as f64,
            bytes: 0.0,
            steps: 0.0,
        };
        let mut known = Known { data, material, profiles: Vec::new(), orbits: Vec::new() };
        let mut queue = vec![material.men.clone()];
        tables.sort(&mut queue[0], |man| *man);
        while let Some(men) = queue.get(tables.all.len()) {
            let is_too_large = tables.bytes > tables.memory && tables.all.len() >= COUNTED;
            if is_too_large || queue.len() > TABLES {
                return Err(Refusal::Size { bytes: tables.bytes, is_partial: true });
            }
            let table = known.table(men, &mut tables.turns)?;
            tables.add(table);
            if men.len() > MEN {
                return Err(Refusal::Size { bytes: tables.bytes, is_partial: true });
            }
            for mut next in successors(data, men) {
                tables.sort(&mut next, |man| *man);
                if !queue.contains(&next) {
                    queue.push(next);
                }
            }
        }
        match tables.bytes > tables.memory || tables.rows > u32::MAX as usize / 4 {
            true => Err(Refusal::Size { bytes: tables.bytes, is_partial: false }),
            false => Ok(tables),
        }
    }

    /// About how many moves have to be listed, as a measure of the time that it takes.
    pub fn steps(&self) -> u64 {
        self.steps as u64
    }

    /// Where a position is kept, if a table has it. This sorts the men.
    pub(super) fn place(&self, men: &mut [(Cell, Piece)]) -> Option<Place> {
        self.sort(men, |man| man.1);
        let has_men =
            |table: &&Table| table.men.iter().map(|it| it.man).eq(men.iter().map(|it| it.1));
        let table = self.all.iter().find(has_men)?;
        table.men[0].home.cells.binary_search(&men[0].0).ok()?;
        let mut placing = [0; MEN];
        placing.iter_mut().zip(men).for_each(|(cell, man)| *cell = man.0.0);
        table.place(placing, &self.turns)
    }

    /// The table that has a row.
    pub(super) fn of_row(&self, row: usize) -> Option<&Table> {
        let after = self.all.partition_point(|table| table.first <= row);
        self.all[..after].last().filter(|_| row < self.rows)
    }

    /// Puts the defender's royal first, for the quarry, and the attacker's next, for the anchor.
    /// Neither is captured, so that moves into other tables leave them in their places. Like men
    /// keep their order.
    fn sort<T>(&self, men: &mut [T], piece: impl Fn(&T) -> Piece) {
        let key = |man: &T| {
            let Piece { side, kind } = piece(man);
            (!self.game.data().pieces[kind.index()].royal, side == self.attacker, kind)
        };
        for last in 1..men.len() {
            for man in (1..=last).rev() {
                if key(&men[man - 1]) > key(&men[man]) {
                    men.swap(man - 1, man);
                }
            }
        }
    }

    fn add(&mut self, mut table: Table) {
        let (rows, set) =
            ((table.rows() / ROWS as f64).ceil() * ROWS as f64, 8.0 * self.words as f64);
        let (used, cells) = (table.rows() / table.orders(), table.men[0].home.cells.len() as f64);
        let moves =
            table.men[1..].iter().map(|man| man.moves).sum::<f64>() + table.men.len() as f64;
        // The runtime is asked about each position, and few of its moves share their sets.
        let (bytes, steps) = match table.leaps {
            Some(_) => (moves * (8.0 + set / 8.0), moves),
            None => ((moves + cells) * (16.0 + set), cells * (moves + table.men[0].moves)),
        };
        self.bytes += used * bytes + 2.0 * rows * (5.0 + SETS * set);
        self.steps += used * steps;
        table.first = self.rows;
        self.rows = self.rows.saturating_add(rows as usize);
        self.all.push(table);
    }
}

/// What one capture or one change of type makes of some men. Play may lead to others, as when a
/// side's only royal is taken, and those positions are followed one by one.
fn successors(data: &GameData, men: &[Piece]) -> Vec<Vec<Piece>> {
    let mut found = Vec::new();
    for (index, &man) in men.iter().enumerate() {
        let others = || [&men[..index], &men[index + 1..]].concat();
        if men.len() > 1 && (!is_royal(data, man) || royals(data, men, man.side) > 1) {
            found.push(others());
        }
        found.extend(
            rules::changes(&data.rules, man).map(|changed| [others(), vec![changed]].concat()),
        );
    }
    found
}

fn is_royal(data: &GameData, man: Piece) -> bool {
    data.pieces[man.kind.index()].royal
}

fn royals(data: &GameData, men: &[Piece], side: Side) -> usize {
    men.iter().filter(|&&man| man.side == side && is_royal(data, man)).count()
}

/// What several tables share.
struct Known<'a> {
    data: &'a GameData,
    material: &'a Material,
    profiles: Vec<Arc<Profile>>,
    orbits: Vec<(Vec<Piece>, Arc<Orbits>)>,
}

impl Known<'_> {
    fn table(&mut self, men: &[Piece], turns: &mut Vec<Turn>) -> Result<Table, Refusal> {
        let (data, profiles) = (self.data, self.profiles(men)?);
        let is_plain = |it: &Arc<Profile>| {
            let side = it.man.side;
            it.is_plain && !(data.sides[side.index()].spare_royals && royals(data, men, side) > 1)
        };
        let is_plain = rules::is_plain_game(data)
            && profiles.iter().all(is_plain)
            && is_royal(data, men[0])
            && profiles[0].passers.is_empty()
            && rules::of_man(data, men[0]).next().is_none();
        let leaps = is_plain.then(|| Leaps::of(data, &profiles[0])).flatten();
        Ok(Table::new(profiles, self.orbits(men, turns)?, leaps))
    }

    fn profiles(&mut self, men: &[Piece]) -> Result<Vec<Arc<Profile>>, Refusal> {
        let mut found = Vec::new();
        for &man in men {
            if !self.profiles.iter().any(|it| it.man == man) {
                rules::admit_man(self.data, man)?;
                let is_confined = self.material.confined.contains(&man);
                self.profiles.push(Arc::new(Profile::of(self.data, man, is_confined)));
            }
            found.extend(self.profiles.iter().find(|it| it.man == man).cloned());
        }
        Ok(found)
    }

    /// A symmetry must hold for all that the men may become, too.
    fn orbits(&mut self, men: &[Piece], turns: &mut Vec<Turn>) -> Result<Arc<Orbits>, Refusal> {
        let kin = rules::kin(&self.data.rules, men);
        if let Some((_, orbits)) = self.orbits.iter().find(|it| it.0 == kin) {
            return Ok(orbits.clone());
        }
        let profiles = self.profiles(&kin)?;
        let generators =
            symmetry::generators(self.data, &Vec::from_iter(profiles.iter().map(|it| &**it)));
        let orbits = Arc::new(Orbits::new(self.data.cells.len(), &generators, turns));
        self.orbits.push((kin, orbits.clone()));
        Ok(orbits)
    }
}
