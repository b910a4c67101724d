//! What can be said at once of a piece's strength.

use betza_runtime::PieceType;
use serde::Serialize;

use super::summary::rounded;
use crate::answer::Error;
use crate::definition::Definition;
use crate::endgame::Mating;

/// A piece's estimated value and its mating power.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Appraisal {
    /// Its value in pawns of chess, from its mobility. A royal or a neutral piece has none.
    pub estimate: Option<f64>,
    /// What it and its king can do against a bare king, where that is quick to find.
    pub mating: Option<Mating>,
}

impl Appraisal {
    /// Each part that is known, as a heading and a phrase, for people.
    pub fn table(&self) -> impl Iterator<Item = (&'static str, String)> {
        let value = |pawns| format!("{pawns:.1} pawns of chess, as an estimate from its mobility");
        let mate = self.mating.as_ref().map(|mating| ("Mate", mating.to_string()));
        mate.into_iter().chain(self.estimate.map(|pawns| ("Value", value(pawns))))
    }
}

/// A quick estimate of each type's value, from its mobility on a crowded board. A pawn of chess is
/// about 1. Royal and neutral types have the value of a plain piece that moves alike.
///
/// ```
/// let chess = betza::Source::built_in("chess").load().into_result()?;
/// let estimates = betza::value::estimates(&chess)?;
/// assert!(estimates[chess.piece("rook")?.index()] > estimates[chess.piece("knight")?.index()]);
/// # Ok::<(), betza::Error>(())
/// ```
///
/// # Errors
/// If the game does not compile.
pub fn estimates(definition: &Definition) -> Result<Vec<f64>, Error> {
    let estimates = betza_lab::evaluation::estimates(&definition.walking().into_result()?);
    Ok(estimates.into_iter().map(|estimate| rounded(estimate.into())).collect())
}

/// Appraises any type of a game. What they share is worked out once, in this call.
///
/// ```
/// let chess = betza::Source::built_in("chess").load().into_result()?;
/// let appraise = betza::value::appraiser(&chess);
/// assert_eq!(appraise(chess.piece("rook")?).mating.unwrap().longest, 16);
/// assert_eq!(appraise(chess.piece("king")?).estimate, None);
/// # Ok::<(), betza::Error>(())
/// ```
pub fn appraiser(definition: &Definition) -> impl Fn(PieceType) -> Appraisal {
    // A game that passes a limit just has no estimates.
    let (estimates, pieces) = (estimates(definition).unwrap_or_default(), definition.pieces());
    move |kind| {
        let (_, piece) = &pieces[kind.index()];
        let estimate = estimates.get(kind.index()).filter(|_| !piece.royal && !piece.neutral);
        Appraisal { estimate: estimate.copied(), mating: definition.mating(kind) }
    }
}
