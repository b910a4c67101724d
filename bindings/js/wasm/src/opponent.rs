//! The search, on the host's clock.

use betza::engine::{Limits, Score, Searcher};
use betza::{Error, MoveNotation, Position};
use serde::Serialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

#[derive(Serialize)]
pub struct Thought {
    r#move: Option<String>,
    score: Prospect,
    depth: u32,
    nodes: u64,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Prospect {
    Lead(i32),
    Win(u32),
    Loss(u32),
}

pub fn think(
    searcher: &mut Searcher,
    mut position: Position,
    depth: Option<u32>,
    milliseconds: f64,
) -> Result<Thought, Error> {
    let (mut limits, deadline) = (Limits::default(), now() + milliseconds);
    limits.depth = depth;
    let is_forced = position.count_moves()? == 1;
    let found = searcher.search_until(&position, &limits, &mut |found| {
        is_forced && found.is_some() || now() >= deadline
    })?;
    let best = found.line.first().and_then(|&packed| position.unpack(packed));
    let score = match found.score {
        Score::Win(plies) => Prospect::Win(plies),
        Score::Loss(plies) => Prospect::Loss(plies),
        Score::Lead(hundredths) => Prospect::Lead(hundredths),
        other => unreachable!("the package has no form for {other:?}"),
    };
    let r#move = best.and_then(|best| position.move_text(&best, MoveNotation::Own).ok());
    Ok(Thought { r#move, score, depth: found.depth, nodes: found.nodes })
}
