//! The engine's notations besides SAN: long algebraic, and those of shogi, janggi, xiangqi and makruk.

mod thai;
mod writer;
mod xiangqi;

use betza_dsl::Diagnostic;
use betza_runtime::{MoveList, MoveNotation, PackedMove};

use self::writer::Writer;
use super::board::Board;
use crate::answer::Error;

/// A way to write moves, with the engine's number for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// `ShogiHodgesNumber` in a variant of the shogi family, and `San` in any other.
    Default = 0,
    /// `Nf3`
    San,
    /// `Ng1-f3`
    Lan,
    /// `P76`
    ShogiHosking,
    /// `P-7f`
    ShogiHodges,
    /// `P-76`
    ShogiHodgesNumber,
    /// `H02-83`
    Janggi,
    /// `C2=5`
    XiangqiWxf,
    /// `ม-ง๒`
    ThaiSan,
    /// `ม ข๑-ง๒`
    ThaiLan,
}

impl Notation {
    /// The notation with a number.
    pub fn from_number(number: i64) -> Option<Notation> {
        use Notation::*;
        let all = [
            Default,
            San,
            Lan,
            ShogiHosking,
            ShogiHodges,
            ShogiHodgesNumber,
            Janggi,
            XiangqiWxf,
            ThaiSan,
            ThaiLan,
        ];
        all.into_iter().find(|&it| it as i64 == number)
    }

    fn is_shogi(self) -> bool {
        matches!(self, Self::ShogiHosking | Self::ShogiHodges | Self::ShogiHodgesNumber)
    }

    fn is_thai(self) -> bool {
        matches!(self, Self::ThaiSan | Self::ThaiLan)
    }
}

impl Board {
    /// A legal move's text.
    pub fn write(&mut self, legal: PackedMove, notation: Notation) -> Result<String, Error> {
        let notation = self.fitting(notation)?;
        let san = self.sheet.text(legal, MoveNotation::San)?;
        // Our SAN is our own form where the engine's would be alike for two moves.
        let is_parted =
            self.variant.profile().is_some() && self.variant.grid.files <= 26 && san.contains('-');
        let position = &mut self.sheet.position;
        let whole = (notation != Notation::San || is_parted).then(|| position.unpack(legal));
        let Some(whole) = whole.flatten() else { return Ok(san) };
        let mut moves = MoveList::new();
        position.legal_moves(&mut moves)?;
        let alike =
            moves.iter().filter(|it| it.to() == whole.to()).map(|it| position.move_facts(&it));
        let (facts, alike) = (position.move_facts(&whole), alike.collect());
        let Some(((from, to), kind)) = facts.cells.zip(facts.mover) else { return Ok(san) };
        Ok(Writer { board: self, notation, facts, alike, from, to, kind }.text(&san))
    }

    /// The legal move with a text in a notation. SAN is read as loosely as everywhere else.
    pub fn parse(&mut self, text: &str, notation: Notation) -> Result<PackedMove, Error> {
        let notation = self.fitting(notation)?;
        if notation == Notation::San && self.count_moves()? > 0 {
            return self.sheet.parse(text);
        }
        let mut found = Vec::new();
        for legal in Vec::from_iter(self.legal_moves()?.iter().map(|it| it.1)) {
            found.extend((self.write(legal, notation)? == text).then_some(legal));
        }
        match found[..] {
            [only] => Ok(only),
            [] => Err(self.fault(text, format!("`{text}` is no legal move in this notation"))),
            _ => Err(self.fault(text, format!("`{text}` fits {} moves", found.len()))),
        }
    }

    /// The notation that is meant, if it can name the board's cells.
    fn fitting(&self, notation: Notation) -> Result<Notation, Error> {
        let (variant, grid) = (&self.variant, &self.variant.grid);
        let fits = match notation {
            Notation::Default if variant.profile().is_some_and(|it| it.is_shogi()) => {
                return Ok(Notation::ShogiHodgesNumber);
            }
            Notation::Default => return Ok(Notation::San),
            Notation::San | Notation::Lan => true,
            Notation::ShogiHodges => grid.is_true && grid.ranks <= 26,
            Notation::Janggi => grid.is_true && grid.ranks <= 10,
            Notation::ThaiSan | Notation::ThaiLan => {
                grid.is_true && grid.files <= thai::FILES.len()
            }
            Notation::ShogiHosking | Notation::ShogiHodgesNumber | Notation::XiangqiWxf => {
                grid.is_true
            }
        };
        let message =
            || format!("this notation has no names for the cells of {}", variant.game.name());
        fits.then_some(notation)
            .ok_or_else(|| Error::unplaced(Diagnostic::error("bad-move", message())))
    }
}
