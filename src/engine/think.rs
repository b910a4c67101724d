//! A search that listens to the other program, and watches the clock.

use std::time::Duration;

use betza_runtime::{Move, PackedMove, Position};

use super::clock::Allowance;
use super::link::Inbox;
use super::{Found, Limits, Searcher};

/// The link is asked for commands so often. A script's short search is over before its `quit` is read.
const DEAFNESS: Duration = Duration::from_millis(10);

/// What to search for.
#[derive(Default)]
pub(super) struct Task {
    pub limits: Limits,
    pub time: Option<Allowance>,
    /// Whether the search goes on until it is told to stop, with no regard to the time.
    pub is_open: bool,
}

/// What a command that comes during a search does to it.
pub(super) enum Effect {
    GoesOn,
    Stops,
    /// An open search goes on as a timed one.
    StartsClock,
}

/// A protocol's part in a search.
pub(super) trait Listener {
    /// Obeys a command, or leaves it waiting.
    fn hear(&mut self, line: String, inbox: &mut Inbox<'_>) -> Effect;

    /// The line that tells what has been found so far, if that is wanted.
    fn tell(&self, found: &Found, position: &Position, spent: Duration) -> Option<String>;
}

pub(super) fn think(
    searcher: &mut Searcher,
    position: &Position,
    Task { limits, time, mut is_open }: Task,
    listener: &mut dyn Listener,
    inbox: &mut Inbox<'_>,
) -> Result<Found, String> {
    let is_endless = time.is_none() && limits.depth.is_none() && limits.nodes.is_none();
    let is_forced = position.clone().count_moves() == Ok(1);
    inbox.rewind();
    let started = inbox.now();
    let (mut clock, mut heard, mut is_stopped, mut told) = (started, started, false, None);
    let found = searcher.search_until(position, &limits, &mut |found| {
        let now = inbox.now();
        if let Some(found) = found {
            let line = listener.tell(found, position, now.saturating_sub(started));
            line.iter().for_each(|line| inbox.send(line));
            told = Some(found.line.clone());
        }
        if now.saturating_sub(heard) >= DEAFNESS {
            heard = now;
            while !is_stopped && let Some(line) = inbox.read(false) {
                match listener.hear(line, inbox) {
                    Effect::GoesOn => {}
                    Effect::Stops => is_stopped = true,
                    Effect::StartsClock => (clock, is_open) = (now, false),
                }
            }
            is_stopped |= (is_open || is_endless) && inbox.is_deaf();
        }
        let is_late = |time: Allowance| match found {
            Some(_) => is_forced || now.saturating_sub(clock) >= time.enough,
            None => now.saturating_sub(clock) >= time.most,
        };
        is_stopped || !is_open && time.is_some_and(is_late)
    });
    let found = found.map_err(|limit| limit.to_string())?;
    if told.as_ref() != Some(&found.line) {
        let line = listener.tell(&found, position, inbox.now().saturating_sub(started));
        line.iter().for_each(|line| inbox.send(line));
    }
    while is_open
        && !is_stopped
        && let Some(line) = inbox.read(true)
    {
        is_stopped = !matches!(listener.hear(line, inbox), Effect::GoesOn);
    }
    Ok(found)
}

/// The texts of a line's moves.
pub(super) fn written(
    position: &Position,
    line: &[PackedMove],
    write: impl Fn(&mut Position, &Move) -> Option<String>,
) -> Vec<String> {
    let mut position = position.clone();
    let text = |&packed| {
        let legal = position.unpack(packed)?;
        let text = write(&mut position, &legal);
        position.play(&legal);
        text
    };
    line.iter().map_while(text).collect()
}

/// The moves of the side to move in so many plies.
pub(super) fn moves_in(plies: u32, position: &Position, line: &[PackedMove]) -> u32 {
    let (turn, mut position) = (position.turn(), position.clone());
    let is_own = |&&played: &&PackedMove| {
        let is_own = position.turn() == turn;
        position.play_packed(played);
        is_own
    };
    match line.len() == plies as usize {
        true => line.iter().filter(is_own).count() as u32,
        // The line was cut short, so the sides are taken to move in turn.
        false => plies.div_ceil(position.game().sides().len() as u32),
    }
}
