//! From drawn moves to a string.

use betza::drawing::{Change, Drawing, Gait, Mode, Stroke, Symmetry};
use betza::{Error, Side};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::placing;
use crate::reply::{Reply, bad_argument};

/// A click. A word that names nothing is reported when it is applied.
#[wasm_bindgen]
pub struct Edit {
    tool: String,
    /// The piece's cell, and then those of the move; or a kept term alone.
    items: Vec<String>,
    side: Result<Side, Error>,
    mode: Result<Mode, Error>,
    first_move: bool,
    symmetry: Result<Symmetry, Error>,
}

#[derive(Serialize)]
pub struct Drawn {
    string: String,
    strokes: Vec<String>,
    kept: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    change: Option<&'static str>,
}

#[wasm_bindgen]
impl Edit {
    #[wasm_bindgen(constructor)]
    pub fn new(
        tool: String,
        items: Vec<String>,
        side: &str,
        mode: &str,
        first_move: bool,
        symmetry: &str,
    ) -> Edit {
        let mode = match mode {
            "either" => Ok(Mode::Both),
            "quiet" => Ok(Mode::Move),
            "capture" => Ok(Mode::Capture),
            _ => Err(bad_argument(format!(
                "the mode is `either`, `quiet` or `capture`, not `{mode}`"
            ))),
        };
        let (side, symmetry) = (placing::side(side), symmetry.parse().map_err(bad_argument));
        Edit { tool, items, side, mode, first_move, symmetry }
    }
}

impl Edit {
    fn apply(self, drawing: &mut Drawing) -> Result<Change, Error> {
        if self.tool == "discard" {
            let count = drawing.kept.len();
            drawing.kept.retain(|term| !self.items.contains(term));
            return Ok(if drawing.kept.len() < count { Change::Removed } else { Change::Nothing });
        }
        let (side, symmetry) = (self.side?, self.symmetry?);
        let path = self.items.iter().skip(1).map(|to| drawing.offset(&self.items[0], to, side));
        let path = path.collect::<Result<Vec<_>, _>>()?;
        let (mut stroke, gait) = match (self.tool.as_str(), &path[..]) {
            ("erase", &[cell]) => return drawing.erase(cell, symmetry),
            ("slide-to", &[cell]) => (Stroke::slide_to(cell), None),
            ("slide", &[cell]) => (Stroke::slide_to(cell), Some(Gait::Slide(None))),
            ("leap", _) => (Stroke::new(&path), None),
            ("lame", _) => (Stroke::new(&path), Some(Gait::Lame)),
            ("ride", _) => (Stroke::new(&path), Some(Gait::Slide(None))),
            (tool @ ("erase" | "slide" | "slide-to"), _) => {
                return Err(bad_argument(format!("the tool `{tool}` takes one cell")));
            }
            (other, _) => return Err(bad_argument(format!("`{other}` is not a tool"))),
        };
        stroke.mode = self.mode?;
        stroke.gait = gait.unwrap_or(stroke.gait);
        (stroke.first_move, stroke.symmetry) = (self.first_move, symmetry);
        drawing.toggle(&stroke)
    }
}

impl Drawn {
    pub fn new(mut drawing: Drawing, edit: Option<Edit>) -> Result<Drawn, Error> {
        let change = edit.map(|edit| edit.apply(&mut drawing)).transpose()?;
        let change = change.map(|change| match change {
            Change::Added => "added",
            Change::Narrowed => "narrowed",
            Change::Removed => "removed",
            _ => "nothing",
        });
        let strokes = drawing.strokes.iter().map(Stroke::to_string).collect();
        Ok(Drawn { string: drawing.spell()?, strokes, kept: drawing.kept, change })
    }
}

/// The string for strokes in their short form.
#[wasm_bindgen]
pub fn spell(strokes: &str, board: &str, symmetry: &str) -> String {
    let mut reply = Reply::default();
    let drawn = reply.take(symmetry.parse().map_err(bad_argument)).and_then(|usual| {
        let drawing = reply.take(Drawing::parse(strokes, board, usual))?;
        reply.take(Drawn::new(drawing, None))
    });
    reply.finish(drawn)
}
