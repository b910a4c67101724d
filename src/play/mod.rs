//! Positions by the texts of their moves, their legal moves as data, records of games, and counts
//! of lines of play.

mod bad_move;
mod file;
mod line;
mod moves;
mod movetext;
mod perft;
mod pgn;
mod place;
mod players;
mod replay;
mod standing;
mod suite;
mod transcript;

pub(crate) use self::bad_move::refusal;
pub use self::line::Line;
pub use self::moves::{LegalMove, legal_moves, legal_moves_in, move_texts, move_texts_in};
pub use self::perft::{Branch, Count, Perft};
pub use self::pgn::Pgn;
pub use self::players::{Held, Player, players};
pub(crate) use self::replay::self_played;
pub use self::replay::{Ply, Replay};
pub(crate) use self::standing::score;
pub use self::standing::{Standing, standing};
pub use self::suite::{Suite, Trial};
#[doc(hidden)]
pub use self::transcript::Transcript;
