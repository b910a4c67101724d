//! The wins within two moves that a side can force at the start, or after one first move.

use betza_runtime::data::{Consequence, Effect};
use betza_runtime::{PackedMove, Side};

use super::trial::{Trial, any_of};
use crate::{Exhausted, one_line};

/// Puts its sentences before the others, as it finds them.
pub(super) fn find(trial: &mut Trial, sentences: &mut Vec<String>) -> Result<(), Exhausted> {
    let (game, player) = (trial.position.game().clone(), trial.position.turn());
    let moves_again = |effect: &Effect| *effect == Effect::Consequence(Consequence::Again);
    if game.sides().len() > 2 || game.data().rules.rules.iter().any(|it| moves_again(&it.effect)) {
        return Ok(());
    }
    if let Some(win) = forced_win(trial)? {
        sentences.insert(0, format!("{} can {win}", one_line(game.side_name(player))));
        return Ok(());
    }
    let mut blunders = Vec::<(String, Vec<String>)>::new();
    let searched = trial.sorted_moves()?.iter().try_for_each(|&first| {
        let Some(win) = trial.after(first, forced_win)? else { return Ok(()) };
        let text = trial.text(first)?;
        match blunders.iter_mut().find(|it| it.0 == win) {
            Some((_, firsts)) => firsts.push(text),
            None => blunders.push((win, vec![text])),
        }
        Ok(())
    });
    let foe = one_line(game.side_name(Side(1 - player.0)));
    let mut found =
        Vec::from_iter(blunders.iter().map(|(win, it)| format!("{} lets {foe} {win}", any_of(it))));
    found.append(sentences);
    *sentences = found;
    searched
}

/// How the side to move wins within two moves, in words.
fn forced_win(trial: &mut Trial) -> Result<Option<String>, Exhausted> {
    let (side, moves) = (trial.position.turn(), trial.sorted_moves()?);
    if let Some(win) = winning_move(trial, &moves)? {
        return Ok(Some(format!("win at once, by {}", trial.text(win)?)));
    }
    for &key in moves.iter() {
        if trial.after(key, |trial| has_no_defence(trial, side))? {
            return Ok(Some(format!("force a win in two moves, from {}", trial.text(key)?)));
        }
    }
    Ok(None)
}

fn has_no_defence(trial: &mut Trial, winner: Side) -> Result<bool, Exhausted> {
    let replies = trial.moves()?;
    for &reply in replies.iter() {
        let loses = trial.after(reply, |trial| {
            let moves = trial.moves()?;
            Ok(moves.is_empty() && trial.is_won_by(winner)?
                || winning_move(trial, &moves)?.is_some())
        })?;
        if !loses {
            return Ok(false);
        }
    }
    Ok(!replies.is_empty())
}

fn winning_move(trial: &mut Trial, moves: &[PackedMove]) -> Result<Option<PackedMove>, Exhausted> {
    let side = trial.position.turn();
    for &legal in moves {
        if trial.after(legal, |trial| trial.is_won_by(side))? {
            return Ok(Some(legal));
        }
    }
    Ok(None)
}
