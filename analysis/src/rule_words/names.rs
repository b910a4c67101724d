//! What pieces and players are called.

use betza_compiler::definition::Definition;
use betza_runtime::{PieceType, Side};

use super::english::{a, and_list, capital, number, or_list, plural, spaced};
use crate::one_line;

pub(super) struct Names {
    pieces: Vec<String>,
    sides: Vec<String>,
    /// The types that "a piece" stands for: all but the neutral ones.
    usual: Vec<PieceType>,
}

impl Names {
    pub fn new(game: &Definition) -> Names {
        let plain = Vec::from_iter(game.pieces.iter().map(|piece| spaced(&piece.name)));
        let name = |(piece, name): (&betza_compiler::definition::PieceDefinition, &String)| {
            let twins = plain.iter().filter(|other| other.eq_ignore_ascii_case(name)).count();
            let id = one_line(&piece.id);
            match name.strip_prefix("customPiece").is_some() || name.is_empty() {
                true => format!("piece {id}"),
                false if twins == 1 => name.clone(),
                false if piece.marked => format!("promoted {name}"),
                false => format!("{name} ({id})"),
            }
        };
        Names {
            pieces: game.pieces.iter().zip(&plain).map(name).collect(),
            sides: game.sides.iter().map(|side| capital(&spaced(&side.name))).collect(),
            usual: game.piece_types().filter(|&kind| !game.rules.is_neutral(kind)).collect(),
        }
    }

    pub fn piece(&self, kind: PieceType) -> &str {
        &self.pieces[kind.index()]
    }

    pub fn side(&self, side: Side) -> &str {
        &self.sides[side.index()]
    }

    pub fn sides(&self, sides: &[Side]) -> String {
        and_list(&Vec::from_iter(sides.iter().map(|&side| self.side(side).to_owned())))
    }

    pub fn is_all(&self, kinds: &[PieceType]) -> bool {
        self.usual.iter().all(|kind| kinds.contains(kind))
    }

    /// "a queen, rook or knight", with each type by name.
    pub fn each(&self, kinds: &[PieceType]) -> String {
        a(&or_list(&self.listed(kinds, str::to_owned)))
    }

    /// "a rook or knight", "a piece" or "a piece other than a king".
    pub fn one(&self, kinds: &[PieceType]) -> String {
        a(&self.noun(kinds))
    }

    /// The same without its article.
    pub fn noun(&self, kinds: &[PieceType]) -> String {
        match self.exceptions(kinds).as_deref() {
            Some([]) => "piece".to_owned(),
            Some(others) => format!("piece other than {}", self.each(others)),
            None => or_list(&self.listed(kinds, str::to_owned)),
        }
    }

    /// "rooks and knights", "pieces" or "pieces other than kings".
    pub fn many(&self, kinds: &[PieceType]) -> String {
        match self.exceptions(kinds).as_deref() {
            Some([]) => "pieces".to_owned(),
            Some(others) => format!("pieces other than {}", and_list(&self.listed(others, plural))),
            None => and_list(&self.listed(kinds, plural)),
        }
    }

    /// That there are so many of some types, or with `fewer` that there are not. `whose` is an
    /// adjective with its blank, or nothing.
    pub fn counted(&self, kinds: &[PieceType], whose: &str, at_least: u16, fewer: bool) -> String {
        let bound = if fewer { "fewer than" } else { "at least" };
        let is_mixed = kinds.len() > 1 && self.exceptions(kinds).is_none();
        match (at_least, fewer) {
            (1, false) => a(&format!("{whose}{}", self.noun(kinds))),
            (1, true) => format!("no {whose}{}", self.noun(kinds)),
            (2, true) if !is_mixed => format!("at most one {whose}{}", self.noun(kinds)),
            _ => {
                let together = if is_mixed { " in all" } else { "" };
                format!("{bound} {} {whose}{}{together}", number(at_least.into()), self.many(kinds))
            }
        }
    }

    fn listed(&self, kinds: &[PieceType], form: fn(&str) -> String) -> Vec<String> {
        kinds.iter().map(|&kind| form(self.piece(kind))).collect()
    }

    /// The types that a list lacks, if it is shorter to name those.
    fn exceptions(&self, kinds: &[PieceType]) -> Option<Vec<PieceType>> {
        let others = Vec::from_iter(self.usual.iter().copied().filter(|it| !kinds.contains(it)));
        let has_neutral = kinds.iter().any(|kind| !self.usual.contains(kind));
        (!has_neutral && kinds.len() > 1 && 2 * others.len() + 1 < kinds.len()).then_some(others)
    }
}
