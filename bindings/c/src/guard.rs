//! The guard that keeps a panic from the caller, and the calls that need none.

use std::ffi::c_char;
use std::panic::{self, AssertUnwindSafe};

use crate::message;
use crate::status::Status;

/// Why this thread's last failed call failed, or "". It lasts until the next one fails.
#[unsafe(no_mangle)]
pub extern "C" fn btz_error_message() -> *const c_char {
    message::last()
}

/// The library's release, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn btz_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Runs the body of a function. Until there is a panic, catching one costs nothing.
#[inline(always)]
pub fn guard(body: impl FnOnce() -> Result<(), Status>) -> Status {
    // A position is all that a panic can leave half changed, and `Position::attempt` marks it.
    match panic::catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => Status::OK,
        Ok(Err(status)) => status,
        Err(payload) => message::of_panic(payload),
    }
}
