//! Finds the moves that are not walks of the graph: castlings, drops, swaps and the pass.

use super::attack::{Attackers, Danger};
use super::generate::Generator;
use super::sink::Sink;
use super::walk::Target;
use crate::bits::Bits;
use crate::cpu::Cpu;
use crate::data::{Castling, Condition, Effect};
use crate::plan::Plan;
use crate::tables::{CastlingTable, DropTable, Mover};
use crate::{Cell, Move, Piece};

impl<const N: usize, C: Cpu, P: Plan, S: Sink> Generator<'_, N, C, P, S> {
    #[inline(always)]
    pub fn other_moves(&mut self) {
        let (own, board) = (self.own, &self.state.board);
        let (unmoved, occupied) =
            (board.marks.unmoved & board.side(self.side), board.marks.occupied);
        if own.partners.meets(unmoved) {
            for castling in &own.castlings {
                if !castling.empty.meets(occupied) && unmoved.contains(castling.unmoved) {
                    self.cpu.run(
                        #[inline(always)]
                        || self.castle(castling),
                    );
                }
            }
        }
        for drop in &own.drops {
            let board = &self.state.board;
            if board.tallies[board.hand(Piece { side: self.side, kind: drop.kind })] > 0 {
                self.cpu.run(
                    #[inline(always)]
                    || self.drop(drop),
                );
            }
        }
        if !own.swaps.is_empty() {
            self.swaps();
        }
        if let Some(condition) = &self.tables.data.rules.pass {
            self.pass(condition);
        }
    }

    #[inline(always)]
    fn castle(&mut self, castling: &CastlingTable<N>) {
        let Castling { piece: kind, from, to, partner_from, partner_to, .. } = castling.rule;
        let mover = &self.own.movers[kind.index()];
        let (guarded, occupied) = (self.safety.guarded, self.state.board.marks.occupied);
        if !self.state.board.pieces(self.side, kind).has(from)
            || (mover.method.royal && self.safety.checked)
        {
            return;
        }
        let (start, at) = (Bits::only(from), |cell| Target { cell, royal: true, kind: Some(kind) });
        for cell in if guarded.has(from) { castling.crossed - self.havens } else { Bits::NONE } {
            match self.danger(at(cell), (occupied - start) | Bits::only(cell)) {
                Danger::Safe => {}
                Danger::Unsure if !self.is_attacked_without(from, at(cell)) => {}
                _ => return,
            }
        }
        let castled = || Move::pair(from, to, (partner_from, partner_to));
        let after =
            (occupied - start - Bits::only(partner_from)) | Bits::only(to) | Bits::only(partner_to);
        let simple = guarded == start && mover.rules.is_empty();
        match if simple { self.danger(at(to), after) } else { Danger::Unsure } {
            Danger::Safe => self.sink.one(&castled()),
            Danger::Unsure => self.offer(&castled(), Some(Bits::ALL)),
            Danger::Attacked => {}
        }
    }

    #[inline(always)]
    fn danger(&self, target: Target, occupied: Bits<N>) -> Danger {
        self.foes().danger(target, occupied)
    }

    /// Whether a target is attacked while the royal on `lifted` is off the board.
    #[inline(never)]
    fn is_attacked_without(&mut self, lifted: Cell, target: Target) -> bool {
        let marks = self.state.board.marks;
        let piece = self.state.board.remove(lifted);
        let attacked = self.state.is_attacked(self.tables, target, self.safety.foe, Bits::ALL);
        self.state.board.place(lifted, piece, true);
        self.state.board.marks = marks;
        attacked
    }

    #[inline(always)]
    fn drop(&mut self, drop: &DropTable<N>) {
        let (board, mover) = (&self.state.board, &self.own.movers[drop.kind.index()]);
        let pieces = board.pieces(self.side, drop.kind);
        let mut targets = drop.to - board.marks.occupied;
        for &(zone, most) in &drop.limits {
            targets -= if (zone & pieces).count() >= most { zone } else { Bits::NONE };
        }
        let (doubtful, among) = if mover.method.royal {
            (targets, Bits::ALL)
        } else {
            targets &= self.safety.allowed;
            (targets & self.safety.watched, self.safety.suspects)
        };
        let ruled = self.ruled_drops(mover) & targets;
        self.sink.drops(drop.kind, targets - doubtful - ruled);
        for to in doubtful | ruled {
            self.offer(&Move::drop(drop.kind, to), doubtful.has(to).then_some(among));
        }
    }

    /// The cells on which a rule might forbid a drop.
    #[inline(always)]
    fn ruled_drops(&self, mover: &Mover<N>) -> Bits<N> {
        let mut ruled = Bits::NONE;
        for &index in &mover.rules {
            if matches!(self.tables.data.rules.rules[index].effect, Effect::Forbid) {
                let rule = &self.tables.rules[index];
                ruled |=
                    rule.from & rule.to & if rule.checks { self.checking(mover) } else { rule.to };
            }
        }
        ruled
    }

    /// The cells on which a drop might leave the next side in check.
    #[inline(always)]
    fn checking(&self, mover: &Mover<N>) -> Bits<N> {
        let board = &self.state.board;
        let own = Attackers::new(self.tables, board, self.side);
        if self.own.hops || self.tables.sides.len() > 2 {
            return Bits::ALL;
        }
        let mut cells = Bits::NONE;
        for royal in board.marks.royals - own.pieces {
            if own.danger(board.royal(royal), board.marks.occupied) != Danger::Safe {
                return Bits::ALL;
            }
            cells |= mover.form.threats.origins[royal.index()];
        }
        cells
    }

    #[inline(never)]
    fn swaps(&mut self) {
        let (tables, side) = (self.tables, self.side);
        let waiting = self.state.pending.len();
        for &index in &self.own.swaps {
            let rule = &tables.data.rules.rules[index];
            let Effect::Swap { with, pairs } = &rule.effect else { continue };
            let (board, own) = (&self.state.board, self.state.board.side(side));
            let friends = board.of_kinds(with) & own;
            for from in board.of_kinds(&rule.pieces) & own {
                let first = pairs.partition_point(|&(mover, _)| mover < from);
                for &(_, to) in pairs[first..].iter().take_while(|&&(mover, _)| mover == from) {
                    let swap = Move::pair(from, to, (to, from));
                    // Two rules may allow one swap, so those that were offered are kept.
                    if friends.has(to)
                        && !self.state.pending[waiting..].contains(&swap)
                        && self.state.applies(tables, index, &swap)
                    {
                        self.state.pending.push(swap);
                        self.offer(&swap, Some(Bits::ALL));
                    }
                }
            }
        }
        self.state.pending.truncate(waiting);
    }

    #[inline(never)]
    fn pass(&mut self, condition: &Condition) {
        if self.state.may_pass(self.tables, condition, self.sink.total() == 0, self.safety.checked)
        {
            self.sink.one(&Move::PASS);
        }
    }
}
