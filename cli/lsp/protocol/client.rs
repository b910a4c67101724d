//! What the client can take, and what the server offers.

use lsp_types::{
    CodeActionKind, CodeActionOptions, CompletionOptions, InitializeResult, MarkupKind, OneOf,
    ServerCapabilities, ServerInfo, TextDocumentSyncKind, TextDocumentSyncOptions,
};
use serde_json::Value;

#[derive(Default)]
pub struct Client {
    prefers_markdown: bool,
    pub nests_symbols: bool,
    pub relates_places: bool,
    pub watches_files: bool,
}

impl Client {
    /// Only these few are read, so that an oddity in any other cannot refuse a client.
    pub fn new(capabilities: &Value) -> Client {
        let is = |path, value: Value| capabilities.pointer(path) == Some(&value);
        let has = |path| is(path, true.into());
        Client {
            prefers_markdown: is("/textDocument/hover/contentFormat/0", "markdown".into()),
            nests_symbols: has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            relates_places: has("/textDocument/publishDiagnostics/relatedInformation"),
            watches_files: has("/workspace/didChangeWatchedFiles/dynamicRegistration"),
        }
    }

    pub fn markup(&self) -> MarkupKind {
        if self.prefers_markdown { MarkupKind::Markdown } else { MarkupKind::PlainText }
    }
}

pub fn offer() -> InitializeResult {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::FULL),
        ..Default::default()
    };
    let fixes = CodeActionOptions {
        code_action_kinds: Some(vec![CodeActionKind::QUICKFIX]),
        ..Default::default()
    };
    let capabilities = ServerCapabilities {
        text_document_sync: Some(sync.into()),
        hover_provider: Some(true.into()),
        completion_provider: Some(CompletionOptions {
            trigger_characters: Some(vec![":".to_owned()]),
            ..Default::default()
        }),
        definition_provider: Some(OneOf::Left(true)),
        document_symbol_provider: Some(OneOf::Left(true)),
        code_action_provider: Some(fixes.into()),
        document_formatting_provider: Some(OneOf::Left(true)),
        ..Default::default()
    };
    let version = option_env!("CARGO_PKG_VERSION").map(str::to_owned);
    InitializeResult {
        capabilities,
        server_info: Some(ServerInfo { name: "betza".into(), version }),
    }
}
