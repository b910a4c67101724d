//! The legend and the notes below a board.

use super::markup::{moved, written};
use super::pieces::Pieces;
use super::signs::{seam, symbol};
use crate::draw::scenes::cast_note;
use crate::draw::{Figure, Picture, Seam, seams, wrap};

/// The height of a line of the legend, and the width of an average letter.
const LINE: f64 = 26.0;
const LETTER: f64 = 6.9;

/// Markup that grows downward.
struct Caption {
    svg: String,
    width: f64,
    /// The middle of the last line.
    y: f64,
}

/// The caption and its height.
pub(super) fn caption(picture: &Picture, pieces: &mut Pieces, width: f64) -> (String, f64) {
    let mut caption = Caption { svg: String::new(), width, y: 0.0 };
    let mut small =
        |figure: &Figure| format!("<g transform=\"scale(0.54)\">{}</g>", pieces.draw(figure));
    let roles = picture.roles().into_iter().filter_map(|(role, words)| {
        Some((small(picture.figures.iter().find(|figure| figure.role == role)?), words.to_owned()))
    });
    let symbols = picture.legend().into_iter().map(|one| (symbol(one), one.caption()));
    let glued = (0..2).filter(|&pair| picture.seams.iter().any(|seam| seam.pair == pair));
    let glued = glued.filter_map(|pair| {
        let sample = seam(&Seam { line: vec![(-0.22, 0.0), (0.22, 0.0)], pair });
        Some((sample, seams::caption(picture.view.board.as_ref()?, pair)))
    });
    caption.entries(roles.chain(symbols).chain(glued).collect());
    // A list of letters would not explain figures, so each is shown beside its name.
    let cast = cast_note(&picture.cast).filter(|_| !picture.artwork.is_empty());
    for note in &picture.notes {
        match cast.as_ref() == Some(note) {
            true => caption
                .entries(picture.cast.iter().map(|it| (small(&it.0), it.1.clone())).collect()),
            false => caption.note(note),
        }
    }
    let height = if caption.svg.is_empty() { 0.0 } else { caption.y + 8.0 };
    (caption.svg, height)
}

impl Caption {
    /// Drawings with their words, from a new line.
    fn entries(&mut self, entries: Vec<(String, String)>) {
        let mut x = f64::INFINITY;
        for (drawing, words) in entries {
            let room = 44.0 + words.chars().count() as f64 * LETTER;
            if x + room > self.width + 12.0 {
                (x, self.y) = (0.0, self.y + LINE);
            }
            self.svg +=
                &(moved((x + 12.0, self.y), &drawing) + &written((x + 29.0, self.y), &words));
            x += room;
        }
    }

    fn note(&mut self, note: &str) {
        for line in wrap(note, (self.width / LETTER) as usize) {
            self.y += if self.y == 0.0 { LINE } else { LINE * 0.75 };
            self.svg += &written((2.0, self.y), &line);
        }
    }
}
