//! `betza engine`, by XBoard's protocol.

use super::{after, talk};
use crate::common::betza;

#[test]
fn it_offers_the_games_that_fit_and_describes_them_as_the_export_does() {
    let lines = talk(&[], "xboard; protover 2; new; variant confusion-1b; ping 7");
    let offered =
        lines.iter().find_map(|it| it.strip_prefix("feature variants=\"normal,")).unwrap();
    assert!(offered.contains(",confusion-1b,") && !offered.contains("glinski"), "{offered}");
    assert!(offered.contains(",c_hu-shogi,") && offered.contains(",shogi,"), "{offered}");
    let export = betza(&["compile", "confusion-1b", "--emit", "xboard", "--lossy"]).success();
    let commands = Vec::from_iter(export.lines().filter(|line| !line.starts_with('#')));
    assert!(lines.join("\n").contains(&commands.join("\n")), "{lines:?}");
    assert_eq!(lines.last().unwrap(), "pong 7");
}

#[test]
fn it_replies_takes_back_and_gives_the_result() {
    let lines =
        talk(&["chess"], "xboard; new; sd 2; force; f2f3; e7e5; a2a3; undo; playother; g2g4");
    assert_eq!(lines, ["move d8h4", "0-1 {checkmate}"]);
    let lines = talk(&["chess"], "xboard; new; sd 1; post; usermove e2e4; remove; usermove e2e4");
    assert_eq!((after("move", &lines).len(), after("1", &lines).len()), (2, 2), "{lines:?}");
    let lines = talk(&["chess"], "xboard; setboard 7k/8/8/8/8/8/8/KR6 w - - 99 90; sd 1; go");
    assert!(lines[1].starts_with("1/2-1/2 {"), "{lines:?}");
}

#[test]
fn it_analyses_without_moving_and_can_be_interrupted() {
    let lines = talk(&["chess"], "xboard; setboard 7k/8/6K1/8/8/8/8/R7 w; analyze; exit; ping 1");
    assert!(lines[0].starts_with("1 100001 ") && lines[0].ends_with(" Ra8#"), "{lines:?}");
    assert!(after("move", &lines).is_empty() && lines.last().unwrap() == "pong 1");
    assert_eq!(after("move", &talk(&["chess"], "xboard; st 100000; go; ?")).len(), 1);
    assert_eq!(talk(&["chess"], "xboard; st 100000; go; force; ping 2"), ["pong 2"]);
}

#[test]
fn squares_have_xboards_names() {
    // Ranks count from 0 on a board of ten, and the corner of Chess 68 is z0.
    let lines = talk(&["xiangqi"], "xboard; force; h2e2; h9g7; h3e3; b0c2");
    assert_eq!(lines, ["Illegal move: h3e3"]);
    assert_eq!(talk(&["chess68"], "xboard; force; f2f4; a2a4"), ["Illegal move: a2a4"]);
}

#[test]
fn faults_get_the_protocols_errors() {
    let lines =
        talk(&["chess"], "xboard; e2e5; dance; level 1; undo; setboard 8/8 w; go; variant x");
    let starts = ["Illegal move: e2e5", "Error (unknown command): dance", "Error (wrong number"];
    let more = ["Error (no move to take", "tellusererror Illegal position", "Error (no position"];
    for (line, start) in lines.iter().zip(starts.iter().chain(&more).chain(&["Error (this engine"]))
    {
        assert!(line.starts_with(start), "{lines:?}");
    }
    assert_eq!(lines.len(), 7);
    for game in ["glinski", "duck", "marseillais"] {
        let lines = talk(&[game], &format!("xboard; variant {game}"));
        let error = format!("tellusererror XBoard cannot show {game}: ");
        assert!(lines[0].starts_with(&error), "{lines:?}");
    }
}
