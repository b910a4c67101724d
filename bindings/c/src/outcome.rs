//! How a game stands.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;

use betza::Side;

use crate::arguments::store;
use crate::message::{c_string, of_limit};
use crate::position::Position;
use crate::status::Status;

/// How a game stands. In a set of sides, side `n` is the bit `1u << n`.
#[repr(C)]
pub struct Outcome {
    /// Whether the game is over, which it is just if there is no legal move.
    pub is_over: bool,
    /// Whether it goes on, but a result could be claimed, as by repetition.
    pub can_claim: bool,
    /// The winners of that result or claim. A draw has none.
    pub winners: u32,
    /// The sides that have too little to win. If all have, a draw could be claimed for that.
    pub insufficient: u32,
    /// "checkmate", "stalemate", a rule's name, or "". It lasts as long as the position.
    pub reason: *const c_char,
}

/// Judges the position. Repetition counts the moves played since it was set up.
#[unsafe(no_mangle)]
pub extern "C" fn btz_judge(
    position: Option<&mut Position>,
    outcome: Option<&mut MaybeUninit<Outcome>>,
) -> Status {
    Position::change(position, |Position { inner, reasons, .. }| {
        let betza::Outcome { result, claim, insufficient, .. } =
            inner.outcome().map_err(of_limit)?;
        let decision = result.as_ref().or(claim.as_ref());
        let judged = Outcome {
            is_over: result.is_some(),
            can_claim: result.is_none() && claim.is_some(),
            winners: decision.map_or(0, |decision| bits(&decision.winners)),
            insufficient: bits(&insufficient),
            reason: decision.map_or(c"".as_ptr(), |decision| keep(reasons, &decision.reason)),
        };
        store(outcome, "outcome", judged)
    })
}

fn bits(sides: &[Side]) -> u32 {
    sides.iter().fold(0, |bits, side| bits | 1 << side.0)
}

/// A game has only a few reasons, so none is ever dropped.
fn keep(reasons: &mut Vec<CString>, reason: &str) -> *const c_char {
    let reason = c_string(reason);
    let index = reasons.iter().position(|kept| *kept == reason).unwrap_or_else(|| {
        reasons.push(reason);
        reasons.len() - 1
    });
    reasons[index].as_ptr()
}
