//! What is drawn on each cell, and the legend, whatever the medium.

use std::collections::{BTreeMap, BTreeSet};

use betza_dsl::{Gather, Order};
use betza_runtime::Cell;

use super::{Gait, Mark, Mode, Passage, Picture, Role};

/// How a mark's way to its cell is shown. A step is shown as the shortest of paths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Approach {
    Path,
    Leap,
    Hop,
}

/// What a cell shows besides a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Symbol {
    /// A move ends here.
    End { approach: Approach, mode: Mode, initial: bool },
    /// A move needs it empty, and none ends here.
    Clear,
    /// The piece here is captured by a move that ends elsewhere.
    Victim,
}

impl Picture {
    /// The symbol of each cell that has one: that of the plainest move to it.
    pub(super) fn symbols(&self) -> BTreeMap<Cell, Symbol> {
        let mut symbols = BTreeMap::new();
        let mut marks: Vec<&Mark> = self.marks.iter().collect();
        marks.order_by_key(|mark| (!mark.playable, mark.victims.len(), mark.initial, mark.gait));
        for mark in &marks {
            let approach = match mark.gait {
                Gait::Step | Gait::Path => Approach::Path,
                Gait::Leap => Approach::Leap,
                Gait::Hop => Approach::Hop,
            };
            let symbol = Symbol::End { approach, mode: mark.mode, initial: mark.initial };
            symbols.entry(mark.to).or_insert(symbol);
        }
        let mover = self.mover().map(|mover| mover.cell);
        for point in marks.iter().flat_map(|mark| mark.paths.iter().flatten()) {
            match point.passage {
                Passage::Clear if Some(point.cell) != mover => {
                    symbols.entry(point.cell).or_insert(Symbol::Clear)
                }
                Passage::Victim => symbols.entry(point.cell).or_insert(Symbol::Victim),
                _ => continue,
            };
        }
        symbols.retain(|&cell, _| self.tile(cell).is_some());
        symbols
    }

    /// The symbols that are used, in the order of a legend.
    pub(super) fn legend(&self) -> BTreeSet<Symbol> {
        self.symbols().into_values().into_set()
    }

    /// The roles that a legend must explain.
    pub(super) fn roles(&self) -> Vec<(Role, &'static str)> {
        let roles = [
            (Role::Mover, "the piece"),
            (Role::Friend, "friend"),
            (Role::Foe, "foe"),
            (Role::Royal, "the foe's royal"),
            (Role::Passed, "a foe has just passed"),
        ];
        let used =
            |role| self.shown_figures().any(|figure| figure.role == role && figure.id.is_empty());
        roles.into_iter().filter(|&(role, _)| used(role)).collect()
    }
}

impl Symbol {
    pub fn caption(self) -> String {
        let (approach, mode, initial) = match self {
            Symbol::Clear => return "must be empty on the way".to_owned(),
            Symbol::Victim => return "captured on the way".to_owned(),
            Symbol::End { approach, mode, initial } => (approach, mode, initial),
        };
        let verb = match approach {
            Approach::Path => "step or slide",
            Approach::Leap => "leap",
            Approach::Hop => "hop",
        };
        let purpose = match mode {
            Mode::Either => "move or capture",
            Mode::Quiet => "move only",
            Mode::Capture => "capture",
        };
        format!("{verb}: {purpose}{}", if initial { ", on the first move" } else { "" })
    }
}
