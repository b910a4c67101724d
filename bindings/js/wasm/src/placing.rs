//! Where a piece and the others stand.

use betza::picture::Picture;
use betza::{Definition, Error, PieceType, Scene, Side};
use wasm_bindgen::prelude::*;

use crate::reply::{self, bad_argument};

/// A scene, whose side is still a word.
#[wasm_bindgen]
pub struct Placing {
    scene: Scene,
    side: String,
}

#[wasm_bindgen]
impl Placing {
    #[wasm_bindgen(constructor)]
    pub fn new(
        at: Option<String>,
        side: String,
        unmoved: bool,
        friends: Vec<String>,
        foes: Vec<String>,
    ) -> Placing {
        let mut scene = Scene::default();
        (scene.at, scene.unmoved, scene.friends, scene.foes) = (at, unmoved, friends, foes);
        Placing { scene, side }
    }
}

impl Placing {
    /// The moves of a piece by itself.
    pub fn draw(mut self, piece: &Definition) -> Result<Picture, Error> {
        self.scene.side = side(&self.side)?;
        piece.draw(PieceType(0), &self.scene)
    }
}

pub fn side(word: &str) -> Result<Side, Error> {
    match word {
        "white" => Ok(Side(0)),
        "black" => Ok(Side(1)),
        other => Err(bad_argument(format!("the side is `white` or `black`, not `{other}`"))),
    }
}

/// A picture of the pieces alone, to show while there are no moves to show.
#[wasm_bindgen]
pub fn scene(board: &str, placing: Placing) -> String {
    reply::of(Definition::empty(board).and_then(|nothing| placing.draw(&nothing)))
}
