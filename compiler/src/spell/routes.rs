//! A motion as a list of routes: its paths through the automaton, one by one.

use rustc_hash::FxHashSet;

use super::letters::Modes;
use super::words::live_legs;
use crate::board::{Lattice, Vector, Wrap};
use crate::lower::{heading, leap};
use crate::motion::{Bound, Contents, Leg, LegId, Motion, Range, Step, Via};

/// The most legs that all routes together may have. A string for more would be too long anyway.
pub(super) const PARTS: usize = 60_000;

/// One way through a motion.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Route {
    pub initial: bool,
    pub parts: Vec<Part>,
}

/// A leg of a route.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Part {
    pub step: Step,
    pub via: Option<Via>,
    pub manner: Manner,
    pub modes: Modes,
}

/// What legs must have in common to share their letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Manner {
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

/// The routes of a motion, and whether they are all of them.
///
/// With `room`, the largest displacement on a board, paths that leave it are dropped, which ends
/// most cycles. Without it a curve is one route.
pub(super) fn routes(motion: &Motion, room: Option<Vector>) -> (Vec<Route>, bool) {
    let mut walker = Walker { motion, live: live_legs(motion), room, routes: Vec::new(), work: 0 };
    let mut complete = true;
    // Longer and longer routes, so that the short ones are there when the budget runs out.
    let mut walks = Vec::new();
    for start in motion.starts.iter().filter(|start| walker.live[start.leg]) {
        let route = Route { initial: start.initial, parts: Vec::new() };
        match curve(motion, start.leg).filter(|_| room.is_none()) {
            Some(part) => walker.routes.push(Route { parts: vec![part], ..route }),
            None => walks.push((route, start.leg)),
        }
    }
    while !walks.is_empty() && complete {
        walks = walks.into_iter().flat_map(|(route, leg)| walker.take(route, leg)).collect();
        complete = walker.work <= PARTS;
    }
    (walker.routes, complete)
}

struct Walker<'a> {
    motion: &'a Motion,
    live: Vec<bool>,
    room: Option<Vector>,
    routes: Vec<Route>,
    work: usize,
}

impl Walker<'_> {
    /// Adds a leg to a route, and gives the ways to go on.
    fn take(&mut self, mut route: Route, leg: LegId) -> Vec<(Route, LegId)> {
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

/// Turns the routes that go to a screen and straight on into hops of one leg.
pub(super) fn join_hops(routes: &mut [Route]) {
    let all: FxHashSet<Route> =
        routes.iter().filter(|route| route.parts.len() == 2).cloned().collect();
    for route in routes {
        if let Some((hop, range)) = hop(route, &all) {
            let behind = route.parts.remove(1);
            let part = &mut route.parts[0];
            part.manner = Manner { hop: Some(hop), range, ..part.manner };
            part.modes = behind.modes;
        }
    }
}

fn hop(route: &Route, all: &FxHashSet<Route>) -> Option<(char, Range)> {
    let [before, behind] = &route.parts[..] else { return None };
    let (to, on) = (before.manner.range, behind.manner.range);
    let alike = Manner { range: on, skip: 0, unload: false, ..before.manner } == behind.manner;
    let straight =
        before.step == behind.step && before.step != Step::Anywhere && before.via == behind.via;
    if !(alike
        && straight
        && before.modes == Modes::HOP
        && (to.bound, on.bound, on.min) == (Bound::None, Bound::None, 1))
    {
        return None;
    }
    match (to.min, to.max, on.max) {
        (1, None, None) => Some(('p', Range::UNLIMITED)),
        (1, None, Some(1)) => Some(('g', Range::UNLIMITED)),
        (1, Some(most @ 2..), Some(1)) => Some(('g', Range::up_to(most + 1))),
        (screen, Some(most), Some(rest)) if screen == most => {
            let has_screen_at = |at: u16| {
                let mut other = route.clone();
                other.parts[0].manner.range = Range { min: at, ..Range::up_to(at) };
                other.parts[1].manner.range = Range::up_to(screen + rest - at);
                all.contains(&other)
            };
            (before.manner.skip + 1..screen + rest)
                .all(has_screen_at)
                .then_some(('p', Range::up_to(screen + rest)))
        }
        _ => None,
    }
}

/// The routes that result when each part is replaced in every way that `ways` gives for it.
pub(super) fn rewrite(
    route: &Route,
    ways: impl Fn(usize, &Part) -> Vec<Vec<Part>>,
) -> Option<Vec<Route>> {
    let mut routes = vec![Route { initial: route.initial, parts: Vec::new() }];
    for (index, part) in route.parts.iter().enumerate() {
        let ways = ways(index, part);
        let size =
            |parts: &Vec<Part>| parts.len() + routes.last().map_or(0, |route| route.parts.len());
        if routes.len() * ways.iter().map(size).sum::<usize>() > PARTS {
            return None;
        }
        let longer = |route: &Route, way: &Vec<Part>| Route {
            parts: [&route.parts[..], way].concat(),
            ..*route
        };
        routes = routes
            .iter()
            .flat_map(|route| ways.iter().map(move |way| longer(route, way)))
            .collect();
    }
    Some(routes)
}

/// A ride as runs of single steps. An endless one stays a ride, unless `room` bounds it.
pub(super) fn single_steps(part: &Part, room: Option<Vector>) -> Vec<Vec<Part>> {
    let Manner { range, skip, .. } = part.manner;
    let step = part.vector();
    let fitting = |room: Vector| {
        let along = |room: i32, step: i32| room.checked_div(step.abs()).unwrap_or(i32::MAX);
        u16::try_from(along(room.x, step.x).min(along(room.y, step.y))).ok()
    };
    let room = room.filter(|_| !part.manner.wrap.files).and_then(fitting);
    let most = range.max.into_iter().chain(room).min();
    if range.bound != Bound::None || part.manner.hop.is_some() || (most.is_none() && range.min == 1)
    {
        return vec![vec![part.clone()]];
    }
    let run = |steps: u16| {
        let one = |index: u16| Part {
            manner: Manner {
                range: if index == steps && most.is_none() { Range::UNLIMITED } else { Range::ONE },
                skip: 0,
                unload: part.manner.unload && index == 1,
                ..part.manner
            },
            modes: match index {
                _ if index == steps => part.modes,
                _ if index <= skip => Modes::MOVE | Modes::HOP,
                _ => Modes::MOVE,
            },
            ..part.clone()
        };
        (1..=steps).map(one).collect()
    };
    let least = range.min.max(skip + 1);
    (least..=most.unwrap_or(least)).map(run).collect()
}

/// A single leap as runs of king steps over the cells that it tests, or over whatever is there.
pub(super) fn king_steps(part: &Part) -> Vec<Vec<Part>> {
    let step = part.vector();
    if part.manner.range != Range::ONE || part.step == Step::Anywhere {
        return vec![vec![part.clone()]];
    }
    let (paths, over) = match &part.via {
        Some(via) => {
            (via.paths.clone(), if via.holds == Contents::EMPTY { Modes::MOVE } else { Modes::HOP })
        }
        None => (vec![leap::straight_first(Lattice::Square, step)], Modes::MOVE | Modes::HOP),
    };
    let run = |path: Vec<Vector>| {
        let cells = [&[Vector::default()], &path[..], &[step]].concat();
        let one = |(index, pair): (usize, &[Vector])| Part {
            step: Step::By(pair[1] - pair[0]),
            via: None,
            manner: Manner {
                wrap: part.manner.wrap,
                unload: part.manner.unload && index == 0,
                ..Manner::STEP
            },
            modes: if index == path.len() { part.modes } else { over },
        };
        cells.windows(2).enumerate().map(one).collect()
    };
    paths.into_iter().map(run).collect()
}
