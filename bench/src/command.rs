//! What is timed through the command: start-up, growth, endgames, and two threads.

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Instant;
use std::{env, fs, mem};

use anyhow::{Context, Result, ensure};

use crate::timing::{self, Counter, median, verdict};
use crate::{Options, army};

const START_UP_MILLISECONDS: f64 = 50.0;
const START_UP_MEBIBYTES: f64 = 64.0;
const THREADS_RATIO: f64 = 0.9;
const ENDGAME_MEBIBYTES: f64 = 256.0;
/// Each ending, with the most times that it may take as long as `perft chess 6`.
const ENDGAMES: [(&[&str], f64); 3] = [
    (&["chess", "K Q v K R"], 5.0),
    (&["--piece", "Q", "--board", "14x14"], 1.0),
    (&["--piece", "[F?R]", "--board", "14x14"], 1.0),
];

/// The release build of the command.
pub struct Betza(pub PathBuf);

impl Betza {
    pub fn build() -> Result<Betza> {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
        let mut cargo = Command::new(env!("CARGO"));
        ensure!(
            cargo.args(["build", "--release", "--quiet"]).current_dir(root).status()?.success()
        );
        let target = env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into());
        Ok(Betza(root.join(target).join("release/betza")))
    }

    pub fn time_start_up(&self, options: &Options) -> Result<()> {
        println!(
            "`betza moves GAME`, under {START_UP_MILLISECONDS} ms and {START_UP_MEBIBYTES} MiB"
        );
        for game in betza_library::GAMES {
            let (time, peak) = self.start_up(game, 3 * options.rounds)?;
            let verdict = verdict(time < START_UP_MILLISECONDS && peak < START_UP_MEBIBYTES);
            println!("  {game:<30}{time:>7.1} ms{peak:>7.1} MiB  {verdict}");
        }
        Ok(())
    }

    pub fn time_growth(&self, options: &Options) -> Result<()> {
        println!("\n`betza moves FILE`, as the board and the army grow");
        let file = tempfile::NamedTempFile::new()?;
        for (size, types) in [(14, 20), (14, 200), (44, 20), (44, 200), (36, 200)] {
            fs::write(&file, army::game(size, types))?;
            let (time, peak) = self.start_up(&file.path().to_string_lossy(), options.rounds)?;
            println!("  {size}x{size}, {types:>3} types{time:>9.0} ms{peak:>7.0} MiB");
        }
        Ok(())
    }

    pub fn time_endgames(&self, options: &Options) -> Result<()> {
        println!("\n`betza endgame` on one thread, in times of `perft chess 6`");
        let alone = |words: &[&str]| self.measure(&[words, &["--threads", "1"]].concat());
        for (ending, target) in ENDGAMES {
            let round = |_| {
                let (perft, _) = alone(&["perft", "chess", "6"])?;
                alone(&[&["endgame"], ending].concat()).map(|(time, peak)| (time / perft, peak))
            };
            let (ratios, peaks) = (0..options.rounds).map(round).collect::<Result<(_, _)>>()?;
            let (name, ratio, peak) = (ending.join(" "), median(ratios), median(peaks));
            let verdict = verdict(ratio <= target && peak < ENDGAME_MEBIBYTES);
            println!("  {name:<30}{ratio:>6.2}{peak:>6.0} MiB  target {target}: {verdict}");
        }
        Ok(())
    }

    pub fn time_threads(&self, options: &Options) -> Result<()> {
        let depth = options.depth(7).to_string();
        let start = |threads| self.start(&["perft", "chess", &depth, "--threads", threads]);
        let shared: Counter = Box::new(|| nodes(start("2")?));
        let apart: Counter = Box::new(|| {
            let (one, other) = (start("1")?, start("1")?);
            Ok(nodes(one)? + nodes(other)?)
        });
        let timings = timing::interleave(&mut [shared, apart], options.rounds)?;
        ensure!(
            2 * timings[0].nodes == timings[1].nodes,
            "the counts of one and two threads differ"
        );
        let ratio = timings[0].ratio(&timings[1]);
        println!("\nchess ({depth}), two threads against two runs side by side");
        println!("  {ratio:.2} times, target {THREADS_RATIO}: {}", verdict(ratio >= THREADS_RATIO));
        Ok(())
    }

    fn start(&self, arguments: &[&str]) -> Result<Child> {
        let mut command = Command::new(&self.0);
        Ok(command.args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?)
    }

    /// The median milliseconds and peak mebibytes of `betza moves`.
    fn start_up(&self, game: &str, runs: u16) -> Result<(f64, f64)> {
        let (times, peaks) = (0..runs)
            .map(|_| self.measure(&["moves", game]))
            .collect::<Result<(Vec<_>, Vec<_>)>>()?;
        Ok((median(times), median(peaks)))
    }

    fn measure(&self, arguments: &[&str]) -> Result<(f64, f64)> {
        let start = Instant::now();
        let mut command = Command::new(&self.0);
        let child = command.args(arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        let (process, mut status) = (child.id() as libc::pid_t, 0);
        // SAFETY: `rusage` is plain numbers, and both pointers are valid during the call.
        let usage = unsafe {
            let mut usage: libc::rusage = mem::zeroed();
            ensure!(libc::wait4(process, &mut status, 0, &mut usage) == process);
            usage
        };
        ensure!(status == 0, "`betza {}` failed", arguments.join(" "));
        let unit = if cfg!(target_os = "macos") { 1024.0 * 1024.0 } else { 1024.0 };
        Ok((start.elapsed().as_secs_f64() * 1e3, usage.ru_maxrss as f64 / unit))
    }
}

fn nodes(perft: Child) -> Result<u64> {
    let output = String::from_utf8(perft.wait_with_output()?.stdout)?;
    Ok(output.split_whitespace().last().context("`betza perft` failed")?.parse()?)
}
