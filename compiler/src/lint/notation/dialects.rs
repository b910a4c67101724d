//! Spellings that programs read differently.

use betza_dsl::notation::{Body, Modifier, Reach, Symbol, Term};
use betza_dsl::{Diagnostic, Diagnostics, Severity, Span};

use super::Lints;
use crate::analysis;
use crate::board::Lattice;
use crate::lower::directions::DIRECTIONS;
use crate::lower::{self, Dialect};
use crate::motion::Motion;
use crate::spell;
use crate::spell::trial::Trials;

impl Lints<'_> {
    pub(super) fn disagreements(&mut self, target: Option<Dialect>) {
        if self.moves.motion.lattice != Lattice::Square {
            return;
        }
        let target = target.filter(|&target| target != self.dialect);
        let found = self.found.len();
        for index in 0..self.terms.len() {
            let term = &self.terms[index];
            if let Some(motion) = term.motion.clone() {
                self.disagreement(&term.syntax.clone(), &motion, target);
            }
        }
        if self.dialect == Dialect::Diagram && self.terms.iter().all(|term| term.motion.is_some()) {
            self.blanks(target);
        }
        let warned = self.found[found..].iter().any(|it| it.severity == Severity::Warning);
        if let Some(target) = target.filter(|_| !warned) {
            self.whole_string(target);
        }
    }

    fn disagreement(&mut self, term: &Term, motion: &Motion, target: Option<Dialect>) {
        let text = self.text(term.span).to_owned();
        let reason = contested(term, &text);
        if (reason.is_none() && target.is_none())
            || !self.trials.spend(Trials::DRAFT + motion.legs.len())
        {
            return;
        }
        let differs = |dialect| !reads_alike(&text, dialect, motion);
        let misread = target.filter(|&target| differs(target));
        let mut finding = match (misread, reason) {
            (Some(target), _) => misread_by(target, &text),
            (None, Some(_)) if Dialect::ALL.into_iter().any(differs) || text.contains("t[") => {
                Diagnostic::note("dialects-disagree", format!("programs read `{text}` differently"))
            }
            _ => return,
        };
        finding = finding.with_label(term.span, reason.unwrap_or_default());
        finding.notes.extend(Dialect::ALL.map(|dialect| reading(&text, dialect)));
        let spellings =
            Dialect::ALL.into_iter().filter_map(|dialect| spell::write(motion, dialect, None).ok());
        let readers = |text: &str| {
            let reads = |dialect: &Dialect| reads_alike(text, *dialect, motion);
            (
                target.is_none_or(|it| reads(&it)),
                reads(&self.dialect),
                Dialect::ALL.into_iter().filter(reads).count(),
            )
        };
        let best =
            spellings.rev().map(|text| (readers(&text), text)).max_by_key(|(readers, _)| *readers);
        self.found.push(match (best.filter(|(best, _)| *best > readers(&text)), target) {
            (Some(((_, true, _), cure)), _) => {
                finding.with_suggestion("more of them read this alike", term.span, cure)
            }
            (Some((_, cure)), Some(target)) => {
                finding.with_note(format!("for {} write `{cure}`", target.program()))
            }
            _ => finding,
        });
    }

    /// Terms that are read rightly alone may still disturb each other.
    fn whole_string(&mut self, target: Dialect) {
        let Self { moves, .. } = *self;
        let named = self.terms.iter().any(|term| term.motion.is_none());
        if !named
            && self.trials.spend(Trials::DRAFT)
            && !reads_alike(&moves.text, target, &moves.motion)
        {
            self.found.push(
                misread_by(target, &moves.text)
                    .at(moves.span)
                    .with_note(reading(&moves.text, target)),
            );
        }
    }

    fn blanks(&mut self, target: Option<Dialect>) {
        for pair in self.terms.windows(2) {
            let gap = Span::new(pair[0].syntax.span.end, pair[1].syntax.span.start);
            if betza_dsl::text::plain_chars(self.text(gap)).next().is_some() {
                let note = Diagnostic::note(
                    "blank-in-string",
                    "other programs do not read blanks in a string",
                );
                let severity = if target.is_some() { Severity::Warning } else { Severity::Note };
                let joined =
                    spell::join(pair.iter().map(|term| self.text(term.syntax.span).to_owned()));
                let both = pair[0].syntax.span.to(pair[1].syntax.span);
                return self.found.push(
                    Diagnostic { severity, ..note }.at(gap).with_suggestion("write", both, joined),
                );
            }
        }
    }
}

fn misread_by(target: Dialect, text: &str) -> Diagnostic {
    Diagnostic::warning(
        "dialects-disagree",
        format!("{} reads `{text}` as another piece", target.program()),
    )
}

fn read(text: &str, dialect: Dialect) -> Option<Motion> {
    lower::motion(text, 0, dialect, Lattice::Square, &mut Diagnostics::default())
}

fn reads_alike(text: &str, dialect: Dialect, motion: &Motion) -> bool {
    read(text, dialect).is_some_and(|read| spell::agree(&read, motion, dialect))
}

/// What a program makes of a string.
fn reading(text: &str, dialect: Dialect) -> String {
    let program = dialect.program();
    let Some(motion) = read(text, dialect) else {
        return format!("{program} cannot play it");
    };
    format!("in {program}: {}", analysis::describe(&motion))
}

/// Why a term is one that the programs are known to read differently, although they all take it.
fn contested(term: &Term, text: &str) -> Option<&'static str> {
    let Body::Atom(atom) = &term.body else {
        let horse = text.ends_with("t[WF]");
        return horse
            .then_some("some piece lists mean the xiangqi horse, `afsW`, which cannot stop");
    };
    let Symbol::Letter(letter) = atom.symbol else { return None };
    let modifiers: Vec<Modifier> = term.modifiers().copied().collect();
    let legs: Vec<&[Modifier]> = modifiers.split(|modifier| modifier.is("a")).collect();
    let has = |leg: &[Modifier], letters| leg.iter().any(|modifier| modifier.is(letters));
    let opens_pair = |leg: &&[Modifier]| {
        leg.windows(2).any(|pair| {
            (pair[0].is("s") && pair[1].is("fbv")) || (pair[0].is("v") && pair[1].is("lrs"))
        })
    };
    let (royal, oblique) = ("KQ".contains(letter), "NCZLJ".contains(letter));
    let has_default_turn = legs[1..].iter().any(|leg| !has(leg, DIRECTIONS) && !has(leg, "zq"));
    let rides = atom.reach != Reach::Own || "RBQ".contains(letter);
    let last = legs[legs.len() - 1];
    let reasons = [
        ("JL".contains(letter), "XBoard has `J` and `L` the other way round"),
        (oblique && has(&modifiers, "nj"), "there is no agreed path for an oblique leap"),
        (legs[1..].iter().any(opens_pair), "in XBoard `s` and `v` never open a pair"),
        (
            has_default_turn && !royal && !oblique,
            "a leg without directions has seven turns, or three",
        ),
        (
            royal && has(legs[0], DIRECTIONS),
            "there is no agreed meaning for directions on `K` and `Q`",
        ),
        (atom.reach == Reach::Doubled, "XBoard makes no rider by doubling"),
        (matches!(atom.reach, Reach::Steps(10..)), "Fairy-Stockfish reads one digit"),
        (legs.len() > 1 && atom.reach != Reach::Own, "a range is for the first leg, or for all"),
        (has(last, "pg") && !rides, "there is no agreed meaning for a hop of one step"),
        (
            has(last, "g") && matches!(atom.reach, Reach::Steps(1..)),
            "there is no agreed meaning for `g` with a range",
        ),
    ];
    reasons.into_iter().find(|(applies, _)| *applies).map(|(_, reason)| reason)
}
