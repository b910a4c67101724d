//! A motion as a list of routes: its paths through the automaton, one by one.

use betza_compiler::board::{Vector, Wrap};
use betza_compiler::lower::{heading, leap};
use betza_compiler::motion::{Contents, Leg, LegId, Motion, Range, Step, Via};

use super::letters::Modes;
use super::words::live_legs;

/// The most legs that all routes together may have. A string for more would be too long anyway.
pub(crate) const PARTS: usize = 60_000;
/// The same where only a short string is of use.
pub(crate) const FEW_PARTS: usize = 2_000;

/// A sample lists routes of up to so many legs however many they are. Longer ones it lists as far
/// as the next bound and [`FEW_PARTS`] allow.
const WHOLE_LEGS: usize = 4;
const SAMPLE_LEGS: usize = 9;
/// No count in a string gives a longer route that is worth finding.
const LONGEST: usize = 200;

/// One way through a motion.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct MotionRoute {
    pub initial: bool,
    pub parts: Vec<Part>,
}

/// A leg of a route.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Part {
    pub step: Step,
    pub via: Option<Via>,
    pub manner: Manner,
    pub modes: Modes,
}

/// What legs must have in common to share their letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Manner {
    /// `p` or `g`, on a route that is one hop.
    pub hop: Option<char>,
    /// `z` or `q` and the turn, on a route that is one curve.
    pub curve: Option<(char, u16)>,
    pub range: Range,
    pub skip: u16,
    /// What the cells that it flies over must hold.
    pub over: Option<Contents>,
    pub wrap: Wrap,
    pub unload: bool,
    pub trail: bool,
}

impl Manner {
    pub const STEP: Manner = Manner {
        hop: None,
        curve: None,
        range: Range::ONE,
        skip: 0,
        over: None,
        wrap: Wrap { files: false, ranks: false },
        unload: false,
        trail: false,
    };

    fn of(leg: &Leg) -> Manner {
        let Leg { range, skip, wrap, unload, trail, .. } = *leg;
        Manner {
            range,
            skip,
            wrap,
            unload,
            trail,
            over: leg.via.as_ref().map(|via| via.holds),
            ..Manner::STEP
        }
    }
}

impl Part {
    fn of(leg: &Leg, modes: Modes) -> Part {
        Part { step: leg.step, via: leg.via.clone(), manner: Manner::of(leg), modes }
    }

    /// Its step; that of `U` counts as none.
    pub fn vector(&self) -> Vector {
        heading(self.step).unwrap_or_default()
    }
}

/// The routes of a motion, up to about `most` legs in all, and whether they are all of them.
///
/// With `room`, the largest displacement on a board, paths that leave it are dropped, which ends
/// most cycles. Without it a curve is one route.
pub(crate) fn routes(
    motion: &Motion,
    room: Option<Vector>,
    most: usize,
) -> (Vec<MotionRoute>, bool) {
    let (mut walker, mut walks) = Walker::new(motion, room);
    // Longer and longer routes, so that the short ones are there when the budget runs out.
    while !walks.is_empty() && walker.work <= most {
        walks = walker.lengthen(walks);
    }
    (walker.routes, walker.work <= most)
}

/// Where a listing of routes was broken off.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    /// It has all routes of up to so many legs.
    pub listed: usize,
    /// The legs of the longest route, unless there is no end to them.
    pub longest: Option<usize>,
}

/// The routes of a motion or, if they are many and long, just enough to show how they repeat.
pub(super) fn sample(motion: &Motion) -> Option<(Vec<MotionRoute>, Option<Cut>)> {
    let (mut walker, mut walks) = Walker::new(motion, None);
    let longest = walker.longest(&walks);
    let is_short = longest.is_some_and(|legs| legs <= WHOLE_LEGS);
    let mut listed = 0;
    while !walks.is_empty() && (is_short || (listed < SAMPLE_LEGS && walker.work < FEW_PARTS)) {
        walks = walker.lengthen(walks);
        listed += 1;
    }
    let cut = (!walks.is_empty()).then_some(Cut { listed, longest });
    (walker.work <= PARTS).then_some((walker.routes, cut))
}

/// A route so far, and its next leg.
type Walk = (MotionRoute, LegId);

struct Walker<'a> {
    motion: &'a Motion,
    live: Vec<bool>,
    room: Option<Vector>,
    routes: Vec<MotionRoute>,
    work: usize,
}

impl Walker<'_> {
    /// A walker that has listed the curves, and the walks that begin the other routes.
    fn new(motion: &Motion, room: Option<Vector>) -> (Walker<'_>, Vec<Walk>) {
        let mut walker =
            Walker { motion, live: live_legs(motion), room, routes: Vec::new(), work: 0 };
        let mut walks = Vec::new();
        for start in motion.starts.iter().filter(|start| walker.live[start.leg]) {
            let route = MotionRoute { initial: start.initial, parts: Vec::new() };
            match curve(motion, start.leg).filter(|_| room.is_none()) {
                Some(part) => walker.routes.push(MotionRoute { parts: vec![part], ..route }),
                None => walks.push((route, start.leg)),
            }
        }
        (walker, walks)
    }

    /// The legs of the longest route that these walks lead to, up to [`LONGEST`].
    fn longest(&self, walks: &[Walk]) -> Option<usize> {
        let mut front: Vec<LegId> = walks.iter().map(|walk| walk.1).collect();
        let mut reached = vec![usize::MAX; self.live.len()];
        (0..LONGEST.min(self.live.len() + 1)).find(|&legs| {
            let last = std::mem::take(&mut front);
            for &next in last.iter().flat_map(|&leg| &self.motion.legs[leg].next) {
                let is_new = std::mem::replace(&mut reached[next], legs) != legs;
                front.extend((is_new && self.live[next]).then_some(next));
            }
            last.is_empty()
        })
    }

    fn lengthen(&mut self, walks: Vec<Walk>) -> Vec<Walk> {
        walks.into_iter().flat_map(|(route, leg)| self.take(route, leg)).collect()
    }

    /// Adds a leg to a route, and gives the ways to go on.
    fn take(&mut self, mut route: MotionRoute, leg: LegId) -> Vec<Walk> {
        let leg = &self.motion.legs[leg];
        route.parts.push(Part::of(leg, Modes::ending(leg)));
        if self.work > PARTS || self.room.is_some_and(|room| !fits(&route.parts, room)) {
            return Vec::new();
        }
        self.work += route.parts.len() * (1 + leg.next.len());
        if !Modes::ending(leg).is_none() {
            self.routes.push(route.clone());
        }
        route.parts.pop();
        route.parts.push(Part::of(leg, Modes::passing(leg)));
        let next =
            leg.next.iter().filter(|&&next| self.live[next] && !Modes::passing(leg).is_none());
        next.map(|&next| (route.clone(), next)).collect()
    }
}

/// Whether the steps up to the first ride stay within a displacement.
pub(super) fn fits(parts: &[Part], room: Vector) -> bool {
    let (mut at, mut low, mut high) = <(Vector, Vector, Vector)>::default();
    for part in parts
        .iter()
        .take_while(|part| part.manner.wrap == Wrap::default() && part.step != Step::Anywhere)
    {
        at = at + part.vector() * part.manner.range.min.into();
        low = Vector::new(low.x.min(at.x), low.y.min(at.y));
        high = Vector::new(high.x.max(at.x), high.y.max(at.y));
        if part.manner.range.max != Some(part.manner.range.min) {
            break;
        }
    }
    high.x - low.x <= room.x && high.y - low.y <= room.y
}

/// The curved ride that starts with a leg, if it is one.
fn curve(motion: &Motion, first: LegId) -> Option<Part> {
    let mut chain = vec![first];
    let endless = loop {
        let leg = &motion.legs[*chain.last()?];
        if leg.turned
            || leg.range != Range::ONE
            || leg.stop.is_none()
            || leg.pass - Contents::EMPTY != Contents::NONE
        {
            return None;
        }
        match leg.next[..] {
            [] => break false,
            [next] if chain.contains(&next) => break true,
            [next] => chain.push(next),
            _ => return None,
        }
    };
    let step = |index: usize| {
        chain.get(index).map(|&leg| Part::of(&motion.legs[leg], Modes::NONE).vector())
    };
    let turn = leap::turn_between(motion.lattice, step(0)?, step(1)?).filter(|&turn| turn != 0)?;
    let degrees = turn.min(360 - turn);
    let crooked = step(2).map_or(degrees != 45, |third| Some(third) == step(0));
    let steps = chain.len() as u16;
    let whole_circle = !crooked && ((steps + 1) * degrees).is_multiple_of(360);
    let range = if endless || whole_circle { Range::UNLIMITED } else { Range::up_to(steps) };
    let mut part = Part::of(&motion.legs[first], Modes::ending(&motion.legs[first]));
    part.manner =
        Manner { range, curve: Some((if crooked { 'z' } else { 'q' }, degrees)), ..part.manner };
    Some(part)
}
