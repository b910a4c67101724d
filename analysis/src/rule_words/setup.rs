//! The set-up, and the order of play.

use betza_compiler::shuffle::{Deal, Manner, Stage};
use betza_dsl::Order;
use betza_runtime::data::GameRule;
use betza_runtime::{Piece, PieceType, Side};

use super::cells::{name, runs};
use super::english::{and_list, capital, number};
use super::told::Told;
use super::voice::{Teller, sentence};

/// The pieces with which one side starts, or those that are no side's.
#[derive(Clone, Debug)]
pub struct Army {
    /// Whose they are.
    pub owner: String,
    /// Each type's name, and where its pieces are.
    pub pieces: Vec<(String, String)>,
}

impl Teller<'_> {
    pub fn armies(&self) -> Vec<Army> {
        let (start, rules) = (&self.data.start, &self.data.rules);
        let entry = |piece: Piece| {
            let mut cells =
                Vec::from_iter(start.pieces.iter().filter(|it| it.1 == piece).map(|it| it.0));
            cells.order();
            let held = start.hands.iter().find(|it| it.0 == piece && it.1 > 0);
            let mut places = runs(&self.game.board, &cells);
            places.extend(held.map(|it| format!("{} in hand", number(it.1.into()))));
            (!places.is_empty()).then(|| (capital(self.names.piece(piece.kind)), places.join(", ")))
        };
        let army = |owner: &str, side, is_neutral| {
            let kinds =
                self.kinds().into_iter().filter(|&kind| rules.is_neutral(kind) == is_neutral);
            Army {
                owner: owner.to_owned(),
                pieces: kinds.filter_map(|kind| entry(Piece { side, kind })).collect(),
            }
        };
        let armies = self.game.side_ids().map(|side| army(self.names.side(side), side, false));
        armies
            .chain([army("Neutral", Side::WHITE, true)])
            .filter(|it| !it.pieces.is_empty())
            .collect()
    }

    /// The types in the order of a page: royals first, and then as the author has them.
    pub fn kinds(&self) -> Vec<PieceType> {
        let mut kinds = Vec::from_iter(self.game.piece_types());
        kinds.order_by_key(|kind| !self.data.pieces[kind.index()].royal);
        kinds
    }

    /// What the list of pieces does not say of the set-up.
    pub fn setup(&self) -> Vec<Told> {
        let (shuffle, start, board) = (&self.game.shuffle, &self.data.start, &self.game.board);
        let mut told = Vec::new();
        if !shuffle.stages.is_empty() {
            told.push(match shuffle.deal {
                None => "the set-up is shuffled before each game, and this is one of the ways that it can fall".to_owned(),
                Some(Deal::Number(number)) => format!("the set-up is shuffled before each game, and this is number {number}"),
                Some(Deal::Seed(seed)) => format!("the set-up is shuffled before each game, and this is the one of seed {seed}"),
            });
        }
        told.extend(
            shuffle.stages.iter().enumerate().map(|(index, stage)| self.stage(stage, index > 0)),
        );
        let has_first_move = |it: &&(_, Piece)| {
            let moves = self.data.pieces[it.1.kind.index()].moves[it.1.side.index()];
            moves.moved != moves.unmoved && start.unmoved.binary_search(&it.0).is_err()
        };
        let mut moved = Vec::from_iter(start.pieces.iter().filter(has_first_move).map(|it| it.0));
        moved.order();
        if !moved.is_empty() {
            told.push(format!(
                "what stands on {} counts as having moved",
                and_list(&runs(board, &moved))
            ));
        }
        told.extend(start.en_passant.iter().map(|(cell, _)| {
            format!("the piece on {} may be taken en passant on the first move", name(board, *cell))
        }));
        told.extend(
            start
                .last_moved
                .map(|kind| format!("{} counts as having moved last", self.names.each(&[kind]))),
        );
        told.extend(
            (!start.out.is_empty())
                .then(|| format!("out from the start: {}", self.names.sides(&start.out))),
        );
        told.extend((start.clock > 0).then(|| format!("the move clock starts at {}", start.clock)));
        told.into_iter().map(Told::new).map(sentence).collect()
    }

    fn stage(&self, stage: &Stage, is_later: bool) -> String {
        let cell = self.cell();
        let count = |kind| {
            self.game
                .start
                .pieces
                .iter()
                .filter(|it| it.1 == Piece { side: stage.side, kind })
                .count()
        };
        let named = |kind| {
            if count(kind) == 1 {
                self.names.piece(kind).to_owned()
            } else {
                self.names.many(&[kind])
            }
        };
        let pieces = and_list(&Vec::from_iter(stage.pieces.iter().map(|it| named(it.0))));
        let (then, side) = (if is_later { "then " } else { "" }, self.names.side(stage.side));
        let mut words =
            format!("{then}{side}’s {pieces} are dealt at random over the {cell}s that they hold");
        for &(kind, manner) in &stage.pieces {
            words += &match manner {
                Manner::Free => String::new(),
                Manner::Mirrored => format!(
                    ". The {} stand in pairs, alike to the left and the right of the middle",
                    named(kind)
                ),
                Manner::Coloured if count(kind) == 1 => {
                    format!(". The {} keeps its colour of {cell}", named(kind))
                }
                Manner::Coloured => {
                    format!(". The {} are spread evenly over the colours of {cell}", named(kind))
                }
            };
        }
        let castles = |it: &&(PieceType, _)| {
            self.castlings().iter().any(|way| (way.side, way.piece) == (stage.side, it.0))
        };
        for (kind, _) in stage.pieces.iter().filter(castles) {
            words += &format!(
                ". The {} stays between its partners in castling",
                self.names.piece(*kind)
            );
        }
        let copies = Vec::from_iter(stage.copies.iter().map(|it| it.0));
        match copies.len() {
            0 => words,
            1 => format!("{words}. {} copies the result", self.names.sides(&copies)),
            _ => format!("{words}. {} copy the result", self.names.sides(&copies)),
        }
    }

    /// What holds of every move.
    pub fn play(&self) -> Vec<Told> {
        let (sides, first) = (self.game.sides.len() as u8, self.data.start.turn);
        let order = Vec::from_iter((0..sides).map(|next| Side((first.0 + next) % sides)));
        let mut told = vec![match sides {
            2 => format!("{} moves first, and then the players take turns", self.names.side(first)),
            _ => format!("the players take turns in this order: {}", self.names.sides(&order)),
        }];
        let goes = if self.data.rules.captured() == Default::default() {
            "leaves the game"
        } else {
            "leaves the board"
        };
        told.push(format!(
            "unless its description says otherwise, a piece may end its move on an empty {cell}, or capture an enemy piece by taking its place. The captured piece {goes}. A slide cannot pass over a piece, but a leap can",
            cell = self.cell()
        ));
        for rule in &self.data.rules.game {
            if let GameRule::Team(team) = rule {
                told.push(format!("{} are a team: their pieces are friendly to each other, and they win or lose together", self.names.sides(team)));
            } else if let GameRule::Neutral(kinds) = rule {
                let piece = self.names.each(kinds);
                told.push(format!(
                    "{piece} belongs to no player. It blocks other pieces, and cannot be captured"
                ));
            }
        }
        told.into_iter().map(Told::new).map(sentence).collect()
    }

    pub fn en_passant(&self) -> Option<Told> {
        let cell = self.cell();
        let rule = format!(
            "where a piece’s description says that it may be taken en passant, that holds for the very next move only. An enemy piece that captures en passant may then capture it by moving to a {cell} that it passed, as if it stood there"
        );
        self.has_en_passant().then(|| sentence(Told::new(rule)))
    }
}
