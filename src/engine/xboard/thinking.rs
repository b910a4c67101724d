//! What is said and heard during a search.

use std::time::Duration;

use betza_runtime::{MoveNotation, Position};

use crate::engine::link::{Inbox, split};
use crate::engine::think::{Effect, Listener, moves_in, written};
use crate::engine::{Found, Score};

/// The protocol's score for a mate, to which the moves are added.
const MATE: i64 = 100_000;

pub(super) struct Thinking {
    pub posts: bool,
    pub analyses: bool,
    /// Whether the move is no longer wanted.
    pub is_void: bool,
}

impl Listener for Thinking {
    fn hear(&mut self, line: String, inbox: &mut Inbox<'_>) -> Effect {
        let command = split(&line).0;
        if command == "." || command == "?" {
            return if command == "?" && !self.analyses { Effect::Stops } else { Effect::GoesOn };
        }
        // What follows another command is part of a script, and waits for its turn.
        let is_first = inbox.waiting.iter().all(|line| split(line).0 == "ping");
        self.is_void =
            self.analyses || command == "result" || is_first && matches!(command, "force" | "new");
        let stops = self.is_void || command == "quit";
        inbox.waiting.push_back(line);
        if stops { Effect::Stops } else { Effect::GoesOn }
    }

    fn tell(&self, found: &Found, position: &Position, spent: Duration) -> Option<String> {
        let mate = |plies| MATE + i64::from(moves_in(plies, position, &found.line));
        let score = match found.score {
            _ if !self.posts && !self.analyses => return None,
            Score::Win(plies) => mate(plies),
            Score::Loss(plies) => -mate(plies),
            Score::Lead(lead) => lead.into(),
            _ => return None,
        };
        let line =
            written(position, &found.line, |it, legal| it.move_text(legal, MoveNotation::San).ok());
        let (Found { depth, nodes, .. }, time) = (found, spent.as_millis() / 10);
        Some(format!("{depth} {score} {time} {nodes} {}", line.join(" ")))
    }
}
