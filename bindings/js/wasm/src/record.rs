//! A game's moves with their numbers, to and from PGN.

use betza::play::{Line, Pgn, Replay};
use betza::{Game, MoveNotation, Source};
use serde::Serialize;

use crate::reply::Reply;

#[derive(Serialize)]
struct Record {
    tags: Vec<(String, String)>,
    fen: Option<String>,
    moves: Vec<Numbered>,
    result: String,
    pgn: String,
}

#[derive(Serialize)]
struct Numbered {
    number: u32,
    side: u8,
    text: String,
    san: String,
}

/// The record of a line, as far as its moves are legal.
pub fn of_line(game: &Game, line: &Line) -> String {
    let mut reply = Reply::default();
    let replay = reply.take(Replay::of(game, line));
    reply.finish(replay.and_then(|replay| Record::new(game, replay)))
}

/// The same for each game of a text.
pub fn of_pgn(source: &Source, game: &Game, text: &str) -> String {
    let mut reply = Reply::default();
    let records = reply.take(Pgn::stream("PGN", &mut text.as_bytes())).map(|pgn| {
        let (start, mut records) = (Line::default(), Vec::new());
        for answer in pgn.replay(source, &start) {
            records.extend(reply.take(answer).and_then(|replay| Record::new(game, replay)));
        }
        records
    });
    reply.finish(records.filter(|records| !records.is_empty()))
}

impl Record {
    fn new(game: &Game, replay: Replay) -> Option<Record> {
        let (pgn, first) = (replay.to_pgn(MoveNotation::San), &replay.plies.first()?.fen);
        let fen = (*first != game.start().fen()).then(|| first.clone());
        let mut position = fen.as_ref().map_or(Ok(game.start()), |fen| game.position(fen)).ok()?;
        let mut moves = Vec::new();
        for ply in replay.plies.into_iter().skip(1) {
            let (text, san) = ply.text.zip(ply.san)?;
            let (number, side) = (position.setup().rounds + 1, position.turn().0);
            let legal = position.parse_move(&text).ok()?;
            position.play(&legal);
            moves.push(Numbered { number, side, text, san });
        }
        Some(Record { tags: replay.tags, fen, moves, result: replay.result, pgn })
    }
}
