//! Holds the command against moves and counts that other programs gave.

use std::path::Path;

use betza::play::{Line, Replay};
use betza::{Game, Source};
use serde_json::{Value, json};

use crate::common::{self, Case};

/// The arguments that name a case's piece or game, and its position.
fn arguments(case: &Case, folder: &Path) -> Vec<String> {
    let file = case.text("file").map(|file| folder.join(file).display().to_string());
    let mut words = Vec::from_iter(file.or(case.text("game")));
    for key in "piece board at side friends foes dialect variant fen after".split(' ') {
        words.extend(case.text(key).map(|value| format!("--{key}={value}")));
    }
    words.extend(case.flag("unmoved").then(|| "--unmoved".to_owned()));
    words
}

fn faults(case: &Case, folder: &Path) -> Vec<String> {
    let run = |command: &str, last: &[&str]| {
        let words = [command.to_owned()].into_iter().chain(arguments(case, folder));
        common::betza(&words.chain(last.iter().map(|&word| word.to_owned())).collect::<Vec<_>>())
    };
    let mut faults = Vec::new();
    if let Some(wanted) = case.moves() {
        let output = run("moves", &[]);
        let got = case.comparable(output.stdout.lines());
        if output.status != 0 || got != wanted {
            let missing: Vec<_> = wanted.iter().filter(|text| !got.contains(text)).collect();
            let extra: Vec<_> = got.iter().filter(|text| !wanted.contains(text)).collect();
            let common::Output { call, stderr, .. } = output;
            faults.push(format!("{call}\n  missing {missing:?}, extra {extra:?}\n{stderr}"));
        }
    }
    // `moves` walks the graph, so the tables are asked through `perft`.
    if let Some(wanted) = case.moves().filter(|_| case.text("piece").is_none()) {
        let output = run("perft", &["1", "--divide"]);
        let names = output.stdout.lines().filter_map(|line| line.strip_suffix(" 1"));
        if output.status != 0 || case.comparable(names.filter(|&name| name != "total")) != wanted {
            faults.push(format!("{}\n  wanted {wanted:?}, got {}", output.call, output.stdout));
        }
    }
    if !case.value("longest").is_null() {
        let pieces =
            case.list("pieces").unwrap_or_default().into_iter().map(|it| format!("--piece={it}"));
        let men =
            Vec::from_iter(pieces.chain(case.text("material")).chain(["--format=json".into()]));
        let output = run("endgame", &Vec::from_iter(men.iter().map(String::as_str)));
        let found = serde_json::from_str(&output.stdout).unwrap_or(Value::Null);
        for key in ["positions", "wins", "longest", "mates"] {
            if !case.value(key).is_null() && found[key] != *case.value(key) {
                let (call, wanted) = (&output.call, case.value(key));
                faults.push(format!(
                    "{call}\n  wanted {key} {wanted}, got {}{}",
                    found[key], output.stderr
                ));
            }
        }
    }
    for (depth, count) in case.perft() {
        let common::Output { call, status, stdout, stderr, .. } =
            run("perft", &[&depth.to_string()]);
        if status != 0 || stdout.split_whitespace().last() != Some(&count.to_string()) {
            faults.push(format!("{call}\n  wanted {count}, got {stdout}{stderr}"));
        }
    }
    faults
}

/// A whole game is replayed from its UCI. Its SAN must then name the same moves.
fn record_fault(case: &Case, game: &Game) -> Result<(), String> {
    let text = |key| case.text(key).unwrap_or_default();
    let (uci, san) = (text("after"), text("san"));
    let replay = Replay::of(game, &Line::new(None, &[&uci])).into_result();
    let plies = json!(replay.map_err(|error| error.to_string())?.plies);
    let plies = plies.as_array().unwrap();
    let words = |text: &str| Vec::from_iter(text.split_whitespace().map(Value::from));
    let last = plies.len() - 1;
    for (key, first, wanted) in [
        ("legal", 0, case.value("counts").as_array().unwrap().clone()),
        ("uci", 1, words(&uci)),
        ("san", 1, words(&san)),
        ("fen", last, vec![case.value("last").clone()]),
        ("result", last, vec![case.value("result").clone()]),
        ("claim", last, vec![case.value("claim").clone()]),
    ] {
        assert_eq!(plies.len() - first, wanted.len());
        if let Some((ply, wanted)) = plies[first..].iter().zip(wanted).find(|(a, b)| a[key] != *b) {
            return Err(format!("wanted {key} {wanted}, got {ply}"));
        }
    }
    if case.value("ambiguous_san").is_null() {
        let end = Line::new(None, &[&san]).play(game).map_err(|error| error.to_string())?.fen();
        return (plies[last]["fen"] == end).then_some(()).ok_or(format!("SAN leads to {end}"));
    }
    Ok(())
}

/// These go through the crate, so that a section is compiled once for all its games.
fn record_faults(cases: &[Case], folder: &Path) -> Vec<String> {
    let name = |case: &Case| (case.text("file").unwrap(), case.text("variant").unwrap());
    let of_section = |cases: &[Case]| {
        let (file, variant) = name(&cases[0]);
        let faults = match Source::file(folder.join(file)).variant(&variant).compile() {
            Ok(game) => cases.iter().filter_map(|case| record_fault(case, &game).err()).collect(),
            Err(error) => vec![error.to_string()],
        };
        faults.into_iter().map(move |fault| format!("{variant}: {fault}"))
    };
    cases.chunk_by(|one, next| name(one) == name(next)).flat_map(of_section).collect()
}

fn conform(file: &Path) {
    let (cases, folder) = (Case::read(file), file.parent().unwrap());
    let faults: Vec<_> = match cases[0].value("counts") {
        Value::Null => cases.iter().flat_map(|case| faults(case, folder)).collect(),
        _ => record_faults(&cases, folder),
    };
    let shown = faults[..faults.len().min(10)].join("\n");
    assert!(faults.is_empty(), "{} faults in {} cases:\n{shown}", faults.len(), cases.len());
}

macro_rules! files {
    ($($name:ident: $file:literal),* $(,)?) => {
        mod sample {$(
            #[test]
            fn $name() {
                super::conform(&crate::common::repository(concat!("tests/data/conformance/", $file)));
            }
        )*}

        mod whole {$(
            #[test]
            #[ignore = "reads ../shared"]
            fn $name() {
                super::conform(&crate::common::shared(concat!("conformance/", $file)));
            }
        )*}
    };
}

files! {
    notation: "notation.jsonl",
    xboard_dialect: "xboard-dialect.jsonl",
    topologies: "topologies.jsonl",
    games: "games.jsonl",
    standard_games: "standard-games.jsonl",
    variants_ini: "variants-ini.jsonl",
    records: "records.jsonl",
    peer_perft: "peer-perft.jsonl",
    endgames: "endgames.jsonl",
}

#[test]
#[ignore = "reads ../shared"]
fn published_diagrams() {
    conform(&common::shared("conformance/diagrams.jsonl"));
}
