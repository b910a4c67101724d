//! A motion in plain English, written from what it does and not from its spelling.
//!
//! The motion becomes single steps (`rays`), those become straight runs and curves that are the
//! same in every direction (`stages`), and each way through those (`manoeuvres`) is one sentence.

mod compass;
mod detours;
mod directions;
mod find;
mod idioms;
mod limits;
mod manoeuvres;
mod phrases;
mod powers;
mod rays;
mod sentence;
mod stages;
mod tidy;

use betza_compiler::definition::{Confinement, Definition};
use betza_compiler::motion::Motion;
use betza_dsl::Order;
use betza_runtime::PieceType;

use self::limits::{bans, confined};
pub use self::phrases::cell_word;
use self::phrases::words;
pub(crate) use self::phrases::{amount, capital, number, or_list};
use super::budget::{Budget, Exhausted};

/// The steps that one description may take.
const BUDGET: u64 = 1_000_000;
/// The most sentences that are worth reading about the moves of one piece.
const MOST_SENTENCES: usize = 40;

const NO_MOVES: &str = "Has no moves.";
const TOO_INTRICATE: &str = "Has more kinds of path than can be put into words.";

/// What a piece does, on one line.
pub fn describe(motion: &Motion) -> String {
    sentences(motion).join(" ")
}

/// What one of a game's pieces does, with the limits that the game sets it: a line for each kind
/// of move.
pub fn describe_piece(definition: &Definition, kind: PieceType) -> Vec<String> {
    let piece = &definition.pieces[kind.index()];
    let side = crate::alone::owner(definition, kind);
    let mut motions: Vec<(&Confinement, Motion)> = Vec::new();
    for moves in &piece.moves {
        let confinement = moves.confinement(side);
        match motions.iter_mut().find(|(other, _)| *other == confinement) {
            Some((_, motion)) => motion.unite(&moves.motion),
            None if confinement.from.as_deref() == Some(&[]) => {}
            None => motions.push((confinement, moves.motion.clone())),
        }
    }
    let mut lines = Vec::new();
    for (confinement, motion) in &motions {
        let limit = confined(confinement, &definition.board, &definition.sides[side.index()].name);
        lines.extend(sentences(motion).into_iter().map(|line| words(&[&line, &limit])));
    }
    lines.extend(motions.is_empty().then(|| NO_MOVES.to_owned()));
    lines.extend(bans(definition, kind));
    lines.extend(piece.royal.then(|| "Is royal: it must be kept out of check.".to_owned()));
    lines
}

/// Describes motions out of one budget, however many there are.
pub(super) struct Describer(Budget);

impl Describer {
    pub fn new() -> Describer {
        Describer(Budget::new(BUDGET))
    }

    /// A line for each kind of move, or one that says that there are too many.
    pub fn sentences(&mut self, motion: &Motion) -> Vec<String> {
        let moves = moves(motion, &mut self.0).unwrap_or_else(|_| vec![TOO_INTRICATE.to_owned()]);
        with_powers(moves, motion)
    }
}

/// A line for each kind of move. What is too intricate as a whole is told term by term.
pub(crate) fn sentences(motion: &Motion) -> Vec<String> {
    exact_sentences(motion).unwrap_or_else(|| {
        let mut terms: Vec<_> = super::terms(motion).into_iter().map(|(_, term)| term).collect();
        // The small terms go first, before a large one uses up the budget.
        terms.order_by_key(|term| term.legs.len());
        let mut describer =
            if terms.len() > 1 { Describer::new() } else { Describer(Budget::new(0)) };
        let mut lines: Vec<String> = Vec::new();
        for term in terms.into_iter().filter(|term| !term.starts.is_empty()) {
            for line in describer.sentences(&term) {
                lines.extend((!lines.contains(&line)).then_some(line));
            }
        }
        with_powers(lines, motion)
    })
}

/// The lines, unless the motion is too intricate to be told as a whole.
pub(super) fn exact_sentences(motion: &Motion) -> Option<Vec<String>> {
    Some(with_powers(moves(motion, &mut Budget::new(BUDGET)).ok()?, motion))
}

fn with_powers(mut lines: Vec<String>, motion: &Motion) -> Vec<String> {
    lines.extend(powers::write(motion));
    lines.extend(lines.is_empty().then(|| NO_MOVES.to_owned()));
    lines.iter().map(|line| capital(line)).collect()
}

fn moves(motion: &Motion, budget: &mut Budget) -> Result<Vec<String>, Exhausted> {
    let mut write = |initial| {
        let starts = motion.starts.iter().filter(|start| start.initial == initial);
        let rays =
            rays::Rays::new(motion, &starts.map(|start| start.leg).collect::<Vec<_>>(), budget)?;
        let stages = stages::Stages::new(motion.lattice, &rays, budget)?;
        let manoeuvres = find::manoeuvres(motion.lattice, &stages)?;
        Ok(manoeuvres
            .iter()
            .map(|it| {
                idioms::write(motion.lattice, it)
                    .unwrap_or_else(|| sentence::write(motion.lattice, it))
            })
            .collect::<Vec<_>>())
    };
    let (always, mut first) = (write(false)?, write(true)?);
    first.retain(|line| !always.contains(line));
    let first = first.iter().map(|line| format!("on its first move, {line}"));
    let lines: Vec<_> = always.iter().cloned().chain(first).collect();
    if lines.len() > MOST_SENTENCES { Err(Exhausted) } else { Ok(lines) }
}
