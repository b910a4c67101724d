//! Runs a page's `console` blocks in a shell, in one scratch folder that holds `examples/`.
//!
//! A line that starts with `$ ` is a command, and a backslash at its end carries it on. The lines
//! below are what it prints on both streams, with `...` for any lines. A block whose info string
//! has `file=NAME` is saved under that name when the run comes to it.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs, iter};

use crate::common;
use crate::page::{Block, Page};

/// A command, and the lines that stand below it.
struct Step {
    command: String,
    output: Vec<String>,
}

struct Shell {
    folder: tempfile::TempDir,
    /// The last command's exit status, which the next one sees as `$?`.
    status: i32,
}

/// A fault for each command that crashes, or prints something other than the page says.
pub fn faults(page: &Page) -> Vec<String> {
    let bless = env::var_os("BETZA_BLESS").is_some();
    let mut shell = Shell::new();
    let (mut faults, mut edits) = (Vec::new(), Vec::new());
    for block in &page.blocks {
        let mut fault = |text| faults.push(format!("{}: {text}", page.place(block.range.start)));
        if let Some(name) = block.file() {
            shell.save(name, &block.body);
        }
        if !block.is_console() {
            continue;
        }
        let Some(mut steps) = steps(&block.body) else {
            fault("a console block must start with `$ `".to_owned());
            continue;
        };
        let mut changed = false;
        for step in &mut steps {
            match shell.run(&step.command) {
                Ok(printed) if matches(&step.output, &printed) => {}
                Ok(printed) if bless => (step.output, changed) = (printed, true),
                Ok(printed) => fault(difference(step, &printed)),
                Err(crash) => fault(crash),
            }
        }
        edits.extend(changed.then_some((block, steps)));
    }
    if !edits.is_empty() {
        rewrite(page, &edits);
    }
    faults
}

fn steps(body: &str) -> Option<Vec<Step>> {
    let mut steps: Vec<Step> = Vec::new();
    for line in body.lines() {
        match (steps.last_mut(), line.strip_prefix("$ ")) {
            (Some(step), _) if step.command.ends_with('\\') => step.command += &format!("\n{line}"),
            (_, Some(command)) => steps.push(Step { command: command.into(), output: Vec::new() }),
            (step, None) => step?.output.push(line.to_owned()),
        }
    }
    steps.iter_mut().for_each(|step| step.output = trimmed(&step.output.join("\n")));
    Some(steps)
}

/// The lines, without the blanks that an editor would strip.
fn trimmed(text: &str) -> Vec<String> {
    text.trim_end().lines().map(|line| line.trim_end().to_owned()).collect()
}

fn matches(pattern: &[String], lines: &[String]) -> bool {
    match pattern.split_first() {
        None => lines.is_empty(),
        Some((first, rest)) if first == "..." => {
            (0..=lines.len()).any(|skipped| matches(rest, &lines[skipped..]))
        }
        Some((first, rest)) => lines.first() == Some(first) && matches(rest, &lines[1..]),
    }
}

fn difference(step: &Step, printed: &[String]) -> String {
    let (said, printed) = (step.output.join("\n"), printed[..printed.len().min(80)].join("\n"));
    format!("$ {}\n--- the page says\n{said}\n--- it prints\n{printed}\n", step.command)
}

fn rewrite(page: &Page, edits: &[(&Block, Vec<Step>)]) {
    let mut text = page.text.clone();
    for (block, steps) in edits.iter().rev() {
        let old = &page.text[block.range.clone()];
        let (start, end) = (old.find('\n').unwrap() + 1, old.rfind('\n').unwrap() + 1);
        let indent = &old[end..old.len() - old[end..].trim_start().len()];
        let mut body = String::new();
        for step in steps {
            let command = format!("$ {}", step.command);
            for line in command.lines().chain(step.output.iter().map(String::as_str)) {
                body += format!("{indent}{line}").trim_end();
                body.push('\n');
            }
        }
        text.replace_range(block.range.start + start..block.range.start + end, &body);
    }
    fs::write(&page.path, text).unwrap();
}

impl Shell {
    fn new() -> Shell {
        let folder = tempfile::tempdir().unwrap();
        copy(&common::repository("examples"), &folder.path().join("examples"));
        Shell { folder, status: 0 }
    }

    fn save(&self, name: &str, text: &str) {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn run(&mut self, command: &str) -> Result<Vec<String>, String> {
        let programs = Path::new(env!("CARGO_BIN_EXE_betza")).parent().unwrap().to_owned();
        let path = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths(iter::once(programs).chain(env::split_paths(&path))).unwrap();
        let output = Command::new("sh")
            .args(["-c", &format!("exec 2>&1; (exit {}); {command}", self.status)])
            .current_dir(self.folder.path())
            .env("PATH", path)
            .env("NO_COLOR", "1")
            .env_remove("CLICOLOR_FORCE")
            .stdin(Stdio::null())
            .output()
            .map_err(|error| format!("`sh` does not start: {error}"))?;
        let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        self.status = output.status.code().unwrap_or(128);
        // A pipe hides the status of all its commands but the last.
        if self.status > 3 || text.contains("panicked at") {
            return Err(format!("$ {command}\nended with {}\n{text}", output.status));
        }
        Ok(trimmed(&text))
    }
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        let target = to.join(entry.file_name());
        if entry.path().is_file() {
            fs::copy(entry.path(), target).unwrap();
        } else if entry.file_name() != "target" {
            copy(&entry.path(), &target);
        }
    }
}
