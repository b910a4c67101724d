//! A position with the moves that led to it.

use betza_runtime::{
    Cell, Decision, MoveError, MoveNotation, Outcome, PackedList, PackedMove, Piece, Position,
    Side, UciList,
};

use crate::answer::Error;
use crate::play::refusal;

/// The text of a null move.
const NULL: &str = "0000";
/// FIDE ends a game with no claim when a position has come up so often,
const MOST_OCCURRENCES: usize = 5;
/// or the move clock has so many plies.
const MOST_PLIES: u32 = 150;

/// A position, and each move since it was set up.
#[derive(Clone, Debug)]
pub struct Scoresheet {
    /// To ask questions of. Its moves are played and taken back through the scoresheet.
    pub position: Position,
    /// Each move unless it is null, and the key before it.
    moves: Vec<(Option<PackedMove>, u64)>,
    list: UciList,
}

/// How a game has ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ending {
    /// The winners. A draw has none.
    pub winners: Vec<Side>,
    /// As in a [`Decision`], or `insufficient material`.
    pub reason: String,
    /// Whether it ends only because a player says so.
    pub is_claimed: bool,
}

impl Scoresheet {
    /// A sheet with no moves, for a position that has none to take back.
    pub fn new(position: Position) -> Scoresheet {
        Scoresheet { position, moves: Vec::new(), list: UciList::default() }
    }

    /// The legal moves, with their texts in UCI.
    pub fn legal_moves(&mut self) -> Result<&UciList, Error> {
        self.position.uci_moves(&mut self.list)?;
        Ok(&self.list)
    }

    /// The legal move with a text in any notation.
    pub fn parse(&mut self, text: &str) -> Result<PackedMove, Error> {
        let legal = self.position.parse_move(text);
        let legal = legal.and_then(|legal| self.position.pack(&legal).ok_or(MoveError::Illegal));
        legal.map_err(|fault| refusal(&mut self.position, text, &fault))
    }

    /// The legal move that has just this text in UCI.
    pub fn find_uci(&mut self, text: &str) -> Result<Option<PackedMove>, Error> {
        match self.position.parse_uci(text, &mut self.list) {
            Err(MoveError::Limit(limit)) => Err(limit.into()),
            found => Ok(found.ok()),
        }
    }

    /// A legal move's text.
    pub fn text(&mut self, legal: PackedMove, notation: MoveNotation) -> Result<String, Error> {
        if notation == MoveNotation::Uci
            && let Some((text, _)) = self.legal_moves()?.iter().find(|it| it.1 == legal)
        {
            return Ok(text.to_owned());
        }
        let whole = self.position.unpack(legal).ok_or(MoveError::Illegal);
        let text = whole.and_then(|whole| self.position.move_text(&whole, notation));
        text.map_err(|fault| refusal(&mut self.position, "", &fault))
    }

    /// A legal move in python-chess's SAN. That marks any check with `+` and any win with `#`, and
    /// has no letter for a pawn's drop.
    pub fn san(&mut self, legal: PackedMove) -> Result<String, Error> {
        let text = self.text(legal, MoveNotation::San)?;
        let position = &mut self.position;
        let is_pawn = |kind| position.san_letters(kind).0.is_empty() && legal.promotion().is_none();
        let start = text.find('@').filter(|_| legal.dropped().is_some_and(is_pawn)).unwrap_or(0);
        position.play_packed(legal);
        let result = position.count_moves().and_then(|moves| match moves {
            0 => position.outcome().map(|outcome| outcome.result),
            _ => Ok(None),
        });
        let check = if position.in_check() { "+" } else { "" };
        position.undo();
        let mark = if result?.is_some_and(|it| !it.winners.is_empty()) { "#" } else { check };
        Ok(text[start..].trim_end_matches(['+', '#']).to_owned() + mark)
    }

    /// Whether a legal move captures a piece on a cell that it has just passed.
    pub fn is_en_passant(&mut self, legal: PackedMove) -> bool {
        let (passed, whole) = (self.position.setup().en_passant, self.position.unpack(legal));
        passed.zip(whole).is_some_and(|((passer, trail), whole)| {
            whole.victims().contains(&passer) && whole.to().is_some_and(|to| trail.contains(&to))
        })
    }

    /// Plays a legal move.
    pub fn play(&mut self, legal: PackedMove) {
        self.moves.push((Some(legal), self.position.key()));
        self.position.play_packed(legal);
    }

    /// Gives up the turn whether or not the game allows that, unless the side is in check.
    pub fn play_null(&mut self) -> bool {
        let key = self.position.key();
        let is_played = self.position.play_null();
        self.moves.extend(is_played.then_some((None, key)));
        is_played
    }

    /// Takes back the last move, and tells whether there was one.
    pub fn undo(&mut self) -> bool {
        self.moves.pop().is_some() && self.position.undo()
    }

    /// The moves so far. A null move is `None`.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Option<PackedMove>> + ExactSizeIterator {
        self.moves.iter().map(|it| it.0)
    }

    /// The sheet as it was before the first move.
    pub fn first(&self) -> Scoresheet {
        let mut first = Scoresheet::new(self.position.clone());
        while first.position.undo() {}
        first
    }

    /// The texts of the moves so far.
    pub fn texts(&self, notation: MoveNotation) -> Result<Vec<String>, Error> {
        let mut again = self.first();
        let text = |played| match played {
            Some(legal) => again.text(legal, notation).inspect(|_| again.play(legal)),
            None => Ok(NULL.to_owned()).inspect(|_| _ = again.play_null()),
        };
        self.moves().map(text).collect()
    }

    /// The board's rows from the last rank down, with each cell's symbol. A hole has `*`.
    pub fn rows(&self) -> Vec<Vec<Option<&str>>> {
        let position = &self.position;
        let symbol = |cell: &Option<Cell>| match cell {
            Some(cell) => position.piece_at(*cell).map(|piece| self.symbol(piece)),
            None => Some("*"),
        };
        position.game().data().rows.iter().map(|row| row.iter().map(symbol).collect()).collect()
    }

    /// A piece's symbol in FEN.
    pub fn symbol(&self, piece: Piece) -> &str {
        &self.position.game().data().pieces[piece.kind.index()].symbols[piece.side.index()]
    }

    /// The number of the move, from 1.
    pub fn number(&self) -> u64 {
        u64::from(self.position.setup().rounds) + 1
    }

    /// The plies since the start of the game, as the move's number tells them.
    pub fn ply(&self) -> u64 {
        let sides = self.position.game().sides().len() as u64;
        (self.number() - 1) * sides + u64::from(self.position.turn().0)
    }

    /// How often the position has come up, this time included.
    pub fn occurrences(&self) -> usize {
        let key = self.position.key();
        1 + self.moves.iter().filter(|it| it.1 == key).count()
    }

    /// How the game has ended, as an arbiter sees it. Insufficient material ends it, and so does
    /// a claim that has been open for long. With `claims`, so does any claim, and a draw that the
    /// side to move could claim together with a move.
    pub fn ending(&mut self, claims: bool) -> Result<Option<Ending>, Error> {
        let is_overdue =
            self.occurrences() >= MOST_OCCURRENCES || self.position.has_clock(MOST_PLIES);
        let outcome = self.outcome(claims || is_overdue)?;
        let is_drawn = outcome
            .result
            .as_ref()
            .is_none_or(|it| it.reason == "stalemate" && it.winners.is_empty());
        if is_drawn && outcome.insufficient.len() == self.position.game().sides().len() {
            let reason = "insufficient material".to_owned();
            return Ok(Some(Ending { winners: Vec::new(), reason, is_claimed: false }));
        }
        let ending = |is_claimed| {
            move |Decision { winners, reason, .. }| Ending { winners, reason, is_claimed }
        };
        Ok(match (outcome.result, outcome.claim) {
            (Some(result), _) => Some(ending(false)(result)),
            (_, Some(claim)) => Some(ending(!is_overdue)(claim)),
            (None, None) if !claims => None,
            (None, None) => self.claimable_draw()?.map(ending(true)),
        })
    }

    /// The position's outcome, with a claim only if that is wanted.
    pub fn outcome(&mut self, claims: bool) -> Result<Outcome, Error> {
        Ok(if claims { self.position.outcome() } else { self.position.unclaimed_outcome() }?)
    }

    /// The draw that the side to move could claim, as it stands or together with a move.
    pub fn claimable_draw(&mut self) -> Result<Option<Decision>, Error> {
        let draw = |outcome: Outcome| outcome.claim.filter(|claim| claim.winners.is_empty());
        let (position, mut moves) = (&mut self.position, PackedList::new());
        let mut found = draw(position.outcome()?);
        position.packed_moves(&mut moves)?;
        let mut moves = moves.iter();
        while let Some(&legal) = moves.next().filter(|_| found.is_none()) {
            position.play_packed(legal);
            let outcome = position.outcome();
            position.undo();
            found = draw(outcome?);
        }
        Ok(found)
    }
}
