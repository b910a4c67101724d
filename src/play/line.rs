//! A position, by the way to it.

use betza_analysis::unreachable::reasons;
use betza_dsl::{Diagnostic, Diagnostics, Span, record};
use betza_runtime::{FenError, Game, Move, Position};

use super::bad_move::bad_move;
use super::place;
use crate::answer::{Answer, Error};
use crate::finding::Texts;

/// Moves from a given position, or from the start.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The position to start from, in place of the game's.
    pub fen: Option<String>,
    /// The same as a list, such as `K b7, S a7, k z9, black to move`. A line has at most one of
    /// the two.
    pub place: Option<String>,
    /// The texts of the moves. Move numbers, remarks such as `check`, anything in brackets and a
    /// result at the end are passed over.
    pub moves: Vec<String>,
}

impl Line {
    /// Moves from a FEN, or from the start.
    pub fn new(fen: Option<&str>, moves: &[&str]) -> Line {
        let moves = moves.iter().map(|&text| text.to_owned()).collect();
        Line { fen: fen.map(str::to_owned), place: None, moves }
    }

    /// The position at its end.
    ///
    /// # Errors
    /// If the FEN is faulty or a move is not legal. The finding points into the FEN, or into the
    /// moves with a space after each.
    pub fn play(&self, game: &Game) -> Result<Position, Error> {
        self.finish(self.first(game)?)
    }

    /// As [`Line::play`], with a warning if no game can reach the position that it starts from.
    ///
    /// ```
    /// let chess = betza::Source::built_in("chess").compile()?;
    /// let mut line = betza::play::Line::default();
    /// line.place = Some("K e1, P a1, k e8".to_owned());
    /// let answer = line.position(&chess);
    /// assert_eq!(answer.findings[0].code(), "unreachable-position");
    /// assert_eq!(answer.into_result()?.fen(), "4k3/8/8/8/8/8/8/P3K3 w - - 0 1");
    /// # Ok::<(), betza::Error>(())
    /// ```
    pub fn position(&self, game: &Game) -> Answer<Position> {
        self.start(game).and_then(|position| self.finish(position).into())
    }

    /// The position before its moves, with that warning.
    pub(super) fn start(&self, game: &Game) -> Answer<Position> {
        Answer::from(self.first(game)).and_then(|position| {
            let Some((field, text)) = self.given() else { return Ok(position).into() };
            let mut diagnostics = Diagnostics::default();
            diagnostics.extend(unreachable(&position, Span::at(0, 0..text.len())));
            diagnostics.extend(self.fen.as_ref().and_then(|fen| lost_right(&position, fen)));
            Answer::new(Some(position), diagnostics, &Texts::of_field(field, text))
        })
    }

    /// The field that gives the first position, and its text.
    pub(crate) fn given(&self) -> Option<(&'static str, &str)> {
        let place = self.place.as_deref().map(|text| ("place", text));
        place.or(self.fen.as_deref().map(|text| ("fen", text)))
    }

    fn first(&self, game: &Game) -> Result<Position, Error> {
        let Some((field, text)) = self.given() else { return Ok(game.start()) };
        let bad_fen = |error: FenError| {
            Diagnostic::error("bad-fen", error.to_string()).at(Span::at(0, error.range()))
        };
        let position = match (&self.fen, &self.place) {
            (_, None) => game.position(text).map_err(bad_fen),
            (None, Some(_)) => place::read(game, text)
                .and_then(|setup| game.position_from(&setup).map_err(bad_fen)),
            (Some(_), Some(_)) => {
                Err(Diagnostic::error("bad-place", "the position is given as a FEN and as a list"))
            }
        };
        position.map_err(|fault| Error::new(fault, &Texts::of_field(field, text)))
    }

    fn finish(&self, mut position: Position) -> Result<Position, Error> {
        self.each_move(&mut position, |position, legal, _| {
            position.play(legal);
            Ok(())
        })?;
        Ok(position)
    }

    /// Reads each move in turn, and hands it with its text to `play`.
    pub(super) fn each_move(
        &self,
        position: &mut Position,
        mut play: impl FnMut(&mut Position, &Move, &str) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let all = self.moves.join(" ");
        let error = |fault| Error::new(fault, &Texts::of_field("moves", &all));
        for span in record::moves(&all, has_numbered_cells(position.game())).map_err(error)? {
            let text = &all[span.start..span.end];
            let legal = position.parse_move(text);
            let legal = legal.map_err(|fault| error(bad_move(position, text, span, &fault)))?;
            play(position, &legal, text)?;
        }
        Ok(())
    }
}

/// The warning for a position that no game can reach, which is written at a span.
pub(super) fn unreachable(position: &Position, span: Span) -> Option<Diagnostic> {
    let mut reasons = reasons(position.game(), &position.setup()).into_iter();
    let message = format!("no game can reach this position: {}", reasons.next()?);
    let mut warning = Diagnostic::warning("unreachable-position", message).at(span);
    warning.notes.extend(reasons.map(|reason| format!("and {reason}")));
    Some(warning)
}

/// The warning for a right to castle that a FEN gives, and its position cannot have.
fn lost_right(position: &Position, fen: &str) -> Option<Diagnostic> {
    let (given, written) = (fen.split(' ').nth(2)?, position.fen());
    let kept = written.split(' ').nth(2)?;
    let is_by_wing = |field: &str| field.chars().all(|it| "KQkq-".contains(it));
    let castles = position.game().data().rules.castlings().next().is_some();
    let at = given.find(|it| it != '-' && !kept.contains(it));
    let at = at.filter(|_| castles && is_by_wing(given) && is_by_wing(kept))?;
    let (right, start) = (&given[at..=at], given.as_ptr() as usize - fen.as_ptr() as usize + at);
    let message = format!("the right `{right}` is dropped: no game can leave it with these pieces");
    Some(Diagnostic::warning("unreachable-position", message).at(Span::new(start, start + 1)))
}

pub(super) fn has_numbered_cells(game: &Game) -> bool {
    game.cells().any(|cell| game.cell_name(cell).starts_with(|it: char| it.is_ascii_digit()))
}
