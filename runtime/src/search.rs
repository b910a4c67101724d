//! What a search asks of a position: packed moves, and quick questions.

use core::hash::{Hash, Hasher};
use core::mem;

use crate::data::Setup;
use crate::state::Wanted;
use crate::{
    Cell, Cells, FenError, LimitError, Move, MoveList, PackedList, PackedMove, Piece, Position,
    Side, fen,
};

/// # Searching
///
/// A method takes `&mut self` only if it lists or tries moves.
///
/// ```
/// use betza_runtime::{LimitError, PackedList, Position};
///
/// /// The most pieces that the side to move can win by captures.
/// fn gain(position: &mut Position, lists: &mut [PackedList]) -> Result<i32, LimitError> {
///     let Some((captures, deeper)) = lists.split_first_mut() else { return Ok(0) };
///     position.captures(captures)?;
///     let mut best = 0;
///     for &capture in captures.iter() {
///         position.play_packed(capture);
///         best = best.max(1 - gain(position, deeper)?);
///         position.undo();
///     }
///     Ok(best)
/// }
///
/// # let chess = betza::Source::built_in("chess").compile()?;
/// let mut position = chess.position("4k3/8/2p5/3p4/4P3/8/8/3RK3 w")?;
/// assert_eq!(gain(&mut position, &mut vec![PackedList::new(); 8])?, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl Position {
    /// Fills a list with the legal moves, each once. A finished game has none.
    ///
    /// # Errors
    /// If the moves pass a limit. The list is then empty.
    #[inline]
    pub fn packed_moves(&mut self, list: &mut PackedList) -> Result<(), LimitError> {
        self.list_packed(Wanted::All, list)
    }

    /// The same for the legal moves that [capture](Position::is_capture).
    ///
    /// # Errors
    /// If the moves pass a limit.
    #[inline]
    pub fn captures(&mut self, list: &mut PackedList) -> Result<(), LimitError> {
        self.list_packed(Wanted::Captures, list)
    }

    /// The same for the other legal moves.
    ///
    /// # Errors
    /// If the moves pass a limit.
    #[inline]
    pub fn quiet_moves(&mut self, list: &mut PackedList) -> Result<(), LimitError> {
        self.list_packed(Wanted::Quiet, list)
    }

    /// Whether a move, which may come from any position, is legal here. It looks only at the moves
    /// of that piece, unless a rule of the game weighs all moves together.
    pub fn is_legal(&mut self, remembered: PackedMove) -> bool {
        match remembered.number() {
            None => self.list_like(remembered).contains(&remembered),
            Some(_) => self.unpack(remembered).is_some(),
        }
    }

    /// All that a move does, if it is legal here.
    pub fn unpack(&mut self, packed: PackedMove) -> Option<Move> {
        match packed.number() {
            None => self.is_legal(packed).then(|| packed.whole()),
            Some(_) => Some(self.find_numbered(packed, |other, _| other == packed)?.1),
        }
    }

    /// A move in eight bytes, if it is legal here.
    pub fn pack(&mut self, whole: &Move) -> Option<PackedMove> {
        match PackedMove::of(whole) {
            Some(packed) => self.is_legal(packed).then_some(packed),
            None => {
                Some(self.find_numbered(PackedMove::numbered(whole), |_, other| other == whole)?.0)
            }
        }
    }

    /// Plays a legal move. [`Position::undo`] takes it back.
    ///
    /// # Panics
    /// It may panic, or leave a position that means nothing, if the move is not legal here.
    #[inline]
    pub fn play_packed(&mut self, legal: PackedMove) {
        match legal.number() {
            None => self.engine.play_packed(legal),
            Some(_) => self.play_numbered(legal),
        }
    }

    /// Gives the turn to the next side with no move, whether or not the game allows a pass. It does
    /// nothing, and says so, if the side is in check.
    pub fn play_null(&mut self) -> bool {
        !self.in_check() && {
            self.engine.play(&Move::PASS);
            true
        }
    }

    /// Whether a legal move captures: where it ends, on its way, or en passant.
    #[inline]
    pub fn is_capture(&self, legal: PackedMove) -> bool {
        legal.captures(|cell| self.piece_at(cell).is_some())
    }

    /// Whether the side that moves after a legal move is then in check.
    ///
    /// # Panics
    /// As for [`Position::play_packed`].
    pub fn gives_check(&mut self, legal: PackedMove) -> bool {
        self.play_packed(legal);
        let checks = self.in_check();
        self.undo();
        checks
    }

    /// What [`Position::in_check`] says. Where the tables cannot tell, this works on a copy.
    #[inline]
    pub fn is_check(&self) -> bool {
        self.engine.is_check()
    }

    /// The pieces of a side that [attack](Position::is_attacked) a cell.
    pub fn attackers(&self, cell: Cell, by: Side) -> Cells {
        self.engine.attackers(cell, by)
    }

    /// Where such pieces stand. Neutral pieces are the first side's.
    #[inline]
    pub fn pieces(&self, piece: Piece) -> Cells {
        self.engine.pieces(piece)
    }

    /// Where a side's pieces stand.
    #[inline]
    pub fn side_cells(&self, side: Side) -> Cells {
        self.engine.side_cells(side)
    }

    /// Where a side's royals stand.
    #[inline]
    pub fn royals(&self, side: Side) -> Cells {
        self.engine.royals(side)
    }

    /// The value of a side's counter, if the game has one of that name.
    ///
    /// ```
    /// # use betza_runtime::Side;
    /// let game = betza::Source::built_in("three-check").compile()?;
    /// let position = betza::play::Line::new(None, &["e4 f6 Qh5+"]).play(&game)?;
    /// assert_eq!((position.counter(Side::WHITE, "checks"), position.clock()), (Some(1), 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn counter(&self, side: Side, name: &str) -> Option<u16> {
        let counter = self.game.data().rules.counters.iter().position(|own| own == name)?;
        Some(self.engine.counter(side, counter as u8))
    }

    /// FEN's half-move clock. It is worked out when asked, so ask once for a search.
    pub fn clock(&self) -> u32 {
        self.engine.setup().clock
    }

    /// A hash of all that `==` compares, which play keeps up to date. A later release may give
    /// another.
    #[inline]
    pub fn key(&self) -> u64 {
        self.engine.key()
    }

    /// Becomes the position that a FEN describes, with no moves to take back.
    ///
    /// # Errors
    /// If the text is not a FEN of this game. The position is then as it was.
    pub fn set_fen(&mut self, fen: &str) -> Result<(), FenError> {
        self.engine.set_up(&fen::read(self.game.data(), fen)?);
        Ok(())
    }

    /// Becomes a position of just these pieces, which have all moved. Hands are empty, and counters
    /// are as at the start. A piece takes the place of an earlier one on its cell.
    ///
    /// # Panics
    /// If a cell, a side or a type is not one of the game's.
    pub fn set_pieces(&mut self, pieces: impl IntoIterator<Item = (Cell, Piece)>, turn: Side) {
        let (data, mut setup) = (self.game.data(), mem::take(&mut self.spare_setup));
        setup.pieces.clear();
        setup.pieces.extend(pieces);
        setup.counters.clone_from(&data.start.counters);
        let is_known = |&(cell, Piece { side, kind }): &(Cell, Piece)| {
            cell.index() < data.cells.len()
                && side.index() < data.sides.len()
                && kind.index() < data.pieces.len()
        };
        assert!(setup.pieces.iter().all(is_known), "a piece or its cell is not of this game");
        assert!(turn.index() < data.sides.len(), "the side to move is not of this game");
        self.spare_setup = Setup { turn, ..setup };
        self.engine.set_up(&self.spare_setup);
    }

    /// As [`Position::perft`], but each move of the last ply is played and taken back too, through
    /// [`Position::packed_moves`], [`Position::play_packed`] and [`Position::undo`].
    ///
    /// # Errors
    /// As for [`Position::perft`].
    pub fn perft_playing(&mut self, depth: usize) -> Result<u64, LimitError> {
        fn count(position: &mut Position, lists: &mut [PackedList]) -> Result<u64, LimitError> {
            let Some((moves, deeper)) = lists.split_first_mut() else { return Ok(1) };
            position.packed_moves(moves)?;
            let mut leaves = 0;
            for &legal in moves.iter() {
                position.play_packed(legal);
                let below = if deeper.is_empty() { Ok(1) } else { count(position, deeper) };
                position.undo();
                leaves += below?;
            }
            Ok(leaves)
        }
        self.with_lists(depth, count)
    }

    #[inline]
    fn list_packed(&mut self, wanted: Wanted, list: &mut PackedList) -> Result<(), LimitError> {
        self.engine.list(wanted, &mut list.0)?;
        if !list.0.details.is_empty() {
            self.renumber(&mut list.0);
        }
        Ok(())
    }

    /// Numbers a list's numbered moves by their ranks, and puts them last, in the order of their details.
    #[inline(never)]
    fn renumber(&self, list: &mut MoveList) {
        // A list that has been sifted keeps the details of the moves that it has lost.
        let mut kept = 0;
        for index in 0..list.len {
            let Some(number) = list.room[index].number() else { continue };
            list.details[kept] = list.details[number];
            kept += 1;
        }
        list.details.truncate(kept);
        list.retain(|_, packed| packed.number().is_none());
        let unranked =
            |whole: &Move| PackedMove::numbered(whole).renumbered(0, self.engine.is_capture(whole));
        list.details
            .sort_unstable_by(|a, b| (unranked(a), a.order()).cmp(&(unranked(b), b.order())));
        let (mut last, mut rank) = (None, 0);
        for packed in list.details.iter().map(unranked) {
            rank = if last.replace(packed) == Some(packed) { rank + 1 } else { 0 };
            list.room[list.len] = packed.renumbered(rank, false);
            list.len += 1;
        }
    }

    /// Looks among the numbered legal moves that start as one does.
    fn find_numbered(
        &mut self,
        model: PackedMove,
        test: impl Fn(PackedMove, &Move) -> bool,
    ) -> Option<(PackedMove, Move)> {
        self.list_like(model);
        let mut like = mem::take(&mut self.spare_list);
        self.renumber(&mut like);
        let ranked = like.filled()[like.len - like.details.len()..].iter().zip(&like.details);
        let found = ranked
            .map(|(&packed, &whole)| (packed, whole))
            .find(|(packed, whole)| test(*packed, whole));
        self.spare_list = like;
        found
    }

    #[inline(never)]
    fn play_numbered(&mut self, legal: PackedMove) {
        let whole = self.unpack(legal).expect("the move is not legal here");
        self.engine.play(&whole);
    }

    /// Fills the spare list with legal moves, among which are all that start as one does. There are
    /// none if they pass a limit.
    #[inline]
    pub(crate) fn list_like(&mut self, model: PackedMove) -> &[PackedMove] {
        let wanted = model.from().map_or(Wanted::FromNowhere, Wanted::From);
        _ = self.engine.list(wanted, &mut self.spare_list);
        self.spare_list.filled()
    }
}

/// Two positions are equal if they are of one game and have the same pieces, hands, counters, turn
/// and rights. Clocks and earlier moves are left out, and so are rights that no piece could use: a
/// rook's once its king has moved, or en passant with no pawn near.
impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        let (own, others) = (self.game.data(), other.game.data());
        self.key() == other.key()
            && (core::ptr::eq(own, others) || own == others)
            && self.engine.essence() == other.engine.essence()
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.key());
    }
}
