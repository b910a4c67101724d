//! What is shown of a word.

use std::ops::Range;

use betza_compiler::definition::PieceDefinition;
use betza_compiler::read::language::key;
use betza_dsl::Span;
use betza_dsl::language::write_word;

use super::mend;
use super::project::{Found, Project};
use super::resolve::{Meaning, resolve};
use crate::editing::answers::{Block, Hover, Kind, portrait};
use crate::editing::manual;
use crate::editing::text::touches;

/// The ID and the name of the piece that is added to a game, to try some moves on its board.
const TRIAL: [&str; 2] = ["Tried", "piece-that-is-tried"];

pub(in crate::editing) fn hover(project: &Project<'_>, at: usize) -> Option<Hover> {
    let (range, meaning) = resolve(project, at)?;
    let written = &project.own().text.as_str()[range.clone()];
    let (title, blocks) = match meaning {
        Meaning::Keyword => return Some(Hover { blocks: manual::keyword(written), range }),
        Meaning::Link(link) => {
            let summary = betza_library::summary(&link.name.value)?;
            return Some(Hover { range, blocks: vec![Block::Words(summary.to_owned())] });
        }
        Meaning::Defined(found) if found.defined.kind == Kind::Piece => {
            (found.source().to_owned(), of_piece(project, found, at).unwrap_or_default())
        }
        Meaning::Defined(found) => (found.source().to_owned(), Vec::new()),
        Meaning::Library(piece) => {
            let blocks = tried(project, &piece.notation, 0..0);
            let words = || vec![Block::Words(piece.description.clone())];
            (format!("{} = {}", piece.name, piece.notation), blocks.unwrap_or_else(words))
        }
        Meaning::String => {
            (written.to_owned(), tried(project, written, shadow(project, written, at))?)
        }
    };
    Some(Hover { range, blocks: [vec![Block::Code(title)], blocks].concat() })
}

/// A piece as the game has it, with its zones; or else the moves that go by its name.
fn of_piece(project: &Project<'_>, found: Found<'_>, at: usize) -> Option<Vec<Block>> {
    let name = &found.defined.name.value;
    let in_game = mend::read(project, 0..0, "").and_then(|(game, sources)| {
        let is_it = |span: Span| {
            let offset = sources.whole(span).map(|whole| span.start - whole.start);
            sources.name(span) == found.file.outline.text.name()
                && offset.is_some_and(|offset| found.defined.statement.contains(&offset))
        };
        let kind = game.piece_types().find(|kind| is_it(game.pieces[kind.index()].span))?;
        Some(portrait(&game, kind))
    });
    in_game.or_else(|| match found.file.link {
        Some(_) => tried(project, &write_word(name), shadow(project, name, at)),
        // Were its statement faulty and left out, its name would mean another piece.
        None => match found.source().split_once('=') {
            Some((_, terms)) => tried(project, terms, found.defined.statement.clone()),
            None => tried(project, &write_word(name), found.defined.statement.clone()),
        },
    })
}

/// The statement at a cursor, if it hides the earlier piece that a term there names.
fn shadow(project: &Project<'_>, term: &str, at: usize) -> Range<usize> {
    let mut pieces = project.own().defined.iter().filter(|it| it.kind == Kind::Piece);
    let around = pieces.find(|defined| touches(&defined.statement, at));
    let hiding = around.filter(|defined| key(term).contains(&key(&defined.name.value)));
    hiding.map_or(0..0, |defined| defined.statement.clone())
}

/// The moves of some terms on the game's board.
fn tried(project: &Project<'_>, terms: &str, left_out: Range<usize>) -> Option<Vec<Block>> {
    let [id, name] = TRIAL;
    let (mut game, _) = mend::read(project, left_out, &format!("piece {id} {name} = {terms}"))?;
    let kind = game.piece_types().find(|kind| game.pieces[kind.index()].name == name)?;
    // Rules for any piece are the game's, and not these moves'.
    let moves = std::mem::take(&mut game.pieces[kind.index()].moves);
    game.pieces[kind.index()] = PieceDefinition { id: "X".to_owned(), moves, ..Default::default() };
    Some(portrait(&game, kind))
}
