//! Which pieces the engine takes to be in check.

use betza_runtime::{Cell, Piece, PieceType, Side};

use super::board::Board;

impl Board {
    /// Whether the side to move has a royal or a pseudo-royal to save.
    pub fn is_check(&self) -> bool {
        self.variant.profile().is_none() && self.sheet.position.is_check()
            || !self.checked_cells().is_empty()
    }

    /// Where those stand, in rising order.
    pub fn checked_cells(&self) -> Vec<Cell> {
        let mut cells = self.checked_pseudo_royals();
        cells.extend(self.checked_king());
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// Whether the kings face each other, in a variant where that may end the game.
    pub fn is_bikjang(&self) -> bool {
        let (position, grid) = (&self.sheet.position, &self.variant.grid);
        let king = |side| position.royals(side).next().map(|cell| grid.place(cell));
        let kings = king(Side::WHITE).zip(king(Side::BLACK));
        kings.filter(|_| self.variant.has("bikjangRule")).is_some_and(|(one, other)| {
            let (low, high) = (one.min(other), one.max(other));
            let between =
                (low.0..=high.0).flat_map(|file| (low.1..=high.1).map(move |it| (file, it)));
            let mut between = between.filter(|place| ![low, high].contains(place));
            let is_open = |place| {
                grid.cell(position.game(), place).is_some_and(|it| position.piece_at(it).is_none())
            };
            (low.0 == high.0 || low.1 == high.1) && between.all(is_open)
        })
    }

    pub(super) fn checked_king(&self) -> Option<Cell> {
        let position = &self.sheet.position;
        let has_own_check = self.variant.profile().is_none() && !position.is_check();
        let mut royals = position.royals(position.turn());
        royals.find(|&cell| !has_own_check && self.is_attacked(cell))
    }

    fn checked_pseudo_royals(&self) -> Vec<Cell> {
        let Some(profile) = self.variant.profile() else { return Vec::new() };
        let (position, (groups, most)) = (&self.sheet.position, profile.pseudo_royals());
        let cells = |side, kinds: &Vec<PieceType>| {
            Vec::from_iter(kinds.iter().flat_map(|&kind| position.pieces(Piece { side, kind })))
        };
        let all = |side| groups.iter().map(move |kinds| cells(side, kinds));
        let royals = |side| all(side).filter(|cells| cells.len() <= most).flatten();
        let (turn, grid) = (position.turn(), &self.variant.grid);
        let touches = |one: Cell, other: Cell| {
            let (one, other) = (grid.place(one), grid.place(other));
            one.0.abs_diff(other.0).max(one.1.abs_diff(other.1)) == 1
        };
        // No capture may blast the captor's own.
        let is_sheltered = |cell| {
            profile.has("blastOnCapture") && royals(Side(1 - turn.0)).any(|it| touches(cell, it))
        };
        let is_threatened = |cell: &Cell| !is_sheltered(*cell) && self.is_attacked(*cell);
        match profile.has("dupleCheck") && all(turn).flatten().all(|cell| is_threatened(&cell)) {
            true => all(turn).flatten().collect(),
            false => royals(turn).filter(is_threatened).collect(),
        }
    }

    fn is_attacked(&self, cell: Cell) -> bool {
        let position = &self.sheet.position;
        let own = position.game().data().rules.team(position.turn());
        let mut foes = position.game().sides().filter(|side| own >> side.0 & 1 == 0);
        foes.any(|foe| position.attackers(cell, foe).len() > 0)
    }
}
