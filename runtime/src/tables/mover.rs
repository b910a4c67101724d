//! What the engine knows of one side's pieces of one type.

use alloc::{sync::Arc, vec, vec::Vec};

use super::fan::Split;
use super::{Form, RuleTable, SHIFTS, Shift, Uses};
use crate::bits::Bits;
use crate::data::{Bans, Effect, GameData, PieceData};
use crate::plan::Method;
use crate::{Cell, PieceType, Side};

/// How a mover's moves are found, from the cheapest way to the dearest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// For all its pieces at once, by so many shifts.
    Shifts(u8),
    /// For all its pieces at once, by lanes; or as by `Paths`, without a fast `pext`.
    Lanes(Split),
    /// By one load.
    Leaps,
    /// By lookups in one fan.
    Paths(Split),
    /// By lookups in several fans.
    Layers,
    /// Likewise, with hops, bans, or foes that are spared.
    Fans,
    /// By walking the graph.
    Walk,
}

impl Shape {
    /// The shape for so many pieces that have no bans.
    fn cheapest<const N: usize>(form: &Form<N>, pieces: usize) -> Shape {
        let Some(split) = form.plain else {
            return if form.hops || form.spares { Shape::Fans } else { Shape::Layers };
        };
        // A shift costs about what one piece does. So does a lane, unless the piece needs lookups.
        let lanes = if split.parts == 0 { pieces } else { 2 * pieces };
        if (1..pieces).contains(&form.shifts.len()) {
            Shape::Shifts(form.shifts.len() as u8)
        } else if (1..lanes).contains(&form.lanes.len()) {
            Shape::Lanes(split)
        } else if split.parts == 0 {
            Shape::Leaps
        } else {
            Shape::Paths(split)
        }
    }
}

pub(crate) struct Mover<const N: usize> {
    pub kind: PieceType,
    pub method: Method,
    /// Empty, for a mover that walks.
    pub form: Arc<Form<N>>,
    pub resets_clock: bool,
    /// Its bans, if it has any.
    pub bans: Option<Bans>,
    /// The rules that decide whether and how its moves are made.
    pub rules: Vec<usize>,
    /// Those of them that see moves on the board, with equal sweeps together.
    pub sweeps: Vec<RuleTable<N>>,
    /// The origins from which one of those might apply.
    pub ruled: Bits<N>,
    /// Whether one of those can change which pieces are royal, or change a piece elsewhere.
    pub crowns: bool,
    /// The rules that follow from its moves.
    pub outcomes: Vec<usize>,
    /// The origins from which it might leave en passant rights.
    pub trailing: Bits<N>,
    /// The origins from which even a plain move may do more than move and capture.
    pub eventful: Bits<N>,
}

impl<const N: usize> Mover<N> {
    /// A side's movers, for all types.
    pub(super) fn all(
        data: &GameData,
        side: Side,
        rules: &[RuleTable<N>],
        uses: Uses,
        mut form: impl FnMut(&PieceData) -> Option<Arc<Form<N>>>,
    ) -> Vec<Mover<N>> {
        let mut numbers = vec![0; data.pieces.len()];
        for (_, piece) in data.start.pieces.iter().filter(|(_, piece)| piece.side == side) {
            numbers[piece.kind.index()] += 1;
        }
        let mut movers: Vec<_> = (0..)
            .zip(data.pieces.iter().zip(numbers))
            .map(|(kind, (piece, number))| {
                Mover::new(data, PieceType(kind), form(piece), number, uses)
            })
            .collect();
        for (index, rule) in data.rules.rules.iter().enumerate() {
            for kind in rule.pieces.iter().filter(|_| rule.side == side) {
                movers[kind.index()].obey(data, index, &rules[index]);
            }
        }
        movers
    }

    fn new(
        data: &GameData,
        kind: PieceType,
        form: Option<Arc<Form<N>>>,
        number: usize,
        uses: Uses,
    ) -> Mover<N> {
        let piece = &data.pieces[kind.index()];
        let bans = (piece.bans != Bans::default()).then(|| piece.bans.clone());
        // A royal's moves are tested singly, however many royals there are.
        let number = if piece.royal { 0 } else { number };
        let shape = match &form {
            Some(form) if bans.is_none() => Shape::cheapest(form, number),
            Some(_) => Shape::Fans,
            None => Shape::Walk,
        };
        let form = form.unwrap_or_default();
        let origins = (0..data.cells.len() as u16).map(Cell).cycle().zip(&form.trails);
        let trailing = match shape {
            _ if !uses.trails => Bits::NONE,
            Shape::Walk => Bits::ALL,
            _ => origins.filter(|(_, trails)| !trails.is_empty()).map(|(cell, _)| cell).collect(),
        };
        let eventful = uses.imitation
            || (data.rules.elimination && data.sides.len() > 2)
            || !data.rules.counters.is_empty()
            || (shape == Shape::Walk && uses.trails);
        let shift = |index| form.shifts.get(index).map_or(Shift::NONE, |&(shift, _)| shift);
        let shifts: [Shift; SHIFTS] = core::array::from_fn(shift);
        let initial = form.unmoved > 0;
        Mover {
            kind,
            method: Method { shape, royal: piece.royal, initial, ruled: false, shifts },
            form,
            resets_clock: piece.resets_clock,
            bans,
            rules: Vec::new(),
            sweeps: Vec::new(),
            ruled: Bits::NONE,
            crowns: false,
            outcomes: Vec::new(),
            trailing,
            eventful: if eventful { Bits::ALL } else { Bits::NONE },
        }
    }

    fn obey(&mut self, data: &GameData, index: usize, table: &RuleTable<N>) {
        match data.rules.rules[index].effect {
            Effect::Swap { .. } => return,
            Effect::Win | Effect::Count { .. } => {
                self.eventful |= self.origins(table);
                return self.outcomes.push(index);
            }
            Effect::Promote { into, .. } => self.crowns |= data.pieces[into.index()].royal,
            Effect::PromoteOther { .. } => self.crowns = true,
            Effect::MustPromote | Effect::Forbid => {}
        }
        self.rules.push(index);
        if table.drops {
            return;
        }
        self.sweeps.insert(self.sweeps.partition_point(|other| other.sweep <= table.sweep), *table);
        self.method.ruled = true;
        self.ruled |= self.origins(table);
    }

    /// The origins from which a move can match a rule's zones.
    fn origins(&self, rule: &RuleTable<N>) -> Bits<N> {
        let reaches = |origin: &Cell| self.form.reach[origin.index()].meets(rule.to);
        match self.method.shape {
            Shape::Walk => rule.from,
            _ => rule.from.into_iter().filter(reaches).collect(),
        }
    }
}
