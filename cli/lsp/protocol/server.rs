//! The life of a server: messages in, messages out.

use lsp_server::{ErrorCode, Notification, Request, RequestId, Response, ResponseError};
use lsp_types::notification::{self as note, Notification as _};
use lsp_types::request::{self, Request as _};
use lsp_types::{
    Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, Location, LogMessageParams,
    MessageType, PublishDiagnosticsParams,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::client::{self, Client};
use super::documents::{Documents, Findings, Ticket};
use super::frames::Frame;
use super::job::{Found, Job, Report};
use super::requests::{self, refusal};
use super::uris;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Phase {
    #[default]
    New,
    Serving,
    ShutDown,
}

#[derive(Default)]
pub struct Server {
    phase: Phase,
    has_exited: bool,
    client: Client,
    documents: Documents,
    outbox: Vec<Value>,
}

impl Server {
    pub fn receive(&mut self, frame: Frame) {
        let parsed = frame.and_then(|it| serde_json::from_slice(&it).map_err(|it| it.to_string()));
        let mut message: Value = match parsed {
            Ok(message) => message,
            Err(reason) => return self.refuse(None, refusal(ErrorCode::ParseError, reason)),
        };
        if let Some(Value::String(uri)) = message.pointer_mut("/params/textDocument/uri") {
            *uri = uris::escaped(uri);
        }
        let has = |field| message.get(field).is_some();
        let id = message.get("id").and_then(|id| RequestId::deserialize(id).ok());
        let read = match (has("id"), has("method")) {
            // The answer to a request of ours, on which nothing waits.
            (true, false) if has("result") || has("error") => Ok(()),
            (true, _) => serde_json::from_value(message).map(|it| self.answer(it)),
            (false, _) => serde_json::from_value(message).map(|it| self.hear(it)),
        };
        if let Err(error) = read {
            self.refuse(id, refusal(ErrorCode::InvalidRequest, error));
        }
    }

    pub fn exit(&mut self) {
        self.has_exited = true;
    }

    /// Once it has ended, whether it was shut down first.
    pub fn has_exited(&self) -> Option<bool> {
        self.has_exited.then_some(self.phase == Phase::ShutDown)
    }

    /// The messages to send.
    pub fn outbox(&mut self) -> impl Iterator<Item = Value> {
        self.outbox.drain(..)
    }

    /// The checks that should be running.
    pub fn tickets(&self) -> Vec<Ticket> {
        self.documents.tickets()
    }

    pub fn job(&self, ticket: Ticket) -> Job {
        self.documents.job(ticket)
    }

    pub fn report(&mut self, ticket: Ticket, report: Report) {
        let Some(open) = self.documents.waiting(ticket) else { return };
        let (found, is_whole) = match report {
            Report::Imports(imports) => return open.imports = Some(imports),
            Report::Findings { found, is_whole } => (found, is_whole),
        };
        let from = open.uri.clone();
        let findings = found.into_iter().map(|Found { mut diagnostic, related, fixes }| {
            let related = related.into_iter().filter(|_| self.client.relates_places);
            let related = Vec::from_iter(related.filter_map(|(message, origin, range)| {
                let location = Location::new(self.documents.uri(&origin, &from).ok()?, range);
                Some(DiagnosticRelatedInformation { location, message })
            }));
            diagnostic.related_information = Some(related).filter(|it| !it.is_empty());
            (diagnostic, fixes)
        });
        let findings = findings.collect();
        self.publish(ticket, is_whole, |old| *old = findings);
    }

    /// A check has ended. If it is still wanted, the want of findings must not pass for soundness.
    pub fn give_up(&mut self, ticket: Ticket, reason: &str) {
        let warning = Diagnostic {
            severity: Some(DiagnosticSeverity::WARNING),
            source: Some("betza".to_owned()),
            message: format!("the check of this file was not finished: {reason}"),
            ..Diagnostic::default()
        };
        self.publish(ticket, true, |found| found.push((warning, Vec::new())));
    }

    fn publish(&mut self, ticket: Ticket, is_last: bool, change: impl FnOnce(&mut Findings)) {
        let Some(open) = self.documents.waiting(ticket) else { return };
        change(&mut open.findings);
        open.ticket = open.ticket.filter(|_| !is_last);
        let diagnostics = open.findings.iter().map(|(it, _)| it.clone()).collect();
        let params =
            PublishDiagnosticsParams::new(open.uri.clone(), diagnostics, Some(open.version));
        self.notify::<note::PublishDiagnostics>(params);
    }

    fn answer(&mut self, Request { id, method, params }: Request) {
        let response_result = match (self.phase, &*method) {
            (Phase::New, request::Initialize::METHOD) if params["capabilities"].is_object() => {
                (self.phase, self.client) = (Phase::Serving, Client::new(&params["capabilities"]));
                Ok(json!(client::offer()))
            }
            (Phase::New, request::Initialize::METHOD) => {
                Err(refusal(ErrorCode::InvalidParams, "the client's capabilities are missing"))
            }
            (Phase::New, _) => {
                Err(refusal(ErrorCode::ServerNotInitialized, "`initialize` comes first"))
            }
            (Phase::Serving, request::Initialize::METHOD) => {
                Err(refusal(ErrorCode::InvalidRequest, "the server is initialized already"))
            }
            (Phase::Serving, request::Shutdown::METHOD) => {
                (self.phase, self.documents) = (Phase::ShutDown, Documents::default());
                Ok(Value::Null)
            }
            (Phase::Serving, _) => {
                requests::answer(&method, params, &self.client, &mut self.documents)
            }
            (Phase::ShutDown, _) => {
                Err(refusal(ErrorCode::InvalidRequest, "the server is shut down"))
            }
        };
        self.send(Response { id, response_result });
    }

    /// A notification can have no answer, so a fault in one goes to the client's log.
    fn hear(&mut self, Notification { method, params }: Notification) {
        if method == note::Exit::METHOD {
            self.exit();
        } else if self.phase == Phase::Serving
            && let Err(reason) = self.take_note(&method, params)
        {
            let message = betza::printable(&format!("{method}: {reason}"));
            self.notify::<note::LogMessage>(LogMessageParams { typ: MessageType::ERROR, message });
        }
    }

    fn take_note(&mut self, method: &str, params: Value) -> Result<(), String> {
        match method {
            note::Initialized::METHOD if self.client.watches_files => {
                let method = note::DidChangeWatchedFiles::METHOD;
                let options = json!({ "watchers": [{ "globPattern": "**/*.betza" }] });
                let watch =
                    json!({ "id": "imports", "method": method, "registerOptions": options });
                let (method, params) =
                    (request::RegisterCapability::METHOD, json!({ "registrations": [watch] }));
                self.send(Request::new(0.into(), method.to_owned(), params));
            }
            note::DidOpenTextDocument::METHOD => {
                let params: lsp_types::DidOpenTextDocumentParams = read(params)?;
                self.documents.open(params.text_document);
            }
            note::DidChangeTextDocument::METHOD => {
                let params: lsp_types::DidChangeTextDocumentParams = read(params)?;
                let (document, changes) = (params.text_document, params.content_changes);
                self.documents.change(document.uri, document.version, changes)?;
            }
            note::DidCloseTextDocument::METHOD => {
                let uri = read::<lsp_types::DidCloseTextDocumentParams>(params)?.text_document.uri;
                self.documents.close(&uri)?;
                let none = PublishDiagnosticsParams::new(uri, Vec::new(), None);
                self.notify::<note::PublishDiagnostics>(none);
            }
            note::DidChangeWatchedFiles::METHOD => {
                let params: lsp_types::DidChangeWatchedFilesParams = read(params)?;
                params.changes.iter().for_each(|change| self.documents.saved(&change.uri));
            }
            _ => {}
        }
        Ok(())
    }

    /// Where a message has no ID that can be read, JSON-RPC answers to `null`.
    fn refuse(&mut self, id: Option<RequestId>, error: ResponseError) {
        self.send(json!({ "id": id, "error": error }));
    }

    fn notify<N: note::Notification>(&mut self, params: N::Params) {
        self.send(Notification::new(N::METHOD.to_owned(), params));
    }

    fn send(&mut self, message: impl Serialize) {
        let mut message = json!(message);
        message["jsonrpc"] = "2.0".into();
        self.outbox.push(message);
    }
}

fn read<P: DeserializeOwned>(params: Value) -> Result<P, String> {
    serde_json::from_value(params).map_err(|error| error.to_string())
}
