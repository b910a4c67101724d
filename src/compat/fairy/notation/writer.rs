//! The parts of a move's text, and the names of cells.

use betza_compiler::read::ini::Slot;
use betza_runtime::{Cell, Change, Facts, Piece, PieceType, Side};

use super::super::board::Board;
use super::{Notation, thai};

/// One move in one notation.
pub(super) struct Writer<'a> {
    pub board: &'a Board,
    pub notation: Notation,
    pub facts: Facts,
    /// The legal moves that end where it does.
    pub alike: Vec<Facts>,
    pub from: Cell,
    pub to: Cell,
    pub kind: PieceType,
}

impl Writer<'_> {
    pub fn text(&self, san: &str) -> String {
        let (facts, notation) = (&self.facts, self.notation);
        let mut text = match facts.of.is_castling() {
            true => san.chars().take_while(|it| "O-".contains(*it)).collect(),
            false => self.piece() + &self.way() + &self.change(),
        };
        if let Some((cell, kind)) = facts.gated {
            let place = if facts.of.is_castling() { self.cell(cell) } else { String::new() };
            text += &format!("/{}{place}", self.letters(kind).1);
        }
        text.extend(facts.wall.map(|wall| format!(",{}", self.cell(wall))));
        let marks_check = !notation.is_shogi() && notation != Notation::XiangqiWxf;
        text.extend(san.chars().next_back().filter(|it| marks_check && "+#".contains(*it)));
        text
    }

    fn piece(&self) -> String {
        let is_dropped_as = self.facts.of.promotion().filter(|_| self.facts.is_drop);
        let kind = is_dropped_as.unwrap_or(self.kind);
        let (id, (label, letter)) = (self.board.variant.game.piece_id(kind), self.letters(kind));
        let is_unnamed = label.is_empty() && !self.facts.is_drop;
        match self.notation {
            Notation::San | Notation::Lan | Notation::ThaiSan if is_unnamed => String::new(),
            Notation::XiangqiWxf if self.is_in_tandem() => {
                (self.ahead(self.from).count() + 1).to_string()
            }
            Notation::ThaiSan => self.thai_piece(kind).to_owned(),
            Notation::ThaiLan => format!("{} ", self.thai_piece(kind)),
            notation if notation.is_shogi() && id.starts_with('+') => id.to_owned(),
            _ => (if label.is_empty() { letter } else { label }).to_owned(),
        }
    }

    /// From the piece to where it ends.
    fn way(&self) -> String {
        let (notation, to) = (self.notation, self.cell(self.to));
        if self.facts.is_drop {
            let sign = if notation.is_shogi() { '*' } else { '@' };
            return format!("{}{to}", if notation == Notation::ShogiHosking { '\'' } else { sign });
        }
        if notation == Notation::XiangqiWxf {
            return self.xiangqi_way();
        }
        let start = self.start();
        let has_dash = match notation {
            Notation::ShogiHosking => !start.is_empty(),
            Notation::San => false,
            Notation::ThaiSan => !self.is_pawn(),
            _ => true,
        };
        format!(
            "{start}{}{to}",
            if self.facts.captures {
                "x"
            } else if has_dash {
                "-"
            } else {
                ""
            }
        )
    }

    /// As much of the first cell as is written.
    fn start(&self) -> String {
        let (facts, grid) = (&self.facts, &self.board.variant.grid);
        let is_alike = |it: &&Facts| {
            let is_same = it.mover.is_some_and(|kind| self.is_like(kind));
            let rest = |it: &Facts| {
                (it.change, it.gated, it.wall, it.of.victims().is_empty(), it.of.is_castling())
            };
            is_same && rest(it) == rest(facts)
        };
        let rivals = self.alike.iter().filter(is_alike).filter_map(|it| it.of.from());
        let rivals = rivals.filter(|&cell| cell != self.from).map(|cell| grid.place(cell));
        let ((file, rank), rivals) = (grid.place(self.from), Vec::from_iter(rivals));
        let leaves_its_way = self.board.variant.has("sittuyinPromotion")
            && facts.change != Change::None
            && self.from != self.to;
        let is_short = matches!(self.notation, Notation::San | Notation::ThaiSan);
        match self.notation {
            Notation::Lan | Notation::ThaiLan | Notation::Janggi => self.cell(self.from),
            _ if is_short && self.is_pawn() && facts.captures => self.file(self.from),
            _ if is_short && self.is_pawn() && leaves_its_way => self.cell(self.from),
            _ if rivals.is_empty() => String::new(),
            _ if is_short && rivals.iter().all(|it| it.0 != file) => self.file(self.from),
            _ if is_short && rivals.iter().all(|it| it.1 != rank) => self.rank(self.from),
            _ => self.cell(self.from),
        }
    }

    fn change(&self) -> String {
        let (facts, is_shogi) = (&self.facts, self.notation.is_shogi());
        let could_turn =
            |it: &Facts| it.cells == facts.cells && it.change == Change::Turned && !it.is_drop;
        match (facts.change, facts.of.promotion()) {
            _ if facts.is_drop => String::new(),
            (Change::Turned, _) if is_shogi => "+".to_owned(),
            (Change::TurnedBack, _) if is_shogi => "-".to_owned(),
            (_, Some(kind)) => format!("={}", self.letters(kind).1),
            (_, None) if is_shogi && self.alike.iter().any(could_turn) => "=".to_owned(),
            (_, None) => String::new(),
        }
    }

    fn cell(&self, cell: Cell) -> String {
        match self.notation {
            Notation::Lan => self.board.variant.game.cell_name(cell).to_owned(),
            Notation::Janggi => self.rank(cell) + &self.file(cell),
            _ => self.file(cell) + &self.rank(cell),
        }
    }

    pub fn file(&self, cell: Cell) -> String {
        let (grid, notation) = (&self.board.variant.grid, self.notation);
        let file = grid.place(cell).0;
        match notation.is_shogi() || notation == Notation::XiangqiWxf && self.is_white() {
            _ if notation == Notation::San => letter(file),
            _ if notation.is_thai() => thai::FILES[file].to_owned(),
            true => (grid.files - file).to_string(),
            false => (file + 1).to_string(),
        }
    }

    pub fn rank(&self, cell: Cell) -> String {
        let (grid, position) = (&self.board.variant.grid, &self.board.sheet.position);
        let (up, down) = (grid.place(cell).1 + 1, grid.ranks - grid.place(cell).1);
        let is_piece = |it: Piece| !position.game().data().rules.is_neutral(it.kind);
        match self.notation {
            Notation::San => up.to_string(),
            Notation::ShogiHodges => letter(down - 1),
            Notation::Janggi => (down % 10).to_string(),
            Notation::XiangqiWxf if !position.piece_at(cell).is_some_and(is_piece) => {
                (self.height(cell) + 1).to_string()
            }
            Notation::XiangqiWxf => if self.ahead(cell).count() > 0 { "-" } else { "+" }.to_owned(),
            Notation::ThaiSan | Notation::ThaiLan => thai::number(up),
            _ => down.to_string(),
        }
    }

    fn thai_piece(&self, kind: PieceType) -> &str {
        let game = &self.board.variant.game;
        let name = self.slot(kind).map_or_else(|kind| game.piece_name(kind).to_owned(), Slot::key);
        let is_turned = game.piece_id(kind).starts_with('+');
        thai::piece(&name, || {
            !self.facts.is_drop && (is_turned || self.board.promoted_cells().contains(&self.from))
        })
    }

    /// What the engine takes a type for. In a game of ours, each type is one of its own.
    pub fn slot(&self, kind: PieceType) -> Result<Slot, PieceType> {
        self.board.variant.profile().and_then(|profile| profile.slot(kind)).ok_or(kind)
    }

    /// Whether the notation takes a type for the mover's. Shogi's tell what a piece has been.
    fn is_like(&self, kind: PieceType) -> bool {
        let id = |kind| self.board.variant.game.piece_id(kind);
        self.slot(kind) == self.slot(self.kind)
            && (!self.notation.is_shogi() || id(kind) == id(self.kind))
    }

    fn is_pawn(&self) -> bool {
        self.letters(self.kind).0.is_empty()
    }

    pub fn is_white(&self) -> bool {
        self.board.sheet.position.turn() == Side::WHITE
    }

    fn letters(&self, kind: PieceType) -> (&str, &str) {
        self.board.sheet.position.san_letters(kind)
    }
}

/// The letter with a number from 0, which is less than 26.
fn letter(number: usize) -> String {
    char::from(b'a' + number as u8).to_string()
}
