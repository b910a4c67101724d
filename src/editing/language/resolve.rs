//! What the word at a cursor stands for.

use std::ops::Range;
use std::sync::Arc;

use betza_compiler::library::{self, NamedPiece};
use betza_compiler::lower::{self, Dialect};
use betza_dsl::Diagnostics;

use super::cursor::Cursor;
use super::outline::{Link, bytes};
use super::project::{Found, Project};
use super::role::Role;
use crate::editing::answers::Kind;
use crate::editing::text::{Location, Text, touches};

/// The roles that are tried where an earlier fault hides the right one.
const ANY: [Role; 6] =
    [Role::Piece, Role::Zone, Role::Condition, Role::Counter, Role::Side, Role::Moves];

pub(super) enum Meaning<'a> {
    Defined(Found<'a>),
    Library(&'static NamedPiece),
    /// A Betza string, or what is meant for one.
    String,
    Link(&'a Link),
    Keyword,
}

/// The bytes of the thing at a cursor, and what it is.
pub(super) fn resolve<'a>(
    project: &'a Project<'_>,
    at: usize,
) -> Option<(Range<usize>, Meaning<'a>)> {
    let own = project.own();
    if let Some(link) = own.links.iter().find(|link| touches(&bytes(link.name.span), at)) {
        return Some((bytes(link.name.span), Meaning::Link(link)));
    }
    let file = project.file(&own.text.name())?;
    for defined in &own.defined {
        let mut names = defined.id.iter().chain([&defined.name]).map(|word| bytes(word.span));
        if let Some(range) = names.find(|range| touches(range, at)) {
            return Some((range, Meaning::Defined(Found { file, defined })));
        }
    }
    let (text, cursor) = (own.text.as_str(), Cursor::new(own.text.as_str(), at)?);
    if cursor.is_in_braces() {
        let (start, end) = (text[..at].rfind('{')? + 1, at + text[at..].find(['}', '\n'])?);
        return Some((start..end, moves(project, &text[start..end], at)?));
    }
    let keywords = cursor.begun().prompt().map(|prompt| prompt.keywords()).unwrap_or_default();
    let word = cursor.word.as_ref();
    // Letter case is meaning in a string and in an ID, as in `foR` and `A`.
    if word.is_some_and(|word| keywords.contains(&word.text)) {
        return Some((cursor.range(), Meaning::Keyword));
    }
    let roles = cursor.begun().roles().unwrap_or(ANY.to_vec());
    let named = |roles: &[Role]| {
        let name = word?.name();
        Some((cursor.range(), roles.iter().find_map(|&role| named(project, role, name, at))?))
    };
    let Some(term) = cursor.term() else { return named(&roles) };
    let written = &text[term.clone()];
    let quiet = &mut Diagnostics::default();
    let is_string = lower::motion(written, 0, Dialect::Diagram, project.lattice(), quiet).is_some();
    let name = (!is_string && term == cursor.range()).then(|| named(&roles)).flatten();
    Some(name.unwrap_or((term, Meaning::String)))
}

fn named<'a>(project: &'a Project<'_>, role: Role, name: &str, at: usize) -> Option<Meaning<'a>> {
    let found = match role {
        Role::Piece => {
            let piece = project.piece(name);
            let by_id = piece.filter(|found| found.id() == Some(name));
            by_id.or_else(|| project.named(Kind::Group, name)).or(piece)
        }
        Role::Moves => return moves(project, name, at),
        Role::Zone => project.named(Kind::Zone, name),
        Role::Condition => project.named(Kind::Condition, name),
        Role::Counter => project.named(Kind::Counter, name),
        Role::Side => project.named(Kind::Side, name),
        Role::Game | Role::Lattice | Role::Inherited => None,
    };
    found.map(Meaning::Defined)
}

/// In its own statement, a piece's name still means what it did before.
fn moves<'a>(project: &'a Project<'_>, name: &str, at: usize) -> Option<Meaning<'a>> {
    let found = project.all(Kind::Piece).find(|it| it.is_called(name) && !it.is_around(at));
    let built_in = || library::piece(name, project.lattice()).map(Meaning::Library);
    found.map(Meaning::Defined).or_else(built_in)
}

pub(in crate::editing) fn definition(project: &Project<'_>, at: usize) -> Option<Location> {
    match resolve(project, at)?.1 {
        Meaning::Defined(found) => Some(found.location()),
        Meaning::Link(link) => {
            let linked = Project::new(&project.linked(link)?, project.buffers);
            let game = linked.own().defined.iter().find(|defined| defined.kind == Kind::Game);
            Some(linked.own().text.at(game.map_or(0..0, |game| bytes(game.name.span))))
        }
        Meaning::Library(piece) => betza_library::PIECES.iter().find_map(|name| {
            let text = Arc::new(Text::built_in(&format!("{name}.betza"))?);
            let shelf = Project::new(&text, project.buffers);
            let found = shelf.named(Kind::Piece, &piece.name);
            Some(found.filter(|_| shelf.lattice() == project.lattice())?.location())
        }),
        Meaning::String | Meaning::Keyword => None,
    }
}
