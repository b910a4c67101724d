//! Claims about an ending.

use betza_compiler::definition::Definition;
use betza_dsl::Diagnostic;
use betza_dsl::language::{EndgameClaim, Number, Spanned, Word};
use betza_lab::endgame::{Figures, Net, Solution, Tables, Workers};
use betza_runtime::{Game, Side};

use super::verdict::{Verdict, same_number, unmet};
use crate::endgame::{self, Mate};

const MEMORY: u64 = 1 << 30;

pub(super) fn claims(
    definition: &Definition,
    game: &Game,
    material: &Word,
    claims: &[Spanned<EndgameClaim>],
) -> Vec<Verdict> {
    match solve(definition, game, material) {
        Ok((mate, figures)) => claims.iter().map(|it| claim(it, mate, &figures)).collect(),
        Err(error) => vec![Err(error)],
    }
}

fn solve(definition: &Definition, game: &Game, text: &Word) -> Verdict<(Mate, Figures)> {
    let men = endgame::read_material(definition, &text.value, text.span)?;
    // A page checks its text at each key, and an ending may take minutes and a gigabyte.
    if cfg!(target_family = "wasm") {
        let note = Diagnostic::note("endgame-limit", "endings are not verified in WebAssembly");
        return Err(note.at(text.span));
    }
    let (material, workers) = (endgame::material(definition, men, Side::WHITE), &Workers::alone());
    let refused = |refusal| endgame::refused(refusal, material.men.len(), MEMORY).at(text.span);
    let net = Tables::new(game, &material, MEMORY).and_then(|it| Net::new(it, None, workers));
    let net = net.map_err(refused)?;
    let figures = Solution::new(&net, Side::WHITE, workers).figures();
    Ok((Mate::of(&net, Side::WHITE, &figures, workers), figures))
}

fn claim(claim: &Spanned<EndgameClaim>, mate: Mate, figures: &Figures) -> Verdict {
    let Figures { positions, wins, longest, mates, .. } = *figures;
    let share = endgame::share(wins, positions);
    let count = |found: u64, claimed: &Number, what: &str| {
        same_number(found, claimed, format!("{what} {found}, not {}", claimed.value))
    };
    let is = |claimed| {
        let (message, truth) = match mate {
            _ if mate == claimed => return Ok(()),
            Mate::Forced => ("mate can be forced", "forced"),
            Mate::NeedsHelp => ("mate is possible, but in general only with help", "needs help"),
            Mate::Impossible => ("mate is impossible", "impossible"),
        };
        let error =
            unmet(message, claim.span).with_note(format!("{share} of the positions are wins"));
        Err(error.with_suggestion("if that is right, write", claim.span, truth))
    };
    match &claim.value {
        EndgameClaim::Forced => is(Mate::Forced),
        EndgameClaim::NeedsHelp => is(Mate::NeedsHelp),
        EndgameClaim::Impossible => is(Mate::Impossible),
        EndgameClaim::Positions(claimed) => count(positions, claimed, "the positions number"),
        EndgameClaim::Wins(claimed) => count(wins, claimed, "the wins number"),
        EndgameClaim::Longest(claimed) => count(longest as u64, claimed, "the longest mate is in"),
        EndgameClaim::Mates(claimed) => count(mates, claimed, "the mates number"),
        EndgameClaim::Share(Word { value, span }) => {
            let decimals = value.split_once('.').map_or(0, |(_, rest)| rest.len() - 1);
            if endgame::rounded_share(wins, positions, decimals).is_some_and(|it| it == *value) {
                return Ok(());
            }
            let error = unmet(format!("{share} of the positions are wins, not {value}"), *span);
            Err(error.with_suggestion("if that is right, write", *span, share))
        }
    }
}
