//! A whole game in plain English.
//!
//! The rules are told from the compiled game, so the words are the same whatever it was read from.
//! Each side is spoken to as "you" (`voice`), and what all are told alike becomes one sentence.

#![deny(clippy::wildcard_enum_match_arm)]

mod board;
mod castling;
mod cells;
mod census;
mod conditions;
mod counters;
mod effects;
mod endings;
mod english;
mod facts;
mod hands;
mod heading;
mod history;
mod moves;
mod names;
mod pattern;
mod pieces;
mod places;
mod promotion;
mod scene;
mod setup;
mod shapes;
mod told;
mod topics;
mod voice;

use betza_compiler::definition::Definition;
use betza_dsl::Order;
use betza_runtime::data::GameData;

pub use self::pieces::PieceWords;
pub use self::setup::Army;
pub use self::told::Told;
use self::topics::Topic;
use self::voice::Teller;

/// All that a rules page says of a game.
#[derive(Clone, Debug)]
pub struct Words {
    /// What the game is called.
    pub title: String,
    /// Its author's paragraphs.
    pub introduction: Vec<String>,
    /// The board.
    pub board: Vec<Told>,
    /// The pieces at the start. A file of pieces has none.
    pub armies: Vec<Army>,
    /// What else there is to say of the set-up.
    pub setup: Vec<Told>,
    /// Each type.
    pub pieces: Vec<PieceWords>,
    /// The rules under their headings, if there is a game to play.
    pub rules: Vec<(&'static str, Vec<Told>)>,
}

/// A game in words. `data` is what it compiles to.
pub fn tell(game: &Definition, data: &GameData) -> Words {
    let teller = Teller::new(game, data);
    let armies = teller.armies();
    let is_game = !armies.is_empty() || data.rules != Default::default();
    let rules = if is_game { rules(&teller) } else { Vec::new() };
    let pieces = teller.kinds().into_iter().map(|kind| teller.piece(kind)).collect();
    let introduction = heading::introduction(game);
    let title = heading::title(game, &introduction);
    // The board comes last, since it explains the regions that the other words name.
    Words {
        title,
        introduction,
        armies,
        setup: teller.setup(),
        pieces,
        rules,
        board: teller.board(),
    }
}

fn rules<'a>(teller: &'a Teller<'a>) -> Vec<(&'static str, Vec<Told>)> {
    let shared = [
        (Topic::Play, teller.play()),
        (Topic::Castling, teller.castling()),
        (Topic::EnPassant, teller.en_passant().into_iter().collect()),
    ];
    let shared = shared
        .into_iter()
        .flat_map(|(topic, all)| all.into_iter().map(move |it| ((topic, (0, 0)), it)));
    let sides = Vec::from_iter(teller.game.side_ids());
    let mut all =
        Vec::from_iter(shared.chain(teller.to_each(&sides, "your", |voice| voice.rules())));
    all.order_by_key(|it| it.0);
    let topics = all.chunk_by(|one, next| one.0.0 == next.0.0);
    topics.map(|all| (all[0].0.0.title(), all.iter().map(|it| it.1.clone()).collect())).collect()
}
