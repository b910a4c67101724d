//! Which figure suits each type, by its name or by its moves.

use std::sync::OnceLock;

use betza_compiler::board::Lattice;
use betza_compiler::definition::figures::{self, Look};
use betza_compiler::definition::{Definition, PieceDefinition};
use betza_compiler::lower::{self, Dialect};
use betza_dsl::Diagnostics;

use super::pattern::{Outline, Pattern};

/// What a type would look like, if no other did.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub look: Look,
    pub claim: Claim,
    /// The type whose moves and letters are drawn: itself, or the one that it was promoted to move as.
    pub model: usize,
}

/// Why a type has its look.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Claim {
    /// Its file says so.
    Chosen,
    /// It has the figure's name, or is royal.
    Name,
    /// It has the figure's moves.
    Moves,
    /// Its name ends in the figure's.
    Kin,
    None,
}

pub(super) fn is_promoted(piece: &PieceDefinition) -> bool {
    piece.marked || piece.id.starts_with('+')
}

pub(super) fn choices(game: &Definition, patterns: &[Pattern]) -> Vec<Choice> {
    let own = |(model, kind): (usize, _)| {
        let is_neutral = game.rules.is_neutral(kind);
        let (look, claim) = suited(&game.pieces[model], &patterns[model], is_neutral);
        Choice { look, claim, model }
    };
    let mut choices = Vec::from_iter(game.piece_types().enumerate().map(own));
    for (at, piece) in game.pieces.iter().enumerate() {
        if is_promoted(piece) && !matches!(choices[at].claim, Claim::Chosen | Claim::Name) {
            let twin = (0..choices.len()).find(|&other| {
                let it = &game.pieces[other];
                let is_drawn = choices[other].look != Look::Letters;
                !is_promoted(it)
                    && !it.royal
                    && is_drawn
                    && patterns[other].outline == patterns[at].outline
            });
            choices[at] = choices[twin.unwrap_or(at)];
        }
    }
    choices
}

fn suited(piece: &PieceDefinition, pattern: &Pattern, is_neutral: bool) -> (Look, Claim) {
    let named = |name: &str, claim| Some((Look::Figure(figures::named(name)?), claim));
    let last_word = piece.name.rsplit([' ', '-', '_']).next().unwrap_or_default();
    let chosen = piece.look.map(|look| (look, Claim::Chosen));
    chosen
        .or_else(|| named(&piece.name, Claim::Name))
        .or_else(|| named("king", Claim::Name).filter(|_| piece.royal))
        .or_else(|| Some((by_moves(pattern)?, Claim::Moves)))
        .or_else(|| named(last_word, Claim::Kin))
        .or_else(|| named("wall", Claim::Moves).filter(|_| is_neutral))
        .unwrap_or((Look::Emblem, Claim::None))
}

/// The figure with these moves, or the two that have them between them.
fn by_moves(pattern: &Pattern) -> Option<Look> {
    let (known, outline) = (known(pattern.lattice), &pattern.outline);
    if let Some(&(name, ..)) = known.iter().find(|it| it.1 == *outline) {
        return Some(Look::Figure(name));
    }
    // A rook and a king overlap, and a rook and a ferz have the same moves between them.
    let parts = known.iter().filter(|(_, part, is_main)| *is_main && outline.holds(part));
    let parts = Vec::from_iter(parts);
    let mut pairs = (0..parts.len()).flat_map(|later| (0..later).map(move |first| (later, first)));
    let (front, back) = pairs.find(|&(a, b)| outline.is_made_of(&parts[a].1, &parts[b].1))?;
    Some(Look::Pair(parts[front].0, parts[back].0))
}

/// A figure, some moves of its, and whether they may be a part of a pair. Only its first string may,
/// since the others would make the pair stand for too many pieces.
type Known = (&'static str, Outline, bool);

fn known(lattice: Lattice) -> &'static [Known] {
    static KNOWN: [OnceLock<Vec<Known>>; 3] = [const { OnceLock::new() }; 3];
    KNOWN[lattice as usize].get_or_init(|| {
        let mut known = Vec::new();
        for figure in figures::all() {
            let is_single = figure.words("pair").count() == 0;
            for (at, string) in figure.words("moves").enumerate() {
                let quiet = &mut Diagnostics::default();
                let motion = lower::motion(string, 0, Dialect::Diagram, lattice, quiet);
                let outline = motion.map(|motion| Pattern::new(lattice, &[&motion]).outline);
                known.extend(outline.map(|outline| (figure.name, outline, is_single && at == 0)));
            }
        }
        known
    })
}
