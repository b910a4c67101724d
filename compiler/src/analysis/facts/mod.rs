//! The figures that inventors quote about a piece.

mod report;
mod tours;

use betza_dsl::Diagnostic;
use betza_runtime::data::{Action, Contents, GameData, NodeId};
use betza_runtime::{Cell, PieceType, Side};
use rustc_hash::FxHashSet;

use self::tours::{bindings, colour_change, round_trips};
use super::budget::{Budget, Exhausted};
use super::walk::{ANYTHING, Test, Walker};
use crate::board::Board;
use crate::definition::{Definition, Moves};

/// The steps that the exact figures may take, and again the sampled one.
const BUDGET: u64 = 10_000_000;
/// How many crowded positions are tried, and the fewest that make a figure.
const SAMPLES: usize = 4096;
const FEWEST_SAMPLES: usize = 256;
/// Of a hundred cells of a crowded board, how many hold a friend. As many hold a foe.
const FRIENDS_PERCENT: u64 = 15;

/// Figures about a piece that has moved, of the first side that has it.
#[derive(Clone, Debug, PartialEq)]
pub struct Facts {
    /// The most cells that it reaches from one cell of the empty board.
    pub most_cells: usize,
    /// How many it reaches there, on average over the cells that it is not barred from.
    pub empty_mobility: f64,
    /// Its average number of moves on a crowded board, from a sample; `None` if there are too many.
    pub crowded_mobility: Option<f64>,
    /// Into how many classes its moves divide the cells that they touch.
    pub bindings: usize,
    /// Whether its moves change the colour of its cell.
    pub colour_change: ColourChange,
    /// How it comes back to a cell, if it can.
    pub round_trips: Option<RoundTrips>,
}

/// Whether a piece's moves change the colour of its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColourChange {
    /// Each does.
    Always,
    /// None does.
    Never,
    /// Some do.
    Sometimes,
}

/// The numbers of moves in which a piece can come back to the most central cell that allows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoundTrips {
    /// The first few numbers.
    pub lengths: Vec<usize>,
    /// The greatest number that divides them all, listed or not.
    pub period: usize,
}

/// The facts of a piece on a board.
pub fn facts(moves: &Moves, board: &Board) -> Result<Facts, Diagnostic> {
    facts_in(&Definition::of_piece(moves.clone(), board.clone()), PieceType(0))
}

/// The facts of one of a game's pieces.
pub fn facts_in(definition: &Definition, kind: PieceType) -> Result<Facts, Diagnostic> {
    let piece = &definition.pieces[kind.index()];
    let data = super::compile_alone(definition, piece.moves.clone())?;
    let side = super::owner(definition, kind);
    let is_home = |cell: &Cell| {
        let allows = |moves| {
            super::placing::zones(moves, side).iter().all(|zone| zone.binary_search(cell).is_ok())
        };
        piece.moves.chunks(1).any(allows)
    };
    let homes: Vec<_> = definition.board.cells().filter(is_home).collect();
    let homes = if homes.is_empty() { definition.board.everywhere() } else { homes };
    measure(&data, side, &definition.board, homes).map_err(|Exhausted| {
        let message = format!("working out the piece's figures passes the limit of {BUDGET} steps");
        Diagnostic::error("analysis-limit", message).at(piece.span).with_note("try a smaller board")
    })
}

/// The figures of a piece whose mobility is averaged over `homes`.
fn measure(
    data: &GameData,
    side: Side,
    board: &Board,
    homes: Vec<Cell>,
) -> Result<Facts, Exhausted> {
    let budget = &mut Budget::new(BUDGET);
    let (mut reached, mut targets) = (Vec::new(), Vec::new());
    for origin in board.cells() {
        reached.push(destinations(data, side, origin, Contents::EMPTY, budget)?.len());
        targets.push(destinations(data, side, origin, ANYTHING, budget)?);
    }
    Ok(Facts {
        most_cells: reached.iter().copied().max().unwrap_or(0),
        empty_mobility: homes.iter().map(|cell| reached[cell.index()]).sum::<usize>() as f64
            / homes.len() as f64,
        bindings: bindings(&targets),
        colour_change: colour_change(&targets, board),
        round_trips: round_trips(&targets, board, budget)?,
        crowded_mobility: crowded_mobility(data, side, homes),
    })
}

fn entries(data: &GameData, side: Side, origin: Cell) -> &[NodeId] {
    data.graph.entries(super::program(data, side, false), origin)
}

/// Where the piece itself can go, if each other cell may hold any of `contents`.
pub(super) fn destinations(
    data: &GameData,
    side: Side,
    origin: Cell,
    contents: Contents,
    budget: &mut Budget,
) -> Result<Vec<Cell>, Exhausted> {
    let mut open = entries(data, side, origin).to_vec();
    let mut seen: FxHashSet<_> = open.iter().copied().collect();
    let mut cells = Vec::new();
    while let Some(node) = open.pop().map(|id| data.graph.node(id)) {
        budget.spend(1 + node.next.len as usize / 2)?;
        let holds = if node.cell == origin { Contents::ORIGIN } else { contents };
        cells.extend((node.stop.meets(holds) && node.cell != origin).then_some(node.cell));
        if node.go.meets(holds) && node.action != Action::Relay {
            open.extend(data.graph.run(node.next).iter().filter(|&&next| seen.insert(next)));
        }
    }
    cells.sort_unstable();
    cells.dedup();
    Ok(cells)
}

/// The positions are the same for every piece, so that figures can be compared.
fn crowded_mobility(data: &GameData, side: Side, mut origins: Vec<Cell>) -> Option<f64> {
    let (mut walker, mut budget) = (Walker::new(&data.graph), Budget::new(BUDGET));
    origins.sort_by_key(|cell| scramble(cell.0.into()));
    let mut counts = Vec::new();
    for (sample, &origin) in
        (1..).zip(origins.iter().cycle()).take(SAMPLES.next_multiple_of(origins.len()))
    {
        let holds = |test: Test| {
            let percent = scramble(sample << 16 | u64::from(test.cell.0)) % 100;
            test.accepts.meets(match percent / FRIENDS_PERCENT {
                _ if test.cell == origin => Contents::ORIGIN,
                0 => Contents::FRIEND,
                1 => Contents::FOE,
                _ => Contents::EMPTY,
            })
        };
        let Ok(found) = walker.walk(entries(data, side, origin), holds, None, &mut budget) else {
            break;
        };
        let moves = found.iter().map(|found| &found.ending.outcome);
        let moves = moves.filter(|one| one.effects.trail.is_none() && !one.effects.borrows);
        counts.push(moves.collect::<FxHashSet<_>>().len());
    }
    let mean = counts.iter().sum::<usize>() as f64 / counts.len() as f64;
    (counts.len() >= FEWEST_SAMPLES).then_some(mean)
}

/// The finaliser of SplitMix64.
fn scramble(seed: u64) -> u64 {
    let bits = seed.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}
