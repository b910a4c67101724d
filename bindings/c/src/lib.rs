//! The C library. cbindgen makes `include/betza.h` of the public items and their comments.
//!
//! Every function trusts its caller in one thing only, which the top of the header states: a
//! pointer that is not NULL points to what its type and its size say. References and boxes stand
//! for pointers where they can, so `unsafe` is needed only for strings and arrays.

// In the header's order.
mod status;

mod guard;

mod game;

mod names;

mod position;

mod play;

mod moves;

mod outcome;

mod arguments;
mod listed;
mod message;
