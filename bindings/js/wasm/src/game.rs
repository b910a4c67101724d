//! The text of a game: a `.betza` file, a diagram or a page that holds one, or a variants.ini.

use betza::engine::Searcher;
use betza::{Deal, Definition, Finding, Source, library};
use wasm_bindgen::prelude::*;

use crate::arrangement::Arrangement;
use crate::places::{Places, TEXT};
use crate::position::{self, State};
use crate::record;
use crate::reply::{self, Reply};

/// A text, and its game if it compiled.
#[wasm_bindgen]
pub struct Game {
    pub(crate) source: Source,
    pub(crate) places: Places,
    findings: Vec<Finding>,
    compiled: Option<(Definition, betza::Game)>,
    /// It is made for the first search, and remembers that for the next.
    pub(crate) searcher: Option<Searcher>,
}

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(constructor)]
    pub fn new(
        text: &str,
        variant: Option<String>,
        ignore_unplayed: bool,
        deal: Option<u64>,
    ) -> Game {
        let source = deal.map(Deal::Number).into_iter().fold(source(text, variant), Source::deal);
        let source = if ignore_unplayed { source.ignore_unplayed() } else { source };
        let answer = source.load().and_then(|read| read.compile().map(|game| (read, game)));
        let (places, findings) = (Places::of_file(text), answer.findings);
        Game { source, places, findings, compiled: answer.value, searcher: None }
    }

    /// The game's name, with what was found in reading it. Ask this first.
    pub fn opening(&mut self) -> String {
        let mut reply = Reply::about(&self.places);
        reply.add(std::mem::take(&mut self.findings));
        reply.finish(self.compiled.as_ref().map(|(_, game)| game.name()))
    }

    /// The position after some moves, from a FEN or from the start.
    pub fn position(
        &self,
        fen: Option<String>,
        place: Option<String>,
        moves: Vec<String>,
    ) -> String {
        let (definition, game) = self.compiled();
        let position = position::play(game, (fen, place), &moves);
        reply::of(position.and_then(|position| State::new(definition, position, moves.last())))
    }

    /// The moves that lead to that position, numbered and as PGN.
    pub fn record(&self, fen: Option<String>, place: Option<String>, moves: Vec<String>) -> String {
        record::of_line(&self.compiled().1, &position::line((fen, place), &moves))
    }

    /// The FEN of an [`Arrangement`] in JSON.
    pub fn arrange(&self, arrangement: &str) -> String {
        reply::of(Arrangement::read(arrangement).and_then(|it| it.fen(&self.compiled().1)))
    }

    pub(crate) fn compiled(&self) -> &(Definition, betza::Game) {
        self.compiled.as_ref().expect("the package keeps only games that compiled")
    }
}

/// One or every game of a text with its pieces in words, after its lints and `expect` lines.
#[wasm_bindgen]
pub fn check(text: &str, variant: Option<String>) -> String {
    let (report, places) = (source(text, variant).report(), Places::of_file(text));
    let mut reply = Reply::about(&places);
    reply.add(report.findings);
    reply.finish(Some(report.games))
}

/// The text of a file, in whichever encoding it was saved.
#[wasm_bindgen]
pub fn decode(bytes: &[u8]) -> String {
    reply::of(betza::decode(bytes))
}

/// A built-in game's name is no game in any format, so it can stand for that game.
fn source(text: &str, variant: Option<String>) -> Source {
    let is_name = library::games().iter().any(|game| game.name == text);
    let source = if is_name { Source::built_in(text) } else { Source::text(text).named(TEXT) };
    variant.as_deref().into_iter().fold(source, Source::variant)
}
