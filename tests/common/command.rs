//! Runs the `betza` command.

use std::ffi::OsStr;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

/// What a run of the command gave.
#[derive(Clone, Debug)]
pub struct Output {
    /// The call, for messages.
    pub call: String,
    /// The exit status.
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
    /// Standard output as it was written.
    pub bytes: Vec<u8>,
}

impl Output {
    /// Standard output, of a run that must have succeeded.
    #[track_caller]
    pub fn success(self) -> String {
        self.exits(0).stdout
    }

    /// Standard error, of a run that must have found its input faulty.
    #[track_caller]
    pub fn failure(self) -> String {
        self.exits(1).stderr
    }

    /// The run, which must have had this exit status.
    #[track_caller]
    pub fn exits(self, status: i32) -> Output {
        assert_eq!(self.status, status, "{}\n{}{}", self.call, self.stdout, self.stderr);
        self
    }

    /// The sorted lines of standard output, of a run that must have succeeded.
    #[track_caller]
    pub fn sorted_lines(self) -> Vec<String> {
        let mut lines: Vec<String> = self.success().lines().map(str::to_owned).collect();
        lines.sort();
        lines
    }
}

/// The command, without colours, in the repository's root.
pub fn command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_betza"));
    command.current_dir(super::repository("")).env("NO_COLOR", "1").env_remove("CLICOLOR_FORCE");
    command
}

/// Runs the command in the repository's root.
#[track_caller]
pub fn betza(arguments: &[impl AsRef<OsStr>]) -> Output {
    betza_with_input(arguments, "")
}

/// Runs the command in the repository's root, with standard input.
#[track_caller]
pub fn betza_with_input(arguments: &[impl AsRef<OsStr>], input: impl AsRef<[u8]>) -> Output {
    betza_in(&super::repository(""), arguments, input)
}

/// Runs the command in a folder, with standard input. A panic or a signal fails the test.
#[track_caller]
pub fn betza_in(folder: &Path, arguments: &[impl AsRef<OsStr>], input: impl AsRef<[u8]>) -> Output {
    let words: Vec<_> = arguments.iter().map(|word| word.as_ref().to_string_lossy()).collect();
    let call = format!("betza {:.300}", words.join(" "));
    let mut child = command()
        .current_dir(folder)
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .expect("the command starts");
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = std::thread::scope(|scope| {
        // The command may end without reading it all.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let stdout = String::from_utf8_lossy(&output.stdout).into_owned();
    let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
    match output.status.code() {
        Some(status @ 0..=3) => Output { call, status, stdout, stderr, bytes: output.stdout },
        _ => panic!("{call} crashed with {}\n{stderr}", output.status),
    }
}
