//! The language server's own handling of messages, with its checks run in place.

#[path = "../../cli/lsp/protocol/mod.rs"]
#[expect(unused_imports, reason = "only the command passes jobs between processes")]
mod protocol;

use betza::editing::Depth;
use betza::finding::{Recourse, Wording};
use serde_json::{Value, json};

use self::protocol::Server;

/// What marks a cursor in a text, and how many are heeded.
const CURSOR: char = '|';
const CURSORS: usize = 8;

/// A byte that picks what the rest is: a `.betza` text or a variants.ini, in which all is asked at
/// each cursor; a message on each line; or a stream with its headers.
pub fn lsp(bytes: &[u8]) {
    let Some((&choice, mut rest)) = bytes.split_first() else { return };
    let mut server = Server::default();
    match choice % 4 {
        0 => edit(&mut server, "untitled:fuzz.betza", &String::from_utf8_lossy(rest)),
        1 => edit(&mut server, "untitled:variants.ini", &String::from_utf8_lossy(rest)),
        2 => {
            rest.split(|&byte| byte == b'\n').for_each(|it| drop(send(&mut server, Ok(it.into()))))
        }
        _ => {
            while let Ok(Some(frame)) = protocol::read(&mut rest) {
                send(&mut server, frame);
            }
        }
    }
}

fn edit(server: &mut Server, uri: &str, marked: &str) {
    let mut ask = |method: &str, mut params: Value, is_request: bool| {
        params["textDocument"]["uri"] = uri.into();
        let mut message = json!({ "method": method, "params": params });
        if is_request {
            message["id"] = 1.into();
        }
        let answers = send(server, Ok(message.to_string().into()));
        assert!(!is_request || answers[0].get("result").is_some(), "{answers:?}");
    };
    let hover = json!({ "hover": { "contentFormat": ["markdown"] } });
    ask("initialize", json!({ "capabilities": { "textDocument": hover } }), true);
    let item = json!({ "languageId": "", "version": 1, "text": marked.replace(CURSOR, "") });
    ask("textDocument/didOpen", json!({ "textDocument": item }), false);
    for (at, _) in marked.match_indices(CURSOR).take(CURSORS) {
        let lines = Vec::from_iter(marked[..at].split('\n'));
        let column = lines[lines.len() - 1].replace(CURSOR, "").encode_utf16().count();
        let position = json!({ "line": lines.len() - 1, "character": column });
        let range = json!({ "start": position, "end": position });
        let params =
            json!({ "position": position, "range": range, "context": { "diagnostics": [] } });
        for method in ["hover", "completion", "definition", "codeAction"] {
            ask(&format!("textDocument/{method}"), params.clone(), true);
        }
    }
    ask("textDocument/documentSymbol", json!({}), true);
    ask("textDocument/formatting", json!({}), true);
}

struct NoOptions;

impl Wording for NoOptions {
    fn option(&self, _: &Recourse) -> Option<String> {
        None
    }
}

/// What the server says to a message. Texts are only read, since other targets run whole checks.
fn send(server: &mut Server, frame: protocol::Frame) -> Vec<Value> {
    if server.has_exited().is_none() {
        server.receive(frame);
    }
    for ticket in server.tickets() {
        server.job(ticket).run(&[Depth::Quick], &NoOptions, &mut |it| server.report(ticket, it));
        server.give_up(ticket, "it was only read");
    }
    let answers = Vec::from_iter(server.outbox());
    for answer in &answers {
        let mut written = Vec::new();
        protocol::write(answer, &mut written).unwrap();
        let body = protocol::read(&mut &written[..]).unwrap().unwrap().unwrap();
        assert_eq!(&serde_json::from_slice::<Value>(&body).unwrap(), answer);
    }
    answers
}
