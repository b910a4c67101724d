//! Makes moves, and takes them back.

use super::board::Slot;
use super::state::{Change, Ply, State};
use super::walk::Goal;
use crate::bits::Bits;
use crate::data::{Contents, Effect};
use crate::moves::Kind;
use crate::tables::{Mover, Shape, Tables};
use crate::{Cell, Move, Piece, Side};

impl<const N: usize> State<N> {
    /// Plays a move of one piece to another cell.
    #[inline(always)]
    pub fn play_plain(&mut self, tables: &Tables<N>, from: Cell, to: Cell) {
        let (slot, victim) = (self.board.slot(from), self.board.slot(to));
        let mover = tables.mover(slot.piece());
        let marks = self.board.marks;
        let (start, end) = (Bits::only(from), Bits::only(to));
        if mover.eventful.meets(start) || marks.royals.meets(end) {
            return self.play(tables, &Move::plain(from, to));
        }
        self.history.push(Ply { marks, from, to, victim, changes: self.journal.len() as u32 });
        let passed = match mover.trailing.meets(start) {
            true => self.table_trail(mover, from, to) - end,
            false => Bits::NONE,
        };
        if victim != Slot::EMPTY {
            self.board.toggle(victim.piece(), end);
            self.hold(tables, victim.piece(), marks.turn);
        }
        self.board.toggle(slot.piece(), start | end);
        self.board.set_slot(from, Slot::EMPTY);
        self.board.set_slot(to, slot);
        let resets = mover.resets_clock || victim != Slot::EMPTY;
        let now = &mut self.board.marks;
        now.occupied = (marks.occupied - start) | end;
        now.unmoved = marks.unmoved - (start | end);
        if mover.method.royal {
            now.royals = marks.royals ^ (start | end);
        }
        (now.passed, now.passer) = (passed, to);
        now.clock = if resets { 0 } else { marks.clock.saturating_add(1) };
        now.end_turn();
    }

    /// Plays any move, with all that follows from it.
    #[inline(never)]
    pub fn play(&mut self, tables: &Tables<N>, played: &Move) {
        let (data, side) = (&*tables.data, self.board.marks.turn);
        let (mut wins, mut counted) = (false, Bits::<4>::NONE);
        for &rule in self.mover_of(tables, played).map_or(&[][..], |mover| &mover.outcomes) {
            if self.applies(tables, rule, played) {
                match data.rules.rules[rule].effect {
                    Effect::Count { counter } => counted.insert(Cell(counter.into())),
                    _ => wins = true,
                }
            }
        }
        let bereft = self.apply(tables, played);
        for counter in (0..=u8::MAX).take(data.rules.counters.len()) {
            let counts = counted.has(Cell(counter.into()));
            let tally = self.board.counter(data, side, counter);
            self.tally(tally, |value| if counts { value.saturating_add(1) } else { 0 });
        }
        let marks = &mut self.board.marks;
        let many = marks.alive.count_ones() > 2;
        marks.alive = if wins { 1 << side.0 } else { marks.alive & !bereft };
        if !marks.is_over() && marks.alive >> marks.turn.0 & 1 == 0 {
            marks.end_turn();
        }
        if data.rules.elimination && many && !wins {
            self.eliminate(tables, bereft);
        }
    }

    /// Changes the board and ends the turn, which is enough to judge a move by. It gives the sides
    /// whose last royal was captured.
    pub fn apply(&mut self, tables: &Tables<N>, played: &Move) -> u8 {
        let marks = self.board.marks;
        let (side, to, mover) = (marks.turn, played.to, self.mover_of(tables, played));
        let passed = self.trail(tables, played);
        let changes = self.journal.len() as u32;
        self.history.push(Ply { marks, from: to, to, victim: Slot::EMPTY, changes });
        let (mut captures, mut bereft) = (false, 0);
        match played.kind {
            Kind::Pass => {}
            Kind::Drop(kind) => {
                self.tally(self.board.hand(Piece { side, kind }), |held| held.saturating_sub(1));
                self.place(tables, to, Piece { side, kind });
            }
            Kind::Walk | Kind::Pair => {
                let piece = self.remove(played.from);
                let second = played.second.map(|(from, to)| (self.remove(from), to));
                for &cell in played.victims().iter().chain([&to]) {
                    if self.board.marks.occupied.has(cell) {
                        let victim = self.remove(cell);
                        self.hold(tables, victim, side);
                        captures = true;
                        bereft |= u8::from(marks.royals.has(cell)) << victim.side.0;
                    }
                }
                self.place(tables, to, piece);
                second.into_iter().for_each(|(piece, to)| self.place(tables, to, piece));
            }
        }
        if let Some((cell, kind)) = played.promotion {
            self.remove(cell);
            self.place(tables, cell, Piece { side, kind });
            if played.from_hand {
                self.tally(self.board.hand(Piece { side, kind }), |held| held.saturating_sub(1));
            }
        }
        let now = &mut self.board.marks;
        (now.passed, now.passer) = (passed - now.occupied, to);
        let resets = captures || mover.is_some_and(|mover| mover.resets_clock);
        now.clock = if resets { 0 } else { marks.clock.saturating_add(1) };
        if let Some(mover) = mover.filter(|_| tables.uses.imitation)
            && tables.data.pieces[mover.kind.index()].imitations.is_empty()
        {
            now.last_moved = Some(mover.kind);
        }
        now.end_turn();
        let crownless = |&side: &u8| !self.board.side(Side(side)).meets(self.board.marks.royals);
        let lost = |side: &u8| bereft >> side & 1 != 0 && crownless(side);
        if bereft == 0 { 0 } else { (0..8).filter(lost).fold(0, |all, side| all | 1 << side) }
    }

    /// Takes back the last move, if there is one.
    #[inline(always)]
    pub fn undo(&mut self) -> bool {
        let Some(Ply { marks, from, to, victim, changes }) = self.history.pop() else {
            return false;
        };
        if from != to {
            let slot = self.board.slot(to);
            self.board.toggle(slot.piece(), Bits::only(from) | Bits::only(to));
            self.board.set_slot(from, slot);
            self.board.set_slot(to, victim);
            if victim != Slot::EMPTY {
                self.board.toggle(victim.piece(), Bits::only(to));
            }
        }
        if self.journal.len() > changes as usize {
            self.revert(changes as usize);
        }
        self.board.marks = marks;
        true
    }

    /// The tables of the piece that makes a move; none for a pass.
    pub fn mover_of<'t>(&self, tables: &'t Tables<N>, played: &Move) -> Option<&'t Mover<N>> {
        let piece = match played.kind {
            Kind::Pass => return None,
            Kind::Drop(kind) => Piece { side: self.board.marks.turn, kind },
            Kind::Walk | Kind::Pair => self.board.piece(played.from),
        };
        Some(tables.mover(piece))
    }

    /// Puts out every side whose royal the side to move attacks, and clears their pieces away.
    fn eliminate(&mut self, tables: &Tables<N>, mut out: u8) {
        loop {
            for side in (0..8).filter(|side| out >> side & 1 != 0) {
                self.board.side(Side(side)).each(|cell| _ = self.remove(cell));
            }
            let marks = &mut self.board.marks;
            marks.alive &= !out;
            if !marks.occupied.has(marks.passer) {
                marks.passed = Bits::NONE;
            }
            let (turn, alive) = (marks.turn, marks.alive);
            let others = (0..8).filter(|&side| side != turn.0 && alive >> side & 1 != 0);
            let falls = others.filter(|&side| self.is_checked(tables, Side(side), turn, Bits::ALL));
            out = falls.fold(0, |all, side| all | 1 << side);
            if out == 0 {
                return;
            }
        }
    }

    /// The cells on which a move that has not been made yet will leave en passant rights.
    fn trail(&mut self, tables: &Tables<N>, played: &Move) -> Bits<N> {
        let (from, marks) = (played.from, &self.board.marks);
        let trails = |mover: &&Mover<N>| played.kind == Kind::Walk && mover.trailing.has(from);
        let Some(mover) = self.mover_of(tables, played).filter(trails) else { return Bits::NONE };
        if mover.method.shape != Shape::Walk {
            let plain = played.victims.is_empty();
            return if plain { self.table_trail(mover, from, played.to) } else { Bits::NONE };
        }
        let origins =
            if tables.uses.relays { self.board.side(marks.turn) } else { Bits::only(from) };
        let walked = Move { promotion: None, from_hand: false, ..*played };
        self.walk(tables, origins, marks.unmoved, Goal::Trail(&walked))
    }

    #[inline(always)]
    fn table_trail(&self, mover: &Mover<N>, from: Cell, to: Cell) -> Bits<N> {
        let marks = &self.board.marks;
        let holds = match (marks.occupied.has(to), marks.royals.has(to)) {
            (false, _) => Contents::EMPTY,
            (true, false) => Contents::FOE,
            (true, true) => Contents::ROYAL,
        };
        let mut passed = Bits::NONE;
        for trail in &mover.form.trails[mover.form.root(from, marks.unmoved.has(from))] {
            if trail.to == to && trail.stop.meets(holds) && !trail.clear.meets(marks.occupied) {
                passed |= trail.passed;
            }
        }
        passed
    }

    /// Sends a victim to the hand that the rules name.
    #[inline(always)]
    fn hold(&mut self, tables: &Tables<N>, victim: Piece, captor: Side) {
        if let Some(hand) = self.board.hand_for(&tables.data, victim, captor) {
            self.tally(hand, |held| held.saturating_add(1));
        }
    }

    fn tally(&mut self, index: usize, change: impl FnOnce(u16) -> u16) {
        let value = &mut self.board.tallies[index];
        self.journal.push(Change::Tally(index as u32, *value));
        *value = change(*value);
    }

    fn place(&mut self, tables: &Tables<N>, cell: Cell, piece: Piece) {
        self.board.place(cell, piece, tables.mover(piece).method.royal);
        self.journal.push(Change::Placed(cell));
    }

    fn remove(&mut self, cell: Cell) -> Piece {
        let piece = self.board.remove(cell);
        self.journal.push(Change::Removed(cell, piece));
        piece
    }

    /// Undoes the journal's later changes, all but those to the marks.
    #[inline(never)]
    fn revert(&mut self, changes: usize) {
        for change in self.journal.drain(changes..).rev() {
            match change {
                Change::Placed(cell) => _ = self.board.remove(cell),
                Change::Removed(cell, piece) => self.board.place(cell, piece, false),
                Change::Tally(index, value) => self.board.tallies[index as usize] = value,
            }
        }
    }
}
