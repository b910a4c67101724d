//! The figures that there are, and what a game may choose among them.

use std::fmt;
use std::sync::OnceLock;

use crate::name::key;

/// How a type is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// As its ID on a disc.
    Letters,
    /// As a sketch of its moves.
    Emblem,
    /// As the figure with this name.
    Figure(&'static str),
    /// As one figure in front of another.
    Pair(&'static str, &'static str),
}

/// A figure or a part of one. The head of the library's file says what its lines mean.
#[derive(Debug)]
pub struct Drawing {
    /// Its name.
    pub name: &'static str,
    /// The first word of each of its lines, and the rest.
    pub lines: Vec<(&'static str, &'static str)>,
    /// The keys of its names. A part has none.
    keys: Vec<String>,
}

impl Drawing {
    /// The words of its line of one kind.
    pub fn words(&self, kind: &str) -> impl Iterator<Item = &'static str> + use<> {
        let line = self.lines.iter().find(|line| line.0 == kind);
        line.map_or("", |line| line.1).split_whitespace()
    }
}

fn drawings() -> &'static [Drawing] {
    static DRAWINGS: OnceLock<Vec<Drawing>> = OnceLock::new();
    DRAWINGS.get_or_init(|| {
        let mut all: Vec<Drawing> = Vec::new();
        let lines = betza_library::FIGURES.lines().filter_map(|line| line.trim().split_once(' '));
        for (word, rest) in lines {
            match (word, all.last_mut()) {
                ("figure" | "part", _) => {
                    let keys = Vec::from_iter((word == "figure").then(|| key(rest)));
                    all.push(Drawing { name: rest, lines: Vec::new(), keys });
                }
                ("#", _) | (_, None) => {}
                ("names", Some(last)) => last.keys.extend(rest.split(' ').map(key)),
                (_, Some(last)) => last.lines.push((word, rest)),
            }
        }
        all
    })
}

/// Every figure.
pub fn all() -> impl Iterator<Item = &'static Drawing> {
    drawings().iter().filter(|drawing| !drawing.keys.is_empty())
}

/// The figure or part with exactly this name.
pub fn drawing(name: &str) -> Option<&'static Drawing> {
    drawings().iter().find(|drawing| drawing.name == name)
}

/// The own name of the figure that goes by a name, in any spelling.
pub fn named(name: &str) -> Option<&'static str> {
    let key = key(name);
    all().find(|figure| figure.keys.contains(&key)).map(|figure| figure.name)
}

impl fmt::Display for Look {
    /// As the language spells it.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Look::Letters => f.write_str("letters"),
            Look::Emblem => f.write_str("emblem"),
            Look::Figure(name) => f.write_str(name),
            Look::Pair(front, back) => write!(f, "{front} + {back}"),
        }
    }
}
