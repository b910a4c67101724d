//! A record's tags and moves as they are written, for a caller that plays them itself.

use betza_dsl::record::{self, Item, Record};
use betza_runtime::Game;

use super::file::File;
use super::line::has_numbered_cells;
use crate::answer::{Answer, Error};

/// The first game of a PGN text.
#[derive(Clone, Debug)]
pub struct Transcript(File);

impl Transcript {
    /// # Errors
    /// If the text is too large, or is no text.
    pub fn of(text: &str) -> Result<Transcript, Error> {
        File::stream("<pgn>", &mut text.as_bytes()).map(Transcript)
    }

    /// The names and values of its tags.
    pub fn tags(&self) -> Vec<(String, String)> {
        self.record(false).tags.into_iter().map(|tag| (tag.name, tag.value)).collect()
    }

    /// The moves of its main line. After a fault of form, the answer has both the error and the
    /// moves up to it.
    pub fn moves(&self, game: &Game) -> Answer<Vec<&str>> {
        let Record { items, fault, .. } = self.record(has_numbered_cells(game));
        let (mut moves, mut depth) = (Vec::new(), 0);
        for item in items {
            depth += i32::from(matches!(item, Item::Open(_))) - i32::from(item == Item::Close);
            if let (Item::Move(span), 0) = (item, depth) {
                moves.push(self.0.part(span));
            }
        }
        let findings = fault.map(|fault| Error::new(fault, &self.0.texts).0).unwrap_or_default();
        Answer { value: Some(moves), findings }
    }

    fn record(&self, numbered: bool) -> Record {
        record::records(self.0.text(), numbered).into_iter().next().unwrap_or_default()
    }
}
