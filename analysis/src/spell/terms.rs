//! Writes rows as terms, and terms as a string.

use betza_compiler::board::{Lattice, Vector};
use betza_compiler::lower::Dialect;
use betza_compiler::lower::leap::{Class, Leap};
use betza_compiler::motion::{Bound, Castle, Contents, Motion, Range};
use betza_dsl::Order;

use super::fit::{self, Ranges};
use super::letters::{self, Compass, Modes};
use super::rows::{Family, Row, RowLeg};
use super::target::Target;

/// The order of atoms in a string.
pub(crate) const ATOM_ORDER: &str = "QRBKWFNADCZHG";
/// Turns, as bits by their notches: straight on, 45 degrees either way, all but straight back, and
/// straight on or at right angles.
const STRAIGHT_ON: u64 = 0x01;
const OUTWARD: u64 = 0x82;
const NOT_BACK: u64 = 0xef;
const SQUARE_TURNS: u64 = 0x45;
/// The orthogonal ones among the king's steps, and the turns that keep a step's class.
const EVEN: u64 = 0x55;
/// The same among the twelve turns of the hex lattice.
const HEX_NOT_BACK: u64 = 0xfbf;
const HEX_EVEN: u64 = 0x555;

/// A term, and what places it in the string.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Term {
    place: (bool, usize, bool, usize),
    /// Its legs if it may stand in brackets, or else all of it.
    legs: Vec<String>,
    /// The modes of the last of those legs, for which it has a `#`.
    ending: String,
    /// The legs before which it may end.
    optional: Vec<usize>,
}

pub(super) struct Writer<'a> {
    target: &'a Target,
    compass: Compass,
}

impl Writer<'_> {
    pub fn new(target: &Target) -> Writer<'_> {
        Writer { target, compass: Compass::new(target.dialect) }
    }

    /// The terms for some rows. A row that cannot be written is left out.
    pub fn terms(&mut self, rows: &[Row]) -> Vec<String> {
        let mut terms: Vec<Term> = rows.iter().flat_map(|row| self.row(row)).collect();
        terms.order();
        let bracketed = rows.iter().any(|row| row.brackets);
        let mut joined: Vec<Term> = Vec::new();
        for term in terms.into_iter().rev() {
            let goes_on = |longer: &&mut Term| bracketed && longer.continues(&term);
            match joined.iter_mut().find(goes_on) {
                Some(longer) => longer.optional.push(term.legs.len()),
                None => joined.push(term),
            }
        }
        joined.iter().rev().map(Term::text).collect()
    }

    /// The terms for castling, imitation and drops.
    pub fn extras(&mut self, motion: &Motion) -> Vec<String> {
        let edges = Leap::of(self.target.lattice, Vector::new(0, 1));
        let mut terms = Vec::new();
        for castle in &motion.castles {
            let alike = |it: &&Castle| {
                (it.steps, it.inset, it.initial) == (castle.steps, castle.inset, castle.initial)
            };
            let ways: Vec<Vector> =
                motion.castles.iter().filter(alike).map(|it| it.toward).collect();
            let letters = self.compass.letters(&edges, edges.set(&ways)).unwrap_or_default();
            let (initial, inset) = (repeat('i', castle.initial.into()), repeat('j', castle.inset));
            terms.push(format!("{initial}{letters}{inset}O{}", castle.steps));
        }
        for imitation in motion.imitations.iter().filter(|it| !it.stop.is_none()) {
            let modes = Modes::of(imitation.stop).letters(true, false);
            terms.push(format!("{}{modes}I", repeat('b', imitation.reversed.into())));
        }
        for area in &motion.drops {
            let counts = [
                ('f', area.per_file),
                ('s', area.per_colour),
                ('b', area.per_board),
                ('j', Some(area.skip)),
            ];
            let letters: String =
                counts.map(|(letter, count)| repeat(letter, count.unwrap_or(0))).concat();
            terms.push(match area.ranks {
                1 => format!("{letters}@"),
                ranks => format!("{letters}@{}", if ranks == u16::MAX { 0 } else { ranks }),
            });
        }
        terms.order_by_key(|term| (term.contains('@'), term.contains('I'), term.clone()));
        terms.dedup();
        terms
    }

    fn row(&mut self, row: &Row) -> Vec<Term> {
        let (lattice, first) = (self.target.lattice, row.legs[0]);
        let whole = first.family.leap(lattice);
        let steps = whole.those(first.directions);
        // The king's steps may be shorter to write as those of its atoms.
        let mut leaps: Vec<Leap> = Vec::new();
        for &step in &steps {
            if !leaps.iter().any(|leap| leap.steps.contains(&step)) {
                leaps.push(Leap::of(lattice, step));
            }
        }
        let apart: Vec<Option<Vec<Term>>> =
            leaps.iter().map(|leap| self.split(row, leap, leap.set(&steps))).collect();
        let together =
            (leaps.len() > 1).then(|| self.split(row, &whole, first.directions)).flatten();
        let apart = apart.into_iter().collect::<Option<Vec<_>>>().map(|terms| terms.concat());
        let length = |terms: &Vec<Term>| terms.iter().map(|term| term.text().len()).sum::<usize>();
        apart.into_iter().chain(together).min_by_key(length).unwrap_or_default()
    }

    /// A row with some steps of a leap as its first; in several terms, if a set of directions has
    /// no letters.
    fn split(&mut self, row: &Row, leap: &Leap, firsts: u64) -> Option<Vec<Term>> {
        let mut row = row.clone();
        row.legs[0].directions = firsts;
        let leg = match self.term(&row, leap)? {
            Ok(term) => return Some(vec![term]),
            Err(leg) => leg,
        };
        let set = row.legs[leg].directions;
        let rest = Some(set & (set - 1)).filter(|&rest| rest != 0)?;
        let halves = [set - rest, rest].map(|half| {
            row.legs[leg].directions = half;
            self.split(&row, leap, row.legs[0].directions)
        });
        Some(halves.into_iter().collect::<Option<Vec<_>>>()?.concat())
    }

    /// One term, or the leg whose directions have no letters.
    fn term(&mut self, row: &Row, leap: &Leap) -> Option<Result<Term, usize>> {
        let all: Vec<_> = row.legs.iter().map(|leg| (leg.manner, leg.modes)).collect();
        let chain = match row.brackets {
            true => None,
            false => Some(fit::ranges(&all, leap.is_adjacent(), self.target.dialect)?),
        };
        let last = row.legs.len() - 1;
        let (mut legs, mut leap) = (Vec::new(), leap.clone());
        let mut atoms = Vec::new();
        for (index, leg) in row.legs.iter().enumerate() {
            let default = self.advance(row, index, &mut leap);
            let directions = match index {
                _ if leg.directions == default || leg.family == Family::Anywhere => {
                    Some(String::new())
                }
                0 => self.compass.letters(&leap, leg.directions),
                _ if leap.lattice == Lattice::Hex => Some(letters::hex_turns(leg.directions)),
                _ => self.compass.letters(&Leap::royal(Lattice::Square, 1), leg.directions),
            };
            let Some(directions) = directions else { return Some(Err(index)) };
            let flip = chain.as_ref().is_some_and(|chain| chain.flips[index]);
            let modes = if index == last { "#".to_owned() } else { leg.modes.letters(false, flip) };
            legs.push(self.modifiers(leg, index == 0 && row.initial, &directions, &modes));
            let own = fit::ranges(
                &[(bracket_manner(leg), leg.modes)],
                leap.is_adjacent(),
                Dialect::Diagram,
            )?;
            atoms.push(self.atom(leg, &leap, chain.as_ref().unwrap_or(&own)));
        }
        let rank = atoms[0].chars().next().and_then(|letter| ATOM_ORDER.find(letter));
        let plain = row.legs[0].manner.hop.is_none() && row.legs[0].manner.curve.is_none();
        let legs = match row.brackets {
            true => {
                legs.into_iter().zip(&atoms).map(|(modifiers, atom)| modifiers + atom).collect()
            }
            false => vec![legs.join("a") + &atoms[0]],
        };
        let place = (row.initial, last, !plain, rank.unwrap_or(usize::MAX));
        Some(Ok(Term {
            place,
            legs,
            ending: row.legs[last].modes.letters(true, false),
            optional: Vec::new(),
        }))
    }

    /// Makes `leap` that of a leg, and gives the directions that the leg has with no letters.
    fn advance(&self, row: &Row, index: usize, leap: &mut Leap) -> u64 {
        let leg = row.legs[index];
        if index == 0 {
            return leap.set(&leap.steps);
        } else if leap.lattice == Lattice::Hex {
            let keeps_atom = matches!(leap.class, Class::Orthogonal | Class::Diagonal);
            return if keeps_atom { HEX_NOT_BACK & HEX_EVEN } else { HEX_NOT_BACK };
        } else if !row.brackets {
            let square_turns = self.target.dialect == Dialect::XBoard && leap.class != Class::Royal;
            return if square_turns { SQUARE_TURNS } else { NOT_BACK };
        }
        let before = leap.class;
        let (keeps, swaps) = (leg.directions & EVEN != 0, leg.directions & !EVEN != 0);
        *leap = match leg.family {
            Family::Straight if before != Class::Royal && keeps != swaps => {
                let orthogonal = (before == Class::Orthogonal) == keeps;
                Leap::of(Lattice::Square, Vector::new((!orthogonal).into(), 1))
            }
            family => family.leap(Lattice::Square),
        };
        match (before, leap.class) {
            (Class::Orthogonal, Class::Diagonal) | (Class::Diagonal, Class::Orthogonal) => OUTWARD,
            _ => STRAIGHT_ON,
        }
    }

    /// A leg's letters, in the order that XBoard needs.
    fn modifiers(&self, leg: &RowLeg, initial: bool, directions: &str, modes: &str) -> String {
        let manner = leg.manner;
        let trail = manner.trail
            && manner.range.bound != Bound::Middle
            && self.target.dialect == Dialect::Diagram;
        let lame = manner.over == Some(Contents::EMPTY);
        // In the Diagram's dialect a lame leap leaves en passant rights if `i` comes first.
        let late_initial =
            initial && lame && !manner.trail && self.target.dialect == Dialect::Diagram;
        let (modes, flip) = modes.strip_suffix('y').map_or((modes, ""), |modes| (modes, "y"));
        let curve = match manner.curve {
            Some((letter @ 'z', 90) | (letter @ 'q', 45))
                if self.target.lattice == Lattice::Square =>
            {
                letter.to_string()
            }
            curve => {
                curve.map_or(String::new(), |(letter, degrees)| format!("{letter}{{{degrees}}}"))
            }
        };
        let parts = [
            repeat(
                'i',
                u16::from(initial && !late_initial) + u16::from(manner.range.bound == Bound::Same),
            ),
            directions.to_owned(),
            repeat('u', manner.unload.into()),
            modes.to_owned(),
            manner.hop.map(String::from).unwrap_or_default(),
            repeat('o', u16::from(manner.wrap.files) + u16::from(manner.wrap.ranks)),
            flip.to_owned(),
            repeat('n', u16::from(lame) + u16::from(trail && !(lame && initial))),
            repeat('j', manner.skip + u16::from(manner.over == Some(Contents::OCCUPIED))),
            repeat('i', late_initial.into()),
            curve,
        ];
        parts.concat()
    }

    fn atom(&self, leg: &RowLeg, leap: &Leap, ranges: &Ranges) -> String {
        if leg.family == Family::Anywhere {
            return "U".to_owned();
        }
        let step = letters::atom(leap);
        let circular = matches!(leg.manner.curve, Some(('q', _)));
        let slider = letters::slider(&step).filter(|_| ranges.slider && !circular);
        let own = if ranges.slider { Range::UNLIMITED } else { Range::ONE };
        let range = ranges.suffix.unwrap_or(own);
        let doubles = step.len() == 1 && self.target.dialect != Dialect::XBoard;
        let suffix = match range.max {
            _ if range.bound == Bound::Middle => "*".to_owned(),
            Some(1) if slider.is_none() => String::new(),
            Some(most) => most.to_string(),
            None if slider.is_some() || leg.manner.curve.is_some() => String::new(),
            None if doubles && step != "K" => step.clone(),
            None => "0".to_owned(),
        };
        format!("{}{suffix}", slider.unwrap_or(&step))
    }
}

/// A leg's manner as its own atom must give it. That of a leg with `i` may be any ride.
fn bracket_manner(leg: &RowLeg) -> super::routes::Manner {
    let mut manner = leg.manner;
    if manner.range.bound == Bound::Same {
        manner.range = Range::UNLIMITED;
    }
    manner
}

fn repeat(letter: char, times: u16) -> String {
    std::iter::repeat_n(letter, times.into()).collect()
}

impl Term {
    /// Whether this is a shorter term with more legs after it.
    fn continues(&self, shorter: &Term) -> bool {
        let chained = shorter.legs.len() != shorter.place.1 + 1;
        let legs = shorter.legs.iter().map(|leg| leg.replace('#', ""));
        !chained
            && !shorter.place.2
            && self.ending == shorter.ending
            && self.legs.len() > shorter.legs.len()
            && legs
                .zip(&self.legs)
                .all(|(a, b)| a == *b && !a.contains(['m', 'c', 'd', 'e', 'k', 'x', 'p']))
    }

    fn text(&self) -> String {
        let (before, inside) =
            if self.optional.is_empty() { ("", &*self.ending) } else { (&*self.ending, "") };
        let joint = |index| match index {
            0 => "",
            _ if self.optional.contains(&index) => "?",
            _ => "-",
        };
        let legs = self
            .legs
            .iter()
            .enumerate()
            .map(|(index, leg)| joint(index).to_owned() + &leg.replace('#', inside));
        let legs: String = legs.collect();
        if self.legs.len() > 1 { format!("{before}[{legs}]") } else { legs }
    }
}

/// Sets terms side by side, so that the end of one does not double the start of the next.
pub(crate) fn join(terms: impl IntoIterator<Item = String>) -> String {
    let mut text = String::new();
    for term in terms {
        let doubles = |letter: char| "WFDAHGNCLZJ".contains(letter) && term.starts_with(letter);
        if text.ends_with(doubles) && !text[..text.len() - 1].ends_with(doubles) {
            text.push('1');
        }
        text.push_str(&term);
    }
    text
}
