//! Castling.

use betza_dsl::Order;
use betza_runtime::data::{Castling, GameRule};
use betza_runtime::{Cell, Piece, PieceType};

use super::cells::{name, runs};
use super::english::{and_list, followed};
use super::told::Told;
use super::voice::{Teller, sentence};

impl Teller<'_> {
    /// The castlings that the set-up allows, or for a shuffle those of the listed one.
    pub fn castlings(&self) -> Vec<&Castling> {
        let is_open = |it: &&Castling| {
            let stands = |cell| self.listed(cell).filter(|piece| piece.side == it.side);
            let has_right = |cell| self.is_renewable() || self.game.start.unmoved.contains(&cell);
            let partner =
                stands(it.partner_from).filter(|&piece| self.data.rules.is_partner(piece));
            let is_home =
                stands(it.from).is_some_and(|piece| piece.kind == it.piece) && has_right(it.from);
            self.is_renewable()
                || partner.is_some() && has_right(it.partner_from) && (is_home || !it.unmoved)
        };
        self.data.rules.castlings().filter(is_open).collect()
    }

    pub fn castling(&self) -> Vec<Told> {
        let ways = self.castlings();
        let mut movers = Vec::from_iter(ways.iter().map(|it| it.piece));
        movers.order();
        movers.dedup();
        let Some(first) = ways.first() else { return Vec::new() };
        let (mover, cell) = (self.names.noun(&movers), self.cell());
        let rule = format!(
            "castling is one move in which your {} a partner both move, in one of these ways",
            followed(&mover, "and")
        );
        let mut told = vec![Told::listing(rule, ways.iter().map(|way| self.way(way)))];
        told.push(Told::new(match ways.iter().all(|it| it.unmoved == first.unmoved) {
            true if first.unmoved => "neither piece may have moved before".to_owned(),
            true => "the partner may not have moved before".to_owned(),
            false => {
                "neither piece may have moved before, unless the list says otherwise".to_owned()
            }
        }));
        if !self.game.shuffle.stages.is_empty() {
            told.push(Told::new(format!(
                "in any other set-up, the two pieces end on those same {cell}s, wherever they start. Each {cell} that either crosses or ends on must then be empty, but for the two themselves"
            )));
        }
        let has_check = self.data.rules.game.iter().any(|it| matches!(it, GameRule::Check { .. }));
        let royals = Vec::from_iter(
            movers.iter().copied().filter(|it| has_check || self.data.pieces[it.index()].royal),
        );
        if !royals.is_empty() {
            let piece = followed(&self.names.one(&royals), "may");
            told.push(Told::new(format!("{piece} not castle out of check, into check, or across a {cell} on which it would be in check")));
        }
        told.into_iter().map(sentence).collect()
    }

    /// That only some types are partners, where that is more than the list of castlings says.
    pub fn partners(&self, pieces: &[PieceType]) -> Option<Told> {
        let is_news = self.is_renewable() && !self.castlings().is_empty() && !pieces.is_empty();
        is_news.then(|| {
            Told::new(format!("only {} can be the partner in a castling", self.names.each(pieces)))
        })
    }

    fn way(&self, way: &Castling) -> String {
        let board = &self.game.board;
        let goes = |piece: &str, from, to| match from == to {
            true => format!("{piece} stays on {}", name(board, from)),
            false => format!("{piece} from {} to {}", name(board, from), name(board, to)),
        };
        let partner =
            self.listed(way.partner_from).filter(|it| it.side == way.side && !self.is_renewable());
        let partner = partner.map_or("partner", |it| self.names.piece(it.kind));
        let mut words = format!(
            "{}: {}, {}",
            self.names.side(way.side),
            goes(self.names.piece(way.piece), way.from, way.to),
            goes(partner, way.partner_from, way.partner_to)
        );
        if !way.empty.is_empty() {
            words += &format!(", with {} empty", and_list(&runs(board, &way.empty)));
        }
        let (from, to) = (board.place(way.from), board.place(way.to));
        let steps = (to.x - from.x).abs().max((to.y - from.y).abs()) as usize;
        if way.crossed.len() != steps.saturating_sub(1) {
            words += &match &way.crossed[..] {
                [] => format!("; no {} counts as crossed", self.cell()),
                cells => format!(
                    "; the {}s that count as crossed are {}",
                    self.cell(),
                    and_list(&runs(board, cells))
                ),
            };
        }
        if !way.unmoved && self.data.rules.castlings().any(|it| it.unmoved) {
            words += &format!("; the {} may have moved before", self.names.piece(way.piece));
        }
        words
    }

    fn listed(&self, cell: Cell) -> Option<Piece> {
        self.game.start.pieces.iter().find(|it| it.0 == cell).map(|it| it.1)
    }
}
