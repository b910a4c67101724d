//! The Language Server Protocol, with no streams, threads or processes. The fuzz target includes
//! this folder, so it names nothing else of the command.

mod client;
mod documents;
mod frames;
mod job;
mod lines;
mod markup;
mod requests;
mod server;
mod uris;

pub use documents::Ticket;
pub use frames::{Frame, read, write};
pub use job::{Job, Report};
pub use server::Server;
