//! From a string to its motion.
//!
//! Each term becomes a plan of stages, which are its legs with their letters read (`chain`,
//! `brackets`), and `unroll` gives each stage a leg for every heading that reaches it.

pub(crate) mod atom;
mod brackets;
mod chain;
mod dialect;
pub(crate) mod directions;
pub(crate) mod leap;
mod named;
mod special;
pub(crate) mod stage;
mod unroll;

use betza_dsl::notation::{self, Atom, Body, Symbol, Term};
use betza_dsl::{Diagnostic, Diagnostics, Span};
pub use dialect::Dialect;
pub use named::Names;

use crate::board::Lattice;
use crate::motion::Motion;

/// The limit on the legs of one string. Links between legs, and the work to find them, count as
/// parts of a leg.
pub const LEGS: usize = 65_536;

/// What a string that begins at `offset` in the sources means in a dialect.
pub fn motion(
    text: &str,
    offset: usize,
    dialect: Dialect,
    lattice: Lattice,
    d: &mut Diagnostics,
) -> Option<Motion> {
    motion_with(text, offset, dialect, lattice, &Names::NONE, d)
}

/// As [`motion`], for a string that may name other pieces.
pub fn motion_with(
    text: &str,
    offset: usize,
    dialect: Dialect,
    lattice: Lattice,
    names: &Names,
    d: &mut Diagnostics,
) -> Option<Motion> {
    let errors = d.error_count();
    let terms = notation::parse(text, offset, d);
    let motion = of_terms(&terms, dialect, lattice, names, d);
    motion.filter(|_| d.error_count() == errors)
}

/// What some terms mean together.
pub(crate) fn of_terms(
    terms: &[Term],
    dialect: Dialect,
    lattice: Lattice,
    names: &Names,
    d: &mut Diagnostics,
) -> Option<Motion> {
    let errors = d.error_count();
    let motion = Motion { lattice, ..Motion::default() };
    let mut lowering =
        Lowering { dialect, lattice, names, motion, spent: 0, term: Span::default(), d };
    for term in terms {
        lowering.term(term);
    }
    (lowering.d.error_count() == errors).then_some(lowering.motion)
}

/// The work on one string. A method that gives `None` has pushed an error.
struct Lowering<'a> {
    dialect: Dialect,
    lattice: Lattice,
    names: &'a Names<'a>,
    motion: Motion,
    /// The work so far, in links.
    spent: usize,
    /// The term in hand.
    term: Span,
    d: &'a mut Diagnostics,
}

impl Lowering<'_> {
    const LEG_COST: usize = 8;
    const STAGE_COST: usize = 64;

    fn term(&mut self, term: &Term) -> Option<()> {
        self.term = term.span;
        self.spend(0)?;
        match &term.body {
            Body::Brackets(legs) => {
                let plan = self.brackets(&term.prefix, legs)?;
                self.unroll(&plan, term.span)?;
            }
            Body::Atom(atom) => match &atom.symbol {
                Symbol::Letter('O') => self.castle(term, atom),
                Symbol::Letter('I') => self.imitate(term, atom),
                Symbol::Letter('@') => self.drop_area(term, atom),
                Symbol::Name(name) => self.named(term, name, atom)?,
                _ => self.chained(term, atom)?,
            },
        }
        Some(())
    }

    fn chained(&mut self, term: &Term, atom: &Atom) -> Option<()> {
        for stride in self.strides(atom)? {
            let plan = self.chain(&term.prefix, &stride, term.span)?;
            self.unroll(&plan, term.span)?;
        }
        Some(())
    }

    /// Counts work toward [`LEGS`], and reports the term with which that is passed.
    fn spend(&mut self, work: usize) -> Option<()> {
        let most = LEGS * Lowering::LEG_COST;
        if self.spent <= most && self.spent + work > most {
            let message = format!("the string unrolls to more than the limit of {LEGS} legs");
            let error = Diagnostic::error("motion-size", message)
                .with_label(self.term, "the limit is passed here")
                .with_note("a repetition without a count is a cycle, and stays small");
            self.d.push(error);
        }
        self.spent += work;
        (self.spent <= most).then_some(())
    }
}
