//! The engine in the hands of other programs.

use std::process::Command;

use tempfile::TempDir;

use crate::common::{read, repository};

const BETZA: &str = env!("CARGO_BIN_EXE_betza");

#[test]
#[ignore = "needs python-chess"]
fn python_chess_drives_it_by_uci() {
    let output =
        Command::new("python3").arg(repository("tests/engine/drive.py")).arg(BETZA).output();
    let output = output.expect("python3 starts");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

/// XBoard's record of a game of the engine against itself, in which it has tested every move.
fn played_in_xboard(game: &str) -> String {
    let (folder, engine) = (TempDir::new().unwrap(), format!("'{BETZA}' engine {game}"));
    let arguments: [&[&str]; 4] = [
        &["-a", "timeout", "120", "/usr/games/xboard", "-noGUI", "-fcp", &engine, "-scp", &engine],
        &["-variant", game, "-mg", "1", "-sgf", "game.pgn", "-testLegality", "true"],
        &["-saveSettingsOnExit", "false", "-popupExitMessage", "false", "-soundMove", ""],
        &[
            "-depth",
            "3",
            "-testClaims",
            "true",
            "-checkMates",
            "true",
            "-adjudicateDrawMoves",
            "150",
        ],
    ];
    let output = Command::new("xvfb-run").args(arguments.concat()).current_dir(&folder).output();
    assert!(output.expect("xvfb-run starts").status.success());
    read(folder.path().join("game.pgn"))
}

#[test]
#[ignore = "needs xboard and xvfb"]
fn xboard_plays_whole_games_with_it() {
    for game in ["confusion-1b", "minishogi"] {
        let record = played_in_xboard(game);
        assert!(record.contains(&format!("[Variant \"{game}\"]")), "{record}");
        assert!(record.contains("[VariantMen") && record.contains("10. "), "{record}");
        let endings = ["mate", "repetition", "clock", "rule", "material", "long game"];
        let ending = record.rsplit('{').next().unwrap();
        assert!(
            endings.iter().any(|it| ending.contains(it)) && !ending.contains("False"),
            "{record}"
        );
    }
}
