//! One string on one board.

use betza::compare::Comparison;
use betza::explain::{Facts, Term};
use betza::picture::{Artwork, Picture};
use betza::spell::Style;
use betza::{Definition, Dialect, Notation, PieceType, Source};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::appraisal::Fact;
use crate::drawing::{Drawn, Edit};
use crate::places::{Places, Range};
use crate::placing::Placing;
use crate::reply::{Reply, bad_argument};

/// A question about a piece. Each is asked once.
#[wasm_bindgen]
pub struct Piece {
    text: String,
    board: String,
    dialect: String,
    pub(crate) places: Places,
}

#[derive(Serialize)]
struct Shown {
    notation: String,
    count: usize,
    artwork: Artwork,
    picture: Picture,
}

#[derive(Serialize)]
struct Explained {
    notation: String,
    names: Vec<String>,
    moves: Vec<String>,
    terms: Vec<RangedTerm>,
    facts: Vec<Fact>,
    spellings: Spellings,
}

#[derive(Serialize)]
struct RangedTerm {
    text: String,
    range: Option<Range>,
    meaning: String,
}

#[derive(Serialize)]
struct Spellings {
    short: Option<String>,
    brackets: Option<String>,
}

#[derive(Serialize)]
struct Compared {
    #[serde(flatten)]
    comparison: Comparison,
    #[serde(flatten)]
    proof: Option<Proof>,
}

/// A difference, for people.
#[derive(Serialize)]
struct Proof {
    reason: String,
    picture: Option<Picture>,
}

#[wasm_bindgen]
impl Piece {
    #[wasm_bindgen(constructor)]
    pub fn new(text: String, board: String, dialect: String) -> Piece {
        Piece { places: Places::of_piece(&text), text, board, dialect }
    }

    /// The moves among friends and foes, as a picture.
    pub fn show(self, placing: Placing) -> String {
        let mut reply = Reply::about(&self.places);
        let shown = self.load(&mut reply).and_then(|piece| {
            let (mut picture, notation) = (reply.take(placing.draw(&piece))?, piece.notation()?);
            let places = Places::of_piece(notation);
            for mark in &mut picture.marks {
                mark.terms = mark.terms.iter().filter_map(|&term| places.range(term)).collect();
            }
            let count = picture.marks.iter().filter(|mark| mark.playable).count();
            let artwork = piece.artwork().remove(0);
            Some(Shown { notation: notation.to_owned(), count, artwork, picture })
        });
        reply.finish(shown)
    }

    /// The meaning, the facts, the other spellings and the lints.
    pub fn explain(self) -> String {
        let mut reply = Reply::about(&self.places);
        let explained = self.explained(&mut reply);
        reply.finish(explained)
    }

    /// Its strokes and its shortest string, after an edit if there is one.
    pub fn redraw(self, edit: Option<Edit>) -> String {
        let mut reply = Reply::about(&self.places);
        let drawn = self.dialect(&mut reply).and_then(|dialect| {
            let drawing = reply.take(self.notation(&self.text, dialect).drawing())?;
            reply.take(Drawn::new(drawing, edit))
        });
        reply.finish(drawn)
    }

    /// Whether this is the same piece as `base`, which is called the first.
    pub fn compare(self, base: &str) -> String {
        let mut reply = Reply::about(&self.places);
        let compared = self.compared(base, &mut reply);
        reply.finish(compared)
    }
}

impl Piece {
    /// The dialect, if both it and the board exist.
    fn dialect(&self, reply: &mut Reply) -> Option<Dialect> {
        let board = reply.take(Definition::empty(&self.board));
        board.and(reply.take(self.dialect.parse().map_err(bad_argument)))
    }

    fn notation(&self, text: &str, dialect: Dialect) -> Notation {
        Notation::new(text).board(&self.board).dialect(dialect)
    }

    pub(crate) fn load(&self, reply: &mut Reply) -> Option<Definition> {
        let notation = self.notation(&self.text, self.dialect(reply)?);
        reply.take(Source::from(notation).load())
    }

    fn explained(&self, reply: &mut Reply) -> Option<Explained> {
        let dialect = self.dialect(reply)?;
        let notation = self.notation(&self.text, dialect);
        let source = Source::from(notation.clone());
        let (loaded, checked) = (source.load(), source.report());
        // A check repeats the findings of a load. But it stops at a piece that is too large to
        // compile, which can still be put in words.
        reply.add(if checked.meaning.is_some() { checked.findings } else { loaded.findings });
        let piece = loaded.value?;
        let (told, string) = (reply.take(piece.explain(PieceType(0)))?, piece.notation()?);
        let places = Places::of_piece(string);
        let term = |term: Term| RangedTerm {
            range: term.span.and_then(|span| places.range(span)),
            text: term.text,
            meaning: term.meaning,
        };
        let fact = |(name, text): (&str, &str)| Fact { name: name.into(), text: text.into() };
        // The library's strings are in the default dialect, and another may read them otherwise.
        let spelt = |style| match string != self.text && dialect != Dialect::default() {
            true => Notation::new(string).translate(dialect).value.map(|it| it.string),
            false => notation.format(style).value.map(|formatted| formatted.text),
        };
        // A dialect that has no brackets has its one spelling in both styles.
        let short = spelt(Style::Short);
        let brackets = spelt(Style::Brackets).or_else(|| short.clone());
        Some(Explained {
            notation: string.to_owned(),
            names: told.names,
            moves: told.moves,
            terms: told.terms.into_iter().map(term).collect(),
            facts: told.facts.iter().flat_map(Facts::table).map(fact).collect(),
            spellings: Spellings { short, brackets },
        })
    }

    fn compared(&self, base: &str, reply: &mut Reply) -> Option<Compared> {
        let dialect = self.dialect(reply)?;
        let [first, second] = [base, &self.text].map(|text| self.notation(text, dialect));
        // Each is read by itself, since the findings of a comparison do not say whose they are.
        let own = reply.take(Source::from(second).load());
        own.zip(reply.take_other(Source::from(first.clone()).load()))?;
        let comparison = reply.take(first.compare(&self.text).into_result())?;
        let proof = match &comparison {
            Comparison::Differ(difference) => Some(Proof {
                reason: difference.reason().to_owned(),
                picture: difference.witness.as_ref().and_then(|it| reply.take(it.picture())),
            }),
            Comparison::Equal | Comparison::Undecided { .. } => None,
        };
        Some(Compared { comparison, proof })
    }
}
