//! The strings that XBoard plays wrongly. We refuse them rather than copy the fault.

use betza_dsl::notation::{Atom, Modifier, Reach};
use betza_dsl::{Diagnostic, Diagnostics, Span};
use rustc_hash::FxHashSet;

use crate::board::Vector;
use crate::lower::directions::{DIRECTIONS, axis};
use crate::motion::{Contents, LegId, Motion, Step};

/// XBoard copies the later legs of a term into a buffer that holds this many letters.
const LATER_LETTERS: usize = 76;
/// The most victims that an XBoard move names besides the one on its destination.
const VICTIMS: usize = 2;
/// No step on XBoard's widest board is longer than this.
const WIDTH: i32 = 15;

/// The most walks that are followed in search of a victim that is taken twice.
const WALKS: usize = 100_000;

/// A bug and the letters that meet it.
type Bug = (Span, &'static str);

pub(super) fn is_oblique(atom: char) -> bool {
    "NCZJL".contains(atom)
}

fn report((span, bug): Bug) -> Diagnostic {
    Diagnostic::error("engine-bug", "this meets a bug of XBoard's").with_label(span, bug)
}

/// The first bug that a term meets.
pub(super) fn find(
    modifiers: &[Modifier],
    atom: &Atom,
    letter: char,
    digits: &str,
) -> Option<Diagnostic> {
    if let [first, second, ..] = modifiers
        && first.is("i")
        && second.is("i")
    {
        let error = Diagnostic::error("unplayed-modifier", "XBoard's `ii` is not supported")
            .with_label(first.span.to(second.span), "a move for the rank ahead of the start");
        return Some(error.with_note("a game file can allow a move from any zone"));
    }
    let slider = "RBQ".contains(letter);
    let rides = match atom.reach {
        Reach::Steps(steps) => steps != 1,
        _ => slider,
    };
    let own_range = matches!(
        (atom.reach, slider),
        (Reach::Own, _) | (Reach::Steps(0), true) | (Reach::Steps(1), false)
    );
    let legs: Vec<&[Modifier]> = modifiers.split(|modifier| modifier.is("a")).collect();
    let toggle = legs[..legs.len() - 1].iter().find_map(|leg| first_of(leg, "yg"));
    let bug = match (first_of(modifiers, "a"), toggle) {
        _ if digits.len() == 2 && digits.starts_with('0') => {
            Some((atom.span, "it stops after the 0"))
        }
        (Some(again), _) if is_oblique(letter) => {
            Some((again, "an oblique atom loses its shape after the first leg"))
        }
        (Some(again), _) if modifiers.len() - legs[0].len() > LATER_LETTERS => {
            Some((again, "the legs from here on overrun its buffer"))
        }
        (_, Some(toggle)) if !own_range => {
            Some((toggle, "this toggles by the atom's letter, not by its range"))
        }
        _ => None,
    };
    let mut rides = rides;
    let in_legs = legs.iter().enumerate().find_map(|(index, leg)| {
        let bug = in_directions(leg, letter, index == 0).or_else(|| in_modes(leg, letter, rides));
        rides ^= first_of(leg, "yg").is_some();
        bug
    });
    bug.or(in_legs).filter(|_| letter != 'O').map(report)
}

fn first_of(modifiers: &[Modifier], letters: &str) -> Option<Span> {
    modifiers.iter().find(|modifier| modifier.is(letters)).map(|modifier| modifier.span)
}

fn in_directions(leg: &[Modifier], atom: char, first: bool) -> Option<Bug> {
    let letters: Vec<Modifier> = leg.iter().copied().filter(|it| it.is(DIRECTIONS)).collect();
    let crossed = |a: &Modifier, b: &Modifier| {
        axis(a.letter).zip(axis(b.letter)).is_some_and(|(a, b)| a != b)
    };
    let (oblique, royal) = (first && is_oblique(atom), !first || "KQ".contains(atom));
    if !oblique && let Some(half) = first_of(&letters, "h") {
        return Some((half, "`h` works on oblique atoms only"));
    }
    if first && "FAGB".contains(atom) {
        return Some((first_of(&letters, "sv")?, "`s` and `v` select nothing on a diagonal atom"));
    }
    let mut rest = &letters[..];
    loop {
        rest = match rest {
            [a, b, c, ..] if royal && a.is("fblr") && a.letter == b.letter && crossed(b, c) => {
                return Some((a.span.to(c.span), "a doubled letter still pairs with the next one"));
            }
            [a, b, ..] if oblique && a.is("sv") && (b.is("h") || a.letter == b.letter) => {
                return Some((a.span.to(b.span), "this pair selects nothing"));
            }
            [a, b] if letters.len() == 2 && a.is("h") && b.is("lr") => return None,
            [a, ..] if a.is("h") => {
                return Some((a.span, "`h` is misread unless it is part of a pair"));
            }
            [a, b, rest @ ..]
                if a.is("fblr") && (crossed(a, b) || b.is("h") || a.letter == b.letter) =>
            {
                rest
            }
            [_, rest @ ..] => rest,
            [] => return None,
        };
    }
}

fn in_modes(leg: &[Modifier], atom: char, rides: bool) -> Option<Bug> {
    let has = |letters| first_of(leg, letters).is_some();
    let adjacent = "WFKRBQ".contains(atom);
    let (letters, bug) = match () {
        _ if has("y") && has("mpg") => ("y", "`y` cancels a written `m`, `p` or `g`"),
        _ if has("n") && has("j") => ("j", "`n` and `j` cancel each other"),
        _ if has("nj") && "HGCZJL".contains(atom) => {
            ("nj", "it tests only one of the squares passed")
        }
        _ if adjacent && (has("n") || (has("j") && !rides)) => {
            ("nj", "it leaves the atom with no moves")
        }
        _ if has("o") && rides && has("pg") => ("o", "round a cylinder the piece hops over itself"),
        _ if has("o") && rides && has("d") => ("o", "round a cylinder the piece captures itself"),
        _ if has("o") && has("nj") && !adjacent => ("o", "it tests the wrong square at the seam"),
        _ => return None,
    };
    Some((first_of(leg, letters)?, bug))
}

/// Reports the terms with moves that XBoard cannot carry out: victims stay on its board during a
/// move, so it may take one twice, and it can name only a few.
pub(in crate::lower) fn check_victims(motion: &Motion, d: &mut Diagnostics) {
    let (mut seen, mut faulty) = (FxHashSet::default(), None);
    for start in &motion.starts {
        if faulty != Some(start.term)
            && let Some(bug) = victim_bug(motion, start.leg, &mut seen)
        {
            faulty = Some(start.term);
            d.push(report((start.term, bug)));
        }
        if seen.len() > WALKS {
            let message =
                format!("testing this for XBoard's bugs passes the limit of {WALKS} walks");
            return d.push(Diagnostic::error("motion-size", message).at(start.term));
        }
    }
}

/// A leg, the victims before it, and where one of them stands as seen from the leg's start.
type Walk = (LegId, usize, Option<(Vector, Contents)>);

fn victim_bug(motion: &Motion, start: LegId, seen: &mut FxHashSet<Walk>) -> Option<&'static str> {
    let mut waiting: Vec<Walk> = vec![(start, 0, None)];
    while let Some(walk @ (leg, victims, watched)) = waiting.pop() {
        let leg = &motion.legs[leg];
        let Step::By(step) = leg.step else { continue };
        if seen.len() > WALKS || !seen.insert(walk) {
            continue;
        }
        let mut onward = |victims, watched| {
            waiting.extend(leg.next.iter().map(|&next| (next, victims, watched)))
        };
        let Some((victim, kind)) = watched else {
            if !leg.take.is_none() {
                if victims == VICTIMS {
                    return Some("a move can name only two victims besides its destination");
                }
                onward(victims + 1, None);
                onward(0, Some((Vector::default(), leg.take)));
            }
            if !leg.pass.is_none() {
                onward(victims, None);
            }
            continue;
        };
        for steps in 1..=leg.range.max.map_or(WIDTH, i32::from) {
            let victim = victim - step * steps;
            let there = victim == Vector::default();
            if there && (leg.stop | leg.take).meets(kind) {
                return Some("a victim stays on the board during the move, and is taken twice");
            }
            if victim.x.abs().max(victim.y.abs()) <= WIDTH && (!there || leg.pass.meets(kind)) {
                onward(0, Some((victim, kind)));
            }
            if there {
                break;
            }
        }
    }
    None
}
