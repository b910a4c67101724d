//! `betza engine`

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::{Duration, Instant};

use betza::engine::{Engine, Input, Link};

use crate::context::{Context, Outcome, Stop};
use crate::input::GameArgs;

/// A longer line is cut off, with a mark that no command takes.
const LINE_BYTES: u64 = 1 << 20;
/// So many lines are read ahead.
const WAITING_LINES: usize = 256;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  printf 'position startpos moves e2e4\\ngo depth 8\\n' | betza engine
  xboard -fcp 'betza engine mine.betza' -variant mine")]
pub struct Args {
    /// A built-in game, or a game's file [default: chess, and any built-in game on request]
    game: Option<String>,
    #[command(flatten)]
    file: GameArgs,
}

/// Standard input and output, and the clock.
struct Streams<'a> {
    lines: Receiver<String>,
    out: &'a mut dyn Write,
    fault: Option<io::Error>,
    started: Instant,
}

pub fn run(args: Args, context: &mut Context) -> Outcome {
    let GameArgs { variant, dialect, ignore_unplayed, .. } = &args.file;
    let engine = match args.game.as_deref() {
        Some("-") => return Err(Stop::Call("standard input is for the commands".to_owned())),
        Some(name) => context.take(Engine::of(&args.file.source(name)?))?,
        None if variant.is_some() || dialect.is_some() || *ignore_unplayed => {
            return Err(Stop::Call("a flag says how to read a file, and none is given".to_owned()));
        }
        None => Engine::of_library(),
    };
    context.report();
    let mut streams = Streams {
        lines: read_lines(),
        out: &mut context.out,
        fault: None,
        started: Instant::now(),
    };
    engine.serve(&mut streams);
    streams.fault.map_or(Ok(()), |fault| Err(fault.into()))
}

/// Reads on a thread of its own, so that a search can be told to stop.
fn read_lines() -> Receiver<String> {
    let (sender, lines) = mpsc::sync_channel(WAITING_LINES);
    std::thread::spawn(move || {
        let mut input = io::stdin().lock();
        loop {
            let mut line = Vec::new();
            let read = input.by_ref().take(LINE_BYTES).read_until(b'\n', &mut line).unwrap_or(0);
            if read as u64 == LINE_BYTES && !line.ends_with(b"\n") {
                _ = input.skip_until(b'\n');
                line.extend(b"(cut-off)");
            }
            if read == 0 || sender.send(String::from_utf8_lossy(&line).into_owned()).is_err() {
                return;
            }
        }
    });
    lines
}

impl Link for Streams<'_> {
    fn receive(&mut self, waits: bool) -> Input {
        let line = match waits {
            _ if self.fault.is_some() => return Input::Line("quit".to_owned()),
            true => self.lines.recv().map_err(TryRecvError::from),
            false => self.lines.try_recv(),
        };
        match line {
            Ok(line) => Input::Line(line),
            Err(TryRecvError::Empty) => Input::Nothing,
            Err(TryRecvError::Disconnected) => Input::End,
        }
    }

    fn send(&mut self, line: &str) {
        if self.fault.is_none() {
            self.fault = writeln!(self.out, "{line}").and_then(|()| self.out.flush()).err();
        }
    }

    fn now(&mut self) -> Duration {
        self.started.elapsed()
    }
}
