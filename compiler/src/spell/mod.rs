//! From motions back to strings.
//!
//! A motion is listed as routes, which are reshaped until the dialect has a term for each (`fit`,
//! `lines`), gathered into rows, and written. No string is given out before the dialect's own
//! reader has read it back as the same piece.

mod fit;
mod letters;
mod lines;
mod routes;
mod rows;
mod terms;
mod tidy;
pub(crate) mod trial;
pub(crate) mod words;

use betza_dsl::Diagnostics;
use betza_dsl::notation::{self, STRING_BYTES};
pub(crate) use terms::join;
pub use tidy::canonical;

use self::rows::Row;
use self::terms::Writer;
use crate::analysis::{self, Verdict};
use crate::board::{Board, Glue, Lattice, Vector};
use crate::definition::Moves;
use crate::lower::{self, Dialect};
use crate::motion::Motion;

/// How to write a move of several legs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// With `a`, as in `FyafsF`.
    #[default]
    Short,
    /// In brackets, as in `[F?R]`.
    Brackets,
}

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
    let draft = Target { dialect, lattice, style: Style::Short, room }.draft(motion);
    let mut d = Diagnostics::default();
    let Some(read) = lower::motion(&draft.text, 0, dialect, lattice, &mut d) else {
        let fault =
            d.into_sorted().into_iter().find(|it| it.severity == betza_dsl::Severity::Error);
        let fault = fault.map(|it| match it.labels.first() {
            Some((_, caption)) if it.code == "engine-bug" => {
                format!("{}: {caption}", it.message.replacen("this", "its string", 1))
            }
            _ => it.message,
        });
        return refuse(
            draft.lost.or(fault).unwrap_or_default(),
            readable(draft.terms, dialect, lattice),
        );
    };
    let program = dialect.program();
    let reason = match verdict(motion, &read, board) {
        Some(true) => return Ok(draft.text),
        Some(false) => format!("{program} has no string for all of its moves"),
        None => format!("no string of {program}'s could be proven to have the same moves"),
    };
    refuse(draft.lost.unwrap_or(reason), draft.text)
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
pub(crate) fn as_written(moves: &Moves, dialect: Dialect) -> Option<String> {
    let mut d = Diagnostics::default();
    let plain = notation::plain(&moves.text, 0, &mut d)?.as_str().replace(' ', "");
    let read = lower::motion(&plain, 0, dialect, moves.motion.lattice, &mut d)?;
    (d.iter().next().is_none() && words::same(&read, &moves.motion)).then_some(plain)
}

/// Whether two motions are proven to be one piece on the boards that a dialect's program plays.
pub(crate) fn agree(one: &Motion, other: &Motion, dialect: Dialect) -> bool {
    verdict(one, other, largest_board(dialect).as_ref()) == Some(true)
}

fn largest_board(dialect: Dialect) -> Option<Board> {
    let (files, ranks) = if dialect == Dialect::FairyStockfish { (12, 10) } else { (16, 16) };
    Board::rectangle(files, ranks, Glue::default()).ok()
}

/// Whether two motions are one piece on a board, unless that is undecided.
fn verdict(one: &Motion, other: &Motion, board: Option<&Board>) -> Option<bool> {
    if words::same(one, other) {
        return Some(true);
    } else if !(words::includes_extras(one, other) && words::includes_extras(other, one)) {
        return Some(false);
    }
    let [one, other] =
        [one, other].map(|motion| Moves { motion: motion.clone(), ..Moves::default() });
    match analysis::equiv(&one, &other, board?).ok()? {
        Verdict::Equal => Some(true),
        Verdict::Differ(_) => Some(false),
        Verdict::Undecided => None,
    }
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

/// What a string is being written for.
struct Target {
    dialect: Dialect,
    lattice: Lattice,
    style: Style,
    /// The largest displacement on the board; none if the string must be right on any.
    room: Option<Vector>,
}

/// A string that has not been read back yet.
struct Draft {
    text: String,
    terms: Vec<String>,
    /// The first thing that was left out.
    lost: Option<String>,
}

impl Target {
    fn draft(&self, motion: &Motion) -> Draft {
        let program = self.dialect.program();
        let (rows, mut lost) = self.all_rows(motion);
        let mut writer = Writer::new(self);
        let gatherings = rows::gatherings(rows).into_iter().map(|rows| writer.terms(&rows));
        let mut terms = gatherings
            .min_by_key(|terms| terms.iter().map(String::len).sum::<usize>())
            .unwrap_or_default();
        for extra in writer.extras(motion) {
            let lacks = match self.dialect {
                Dialect::Diagram => false,
                dialect => dialect == Dialect::FairyStockfish || !extra.contains('O'),
            };
            if lacks {
                lost.get_or_insert(format!("{program} has no `{extra}` in its strings"));
            } else {
                terms.push(extra);
            }
        }
        Draft { text: terms::join(terms.clone()), terms, lost }
    }

    fn all_rows(&self, motion: &Motion) -> (Vec<Row>, Option<String>) {
        let (mut routes, complete) =
            routes::routes(motion, self.room.filter(|_| self.dialect != Dialect::Diagram));
        let too_many = || "the piece has too many paths to list in a string".to_owned();
        let mut lost = (!complete).then(too_many);
        if self.dialect == Dialect::FairyStockfish {
            routes.retain(|route| {
                let lack = route.parts.iter().find_map(|part| self.lacks(part));
                lost = lost.take().or(lack.map(|lack| format!("Fairy-Stockfish has no {lack}")));
                lack.is_none()
            });
            let lines = lines::lines(&routes, self.room.unwrap_or(Vector::new(11, 11)));
            return (lines.iter().map(|line| Row::of(line, self.lattice, false)).collect(), lost);
        }
        routes::join_hops(&mut routes);
        let (mut rows, mut parts) = (Vec::new(), 0);
        for route in &routes {
            match self.rows(route) {
                Ok(more) => {
                    parts += more.iter().map(|row| row.legs.len()).sum::<usize>();
                    rows.extend(more);
                }
                Err(reason) => drop(lost.get_or_insert(reason)),
            }
            if parts > routes::PARTS {
                return (rows, Some(too_many()));
            }
        }
        (rows, lost)
    }
}
