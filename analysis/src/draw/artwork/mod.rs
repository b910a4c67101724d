//! The drawing of each type of a game: a figure, an emblem of its moves, or its letters.

mod choice;
mod emblem;
mod pattern;

use betza_compiler::definition::figures::{self, Look};
use betza_compiler::definition::{Definition, PieceDefinition};

use self::choice::{Choice, Claim, is_promoted};
use self::pattern::Pattern;

/// The figures of a pair keep their feet on the plinth. The one behind looks the other way, or its
/// head would be hidden.
const FRONT: &str = "matrix(.8 0 0 .8 -6 2.8)";
const BACK: &str = "matrix(-.82 0 0 .94 7.4 .84)";
/// Where a promoted type stands, to make room for what it was.
const ASIDE: &str = "matrix(.92 0 0 .92 -6.6 1.6)";
const BADGE: &str = "matrix(.58 0 0 .58 14.6 8.4)";
/// The most pips that can be counted at a glance.
const PIPS: usize = 3;

/// A type's drawing, around (0,0) in a cell of 48 units.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Artwork {
    /// What a `figure` statement would call it.
    pub name: String,
    /// Its paths, from the back.
    pub strokes: Vec<Stroke>,
    /// The text to write over them, if it is drawn as letters.
    pub letters: Option<String>,
}

/// An SVG path.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stroke {
    /// Its data.
    pub path: String,
    /// `body`, `line`, `ink` or `mark`.
    pub paint: &'static str,
    /// Its transform, if it has one.
    pub transform: Option<String>,
}

/// The drawing of each type. No two are the same.
pub fn artwork(game: &Definition) -> Vec<Artwork> {
    let patterns = Vec::from_iter(game.piece_types().map(|kind| Pattern::of_piece(game, kind)));
    let choices = choice::choices(game, &patterns);
    let drawn = |at: usize, look| match look {
        Look::Letters => Artwork::lettered(&label(&game.pieces[at])),
        _ => Artwork::plain(look, &patterns[at]),
    };
    let mut all: Vec<Option<Artwork>> = vec![None; game.pieces.len()];
    // The type with the best claim to a figure has it unchanged.
    for claim in [Claim::Chosen, Claim::Name, Claim::Moves, Claim::Kin, Claim::None] {
        for (at, choice) in choices.iter().enumerate().filter(|(_, it)| it.claim == claim) {
            let piece = &game.pieces[at];
            let parent = rivalled_parent(game, &choices, at);
            let marked = |(look, pips): (Look, usize)| {
                let mut artwork = drawn(choice.model, look);
                if let Some(parent) = parent {
                    artwork.add_badge(drawn(choices[parent].model, choices[parent].look));
                }
                if is_promoted(piece) && look != Look::Letters {
                    artwork.add("promoted", "");
                }
                (0..pips).for_each(|pip| artwork.add("pip", &format!("translate(0 -{})", 9 * pip)));
                artwork
            };
            // Even IDs may be alike, in a diagram.
            let numbered = (2..).map(|count| format!("{}{count}", label(piece)));
            let letters = [label(piece)].into_iter().chain(numbered);
            let mut tries =
                tries(choice).map(marked).chain(letters.map(|it| Artwork::lettered(&it)));
            all[at] = tries.find(|new| !all.iter().flatten().any(|old| old.looks_as(new)));
        }
    }
    all.into_iter().flatten().collect()
}

/// The looks that a type may have, each with a number of pips, from the best.
fn tries(choice: &Choice) -> impl Iterator<Item = (Look, usize)> {
    let (own, emblems) = match (choice.look, choice.claim) {
        (Look::Letters, _) => (0..1, 0..0),
        (Look::Emblem, _) => (0..PIPS + 1, 0..0),
        // A crooked bishop must not pass for a bishop, even where there is none.
        (_, Claim::Kin) => (1..2, 0..PIPS + 1),
        _ => (0..PIPS + 1, 0..PIPS + 1),
    };
    own.map(|pips| (choice.look, pips)).chain(emblems.map(|pips| (Look::Emblem, pips)))
}

/// The type that a promoted one was, if others promote to the same figure, as to shogi's gold.
fn rivalled_parent(game: &Definition, choices: &[Choice], at: usize) -> Option<usize> {
    let (id, look) = (game.pieces[at].id.strip_prefix('+')?, choices[at].look);
    let alike =
        game.pieces.iter().zip(choices).filter(|(it, its)| is_promoted(it) && its.look == look);
    let is_rivalled = matches!(look, Look::Figure(_)) && alike.count() > 1;
    let parent = game.pieces.iter().position(|piece| piece.id == id)?;
    (is_rivalled && choices[parent].look != Look::Letters).then_some(parent)
}

fn label(piece: &PieceDefinition) -> String {
    format!("{}{}", piece.id, if piece.marked { "~" } else { "" })
}

impl Artwork {
    /// Some letters on a disc.
    pub fn lettered(letters: &str) -> Artwork {
        let (name, letters) = (Look::Letters.to_string(), Some(letters.to_owned()));
        let mut artwork = Artwork { name, letters, strokes: Vec::new() };
        artwork.add("disc", "");
        artwork
    }

    /// A figure or an emblem on its plinth.
    fn plain(look: Look, pattern: &Pattern) -> Artwork {
        let mut artwork = Artwork { name: look.to_string(), ..Artwork::default() };
        let mut plinth = "plinth";
        match look {
            Look::Figure(name) => {
                artwork.add(name, "");
                if figures::drawing(name).is_some_and(|it| it.words("pair").count() > 0) {
                    plinth = "wide-plinth";
                }
            }
            Look::Pair(front, back) => {
                artwork.add_pair(front, back, "");
                plinth = "wide-plinth";
            }
            Look::Emblem | Look::Letters => artwork.add("roundel", ""),
        }
        artwork.add(plinth, "");
        if look == Look::Emblem {
            let paths = emblem::paths(pattern);
            if paths.is_empty() {
                artwork.add("star", "");
            }
            paths.into_iter().for_each(|(paint, path)| artwork.push(paint, path, emblem::PLACE));
        }
        artwork
    }

    /// Adds a drawing of the library.
    fn add(&mut self, name: &str, transform: &str) {
        for &(word, rest) in figures::drawing(name).iter().flat_map(|drawing| &drawing.lines) {
            let (first, second) = rest.split_once(' ').unwrap_or((rest, ""));
            match word {
                "moves" => {}
                "use" => self.add(first, &format!("{transform} {second}")),
                "pair" => self.add_pair(first, second, transform),
                paint => self.push(paint, rest.to_owned(), transform),
            }
        }
    }

    fn add_pair(&mut self, front: &str, back: &str, transform: &str) {
        self.add(back, &format!("{transform} {BACK}"));
        self.add(front, &format!("{transform} {FRONT}"));
    }

    fn add_badge(&mut self, badge: Artwork) {
        for (strokes, place) in [(std::mem::take(&mut self.strokes), ASIDE), (badge.strokes, BADGE)]
        {
            for Stroke { path, paint, transform } in strokes {
                self.push(paint, path, &format!("{place} {}", transform.unwrap_or_default()));
            }
        }
    }

    fn push(&mut self, paint: &'static str, path: String, transform: &str) {
        let transform = Some(transform.trim()).filter(|it| !it.is_empty()).map(str::to_owned);
        self.strokes.push(Stroke { path, paint, transform });
    }

    fn looks_as(&self, other: &Artwork) -> bool {
        self.letters == other.letters && self.strokes == other.strokes
    }
}
