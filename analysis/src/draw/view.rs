//! Other views of a picture: turned, cropped, bare, or in letters.

use betza_compiler::board::{Board, Lattice, Vector};
use betza_dsl::{Diagnostic, Span};
use betza_runtime::Cell;

use super::{Picture, View, plan};

impl Picture {
    /// As the player opposite sees it. The pieces stay upright.
    #[must_use]
    pub fn flipped(mut self) -> Picture {
        self.view.is_flipped ^= true;
        let cells = Vec::from_iter(self.tiles.iter().map(|tile| tile.cell));
        self.planned(&cells)
    }

    /// Only the cells of a range such as `a1..d4`. An error points into that text.
    pub fn cropped(self, range: &str) -> Result<Picture, Diagnostic> {
        let whole = Span::new(0, range.len());
        let fault = |message: String, span| Diagnostic::error("bad-crop", message).at(span);
        let mut cells = Vec::new();
        if let Some(board) = &self.view.board {
            let ends = [board.cells().next(), board.cells().next_back()];
            let [low, high] = ends.map(|cell| board.name(cell.unwrap_or_default()));
            let note = format!("a range names two opposite corners, as `{low}..{high}` does");
            let Some((first, last)) = range.split_once("..") else {
                return Err(
                    fault(format!("`{range}` is not a range of cells"), whole).with_note(note)
                );
            };
            let corner = |name: &str, start| {
                board.cell(name.trim()).ok_or_else(|| {
                    let message = match name.trim() {
                        "" => "this range lacks a corner".to_owned(),
                        name => format!("`{name}` is not a cell of the board"),
                    };
                    fault(message, Span::at(start, 0..name.len())).with_note(note.clone())
                })
            };
            let corners = [corner(first, 0)?, corner(last, first.len() + 2)?];
            cells.extend(self.tiles.iter().map(|tile| tile.cell));
            cells.retain(|&cell| is_between(board, corners, cell));
        }
        match cells.is_empty() {
            true => Err(fault(format!("the picture shows no cell of `{range}`"), whole)),
            false => Ok(self.planned(&cells)),
        }
    }

    /// The board alone, with no legend and no notes.
    #[must_use]
    pub fn without_caption(self) -> Picture {
        Picture { notes: Vec::new(), view: View { is_bare: true, ..self.view }, ..self }
    }

    /// With each piece as its ID on a disc, and a piece by itself as a star.
    #[must_use]
    pub fn with_letters(mut self) -> Picture {
        self.artwork.clear();
        self
    }

    /// The same things, on these cells.
    fn planned(self, cells: &[Cell]) -> Picture {
        let Some(board) = &self.view.board else { return self };
        let Picture { size, tiles, labels, seams, stitches, .. } =
            plan::laid_out(board, cells, &self.view);
        Picture { size, tiles, labels, seams, stitches, ..self }
    }
}

/// Whether a cell lies on a shortest way between two others, as those of a zone's range do.
fn is_between(board: &Board, corners: [Cell; 2], cell: Cell) -> bool {
    let axes = |cell| {
        let Vector { x, y, z } = board.place(cell);
        [x, y, if board.lattice() == Lattice::Hex { x + y } else { z }]
    };
    let ([one, other], own) = (corners.map(axes), axes(cell));
    (0..3).all(|axis| (own[axis] - one[axis]) * (own[axis] - other[axis]) <= 0)
}
