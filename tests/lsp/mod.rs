//! `betza lsp`, as an editor sees it.

mod client;
mod completion;
mod damaged;
mod findings;
mod hover;
mod neovim;
mod places;
mod protocol;
mod slow;
