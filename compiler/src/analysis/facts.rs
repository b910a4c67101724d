//! The figures that inventors quote about a piece.

use betza_dsl::Diagnostic;
use betza_runtime::data::{Action, Contents, GameData, NodeId};
use betza_runtime::{Cell, PieceType, Side};
use rustc_hash::FxHashSet;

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
/// How many lengths of round trips are listed.
const TRIPS: usize = 4;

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

/// For each cell, the other cells that a move from it reaches in some position.
type Targets = Vec<Vec<Cell>>;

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
        let allows =
            |moves| super::zones(moves, side).iter().all(|zone| zone.binary_search(cell).is_ok());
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

fn edges(targets: &Targets) -> impl Iterator<Item = (Cell, Cell)> {
    (0..).map(Cell).zip(targets).flat_map(|(from, cells)| cells.iter().map(move |&to| (from, to)))
}

fn reversed(targets: &Targets) -> Targets {
    let mut sources = vec![Vec::new(); targets.len()];
    edges(targets).for_each(|(from, to)| sources[to.index()].push(from));
    sources
}

/// For each cell, the fewest moves that lead to it from `start`.
fn distances(targets: &Targets, start: Cell) -> Vec<Option<usize>> {
    let mut distances = vec![None; targets.len()];
    distances[start.index()] = Some(0);
    let mut queue = std::collections::VecDeque::from([(start, 0)]);
    while let Some((cell, distance)) = queue.pop_front() {
        for &next in &targets[cell.index()] {
            if distances[next.index()].is_none() {
                distances[next.index()] = Some(distance + 1);
                queue.push_back((next, distance + 1));
            }
        }
    }
    distances
}

fn bindings(targets: &Targets) -> usize {
    let mut neighbours = reversed(targets);
    neighbours.iter_mut().zip(targets).for_each(|(all, cells)| all.extend(cells));
    let mut classes = 0;
    for cell in 0..neighbours.len() {
        let mut open = std::mem::take(&mut neighbours[cell]);
        classes += usize::from(!open.is_empty());
        while let Some(next) = open.pop() {
            open.append(&mut neighbours[next.index()]);
        }
    }
    classes
}

fn colour_change(targets: &Targets, board: &Board) -> ColourChange {
    let colour = |cell| board.lattice().colour(board.place(cell));
    let changes = |(from, to)| colour(from) != colour(to);
    if !edges(targets).any(changes) {
        ColourChange::Never
    } else if edges(targets).all(changes) {
        ColourChange::Always
    } else {
        ColourChange::Sometimes
    }
}

fn round_trips(
    targets: &Targets,
    board: &Board,
    budget: &mut Budget,
) -> Result<Option<RoundTrips>, Exhausted> {
    let sources = reversed(targets);
    let dead = dead_ends(targets, &sources);
    let work = edges(targets).count() / 16 + 1;
    for start in super::centre_first(board).into_iter().filter(|cell| !dead[cell.index()]) {
        budget.spend(work)?;
        let (out, back) = (distances(targets, start), distances(&sources, start));
        // Each move of a round trip lies on one that is otherwise as short as can be.
        let trips = edges(targets)
            .filter_map(|(from, to)| Some(out[from.index()]? + 1 + back[to.index()]?));
        if let Some(period) = trips.reduce(gcd) {
            return Ok(Some(RoundTrips { lengths: trip_lengths(targets, start, budget)?, period }));
        }
    }
    Ok(None)
}

/// The cells from which every series of moves comes to an end.
fn dead_ends(targets: &Targets, sources: &Targets) -> Vec<bool> {
    let mut ways: Vec<usize> = targets.iter().map(Vec::len).collect();
    let mut open: Vec<usize> = (0..ways.len()).filter(|&cell| ways[cell] == 0).collect();
    while let Some(cell) = open.pop() {
        for source in &sources[cell] {
            ways[source.index()] -= 1;
            open.extend((ways[source.index()] == 0).then_some(source.index()));
        }
    }
    ways.into_iter().map(|ways| ways == 0).collect()
}

/// The first lengths of the round trips from a cell that has some.
fn trip_lengths(
    targets: &Targets,
    start: Cell,
    budget: &mut Budget,
) -> Result<Vec<usize>, Exhausted> {
    let (mut lengths, mut cells, mut length) = (Vec::new(), vec![start], 0);
    while lengths.len() < TRIPS {
        let mut reached = vec![false; targets.len()];
        for cell in cells {
            budget.spend(1 + targets[cell.index()].len() / 16)?;
            targets[cell.index()].iter().for_each(|next| reached[next.index()] = true);
        }
        budget.spend(reached.len() / 16)?;
        length += 1;
        lengths.extend(reached[start.index()].then_some(length));
        cells = (0..).map(Cell).zip(reached).filter_map(|(cell, is)| is.then_some(cell)).collect();
    }
    Ok(lengths)
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}
