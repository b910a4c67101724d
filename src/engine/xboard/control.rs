//! XBoard's time controls.

use std::time::Duration;

use crate::engine::clock::Allowance;
use crate::engine::table::number;
use crate::engine::think::Task;

pub(super) struct Control {
    /// The moves of a period, or 0 if it is the whole game.
    moves: u32,
    period: Duration,
    increment: Duration,
    /// The time for each move, in place of those.
    fixed: Option<Duration>,
    /// The engine's clock.
    left: Duration,
    depth: Option<u32>,
}

impl Default for Control {
    /// XBoard's own: 40 moves in 5 minutes.
    fn default() -> Control {
        let period = Duration::from_secs(300);
        Control {
            moves: 40,
            period,
            increment: Duration::ZERO,
            fixed: None,
            left: period,
            depth: None,
        }
    }
}

impl Control {
    pub fn restart(&mut self) {
        (self.left, self.depth) = (self.period, None);
    }

    /// Obeys `level`, `st`, `sd` or `time`.
    pub fn set(&mut self, command: &str, rest: &str) -> Result<(), String> {
        match (command, &Vec::from_iter(rest.split_whitespace())[..]) {
            ("level", [moves, period, increment]) => {
                let (minutes, rest) = period.split_once(':').unwrap_or((period, "0"));
                let period = seconds(minutes)?.saturating_mul(60).saturating_add(seconds(rest)?);
                (self.moves, self.increment) = (number(moves)?, seconds(increment)?);
                (self.period, self.left, self.fixed) = (period, period, None);
            }
            ("st", [time]) => self.fixed = Some(seconds(time)?),
            ("sd", [depth]) => self.depth = Some(number::<u32>(depth)?.max(1)),
            ("time", [hundredths]) => {
                self.left = Duration::from_millis(10 * number::<i32>(hundredths)?.max(0) as u64);
            }
            _ => return Err("wrong number of parameters".to_owned()),
        }
        Ok(())
    }

    /// The search for a move, after so many of the same side.
    pub fn task(&self, made: u32) -> Task {
        let to_go = made.checked_rem(self.moves).map(|done| self.moves - done);
        let share = Allowance::share(self.left, self.increment, to_go);
        let mut task =
            Task { time: Some(self.fixed.map_or(share, Allowance::fixed)), ..Task::default() };
        task.limits.depth = self.depth;
        task
    }
}

fn seconds(text: &str) -> Result<Duration, String> {
    Duration::try_from_secs_f64(number(text)?).map_err(|_| format!("`{text}` is no time"))
}
