//! From a string to its motion.
//!
//! Each term becomes a plan of stages, which are its legs with their letters read (`chain`,
//! `brackets`), and `unroll` gives each stage a leg for every heading that reaches it.

mod aim;
pub(crate) mod atom;
mod brackets;
mod chain;
mod dialect;
pub(crate) mod directions;
mod fairy_stockfish;
pub(crate) mod leap;
mod named;
mod special;
pub(crate) mod stage;
mod unroll;
mod xboard;

use betza_dsl::notation::{self, Atom, Body, Modifier, Symbol, Term};
use betza_dsl::{Diagnostic, Diagnostics, Span};
pub use dialect::Dialect;
pub use named::Names;
pub(crate) use unroll::heading;

use self::leap::Leap;
use crate::board::{Lattice, Vector};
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
    if dialect != Dialect::Diagram && lattice != Lattice::Square {
        let message = format!("{} knows square boards only", dialect.program());
        d.push(Diagnostic::error("off-lattice", message).at(Span::at(offset, 0..text.len())));
        return None;
    }
    let errors = d.error_count();
    let mut lowering = Lowering::new(dialect, lattice, names, d);
    if dialect != Dialect::FairyStockfish {
        for term in terms(text, offset, dialect, lowering.d) {
            lowering.term(&term);
        }
    } else if let Some(plain) = notation::plain(text, offset, lowering.d) {
        lowering.fairy_stockfish(&plain);
    }
    let motion = lowering.motion;
    if dialect == Dialect::XBoard && lowering.spent <= Lowering::BUDGET {
        xboard::check_victims(&motion, d);
    }
    (d.error_count() == errors).then_some(motion)
}

/// The terms of a string: those that XBoard keeps, or else those that are written.
pub(crate) fn terms(text: &str, offset: usize, dialect: Dialect, d: &mut Diagnostics) -> Vec<Term> {
    match dialect {
        Dialect::XBoard => xboard::terms(text, offset, d),
        _ => notation::parse(text, offset, d),
    }
}

/// The steps of a leap that some modifiers select.
fn selected(leap: &Leap, modifiers: &[Modifier], dialect: Dialect) -> Vec<Vector> {
    Lowering::new(dialect, leap.lattice, &Names::NONE, &mut Diagnostics::default())
        .select(leap, modifiers)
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

impl<'a> Lowering<'a> {
    const BUDGET: usize = LEGS * Lowering::LEG_COST;
    const LEG_COST: usize = 8;
    const STAGE_COST: usize = 64;

    fn new(
        dialect: Dialect,
        lattice: Lattice,
        names: &'a Names<'a>,
        d: &'a mut Diagnostics,
    ) -> Lowering<'a> {
        let motion = Motion { lattice, ..Motion::default() };
        Lowering { dialect, lattice, names, motion, spent: 0, term: Span::default(), d }
    }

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
        let most = Lowering::BUDGET;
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
