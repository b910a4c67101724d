//! What UCI and SAN need to know of a game, worked out from its data.

use alloc::{collections::BTreeSet, string::String, vec, vec::Vec};

use crate::data::{Contents, Effect, GameData, Offer, Restriction};
use crate::key::scatter;
use crate::{Cell, PieceType};

/// How a game's moves are written.
#[derive(Debug)]
pub(crate) struct Style {
    /// What SAN calls each type. A pawn has no label.
    pub labels: Vec<String>,
    /// The row of each cell, from the last rank down, and its place in the row.
    pub places: Vec<(usize, usize)>,
    /// Whether castlings come to one cell from several, so that UCI names the partner's cell.
    pub shuffled: bool,
    /// Whether a wall is a move of its own.
    pub wall_moves: bool,
    /// Whether moves must place a wall.
    pub walls: bool,
    shared_drops: Vec<PieceType>,
    /// The cells by [their names as numbers](leading_name), each in the first free slot from its
    /// hash on. It is empty unless all names are such.
    cells: Vec<(u64, Cell)>,
}

impl Style {
    pub fn of(data: &GameData) -> Style {
        let rules = &data.rules;
        let mut places = vec![(0, 0); data.cells.len()];
        for (row, cells) in data.rows.iter().enumerate() {
            let cells = cells.iter().enumerate().filter_map(|(at, cell)| Some((at, (*cell)?)));
            cells.for_each(|(column, cell)| places[cell.index()] = (row, column));
        }
        let ways = rules.castlings().map(|it| ((it.side, it.piece, it.to, it.partner_to), it.from));
        let ways = Vec::from_iter(BTreeSet::from_iter(ways));
        let effects = || rules.rules.iter().map(|rule| &rule.effect);
        let places_wall = |effect: &Effect| matches!(effect, Effect::Offer(Offer::Place { piece, .. }) if rules.is_neutral(*piece));
        let dropped = BTreeSet::from_iter(rules.drops().map(|drop| drop.piece));
        let id = |kind: &PieceType| &data.pieces[kind.index()].id;
        let is_shared =
            |kind: &&PieceType| dropped.iter().any(|it| it != *kind && id(it) == id(kind));
        Style {
            shared_drops: dropped.iter().filter(is_shared).copied().collect(),
            cells: by_name(&data.cells).unwrap_or_default(),
            labels: labels(data, |kind| data.pieces[kind].san.clone()),
            places,
            shuffled: ways.windows(2).any(|pair| pair[0].0 == pair[1].0),
            wall_moves: rules.drops().any(|drop| rules.is_neutral(drop.piece)),
            walls: effects().any(places_wall)
                && effects().any(|effect| *effect == Effect::Restriction(Restriction::MustPlace)),
        }
    }

    /// The cell whose name a text starts with, and the rest of the text.
    #[inline]
    pub fn leading_cell<'a>(&self, text: &'a str) -> Option<(Cell, &'a str)> {
        let (name, rest) = leading_name(text)?;
        let &(known, cell) = self.cells.get(slot(&self.cells, name)?)?;
        (known == name).then_some((cell, rest))
    }

    /// Whether a plain move's text in UCI is its two cells, which no other pair spells.
    pub fn is_bare(&self) -> bool {
        !self.cells.is_empty() && !self.wall_moves && !self.walls
    }

    /// Whether a hand may give another type with this one's ID.
    pub fn shares_id(&self, kind: PieceType) -> bool {
        self.shared_drops.contains(&kind)
    }

    pub fn label(&self, kind: PieceType) -> &str {
        &self.labels[kind.index()]
    }

    /// What SAN calls a type that a piece becomes: `G` for a `+P` that is a gold.
    pub fn letter<'a>(&'a self, data: &'a GameData, kind: PieceType) -> &'a str {
        let id = &data.pieces[kind.index()].id;
        if !id.starts_with('+') {
            return id;
        }
        let mut types = data.pieces.iter().zip(&self.labels);
        let plain = types.find(|(it, label)| *label == self.label(kind) && !it.id.starts_with('+'));
        match plain {
            Some((plain, _)) => &plain.id,
            None if self.label(kind).is_empty() => id,
            None => self.label(kind),
        }
    }

    /// Orders cells as Fairy-Stockfish numbers them: a1, b1, and so on.
    pub fn order(&self, cell: Cell) -> (usize, usize) {
        let (row, column) = self.places[cell.index()];
        (usize::MAX - row, column)
    }
}

/// What SAN calls each type of a game that says nothing about it.
pub fn usual_labels(data: &GameData) -> Vec<String> {
    labels(data, |_| None)
}

fn labels(data: &GameData, given: impl Fn(usize) -> Option<String>) -> Vec<String> {
    let pieces = &data.pieces;
    let pawn = (0..pieces.len()).find(|&kind| is_pawn(data, kind));
    let label = |kind: usize| {
        let piece = &pieces[kind];
        // A piece that has been turned over goes by the piece that it now is.
        let alike = |other: &usize| {
            let other = &pieces[*other];
            !other.id.starts_with('+') && (&other.moves, other.royal) == (&piece.moves, piece.royal)
        };
        let twin = piece.id.starts_with('+').then(|| (0..pieces.len()).find(alike)).flatten();
        let kind = twin.unwrap_or(kind);
        let is_pawn = pawn.is_some_and(|pawn| pieces[pawn].id == pieces[kind].id);
        if is_pawn { String::new() } else { pieces[kind].id.clone() }
    };
    (0..pieces.len()).map(|kind| given(kind).unwrap_or_else(|| label(kind))).collect()
}

/// Whether a type only gains ground, and from most cells moves along its file and captures off it.
fn is_pawn(data: &GameData, kind: usize) -> bool {
    let (piece, graph) = (&data.pieces[kind], &data.graph);
    let Some(moves) = piece.moves.first().filter(|_| piece.resets_clock) else { return false };
    let file = |cell: Cell| split(&data.cells[cell.index()]).0;
    let (mut like, mut unlike) = (0, 0);
    for from in (0..data.cells.len() as u16).map(Cell) {
        let nodes = graph.entries(moves.moved, from).iter().map(|&id| graph.node(id));
        let quiet = nodes.clone().filter(|node| node.stop.meets(Contents::EMPTY));
        let mut takes = nodes.filter(|node| node.stop.meets(Contents::FOE)).peekable();
        let Some(ahead) = quiet.clone().next().filter(|_| takes.peek().is_some()) else { continue };
        // A side may play along the ranks.
        let rank = |cell: Cell| split(&data.cells[cell.index()]).1;
        let straight = |cell: Cell| match file(ahead.cell) == file(from) {
            true => file(cell) == file(from),
            false => rank(cell) == rank(from),
        };
        match quiet.clone().all(|it| straight(it.cell)) && takes.all(|it| !straight(it.cell)) {
            true => like += 1,
            false => unlike += 1,
        }
    }
    like > unlike
}

fn by_name(names: &[String]) -> Option<Vec<(u64, Cell)>> {
    let mut slots = vec![(0, Cell(0)); (4 * names.len()).next_power_of_two()];
    for (name, cell) in names.iter().zip(0..) {
        let (number, "") = leading_name(name)? else { return None };
        let index = slot(&slots, number)?;
        slots[index] = (number, Cell(cell));
    }
    Some(slots)
}

/// The slot that has a name, or the free one that would.
#[inline]
fn slot(slots: &[(u64, Cell)], name: u64) -> Option<usize> {
    let (mask, mut index) = (slots.len().checked_sub(1)?, scatter(name) as usize);
    while slots[index & mask].0 != name && slots[index & mask].0 != 0 {
        index = (index & mask) + 1;
    }
    Some(index & mask)
}

/// The letters and then digits that a text starts with, as a number, and the rest of the text.
#[inline]
fn leading_name(text: &str) -> Option<(u64, &str)> {
    let bytes = text.as_bytes();
    let file = bytes.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
    let len = file + bytes[file..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    (0 < file && file < len && len <= 8).then_some(())?;
    Some((bytes[..len].iter().fold(0, |name, &byte| name << 8 | u64::from(byte)), text.get(len..)?))
}

/// The file and the rank in a cell's name. In a cube the level is a part of the file.
pub(super) fn split(name: &str) -> (&str, &str) {
    name.split_at(name.trim_end_matches(|it: char| it.is_ascii_digit()).len())
}
