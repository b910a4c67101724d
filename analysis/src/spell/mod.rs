//! From motions back to strings.
//!
//! A motion is listed as routes, which are reshaped until the dialect has a term for each (`fit`,
//! `lines`), gathered into rows, and written. No string is given out before the dialect's own
//! reader has read it back as the same piece.

mod fit;
pub(crate) mod letters;
mod lines;
mod proof;
mod proposal;
mod repeat;
mod reshape;
pub(crate) mod routes;
mod rows;
mod target;
mod terms;
mod tidy;
pub(crate) mod trial;
pub(crate) mod words;

use betza_compiler::board::{Board, Lattice};
use betza_compiler::definition::Moves;
use betza_compiler::lower::{self, Dialect};
use betza_compiler::motion::Motion;
use betza_dsl::notation::{self, STRING_BYTES};
use betza_dsl::{Diagnostics, Severity};
pub(crate) use proof::{agree, bare, is_proven};
pub(crate) use terms::{ATOM_ORDER, join};
pub use tidy::canonical;

use self::proof::{difference, largest_board, same_words};
use self::proposal::TOO_MANY;
pub use self::target::Style;
use self::target::Target;

/// Why a dialect has no string for a motion.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unspellable {
    /// What the dialect cannot say, in lower case unless it starts with a name.
    pub reason: String,
    /// A string for the moves that it can.
    pub nearest: String,
}

/// A string that a dialect reads as exactly this motion on a board or, without one, on the largest
/// rectangle that its program plays.
pub fn write(
    motion: &Motion,
    dialect: Dialect,
    board: Option<&Board>,
) -> Result<String, Unspellable> {
    let lattice = motion.lattice;
    let refuse = |reason, nearest| Err(Unspellable { reason, nearest });
    if dialect != Dialect::Diagram && lattice != Lattice::Square {
        return refuse(format!("{} knows square boards only", dialect.program()), String::new());
    }
    let largest = board.is_none().then(|| largest_board(dialect)).flatten();
    let board = board.or(largest.as_ref()).filter(|board| board.lattice() == lattice);
    // Round a glued edge a path may be longer than the board.
    let room = board
        .filter(|board| board.is_flat() && lattice == Lattice::Square)
        .map(|board| board.bounds().1 - board.bounds().0);
    let proposal =
        Target { dialect, lattice, style: Style::Short, room, most_parts: routes::PARTS }
            .propose(motion);
    let mut d = Diagnostics::default();
    let Some(read) = lower::motion(&proposal.text, 0, dialect, lattice, &mut d) else {
        return refuse(
            proposal.lost.unwrap_or_else(|| first_error(d)),
            readable(proposal.terms, dialect, lattice),
        );
    };
    let difference = if proposal.endless {
        Some(TOO_MANY.to_owned())
    } else {
        difference(motion, &read, dialect, board)
    };
    match difference {
        None => Ok(proposal.text),
        Some(reason) => refuse(proposal.lost.unwrap_or(reason), proposal.text),
    }
}

/// As [`write`], but a piece that has no string of ours keeps its own, if the dialect reads that
/// the same way. Repetitions such as `(a)N` need this.
pub fn restate(
    moves: &Moves,
    dialect: Dialect,
    board: Option<&Board>,
) -> Result<String, Unspellable> {
    write(&moves.motion, dialect, board)
        .or_else(|refusal| as_written(moves, dialect).ok_or(refusal))
}

/// A piece's own string, if a dialect reads all of it, and as the same piece.
pub fn as_written(moves: &Moves, dialect: Dialect) -> Option<String> {
    let mut d = Diagnostics::default();
    let plain = notation::plain(&moves.text, 0, &mut d)?.as_str().replace(' ', "");
    let read = lower::motion(&plain, 0, dialect, moves.motion.lattice, &mut d)?;
    (d.iter().next().is_none() && same_words(&read, &moves.motion)).then_some(plain)
}

/// The string that [`write`] would try with no board, if that is quickly found and lacks no moves.
pub(crate) fn guess(motion: &Motion, dialect: Dialect) -> Option<String> {
    let (lattice, room) = (motion.lattice, largest_board(dialect).map(|board| board.bounds().1));
    let target =
        Target { dialect, lattice, style: Style::Short, room, most_parts: routes::FEW_PARTS };
    let proposal = target.propose(motion);
    proposal.lost.is_none().then_some(proposal.text)
}

fn first_error(d: Diagnostics) -> String {
    let error = d.into_sorted().into_iter().find(|it| it.severity == Severity::Error);
    error.map_or(String::new(), |error| match error.labels.first() {
        Some((_, bug)) if error.code == "engine-bug" => {
            format!("its string would meet a bug of XBoard's: {bug}")
        }
        _ => error.message,
    })
}

/// The terms that the dialect reads without an error, as far as they fit into a string.
fn readable(mut terms: Vec<String>, dialect: Dialect, lattice: Lattice) -> String {
    let mut length = 0;
    terms.retain(|term| {
        length += term.len() + 1;
        length <= STRING_BYTES
            && lower::motion(term, 0, dialect, lattice, &mut Diagnostics::default()).is_some()
    });
    terms::join(terms)
}
