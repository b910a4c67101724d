//! The short form of a stroke, such as `1,2`, `0,1..4:move` or `1,1/1,2..:mirror`.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use betza_compiler::board::Lattice;
use betza_dsl::{Diagnostic, Diagnostics, Span, closest};

use super::stroke::{self, Gait, Mode, Offset, Stroke, Symmetry};

const SYMMETRIES: [(&str, Symmetry); 5] = [
    ("all", Symmetry::All),
    ("mirror", Symmetry::Mirror),
    ("axes", Symmetry::Axes),
    ("rotate", Symmetry::Rotate),
    ("none", Symmetry::None),
];
const OTHER_WORDS: [&str; 4] = ["lame", "move", "capture", "first"];

/// The strokes of a text that has blanks between them.
pub fn parse(
    text: &str,
    offset: usize,
    lattice: Lattice,
    usual: Symmetry,
    d: &mut Diagnostics,
) -> Vec<Stroke> {
    let reader = Reader { text, offset, lattice };
    let mut strokes = Vec::new();
    for word in text.split_whitespace() {
        match reader.stroke(word, usual) {
            Ok(stroke) => strokes.push(stroke),
            Err(fault) => d.push(fault),
        }
    }
    strokes
}

struct Reader<'a> {
    text: &'a str,
    offset: usize,
    lattice: Lattice,
}

impl Reader<'_> {
    fn span(&self, part: &str) -> Span {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        Span::at(self.offset, start..start + part.len())
    }

    fn fault(&self, part: &str, message: String) -> Diagnostic {
        Diagnostic::error("bad-offset", message).at(self.span(part))
    }

    fn stroke(&self, whole: &str, usual: Symmetry) -> Result<Stroke, Diagnostic> {
        let mut parts = whole.split(':');
        let head = parts.next().unwrap_or(whole);
        let (cells, range) = head.split_once("..").map_or((head, None), |it| (it.0, Some(it.1)));
        let path = cells.split('/').map(|cell| self.offset(cell, whole));
        let mut stroke = Stroke::new(&path.collect::<Result<Vec<_>, _>>()?);
        stroke.symmetry = usual;
        stroke.gait = match range {
            None => Gait::Leap,
            Some("") => Gait::Slide(None),
            Some(range) => Gait::Slide(Some(range.parse().map_err(|_| {
                self.fault(range, format!("`{range}` is not a range"))
                    .with_note("`0,1..4` slides up to four cells, and `0,1..` without a limit")
            })?)),
        };
        // What has set the gait, the mode, the first move and the symmetry.
        let mut said = [range.map(|_| ".."), None, None, None];
        for word in parts {
            let topic = self.apply(word, whole, &mut stroke)?;
            if let Some(earlier) = said[topic].replace(word) {
                let fault = self.fault(word, format!("`{word}` cannot stand with `{earlier}`"));
                return Err(match (earlier, word) {
                    ("move", "capture") | ("capture", "move") => {
                        fault.with_note("a stroke with neither word does both")
                    }
                    _ => fault,
                });
            }
        }
        stroke.lines(self.lattice).map_err(|reason| self.fault(whole, reason))?;
        Ok(stroke)
    }

    fn offset(&self, cell: &str, whole: &str) -> Result<Offset, Diagnostic> {
        let numbers = cell.split(',').map(|number| number.parse().ok()).collect::<Option<Vec<_>>>();
        let offset = match numbers.as_deref() {
            Some(&[x, y]) => [x, y, 0],
            Some(&[x, y, z]) => [x, y, z],
            _ if cell.is_empty() => return Err(self.fault(whole, "an offset is missing".into())),
            _ => {
                return Err(self
                    .fault(cell, format!("`{cell}` is not an offset"))
                    .with_note("write the cells to the right, a comma and those forward: `-1,2`"));
            }
        };
        stroke::vector(offset, self.lattice).map_err(|reason| self.fault(cell, reason))?;
        Ok(offset)
    }

    /// Gives the index of what the word is about.
    fn apply(&self, word: &str, whole: &str, stroke: &mut Stroke) -> Result<usize, Diagnostic> {
        let topic;
        match (word, word.parse()) {
            ("lame", _) => (topic, stroke.gait) = (0, Gait::Lame),
            ("move", _) => (topic, stroke.mode) = (1, Mode::Move),
            ("capture", _) => (topic, stroke.mode) = (1, Mode::Capture),
            ("first", _) => (topic, stroke.first_move) = (2, true),
            (_, Ok(symmetry)) => (topic, stroke.symmetry) = (3, symmetry),
            ("", _) => return Err(self.fault(whole, "a word is missing after `:`".into())),
            _ => {
                let known = [&OTHER_WORDS[..], &SYMMETRIES.map(|it| it.0)].concat();
                let fault = self.fault(word, format!("`{word}` says nothing about a stroke"));
                return Err(match closest(word, known.iter().copied()) {
                    Some(near) => fault.with_suggestion("write", self.span(word), near),
                    None => fault.with_note(format!("the words are {}", known.join(", "))),
                });
            }
        }
        Ok(topic)
    }
}

impl FromStr for Symmetry {
    type Err = String;

    fn from_str(name: &str) -> Result<Symmetry, String> {
        let found = SYMMETRIES.iter().find(|(known, _)| *known == name);
        found.map(|it| it.1).ok_or_else(|| {
            format!("`{name}` is not a symmetry: use {}", SYMMETRIES.map(|it| it.0).join(", "))
        })
    }
}

impl Display for Symmetry {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        let found = SYMMETRIES.iter().find(|(_, known)| known == self);
        formatter.write_str(found.map_or("", |it| it.0))
    }
}

impl Display for Stroke {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        for (index, [x, y, z]) in self.path.iter().enumerate() {
            write!(formatter, "{}{x},{y}", if index == 0 { "" } else { "/" })?;
            if *z != 0 {
                write!(formatter, ",{z}")?;
            }
        }
        match self.gait {
            Gait::Leap => {}
            Gait::Lame => formatter.write_str(":lame")?,
            Gait::Slide(None) => formatter.write_str("..")?,
            Gait::Slide(Some(range)) => write!(formatter, "..{range}")?,
        }
        formatter.write_str(match self.mode {
            Mode::Both => "",
            Mode::Move => ":move",
            Mode::Capture => ":capture",
        })?;
        formatter.write_str(if self.first_move { ":first" } else { "" })?;
        match self.symmetry {
            Symmetry::All => Ok(()),
            symmetry => write!(formatter, ":{symmetry}"),
        }
    }
}
