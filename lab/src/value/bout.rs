//! One game of the engine against itself.

use betza_runtime::{LimitError, PackedList, PackedMove, Position, Side};

use super::dice::Dice;
use crate::evaluation::Evaluation;
use crate::search::{Found, Limits, Score, Searcher, men};

/// Each side's first moves are random, so that no two games are alike.
const RANDOM_MOVES: usize = 2;
/// A game is stopped after so many plies for each piece at its start, and some more.
const PLIES_PER_PIECE: usize = 10;
const SPARE_PLIES: usize = 200;
/// A search is cut off within a depth only at so many times the nodes that it should take.
const OVERRUN: u64 = 50;
/// A game at odds is given to a side that has led by so many hundredths of a pawn for so many plies.
/// That saves a fifth of the time.
const DECISIVE: (i32, usize) = (1000, 4);
const TABLE_BYTES_PER_NODE: usize = 512;
const MOST_TABLE_BYTES: usize = 16 << 20;

/// A game that has been played.
#[derive(Clone, Debug)]
pub struct Bout {
    /// Its first position.
    pub start: Position,
    /// Its moves.
    pub moves: Vec<PackedMove>,
    /// Whether it began with the game's own armies.
    pub is_level: bool,
    /// The winners. A draw has none.
    pub winners: Vec<Side>,
    /// Why it ended.
    pub reason: String,
}

/// Plays a game to its end or to the first claim, unless `stop` says so first.
pub(super) fn play(
    (start, is_level): (Position, bool),
    evaluation: &Evaluation,
    nodes: u64,
    dice: &mut Dice,
    stop: &dyn Fn() -> bool,
) -> Result<Option<Bout>, LimitError> {
    let bytes = (nodes as usize).saturating_mul(TABLE_BYTES_PER_NODE).min(MOST_TABLE_BYTES);
    let mut searcher = Searcher::judging_by(evaluation.clone(), bytes);
    let (mut position, mut keys, mut moves) = (start.clone(), Vec::new(), Vec::new());
    let sides = start.game().sides().len();
    let most_plies = SPARE_PLIES + PLIES_PER_PIECE * men(&start);
    let (limits, mut quiet) = (Limits::nodes(nodes.saturating_mul(OVERRUN)), PackedList::new());
    let habits = evaluation.habits();
    // Where a rule can end the game at a blow, or a third side can step in, no lead is safe.
    let may_adjudicate = !is_level && sides == 2 && !habits.ends_suddenly;
    let mut leaders: Vec<Option<Side>> = Vec::new();
    let (winners, reason) = loop {
        // To look for a claim takes a walk through the whole game.
        let may_claim = habits.claims_early
            || keys.contains(&position.key())
            || position.has_clock(habits.clock);
        let outcome = if may_claim { position.outcome() } else { position.unclaimed_outcome() }?;
        if let Some(decision) = outcome.result.or(outcome.claim) {
            break (decision.winners, decision.reason);
        } else if outcome.insufficient.len() == sides {
            break (Vec::new(), "insufficient material".to_owned());
        } else if moves.len() >= most_plies {
            break (Vec::new(), "too long".to_owned());
        } else if let Some(lately @ [Some(leader), ..]) = leaders.last_chunk::<{ DECISIVE.1 }>()
            && may_adjudicate
            && lately.iter().all(|it| *it == Some(*leader))
        {
            break (vec![*leader], "adjudication".to_owned());
        }
        let mut chosen = None;
        if moves.len() < RANDOM_MOVES * sides {
            position.quiet_moves(&mut quiet)?;
            chosen = dice.pick(&quiet);
        }
        if chosen.is_none() {
            // The next depth would take more than all before it. Each side must have had its reply.
            let is_enough = |found: &Found| 2 * found.nodes >= nodes && found.depth >= sides as u32;
            let mut stop = |found: Option<&Found>| found.map_or_else(stop, is_enough);
            let found = searcher.deepen(&mut position, &keys, &limits, &mut stop)?;
            leaders.push(leader(found.score, position.turn()));
            chosen = found.line.first().copied();
        }
        let Some(chosen) = chosen.filter(|_| !stop()) else { return Ok(None) };
        keys.push(position.key());
        moves.push(chosen);
        position.play_packed(chosen);
    };
    Ok(Some(Bout { start, moves, is_level, winners, reason }))
}

/// Of two sides, the one with a decisive lead.
fn leader(score: Score, turn: Side) -> Option<Side> {
    let other = Side(turn.0 ^ 1);
    match score {
        Score::Win(_) => Some(turn),
        Score::Loss(_) => Some(other),
        Score::Lead(lead) => {
            (lead.abs() >= DECISIVE.0).then_some(if lead > 0 { turn } else { other })
        }
    }
}
