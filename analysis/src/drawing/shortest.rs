//! The shortest string that is found for a drawing, and its proof.

use betza_compiler::board::Lattice;
use betza_compiler::lower::leap::Leap;
use betza_dsl::notation::{self, STRING_BYTES};
use betza_dsl::{Diagnostics, Order};
use rustc_hash::FxHashSet;

use super::compass::Compass;
use super::fold::LameLeaps;
use super::line::{CAPTURE, Line};
use super::offers::{self, Need, Offer};
use super::paths::Guesser;
use super::pattern::Pattern;
use super::stroke::{Fault, Stroke, unfold};
use super::{cover, read};
use crate::spell::{ATOM_ORDER, join};

/// A string in the default dialect with just the moves of some strokes, and then the kept terms.
pub fn shortest(strokes: &[Stroke], kept: &[String], lattice: Lattice) -> Result<String, Fault> {
    let (drawn, owners) = unfold(strokes, lattice)?;
    let (needs, mut compass) = (offers::needs(&drawn), Compass::default());
    let mut offers = Vec::new();
    for pattern in patterns(&drawn, &needs, lattice, &mut compass) {
        offers.extend(offers::offers(&pattern, &drawn, &needs, &mut compass));
    }
    let sets = Vec::from_iter(offers.iter().map(|offer| (&offer.gives, offer.cost)));
    let mut chosen = cover::cheapest(&sets, needs.len()).map_err(|lost| {
        let stroke = owners[needs[lost].line];
        Fault { stroke: Some(stroke), reason: unsayable(&strokes[stroke], lattice).to_owned() }
    })?;
    chosen.order_by_key(|&offer| place(&offers[offer]));
    let text = join(chosen.into_iter().map(|offer| offers[offer].text.clone()));
    let whole = with_kept(&text, kept);
    let fault = |reason| Err(Fault { stroke: None, reason });
    if whole.len() > STRING_BYTES {
        return fault(format!("the drawing's string is past the limit of {STRING_BYTES} bytes"));
    }
    let is_within = |some: &[Line], all: &[Line]| some.iter().all(|line| line.is_within(all));
    match read::string(&text, lattice) {
        Some(read) if is_within(&read, &drawn) && is_within(&drawn, &read) => Ok(whole),
        _ => fault("no string could be proven to have just the drawn moves".to_owned()),
    }
}

/// The kinds of term that could give some of the needed moves.
fn patterns(
    drawn: &[Line],
    needs: &[Need],
    lattice: Lattice,
    compass: &mut Compass,
) -> Vec<Pattern> {
    let mut lines = Vec::from_iter(needs.iter().map(|need| need.line));
    lines.dedup();
    let (mut leaps, mut lame, mut patterns) =
        (Vec::<Leap>::new(), Vec::<Pattern>::new(), Vec::new());
    let (tried, mut whole) = (FxHashSet::default(), LameLeaps::among(drawn, lattice));
    let mut guesser = Guesser { lattice, drawn, compass, patterns: &mut patterns, tried };
    for line in lines.into_iter().map(|index| &drawn[index]) {
        let step = line.path[0];
        let is_straight = line.steps().iter().all(|&other| other == step);
        if is_straight && leaps.iter().all(|leap| !leap.steps.contains(&step)) {
            leaps.push(Leap::of(lattice, step));
        }
        if line.path.len() == 1 {
            continue;
        } else if !whole.holds(line) {
            guesser.guess(line);
        } else if lame.iter().all(|pattern| !pattern.leap.steps.contains(&line.end())) {
            lame.push(Pattern::lame(line.end(), lattice));
        }
    }
    let king = leaps.iter().any(Leap::is_adjacent).then(|| Leap::royal(lattice, 1));
    leaps.into_iter().chain(king).map(Pattern::plain).chain(lame).chain(patterns).collect()
}

fn unsayable(stroke: &Stroke, lattice: Lattice) -> &'static str {
    match (lattice, stroke.path.len()) {
        (Lattice::Cubic, 2..) => {
            "in a cube, the notation cannot tell this path from others like it"
        }
        (_, 2..) => "the notation has no such turn between an oblique leap and a straight one",
        _ => "the notation cannot tell this direction from its neighbours",
    }
}

/// Where a term stands: plain ones first, and moves before captures, as in `WfF` and `fmWfcF`.
fn place(offer: &Offer) -> impl Ord + use<> {
    let text = &offer.text;
    let atom = text.find(|it: char| it.is_uppercase() || it == '(').unwrap_or(0);
    let rank = ATOM_ORDER.find(&text[atom..=atom]).unwrap_or(usize::MAX);
    // `FFX` would be read as a rider, so `FX` comes first.
    let is_bare = !text.contains(['X', 'Y']);
    let has_legs = text.contains(['a', '[']);
    let modes = (offer.modes == CAPTURE, text.contains('m'));
    (offer.initial, has_legs, atom > 0, modes, rank, is_bare, text.clone())
}

/// A string and more terms, with blanks between them if they would run together.
fn with_kept(text: &str, kept: &[String]) -> String {
    let terms = |text: &str| {
        let terms = notation::parse(text, 0, &mut Diagnostics::default());
        Vec::from_iter(terms.iter().map(ToString::to_string))
    };
    let parts = Vec::from_iter([text].into_iter().chain(kept.iter().map(String::as_str)));
    let (close, apart) = (parts.concat(), parts.join(" "));
    if kept.is_empty() || terms(&close) == terms(&apart) { close } else { apart.trim().to_owned() }
}
