//! The pieces of the opening array that nothing defends.

use betza_runtime::data::{Action, Contents, Node};
use betza_runtime::{Cell, Piece};

use super::trial::Trial;
use crate::{Exhausted, one_line};

/// The most cells that are named for one type, and the most types for one side.
const LISTED: usize = 6;

/// A sentence for each side that has any.
pub(super) fn find(trial: &mut Trial) -> Result<Vec<String>, Exhausted> {
    let game = trial.position.game().clone();
    let (data, mut sentences) = (game.data(), Vec::new());
    let captures = |node: &Node| node.stop.meets(Contents::FOE) || node.action == Action::Capture;
    if !data.graph.nodes.iter().any(captures) {
        return Ok(sentences);
    }
    for side in game.sides() {
        let mut phrases = Vec::new();
        for kind in game.piece_types() {
            if data.pieces[kind.index()].royal || data.rules.is_neutral(kind) {
                continue;
            }
            let mut cells = Vec::<Cell>::new();
            for cell in trial.position.pieces(Piece { side, kind }) {
                cells.extend((!trial.is_covered(cell, side)?).then_some(cell));
            }
            if !cells.is_empty() {
                let names = cells.iter().map(|&cell| game.cell_name(cell).to_owned()).collect();
                phrases.push(format!(
                    "{} on {}",
                    one_line(game.piece_name(kind)),
                    listing(names, " and ")
                ));
            }
        }
        if !phrases.is_empty() {
            let name = one_line(game.side_name(side));
            sentences.push(format!("nothing defends {name}'s {}", listing(phrases, ", or its ")));
        }
    }
    Ok(sentences)
}

fn listing(mut items: Vec<String>, last_joint: &str) -> String {
    if items.len() > LISTED {
        let more = items.split_off(LISTED - 1).len();
        items.push(format!("{more} others"));
    }
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { items.join(", ") + last_joint + &last }
}
