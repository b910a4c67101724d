//! A game as XBoard sees it: its own names for squares, pieces, moves and positions.

use betza_runtime::data::{Consequence, Effect, Offer, Site};
use betza_runtime::{Cell, Game, Move, MoveList, MoveNotation, Position, Side};

use crate::engine::shelf::Entry;
use crate::{Finding, Format, Severity};

pub(super) struct View {
    game: Game,
    /// The `setup` and `piece` commands.
    pub commands: Vec<String>,
    /// Why XBoard would misjudge some moves, if it would.
    pub warning: Option<String>,
    squares: Vec<String>,
    /// White's, for each type.
    symbols: Vec<String>,
}

impl View {
    /// The view of a game, or why XBoard cannot show it.
    pub fn of(Entry { game, definition }: &Entry) -> Result<View, String> {
        let definition = definition.as_ref().ok_or("it is compiled already, and has no strings")?;
        game.data().rules.rules.iter().try_for_each(|rule| has_text(&rule.effect))?;
        let export = definition.export_lossy(Format::XBoard);
        let worst = export.findings.iter().find(|it| it.severity() == Severity::Error);
        let (Some(text), Some(symbols)) = (&export.value, definition.xboard_symbols()) else {
            return Err(worst.map_or("it has too many types", Finding::message).to_owned());
        };
        let text = String::from_utf8_lossy(text);
        let is_inexact = export.findings.iter().any(|it| it.code() == "export-loss");
        let warning = (is_inexact || text.contains("Turn legality testing off")).then(|| {
            format!("XBoard does not know all rules of {}: turn legality testing off", game.name())
        });
        let rows = &game.data().rows;
        // The protocol counts ranks from 0 on a board of just ten.
        let first = usize::from(rows.len() != 10);
        let mut squares = vec![String::new(); game.cells().len()];
        for (rank, row) in (first..).zip(rows.iter().rev()) {
            for (file, cell) in ('a'..).zip(row) {
                cell.iter().for_each(|cell| squares[cell.index()] = format!("{file}{rank}"));
            }
        }
        let commands =
            text.lines().filter(|line| !line.starts_with('#')).map(str::to_owned).collect();
        Ok(View { game: game.clone(), commands, warning, squares, symbols })
    }

    /// A legal move's text. Each capture on the way ends a leg, but XBoard finds a pawn's victim.
    pub fn write(&self, position: &mut Position, legal: &Move) -> String {
        let Some(to) = legal.to() else { return "@@@@".to_owned() };
        let square = |cell: Cell| &self.squares[cell.index()];
        let symbol = |kind: betza_runtime::PieceType| &self.symbols[kind.index()];
        let Some((from, mover)) = legal.from().and_then(|it| Some((it, position.piece_at(it)?)))
        else {
            let dropped = legal.promotion().or(legal.dropped()).map_or("", |kind| symbol(kind));
            return format!("{dropped}@{}", square(to));
        };
        if legal.is_castling() && is_by_wing(position, legal) {
            let is_short =
                legal.second().is_some_and(|(partner, _)| square(partner) > square(from));
            return if is_short { "O-O" } else { "O-O-O" }.to_owned();
        }
        let is_pawn = self.game.data().pieces[mover.kind.index()].resets_clock;
        let is_passing = is_pawn && self.game.data().graph.has_en_passant();
        let stops = legal.victims().iter().filter(|&&cell| cell != to && !is_passing);
        let legs: String = stops.map(|&cell| format!("{0},{0}", square(cell))).collect();
        let gated = legal.placed().filter(|&(cell, _)| cell == from).map(|it| it.1);
        let change = match legal.promotion().or(gated).map(symbol) {
            None => String::new(),
            Some(into) if into.starts_with('+') => "+".to_owned(),
            Some(into) => into.to_ascii_lowercase(),
        };
        format!("{}{legs}{}{change}", square(from), square(to))
    }

    /// The legal moves with a text.
    pub fn read(&self, position: &mut Position, text: &str) -> Vec<Move> {
        let mut moves = MoveList::new();
        _ = position.legal_moves(&mut moves);
        // `=` declines a promotion.
        let text = text.trim_end_matches('=');
        moves.iter().filter(|legal| self.write(position, legal) == text).collect()
    }

    /// Whether a text has a square that is another cell by the game's own names.
    pub fn renames(&self, text: &str) -> bool {
        let mut squares = self.game.cells().zip(&self.squares);
        squares.any(|(cell, square)| text.contains(square) && self.game.cell_name(cell) != square)
    }

    /// XBoard's FEN with the game's own symbols and cells.
    pub fn fen(&self, theirs: &str) -> String {
        let mut fields = Vec::from_iter(theirs.split_whitespace().map(str::to_owned));
        let mut pairs = Vec::new();
        for (piece, symbol) in self.game.data().pieces.iter().zip(&self.symbols) {
            pairs.push((symbol.clone(), &piece.symbols[Side::WHITE.index()]));
            pairs.push((symbol.to_ascii_lowercase(), &piece.symbols[Side::BLACK.index()]));
        }
        if let Some(board) = fields.first_mut() {
            let (whole, mut at) = (std::mem::take(board).replace("[-]", "[]"), 0);
            while let Some(next) = whole[at..].chars().next() {
                let known = pairs.iter().filter(|it| whole[at..].starts_with(&it.0));
                let (read, ours) = match known.max_by_key(|it| it.0.len()) {
                    Some((symbol, ours)) => (symbol.len(), ours.as_str()),
                    None => (next.len_utf8(), &whole[at..at + next.len_utf8()]),
                };
                *board += ours;
                at += read;
            }
        }
        if let Some(passed) = fields.get_mut(3)
            && let Some(cell) = self.game.cells().find(|cell| self.squares[cell.index()] == *passed)
        {
            self.game.cell_name(cell).clone_into(passed);
        }
        fields.join(" ")
    }
}

/// Whether the protocol can tell of moves with an effect.
fn has_text(effect: &Effect) -> Result<(), &'static str> {
    if *effect == Effect::Consequence(Consequence::Again) {
        Err("a side may move twice in a row")
    } else if matches!(effect, Effect::Offer(Offer::Place { site, .. }) if *site != Site::Vacated) {
        Err("a move may place a further piece")
    } else {
        Ok(())
    }
}

/// Whether a castling cannot be told by the king's two cells, as in a shuffled game.
fn is_by_wing(position: &mut Position, legal: &Move) -> bool {
    let game = position.game().clone();
    let onto_partner = legal.second().filter(|it| Some(it.0) != legal.to());
    onto_partner.is_some_and(|(partner, _)| {
        let text = position.move_text(legal, MoveNotation::Uci).unwrap_or_default();
        text.ends_with(game.cell_name(partner))
    })
}
