//! Closed pipes, full disks and missing files.

use std::io;
use std::process::Stdio;

use crate::common::{self, betza};

/// A call of each subcommand that prints.
const PRINTING: [&str; 13] = [
    "moves chess",
    "perft chess 1 --divide",
    "check --piece RW --format json",
    "explain N",
    "show chess",
    "equiv R WW",
    "fmt WW",
    "translate NN --to xboard",
    "compile chess --emit json",
    "list",
    "source chess",
    "completions bash",
    "man",
];

/// The exit status and standard error of a call that prints to `stdout`.
fn run(call: &str, stdout: impl Into<Stdio>) -> (Option<i32>, String) {
    let output = common::command().args(call.split(' ')).stdout(stdout).output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[track_caller]
fn assert_one_line(errors: &str, words: &[&str]) {
    assert_eq!(errors.lines().count(), 1, "{errors}");
    assert!(
        errors.starts_with("error") && words.iter().all(|word| errors.contains(word)),
        "{errors}"
    );
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    for call in PRINTING {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        assert_eq!(run(call, writer), (Some(0), String::new()), "{call}");
    }
}

#[test]
fn closed_standard_error_is_no_crash() {
    let (reader, writer) = io::pipe().unwrap();
    drop(reader);
    let status = common::command().args(["check", "--piece", "P"]).stderr(writer).status().unwrap();
    assert_eq!(status.code(), Some(1));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_one_line() {
    for call in PRINTING {
        let (status, errors) =
            run(call, std::fs::File::options().write(true).open("/dev/full").unwrap());
        assert_eq!(status, Some(1), "{call}");
        assert_one_line(&errors, &["No space left"]);
    }
}

#[test]
fn a_missing_file_is_one_line() {
    for call in ["moves _", "perft _ 1", "check _", "show _", "compile _ --emit json"] {
        let call = call.replace('_', "absent/game.betza");
        assert_one_line(&betza(&Vec::from_iter(call.split(' '))).failure(), &["absent/game.betza"]);
    }
    let output = betza(&["compile", "chess", "--emit", "json", "-o", "absent/chess.json"]);
    assert_one_line(&output.failure(), &["absent/chess.json"]);
}

#[test]
fn a_folder_in_place_of_a_file_is_one_line() {
    assert_one_line(&betza(&["moves", "./docs"]).failure(), &["./docs"]);
}
