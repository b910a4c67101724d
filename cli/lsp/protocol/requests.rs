//! The answers to requests about a text.

use betza::editing::{Completion, Document, Kind, Symbol};
use betza::printable;
use lsp_server::{ErrorCode, ResponseError};
use lsp_types::request::{self, Request as _};
use lsp_types::{
    CodeActionKind, CodeActionParams, CompletionItemKind, Position, SymbolKind,
    TextDocumentIdentifier, TextEdit, Uri,
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::client::Client;
use super::documents::{Documents, Open};
use super::lines::{Lines, with_ends_of};
use super::markup;

type Answer<T = Value> = Result<T, ResponseError>;

pub fn refusal(code: ErrorCode, reason: impl ToString) -> ResponseError {
    ResponseError { code: code as i32, message: printable(&reason.to_string()), data: None }
}

fn invalid(reason: impl ToString) -> ResponseError {
    refusal(ErrorCode::InvalidParams, reason)
}

/// A request, with the text that it is about.
struct Asked<'a> {
    params: &'a Value,
    client: &'a Client,
    open: &'a Open,
    document: Document<'a>,
    lines: Lines<'a>,
}

pub fn answer(method: &str, params: Value, client: &Client, documents: &mut Documents) -> Answer {
    let buffers = documents.buffers();
    let asked = || -> Answer<Asked<'_>> {
        let named =
            TextDocumentIdentifier::deserialize(&params["textDocument"]).map_err(invalid)?;
        let open = documents.get(&named.uri).map_err(invalid)?;
        let (document, lines) = (Document::new(&open.text, &buffers), Lines::of(&open.text));
        Ok(Asked { params: &params, client, open, document, lines })
    };
    match method {
        request::HoverRequest::METHOD => asked()?.hover(),
        request::Completion::METHOD => asked()?.completion(),
        request::CodeActionRequest::METHOD => asked()?.fixes(),
        request::DocumentSymbolRequest::METHOD => Ok(asked()?.symbols()),
        request::Formatting::METHOD => Ok(asked()?.formatting()),
        request::GotoDefinition::METHOD => {
            let asked = asked()?;
            let Some(at) = asked.document.definition(asked.cursor()?) else {
                return Ok(Value::Null);
            };
            let uri =
                documents.uri(at.text.origin(), &asked.open.uri.clone()).map_err(|error| {
                    refusal(
                        ErrorCode::RequestFailed,
                        format!("cannot show the definition: {error}"),
                    )
                })?;
            Ok(json!(lsp_types::Location::new(uri, Lines::of(&at.text).range(at.range))))
        }
        _ => Err(refusal(ErrorCode::MethodNotFound, format!("there is no method `{method}`"))),
    }
}

impl Asked<'_> {
    fn cursor(&self) -> Answer<usize> {
        Ok(self.lines.offset(Position::deserialize(&self.params["position"]).map_err(invalid)?))
    }

    fn hover(&self) -> Answer {
        Ok(json!(self.document.hover(self.cursor()?).map(|hover| {
            let contents = markup::content(&hover.blocks, self.client.markup());
            json!({ "contents": contents, "range": self.lines.range(hover.range) })
        })))
    }

    fn completion(&self) -> Answer {
        let offered = self.document.completions(self.cursor()?).unwrap_or_default();
        let range = self.lines.range(offered.range);
        let item = |(rank, Completion { text, kind, detail })| {
            let (label, order) = (printable(&text), format!("{rank:05}"));
            let edit = TextEdit::new(range, text);
            let mut item = json!({ "label": label, "kind": icons(kind).0, "sortText": order, "textEdit": edit });
            if !detail.is_empty() {
                item["detail"] = printable(&detail).into();
            }
            item
        };
        Ok(offered.items.into_iter().enumerate().map(item).collect())
    }

    /// The cures of the findings that the range touches, or that the client names.
    fn fixes(&self) -> Answer {
        let CodeActionParams { range, context, .. } =
            CodeActionParams::deserialize(self.params).map_err(invalid)?;
        let kind = CodeActionKind::QUICKFIX;
        let is_wanted = context.only.is_none_or(|kinds| kinds.contains(&kind));
        let near = self.open.findings.iter().filter(|(found, _)| {
            let mut named = context.diagnostics.iter();
            found.range.start <= range.end && range.start <= found.range.end
                || named.any(|it| (it.range, &it.code) == (found.range, &found.code))
        });
        let fixes = near.flat_map(|(found, fixes)| fixes.iter().map(move |fix| (found, fix)));
        let actions = fixes.filter(|_| is_wanted).map(|(found, (title, edit))| {
            let edit = json!({ "changes": { self.open.uri.as_str(): [edit] } });
            json!({ "title": title, "kind": kind, "diagnostics": [found], "edit": edit })
        });
        Ok(actions.collect())
    }

    fn symbols(&self) -> Value {
        let symbols = self.document.symbols();
        if self.client.nests_symbols {
            return symbols.iter().map(|symbol| self.nested(symbol)).collect();
        }
        let flat = symbols.iter().flat_map(|symbol| {
            let children = symbol.children.iter().map(move |child| (child, Some(symbol)));
            [(symbol, None)].into_iter().chain(children)
        });
        flat.map(|(symbol, parent)| self.listed(symbol, parent, &self.open.uri)).collect()
    }

    fn nested(&self, symbol: &Symbol) -> Value {
        json!({
            "name": printable(&symbol.name),
            "detail": printable(symbol.detail.as_deref().unwrap_or_default()),
            "kind": icons(symbol.kind).1,
            "range": self.lines.range(symbol.range.clone()),
            "selectionRange": self.lines.range(symbol.name_range.clone()),
            "children": Value::from_iter(symbol.children.iter().map(|child| self.nested(child))),
        })
    }

    fn listed(&self, symbol: &Symbol, parent: Option<&Symbol>, uri: &Uri) -> Value {
        json!({
            "name": printable(&symbol.name),
            "kind": icons(symbol.kind).1,
            "location": { "uri": uri, "range": self.lines.range(symbol.range.clone()) },
            "containerName": printable(parent.map_or("", |parent| &parent.name)),
        })
    }

    /// One edit, of the lines from the first that changes to the last, so that a cursor stays put.
    fn formatting(&self) -> Value {
        let (old, Some(new)) = (self.open.text.as_str(), self.document.formatted()) else {
            return Value::Null;
        };
        let start = shared(old.split_inclusive('\n').zip(new.split_inclusive('\n')));
        let [old_rest, new_rest] =
            [old, &new].map(|text| text[start..].split_inclusive('\n').rev());
        let end = shared(old_rest.zip(new_rest));
        let lines = with_ends_of(&self.open.text, &new[start..new.len() - end]);
        let edit = TextEdit::new(self.lines.range(start..old.len() - end), lines);
        json!(Vec::from_iter((old != new).then_some(edit)))
    }
}

/// The bytes of the lines that are the same, up to the first two that differ.
fn shared<'a>(pairs: impl Iterator<Item = (&'a str, &'a str)>) -> usize {
    pairs.take_while(|(old, new)| old == new).map(|(line, _)| line.len()).sum()
}

fn icons(kind: Kind) -> (CompletionItemKind, SymbolKind) {
    match kind {
        Kind::Keyword => (CompletionItemKind::KEYWORD, SymbolKind::KEY),
        Kind::Game => (CompletionItemKind::MODULE, SymbolKind::MODULE),
        Kind::Piece => (CompletionItemKind::CLASS, SymbolKind::CLASS),
        Kind::LibraryPiece => (CompletionItemKind::CONSTANT, SymbolKind::CONSTANT),
        Kind::Group => (CompletionItemKind::ENUM, SymbolKind::ENUM),
        Kind::Zone => (CompletionItemKind::STRUCT, SymbolKind::STRUCT),
        Kind::Condition => (CompletionItemKind::FUNCTION, SymbolKind::FUNCTION),
        Kind::Counter => (CompletionItemKind::VARIABLE, SymbolKind::VARIABLE),
        Kind::Side => (CompletionItemKind::ENUM_MEMBER, SymbolKind::ENUM_MEMBER),
        Kind::Key => (CompletionItemKind::PROPERTY, SymbolKind::PROPERTY),
        Kind::Value => (CompletionItemKind::VALUE, SymbolKind::STRING),
    }
}
