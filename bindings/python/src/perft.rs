//! A count that lets other threads run, and that Ctrl+C stops.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use betza::play::Perft;
use betza::{MoveNotation, Position};
use pyo3::prelude::*;

use crate::errors::Raise;

/// How long a signal may wait.
const PAUSE: Duration = Duration::from_millis(50);

/// The lines of a length, and those after each first move.
pub fn count(
    py: Python<'_>,
    position: &Position,
    depth: usize,
    threads: Option<NonZeroUsize>,
) -> PyResult<(u64, Vec<(String, u64)>)> {
    let mut perft = Perft::new(depth);
    (perft.threads, perft.notation) = (threads, MoveNotation::Uci);
    let is_stopped = AtomicBool::new(false);
    // Python hands signals to the calling thread, so another one counts.
    let count = py.detach(|| {
        thread::scope(|scope| {
            let (running, ended) = mpsc::channel::<()>();
            let counter = thread::Builder::new().spawn_scoped(scope, || {
                let _running = running;
                perft.count_unless(position, &|| is_stopped.load(Ordering::Relaxed))
            })?;
            while ended.recv_timeout(PAUSE) == Err(RecvTimeoutError::Timeout) {
                let signals = Python::attach(|py| py.check_signals());
                signals.inspect_err(|_| is_stopped.store(true, Ordering::Relaxed))?;
            }
            PyResult::Ok(counter.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
        })
    })?;
    let count = count.or_raise()?.expect("only a signal stops the count");
    Ok((count.nodes, count.divided.into_iter().map(|it| (it.text, it.nodes)).collect()))
}
