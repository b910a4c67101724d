//! A client that speaks the protocol to the command.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};

use crate::common::command;

/// Only so that a server that hangs fails its test.
const PATIENCE: Duration = Duration::from_secs(60);

pub const GAME: &str = "untitled:game.betza";
pub const INI: &str = "untitled:variants.ini";

pub struct Client {
    pub server: Child,
    messages: Receiver<Value>,
    /// What came while an answer was awaited.
    unread: VecDeque<Value>,
    count: i32,
}

impl Client {
    pub fn uninitialized() -> Client {
        let mut command = command();
        command.args(["lsp", "--stdio"]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut server = command.spawn().unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let (sender, messages) = channel();
        std::thread::spawn(move || {
            let mut header = String::new();
            while output.read_line(&mut header).unwrap() > 0 {
                if let Some(length) = header.strip_suffix("\r\n\r\n") {
                    let length = length.strip_prefix("Content-Length: ").unwrap().parse().unwrap();
                    _ = sender.send(serde_json::from_reader(output.by_ref().take(length)).unwrap());
                    header.clear();
                }
            }
        });
        Client { server, messages, unread: VecDeque::new(), count: 0 }
    }

    pub fn with(capabilities: Value) -> Client {
        let mut client = Client::uninitialized();
        client.result("initialize", json!({ "capabilities": capabilities }));
        client.notify("initialized", json!({}));
        client
    }

    pub fn new() -> Client {
        Client::with(json!({ "textDocument": {
            "hover": { "contentFormat": ["markdown", "plaintext"] },
            "documentSymbol": { "hierarchicalDocumentSymbolSupport": true },
            "publishDiagnostics": { "relatedInformation": true },
        } }))
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, body: &str) {
        self.write(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(&json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string());
    }

    /// The first message that passes a test. The others are kept.
    pub fn next(&mut self, is_it: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(at) = self.unread.iter().position(&is_it) {
                return self.unread.remove(at).unwrap();
            }
            let message = self.messages.recv_timeout(PATIENCE).expect("a message");
            assert_eq!(message["jsonrpc"], "2.0");
            self.unread.push_back(message);
        }
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.count += 1;
        let id = self.count;
        let request = json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params });
        self.send(&request.to_string());
        self.next(|message| message["id"] == id && message.get("method").is_none())
    }

    pub fn result(&mut self, method: &str, params: Value) -> Value {
        let answer = self.request(method, params);
        answer.get("result").unwrap_or_else(|| panic!("{answer}")).clone()
    }

    pub fn open(&mut self, uri: &str, text: &str) {
        let item = json!({ "uri": uri, "languageId": "", "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": item }));
    }

    pub fn change(&mut self, uri: &str, version: i32, text: &str) {
        let document = json!({ "uri": uri, "version": version });
        let params = json!({ "textDocument": document, "contentChanges": [{ "text": text }] });
        self.notify("textDocument/didChange", params);
    }

    pub fn close(&mut self, uri: &str) {
        self.notify("textDocument/didClose", json!({ "textDocument": { "uri": uri } }));
    }

    /// The next findings that are published for a text, with its version.
    pub fn published(&mut self, uri: &str) -> Value {
        self.next(|message| message["params"]["uri"] == uri)["params"].take()
    }

    /// The first findings of a text that have these codes. A slow check tells some sooner.
    pub fn findings(&mut self, uri: &str, wanted: &[&str]) -> Vec<Value> {
        loop {
            let found = self.published(uri)["diagnostics"].as_array().unwrap().clone();
            println!("{found:?}");
            if fields(&found, "code") == wanted {
                return found;
            }
        }
    }

    pub fn about(&mut self, method: &str, uri: &str, mut params: Value) -> Value {
        params["textDocument"] = json!({ "uri": uri });
        self.result(&format!("textDocument/{method}"), params)
    }

    /// Opens a text, and asks at the `|` in it.
    pub fn at(&mut self, method: &str, uri: &str, marked: &str) -> Value {
        let lines = Vec::from_iter(marked.split_once('|').unwrap().0.split('\n'));
        let column = lines.last().unwrap().encode_utf16().count();
        self.open(uri, &marked.replacen('|', "", 1));
        self.about(
            method,
            uri,
            json!({ "position": { "line": lines.len() - 1, "character": column } }),
        )
    }

    pub fn exit_status(&mut self) -> Option<i32> {
        self.server.wait().unwrap().code()
    }
}

/// To wait closes the server's input.
impl Drop for Client {
    fn drop(&mut self) {
        _ = self.server.wait();
    }
}

pub fn fields<'a>(objects: &'a [Value], field: &str) -> Vec<&'a str> {
    objects.iter().map(|object| object[field].as_str().unwrap()).collect()
}

/// A range as `line:column-line:column`.
pub fn span(range: &Value) -> String {
    let end = |name: &str| format!("{}:{}", range[name]["line"], range[name]["character"]);
    format!("{}-{}", end("start"), end("end"))
}

/// The URI of a file whose folder's path needs no escapes.
pub fn uri(folder: &Path, escaped_name: &str) -> String {
    format!("file://{}/{escaped_name}", folder.canonicalize().unwrap().display())
}

/// A text after an edit, as an editor would make it.
pub fn edited(text: &str, edit: &Value) -> String {
    let offset = |end: &str| {
        let at = |name: &str| edit["range"][end][name].as_u64().unwrap() as usize;
        let lines = text.split_inclusive('\n').take(at("line"));
        lines.flat_map(str::encode_utf16).count() + at("character")
    };
    let mut units = Vec::from_iter(text.encode_utf16());
    units.splice(offset("start")..offset("end"), edit["newText"].as_str().unwrap().encode_utf16());
    String::from_utf16(&units).unwrap()
}
