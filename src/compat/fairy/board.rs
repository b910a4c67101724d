//! A position of a variant: its moves, and how it stands.

use std::sync::Arc;

use betza_dsl::{Diagnostic, Span};
use betza_runtime::data::Moment;
use betza_runtime::{Cell, Decision, MoveNotation, PackedMove, Side, UciList};

use super::super::Scoresheet;
use super::variant::Variant;
use crate::answer::Error;
use crate::finding::Texts;

/// A position, with the moves since it was set up.
#[derive(Clone, Debug)]
pub struct Board {
    /// Its moves, to play and take back.
    pub sheet: Scoresheet,
    /// Whether a side that alone has a king wins once it is not in check, as in a shogi problem.
    pub is_tsume: bool,
    pub(super) variant: Arc<Variant>,
    /// The cells whose pieces the first FEN marked as promoted.
    pub(super) marked: Vec<Cell>,
    no_moves: UciList,
}

/// A result, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// Another side wins.
    Loss = -1,
    /// Nobody wins.
    Draw = 0,
    /// It wins.
    Win = 1,
}

impl Board {
    /// A variant's start, or the position of a FEN.
    pub fn new(variant: Arc<Variant>, fen: Option<&str>) -> Result<Board, Error> {
        let given = fen.or(variant.profile().map(|it| &*it.start_fen)).unwrap_or_default();
        let marked = variant.marked_cells(given);
        let (variant, position) =
            match fen.filter(|&fen| variant.profile().is_none_or(|it| it.start_fen != fen)) {
                Some(fen) => variant.set_up(fen)?,
                None => (variant.clone(), variant.game.start()),
            };
        let (sheet, no_moves) = (Scoresheet::new(position), UciList::default());
        Ok(Board { sheet, is_tsume: false, variant, marked, no_moves })
    }

    /// The legal moves, with their texts in UCI.
    pub fn legal_moves(&mut self) -> Result<&UciList, Error> {
        if self.has_escaped() { Ok(&self.no_moves) } else { self.sheet.legal_moves() }
    }

    /// The number of legal moves.
    pub fn count_moves(&mut self) -> Result<usize, Error> {
        if self.has_escaped() { Ok(0) } else { Ok(self.sheet.position.count_moves()?) }
    }

    /// The legal move with a text in UCI. As in the engine, a fifth letter may be a capital, or be
    /// `=` for a promotion that is declined.
    pub fn parse_uci(&mut self, text: &str) -> Result<PackedMove, Error> {
        if self.has_escaped() {
            return Err(self.fault(text, format!("`{text}` comes after the end of the problem")));
        }
        let usual = text.split_at_checked(4).filter(|(_, last)| last.len() == 1);
        let usual =
            usual.map(|(cells, last)| cells.to_owned() + &last.replace('=', "").to_lowercase());
        if let Some(legal) = self.sheet.find_uci(usual.as_deref().unwrap_or(text))? {
            return Ok(legal);
        }
        let legal = self.sheet.parse(text)?;
        let uci = self.sheet.text(legal, MoveNotation::Uci)?;
        // The engine also reads a pass that lacks its wall.
        match legal.is_pass() && uci.split(',').next() == Some(text) {
            true => Ok(legal),
            false => Err(self.fault(text, format!("`{text}` is `{uci}` in UCI"))),
        }
    }

    /// Plays a move that is given in UCI.
    pub fn play_uci(&mut self, text: &str) -> Result<(), Error> {
        self.parse_uci(text).map(|legal| self.sheet.play(legal))
    }

    /// The result, if a rule ends the game whatever moves there might be.
    pub fn immediate_end(&mut self) -> Result<Option<Score>, Error> {
        let ruled = self.ruling(Moment::Always)?.map(|it| self.score(&it));
        Ok(ruled.or_else(|| self.has_escaped().then_some(Score::Win)))
    }

    /// The result of a game that is over. Of any other, what it would be if there were no move.
    pub fn final_score(&mut self) -> Result<Score, Error> {
        match self.immediate_end()? {
            Some(score) => Ok(score),
            None => Ok(self.ruling(Moment::Stuck)?.map_or(Score::Draw, |it| self.score(&it))),
        }
    }

    /// The result that could be claimed. `count_started` is as for [`FenStyle`](super::FenStyle).
    pub fn optional_end(&mut self, count_started: i32) -> Result<Option<Score>, Error> {
        let mut claim = self.ruling(Moment::Claim)?;
        if claim.as_ref().is_none_or(|it| it.reason == "counting")
            && let Some(mut recounted) = self.recounted(count_started)
        {
            claim = recounted.ruling(Moment::Claim)?;
        }
        let runs_out = |claim: &Decision| ["move clock", "counting"].contains(&&*claim.reason);
        let is_mate = claim.as_ref().is_some_and(runs_out)
            && self.checked_king().is_some()
            && self.count_moves()? == 0;
        Ok(claim.filter(|_| !is_mate).map(|it| self.score(&it)))
    }

    /// The sides that have too little to win.
    pub fn insufficient(&mut self) -> Result<Vec<Side>, Error> {
        Ok(self.sheet.outcome(false)?.insufficient)
    }

    /// The winners as ffish.js judges, if the game is over: insufficient material ends it, and
    /// with `claims` so does a claim.
    pub fn winners(&mut self, claims: bool) -> Result<Option<Vec<Side>>, Error> {
        if let Some(ruled) = self.ruling(Moment::Always)? {
            return Ok(Some(ruled.winners));
        }
        let (outcome, position) = (self.sheet.outcome(claims)?, &self.sheet.position);
        Ok(if self.has_escaped() {
            Some(vec![position.turn()])
        } else if outcome.insufficient.len() == position.game().sides().len() {
            Some(Vec::new())
        } else {
            outcome.result.or(outcome.claim).map(|it| it.winners)
        })
    }

    pub(super) fn fault(&self, text: &str, message: String) -> Error {
        let fault = Diagnostic::error("bad-move", message);
        let fault = fault.with_note(format!("the position is {}", self.sheet.position.fen()));
        Error::new(fault.at(Span::at(0, 0..text.len())), &Texts::of_field("move", text))
    }

    fn ruling(&mut self, moment: Moment) -> Result<Option<Decision>, Error> {
        Ok(self.sheet.position.ruling(moment)?)
    }

    fn score(&self, decision: &Decision) -> Score {
        match &decision.winners[..] {
            [] => Score::Draw,
            winners if winners.contains(&self.sheet.position.turn()) => Score::Win,
            _ => Score::Loss,
        }
    }

    /// Whether the defender of a problem has got away.
    fn has_escaped(&self) -> bool {
        let position = &self.sheet.position;
        let has_king = |side: &Side| position.royals(*side).len() > 0;
        self.is_tsume
            && position.game().sides().filter(has_king).eq([position.turn()])
            && !position.is_check()
    }
}
