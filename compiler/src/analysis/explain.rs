//! All that is told of one piece: its moves in words, its terms, its name, its facts and a sketch.

use std::sync::OnceLock;

use betza_dsl::{Diagnostic, Diagnostics, Sources, Span, notation};
use betza_runtime::PieceType;
use serde_json::{Value, json};

use super::describe::{self, Describer};
use super::{ColourChange, Facts, describe_piece, facts_in};
use crate::board::{Board, Glue, Lattice};
use crate::definition::{Definition, Moves};
use crate::draw::{self, Picture};
use crate::language::library;
use crate::lower::{self, Dialect};
use crate::motion::{Bound, Leg, Motion, Step};

/// What a piece is.
#[derive(Clone, Debug)]
pub struct Explanation {
    /// The library's names for a piece with the same moves, the usual one first.
    pub names: Vec<String>,
    /// Its moves in words, a line for each kind.
    pub moves: Vec<String>,
    /// What each part of its text means.
    pub terms: Vec<Term>,
    /// Its figures, or the limit that they passed.
    pub facts: Result<Facts, Diagnostic>,
    /// A small picture, or the limit that it passed.
    pub sketch: Result<Picture, Diagnostic>,
}

/// A part of a piece's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    /// The part.
    pub text: String,
    /// Where it stands.
    pub span: Span,
    /// Its moves in words.
    pub meaning: String,
}

/// Explains a string, with its facts on a board.
pub fn explain(sources: &Sources, moves: &Moves, board: &Board) -> Explanation {
    let game = Definition::of_piece(moves.clone(), board.clone());
    let sketch = match board.is_flat() && !moves.motion.legs.iter().any(knows_edges) {
        true => sketch_board(&moves.motion).and_then(|board| {
            draw::sketch(&Definition::of_piece(moves.clone(), board), PieceType(0), false)
        }),
        false => draw::sketch(&game, PieceType(0), true),
    };
    explanation(sources, &game, PieceType(0), sketch)
}

/// Explains one of a game's pieces, on that game's board.
pub fn explain_in(sources: &Sources, game: &Definition, kind: PieceType) -> Explanation {
    explanation(sources, game, kind, draw::sketch(game, kind, true))
}

fn explanation(
    sources: &Sources,
    game: &Definition,
    kind: PieceType,
    sketch: Result<Picture, Diagnostic>,
) -> Explanation {
    let moves = &game.pieces[kind.index()].moves;
    let mut whole = Motion { lattice: game.board.lattice(), ..Motion::default() };
    moves.iter().for_each(|moves| whole.unite(&moves.motion));
    let mut describer = Describer::new();
    let mut terms = Vec::new();
    for part in moves {
        for (span, motion) in all_terms(part) {
            // The language reads `moves as rook` as `m{rook}`, which is in no source.
            let is_verbatim = part.text.len() == part.span.end - part.span.start;
            let start = span.start.checked_sub(part.span.start).filter(|_| is_verbatim);
            let own = start.and_then(|start| part.text.get(start..span.end - part.span.start));
            let text = own.unwrap_or_else(|| sources.text(span)).to_owned();
            if terms.iter().all(|term: &Term| term.span != span) {
                terms.push(Term { text, span, meaning: describer.sentences(&motion).join(" ") });
            }
        }
    }
    Explanation {
        names: names(&whole),
        moves: describe_piece(game, kind),
        terms,
        facts: facts_in(game, kind),
        sketch,
    }
}

/// The terms of a string. A motion does not say which of them imitate or drop, so those are read again.
fn all_terms(moves: &Moves) -> Vec<(Span, Motion)> {
    let mut terms = super::terms(&moves.motion);
    if !moves.motion.imitations.is_empty() || !moves.motion.drops.is_empty() {
        let quiet = &mut Diagnostics::default();
        for term in notation::parse(&moves.text, 0, quiet) {
            let text = moves.text.get(term.span.start..term.span.end).unwrap_or_default();
            let motion = lower::motion(text, 0, Dialect::Diagram, moves.motion.lattice, quiet);
            let motion =
                motion.filter(|motion| motion.starts.is_empty() && motion.castles.is_empty());
            terms.extend(motion.map(|motion| {
                (Span::at(moves.span.start, term.span.start..term.span.end), motion)
            }));
        }
        terms.sort_by_key(|(span, _)| *span);
    }
    terms
}

/// The names of the library's pieces that read as this one does.
fn names(motion: &Motion) -> Vec<String> {
    type Readings = Vec<Option<Vec<String>>>;
    static READINGS: [OnceLock<Readings>; 3] = [const { OnceLock::new() }; 3];
    let pieces = library::pieces(motion.lattice);
    let readings = READINGS[motion.lattice as usize].get_or_init(|| {
        let quiet = &mut Diagnostics::default();
        let motions = pieces.iter().map(|piece| {
            lower::motion(&piece.notation, 0, Dialect::Diagram, motion.lattice, quiet)
        });
        motions.map(|motion| describe::exact_sentences(&motion?)).collect()
    });
    let Some(reading) = describe::exact_sentences(motion) else { return Vec::new() };
    let alike = pieces.iter().zip(readings).filter(|(_, other)| other.as_ref() == Some(&reading));
    let names = alike.flat_map(|(piece, _)| std::iter::once(&piece.name).chain(&piece.aliases));
    // The longer forms, as in "Cannon (xiangqi)", only help to look a piece up.
    names.filter(|name| !name.contains([' ', '('])).cloned().collect()
}

/// Whether a leg depends on where the board ends, so that only the real board can show it.
fn knows_edges(leg: &Leg) -> bool {
    leg.wrap.files || leg.wrap.ranks || leg.range.bound == Bound::Middle
}

/// A board with a middle cell, and room for a piece's pattern to show.
fn sketch_board(motion: &Motion) -> Result<Board, Diagnostic> {
    let lattice = motion.lattice;
    let length = |leg: &Leg| match leg.step {
        Step::By(step) => draw::distance(lattice, step * (1 + i32::from(leg.skip))),
        Step::Anywhere => 0,
    };
    let longest = motion.legs.iter().map(length).max().unwrap_or(0) as usize;
    // A leg shows whole with a cell to spare, or twice if it has no end.
    let room = |leg: &Leg| match leg.range.max.filter(|_| leg.next.is_empty()) {
        Some(steps) => usize::from(steps) * length(leg) as usize + 1,
        None => 2 * length(leg) as usize + usize::from(!leg.next.is_empty()),
    };
    let radius = motion.legs.iter().map(room).max().unwrap_or(0);
    match lattice {
        Lattice::Square => {
            let side = 2 * radius.clamp(4, 10) + 1;
            Board::rectangle(side, side, Glue::default())
        }
        Lattice::Hex => Board::hexagon(radius.clamp(4, 6) + 1),
        Lattice::Cubic => {
            let side = 2 * longest.clamp(2, 3) + 1;
            Board::cuboid(side, side, side)
        }
    }
}

impl Explanation {
    /// The explanation as JSON. Terms' places are in bytes from `offset`, if one is given.
    pub fn to_json(&self, offset: Option<usize>) -> Value {
        let terms = self.terms.iter().map(|Term { text, span, meaning }| {
            let span = offset
                .and_then(|offset| Some([span.start.checked_sub(offset)?, span.end - offset]));
            json!({ "text": text, "span": span, "meaning": meaning })
        });
        json!({
            "names": self.names,
            "moves": self.moves,
            "terms": terms.collect::<Value>(),
            "facts": self.facts.as_ref().ok().map(Facts::to_json),
        })
    }
}

impl Facts {
    /// Each fact as a heading and a phrase.
    pub fn table(&self, lattice: Lattice) -> Vec<(&'static str, String)> {
        let cell = describe::cell_word(lattice);
        let crowded = match self.crowded_mobility {
            Some(moves) => format!("about {moves:.1} on a crowded one"),
            None => "too many to count on a crowded one".to_owned(),
        };
        let binding = match self.bindings {
            0 => "it never moves".to_owned(),
            1 => "not colourbound".to_owned(),
            classes => format!("bound to one of {classes} classes of {cell}s"),
        };
        let colour = match self.colour_change {
            ColourChange::Always => "changes with every move",
            ColourChange::Never => "never changes",
            ColourChange::Sometimes => "changes with some moves",
        };
        let trips =
            self.round_trips.as_ref().map_or("none: it never comes back".to_owned(), |trips| {
                let lengths: String =
                    trips.lengths.iter().map(|length| format!("{length}, ")).collect();
                match trips.period {
                    1 => format!("{lengths}... moves"),
                    period => format!("{lengths}... moves: always a multiple of {period}"),
                }
            });
        let plural = if self.most_cells == 1 { "" } else { "s" };
        vec![
            ("Reach", format!("up to {} {cell}{plural} of the empty board", self.most_cells)),
            ("Mobility", format!("{:.2} on the empty board, {crowded}", self.empty_mobility)),
            ("Binding", binding),
            ("Colour", colour.to_owned()),
            ("Round trips", trips),
        ]
    }

    fn to_json(&self) -> Value {
        let trips = self.round_trips.as_ref();
        json!({
            "most_cells": self.most_cells,
            "empty_mobility": self.empty_mobility,
            "crowded_mobility": self.crowded_mobility.map(|moves| (moves * 10.0).round() / 10.0),
            "bindings": self.bindings,
            "colour_change": format!("{:?}", self.colour_change).to_lowercase(),
            "round_trips": trips.map(|trips| json!({ "lengths": trips.lengths, "period": trips.period })),
        })
    }
}
