//! Finds the legal moves of the pieces on the board.
//!
//! Most pieces are not pinned, not watched and under no rule, and go through a tight loop for
//! their shape. The others are taken one by one, and only their doubtful moves are judged singly.

use super::attack::{Attackers, Danger};
use super::safety::Safety;
use super::sink::Sink;
use super::spread::View;
use super::state::State;
use super::walk::{Goal, Target};
use crate::bits::Bits;
use crate::cpu::Cpu;
use crate::tables::{Mover, Shape, Shift, SideTables, TABLE_WORDS, Tables};
use crate::{Cell, LimitError, Move, Side, limits};

pub(super) struct Generator<'a, const N: usize, C, S> {
    pub cpu: C,
    pub tables: &'a Tables<N>,
    pub own: &'a SideTables<N>,
    pub side: Side,
    pub state: &'a mut State<N>,
    pub sink: &'a mut S,
    pub safety: Safety<N>,
    /// Whether only captures are wanted.
    pub captures: bool,
}

/// What the tight loops need, copied out so that it can stay in registers.
#[derive(Clone, Copy)]
struct Ground<const N: usize> {
    occupied: Bits<N>,
    unmoved: Bits<N>,
    /// The empty cells and the foes that a piece may go to.
    empty: Bits<N>,
    prey: Bits<N>,
}

/// Gives the legal moves to a sink that is empty.
#[inline(always)]
pub(super) fn generate<const N: usize, C: Cpu, S: Sink>(
    cpu: C,
    tables: &Tables<N>,
    state: &mut State<N>,
    sink: &mut S,
) {
    if state.board.marks.is_over() {
        return;
    }
    let side = state.board.marks.turn;
    let (own, rules) = (&tables.sides[side.index()], &tables.data.rules);
    let safety = Safety::new(tables, state);
    let captures = rules.must_capture;
    let mut generator = Generator { cpu, tables, own, side, state, sink, safety, captures };
    loop {
        generator.board_moves();
        if !generator.captures {
            generator.other_moves();
        } else if generator.sink.total() == 0 {
            generator.captures = false;
            continue;
        }
        break;
    }
    if sink.total() > limits::MOVES {
        state.fault = Some(LimitError::Moves);
    }
}

impl<const N: usize, C: Cpu, S: Sink> Generator<'_, N, C, S> {
    #[inline(always)]
    fn board_moves(&mut self) {
        if self.tables.uses.relays {
            return self.relayed_moves();
        }
        let (marks, safety) = (&self.state.board.marks, &self.safety);
        let (occupied, own) = (marks.occupied, self.state.board.side(self.side));
        let empty = if self.captures { Bits::NONE } else { safety.allowed - occupied };
        let prey = (occupied - own) & safety.allowed;
        let ground = Ground { occupied, unmoved: marks.unmoved, empty, prey };
        let singly = match safety.watched.any() || N > TABLE_WORDS {
            true => Bits::ALL,
            false => safety.pinned,
        };
        for (index, mover) in self.own.movers.iter().enumerate() {
            let pieces = self.state.board.by_kind[index] & own;
            if !pieces.any() {
                continue;
            }
            if mover.royal {
                self.royal_moves(mover, pieces);
                continue;
            }
            let mut careful = pieces & (singly | mover.ruled);
            match mover.shape {
                _ if N > TABLE_WORDS => {}
                Shape::Walk => careful = pieces,
                shape => self.bulk_moves(mover, shape, pieces - careful, ground),
            }
            if careful.any() {
                self.careful_moves(mover, careful);
            }
        }
        if self.state.board.marks.passed.any() {
            let passers = Attackers::new(self.tables, &self.state.board, self.side).passers();
            if passers.any() {
                self.en_passant(passers);
            }
        }
    }

    /// The moves of pieces that need no thought.
    #[inline(always)]
    fn bulk_moves(&mut self, mover: &Mover<N>, shape: Shape, pieces: Bits<N>, ground: Ground<N>) {
        let (cpu, form, sink) = (self.cpu, &*mover.form, &mut *self.sink);
        let Ground { occupied, unmoved, empty, prey } = ground;
        match shape {
            Shape::Shifts => {
                for &(shift, origins) in form.shifts.iter().flatten() {
                    ground.shift(shift, pieces & origins, sink);
                }
            }
            Shape::Leaps => pieces.each(
                #[inline(always)]
                |from| {
                    let fan = &form.fans[form.root(from, unmoved.has(from))];
                    sink.targets(from, (fan.quiet & empty) | (fan.capture & prey));
                },
            ),
            Shape::Paths(split) => pieces.each(
                #[inline(always)]
                |from| {
                    let fan = &form.fans[form.root(from, unmoved.has(from))];
                    let open = fan.open(cpu, &form.lookups, split, occupied);
                    sink.targets(from, open & ((fan.quiet & empty) | (fan.capture & prey)));
                },
            ),
            Shape::Layers | Shape::Walk => {
                let view = View::new(&self.state.board, self.side, mover);
                let view = View { empty, prey: view.prey & prey, ..view };
                for from in pieces {
                    sink.targets(from, view.spread(cpu, form, form.root(from, unmoved.has(from))));
                }
            }
        }
    }

    /// The moves of pieces that are pinned, watched, under a rule, or without tables.
    #[inline(always)]
    fn careful_moves(&mut self, mover: &Mover<N>, pieces: Bits<N>) {
        self.cpu.run(
            #[inline(always)]
            || {
                for from in pieces {
                    self.careful_piece(mover, from);
                }
            },
        );
    }

    #[inline(always)]
    fn careful_piece(&mut self, mover: &Mover<N>, from: Cell) {
        let (mut targets, waiting) = self.reach(mover, from, self.state.board.marks.unmoved);
        let mut ruled = self.ruled(mover, from) & targets;
        if mover.crowns {
            self.offer_each(from, ruled, Some(Bits::ALL));
            (targets, ruled) = (targets - ruled, Bits::NONE);
        }
        let Safety { foe, guarded, watched, suspects, .. } = self.safety;
        targets &= match self.safety.pinned.has(from) {
            false => self.safety.allowed,
            // With the piece lifted, its pins are checks that it must meet.
            true => {
                let foes = Attackers::new(self.tables, &self.state.board, foe);
                let occupied = self.state.board.marks.occupied - Bits::only(from);
                Safety::survey(foes, foe, guarded, occupied).allowed
            }
        };
        let doubtful = if watched.has(from) { targets } else { targets & watched };
        self.sink.targets(from, targets - doubtful - ruled);
        self.offer_each(from, doubtful, Some(suspects));
        self.offer_each(from, (ruled & targets) - doubtful, None);
        self.offer_pending(waiting);
    }

    #[inline(always)]
    fn royal_moves(&mut self, mover: &Mover<N>, pieces: Bits<N>) {
        let unmoved = if self.safety.checked { Bits::NONE } else { self.state.board.marks.unmoved };
        for from in pieces {
            let (mut targets, waiting) = self.reach(mover, from, unmoved);
            let alone = self.safety.guarded == Bits::only(from) && !mover.trailing.has(from);
            let mut doubtful = if alone { self.ruled(mover, from) & targets } else { targets };
            targets -= doubtful;
            if targets.any() {
                let foes = Attackers::new(self.tables, &self.state.board, self.safety.foe);
                let occupied = self.state.board.marks.occupied - Bits::only(from);
                let mut safe = Bits::<N>::NONE;
                for to in targets {
                    let target = Target { cell: to, royal: true, kind: Some(mover.kind) };
                    match foes.danger(target, occupied | Bits::only(to)) {
                        Danger::Safe => safe |= Bits::only(to),
                        Danger::Unsure => doubtful |= Bits::only(to),
                        Danger::Attacked => {}
                    }
                }
                self.sink.targets(from, safe);
            }
            self.offer_each(from, doubtful, Some(Bits::ALL));
            self.offer_pending(waiting);
        }
    }

    /// The destinations of a piece's plain moves, and how many other moves it has left pending.
    #[inline(always)]
    fn reach(&mut self, mover: &Mover<N>, from: Cell, unmoved: Bits<N>) -> (Bits<N>, usize) {
        let (targets, waiting) = if N > TABLE_WORDS || mover.shape == Shape::Walk {
            let targets = self.state.walk(self.tables, Bits::only(from), unmoved, Goal::Moves);
            (targets, self.state.postpone())
        } else {
            let view = View::new(&self.state.board, self.side, mover);
            (view.spread(self.cpu, &mover.form, mover.form.root(from, unmoved.has(from))), 0)
        };
        (if self.captures { targets & self.state.board.marks.occupied } else { targets }, waiting)
    }

    /// The destinations at which a rule might apply.
    #[inline(always)]
    fn ruled(&self, mover: &Mover<N>, from: Cell) -> Bits<N> {
        let mut ruled = Bits::NONE;
        if mover.ruled.has(from) {
            for &rule in &mover.rules {
                let rule = &self.tables.rules[rule];
                if rule.from.has(from) {
                    ruled |= rule.to;
                }
            }
        }
        ruled
    }

    /// The unmoved pieces that may make their initial moves.
    fn fresh(&self) -> Bits<N> {
        let marks = &self.state.board.marks;
        if self.safety.checked { marks.unmoved - marks.royals } else { marks.unmoved }
    }

    /// Tables do not hold en passant captures, so they are found by walking.
    #[inline(never)]
    fn en_passant(&mut self, passers: Bits<N>) {
        self.state.walk(self.tables, passers, self.fresh(), Goal::Moves);
        let waiting = self.state.postpone();
        self.offer_pending(waiting);
    }

    /// All pieces are walked together, since two of them may relay the same move.
    #[inline(never)]
    fn relayed_moves(&mut self) {
        self.state.walk(self.tables, self.state.board.side(self.side), self.fresh(), Goal::Moves);
        let waiting = self.state.postpone();
        self.offer_pending(waiting);
    }

    #[inline(always)]
    fn offer_each(&mut self, from: Cell, targets: Bits<N>, among: Option<Bits<N>>) {
        if targets.any() {
            self.offer_plain(from, targets, among);
        }
    }

    #[inline(never)]
    fn offer_plain(&mut self, from: Cell, targets: Bits<N>, among: Option<Bits<N>>) {
        targets.into_iter().for_each(|to| self.offer(&Move::plain(from, to), among));
    }

    #[inline(always)]
    fn offer_pending(&mut self, waiting: usize) {
        for _ in 0..waiting {
            let Some(offered) = self.state.pending.pop() else { return };
            if !self.captures || self.state.board.is_capture(&offered) {
                self.offer(&offered, Some(Bits::ALL));
            }
        }
    }

    /// Puts a move to the rules, and tests it against the foes on `among`.
    #[inline(never)]
    pub fn offer(&mut self, offered: &Move, among: Option<Bits<N>>) {
        if self.sink.total() <= limits::MOVES {
            self.state.judge(self.tables, offered, among, &mut |legal| self.sink.one(legal));
        }
    }
}

impl<const N: usize> Ground<N> {
    #[inline(always)]
    fn shift(&self, shift: Shift, mut pieces: Bits<N>, sink: &mut impl Sink) {
        let pick = |wanted: bool, cells: Bits<N>| if wanted { cells } else { Bits::NONE };
        if shift.initial {
            pieces &= self.unmoved;
        }
        if shift.via != 0 {
            pieces = pieces.shifted(shift.via) - self.occupied;
        }
        let ends = pick(shift.quiet, self.empty) | pick(shift.capture, self.prey);
        sink.shifted(
            i16::from(shift.via) + i16::from(shift.rest),
            pieces.shifted(shift.rest) & ends,
        );
    }
}
