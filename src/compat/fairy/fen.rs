//! The engine's other ways to write a position, and its memory of promotions.

use std::collections::BTreeSet;

use betza_runtime::{Cell, Change, Piece, Position, Side};

use super::board::Board;
use super::variant::Variant;
use crate::answer::Error;

/// How to write a FEN.
#[derive(Clone, Copy, Debug, Default)]
pub struct FenStyle {
    /// Whether it is shogi's SFEN.
    pub is_sfen: bool,
    /// Whether each promoted pawn has a `~`, even where that changes nothing.
    pub shows_promoted: bool,
    /// The ply at which a player began to count for board's honour, in makruk and its kin. With 0
    /// the count starts by itself, and with less nobody counts.
    pub count_started: i32,
}

impl Board {
    /// The FEN.
    pub fn fen(&self, style: FenStyle) -> String {
        let position = &self.sheet.position;
        let mut fen = self.recounted(style.count_started).as_ref().unwrap_or(position).fen();
        if style.shows_promoted {
            let promoted = self.promoted_cells();
            let mark =
                |cell, symbol: &str| promoted.contains(&cell) && !symbol.contains(['+', '~']);
            self.redraw(&mut fen, |cell, it| {
                it.map(|it| [it, "~"][..=usize::from(mark(cell, it))].concat())
            });
        }
        if !style.is_sfen {
            return fen;
        }
        let held = position.game().sides().flat_map(|side| self.hand(side));
        let held = String::from_iter(held.map(|(symbol, number)| match number {
            1 => symbol.to_owned(),
            _ => format!("{number}{symbol}"),
        }));
        let turn = if position.turn() == Side::WHITE { 'b' } else { 'w' };
        let held = if held.is_empty() { "-" } else { &held };
        format!("{} {turn} {held} {}", &fen[..board_len(&fen)], self.sheet.ply() + 1)
    }

    /// The FEN with `*` for each cell that the side to move neither stands on nor can move to.
    pub fn fog_fen(&mut self) -> Result<String, Error> {
        let game = self.variant.game.clone();
        let is_wall = |kind| game.data().rules.is_neutral(kind);
        let moves = self.legal_moves()?.iter().map(|(_, legal)| legal);
        let moves = moves.filter(|it| !it.is_castling() && !it.dropped().is_some_and(is_wall));
        let mut seen = BTreeSet::from_iter(moves.filter_map(|legal| legal.to()));
        let position = &self.sheet.position;
        seen.extend(position.side_cells(position.turn()));
        let mut fen = position.fen();
        self.redraw(&mut fen, |cell, it| {
            if seen.contains(&cell) { it } else { Some("*") }.map(str::to_owned)
        });
        Ok(fen)
    }

    /// The symbols of the pieces in a side's hand, in the engine's order, with their numbers.
    pub fn hand(&self, side: Side) -> Vec<(&str, usize)> {
        let position = &self.sheet.position;
        let mut pieces =
            Vec::from_iter(position.game().piece_types().map(|kind| Piece { side, kind }));
        pieces.reverse();
        let held =
            pieces.into_iter().map(|piece| (self.sheet.symbol(piece), position.in_hand(piece)));
        held.filter(|&(_, number)| number > 0).collect()
    }

    /// The symbol of the piece that the last move captured, as it was before any promotion.
    pub fn captured_piece(&self) -> Option<String> {
        let (mut before, last) = (self.clone(), self.sheet.moves().next_back()??);
        before.sheet.undo();
        let position = &mut before.sheet.position;
        let last = position.unpack(last).filter(|_| position.is_capture(last))?;
        let mut cells = last.to().into_iter().chain(last.victims().iter().copied());
        let (cell, victim) = cells.find_map(|cell| Some((cell, position.piece_at(cell)?)))?;
        let symbol = self.sheet.symbol(victim);
        let was_pawn = !symbol.starts_with('+') && before.promoted_cells().contains(&cell);
        let pawn = self.variant.profile().and_then(|it| it.pawn(victim.side.index()));
        let demoted = self.variant.game.data().pieces[victim.kind.index()].captured_as;
        Some(match (pawn.filter(|_| was_pawn), demoted.filter(|_| symbol.ends_with('~'))) {
            (Some(pawn), _) if victim.side == Side::WHITE => pawn.to_string(),
            (Some(pawn), _) => pawn.to_lowercase().to_string(),
            (None, Some(kind)) => self.sheet.symbol(Piece { kind, ..victim }).to_owned(),
            (None, None) => symbol.trim_start_matches('+').to_owned(),
        })
    }

    /// The cells of the pieces that have been promoted. A game has types for them only where they
    /// play otherwise, so the moves are gone through.
    pub(super) fn promoted_cells(&self) -> BTreeSet<Cell> {
        let (mut promoted, mut again) =
            (BTreeSet::from_iter(self.marked.clone()), self.sheet.first());
        for played in self.sheet.moves() {
            let Some((packed, legal)) =
                played.and_then(|it| Some((it, again.position.unpack(it)?)))
            else {
                again.play_null();
                continue;
            };
            let is_promotion = matches!(again.position.move_facts(&legal).change, Change::Into(_));
            let [own, second] = [legal.from(), legal.second().map(|it| it.0)]
                .map(|from| from.is_some_and(|from| promoted.remove(&from)));
            let mut arrive = |to: Option<Cell>, is_promoted| match to {
                Some(to) if is_promoted => _ = promoted.insert(to),
                Some(to) => _ = promoted.remove(&to),
                None => {}
            };
            arrive(legal.to(), own || is_promotion);
            arrive(legal.second().map(|it| it.1), second);
            again.play(packed);
            let is_piece = |it: Piece| !self.variant.game.data().rules.is_neutral(it.kind);
            promoted.retain(|&cell| again.position.piece_at(cell).is_some_and(is_piece));
        }
        promoted
    }

    /// The position with its count as a player runs it, if that makes a difference.
    pub(super) fn recounted(&self, started: i32) -> Option<Position> {
        let position = &self.sheet.position;
        let rival = self.variant.profile().and_then(|profile| profile.rival_count());
        let mut setup = (started != 0 || rival.is_some()).then(|| position.setup())?;
        let (game, (limit, plies)) = (position.game(), setup.count?);
        let counted = match u64::try_from(started) {
            Ok(0) => plies,
            Ok(first) => {
                (self.sheet.ply() + 1).saturating_sub(first).try_into().unwrap_or(u32::MAX)
            }
            Err(_) => 0,
        };
        let left = |limit: u32, plies: u32| i64::from(limit) - i64::from(plies);
        let has_pawns =
            setup.pieces.iter().any(|(_, it)| position.san_letters(it.kind).0.is_empty());
        let is_bare = game.sides().any(|side| position.side_cells(side).len() <= 1);
        setup.count = Some(match rival.filter(|&it| left(it, counted) < left(limit, plies)) {
            Some(rival) => (rival, counted),
            None if is_bare && !has_pawns => (limit, plies),
            None => (limit, counted),
        });
        game.position_from(&setup).ok().filter(|_| setup.count != Some((limit, plies)))
    }

    /// Writes the board of a FEN anew, with another symbol or none for each cell.
    fn redraw(&self, fen: &mut String, symbol: impl Fn(Cell, Option<&str>) -> Option<String>) {
        let rows =
            self.variant.game.data().rows.iter().zip(self.sheet.rows()).map(|(cells, symbols)| {
                let symbols = cells.iter().zip(symbols);
                let symbols = symbols
                    .map(|(cell, it)| cell.map_or(it.map(str::to_owned), |cell| symbol(cell, it)));
                let symbols = Vec::from_iter(symbols);
                let runs = symbols.chunk_by(|one, other| one.is_none() && other.is_none());
                String::from_iter(
                    runs.map(|run| run[0].clone().unwrap_or_else(|| run.len().to_string())),
                )
            });
        fen.replace_range(..board_len(fen), &Vec::from_iter(rows).join("/"));
    }
}

impl Variant {
    /// The cells whose pieces have a `~` in a FEN of the engine's.
    pub(super) fn marked_cells(&self, fen: &str) -> Vec<Cell> {
        let board = Some(fen.trim_start()).filter(|fen| fen.contains('~')).unwrap_or_default();
        let mut marked = Vec::new();
        for (cells, row) in self.game.data().rows.iter().zip(board[..board_len(board)].split('/')) {
            let (mut file, mut gap) = (0usize, 0usize);
            for symbol in row.chars() {
                match (symbol, symbol.to_digit(10)) {
                    (_, Some(digit)) => gap = gap.saturating_mul(10).saturating_add(digit as usize),
                    ('~', _) => marked.extend(cells.get(file.wrapping_sub(1)).copied().flatten()),
                    ('+', _) => {}
                    _ => file = file.saturating_add(std::mem::take(&mut gap)).saturating_add(1),
                }
            }
        }
        marked
    }
}

/// The length of a FEN's board, without the hands.
fn board_len(fen: &str) -> usize {
    fen.find([' ', '[']).unwrap_or(fen.len())
}
