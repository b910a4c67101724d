//! Findings, as exceptions and warnings.

use betza::finding::{Recourse, Wording};
use betza::{Answer, Error, Finding, LimitError, Severity};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde::Serialize;

/// The package's names for the options that findings name.
struct Arguments;

impl Wording for Arguments {
    fn option(&self, option: &Recourse) -> Option<String> {
        let name = match option {
            Recourse::Variant => "`variant=`",
            Recourse::Lossy => "`lossy=True`",
            Recourse::IgnoreUnplayed => "`ignore_unplayed=True`",
            Recourse::Deal => "`deal=`",
            Recourse::List => "`betza.games()`",
            _ => return None,
        };
        Some(name.to_owned())
    }
}

/// A result of the crate's, on its way to Python.
pub trait Raise<T> {
    /// The value, or a `betza.Error`.
    fn or_raise(self) -> PyResult<T>;
}

impl<T> Raise<T> for Result<T, Error> {
    #[inline]
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| exception("Error", &error))
    }
}

impl<T> Raise<T> for Result<T, LimitError> {
    #[inline]
    fn or_raise(self) -> PyResult<T> {
        self.map_err(Error::from).or_raise()
    }
}

/// Its warnings become Python's.
impl<T> Raise<T> for Answer<T> {
    fn or_raise(self) -> PyResult<T> {
        let warnings = self.findings.iter().filter(|it| it.severity() == Severity::Warning);
        let warnings = Vec::from_iter(warnings.cloned());
        let value = self.into_result().or_raise()?;
        if !warnings.is_empty() {
            call("warn_of", (to_json(&records(&warnings)),))?;
        }
        Ok(value)
    }
}

/// An exception of a class in `betza.findings`.
#[cold]
pub fn exception(class: &str, error: &Error) -> PyErr {
    match call("exception", (class, to_json(&records(error.findings())))) {
        Ok(exception) => Python::attach(|py| PyErr::from_value(exception.into_bound(py))),
        Err(failure) => failure,
    }
}

/// The error for a word that names no dialect or format.
pub fn bad_argument(message: String) -> PyErr {
    PyValueError::new_err(message)
}

/// Each finding as data, and as the command prints it.
pub fn records(findings: &[Finding]) -> Vec<(Finding, String)> {
    let worded = findings.iter().map(|finding| finding.clone().worded(&Arguments));
    worded.map(|finding| (finding.clone(), finding.to_string())).collect()
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("results have only strings for keys")
}

fn call(
    function: &str,
    arguments: impl for<'py> pyo3::call::PyCallArgs<'py>,
) -> PyResult<Py<PyAny>> {
    Python::attach(|py| {
        Ok(py.import("betza.findings")?.call_method1(function, arguments)?.unbind())
    })
}
