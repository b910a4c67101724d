//! A position in plain text, laid out as ffish.js does it.

use betza::compat::fairy::{Board, FenStyle};
use betza::{Cell, Game, Position, Side};

/// A symbol for each piece in a side's hand.
pub fn hand(board: &Board, side: Side) -> String {
    board.hand(side).into_iter().map(|(symbol, number)| symbol.repeat(number)).collect()
}

/// A letter for each piece, and a dot for all else.
pub fn plain(board: &Board) -> String {
    let position = &board.sheet.position;
    let rows =
        position.game().data().rows.iter().zip(board.sheet.rows()).map(|(cells, symbols)| {
            let letter = |(cell, symbol): (&Option<Cell>, Option<&str>)| match cell.zip(symbol) {
                None | Some((_, "*")) => ".".to_owned(),
                Some((cell, symbol)) => letter(position, cell, symbol),
            };
            Vec::from_iter(cells.iter().zip(symbols).map(letter)).join(" ")
        });
    Vec::from_iter(rows).join("\n")
}

/// The board in a frame, with the hands, the FEN, the key and the pieces that give check.
pub fn framed(board: &Board) -> String {
    let (position, fen) = (&board.sheet.position, board.fen(FenStyle::default()));
    let (game, rows) = (position.game(), board.sheet.rows());
    let cells = &game.data().rows;
    let files = rows.iter().map(Vec::len).max().unwrap_or(0);
    let rule = format!("\n {}+\n", "+---".repeat(files));
    let mut text = rule.clone();
    for (at, row) in rows.iter().enumerate() {
        for symbol in row.iter().map(|symbol| symbol.unwrap_or_default()) {
            let symbol = symbol.strip_suffix('~').map_or(symbol.to_owned(), |it| format!("~{it}"));
            text += &format!(" |{symbol:>2}");
        }
        text += " |";
        text += shared(game, cells[at].iter().copied(), |name| split(name).1);
        let ends = [(rows.len() - 1, Side::WHITE), (0, Side::BLACK)];
        if let Some(&(_, side)) = ends.iter().find(|end| end.0 == at && game.sides().len() == 2) {
            text += if side == position.turn() { " *" } else { "  " };
            text.extend(fen.contains('[').then(|| format!(" [{}]", hand(board, side))));
        }
        text += &rule;
    }
    for file in 0..files {
        let column = cells.iter().map(|row| *row.get(file)?);
        text += &format!("{:>4}", shared(game, column, |name| split(name).0));
    }
    let sfen = board.fen(FenStyle { is_sfen: true, ..FenStyle::default() });
    let checkers =
        String::from_iter(checkers(position).map(|it| format!("{} ", game.cell_name(it))));
    let key = position.key();
    format!("{text}\n\nFen: {fen}\nSfen: {sfen}\nKey: {key:016X}\nCheckers: {checkers}")
}

/// A piece that has turned over goes by the letter of what it has become, if that has one.
fn letter(position: &Position, cell: Cell, symbol: &str) -> String {
    let piece = position.piece_at(cell).filter(|_| symbol.starts_with('+'));
    match piece.map(|piece| (piece.side, position.san_letters(piece.kind).1)) {
        Some((Side::WHITE, letter)) if letter.len() == 1 => letter.to_uppercase(),
        Some((Side::BLACK, letter)) if letter.len() == 1 => letter.to_lowercase(),
        _ => symbol.trim_end_matches('~').to_owned(),
    }
}

/// A cell's file and its rank.
fn split(name: &str) -> (&str, &str) {
    name.split_at(name.trim_end_matches(|it: char| it.is_ascii_digit()).len())
}

/// A part of some cells' names, if it is the same in all.
fn shared(game: &Game, cells: impl Iterator<Item = Option<Cell>>, part: fn(&str) -> &str) -> &str {
    let mut parts = cells.flatten().map(|cell| part(game.cell_name(cell)));
    parts.next().filter(|&first| parts.all(|other| other == first)).unwrap_or_default()
}

fn checkers(position: &Position) -> impl Iterator<Item = Cell> {
    let (game, turn) = (position.game(), position.turn());
    let foes = game.sides().filter(|side| game.data().rules.team(turn) >> side.0 & 1 == 0);
    let mut cells = Vec::new();
    for foe in foes.filter(|_| position.is_check()) {
        cells.extend(position.royals(turn).flat_map(|royal| position.attackers(royal, foe)));
    }
    cells.sort_unstable();
    cells.dedup();
    cells.into_iter()
}
