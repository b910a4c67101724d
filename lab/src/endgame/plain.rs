//! Lists a row's moves by one walk of the move graph, for all cells of the quarry at once.
//!
//! The walk carries the set of the quarry's cells that let it come so far. At an empty cell it
//! forks: either the quarry stands just there, or it does not. So the quarry blocks, screens and is
//! attacked as any man is.

use betza_runtime::data::{Action, Contents, Effect, GameData, Node, NodeId, Rule};
use betza_runtime::{Cell, Piece, Side};

use super::chunk::{Chunk, Landing};
use super::table::{Leaps, MEN, Placing, Table};
use super::tables::Tables;
use super::{rules, set};

const NOBODY: u8 = u8::MAX;

pub(super) struct Walk<'a> {
    data: &'a GameData,
    tables: &'a Tables,
    table: &'a Table,
    /// Each man's.
    rules: Vec<Vec<&'a Rule>>,
    pub chunk: Chunk,
    /// The man on each cell.
    board: Vec<u8>,
    placing: Placing,
    mover: usize,
    /// A stack of sets of the quarry's cells. The first is its home, and the last is the walk's.
    sets: Vec<u64>,
    legal: Vec<u64>,
}

impl<'a> Walk<'a> {
    pub fn new(tables: &'a Tables, table: &'a Table) -> Walk<'a> {
        let data = tables.game.data();
        Walk {
            data,
            tables,
            table,
            rules: table.men.iter().map(|it| rules::of_man(data, it.man).collect()).collect(),
            chunk: Chunk::default(),
            board: vec![NOBODY; data.cells.len()],
            placing: [0; MEN],
            mover: 0,
            sets: table.home(),
            legal: table.home(),
        }
    }

    /// Gives the chunk a row.
    pub fn row(&mut self, placing: Placing, leaps: &Leaps, turn: Side) {
        self.table.room(&placing, &self.sets, &mut self.legal);
        let (table, others) = (self.table, 1..self.table.men.len());
        self.placing = placing;
        others.clone().for_each(|man| self.board[usize::from(placing[man])] = man as u8);
        for man in others.clone() {
            if self.man(man).side == turn {
                self.mover = man;
                self.follow(table.men[man].entries(&self.data.graph, Cell(placing[man])), 0);
            } else if self.man(0).side == turn {
                self.mover = 0;
                self.leap_at(man, leaps);
            }
        }
        others.for_each(|man| self.board[usize::from(placing[man])] = NOBODY);
        self.chunk.end_row(&self.legal);
    }

    /// The quarry's capture of a man.
    fn leap_at(&mut self, victim: usize, leaps: &Leaps) {
        let (cell, words) = (self.placing[victim], self.legal.len());
        let from =
            set::nth(&leaps.back[1 + usize::from(self.is_royal(victim))], cell.into(), words);
        if !set::is_empty(from) && self.may_capture(victim) {
            self.sets.extend_from_slice(from);
            self.finish(Cell(cell), 1 << victim);
            self.sets.truncate(words);
        }
    }

    /// `victims` has a bit for each man that has been captured on the way.
    fn follow(&mut self, nodes: &[NodeId], victims: u8) {
        let (words, end) = (self.legal.len(), self.sets.len());
        for node in nodes.iter().map(|&id| self.data.graph.node(id)) {
            let cell = node.cell.index();
            match self.board[cell] {
                NOBODY => {
                    self.sets.extend_from_within(end - words..);
                    if set::has(&self.sets[end..], cell)
                        && (node.stop | node.go).meets(self.holds(0))
                    {
                        self.sets[end..].fill(0);
                        set::insert(&mut self.sets[end..], cell);
                        self.meet(node, 0, victims);
                        self.sets.copy_within(end - words..end, end);
                    }
                    set::remove(&mut self.sets[end..], cell);
                    if !set::is_empty(&self.sets[end..]) {
                        self.pass(node, Contents::EMPTY, victims);
                    }
                    self.sets.truncate(end);
                }
                man if usize::from(man) == self.mover => self.pass(node, Contents::ORIGIN, victims),
                man => self.meet(node, man.into(), victims),
            }
        }
    }

    /// Visits a node whose cell holds no other man.
    fn pass(&mut self, node: &Node, holds: Contents, victims: u8) {
        if node.stop.meets(holds) {
            self.finish(node.cell, victims);
        }
        if node.go.meets(holds) && node.action != Action::Capture {
            self.follow(self.data.graph.run(node.next), victims);
        }
    }

    /// Visits a node whose cell holds a man.
    fn meet(&mut self, node: &Node, man: usize, victims: u8) {
        let (holds, next) = (self.holds(man), self.data.graph.run(node.next));
        if node.stop.meets(holds) && self.may_capture(man) {
            self.finish(node.cell, victims | 1 << man);
        }
        if node.go.meets(holds) {
            let bans = &self.data.pieces[self.man(self.mover).kind.index()].bans;
            let unhopped =
                if holds == Contents::FRIEND { &bans.hop_friends } else { &bans.hop_foes };
            match node.action {
                Action::Hop if unhopped.contains(&self.man(man).kind) => {}
                Action::Capture if self.may_capture(man) => self.follow(next, victims | 1 << man),
                Action::Capture => {}
                _ => self.follow(next, victims),
            }
        }
    }

    fn finish(&mut self, to: Cell, victims: u8) {
        let men = 0..self.table.men.len();
        if victims != 0 && men.into_iter().any(|man| victims >> man & 1 != 0 && self.is_royal(man))
        {
            let start = self.sets.len() - self.legal.len();
            return set::subtract(&mut self.legal, &self.sets[start..]);
        }
        let (from, mover) = (Cell(self.placing[self.mover]), self.man(self.mover));
        let fitting = self.rules[self.mover].iter().filter(|rule| rules::fits(rule, from, to));
        let effects = Vec::from_iter(fitting.map(|rule| &rule.effect));
        if effects.contains(&&Effect::FORBID) {
            return;
        }
        if !effects.contains(&&Effect::MUST_PROMOTE) {
            self.add(to, mover, victims);
        }
        for (kind, _) in effects.iter().filter_map(|effect| effect.promotion()) {
            self.add(to, Piece { kind, ..mover }, victims);
        }
    }

    fn add(&mut self, to: Cell, becomes: Piece, victims: u8) {
        let mut placing = self.placing;
        // The quarry's cell is in the set. Any of its home will do to find the row.
        placing[0] = self.table.men[0].home.cells.first().map_or(0, |cell| cell.0);
        placing[self.mover] = to.0;
        let place = if victims == 0 && becomes == self.man(self.mover) {
            self.table.place(placing, &self.tables.turns)
        } else {
            let left = (0..self.table.men.len()).filter(|man| victims >> man & 1 == 0);
            let piece = |man| if man == self.mover { becomes } else { self.man(man) };
            self.tables.place(&mut Vec::from_iter(left.map(|man| (Cell(placing[man]), piece(man)))))
        };
        let place = place.expect("a plain move leaves every man at home in some table");
        let landing =
            if self.mover == 0 { Landing::On(place.cell) } else { Landing::Stays(place.turn) };
        self.chunk.add(place.row, landing.code(), &self.sets[self.sets.len() - self.legal.len()..]);
    }

    fn man(&self, man: usize) -> Piece {
        self.table.men[man].man
    }

    fn is_royal(&self, man: usize) -> bool {
        self.data.pieces[self.man(man).kind.index()].royal
    }

    /// What another man is to the mover.
    fn holds(&self, man: usize) -> Contents {
        match self.man(man).side == self.man(self.mover).side {
            true => Contents::FRIEND,
            false if self.is_royal(man) => Contents::ROYAL,
            false => Contents::FOE,
        }
    }

    fn may_capture(&self, foe: usize) -> bool {
        let bans = &self.data.pieces[self.man(self.mover).kind.index()].bans;
        !bans.capture_foes.contains(&self.man(foe).kind)
    }
}
