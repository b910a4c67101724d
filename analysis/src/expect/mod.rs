//! Holds a game and its pieces to the `expect` lines of their file.

mod endgame;
mod piece;
mod play;
mod standing;
mod verdict;

use betza_compiler::read::language::Read;
use betza_compiler::read::language::claims::Claim;
use betza_dsl::{Diagnostic, Diagnostics};
use betza_runtime::Game;

/// A file's perft counts are followed this far past their claims, so that messages can give the
/// true ones.
const SLACK: u64 = 5_000_000;

/// Reports each expectation that fails. `game` is the file's definition, compiled.
pub fn verify(read: &Read, game: &Game, diagnostics: &mut Diagnostics) {
    let mut slack = SLACK;
    for expectation in &read.expectations {
        let span = expectation.span;
        let verdicts = match &expectation.claim {
            Claim::Perft { position, depth, nodes } => {
                vec![play::perft(game, position, *depth, nodes, &mut slack)]
            }
            Claim::Line(position, moves, standings) => match play::line(game, position, moves) {
                Ok(mut end) => {
                    standings.iter().map(|it| standing::claim(game, &mut end, it)).collect()
                }
                Err(error) => vec![Err(error)],
            },
            Claim::Moves(position, moves) => vec![play::all_moves(game, position, moves)],
            Claim::Endgame(material, claims) => {
                endgame::claims(&read.definition, game, material, claims)
            }
            Claim::Piece(moves, claim) => {
                piece::claim(&piece::alone(&read.definition, moves), claim, span)
            }
        };
        let placed =
            |error: Diagnostic| if error.span().is_some() { error } else { error.at(span) };
        diagnostics.extend(verdicts.into_iter().filter_map(Result::err).map(placed));
    }
}
