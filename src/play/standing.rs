//! How a game stands, in the words of a record.

use std::fmt;

use betza_runtime::{Game, Position, Side};
use serde::Serialize;

use crate::answer::Error;

/// The result of a game that goes on.
pub(super) const OPEN: &str = "*";
const DRAW: &str = "1/2-1/2";

/// A position's [`Outcome`](crate::Outcome) as text. It prints as a sentence, which is empty if
/// there is nothing to say.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// `1-0`, `0-1`, `1/2-1/2`, or `*` while there are moves. With more than two sides, a win is
    /// the winners' names with `+` between them.
    pub result: String,
    /// The result that could be claimed.
    pub claim: Option<String>,
    /// The reason for the result, or else for the claim.
    pub reason: Option<String>,
    /// The sides that have too little to win.
    pub insufficient: Vec<String>,
    #[serde(skip)]
    sentence: String,
}

/// How a position stands.
///
/// ```
/// use betza::play::{Line, standing};
///
/// let chess = betza::Source::built_in("chess").compile()?;
/// let mate = standing(&mut Line::new(None, &["1. f3 e5 2. g4?? Qh4#"]).play(&chess)?)?;
/// assert_eq!(mate.to_string(), "0-1: black wins (checkmate)");
/// # Ok::<(), betza::Error>(())
/// ```
///
/// # Errors
/// If the moves pass a limit.
pub fn standing(position: &mut Position) -> Result<Standing, Error> {
    let (outcome, game) = (position.outcome()?, position.game());
    let insufficient = names(game, &outcome.insufficient);
    let sentence = match (&outcome.result, &outcome.claim) {
        (Some(result), _) => {
            let verdict = match &names(game, &result.winners)[..] {
                [] => "drawn".to_owned(),
                [winner] => format!("{winner} wins"),
                winners => format!("{} win", winners.join(" and ")),
            };
            format!("{}: {verdict} ({})", score(game, &result.winners), result.reason)
        }
        (None, Some(claim)) => {
            let verdict = match names(game, &claim.winners).join(" and ") {
                nobody if nobody.is_empty() => "A draw".to_owned(),
                winners => format!("A win for {winners}"),
            };
            format!("{verdict} can be claimed ({})", claim.reason)
        }
        (None, None) if insufficient.len() == game.sides().len() => {
            "A draw can be claimed (insufficient material)".to_owned()
        }
        (None, None) => String::new(),
    };
    Ok(Standing {
        result: outcome.result.as_ref().map_or(OPEN.to_owned(), |it| score(game, &it.winners)),
        claim: outcome.claim.as_ref().map(|it| score(game, &it.winners)),
        reason: outcome.result.or(outcome.claim).map(|it| it.reason),
        insufficient,
        sentence,
    })
}

impl fmt::Display for Standing {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.sentence)
    }
}

fn names(game: &Game, sides: &[Side]) -> Vec<String> {
    sides.iter().map(|&side| game.side_name(side).to_owned()).collect()
}

/// The result of a game with these winners.
pub(crate) fn score(game: &Game, winners: &[Side]) -> String {
    match (game.sides().len(), winners) {
        (_, []) => DRAW.to_owned(),
        (2, [Side::WHITE]) => "1-0".to_owned(),
        (2, [Side::BLACK]) => "0-1".to_owned(),
        (_, winners) => names(game, winners).join("+"),
    }
}
