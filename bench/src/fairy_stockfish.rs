//! Drives Fairy-Stockfish over UCI.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, bail};

pub struct Engine {
    process: Child,
    output: BufReader<ChildStdout>,
    /// The name and version that it gives.
    pub name: String,
}

impl Engine {
    /// The engine, set to a position of a variant.
    pub fn start(path: &Path, variant: &str, fen: Option<&str>) -> Result<Engine> {
        let started = Command::new(path).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = started.with_context(|| {
            format!("{} does not start; install it or give --fairy-stockfish", path.display())
        })?;
        let output = BufReader::new(process.stdout.take().unwrap());
        let mut engine = Engine { process, output, name: String::new() };
        engine.name = engine.ask("uci", "id name ")?;
        let position = fen.map_or("startpos".to_owned(), |fen| format!("fen {fen}"));
        engine.ask(&format!("setoption name UCI_Variant value {variant}\nisready"), "readyok")?;
        engine.ask(&format!("position {position}\nisready"), "readyok")?;
        Ok(engine)
    }

    /// Whether this is the old version that Debian has, which is slower than the current one.
    pub fn is_debians(&self) -> bool {
        self.name.contains(" 11.1")
    }

    pub fn perft(&mut self, depth: u32) -> Result<u64> {
        Ok(self.ask(&format!("go perft {depth}"), "Nodes searched: ")?.parse()?)
    }

    /// Sends a command, and gives the rest of the first line that starts with `answer`.
    fn ask(&mut self, command: &str, answer: &str) -> Result<String> {
        writeln!(self.process.stdin.as_mut().unwrap(), "{command}")?;
        for line in (&mut self.output).lines() {
            if let Some(rest) = line?.strip_prefix(answer) {
                return Ok(rest.trim().to_owned());
            }
        }
        bail!("Fairy-Stockfish ended without answering `{command}`")
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}
