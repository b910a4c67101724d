//! A picture for the terminal.

use std::collections::BTreeMap;

use betza_compiler::board::Lattice;
use betza_dsl::Gather;

use betza_dsl::text::printable;
use textwrap::core::Fragment;
use textwrap::wrap_algorithms::wrap_first_fit;

use super::colour::COLOURS;
use super::symbols::{Approach, Symbol};
use super::{Figure, Mode, Picture, Role, Spot, seams};
use crate::wrap::wrap;

/// The columns that legends and notes may fill.
const LINE: usize = 78;

/// Colours of the terminal's 256. The board brings its own ground, so that any theme will do.
const SHADES: [u8; 3] = [180, 230, 223];
/// White letters would not show on it, so White has a dark blue.
const SIDES: [u8; COLOURS] = [19, 16, 124, 27, 136, 22, 90, 30, 166, 94, 163];
const NEUTRAL: u8 = 240;
const FAINT: u8 = 244;
const SEAM: u8 = 31;

/// What is written in one spot.
#[derive(Default)]
struct Glyph {
    text: String,
    ink: u8,
    ground: Option<u8>,
}

impl Picture {
    /// The board, a legend and the notes. Without colour it loses nothing but the cells' shades.
    pub fn to_text(&self, colour: bool) -> String {
        let glyphs = self.glyphs(colour);
        let widest = glyphs.values().map(|glyph| glyph.text.chars().count()).max().unwrap_or(0);
        let width =
            widest.max(3) + usize::from(self.lattice == Lattice::Hex || self.has_long_ids());
        let mut lines = Vec::new();
        for (&(row, column), glyph) in &glyphs {
            lines.resize(lines.len().max(row + 1), (String::new(), 0));
            let (line, filled) = &mut lines[row];
            *line += &" ".repeat((column - *filled) * width);
            *line += &glyph.paint(width, colour);
            *filled = column + 1;
        }
        let mut lines: Vec<_> = lines.into_iter().map(|(line, _)| line).collect();
        self.name_rows(&mut lines);
        let below = if self.view.is_bare { Vec::new() } else { self.text_footer(colour) };
        lines.extend((!below.is_empty()).then(String::new).into_iter().chain(below));
        lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
    }

    /// Writes the names of each row's cells beside it, if a layout leaves its files without names.
    fn name_rows(&self, lines: &mut [String]) {
        let last = self.tiles.iter().map(|tile| tile.spot.1).max();
        if self.has_layout && self.labels.iter().all(|label| Some(label.spot.1) <= last) {
            lines.iter_mut().for_each(|line| *line += "  ");
            for tile in &self.tiles {
                lines[tile.spot.1] += &format!(" {:3}", printable(&tile.name));
            }
        }
    }

    /// The glyphs, by row and then column.
    fn glyphs(&self, colour: bool) -> BTreeMap<Spot, Glyph> {
        let symbols = self.symbols();
        let figures: BTreeMap<_, _> =
            self.figures.iter().map(|figure| (figure.cell, figure)).into_map();
        let numbered = self.numbers_sides();
        let mut glyphs = BTreeMap::new();
        for tile in &self.tiles {
            let figure =
                figures.get(&tile.cell).map(|figure| (letters(figure, numbered), ink(figure)));
            let mut glyph = glyph(figure, symbols.get(&tile.cell).copied());
            glyph.ground = Some(SHADES[tile.shade]);
            if colour && self.lattice == Lattice::Hex {
                glyphs.insert(
                    (tile.spot.1 + 1, tile.spot.0),
                    Glyph { ground: glyph.ground, ..Glyph::default() },
                );
            }
            glyphs.insert((tile.spot.1, tile.spot.0), glyph);
        }
        for stitch in &self.stitches {
            glyphs.insert((stitch.spot.1, stitch.spot.0), arrow(stitch.arrow));
        }
        for label in &self.labels {
            let glyph = Glyph { text: printable(&label.text), ink: FAINT, ground: None };
            glyphs.insert((label.spot.1, label.spot.0), glyph);
        }
        glyphs
    }

    /// Whether letter case cannot tell whose a piece is, so that each has its side's number.
    fn numbers_sides(&self) -> bool {
        let is_plain = |id: &str| id == id.to_uppercase() && id != id.to_lowercase();
        let typed = self.figures.iter().filter(|it| !it.id.is_empty() && it.role != Role::Neutral);
        typed.clone().any(|figure| figure.side.index() > 1 || !is_plain(&figure.id))
    }

    fn has_long_ids(&self) -> bool {
        let numbered = usize::from(self.numbers_sides());
        let marks = |figure: &Figure| if figure.role == Role::Neutral { 1 } else { numbered };
        self.figures.iter().any(|figure| figure.id.chars().count() + marks(figure) > 2)
    }

    fn text_footer(&self, colour: bool) -> Vec<String> {
        let roles = self.roles().into_iter().map(|(role, caption)| {
            let figure = self.figures.iter().find(|figure| figure.role == role);
            (
                glyph(figure.map(|figure| (letters(figure, false), ink(figure))), None),
                caption.to_owned(),
            )
        });
        let symbols =
            self.legend().into_iter().map(|symbol| (glyph(None, Some(symbol)), symbol.caption()));
        let seams = (0..2).filter_map(|pair| {
            let stitch = self.stitches.iter().find(|stitch| stitch.pair == pair);
            let is_shown = stitch.is_some() || self.seams.iter().any(|seam| seam.pair == pair);
            let board = self.view.board.as_ref().filter(|_| is_shown)?;
            Some((arrow(stitch.map_or('=', |stitch| stitch.arrow)), seams::caption(board, pair)))
        });
        let entries = roles.chain(symbols).chain(seams).map(|(glyph, caption)| {
            let glyph = Glyph { ground: Some(SHADES[1]), ..glyph };
            Entry {
                text: format!("{} {caption}  ", glyph.paint(3, colour)),
                width: caption.len() + 6,
            }
        });
        let entries: Vec<Entry> = entries.collect();
        let lines =
            wrap_first_fit(&entries, &[LINE as f64]).into_iter().filter(|it| !it.is_empty());
        let legend = lines.map(|line| line.iter().map(|entry| entry.text.as_str()).collect());
        let notes = self.notes.iter().flat_map(|note| wrap(&printable(note), LINE));
        legend.chain(notes).collect()
    }
}

/// A glyph of the legend with its caption. No line breaks within it.
#[derive(Debug)]
struct Entry {
    text: String,
    width: usize,
}

impl Fragment for Entry {
    fn width(&self) -> f64 {
        self.width as f64
    }

    fn whitespace_width(&self) -> f64 {
        0.0
    }

    fn penalty_width(&self) -> f64 {
        0.0
    }
}

impl Glyph {
    fn paint(&self, width: usize, colour: bool) -> String {
        let text = format!("{:^width$}", self.text);
        match (colour, self.ground) {
            (false, _) => text,
            (true, None) => format!("\x1b[38;5;{}m{text}\x1b[0m", self.ink),
            (true, Some(ground)) => format!("\x1b[1;38;5;{};48;5;{ground}m{text}\x1b[0m", self.ink),
        }
    }
}

fn arrow(arrow: char) -> Glyph {
    Glyph { text: arrow.to_string(), ink: SEAM, ground: None }
}

fn ink(figure: &Figure) -> u8 {
    if figure.role == Role::Neutral { NEUTRAL } else { SIDES[figure.colour] }
}

fn letters(figure: &Figure, numbered: bool) -> String {
    let id = printable(&figure.id);
    match figure.role {
        Role::Neutral => format!("#{id}"),
        _ if !id.is_empty() && numbered => format!("{id}{}", figure.side.0 + 1),
        _ if !id.is_empty() && figure.side.0 == 1 => id.to_lowercase(),
        _ if !id.is_empty() => id,
        Role::Mover => "@".to_owned(),
        Role::Friend => "F".to_owned(),
        Role::Royal => "K".to_owned(),
        Role::Passed => "~".to_owned(),
        Role::Foe | Role::Piece => "E".to_owned(),
    }
}

/// A cell with a piece, a symbol, both or neither.
fn glyph(figure: Option<(String, u8)>, symbol: Option<Symbol>) -> Glyph {
    let (text, ink) = match (figure, symbol) {
        (None, None) => (".".to_owned(), FAINT),
        (None, Some(Symbol::Clear)) => ("+".to_owned(), 240),
        (None, Some(Symbol::Victim)) => ("/ /".to_owned(), 160),
        (Some((letters, _)), Some(Symbol::Victim)) => (format!("/{letters}/"), 160),
        (Some(figure), None | Some(Symbol::Clear)) => figure,
        (figure, Some(Symbol::End { approach, mode, initial })) => {
            let (sign, ink) = match mode {
                Mode::Either => ('*', 22),
                Mode::Quiet => ('o', 26),
                Mode::Capture => ('x', 160),
            };
            let (open, close) = match (approach, &figure) {
                (Approach::Leap, _) => ('[', ']'),
                (Approach::Hop, _) => ('(', ')'),
                (Approach::Path, Some(_)) => (sign, sign),
                (Approach::Path, None) => (' ', ' '),
            };
            let middle = figure.map_or(sign.to_string(), |(letters, _)| letters);
            (format!("{open}{middle}{}", if initial { '\'' } else { close }), ink)
        }
    };
    Glyph { text, ink, ground: None }
}
