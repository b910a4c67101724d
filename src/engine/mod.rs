//! An opponent for any game: a search, and an engine that speaks UCI and XBoard's protocol.
//!
//! ```
//! use betza::engine::{Limits, Score, Searcher};
//!
//! let chess = betza::Source::built_in("chess").compile()?;
//! let position = chess.position("6k1/5ppp/8/8/8/8/8/R3K3 w")?;
//! let found = Searcher::new(&chess).search(&position, &Limits::depth(4))?;
//! assert_eq!(found.line[0].display(&chess).to_string(), "a1-a8");
//! assert_eq!(found.score, Score::Win(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clock;
mod link;
mod shelf;
mod table;
mod think;
mod uci;
mod xboard;

pub use betza_lab::search::{Found, Limits, Score, Searcher};

use self::link::Inbox;
pub use self::link::{Input, Link};
use self::shelf::{Entry, Shelf};
use self::table::Table;
use crate::{Answer, Source};

/// An engine, with the games that it offers.
pub struct Engine {
    shelf: Shelf,
    first: Entry,
}

impl Engine {
    /// An engine for one game.
    pub fn of(source: &Source) -> Answer<Engine> {
        Entry::read(source).map(|first| Engine { shelf: Shelf::One(first.clone().into()), first })
    }

    /// An engine that plays chess, and any other built-in game on request.
    pub fn of_library() -> Engine {
        let first = Shelf::Library.find(shelf::USUAL).expect("the usual game is built in");
        Engine { shelf: Shelf::Library, first }
    }

    /// Obeys commands until `quit` or their end. It speaks UCI, but after `xboard` or `protover`
    /// XBoard's protocol. A faulty command is answered with an error, and the next is read.
    pub fn serve(&self, link: &mut dyn Link) {
        let (mut inbox, mut table) = (Inbox::new(link), Table::new(self.first.clone()));
        uci::serve(&self.shelf, &mut table, &mut inbox);
        xboard::serve(&self.shelf, &mut table, &mut inbox);
    }
}
