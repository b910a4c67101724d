//! Definitions, symbols and formatting.

use std::path::Path;

use serde_json::{Value, json};

use super::client::{Client, GAME, INI, edited, fields, span, uri};
use crate::common::{betza_with_input, read};

/// The file of a location, and its line.
fn line_at(location: &Value) -> (String, String) {
    let path = location["uri"].as_str().unwrap().strip_prefix("file://").unwrap();
    let number = location["range"]["start"]["line"].as_u64().unwrap() as usize;
    (path.to_owned(), read(path).lines().nth(number).unwrap().to_owned())
}

#[test]
fn a_name_leads_to_its_definition_in_any_file() {
    let folder = tempfile::tempdir().unwrap();
    let base = "# Base\ngame base\nzone camp = rank 1\npiece H hero = K\n";
    std::fs::write(folder.path().join("a base.betza"), base).unwrap();
    let [game, base] = ["game.betza", "a%20base.betza"].map(|name| uri(folder.path(), name));
    let head = "game g extends \"a base.betza\"\ngroup camp = H\n";
    let cases = [
        (format!("{head}confine |H to camp"), &base, "3:8-3:12"),
        (format!("{head}confine camp to ca|mp"), &base, "2:5-2:9"),
        (format!("{head}confine ca|mp to"), &game, "1:6-1:10"),
        (head.replace("a base", "a |base"), &base, "1:5-1:9"),
    ];
    let mut client = Client::new();
    for (marked, file, place) in cases {
        let found = client.at("definition", &game, &marked);
        assert_eq!(
            (found["uri"].as_str(), &*span(&found["range"])),
            (Some(&**file), place),
            "{marked}"
        );
    }
    assert_eq!(client.at("definition", GAME, &format!("{head}royal he|ro")), Value::Null);
    let parent = client.at("definition", INI, "[a:chess]\n[b:chess]\n[c:|b]");
    assert_eq!((parent["uri"].as_str(), &*span(&parent["range"])), (Some(INI), "1:1-1:2"));
}

#[test]
fn what_is_built_in_opens_as_a_copy_that_lasts_as_long_as_the_server() {
    let cases = [
        (GAME, "game g extends che|ss", "game chess"),
        (GAME, "piece A a = ca|mel", "piece camel"),
        (INI, "[a:sho|gi]", "[shogi"),
    ];
    let (mut client, mut copies) = (Client::new(), Vec::new());
    for (uri, marked, beginning) in cases {
        let (copy, line) = line_at(&client.at("definition", uri, marked));
        assert!(line.starts_with(beginning), "{line}");
        assert!(Path::new(&copy).metadata().unwrap().permissions().readonly());
        copies.push(copy);
    }
    drop(client);
    assert!(!copies.iter().any(|copy| Path::new(copy).exists()));
}

#[test]
fn symbols_are_listed_or_nested_as_the_client_likes() {
    let mut client = Client::new();
    client.open(GAME, "game g\nzone camp = a1\npiece H hero = [\ngroup all = H\n");
    let symbols = client.about("documentSymbol", GAME, json!({}));
    assert_eq!(fields(symbols.as_array().unwrap(), "name"), ["g", "camp", "hero", "all"]);
    assert_eq!(
        [&symbols[2]["range"], &symbols[2]["selectionRange"]].map(span),
        ["2:0-2:16", "2:8-2:12"]
    );

    let ini = "[a:chess]\nmaxRank = 8\ncustomPiece1 = w:WA\n\n[b:a]\n";
    client.open(INI, ini);
    let nested = client.about("documentSymbol", INI, json!({}));
    assert_eq!(fields(nested[0]["children"].as_array().unwrap(), "detail"), ["w:WA"]);
    assert_eq!(span(&nested[0]["range"]), "0:0-2:19");
    let mut plain = Client::with(json!({}));
    plain.open(INI, ini);
    let listed = plain.about("documentSymbol", INI, json!({}));
    assert_eq!(fields(listed.as_array().unwrap(), "containerName"), ["", "a", ""]);
}

#[test]
fn formatting_is_that_of_fmt_and_leaves_faulty_text_alone() {
    let mut client = Client::new();
    let mut edits = |uri, text: &str| {
        client.open(uri, text);
        client.about(
            "formatting",
            uri,
            json!({ "options": { "tabSize": 8, "insertSpaces": true } }),
        )
    };
    for text in
        ["# 😀\nPIECE  A a=W # é\npiece B bee = rokk\n\n\nroyal A\n", "game  g", "game g\n\n"]
    {
        let formatted = betza_with_input(&["fmt", "-"], text).success();
        assert_eq!(edited(text, &edits(GAME, text)[0]), formatted);
        assert_eq!(edits(GAME, &formatted), json!([]));
    }
    let dos = "\u{feff}game  g\r\nroyal  K\r\n";
    assert_eq!(edited(dos, &edits(GAME, dos)[0]), "\u{feff}game g\r\nroyal K\r\n");
    assert_eq!(edits(GAME, "game  g\npromote  to\nroyal K\n"), Value::Null);
    assert_eq!(edits(INI, "[a:chess]\ncastling  =  false\n"), Value::Null);
}
