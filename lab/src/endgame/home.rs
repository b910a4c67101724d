//! The cells on which a man stands in an ending.

use betza_runtime::data::{Contents, GameData};
use betza_runtime::{Cell, Piece};

use super::{nodes, rules};

/// A man stands on any cell, and has moved. One that the rules keep from some cells, as a pawn or a
/// general in its palace, stands only where play can take it.
pub(super) struct Home {
    /// In rising order.
    pub cells: Vec<Cell>,
    /// Those to which no move can bring it, so that it still has its first moves there.
    pub unmoved: Vec<Cell>,
}

impl Home {
    pub fn of(data: &GameData, man: Piece, is_confined: bool) -> Home {
        let (graph, all) = (&data.graph, (0..data.cells.len() as u16).map(Cell));
        let bars = Vec::from_iter(rules::of_man(data, man).filter(|rule| rules::bars(rule)));
        let is_open = |from, to| !bars.iter().any(|bar| rules::fits(bar, from, to));
        if bars.is_empty() && !is_confined {
            return Home { cells: all.collect(), unmoved: Vec::new() };
        }
        let moves = data.pieces[man.kind.index()].moves[man.side.index()];
        let stops = |program, from| {
            let reached = nodes::reached(graph, graph.entries(program, from), from).0;
            // A move that ends only on a royal gives check, and is never made.
            let stops = reached.into_iter().map(|id| graph.node(id));
            let stops = stops.filter(|it| !(it.stop - Contents::ROYAL).is_none()).map(|it| it.cell);
            stops.filter(move |&to| is_open(from, to))
        };
        let mut is_start = vec![false; data.cells.len()];
        let mut queue = Vec::new();
        for &(cell, _) in data.start.pieces.iter().filter(|it| it.1 == man) {
            is_start[cell.index()] = true;
            queue.extend(stops(moves.moved, cell).chain(stops(moves.unmoved, cell)));
        }
        let drops = data.rules.drops().filter(|it| (it.side, it.piece) == (man.side, man.kind));
        queue.extend(drops.flat_map(|it| &it.to));
        for rule in data.rules.rules.iter().filter(|rule| rule.side == man.side) {
            if rule.effect.promotion().is_some_and(|(into, _)| into == man.kind) {
                queue.extend(&rule.to);
            }
        }
        if queue.is_empty() && !is_start.contains(&true) {
            queue.extend(all.clone().filter(|&cell| is_open(cell, cell)));
        }
        let mut is_reached = vec![false; data.cells.len()];
        while let Some(from) = queue.pop() {
            if !std::mem::replace(&mut is_reached[from.index()], true) {
                queue.extend(stops(moves.moved, from));
            }
        }
        // No table has the right to castle.
        let is_unmoved = |cell: &Cell| {
            (moves.moved != moves.unmoved && !is_reached[cell.index()])
                && data.start.unmoved.contains(cell)
                && data.rules.castlings().all(|it| it.partner_from != *cell)
        };
        let cells = Vec::from_iter(all.filter(|it| is_start[it.index()] || is_reached[it.index()]));
        Home { unmoved: cells.iter().copied().filter(is_unmoved).collect(), cells }
    }
}
