//! The pieces of the opening array that nothing defends.

use betza_runtime::data::{Action, Contents, Node};
use betza_runtime::{Cell, Piece};

use super::trial::Trial;
use crate::{Exhausted, one_line};

/// The most cells that are named for one type, and the most types for one side.
const LISTED: usize = 8;

/// A sentence for each side that has any. If all are walled in, as the rooks of chess are, that is
/// not worth a note.
pub(super) fn find(trial: &mut Trial) -> Result<Vec<String>, Exhausted> {
    let game = trial.position.game().clone();
    let (data, mut sentences, mut is_any_free) = (game.data(), Vec::new(), false);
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
                if !trial.is_covered(cell, side)? {
                    is_any_free = is_any_free || trial.can_move(cell)?;
                    cells.push(cell);
                }
            }
            if !cells.is_empty() {
                let names = cells.iter().map(|&cell| game.cell_name(cell).to_owned()).collect();
                phrases.push(format!(
                    "{} {}",
                    one_line(game.piece_name(kind)),
                    listing(names, " ")
                ));
            }
        }
        if !phrases.is_empty() {
            let name = one_line(game.side_name(side));
            sentences.push(format!(
                "{name} has pieces that nothing defends: {}",
                listing(phrases, ", ")
            ));
        }
    }
    Ok(if is_any_free { sentences } else { Vec::new() })
}

fn listing(mut items: Vec<String>, joint: &str) -> String {
    if items.len() > LISTED + 1 {
        let more = items.split_off(LISTED).len();
        items.push(format!("and {more} more"));
    }
    items.join(joint)
}
