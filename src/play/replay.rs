//! A game, played through move by move.

use betza_lab::value::Bout;
use betza_runtime::data::Convention;
use betza_runtime::{Game, Move, MoveError, MoveNotation, Position, Side};
use serde::Serialize;

use super::line::Line;
use super::movetext::{self, Part};
use super::standing::{OPEN, Standing, score, standing};
use crate::answer::{Answer, Error};
use crate::finding::Finding;

/// A game as far as its moves are legal.
///
/// ```
/// use betza::play::{Line, Replay};
///
/// let chess = betza::Source::built_in("chess").compile()?;
/// let replay = Replay::of(&chess, &Line::new(None, &["e2e4", "e7-e5", "Ng1-f3!"])).into_result()?;
/// assert_eq!(replay.plies[3].san.as_deref(), Some("Nf3"));
/// assert!(replay.to_pgn(betza::MoveNotation::San).ends_with("1. e4 e5 2. Nf3 $1 *\n"));
/// # Ok::<(), betza::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Replay {
    /// The names and values of its record's tags.
    pub tags: Vec<(String, String)>,
    /// The first position, and the one after each move of the main line.
    pub plies: Vec<Ply>,
    /// The result on the board, or else the one that its record gives.
    pub result: String,
    #[serde(skip)]
    pub(super) parts: Vec<Part>,
    /// The game's name, and the first position unless it goes without saying.
    #[serde(skip)]
    pub(super) setting: (String, Option<String>),
}

/// A position of a [`Replay`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Ply {
    /// The number of moves so far.
    pub ply: usize,
    /// The move just made, in our own form.
    #[serde(rename = "move")]
    pub text: Option<String>,
    /// The same in UCI.
    pub uci: Option<String>,
    /// The same in SAN.
    pub san: Option<String>,
    /// The position.
    pub fen: String,
    /// The number of legal moves.
    pub legal: usize,
    /// How the game stands.
    #[serde(flatten)]
    pub standing: Standing,
}

impl Replay {
    /// Plays a line. After a bad move the answer has both the error and the game up to it.
    pub fn of(game: &Game, line: &Line) -> Answer<Replay> {
        let (mut player, mut findings) = (None, Vec::new());
        let played = Player::of_line(game, line, &mut player, &mut findings);
        findings.extend(played.err().into_iter().flat_map(|error| error.0));
        Answer { value: player.map(Player::finish), findings }
    }

    /// The game in PGN, with the tags, comments and variations of its record.
    pub fn to_pgn(&self, notation: MoveNotation) -> String {
        movetext::pgn(&self.tags, &self.setting, &self.parts, &self.result, notation)
    }

    /// The numbered moves of the main line, in lines of up to 79 columns.
    pub fn to_text(&self, notation: MoveNotation) -> String {
        movetext::main_line(&self.parts, notation)
    }
}

/// Makes moves, and keeps their record.
pub(super) struct Player {
    pub position: Position,
    pub replay: Replay,
}

impl Player {
    pub fn new(mut position: Position) -> Result<Player, Error> {
        let first = ply(&mut position, 0, None)?;
        let game = position.game();
        let fen = (first.fen != game.start().fen() || is_shuffled(game)).then(|| first.fen.clone());
        let (tags, parts, setting) = (Vec::new(), Vec::new(), (game.name().to_owned(), fen));
        let replay = Replay { tags, plies: vec![first], result: OPEN.to_owned(), parts, setting };
        Ok(Player { position, replay })
    }

    /// Leaves a player in `slot` once there is a first position, even if a move then fails.
    pub fn of_line(
        game: &Game,
        line: &Line,
        slot: &mut Option<Player>,
        findings: &mut Vec<Finding>,
    ) -> Result<(), Error> {
        let start = line.start(game);
        findings.extend(start.findings);
        let Some(start) = start.value else { return Ok(()) };
        let Player { position, replay } = slot.insert(Player::new(start)?);
        line.each_move(position, |position, legal, text| {
            record(position, replay, legal, text, true)
        })
    }

    pub fn finish(mut self) -> Replay {
        let last = self.replay.plies.last().map(|ply| &ply.standing.result);
        if let Some(result) = last.filter(|result| *result != OPEN) {
            self.replay.result.clone_from(result);
        }
        self.replay
    }
}

/// The record of a game of self-play, whose number counts from 0.
pub(crate) fn self_played(bout: &Bout, number: usize) -> Result<Replay, Error> {
    let Player { mut position, mut replay } = Player::new(bout.start.clone())?;
    for &packed in &bout.moves {
        let legal = position.unpack(packed).expect("the move was played here");
        record(&mut position, &mut replay, &legal, "", true)?;
    }
    let event = if bout.is_level { "Self-play" } else { "Self-play at odds" };
    let round = (number + 1).to_string();
    let tags = [("Event", event), ("Round", &round), ("Termination", &bout.reason)];
    replay.tags = tags.map(|(name, value)| (name.to_owned(), value.to_owned())).into();
    replay.result = score(position.game(), &bout.winners);
    Ok(replay)
}

/// Whether the start is only one of many, which PGN then spells out.
fn is_shuffled(game: &Game) -> bool {
    let mut ways = game.data().rules.castlings().filter(|way| way.side == Side::WHITE);
    let first = ways.next();
    first.is_some_and(|first| ways.any(|way| way.to == first.to && way.from != first.from))
        || game.data().rules.conventions().any(|it| matches!(it, Convention::Dealt { .. }))
}

/// Plays a move that was written as `text`, in the main line or in a variation.
pub(super) fn record(
    position: &mut Position,
    replay: &mut Replay,
    legal: &Move,
    text: &str,
    is_main: bool,
) -> Result<(), Error> {
    let mut written = |notation| match position.move_text(legal, notation) {
        Err(MoveError::Limit(limit)) => Err(Error::from(limit)),
        other => Ok(other.expect("the move is legal")),
    };
    let (own, uci) = (written(MoveNotation::Own)?, written(MoveNotation::Uci)?);
    let san = written(MoveNotation::San)?;
    // A record must read back as it was played, which the engine's SAN does not promise.
    let is_clear = legal.dropped().is_none() && legal.placed().is_none()
        || position.parse_move(&san).as_ref() == Ok(legal);
    let clear = if is_clear { san.clone() } else { uci.clone() };
    let (number, turn) = (u64::from(position.setup().rounds) + 1, position.turn());
    let marks = &text[text.trim_end_matches(['!', '?']).len()..];
    let marks = (!marks.is_empty() && !own.ends_with(marks)).then(|| Part::Glyph(marks.to_owned()));
    replay.parts.push(Part::Move { number, turn, own: own.clone(), uci: uci.clone(), san: clear });
    replay.parts.extend(marks);
    position.play(legal);
    if is_main {
        replay.plies.push(ply(position, replay.plies.len(), Some([own, uci, san]))?);
    }
    Ok(())
}

fn ply(position: &mut Position, ply: usize, texts: Option<[String; 3]>) -> Result<Ply, Error> {
    let [text, uci, san] = texts.map_or([None, None, None], |texts| texts.map(Some));
    let (legal, standing) = (position.count_moves()?, standing(position)?);
    Ok(Ply { ply, text, uci, san, fen: position.fen(), legal, standing })
}
