//! The checks of pointers and numbers, and the way back for results.

use std::ffi::{CStr, c_char, c_int};
use std::mem::MaybeUninit;
use std::slice;

use crate::message::fail;
use crate::status::Status;

#[inline(always)]
pub fn required<T>(pointer: Option<T>, name: &str) -> Result<T, Status> {
    pointer.ok_or_else(|| null(name))
}

#[cold]
#[inline(never)]
fn null(name: &str) -> Status {
    fail(Status::BAD_ARGUMENT, format_args!("`{name}` is NULL"))
}

#[inline(always)]
pub fn store<T>(place: Option<&mut MaybeUninit<T>>, name: &str, value: T) -> Result<(), Status> {
    required(place, name)?.write(value);
    Ok(())
}

/// Stores a new object, or NULL if it cannot be made.
pub fn create<T>(
    place: Option<&mut MaybeUninit<Option<Box<T>>>>,
    name: &str,
    make: impl FnOnce() -> Result<T, Status>,
) -> Result<(), Status> {
    let place = required(place, name)?.write(None);
    *place = Some(Box::new(make()?));
    Ok(())
}

/// One of a game's cells, sides or types, by its number.
pub fn pick<T>(
    mut all: impl ExactSizeIterator<Item = T>,
    name: &str,
    number: c_int,
) -> Result<T, Status> {
    let count = all.len();
    usize::try_from(number).ok().and_then(|index| all.nth(index)).ok_or_else(|| {
        fail(
            Status::BAD_ARGUMENT,
            format_args!("there is no {name} {number}: the game has {count}"),
        )
    })
}

/// # Safety
/// The pointer is NULL, or a string that ends in NUL and outlives the result.
pub unsafe fn optional_text<'a>(
    text: *const c_char,
    name: &str,
) -> Result<Option<&'a str>, Status> {
    // SAFETY: It is not NULL, and the caller vouches for the rest.
    let text = (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_str());
    text.transpose().map_err(|_| fail(Status::BAD_ARGUMENT, format_args!("`{name}` is not UTF-8")))
}

/// # Safety
/// As for [`optional_text`].
pub unsafe fn required_text<'a>(text: *const c_char, name: &str) -> Result<&'a str, Status> {
    // SAFETY: The caller's promise is the same.
    required(unsafe { optional_text(text, name) }?, name)
}

/// The caller's array, and the place for the length of what goes in it.
pub struct Buffer<'a, T> {
    room: &'a mut [MaybeUninit<T>],
    length: Option<&'a mut MaybeUninit<usize>>,
}

impl<'a, T> Buffer<'a, T> {
    /// # Safety
    /// `start` is NULL, or has room for `capacity` items for as long as the buffer lives.
    #[inline(always)]
    pub unsafe fn new(
        start: *mut T,
        capacity: usize,
        length: Option<&'a mut MaybeUninit<usize>>,
    ) -> Result<Buffer<'a, T>, Status> {
        if capacity > isize::MAX as usize / size_of::<T>() {
            return Err(fail(Status::BAD_ARGUMENT, "`capacity` is more than any array has"));
        }
        let room = match capacity {
            0 => &mut [],
            _ if start.is_null() => return Err(null("buffer")),
            // SAFETY: The caller vouches for the room, and nothing in it is read.
            _ => unsafe { slice::from_raw_parts_mut(start.cast(), capacity) },
        };
        Ok(Buffer { room, length })
    }

    /// Stores all the items or none, and in either case their number.
    #[inline(always)]
    pub fn fill(self, items: impl ExactSizeIterator<Item = T>) -> Result<(), Status> {
        store(self.length, "count", items.len())?;
        write(self.room, items.len(), items)
    }
}

impl Buffer<'_, c_char> {
    /// Stores a text and a NUL, or else an empty string. Its length need not be asked for.
    pub fn fill_text(self, text: &str) -> Result<(), Status> {
        if let Some(length) = self.length {
            length.write(text.len());
        }
        if let Some(first) = self.room.first_mut() {
            first.write(0);
        }
        write(self.room, text.len() + 1, text.bytes().chain([0]).map(|byte| byte as c_char))
    }
}

#[inline(always)]
fn write<T>(
    room: &mut [MaybeUninit<T>],
    needed: usize,
    items: impl Iterator<Item = T>,
) -> Result<(), Status> {
    let capacity = room.len();
    let room = room.get_mut(..needed).ok_or_else(|| short(capacity, needed))?;
    for (place, item) in room.iter_mut().zip(items) {
        place.write(item);
    }
    Ok(())
}

#[cold]
fn short(capacity: usize, needed: usize) -> Status {
    fail(Status::SHORT_BUFFER, format_args!("`capacity` is {capacity}, and must be {needed}"))
}
