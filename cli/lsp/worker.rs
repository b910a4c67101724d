//! Each check runs in a process of its own. An `expect` line may ask for years of work, and only
//! a process can be stopped wherever it is.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use betza::editing::Depth;
use betza::finding::{Recourse, Wording};

use super::protocol::{Job, Report};
use crate::context::{Context, Outcome, Stop};
use crate::wording::Flags;

/// How long early findings wait for the rest, so that the lints do not blink at each key.
const PATIENCE: Duration = Duration::from_millis(150);
/// As much as the main thread has, for which the limits on nesting are set.
const STACK_BYTES: usize = 8 << 20;

pub enum News {
    Report(Report),
    /// No more will come, for this reason if there should have been more.
    Ended(String),
}

/// A check that is running. To drop it ends it.
pub struct Worker(Option<Child>);

impl Worker {
    pub fn start(job: Job, tell: impl Fn(News) + Send + 'static) -> Worker {
        let started = std::env::current_exe().and_then(|program| {
            let mut command = Command::new(program);
            command.args(["lsp", "--worker"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()
        });
        let mut child = started.map_err(|error| tell(News::Ended(error.to_string()))).ok();
        let pipes = child.as_mut().and_then(|child| child.stdin.take().zip(child.stdout.take()));
        if let Some((input, output)) = pipes {
            std::thread::spawn(move || {
                let fault = relay(&job, input, output, &tell).err().map(|error| error.to_string());
                tell(News::Ended(fault.unwrap_or_else(|| "its process ended".to_owned())));
            });
        }
        Worker(child)
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        if let Some(child) = &mut self.0 {
            _ = child.kill();
            _ = child.wait();
        }
    }
}

fn relay(
    job: &Job,
    mut input: ChildStdin,
    output: ChildStdout,
    tell: &dyn Fn(News),
) -> io::Result<()> {
    input.write_all((serde_json::to_string(job)? + "\n").as_bytes())?;
    for line in BufReader::new(output).lines() {
        tell(News::Report(serde_json::from_str(&line?)?));
    }
    Ok(())
}

/// An editor has no flags, but its user has the other commands.
struct Commands;

impl Wording for Commands {
    fn option(&self, option: &Recourse) -> Option<String> {
        Flags.option(option).filter(|words| !words.starts_with("`--"))
    }
}

/// The worker's side: a job on a line of the input, and a report on each line of the output.
pub fn run(context: &mut Context) -> Outcome {
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    let job: Job = serde_json::from_str(&line).map_err(|error| Stop::Call(error.to_string()))?;
    // The input stays open while the server lives, however that ends.
    std::thread::spawn(|| {
        _ = io::copy(&mut io::stdin(), &mut io::sink());
        std::process::exit(1);
    });
    let (sender, reports) = channel();
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        let depths = [Depth::Quick, Depth::Fuller, Depth::Whole];
        job.run(&depths, &Commands, &mut |report| _ = sender.send(report));
    })?;
    let (due, mut held) = (Instant::now() + PATIENCE, None);
    loop {
        let next = match held {
            Some(_) => reports.recv_timeout(due.saturating_duration_since(Instant::now())),
            None => reports.recv().map_err(RecvTimeoutError::from),
        };
        match next {
            Ok(early @ Report::Findings { is_whole: false, .. }) => held = Some(early),
            Ok(report) => {
                held = None;
                context.json(&report)?;
            }
            Err(_) if held.is_none() => return Ok(()),
            Err(_) => context.json(&held.take())?,
        }
        context.out.flush()?;
    }
}
