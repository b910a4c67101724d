//! Who has won, and what could be claimed.

use alloc::vec::Vec;

use super::end;
use crate::bits::Bits;
use crate::data::{Effect, End, Ending, GameRule, Moment, Verdict};
use crate::rules::condition;
use crate::state::State;
use crate::tables::Tables;
use crate::{Decision, Outcome, Piece, Side};

pub(crate) fn outcome<const N: usize>(
    state: &mut State<N>,
    tables: &Tables<N>,
    claims: bool,
) -> Outcome {
    let result = result(state, tables);
    let claim = if claims && result.is_none() { ruled(state, tables, Moment::Claim) } else { None };
    let mut lacks = |side: &Side| {
        tables.data.rules.game.iter().any(|rule| {
            matches!(rule, GameRule::Insufficient { side: own, when }
                if own == side && condition::holds_for_side(state, tables, *side, when))
        })
    };
    let insufficient = (0..tables.sides.len() as u8).map(Side).filter(|side| lacks(side)).collect();
    Outcome { result, claim, insufficient }
}

/// What the rules of one moment say, whether or not that moment has come.
pub(crate) fn ruling<const N: usize>(
    state: &mut State<N>,
    tables: &Tables<N>,
    moment: Moment,
) -> Option<Decision> {
    let now = state.board.now;
    if moment == Moment::Always && state.is_over(tables) {
        return Some(last_in(state, tables));
    }
    ruled(state, tables, moment).or_else(|| {
        (moment == Moment::Stuck).then(|| {
            match state.is_in_check(tables, now.turn, now.after(now.turn), Bits::ALL) {
                true => decision(now.alive & !tables.game.team(now.turn), "checkmate"),
                false => decision(0, "stalemate"),
            }
        })
    })
}

fn result<const N: usize>(state: &mut State<N>, tables: &Tables<N>) -> Option<Decision> {
    ruling(state, tables, Moment::Always).or_else(|| {
        (state.foresight.is_stuck)(state, tables).then(|| ruling(state, tables, Moment::Stuck))?
    })
}

/// The win of the only team that is in.
fn last_in<const N: usize>(state: &State<N>, tables: &Tables<N>) -> Decision {
    let (now, rules) = (state.board.now, &tables.data.rules.rules);
    let may_win = rules.iter().any(|rule| rule.effect == Effect::Ending(Ending::Win));
    let is_bereft = |&(_, piece): &(_, Piece), team: u8| {
        let is_royal = tables.data.pieces[piece.kind.index()].royal;
        is_royal && team >> piece.side.0 & 1 != 0 && !now.royals.meets(state.board.side(piece.side))
    };
    // A FEN holds no last move, so the reason is told from the royals that are left.
    let is_whole = |team| !tables.data.start.pieces.iter().any(|it| is_bereft(it, team));
    let mut out = (0..tables.sides.len() as u8).filter(|side| now.alive >> side & 1 == 0);
    let by_move = may_win && out.any(|side| is_whole(tables.game.team(Side(side))));
    decision(now.alive, if by_move { "winning move" } else { "last side in" })
}

fn ruled<const N: usize>(
    state: &mut State<N>,
    tables: &Tables<N>,
    moment: Moment,
) -> Option<Decision> {
    let (End { verdict, reason, .. }, side) = end::find(state, tables, moment)?;
    let winners = match verdict {
        Verdict::Win => tables.game.team(side),
        Verdict::Loss => state.board.now.alive & !tables.game.team(side),
        Verdict::Draw => 0,
    };
    Some(decision(winners, reason))
}

fn decision(winners: u8, reason: &str) -> Decision {
    let winners: Vec<_> = Side::each(winners).collect();
    Decision { winners, reason: reason.into() }
}
