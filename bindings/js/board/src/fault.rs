//! Findings on their way to JavaScript.

use betza::finding::{Recourse, Wording};
use betza::{Error, Finding};
use serde::Serialize;
use wasm_bindgen::JsValue;

/// It is thrown as the JSON of its [`report`].
pub struct Fault(Error);

/// What `package/src/board/error.ts` reads.
#[derive(Serialize)]
struct Report {
    message: String,
    findings: Vec<Finding>,
}

/// The functions of ffish.js have none of the options that findings name.
struct NoOptions;

impl Wording for NoOptions {
    fn option(&self, _: &Recourse) -> Option<String> {
        None
    }
}

/// Some findings as JSON, both as data and as the command prints them.
pub fn report(findings: &[Finding]) -> String {
    let findings = Vec::from_iter(findings.iter().map(|it| it.clone().worded(&NoOptions)));
    let message = Vec::from_iter(findings.iter().map(Finding::to_string)).join("\n\n");
    serde_json::to_string(&Report { message, findings }).expect("findings have strings for keys")
}

impl Fault {
    pub fn bad_argument(message: &str) -> Fault {
        Finding::error("bad-argument", message).into()
    }
}

impl<T: Into<Error>> From<T> for Fault {
    fn from(error: T) -> Fault {
        Fault(error.into())
    }
}

impl From<Fault> for JsValue {
    fn from(Fault(error): Fault) -> JsValue {
        report(error.findings()).into()
    }
}
