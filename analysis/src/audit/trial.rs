//! The opening position, and a bound on the moves that are tried in it.

use betza_dsl::Order;
use betza_runtime::data::{Consequence, Effect, GameRule, Moment};
use betza_runtime::{Cell, Game, MoveList, MoveNotation, PackedList, PackedMove, Position, Side};

use crate::Exhausted;
use crate::budget::Budget;

/// A step is about one move played in chess. A page in a browser checks its text at each key.
const STEPS: u64 = if cfg!(target_family = "wasm") { 80_000 } else { 800_000 };

pub(super) struct Trial {
    pub position: Position,
    budget: Budget,
    /// The steps that one question about a position counts as, since large armies and intricate
    /// pieces take longer.
    price: usize,
    /// The steps for each eight moves that are listed. Some rules have each made and tested.
    move_price: usize,
    /// The moves of the position that was listed last.
    breadth: usize,
    /// Whether the game can be won without a check.
    has_other_wins: bool,
}

impl Trial {
    pub fn new(game: &Game) -> Trial {
        let (data, rules) = (game.data(), &game.data().rules);
        let may_end = |effect: &Effect| {
            matches!(effect, Effect::Ending(_) | Effect::Consequence(Consequence::Affect { .. }))
        };
        let sifts = |rule: &GameRule| {
            matches!(rule, GameRule::Check { .. } | GameRule::Freeze { .. } | GameRule::Must { .. })
        };
        let is_intricate = rules.game.iter().any(sifts)
            || rules.ends(Moment::Always).next().is_some()
            || rules
                .rules
                .iter()
                .any(|it| it.effect.promotion().is_none() && it.effect != Effect::MUST_PROMOTE);
        let size =
            1 + data.start.pieces.len() / 48 + data.graph.links.len() / data.cells.len() / 512;
        Trial {
            position: game.start(),
            budget: Budget::new(STEPS),
            price: if is_intricate { 4 * size } else { size },
            move_price: if is_intricate { 8 } else { 1 },
            breadth: 0,
            has_other_wins: rules.rules.iter().any(|rule| may_end(&rule.effect))
                || rules.ends(Moment::Always).chain(rules.ends(Moment::Stuck)).next().is_some(),
        }
    }

    pub fn spend(&mut self, steps: usize) -> Result<(), Exhausted> {
        self.budget.spend(steps)
    }

    /// The legal moves, in an order that is the same on every machine.
    pub fn sorted_moves(&mut self) -> Result<PackedList, Exhausted> {
        let mut moves = self.moves()?;
        moves.order_by_key(|it| (it.from(), it.to(), it.to_bits()));
        Ok(moves)
    }

    pub fn moves(&mut self) -> Result<PackedList, Exhausted> {
        let mut moves = PackedList::new();
        self.position.packed_moves(&mut moves).map_err(|_| Exhausted)?;
        self.breadth = moves.len();
        self.budget.spend(self.price + self.move_price * moves.len() / 8).map(|()| moves)
    }

    /// Asks something of the position after a move.
    pub fn after<T>(
        &mut self,
        played: PackedMove,
        ask: impl FnOnce(&mut Trial) -> Result<T, Exhausted>,
    ) -> Result<T, Exhausted> {
        self.budget.spend(self.price)?;
        self.position.play_packed(played);
        let answer = ask(self);
        self.position.undo();
        answer
    }

    /// Whether the game is over, and a side has won it.
    pub fn is_won_by(&mut self, side: Side) -> Result<bool, Exhausted> {
        if !self.has_other_wins && !self.position.in_check() {
            return Ok(false);
        }
        let moves = self.position.count_moves().map_err(|_| Exhausted)?;
        self.budget.spend(self.price + self.move_price * moves / 16)?;
        let outcome =
            (moves == 0).then(|| self.position.outcome()).transpose().map_err(|_| Exhausted)?;
        Ok(outcome.and_then(|it| it.result).is_some_and(|it| it.winners.contains(&side)))
    }

    /// Whether a piece of a side's team could capture on a cell.
    pub fn is_covered(&mut self, cell: Cell, side: Side) -> Result<bool, Exhausted> {
        self.budget.spend(self.price)?;
        let game = self.position.game();
        let team = game.data().rules.team(side);
        Ok(game.sides().any(|it| team >> it.0 & 1 != 0 && self.position.is_attacked(cell, it)))
    }

    pub fn can_move(&mut self, cell: Cell) -> Result<bool, Exhausted> {
        let mut moves = MoveList::new();
        self.position.piece_moves(cell, &mut moves).map_err(|_| Exhausted)?;
        self.budget.spend(self.price).map(|()| !moves.is_empty())
    }

    pub fn text(&mut self, legal: PackedMove) -> Result<String, Exhausted> {
        self.budget.spend(8 * self.price + self.move_price * self.breadth / 4)?;
        let whole = self.position.unpack(legal).ok_or(Exhausted)?;
        self.position.move_text(&whole, MoveNotation::Own).map_err(|_| Exhausted)
    }
}

/// Some first moves, as the subject of a verb that takes an `s`: "a2-a3 or a2-a4".
pub(super) fn any_of(firsts: &[String]) -> String {
    match firsts {
        [] => String::new(),
        [only] => only.clone(),
        [most @ .., last] if most.len() < 3 => format!("{} or {last}", most.join(", ")),
        [first, others @ ..] => format!("{first} or any of {} other first moves", others.len()),
    }
}
