//! The variants by their names.

use std::sync::Arc;

use betza::compat::fairy;
use betza::library;
use wasm_bindgen::prelude::*;

use crate::fault::{self, Fault};

/// Those that are built in, and those that have been loaded.
#[wasm_bindgen]
#[derive(Default)]
pub struct Variants(fairy::Variants);

#[wasm_bindgen]
impl Variants {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Variants {
        Variants::default()
    }

    pub fn names(&self) -> Vec<String> {
        self.0.names().map(str::to_owned).collect()
    }

    /// The library's games, but for those whose names a variant has taken.
    pub fn games(&self) -> Vec<String> {
        let games = library::games().into_iter().map(|game| game.name);
        games.filter(|&game| self.0.names().all(|name| name != game)).map(str::to_owned).collect()
    }

    /// Adds the games of a text, and gives the report of its warnings.
    pub fn load(&mut self, text: &[u8]) -> Result<String, Fault> {
        let answer = self.0.load(text);
        let report = fault::report(&answer.findings);
        Ok(answer.into_result().map(|()| report)?)
    }

    pub fn start_fen(&mut self, name: &str) -> Result<String, Fault> {
        Ok(self.get(name, false)?.start_fen())
    }

    pub fn captures_to_hand(&mut self, name: &str) -> Result<bool, Fault> {
        Ok(self.get(name, false)?.captures_to_hand())
    }

    pub fn validate(&mut self, fen: &str, name: &str, chess960: bool) -> Result<i32, Fault> {
        Ok(self.get(name, chess960)?.validate(fen) as i32)
    }

    pub(crate) fn get(&mut self, name: &str, chess960: bool) -> Result<Arc<fairy::Variant>, Fault> {
        Ok(self.0.get(name, chess960)?)
    }
}

/// The release of the crate.
#[wasm_bindgen]
pub fn version() -> String {
    env!("CARGO_PKG_VERSION").to_owned()
}
