//! The message of each thread's last failure.

use std::any::Any;
use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;

use betza::finding::{Recourse, Wording};
use betza::{Error, LimitError};

use crate::status::Status;

thread_local! {
    // It is gone by the time that `atexit` handlers run, so each use is a `try_with`.
    static LAST: RefCell<CString> = RefCell::default();
}

pub fn last() -> *const c_char {
    LAST.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// Keeps a message, and gives its status back.
#[cold]
#[inline(never)]
pub fn fail(status: Status, message: impl Display) -> Status {
    _ = LAST.try_with(|last| last.replace(c_string(&message.to_string())));
    status
}

/// The same for findings, as the command prints them.
#[cold]
pub fn of_error(status: Status, error: &Error) -> Status {
    let worded = error.findings().iter().map(|finding| finding.clone().worded(&C).to_string());
    fail(status, Vec::from_iter(worded).join("\n\n"))
}

#[cold]
pub fn of_limit(limit: LimitError) -> Status {
    of_error(Status::PAST_LIMIT, &limit.into())
}

#[cold]
pub fn of_panic(payload: Box<dyn Any + Send>) -> Status {
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    let cause = formatted.or(payload.downcast_ref().copied()).unwrap_or("a panic");
    fail(Status::INTERNAL_ERROR, format_args!("a bug in betza: {cause}"))
}

/// A NUL would cut the text short, and a file may put one in a name.
pub fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

struct C;

impl Wording for C {
    fn option(&self, option: &Recourse) -> Option<String> {
        match option {
            Recourse::Variant => Some("the argument `variant`".to_owned()),
            Recourse::IgnoreUnplayed => Some("the flag `BTZ_IGNORE_UNPLAYED`".to_owned()),
            _ => None,
        }
    }
}
