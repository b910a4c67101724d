//! A position of a game, and the moves that led to it.

use alloc::{boxed::Box, string::String, vec::Vec};
use core::{fmt, mem};

use crate::data::{Moment, Setup};
use crate::engine::Engine;
use crate::state::Wanted;
use crate::{
    Cell, Decision, FenError, Game, LimitError, Move, MoveError, MoveList, Outcome, PackedList,
    PackedMove, Piece, Side, fen, limits, stored,
};

/// A position, with the moves played since it was set up.
///
/// It holds the buffers that the generator works in, which is why listing moves takes `&mut self`.
/// They grow as they are needed, and from then on generating, playing and undoing moves allocate
/// nothing. A clone copies the board and the moves played, and no buffer.
///
/// The methods that take a cell, a side or a piece may panic if it is not one of the game's.
///
/// ```
/// # let chess = betza::Source::built_in("chess").compile()?;
/// let mut position = chess.start();
/// for text in ["f2-f3", "e7-e5", "g2-g4", "d8-h4"] {
///     let legal = position.parse_move(text)?;
///     position.play(&legal);
/// }
/// assert!(position.in_check() && position.count_moves()? == 0);
///
/// while position.undo() {}
/// assert_eq!(position.fen(), chess.start().fen());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Position {
    pub(crate) game: Game,
    pub(crate) engine: Box<dyn Engine>,
    /// One for each ply of the deepest perft so far.
    lists: Vec<PackedList>,
    pub(crate) spare_list: MoveList,
    pub(crate) spare_steps: MoveList,
    pub(crate) spare_setup: Setup,
}

impl Game {
    /// The start position.
    pub fn start(&self) -> Position {
        self.wrap(self.start.duplicate())
    }

    /// The position that a FEN describes.
    ///
    /// ```
    /// # let chess = betza::Source::built_in("chess").compile()?;
    /// assert!(chess.position("4k3/8/8/8/8/8/8/4RK2 b")?.in_check());
    ///
    /// let fen = "4k3/8/8/8/8/8/8/4XK2 b";
    /// assert_eq!(&fen[chess.position(fen).unwrap_err().range()], "X");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the text is not a FEN of this game. The error says which part is at fault.
    pub fn position(&self, fen: &str) -> Result<Position, FenError> {
        Ok(self.wrap(self.start.with(&fen::read(&self.data, fen)?)))
    }

    #[doc(hidden)]
    pub fn position_from(&self, setup: &Setup) -> Result<Position, FenError> {
        let fault = |error| FenError { message: alloc::format!("{error}"), range: 0..0 };
        stored::validate_setup(&self.data, setup).map_err(fault)?;
        Ok(self.wrap(self.start.with(setup)))
    }

    fn wrap(&self, engine: Box<dyn Engine>) -> Position {
        let (lists, spare_list, spare_steps, spare_setup) = Default::default();
        Position { game: self.clone(), engine, lists, spare_list, spare_steps, spare_setup }
    }
}

impl Position {
    /// The game that this is a position of.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The side to move.
    #[inline]
    pub fn turn(&self) -> Side {
        self.engine.turn()
    }

    /// The piece on a cell.
    #[inline]
    pub fn piece_at(&self, cell: Cell) -> Option<Piece> {
        self.engine.piece_at(cell)
    }

    /// How many such pieces are in hand.
    ///
    /// ```
    /// # use betza_runtime::{Piece, Side};
    /// let shogi = betza::Source::built_in("minishogi").compile()?;
    /// let kind = shogi.piece_types().find(|&kind| shogi.piece_id(kind) == "P").unwrap();
    /// let position = shogi.position("4k/5/5/5/K4[PP] w")?;
    /// assert_eq!(position.in_hand(Piece { side: Side::WHITE, kind }), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn in_hand(&self, piece: Piece) -> usize {
        self.engine.in_hand(piece).into()
    }

    /// Whether the side that moves next attacks a royal that the side to move must keep safe, or
    /// the game's rules call it check. Once only one side or team is in, none is in check.
    #[inline]
    pub fn in_check(&mut self) -> bool {
        self.engine.in_check()
    }

    /// Whether a side has a move, legal or not, that captures the piece on a cell. An empty cell,
    /// or one of that side's own, is taken to hold a foe that is not royal.
    ///
    /// ```
    /// # use betza_runtime::Side;
    /// # let chess = betza::Source::built_in("chess").compile()?;
    /// let f3 = chess.cell("f3").unwrap();
    /// assert!(chess.start().is_attacked(f3, Side::WHITE));
    /// assert!(!chess.start().is_attacked(f3, Side::BLACK));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_attacked(&mut self, cell: Cell, by: Side) -> bool {
        self.engine.is_attacked(cell, by)
    }

    /// Fills a list with the legal moves, each once. A finished game has none.
    ///
    /// # Errors
    /// If the moves pass a limit. The list is then empty.
    #[inline]
    pub fn legal_moves(&mut self, list: &mut MoveList) -> Result<(), LimitError> {
        self.engine.list(Wanted::All, list)
    }

    /// The number of legal moves. This is faster than listing them.
    ///
    /// # Errors
    /// If the moves pass a limit.
    #[inline]
    pub fn count_moves(&mut self) -> Result<usize, LimitError> {
        self.engine.count_moves()
    }

    /// Whether the game is over, who has won and why, and what could be claimed. Repetition is
    /// judged on the moves played since the position was set up.
    ///
    /// # Errors
    /// If the moves pass a limit.
    pub fn outcome(&mut self) -> Result<Outcome, LimitError> {
        self.engine.outcome(true)
    }

    /// The same with no claim, which spares the look back over the moves.
    #[doc(hidden)]
    pub fn unclaimed_outcome(&mut self) -> Result<Outcome, LimitError> {
        self.engine.outcome(false)
    }

    /// Whether the move clock has so many plies.
    #[doc(hidden)]
    pub fn has_clock(&self, plies: u32) -> bool {
        self.engine.most_plies() >= plies && self.clock() >= plies
    }

    /// What the rules of one moment say, whether or not that moment has come.
    #[doc(hidden)]
    pub fn ruling(&mut self, moment: Moment) -> Result<Option<Decision>, LimitError> {
        self.engine.ruling(moment)
    }

    /// Fills a list with the ways in which the piece on a cell moves, whoever's turn it is. They
    /// ignore check and the game's rules, so they hold no castling and no promotion.
    ///
    /// ```
    /// # let chess = betza::Source::built_in("chess").compile()?;
    /// let mut moves = betza_runtime::MoveList::new();
    /// chess.start().piece_moves(chess.cell("g8").unwrap(), &mut moves)?;
    /// assert_eq!(moves.len(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the moves pass a limit. The list is then empty.
    pub fn piece_moves(&mut self, cell: Cell, list: &mut MoveList) -> Result<(), LimitError> {
        self.engine.piece_moves(cell, list)
    }

    /// Plays a legal move. To play one that may not be legal, use [`Position::parse_move`].
    ///
    /// # Panics
    /// It may panic, or leave a position that means nothing, if this position did not give the move.
    #[inline]
    pub fn play(&mut self, legal: &Move) {
        match legal.is_plain() {
            true => self.engine.play_packed(PackedMove::leaving(legal.from).ending(legal.to)),
            false => self.play_detailed(*legal),
        }
    }

    /// Takes back the last move, and tells whether there was one.
    #[inline]
    pub fn undo(&mut self) -> bool {
        self.engine.undo()
    }

    /// The legal moves with their texts, such as `e7-e8=Q`. No two texts are alike.
    ///
    /// # Errors
    /// If the moves pass a limit.
    pub fn named_moves(&mut self) -> Result<Vec<(String, Move)>, LimitError> {
        self.name_moves(|_| true)
    }

    /// The legal move with a text: in our own form, UCI, SAN or long algebraic, which are tried in
    /// that order. A move's number may stand before it, and `!` or `?` after it.
    ///
    /// ```
    /// # use betza_runtime::MoveError;
    /// # let chess = betza::Source::built_in("chess").compile()?;
    /// let mut position = chess.position("7k/P7/8/8/8/8/8/K7 w")?;
    /// let promotion = position.parse_move("a7-a8=N")?.promotion();
    /// assert_eq!(promotion.map(|kind| chess.piece_name(kind)), Some("knight"));
    /// assert_eq!(position.parse_move("a1-c3"), Err(MoveError::Illegal));
    /// assert_eq!(position.parse_move("1. a8=N!?"), position.parse_move("a7a8n"));
    /// assert_eq!(position.parse_move("resigns"), Err(MoveError::NotAMove));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the text names no legal move, or several.
    pub fn parse_move(&mut self, text: &str) -> Result<Move, MoveError> {
        self.read_move(text)
    }

    /// The number of lines of play of a length. The last ply is counted in bulk.
    ///
    /// # Errors
    /// If the depth, or the moves of a position on the way, pass a limit.
    pub fn perft(&mut self, depth: usize) -> Result<u64, LimitError> {
        self.count_lines(depth, true)
    }

    /// As [`Position::perft`], but each move of the last ply is put in a list.
    ///
    /// # Errors
    /// As for [`Position::perft`].
    pub fn perft_listing(&mut self, depth: usize) -> Result<u64, LimitError> {
        self.count_lines(depth, false)
    }

    /// The FEN, which holds the whole position but not the moves that led to it.
    pub fn fen(&self) -> String {
        let mut setup = self.setup();
        fen::keep_written(self.game.data(), &mut setup, |setup| self.unchecked_moves(setup));
        fen::write(self.game.data(), &setup)
    }

    #[doc(hidden)]
    pub fn setup(&self) -> Setup {
        self.engine.setup()
    }

    /// It takes a copy, so that the caller need not write out a plain move.
    #[inline(never)]
    fn play_detailed(&mut self, legal: Move) {
        match PackedMove::of(&legal) {
            Some(packed) => self.engine.play_packed(packed),
            None => self.engine.play(&legal),
        }
    }

    fn count_lines(&mut self, depth: usize, bulk: bool) -> Result<u64, LimitError> {
        self.with_lists(depth, |position, lists| match depth.checked_sub(usize::from(bulk)) {
            Some(listed) if depth > 0 => position.engine.perft(&mut lists[..listed], bulk),
            _ => Ok(1),
        })
    }

    /// Counts with a list for each ply.
    pub(crate) fn with_lists(
        &mut self,
        depth: usize,
        count: impl FnOnce(&mut Position, &mut [PackedList]) -> Result<u64, LimitError>,
    ) -> Result<u64, LimitError> {
        if depth > limits::DEPTH {
            return Err(LimitError::Depth);
        }
        let mut lists = mem::take(&mut self.lists);
        lists.resize_with(depth.max(lists.len()), PackedList::new);
        let leaves = count(self, &mut lists[..depth]);
        self.lists = lists;
        leaves
    }

    /// How many moves the pieces of the side to move have in a set-up, legal or not.
    fn unchecked_moves(&self, setup: &Setup) -> Option<usize> {
        let (mut engine, mut list) = (self.engine.with(setup), MoveList::new());
        let own = setup.pieces.iter().filter(|(_, piece)| piece.side == setup.turn);
        own.map(|&(cell, _)| engine.piece_moves(cell, &mut list).ok().map(|()| list.len())).sum()
    }
}

impl Clone for Position {
    fn clone(&self) -> Position {
        self.game.wrap(self.engine.duplicate())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Position").field(&self.game.name()).field(&self.fen()).finish()
    }
}
