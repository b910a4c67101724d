//! A C program on the installed library, against the same loop in Rust.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, ensure};
use betza::Source;
use betza::play::Line;

use crate::contests::KIWIPETE;
use crate::field::Field;
use crate::timing::Counter;
use crate::{Options, search};

/// The share of Rust's rate that C should have.
const TARGET: f64 = 0.8;

/// Each program's name, gcc's arguments for it in the prefix, and its target.
const PROGRAMS: [(&str, &str, Option<f64>); 3] = [
    ("static", "lib/libbetza.a -lpthread -ldl -lm", Some(TARGET)),
    ("shared", "-Llib -lbetza -Wl,-rpath,$ORIGIN/lib", Some(TARGET)),
    ("static, backwards", "-DBACKWARDS lib/libbetza.a -lpthread -ldl -lm", None),
];

pub fn run(options: &Options) -> Result<()> {
    let (bench, prefix) = (Path::new(env!("CARGO_MANIFEST_DIR")), tempfile::tempdir()?);
    for goal in ["all", "install"] {
        let mut make = Command::new("make");
        make.args(["--silent", goal, &format!("PREFIX={}", prefix.path().display())]);
        finish(make.current_dir(bench.join("../bindings/c")))?;
    }
    for (name, arguments, _) in PROGRAMS {
        let mut gcc = Command::new("gcc");
        gcc.args(["-O2", "-Iinclude", "-o", name]).arg(bench.join("src/c_library.c"));
        finish(gcc.args(arguments.split(' ')).current_dir(&prefix))?;
    }
    for (game, fen, depth) in [("chess", None, 5), ("chess", Some(KIWIPETE), 4), ("shogi", None, 4)]
    {
        let (mut field, depth) = (Field::default(), options.depth(depth));
        println!("\n{} ({depth}), playing every move from C", fen.map_or(game, |_| "kiwipete"));
        let position = Line::new(fen, &[]).play(&Source::built_in(game).compile()?)?;
        let arguments = [game, &position.fen(), &depth.to_string()];
        let rust = field.enter("Rust", search::counter(position, depth, search::packed));
        for (name, _, target) in PROGRAMS {
            let program = counter(Command::new(prefix.path().join(name)).args(arguments))?;
            let own = field.enter(&format!("C, {name}"), program);
            field.matches.push((own, rust, target));
        }
        field.run(options.rounds)?;
    }
    Ok(())
}

fn finish(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("{command:?} does not start"))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}

/// The program stays up between counts, so that loading the game is not timed.
fn counter(program: &mut Command) -> Result<Counter<'static>> {
    let mut running = Running(program.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?);
    let mut counts = BufReader::new(running.0.stdout.take().context("no output")?).lines();
    let mut count = move || {
        writeln!(running.0.stdin.as_ref().context("no input")?)?;
        Ok(counts.next().context("the C program has stopped")??.parse()?)
    };
    count()?;
    Ok(Box::new(count))
}

struct Running(Child);

impl Drop for Running {
    /// Waiting closes its input, which ends it.
    fn drop(&mut self) {
        _ = self.0.wait();
    }
}
