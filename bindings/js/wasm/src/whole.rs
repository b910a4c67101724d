//! The calls that the light module lacks. `package/README.md` names them to its users.

use betza::engine::Searcher;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::appraisal::Appraised;
use crate::export::{self, Written};
use crate::game::Game;
use crate::piece::Piece;
use crate::placing::Placing;
use crate::reply::{self, Reply};
use crate::{opponent, position, record};

#[wasm_bindgen]
impl Game {
    /// That position as an SVG document.
    pub fn svg(&self, fen: Option<String>, place: Option<String>, moves: Vec<String>) -> String {
        let (definition, game) = self.compiled();
        let position = position::play(game, (fen, place), &moves);
        reply::of(position.map(|position| definition.draw_position(&position).to_svg()))
    }

    /// The games of a PGN text.
    pub fn read_pgn(&self, text: &str) -> String {
        record::of_pgn(&self.source, &self.compiled().1, text)
    }

    /// The best move that a search finds in that position.
    pub fn think(
        &mut self,
        fen: Option<String>,
        place: Option<String>,
        moves: Vec<String>,
        depth: Option<u32>,
        milliseconds: f64,
    ) -> String {
        let game = self.compiled().1.clone();
        let searcher = self.searcher.get_or_insert_with(|| Searcher::new(&game));
        let position = position::play(&game, (fen, place), &moves);
        reply::of(position.and_then(|it| opponent::think(searcher, it, depth, milliseconds)))
    }

    /// The mating power and the estimated value of each type.
    pub fn appraise(&self) -> String {
        reply::of(Ok(Appraised::all(&self.compiled().0)))
    }

    /// The rules page, as HTML.
    pub fn page(&self) -> String {
        let mut reply = Reply::about(&self.places);
        let page = reply.take(self.compiled().0.page());
        reply.finish(page)
    }

    /// The game in a format.
    pub fn export(&self, format: &str, lossy: bool) -> Written {
        export::write(Reply::about(&self.places), Some(&self.compiled().0), format, lossy)
    }
}

#[wasm_bindgen]
impl Piece {
    /// The same picture as an SVG document.
    pub fn svg(self, placing: Placing) -> String {
        let mut reply = Reply::about(&self.places);
        let picture = self.load(&mut reply).and_then(|piece| reply.take(placing.draw(&piece)));
        reply.finish(picture.map(|picture| picture.to_svg()))
    }

    /// Its mating power and its estimated value.
    pub fn appraise(self) -> String {
        let mut reply = Reply::about(&self.places);
        let piece = self.load(&mut reply);
        reply.finish(piece.map(|piece| Appraised::all(&piece).remove(0)))
    }

    /// The piece in a format.
    pub fn export(self, format: &str, lossy: bool) -> Written {
        let mut reply = Reply::about(&self.places);
        let piece = self.load(&mut reply);
        export::write(reply, piece.as_ref(), format, lossy)
    }
}
