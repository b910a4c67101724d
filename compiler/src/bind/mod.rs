//! Binds motions to a board and a side, which gives the move graph.
//!
//! [`expand`] follows the legs from every cell, and [`share`] then stores equal tails once.

mod expand;
mod landings;
mod share;
mod symmetry;

use betza_dsl::Diagnostic;
use betza_runtime::data::{Graph, ProgramId};
use betza_runtime::{Side, limits};
use expand::Draft;
use share::Store;

use crate::board::{Board, Frame};
use crate::definition::{Moves, SideDefinition};

/// The most nodes and links that binding may make for one side's piece, and for a whole game.
const PIECE_WORK: usize = 6_000_000;
const GAME_WORK: usize = 100_000_000;
/// What an ordinary piece needs for each cell, and the most that all pieces may need beyond that.
/// This refuses a game of many hard pieces long before [`GAME_WORK`] would.
const CELL_WORK: usize = 160;
const SURPLUS_WORK: usize = 16_000_000;

/// The programs of a piece that has moved, and of one that has not.
type Programs = (ProgramId, ProgramId);

/// Makes the move graph of a game, a piece at a time.
pub(crate) struct Binder<'a> {
    board: &'a Board,
    store: Store,
    work: usize,
    surplus: usize,
}

impl<'a> Binder<'a> {
    pub fn new(board: &'a Board) -> Binder<'a> {
        Binder { board, store: Store::default(), work: 0, surplus: 0 }
    }

    /// For each side, the programs of a piece that has moved and of one that has not. `turn` turns
    /// its moves.
    pub fn bind(
        &mut self,
        moves: &[Moves],
        sides: &[SideDefinition],
        turn: Frame,
    ) -> Result<Vec<Programs>, Diagnostic> {
        let mut programs: Vec<Programs> = Vec::new();
        for (side, player) in (0..).map(Side).zip(sides) {
            let alike = |part: &Moves| {
                part.confinement(side) == part.confinement(Side::WHITE)
                    && symmetry::is_alike(
                        &part.motion,
                        [&sides[0], player].map(|it| turn.then(it.frame)),
                    )
            };
            let one_way = player.frames.is_empty() && sides[0].frames.is_empty();
            programs.push(match programs.first() {
                Some(&first) if one_way && moves.iter().all(alike) => first,
                _ => self.bind_side(moves, side, player, turn)?,
            });
        }
        Ok(programs)
    }

    fn bind_side(
        &mut self,
        moves: &[Moves],
        side: Side,
        player: &SideDefinition,
        turn: Frame,
    ) -> Result<Programs, Diagnostic> {
        let ordinary = CELL_WORK * self.board.len();
        let bounds = [
            (PIECE_WORK, "this piece's", PIECE_WORK, ""),
            (GAME_WORK - self.work, "the game's", GAME_WORK, ""),
            (
                ordinary + SURPLUS_WORK - self.surplus,
                "the game's",
                SURPLUS_WORK,
                " for hard pieces",
            ),
        ];
        let (budget, whose, limit, scope) = bounds.into_iter().fold(bounds[0], Ord::min);
        let mut draft = Draft::new(self.board, budget);
        for part in moves {
            let frame = |cell| turn.then(player.frame_at(cell));
            if draft.add(&part.motion, part.confinement(side), frame).is_none() {
                let message = format!(
                    "{whose} move graph passes the limit of {limit} nodes and links{scope}"
                );
                return Err(too_large(message).at(part.span));
            }
        }
        self.work = GAME_WORK.min(self.work + draft.work());
        self.surplus = SURPLUS_WORK.min(self.surplus + draft.work().saturating_sub(ordinary));
        let programs = self.store.programs(&draft);
        if self.store.bytes() > limits::TABLE_BYTES / 2 {
            let message = format!("the tables pass the limit of {} MiB", limits::TABLE_BYTES >> 20);
            return Err(
                too_large(message).at(moves.first().map(|part| part.span).unwrap_or_default())
            );
        }
        Ok(programs)
    }

    pub fn finish(self) -> Graph {
        self.store.finish()
    }
}

fn too_large(message: String) -> Diagnostic {
    Diagnostic::error("tables-size", message)
        .with_note("fewer legs, shorter ranges or a smaller board need less")
}
