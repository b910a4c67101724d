//! What a game tells of material: the balances that stood in it, and how it came out.

use betza_runtime::{Piece, Position, Side};

use super::bout::Bout;
use super::odds::is_measured;
use crate::evaluation::Evaluation;

pub(super) const MOST_TEAMS: usize = 8;
/// A balance counts once it has stood for so many rounds, and so is no part of a combination.
const SETTLED: usize = 3;
/// Each position from then on counts, for up to so many rounds, or slow endings would swamp the rest.
/// The earlier ones do not: to count them only where the balance went on to stand would be hindsight.
const LONGEST: f32 = 20.0;
/// So many rounds weigh 1, which is about what a game comes to.
const USUAL_ROUNDS: f32 = 20.0;

/// For each type of which the teams have unequal numbers, how many more each has than the poorest.
pub(super) type Balance = Vec<(u16, [u8; MOST_TEAMS])>;

pub(super) struct Sample {
    /// Each with its weight.
    pub balances: Vec<(Balance, f32)>,
    /// Each team's part of the point.
    pub shares: [f32; MOST_TEAMS],
}

/// For each side, the number of its team.
pub(super) fn teams(evaluation: &Evaluation) -> Vec<usize> {
    let masks = &evaluation.habits().teams;
    let mut firsts = masks.clone();
    firsts.sort_unstable_by_key(|mask| mask.trailing_zeros());
    firsts.dedup();
    masks.iter().map(|mask| firsts.iter().take_while(|&other| other != mask).count()).collect()
}

impl Sample {
    pub fn of(bout: &Bout, evaluation: &Evaluation) -> Sample {
        let (mut position, teams) = (bout.start.clone(), teams(evaluation));
        let count = teams.iter().max().map_or(0, |last| last + 1);
        let mut plies = Vec::new();
        for &played in &bout.moves {
            let Some(balance) = balance(&position, evaluation, &teams, count) else { break };
            plies.push(balance);
            position.play_packed(played);
        }
        let weigh = |run: &[Balance]| {
            let settled = run.get(SETTLED * teams.len()..)?;
            let rounds = (settled.len() as f32 / teams.len() as f32).min(LONGEST);
            Some((settled.first()?.clone(), rounds / USUAL_ROUNDS))
        };
        let wins = |team| {
            bout.winners.is_empty() || bout.winners.iter().any(|it| teams[it.index()] == team)
        };
        let winners = (0..count).filter(|&team| wins(team)).count() as f32;
        Sample {
            balances: plies.chunk_by(|a, b| a == b).filter_map(weigh).collect(),
            shares: std::array::from_fn(|team| {
                if team < count && wins(team) { 1.0 / winners } else { 0.0 }
            }),
        }
    }
}

/// The balance of a position, unless a side has left the board.
fn balance(
    position: &Position,
    evaluation: &Evaluation,
    teams: &[usize],
    count: usize,
) -> Option<Balance> {
    let (game, mut balance) = (position.game(), Balance::new());
    for kind in game.piece_types() {
        let mut numbers = [0; MOST_TEAMS];
        let pieces = game.sides().map(|side| Piece { side, kind });
        for piece in pieces.filter(|&piece| is_measured(game, evaluation, piece)) {
            let held = if evaluation.held().contains(&kind) { position.in_hand(piece) } else { 0 };
            numbers[teams[piece.side.index()]] += position.pieces(piece).len() + held;
        }
        let least = numbers[..count].iter().copied().min().unwrap_or(0);
        let more = numbers.map(|number| number.saturating_sub(least).min(u8::MAX.into()) as u8);
        balance.extend((more != [0; MOST_TEAMS]).then_some((kind.0, more)));
    }
    let is_in = |side: Side| position.side_cells(side).len() > 0;
    (!evaluation.habits().eliminates || game.sides().all(is_in)).then_some(balance)
}
