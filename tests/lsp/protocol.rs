//! The server's life, and messages that are malformed or out of turn.

use serde_json::{Value, json};

use super::client::{Client, GAME, span};

fn code(answer: &Value) -> i64 {
    answer["error"]["code"].as_i64().unwrap_or_else(|| panic!("{answer}"))
}

#[test]
fn requests_out_of_turn_are_refused() {
    let mut client = Client::uninitialized();
    assert_eq!(code(&client.request("shutdown", Value::Null)), -32002);
    assert_eq!(code(&client.request("initialize", json!([]))), -32602);
    let offer = client.result("initialize", json!({ "capabilities": {} }));
    assert_eq!(offer["capabilities"]["hoverProvider"], true);
    assert_eq!(code(&client.request("initialize", json!({ "capabilities": {} }))), -32600);
    assert_eq!(client.result("shutdown", Value::Null), Value::Null);
    assert_eq!(code(&client.request("textDocument/hover", json!({}))), -32600);
    client.notify("exit", Value::Null);
    assert_eq!(client.exit_status(), Some(0));
}

#[test]
fn an_end_without_a_shutdown_is_a_failure() {
    let mut told = Client::new();
    told.notify("exit", Value::Null);
    assert_eq!(told.exit_status(), Some(1));
    let mut cut_off = Client::new();
    cut_off.write(b"Content-Length: 999999999999999\r\n\r\n{");
    assert_eq!(cut_off.exit_status(), Some(1));
}

#[test]
fn bad_messages_get_errors_and_the_server_goes_on() {
    let mut client = Client::new();
    let bodies = [
        ("{", -32700, Value::Null),
        ("[]", -32600, Value::Null),
        (r#"{"id":1.5,"method":"shutdown"}"#, -32600, Value::Null),
        (r#"{"id":"a","method":7}"#, -32600, json!("a")),
        (r#"{"id":"b","method":"$/nothing"}"#, -32601, json!("b")),
        (r#"{"id":"c","method":"textDocument/hover","params":3}"#, -32602, json!("c")),
    ];
    for (body, expected, id) in bodies {
        client.send(body);
        let answer = client.next(|_| true);
        assert_eq!((code(&answer), answer.get("id")), (expected, Some(&id)), "{body}");
    }
    for bytes in [&b"Content-Length: 2\r\n\r\n\xff\xfe"[..], b"Content-Length: many\r\n\r\n{}"] {
        client.write(bytes);
        assert_eq!(code(&client.next(|_| true)), -32700);
    }
    client.notify("$/cancelRequest", json!({ "id": 1 }));
    client.change(GAME, 2, "");
    let logged = client.next(|_| true);
    assert!(logged["params"]["message"].as_str().unwrap().ends_with("is not open"), "{logged}");
    let unopened = json!({ "textDocument": { "uri": GAME } });
    assert_eq!(code(&client.request("textDocument/formatting", unopened)), -32602);
    assert!(client.at("hover", GAME, "piece A a = |W").is_object());
}

#[test]
fn a_change_may_be_of_a_range() {
    let mut client = Client::new();
    client.open(GAME, "# 😀\r\npiece \"😀\" a = W\r\n");
    let at = |character: u32| json!({ "line": 1, "character": character });
    let change = json!({ "range": { "start": at(15), "end": at(99) }, "text": "rokk" });
    let document = json!({ "uri": GAME, "version": 2 });
    let params = json!({ "textDocument": document, "contentChanges": [change] });
    client.notify("textDocument/didChange", params);
    assert_eq!(span(&client.findings(GAME, &["unknown-name"])[0]["range"]), "1:15-1:19");
}
