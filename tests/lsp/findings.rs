//! Findings, and their cures.

use serde_json::{Value, json};

use super::client::{Client, GAME, INI, edited, fields, span, uri};
use crate::common::betza_with_input;

fn fixes(client: &mut Client, uri: &str, range: &Value) -> Vec<Value> {
    let params = json!({ "range": range, "context": { "diagnostics": [] } });
    client.about("codeAction", uri, params).as_array().unwrap().clone()
}

#[test]
fn they_are_those_of_a_check() {
    let texts = [
        (GAME, "piece A a = RW\npiece B b = N\nexpect b at a1 reaches 3\n"),
        (INI, "[a:chess]\ncustomPiece1 = n:FyafsF\ncastlin = false\n"),
        ("untitled:diagram", "fils=8 maxPromote=0 king::::e1"),
    ];
    let mut client = Client::new();
    for (uri, text) in texts {
        let printed =
            betza_with_input(&["check", "-", "--format", "json", "--allow", "opening"], text);
        let lines = printed.stdout.lines().map(|line| serde_json::from_str(line).unwrap());
        let checked: Vec<Value> = lines.collect();
        assert!(!checked.is_empty());
        client.open(uri, text);
        for (found, checked) in client.findings(uri, &fields(&checked, "code")).iter().zip(&checked)
        {
            let [a, b, c, d] = ["line", "column", "end_line", "end_column"]
                .map(|field| checked[field].as_u64().unwrap() - 1);
            assert_eq!(span(&found["range"]), format!("{a}:{b}-{c}:{d}"));
            assert_eq!(
                found["message"].as_str().unwrap().lines().next(),
                checked["message"].as_str()
            );
            let severity =
                ["error", "warning", "note"][found["severity"].as_u64().unwrap() as usize - 1];
            assert_eq!(checked["severity"], severity);
        }
    }
}

#[test]
fn a_cure_mends_the_text_whatever_its_line_ends_and_characters() {
    let mut client = Client::new();
    for (before, place) in [("\u{feff}", "0:16-0:20"), ("\u{feff}# é\r\n\r\n", "2:15-2:19")] {
        let text = format!("{before}piece \"😀\" a = rokk\r\n");
        client.open(GAME, &text);
        let found = client.findings(GAME, &["unknown-name"]).remove(0);
        assert_eq!(span(&found["range"]), place);
        let fix = fixes(&mut client, GAME, &found["range"]).remove(0);
        assert_eq!((&fix["kind"], &fix["diagnostics"][0]), (&json!("quickfix"), &found));
        let mended = edited(&text, &fix["edit"]["changes"][GAME][0]);
        assert_eq!(mended, text.replace("rokk", "rook"));

        client.change(GAME, 2, &mended);
        assert!(fixes(&mut client, GAME, &found["range"]).is_empty());
        client.findings(GAME, &[]);
    }
}

#[test]
fn related_places_go_with_them_and_closing_clears_them() {
    let mut client = Client::new();
    client.open(GAME, "piece A a = W\npiece B a = F\n");
    let found = client.findings(GAME, &["defined-twice"]);
    let related = &found[0]["relatedInformation"][0]["location"];
    assert_eq!((related["uri"].as_str(), &*span(&related["range"])), (Some(GAME), "0:0-0:13"));
    client.close(GAME);
    client.findings(GAME, &[]);
}

#[test]
fn those_of_an_imported_file_stand_on_its_name_and_follow_its_buffer() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("é 100%")).unwrap();
    let write =
        |name: &str, text| std::fs::write(folder.path().join("é 100%").join(name), text).unwrap();
    write("middle.betza", "import \"my pieces.betza\"\n");
    write("my pieces.betza", "# Mine\r\npiece A a = rokk\r\n");
    let [game, pieces] = ["game", "my%20pieces"]
        .map(|name| uri(folder.path(), &format!("%C3%A9%20100%25/{name}.betza")));
    let watching = json!({ "didChangeWatchedFiles": { "dynamicRegistration": true } });
    let relating = json!({ "publishDiagnostics": { "relatedInformation": true } });
    let mut client = Client::with(json!({ "workspace": watching, "textDocument": relating }));
    client.next(|message| message["method"] == "client/registerCapability");

    client.open(&game, "piece B b = a\nimport \"middle.betza\"\n");
    let found = client.findings(&game, &["unknown-name"]).remove(0);
    assert_eq!(span(&found["range"]), "1:7-1:21");
    assert!(found["message"].as_str().unwrap().starts_with("in my pieces.betza, line 2: "));
    let place = &found["relatedInformation"][0]["location"];
    assert_eq!((place["uri"].as_str(), &*span(&place["range"])), (Some(&*pieces), "1:12-1:16"));
    assert!(fixes(&mut client, &game, &found["range"]).is_empty());

    // Some clients leave blanks as they are.
    client.open(&pieces.replace("%20", " "), "piece A a = rook\n");
    client.findings(&game, &[]);
    client.close(&pieces);
    client.findings(&game, &["unknown-name"]);

    write("my pieces.betza", "piece A a = W\n");
    let changes = json!({ "changes": [{ "uri": pieces, "type": 2 }] });
    client.notify("workspace/didChangeWatchedFiles", changes);
    client.findings(&game, &[]);
}
