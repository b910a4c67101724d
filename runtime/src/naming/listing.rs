//! All legal moves in UCI, for a caller that asks in every position.

use alloc::{string::String, vec::Vec};

use super::facts::Context;
use super::{MoveNotation, uci};
use crate::{LimitError, Move, MoveError, PackedList, PackedMove, Position};

/// A buffer for moves with their texts in UCI.
#[derive(Clone, Debug, Default)]
pub struct UciList {
    moves: PackedList,
    /// The texts, each with a space after it.
    text: String,
    /// Where each ends.
    ends: Vec<usize>,
    hashes: Vec<u64>,
}

impl UciList {
    /// Each text, and its move.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, PackedMove)> {
        let mut start = 0;
        self.ends.iter().zip(self.moves.iter()).map(move |(&end, &legal)| {
            (&self.text[core::mem::replace(&mut start, end + 1)..end], legal)
        })
    }

    /// The texts with spaces between them.
    pub fn as_str(&self) -> &str {
        self.text.trim_end()
    }

    fn clear_texts(&mut self) {
        self.text.clear();
        self.ends.clear();
    }

    fn end_text(&mut self) {
        self.ends.push(self.text.len());
        self.text.push(' ');
    }

    fn may_have_ties(&mut self) -> bool {
        let hash =
            |text: &str| text.bytes().fold(0, |hash: u64, it| hash.rotate_left(7) ^ u64::from(it));
        let mut hashes = core::mem::take(&mut self.hashes);
        hashes.clear();
        hashes.extend(self.iter().map(|(text, _)| hash(text)));
        hashes.sort_unstable();
        self.hashes = hashes;
        self.hashes.windows(2).any(|pair| pair[0] == pair[1])
    }
}

impl Position {
    /// What [`Position::written_moves`] gives for UCI. It allocates only in a position whose moves
    /// need more than Fairy-Stockfish writes.
    #[doc(hidden)]
    pub fn uci_moves(&mut self, list: &mut UciList) -> Result<(), LimitError> {
        list.clear_texts();
        self.packed_moves(&mut list.moves)?;
        if self.write_each(list)? {
            return Ok(());
        }
        list.clear_texts();
        let mut written = self.written_moves(MoveNotation::Uci)?;
        let key = |it: &Move| (it.from, it.to);
        written.sort_by_key(|(_, legal)| key(legal));
        for index in 0..list.moves.len() {
            let whole = list.moves.whole(index);
            let alike = &written[written.partition_point(|it| key(&it.1) < key(&whole))..];
            list.text += &alike.iter().find(|it| it.1 == whole).expect("the move is legal").0;
            list.end_text();
        }
        Ok(())
    }

    /// The legal move with just this text in UCI.
    #[doc(hidden)]
    pub fn parse_uci(&mut self, text: &str, spare: &mut UciList) -> Result<PackedMove, MoveError> {
        let quick = (!text.contains('-')).then(|| self.read_quickly(text)).flatten();
        if let Some(legal) = quick.and_then(|it| PackedMove::of(&it).or_else(|| self.pack(&it))) {
            return Ok(legal);
        }
        self.uci_moves(spare).map_err(MoveError::Limit)?;
        spare.iter().find(|it| it.0 == text).map(|it| it.1).ok_or(MoveError::Illegal)
    }

    /// Writes each move by itself, and tells whether that is enough to tell them apart.
    fn write_each(&mut self, list: &mut UciList) -> Result<bool, LimitError> {
        let (is_bare, mut are_plain) = (self.game.style.is_bare(), true);
        for index in 0..list.moves.len() {
            let packed = list.moves[index];
            if let Some((from, to)) = packed.plain().filter(|_| is_bare) {
                list.text += self.game.cell_name(from);
                list.text += self.game.cell_name(to);
            } else if let Some((kind, to)) = packed.bare_drop().filter(|_| is_bare) {
                list.text.extend([self.game.piece_id(kind), "@", self.game.cell_name(to)]);
                are_plain &= !self.game.style.shares_id(kind);
            } else {
                let legal = list.moves.whole(index);
                if legal.promotion_elsewhere().is_some() {
                    return Ok(false);
                }
                let (doubtful, context) = (self.is_doubtful(&legal)?, Context::of(self));
                _ = uci::write(&mut list.text, &context, &context.facts(&legal), doubtful);
                are_plain = false;
            }
            list.end_text();
        }
        Ok(are_plain || !list.may_have_ties())
    }
}
