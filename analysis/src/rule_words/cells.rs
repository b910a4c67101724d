//! Sets of cells, by the names that the board gives them.

use betza_compiler::board::{Board, Lattice, Vector};
use betza_dsl::Order;
use betza_runtime::Cell;

use super::english::or_list;
use crate::{cell_word, one_line};

/// Where a piece may stand: a noun, and the preposition that goes with it.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Place {
    pub word: &'static str,
    pub noun: String,
}

impl Place {
    pub fn on(noun: impl Into<String>) -> Place {
        Place { word: "on", noun: noun.into() }
    }

    pub fn within(noun: impl Into<String>) -> Place {
        Place { word: "in", noun: noun.into() }
    }

    /// All other cells.
    pub fn outside(&self, board: &Board) -> Place {
        let cell = cell_word(board.lattice());
        Place::on(format!("a {cell} that is not {} {}", self.word, self.noun))
    }
}

pub(super) fn name(board: &Board, cell: Cell) -> String {
    one_line(board.name(cell))
}

pub(super) fn others(board: &Board, zone: &[Cell]) -> Vec<Cell> {
    board.cells().filter(|cell| zone.binary_search(cell).is_err()).collect()
}

/// Any one of some cells, in the fewest words.
pub(super) fn place(board: &Board, zone: &[Cell]) -> Place {
    let rest = others(board, zone);
    let listed = |zone| Place::on(or_list(&runs(board, zone)));
    let plain = shaped(board, zone).or_else(|| Some(shaped(board, &rest)?.outside(board)));
    match plain {
        _ if zone.is_empty() => Place::on(format!("no {}", cell_word(board.lattice()))),
        _ if rest.is_empty() => Place::on(format!("any {}", cell_word(board.lattice()))),
        Some(place) if zone.len() > 2 => place,
        _ if runs(board, &rest).len() + 4 < runs(board, zone).len() => listed(&rest).outside(board),
        _ => listed(zone),
    }
}

/// The names of cells, with three or more along a rank as one run: "a2–h2".
pub(super) fn runs(board: &Board, cells: &[Cell]) -> Vec<String> {
    let goes_on = |&one: &Cell, &next: &Cell| {
        board.lattice() != Lattice::Hex
            && board.place(next) - board.place(one) == Vector::new(1, 0)
            && split(board, one).1 == split(board, next).1
            && board.layout.is_none()
    };
    let mut cells = cells.to_vec();
    if board.lattice() == Lattice::Hex {
        cells.order_by_key(|&cell| board.place(cell));
    }
    let words = cells.chunk_by(goes_on).flat_map(|run| match run {
        [first, _, .., last] => vec![format!("{}–{}", name(board, *first), name(board, *last))],
        _ => run.iter().map(|&cell| name(board, cell)).collect(),
    });
    words.collect()
}

/// Whole ranks, whole files, a colour or a block.
fn shaped(board: &Board, zone: &[Cell]) -> Option<Place> {
    let (&first, &last) = (zone.first()?, zone.last()?);
    let colour = |cell| board.lattice().colour(board.place(cell));
    let is = |test: &dyn Fn(Cell) -> bool| board.cells().filter(|&it| test(it)).eq(zone.to_vec());
    let (low, high) = (board.place(first), board.place(last));
    let is_inside = |cell| {
        let at = board.place(cell);
        (low.x..=high.x).contains(&at.x) && (low.y..=high.y).contains(&at.y) && at.z == low.z
    };
    let (from, to, cell) = (name(board, first), name(board, last), cell_word(board.lattice()));
    if let Some(lines) = lines(board, zone, "rank").or_else(|| lines(board, zone, "file")) {
        Some(Place::on(lines))
    } else if is(&|cell| colour(cell) == colour(first)) {
        Some(Place::on(format!("a {cell} of the colour of {from}")))
    } else {
        let is_block = board.lattice() != Lattice::Hex && board.layout.is_none() && is(&is_inside);
        let is_wide = low.x < high.x && low.y < high.y && zone.len() > 4;
        (is_block && is_wide).then(|| Place::within(format!("the block from {from} to {to}")))
    }
}

/// A cell's name as that of its file, with any level, and that of its rank.
fn split(board: &Board, cell: Cell) -> (&str, &str) {
    let name = board.name(cell);
    name.split_at(name.trim_end_matches(|it: char| it.is_ascii_digit()).len())
}

/// "rank 8", "ranks 11 to 13", "file a or h", if the cells are just those.
fn lines(board: &Board, zone: &[Cell], kind: &str) -> Option<String> {
    let line = |cell| if kind == "rank" { split(board, cell).1 } else { split(board, cell).0 };
    let mut all: Vec<(&str, bool)> = Vec::new();
    for cell in board.cells() {
        let (own, is_in) = (line(cell), zone.binary_search(&cell).is_ok());
        match all.iter().find(|(known, _)| *known == own) {
            Some(&(_, was_in)) if was_in != is_in => return None,
            Some(_) => {}
            None => all.push((own, is_in)),
        }
    }
    all.order_by_key(|(line, _)| (line.len(), *line));
    if all.iter().any(|(line, _)| line.is_empty())
        || zone.len() <= all.iter().filter(|it| it.1).count()
    {
        return None;
    }
    let runs = all.chunk_by(|one, next| one.1 == next.1).filter(|run| run[0].1);
    let words = Vec::from_iter(runs.flat_map(|run| match run {
        [(first, _), _, .., (last, _)] => vec![one_line(&format!("{first} to {last}"))],
        _ => run.iter().map(|(line, _)| one_line(line)).collect(),
    }));
    let ending = if words.iter().any(|word| word.contains(" to ")) { "s" } else { "" };
    Some(format!("{kind}{ending} {}", or_list(&words)))
}
