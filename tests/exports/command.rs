//! `betza compile` and its files.

use std::fs;

use tempfile::TempDir;

use crate::common::{betza, betza_in, read};

fn names(folder: &TempDir) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_refusal_leaves_the_old_file() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("out"), "old").unwrap();
    let call = ["compile", "--piece", "WgQ", "--board", "8x8", "--emit", "sjaak", "-o", "out"];
    assert!(betza_in(folder.path(), &call, "").failure().contains("error[export-inexact]"));
    assert_eq!(read(folder.path().join("out")), "old");

    let lossy = betza_in(folder.path(), &[&call[..], &["--lossy"]].concat(), "").exits(0);
    assert!(lossy.stderr.contains("warning[export-loss]") && lossy.stdout.is_empty());
    let written = read(folder.path().join("out"));
    assert!(
        written.contains("# Lost: `WgQ`") && written.contains("Move: leap (1,0)\n"),
        "{written}"
    );
    assert_eq!(names(&folder), ["out"]);
}

#[test]
fn the_source_is_not_overwritten() {
    let folder = TempDir::new().unwrap();
    let source = "game mine extends chess\n";
    fs::write(folder.path().join("mine.betza"), source).unwrap();
    betza_in(folder.path(), &["compile", "mine.betza", "--emit", "json", "-o", "./mine.betza"], "")
        .exits(2);
    assert_eq!(read(folder.path().join("mine.betza")), source);
}

#[test]
#[cfg(unix)]
fn a_link_and_the_permissions_stay() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = TempDir::new().unwrap();
    let (real, link) = (folder.path().join("real"), folder.path().join("link"));
    fs::write(&real, "old").unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&real, &link).unwrap();
    betza_in(folder.path(), &["compile", "minishogi", "--emit", "json", "-o", "link"], "").exits(0);
    assert!(link.is_symlink() && read(&real).starts_with('{'));
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
#[cfg(unix)]
fn a_write_that_fails_halfway_leaves_the_old_file() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("out"), "old").unwrap();
    let script = "trap '' XFSZ; ulimit -f 4; exec \"$0\" compile chess --emit json -o out";
    let mut shell = std::process::Command::new("sh");
    let output = shell
        .args(["-c", script, env!("CARGO_BIN_EXE_betza")])
        .current_dir(&folder)
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(
        (read(folder.path().join("out")), names(&folder)),
        ("old".into(), vec!["out".into()])
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_one_line() {
    let said = betza(&["compile", "minishogi", "--emit", "tables", "-o", "/dev/full"]).failure();
    assert_eq!(
        said.trim_end(),
        "error[unwritable-file]: cannot write `/dev/full`: No space left on device (os error 28)"
    );
}

#[test]
#[ignore = "needs script"]
fn tables_are_not_written_to_a_terminal() {
    let call = format!("'{}' compile chess --emit tables", env!("CARGO_BIN_EXE_betza"));
    let output =
        std::process::Command::new("script").args(["-qec", &call, "/dev/null"]).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8(output.stdout).unwrap().contains("`tables` is binary"));
}

#[test]
fn a_game_and_a_piece_exclude_each_other() {
    betza(&["compile", "--emit", "ir"]).exits(2);
    betza(&["compile", "--piece", "N", "--emit", "ir"]).exits(2);
    betza(&["compile", "chess", "--board", "8x8", "--emit", "ir"]).exits(2);
    betza(&["compile", "chess", "--emit", "yaml"]).exits(2);
}
