//! The end-to-end tests, in one program, so that the reference interpreter is compiled once.

mod common;
mod reference;

mod analysis;
mod api;
mod conformance;
mod drawing;
mod endgames;
mod engine;
mod exports;
mod faults;
mod figures;
mod language;
mod limits;
mod lsp;
mod notation;
mod page;
mod positions;
mod properties;
mod readers;
mod records;
mod released;
