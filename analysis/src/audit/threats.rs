//! The captures, checks and mates that a first move makes, threatens or allows.

use betza_runtime::{PackedMove, Side};

use super::trial::{Trial, any_of};
use crate::{Exhausted, one_line};

/// How a move comes about.
#[derive(Clone, Copy, PartialEq)]
enum Way {
    /// It is a first move.
    AtOnce,
    /// It is there if the others do nothing.
    Threatened,
    /// It is a reply.
    Allowed,
}

/// What a move does.
#[derive(Clone, Copy, PartialEq)]
enum Deed {
    Wins,
    Checks,
    TakesUndefended,
    Takes,
}

/// A move that does something, and the first moves that lead to it.
struct Sighting {
    way: Way,
    deed: Deed,
    /// The move, and what it does.
    words: String,
    firsts: Vec<String>,
}

/// Sentences on the captures, the checks and the threats of mate.
pub(super) fn find(trial: &mut Trial) -> Result<[Vec<String>; 3], Exhausted> {
    let (mut seen, player) = (Vec::new(), trial.position.turn());
    look(trial, Way::AtOnce, "", &mut seen)?;
    for &first in trial.sorted_moves()?.iter() {
        let text = trial.text(first)?;
        trial.after(first, |trial| {
            if trial.position.turn() != player {
                look(trial, Way::Allowed, &text, &mut seen)?;
            }
            threaten(trial, player, &text, &mut seen)
        })?;
    }
    let sentences = |deeds: &[Deed], ways: &[Way]| {
        let mut sentences = Vec::new();
        for (&deed, &way) in deeds.iter().flat_map(|deed| ways.iter().map(move |way| (deed, way))) {
            let alike = seen.iter().filter(|it| (it.deed, it.way) == (deed, way));
            sentences.extend(alike.map(|Sighting { words, firsts, .. }| match way {
                Way::AtOnce => format!("the first move can be {words}"),
                Way::Threatened => format!("{} threatens {words}", any_of(firsts)),
                Way::Allowed => format!("{} allows {words}", any_of(firsts)),
            }));
        }
        sentences
    };
    // A side is free not to allow a capture, so those come last.
    let (takes, own) = ([Deed::TakesUndefended, Deed::Takes], [Way::AtOnce, Way::Threatened]);
    let all = |deeds: &[Deed]| [sentences(deeds, &own), sentences(deeds, &[Way::Allowed])].concat();
    // The search for mates finds the wins that are not mere threats.
    Ok([all(&takes), all(&[Deed::Checks]), sentences(&[Deed::Wins], &[Way::Threatened])])
}

/// Looks at the player's moves once the others have passed.
fn threaten(
    trial: &mut Trial,
    player: Side,
    first: &str,
    seen: &mut Vec<Sighting>,
) -> Result<(), Exhausted> {
    let mut passes = 0;
    if trial.moves()?.is_empty() {
        return Ok(());
    }
    while trial.position.turn() != player && passes < 8 && trial.position.play_null() {
        passes += 1;
    }
    let is_back = trial.position.turn() == player;
    let looked = if is_back { look(trial, Way::Threatened, first, seen) } else { Ok(()) };
    (0..passes).for_each(|_| _ = trial.position.undo());
    looked
}

/// Notes each move of the side to move that does something.
fn look(
    trial: &mut Trial,
    way: Way,
    first: &str,
    seen: &mut Vec<Sighting>,
) -> Result<(), Exhausted> {
    let mover = trial.position.turn();
    for &legal in trial.sorted_moves()?.iter() {
        let victim = victim(trial, legal);
        let (deed, is_undefended) = trial.after(legal, |trial| {
            let checks = trial.position.turn() != mover && trial.position.in_check();
            let deed = if trial.is_won_by(mover)? {
                Some(Deed::Wins)
            } else {
                checks.then_some(Deed::Checks)
            };
            let retaken =
                victim.as_ref().zip(legal.to()).map(|((side, _), to)| trial.is_covered(to, *side));
            Ok((deed, retaken.transpose()? == Some(false)))
        })?;
        let capture = victim.map(|(_, name)| match is_undefended {
            true => (Deed::TakesUndefended, format!("captures the undefended {name}")),
            false => (Deed::Takes, format!("captures the {name}")),
        });
        let verb = |deed| if deed == Deed::Wins { "wins the game" } else { "gives check" };
        for (deed, what) in capture.into_iter().chain(deed.map(|it| (it, verb(it).to_owned()))) {
            let words = format!("{}, which {what}", trial.text(legal)?);
            // What can be played at once is no news as a threat.
            let is_known =
                |it: &&mut Sighting| it.words == words && [way, Way::AtOnce].contains(&it.way);
            trial.spend(seen.len() / 16)?;
            match seen.iter_mut().find(is_known) {
                Some(known) => known.firsts.push(first.to_owned()),
                None => seen.push(Sighting { way, deed, words, firsts: vec![first.to_owned()] }),
            }
        }
    }
    Ok(())
}

/// The side and the name of a foe that a move captures.
fn victim(trial: &mut Trial, legal: PackedMove) -> Option<(Side, String)> {
    let position = &mut trial.position;
    let whole = position.is_capture(legal).then(|| position.unpack(legal))??;
    let team = position.game().data().rules.team(position.turn());
    let cells = whole.to().into_iter().chain(whole.victims().iter().copied());
    let foe =
        cells.filter_map(|cell| position.piece_at(cell)).find(|it| team >> it.side.0 & 1 == 0)?;
    Some((foe.side, one_line(position.game().piece_name(foe.kind))))
}
