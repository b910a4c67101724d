//! The game that is being played.

use betza_runtime::Position;

use super::Searcher;
use super::link::quoted;
use super::shelf::{Entry, Shelf};

/// The mebibytes of the hash table.
pub(super) const USUAL_MEMORY: usize = 16;
pub(super) const MOST_MEMORY: usize = 1024;

pub(super) struct Table {
    pub entry: Entry,
    /// The position; or why there is none, so that no move is given for an earlier one.
    pub position: Result<Position, String>,
    /// Why the game that was last asked for is not this one.
    pub refusal: Option<String>,
    /// Made when it is first needed, since a program may set several options in a row.
    searcher: Option<Searcher>,
    memory: usize,
}

impl Table {
    pub fn new(entry: Entry) -> Table {
        let position = Ok(entry.game.start());
        Table { entry, position, refusal: None, searcher: None, memory: USUAL_MEMORY }
    }

    /// Changes the game. If there is no such game, there is no position until one is chosen.
    pub fn choose(&mut self, shelf: &Shelf, name: &str) -> Result<(), String> {
        let entry = shelf.find(name).inspect_err(|fault| {
            (self.refusal, self.position) = (Some(fault.clone()), Err(fault.clone()));
        })?;
        *self = Table { memory: self.memory, ..Table::new(entry) };
        Ok(())
    }

    pub fn start(&self) -> Result<Position, String> {
        self.refusal.clone().map_or_else(|| Ok(self.entry.game.start()), Err)
    }

    /// Goes back to the start, and forgets all searches.
    pub fn restart(&mut self) {
        self.position = self.start();
        self.searcher.iter_mut().for_each(Searcher::clear);
    }

    pub fn set_memory(&mut self, mebibytes: &str) -> Result<(), String> {
        let wanted: usize = number(mebibytes)?;
        let memory = wanted.clamp(1, MOST_MEMORY);
        if std::mem::replace(&mut self.memory, memory) != memory {
            self.searcher = None;
        }
        Ok(())
    }

    pub fn searcher(&mut self) -> &mut Searcher {
        self.searcher
            .get_or_insert_with(|| Searcher::with_memory(&self.entry.game, self.memory << 20))
    }

    /// The position that a FEN describes.
    pub fn read_fen(&self, fen: &str) -> Result<Position, String> {
        self.start()?.game().position(fen).map_err(|fault| match fen.get(fault.range()) {
            None | Some("") => format!("in the FEN: {fault}"),
            Some(part) => format!("at `{}` in the FEN: {fault}", quoted(part)),
        })
    }
}

pub(super) fn number<T: std::str::FromStr>(text: &str) -> Result<T, String> {
    text.parse().map_err(|_| format!("`{}` is not a number that fits here", quoted(text)))
}
