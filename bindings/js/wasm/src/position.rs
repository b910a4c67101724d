//! A position with all that is needed to draw it and to play on.

use betza::picture::{Artwork, Picture};
use betza::play::{self, Line, Player};
use betza::{
    Cell, Definition, Error, Finding, Game, Move, MoveNotation, PieceSummary, PieceType, Position,
};
use serde::Serialize;

/// A position as data. Sides and types go by their numbers.
#[derive(Serialize)]
pub struct State {
    fen: String,
    turn: u8,
    check: bool,
    standing: play::Standing,
    verdict: String,
    sides: Vec<Player>,
    types: Vec<Type>,
    pieces: Vec<Placed>,
    moves: Vec<Playable>,
    last: Option<Playable>,
    picture: Picture,
}

#[derive(Serialize)]
struct Type {
    #[serde(flatten)]
    summary: PieceSummary,
    artwork: Artwork,
}

#[derive(Serialize)]
struct Placed {
    cell: String,
    side: u8,
    r#type: u16,
}

/// A move as a board shows it.
#[derive(Serialize)]
struct Playable {
    text: String,
    uci: String,
    san: String,
    from: Option<String>,
    to: Option<String>,
    drop: Option<u16>,
    promotion: Option<TypeOnCell>,
    placed: Option<TypeOnCell>,
    captures: Vec<String>,
    second: Option<SecondPiece>,
}

#[derive(Serialize)]
struct TypeOnCell {
    cell: String,
    r#type: u16,
}

#[derive(Serialize)]
struct SecondPiece {
    from: String,
    to: String,
}

/// A FEN, a list of pieces, or neither.
type Start = (Option<String>, Option<String>);

pub fn line((fen, place): Start, moves: &[String]) -> Line {
    let mut line = Line::default();
    (line.fen, line.place, line.moves) = (fen, place, moves.to_vec());
    line
}

pub fn play(game: &Game, start: Start, moves: &[String]) -> Result<Position, Error> {
    let played = line(start, moves).play(game);
    played.map_err(|error| numbered(&error.findings()[0], moves).unwrap_or(error))
}

/// The fault of an illegal move, by its number: the caller has a list, and no text to underline.
fn numbered(fault: &Finding, moves: &[String]) -> Option<Error> {
    let offset =
        fault.place().filter(|_| ["bad-move", "not-a-move"].contains(&fault.code()))?.offset;
    let mut end = 0;
    let (number, text) = (1..).zip(moves).find(|(_, text)| {
        end += text.len() + 1;
        end > offset
    })?;
    let message = format!("move {number}, `{text}`: {}", fault.message());
    let code = if fault.code() == "bad-move" { "bad-move" } else { "not-a-move" };
    Some(Finding::error(code, &message).into())
}

impl State {
    /// A position, with the text of the move that led to it.
    pub fn new(
        definition: &Definition,
        mut position: Position,
        last: Option<&String>,
    ) -> Result<State, Error> {
        let last = last.and_then(|text| Playable::last(position.clone(), text));
        let mut texts = |notation| position.written_moves(notation).map(Vec::into_iter);
        let (own, uci) = (texts(MoveNotation::Own)?, texts(MoveNotation::Uci)?);
        let moves = own.zip(uci).zip(texts(MoveNotation::San)?);
        let moves = moves
            .map(|(((own, legal), uci), san)| Playable::new(&position, [own, uci.0, san.0], &legal))
            .collect();
        let standing = play::standing(&mut position)?;
        let (check, game) = (position.in_check(), position.game());
        let placed = |cell| {
            let (piece, cell) = (position.piece_at(cell)?, game.cell_name(cell).to_owned());
            Some(Placed { cell, side: piece.side.0, r#type: piece.kind.0 })
        };
        let types = definition.pieces().into_iter().zip(definition.artwork());
        Ok(State {
            fen: position.fen(),
            turn: position.turn().0,
            check,
            verdict: standing.to_string(),
            standing,
            sides: play::players(&position),
            types: types.map(|((_, summary), artwork)| Type { summary, artwork }).collect(),
            pieces: game.cells().filter_map(placed).collect(),
            moves,
            last,
            picture: definition.draw_position(&position),
        })
    }
}

impl Playable {
    fn new(position: &Position, [text, uci, san]: [String; 3], legal: &Move) -> Playable {
        let name = |cell: Cell| position.game().cell_name(cell).to_owned();
        let is_moved =
            |cell| legal.from() == Some(cell) || legal.second().is_some_and(|it| it.0 == cell);
        let on_target = legal.to().filter(|&to| position.piece_at(to).is_some());
        let captures = on_target.into_iter().chain(legal.victims().iter().copied());
        let promoted = legal.to().zip(legal.promotion()).or(legal.promotion_elsewhere());
        let on_cell =
            |(cell, kind): (Cell, PieceType)| TypeOnCell { cell: name(cell), r#type: kind.0 };
        Playable {
            text,
            uci,
            san,
            from: legal.from().map(name),
            to: legal.to().map(name),
            drop: legal.dropped().map(|kind| kind.0),
            promotion: promoted.map(on_cell),
            placed: legal.placed().map(on_cell),
            captures: captures.filter(|&cell| !is_moved(cell)).map(name).collect(),
            second: legal.second().map(|(from, to)| SecondPiece { from: name(from), to: name(to) }),
        }
    }

    /// What a move captures shows only in the position before it.
    fn last(mut position: Position, text: &str) -> Option<Playable> {
        let legal = position.undo().then(|| position.parse_move(text).ok())??;
        let mut written = |notation| position.move_text(&legal, notation).ok();
        let texts = [text.to_owned(), written(MoveNotation::Uci)?, written(MoveNotation::San)?];
        Some(Playable::new(&position, texts, &legal))
    }
}
