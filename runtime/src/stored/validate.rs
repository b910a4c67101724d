//! Holds a game to every index, length, order and limit that `data` states. The runtime may then
//! index without a panic. It takes time in proportion to the size of the game.

use alloc::{collections::BTreeSet, vec, vec::Vec};

use super::LoadError;
use crate::data::{
    Action, Castling, Condition, Contents, DropRule, Effect, GameData, PieceData, Rule, Run, Setup,
};
use crate::{Cell, Piece, PieceType, Side, limits};

type Checked = Result<(), LoadError>;

pub(super) const TOO_DEEP: LoadError =
    LoadError::Invalid("a condition passes the limit of 32 levels of nesting");

/// Refuses data that the runtime could not run.
pub fn validate(data: &GameData) -> Result<(), LoadError> {
    let game = Validator(data);
    game.sizes()?;
    game.board()?;
    game.graph()?;
    game.pieces()?;
    game.rules()?;
    game.setup(&data.start)
}

/// Refuses a position that is not one of a valid game.
pub(crate) fn validate_setup(data: &GameData, setup: &Setup) -> Checked {
    Validator(data).setup(setup)
}

fn require(holds: bool, fault: &'static str) -> Checked {
    if holds { Ok(()) } else { Err(LoadError::Invalid(fault)) }
}

fn distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> bool {
    let mut seen = BTreeSet::new();
    items.into_iter().all(|item| seen.insert(item))
}

fn contents(set: Contents) -> Checked {
    require((Contents::ANY | Contents::PASSED).contains(set), "a cell's contents are unknown")
}

struct Validator<'a>(&'a GameData);

impl Validator<'_> {
    fn sizes(&self) -> Checked {
        let GameData { cells, sides, pieces, rules, .. } = self.0;
        require((1..=limits::CELLS).contains(&cells.len()), "a board has 1 to 4096 cells")?;
        require((2..=limits::SIDES).contains(&sides.len()), "a game has 2 to 8 sides")?;
        require(pieces.len() <= limits::PIECE_TYPES, "a game has at most 512 piece types")?;
        require(rules.counters.len() <= 256, "a game has at most 256 counters")
    }

    fn board(&self) -> Checked {
        let GameData { cells, rows, .. } = self.0;
        require(cells.iter().all(|name| !name.is_empty()), "a cell has no name")?;
        require(distinct(cells), "two cells have one name")?;
        let listed = || rows.iter().flatten().flatten();
        listed().try_for_each(|&cell| self.cell(cell))?;
        require(
            listed().count() == cells.len() && distinct(listed()),
            "the rows do not hold each cell once",
        )
    }

    fn graph(&self) -> Checked {
        let graph = &self.0.graph;
        let run = |run: Run| {
            let end = u64::from(run.start) + u64::from(run.len);
            require(end <= graph.links.len() as u64, "a run ends past the last link")
        };
        let known = |&link: &u32| (link as usize) < graph.nodes.len();
        require(graph.links.iter().all(known), "a link leads to no node")?;
        for node in &graph.nodes {
            self.cell(node.cell)?;
            contents(node.stop | node.go)?;
            run(node.next)?;
            require(node.action != Action::Borrow || node.next.len == 0, "a borrowing goes on")?;
        }
        for program in &graph.programs {
            let whole = program.entries.len() == self.0.cells.len();
            require(whole, "a program does not have an entry for each cell")?;
            program.entries.iter().copied().try_for_each(run)?;
        }
        Ok(())
    }

    fn pieces(&self) -> Checked {
        let pieces = &self.0.pieces;
        pieces.iter().try_for_each(|piece| self.piece_data(piece))?;
        let symbols = || pieces.iter().flat_map(|piece| &piece.symbols);
        require(symbols().all(|symbol| !symbol.is_empty()), "a piece has no symbol")?;
        require(distinct(symbols()), "two pieces have one symbol")?;
        let backward = pieces.iter().flat_map(|piece| &piece.imitations).any(|copy| copy.reversed);
        let mut moves = pieces.iter().flat_map(|piece| &piece.moves);
        require(
            !backward || moves.all(|moves| moves.reversed.is_some()),
            "a backward imitator has no reversed moves to copy",
        )
    }

    fn piece_data(&self, piece: &PieceData) -> Checked {
        let sides = self.0.sides.len();
        require(piece.symbols.len() == sides, "a piece does not have a symbol for each side")?;
        require(piece.moves.len() == sides, "a piece does not have moves for each side")?;
        for moves in &piece.moves {
            let mut programs = [moves.moved, moves.unmoved].into_iter().chain(moves.reversed);
            let known = |program| (program as usize) < self.0.graph.programs.len();
            require(programs.all(known), "a piece's program does not exist")?;
        }
        piece.imitations.iter().try_for_each(|imitation| contents(imitation.stop))?;
        self.kinds(piece.captured_as.as_slice())?;
        let bans = &piece.bans;
        [&bans.capture_foes, &bans.capture_friends, &bans.hop_foes, &bans.hop_friends]
            .into_iter()
            .try_for_each(|kinds| self.kinds(kinds))
    }

    fn rules(&self) -> Checked {
        let rules = &self.0.rules;
        rules.rules.iter().try_for_each(|rule| self.rule(rule))?;
        rules.castlings.iter().try_for_each(|castling| self.castling(castling))?;
        rules.drops.iter().try_for_each(|drop| self.drop_rule(drop))?;
        let dropped = rules.drops.iter().map(|drop| (drop.side, drop.piece));
        require(distinct(dropped), "a piece has two rules for drops")?;
        rules.pass.iter().try_for_each(|pass| self.condition(pass, 0, false))
    }

    fn rule(&self, rule: &Rule) -> Checked {
        self.side(rule.side)?;
        self.kinds(&rule.pieces)?;
        self.zone(&rule.from)?;
        self.zone(&rule.to)?;
        self.condition(&rule.when, 0, false)?;
        match &rule.effect {
            Effect::Promote { into, .. } => self.kinds(&[*into]),
            Effect::PromoteOther { piece, into } => self.kinds(&[*piece, *into]),
            Effect::MustPromote | Effect::Forbid | Effect::Win => Ok(()),
            Effect::Swap { with, pairs } => {
                self.kinds(with)?;
                require(pairs.is_sorted_by(|a, b| a < b), "a swap's pairs are out of order")?;
                pairs.iter().try_for_each(|&(mover, friend)| {
                    require(mover != friend, "a piece swaps with itself")?;
                    self.cell(mover.max(friend))
                })
            }
            Effect::Count { counter } => self.counter(*counter),
        }
    }

    fn condition(&self, condition: &Condition, depth: usize, after: bool) -> Checked {
        if depth > limits::NESTING {
            return Err(TOO_DEEP);
        }
        match condition {
            Condition::All(parts) | Condition::Any(parts) => {
                parts.iter().try_for_each(|part| self.condition(part, depth + 1, after))
            }
            Condition::Not(inner) => self.condition(inner, depth + 1, after),
            Condition::After(inner) => {
                require(!after, "a condition looks two moves ahead")?;
                self.condition(inner, depth + 1, true)
            }
            Condition::Count(count) => self.kinds(&count.pieces).and(self.zone(&count.zone)),
            Condition::Counter { counter, .. } => self.counter(*counter),
            Condition::Captures
            | Condition::Promotes
            | Condition::Drops
            | Condition::Unmoved
            | Condition::FromAttacked
            | Condition::ToAttacked
            | Condition::InCheck
            | Condition::Checks
            | Condition::Mates
            | Condition::Stuck
            | Condition::SidesIn(_) => Ok(()),
        }
    }

    fn castling(&self, castling: &Castling) -> Checked {
        let &Castling { side, piece, from, to, partner_from, partner_to, .. } = castling;
        self.piece(Piece { side, kind: piece })?;
        [from, to, partner_from, partner_to].into_iter().try_for_each(|cell| self.cell(cell))?;
        require(from != partner_from && to != partner_to, "a castling has two pieces on a cell")?;
        self.zone(&castling.empty)?;
        self.zone(&castling.crossed)?;
        let cleared = |cell| cell == from || cell == partner_from || castling.empty.contains(&cell);
        require(cleared(to) && cleared(partner_to), "a castling ends on a cell that may be taken")
    }

    fn drop_rule(&self, drop: &DropRule) -> Checked {
        self.piece(Piece { side: drop.side, kind: drop.piece })?;
        self.zone(&drop.to)?;
        drop.limits.iter().try_for_each(|limit| self.zone(&limit.zone))
    }

    fn setup(&self, start: &Setup) -> Checked {
        let mut taken: Vec<bool> = vec![false; self.0.cells.len()];
        for &(cell, piece) in &start.pieces {
            self.cell(cell)?;
            self.piece(piece)?;
            require(!taken[cell.index()], "two pieces start on one cell")?;
            taken[cell.index()] = true;
        }
        self.zone(&start.unmoved)?;
        start.hands.iter().try_for_each(|&(piece, _)| self.piece(piece))?;
        self.side(start.turn)?;
        if let Some((cell, passed)) = &start.en_passant {
            self.cell(*cell)?;
            self.zone(passed)?;
            require(taken[cell.index()], "there is no piece to take en passant")?;
        }
        self.kinds(start.last_moved.as_slice())?;
        start.out.iter().try_for_each(|&side| self.side(side))?;
        let mut counters = start.counters.iter();
        counters.try_for_each(|&(side, counter, _)| self.side(side).and(self.counter(counter)))
    }

    fn cell(&self, cell: Cell) -> Checked {
        require(cell.index() < self.0.cells.len(), "a cell is off the board")
    }

    fn zone(&self, zone: &[Cell]) -> Checked {
        require(zone.is_sorted_by(|a, b| a < b), "a zone's cells are out of order")?;
        zone.last().map_or(Ok(()), |&cell| self.cell(cell))
    }

    fn side(&self, side: Side) -> Checked {
        require(side.index() < self.0.sides.len(), "a side does not exist")
    }

    fn kinds(&self, kinds: &[PieceType]) -> Checked {
        let known = |kind: &PieceType| kind.index() < self.0.pieces.len();
        require(kinds.iter().all(known), "a piece type does not exist")
    }

    fn piece(&self, piece: Piece) -> Checked {
        self.side(piece.side).and(self.kinds(&[piece.kind]))
    }

    fn counter(&self, counter: u8) -> Checked {
        require(usize::from(counter) < self.0.rules.counters.len(), "a counter does not exist")
    }
}
