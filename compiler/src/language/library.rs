//! The pieces that every file, and `--piece`, may use by name.

use std::sync::OnceLock;

use betza_dsl::language::{Motion, Statement, parse};
use betza_dsl::{Diagnostics, notation};

use super::moves::is_name;
use super::names::key;
use crate::board::Lattice;

/// A piece of the library.
#[derive(Clone, Debug)]
pub struct NamedPiece {
    /// Its name, in small letters and with hyphens.
    pub name: String,
    /// Its other names.
    pub aliases: Vec<String>,
    /// Its moves, as a string that names no other piece.
    pub notation: String,
    /// Its moves in words.
    pub description: String,
}

/// The library's pieces for a lattice.
pub fn pieces(lattice: Lattice) -> &'static [NamedPiece] {
    static PIECES: [OnceLock<Vec<NamedPiece>>; 3] = [const { OnceLock::new() }; 3];
    let texts: &[&str] = match lattice {
        Lattice::Square => &["square-pieces"],
        Lattice::Hex => &["altorth-pieces", "hex-pieces"],
        Lattice::Cubic => &["cubic-pieces"],
    };
    PIECES[lattice as usize].get_or_init(|| {
        let mut pieces = Vec::new();
        texts
            .iter()
            .filter_map(|name| betza_library::source(name))
            .for_each(|it| add(&mut pieces, it));
        pieces
    })
}

/// The piece with a name. Letter case, blanks, hyphens and parentheses do not matter.
pub fn piece(name: &str, lattice: Lattice) -> Option<&'static NamedPiece> {
    let pieces = pieces(lattice);
    position(pieces, name).map(|index| &pieces[index])
}

fn position(pieces: &[NamedPiece], name: &str) -> Option<usize> {
    let wanted = key(name);
    let called = |name: &String| key(name) == wanted;
    pieces.iter().position(|piece| called(&piece.name) || piece.aliases.iter().any(called))
}

/// Adds the pieces of a text. The comment beside a piece describes it, and a line without one
/// gives another name to a piece above.
fn add(pieces: &mut Vec<NamedPiece>, text: &str) {
    for statement in parse(text, 0, &mut Diagnostics::default()).statements {
        let Statement::Piece(piece) = statement.value else { continue };
        let (name, terms) = (piece.name.value, piece.terms.unwrap_or_default());
        let beside = text[statement.span.end..].lines().next().unwrap_or_default();
        match (beside.trim().strip_prefix('#'), terms.first().map(|term| &term.motion)) {
            (Some(description), _) => pieces.push(NamedPiece {
                name,
                aliases: Vec::new(),
                notation: terms.iter().map(|term| spelt_out(&term.motion, pieces)).collect(),
                description: description.trim().to_owned(),
            }),
            (None, Some(Motion::Bare(other))) => {
                if let Some(index) = position(pieces, &other.value) {
                    pieces[index].aliases.push(name);
                }
            }
            _ => {}
        }
    }
}

/// A term with the string of each piece in the place of its name. The library puts modifiers only
/// before pieces of one term, where that keeps the meaning; a test holds it to this.
fn spelt_out(motion: &Motion, pieces: &[NamedPiece]) -> String {
    let string = |name: &str| position(pieces, name).map_or("", |index| &pieces[index].notation);
    match motion {
        Motion::MovesAs(name) => format!("m{}", string(&name.value)),
        Motion::CapturesAs(name) => format!("c{}", string(&name.value)),
        Motion::Bare(word) if !word.value.contains('{') && !is_name(&word.value) => {
            word.value.clone()
        }
        Motion::Bare(word) if !is_name(&word.value) => {
            let replace =
                |text: String, name: &String| text.replace(&format!("{{{name}}}"), string(name));
            notation::names(&word.value).iter().fold(word.value.clone(), replace)
        }
        Motion::Bare(name) | Motion::Named(name) => string(&name.value).to_owned(),
    }
}
