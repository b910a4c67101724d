//! From drawn moves to the shortest string, and back.
//!
//! ```
//! use betza::Notation;
//! use betza::drawing::{Drawing, Stroke, Symmetry};
//!
//! let pawn = Drawing::parse("0,1:move 1,1:capture", "8x8", Symmetry::Mirror).into_result()?;
//! assert_eq!(pawn.spell()?, "fmWfcF");
//!
//! let mut cannon = Notation::new("mRcpR").drawing().into_result()?;
//! cannon.toggle(&Stroke::new(&[[1, 2, 0]]))?;
//! assert_eq!(cannon.spell()?, "NmRcpR");
//! # Ok::<(), betza::Error>(())
//! ```

use betza_analysis::drawing::{self, Fault};
pub use betza_analysis::drawing::{Change, Gait, Mode, Offset, Stroke, Symmetry};
use betza_compiler::board::{Board, Frame};
use betza_compiler::definition::Moves;
use betza_compiler::lower::Dialect;
use betza_compiler::read;
use betza_dsl::Diagnostic;
use betza_runtime::Side;

use crate::answer::{Answer, Error, Reading};
use crate::finding::Texts;
use crate::scene;

/// What findings call the text of the strokes.
const SOURCE: &str = "<offsets>";

/// A piece as strokes on a board, whose kind of cell is all that matters to its string.
#[derive(Clone, Debug)]
pub struct Drawing {
    /// Its moves.
    pub strokes: Vec<Stroke>,
    /// The terms of its string that no strokes can stand for, such as hops, in the default
    /// dialect. They end its string as they are.
    pub kept: Vec<String>,
    board: Board,
}

impl Drawing {
    /// Reads strokes in their short form, with blanks between them. Those that name no symmetry
    /// have the `usual` one. An empty text is a piece with no moves.
    pub fn parse(text: &str, board: &str, usual: Symmetry) -> Answer<Drawing> {
        let mut reading = Reading::default();
        let start = reading.sources.add(SOURCE, text).start;
        let drawing = reading.keep(Board::parse(board)).map(|board| {
            let read =
                drawing::parse(text, start, board.lattice(), usual, &mut reading.diagnostics);
            Drawing { strokes: read, kept: Vec::new(), board }
        });
        reading.finish(SOURCE, drawing, |drawing, _| drawing)
    }

    /// The drawing of a string in the default dialect.
    pub(crate) fn of(moves: &Moves, board: Board) -> Drawing {
        let (strokes, kept) = drawing::split(moves);
        Drawing { strokes, kept, board }
    }

    /// The shortest string that is found, in the default dialect. It has been read back as the
    /// drawn piece.
    ///
    /// # Errors
    /// If a stroke is faulty, if the notation has no term for it, or if a kept term is no term.
    pub fn spell(&self) -> Result<String, Error> {
        let lattice = self.board.lattice();
        let text = drawing::shortest(&self.strokes, &self.kept, lattice)
            .map_err(|fault| error(fault, &self.strokes))?;
        if self.kept.is_empty() {
            return Ok(text);
        }
        let mut reading = Reading::default();
        let Reading { sources, diagnostics } = &mut reading;
        let read = read::piece(sources, &text, Dialect::Diagram, lattice, diagnostics);
        reading.finish(&text, read, |_, _| text.clone()).into_result()
    }

    /// Does what a click does: gives the piece a stroke that it lacks, cuts it down to one that it
    /// has more than, or takes away one that it has just so. The stroke's images follow it.
    ///
    /// # Errors
    /// If a stroke is faulty. The drawing is then as it was.
    pub fn toggle(&mut self, stroke: &Stroke) -> Result<Change, Error> {
        let edited = drawing::toggle(&self.strokes, stroke, self.board.lattice());
        let all = || [&self.strokes[..], std::slice::from_ref(stroke)].concat();
        let change;
        (self.strokes, change) = edited.map_err(|fault| error(fault, &all()))?;
        Ok(change)
    }

    /// Takes away every drawn move to a cell and its images. A slide over one ends before it.
    ///
    /// # Errors
    /// If the offset or a stroke is faulty. The drawing is then as it was.
    pub fn erase(&mut self, cell: Offset, symmetry: Symmetry) -> Result<Change, Error> {
        let edited = drawing::erase(&self.strokes, cell, symmetry, self.board.lattice());
        let change;
        (self.strokes, change) = edited.map_err(|fault| error(fault, &self.strokes))?;
        Ok(change)
    }

    /// One cell of the board as a piece of White's or Black's sees it from another. It takes no
    /// way round a glued edge.
    ///
    /// # Errors
    /// If there is no such cell or side.
    pub fn offset(&self, from: &str, to: &str, side: Side) -> Result<Offset, Error> {
        let place = |name| scene::cell(name, &self.board).map(|cell| self.board.place(cell));
        let frame = match side.index() {
            0 => Frame::IDENTITY,
            1 => self.board.lattice().opposite(),
            other => {
                let fault = Diagnostic::error("bad-scene", format!("there is no side {other}"));
                return Err(Error::unplaced(fault));
            }
        };
        let seen = frame.apply(place(to)? - place(from)?);
        Ok([seen.x, seen.y, seen.z])
    }
}

/// A fault, which points into the short form of the strokes.
fn error(Fault { stroke, reason }: Fault, strokes: &[Stroke]) -> Error {
    let fault = Diagnostic::error("bad-offset", reason);
    let Some(stroke) = stroke.map(|index| strokes[index].to_string()) else {
        return Error::unplaced(fault);
    };
    let mut reading = Reading::default();
    let span = reading.sources.add(SOURCE, &stroke);
    Error::new(fault.at(span), &Texts::new(reading.sources, SOURCE))
}
