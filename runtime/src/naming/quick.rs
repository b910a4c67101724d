//! Reads a move that names both its cells, by looking at the moves of one piece.

use core::fmt;

use super::facts::Context;
use super::uci;
use crate::{Cell, Move, PackedMove, Position};

impl Position {
    /// The move that a text names in UCI, or as two cells in our own form. It gives none wherever
    /// the full reading might give another, or an error.
    pub(super) fn read_quickly(&mut self, text: &str) -> Option<Move> {
        let style = &self.game.style;
        let (from, rest) = style.leading_cell(text)?;
        let (is_own, rest) = rest.strip_prefix('-').map_or((false, rest), |rest| (true, rest));
        let (to, rest) = style.leading_cell(rest)?;
        let is_simple =
            rest.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'+' | b','));
        (from != to && is_simple && (!is_own || rest.is_empty())).then_some(())?;
        let fits =
            |it: &PackedMove| it.from() == Some(from) && (it.to() == Some(to) || it.is_castling());
        let plain = PackedMove::leaving(from).ending(to);
        // Most often the plain move is the only one, and its text is its cells.
        let is_bare = rest.is_empty() && style.is_bare();
        let mut rivals = self.list_like(plain).iter().filter(|it| it.shares_cells(plain));
        let is_only = is_bare && rivals.next() == Some(&plain) && rivals.next().is_none();
        match (is_only && !self.holds_friend(to), is_own) {
            (true, _) => Some(Move::plain(from, to)),
            (false, true) => None,
            (false, false) => self.only_uci(text, to, fits),
        }
    }

    /// The only one of some moves in the spare list that has a text in UCI.
    fn only_uci(
        &mut self,
        text: &str,
        to: Cell,
        fits: impl Fn(&PackedMove) -> bool,
    ) -> Option<Move> {
        let mut found = None;
        for index in 0..self.spare_list.len() {
            let packed = self.spare_list.filled()[index];
            let Some(legal) = fits(&packed).then(|| self.spare_list.unpack(packed)) else {
                continue;
            };
            let is_clear = legal.is_castling() || !self.holds_friend(to);
            (is_clear && legal.promotion_elsewhere().is_none()).then_some(())?;
            let (doubtful, context) = (self.is_doubtful(&legal).ok()?, Context::of(self));
            let mut rest = Rest(text);
            if uci::write(&mut rest, &context, &context.facts(&legal), doubtful).is_ok()
                && rest.0.is_empty()
            {
                found.replace(legal).is_none().then_some(())?;
            }
        }
        found
    }

    /// A castling may be written as a move to such a cell, and from another piece's.
    fn holds_friend(&self, cell: Cell) -> bool {
        self.piece_at(cell).is_some_and(|piece| piece.side == self.turn())
    }
}

/// What is left of a text, once what has been written is taken off it.
struct Rest<'a>(&'a str);

impl fmt::Write for Rest<'_> {
    fn write_str(&mut self, written: &str) -> fmt::Result {
        self.0 = self.0.strip_prefix(written).ok_or(fmt::Error)?;
        Ok(())
    }
}
