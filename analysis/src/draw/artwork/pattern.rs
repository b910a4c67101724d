//! Where a piece goes on an endless board. That is free of spelling, and far cheaper than a proof
//! that two pieces are the same, which a drawing does not need.

use betza_compiler::board::{Lattice, Vector};
use betza_compiler::definition::{Definition, Moves};
use betza_compiler::motion::{Contents, Leg, Motion, Step};
use betza_dsl::Order;
use betza_runtime::PieceType;
use rustc_hash::FxHashSet;

/// How far from its origin a walk is followed, along any axis.
const RADIUS: i32 = 8;
/// The most steps that are followed for one piece.
const STEPS: usize = 3000;

pub(super) const QUIET: u8 = 1;
pub(super) const CAPTURE: u8 = 2;

/// The hardest thing that a move asks of the cells on its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Way {
    Free,
    Clear,
    Hop,
    Raid,
}

pub(super) struct Pattern {
    pub lattice: Lattice,
    pub outline: Outline,
    /// Every step that was taken, after the origin.
    pub steps: Vec<Footstep>,
}

/// What pieces are compared by.
#[derive(Default, PartialEq, Eq)]
pub(super) struct Outline {
    /// Each cell with one mode and a way to it, in order.
    pub targets: Vec<(Vector, u8, Way)>,
    /// Whether it castles, imitates, or does what no cell shows, such as to move another piece.
    powers: [bool; 3],
}

#[derive(Clone, Copy)]
pub(super) struct Footstep {
    pub to: Vector,
    pub way: Way,
    /// What a move that ends here may do.
    pub modes: u8,
    /// The last step whose cell mattered.
    pub after: usize,
    /// How many of those there were.
    pub depth: usize,
}

impl Pattern {
    /// The moves that a type has everywhere and always, as its first owner has them.
    pub fn of_piece(game: &Definition, kind: PieceType) -> Pattern {
        let (side, all) = (crate::alone::owner(game, kind), &game.pieces[kind.index()].moves);
        let is_general = |moves: &&Moves| moves.confinement(side).from.is_none();
        let has_general = all.iter().any(|moves| is_general(&moves));
        let parts = all.iter().filter(|moves| !has_general || is_general(moves));
        Pattern::new(game.board.lattice(), &Vec::from_iter(parts.map(|moves| &moves.motion)))
    }

    pub fn new(lattice: Lattice, motions: &[&Motion]) -> Pattern {
        let origin =
            Footstep { to: Vector::default(), way: Way::Free, modes: 0, after: 0, depth: 0 };
        let mut pattern = Pattern { lattice, outline: Outline::default(), steps: vec![origin] };
        motions.iter().for_each(|motion| pattern.walk(motion));
        let mut targets = Vec::new();
        for step in pattern.steps.iter().filter(|step| step.to != origin.to) {
            let modes = [QUIET, CAPTURE].into_iter().filter(|mode| step.modes & mode != 0);
            targets.extend(modes.map(|mode| (step.to, mode, step.way)));
        }
        targets.order();
        // A leap makes any other way to its cell needless, unless that captures on the way.
        targets.dedup_by(|new, old| {
            new == old || (new.0, new.1, Way::Free) == *old && new.2 != Way::Raid
        });
        pattern.outline.targets = targets;
        pattern
    }

    /// Follows the legs breadth first, so that the limit cuts off only the longest moves.
    fn walk(&mut self, motion: &Motion) {
        self.outline.powers[0] |= !motion.castles.is_empty();
        self.outline.powers[1] |= !motion.imitations.is_empty();
        let starts = motion.starts.iter().filter(|start| !start.initial);
        let mut queue =
            Vec::from_iter(starts.map(|start| (start.leg, Vector::default(), Way::Free, 0)));
        let (mut seen, mut next) = (FxHashSet::default(), 0);
        while let Some(&(leg, mut to, mut way, mut after)) = queue.get(next) {
            next += 1;
            let leg = &motion.legs[leg];
            self.outline.powers[2] |= leg.unload || leg.relay || leg.borrow;
            let Step::By(step) = leg.step else {
                self.outline.powers[2] = true;
                continue;
            };
            if let Some(via) = &leg.via {
                way = way.max(if via.holds == Contents::EMPTY { Way::Clear } else { Way::Hop });
            }
            for count in 1..=leg.range.max.unwrap_or(u16::MAX) {
                to = to + step;
                let is_far = [to.x, to.y, to.z].iter().any(|along| along.abs() > RADIUS);
                if is_far && (after > 0 || count > 1) || self.steps.len() + queue.len() > STEPS {
                    break;
                }
                if count <= leg.skip {
                    continue;
                }
                let (here, may_end) = (self.steps.len(), count >= leg.range.min);
                let modes = if may_end { modes(leg.stop) } else { 0 };
                self.steps.push(Footstep {
                    to,
                    way,
                    modes,
                    after,
                    depth: self.steps[after].depth + 1,
                });
                for onward in passages(leg).filter(|_| may_end) {
                    let (way, after) =
                        (way.max(onward), if onward == Way::Free { after } else { here });
                    let fresh = leg.next.iter().filter(|&&leg| seen.insert((leg, to, way)));
                    queue.extend(fresh.map(|&leg| (leg, to, way, after)));
                }
                (way, after) = (way.max(Way::Clear), here);
            }
        }
    }
}

fn modes(stop: Contents) -> u8 {
    let mode = |holds, mode| if stop.meets(holds) { mode } else { 0 };
    mode(Contents::EMPTY, QUIET) | mode(Contents::ENEMY, CAPTURE)
}

/// The ways in which a move may go on from the end of a leg.
fn passages(leg: &Leg) -> impl Iterator<Item = Way> {
    let is_free = leg.pass.contains(Contents::EMPTY | Contents::OCCUPIED);
    let ways = [
        (Way::Free, is_free),
        (Way::Clear, !is_free && leg.pass.meets(Contents::EMPTY)),
        (Way::Hop, !is_free && leg.pass.meets(Contents::OCCUPIED)),
        (Way::Raid, leg.take != Contents::NONE),
    ];
    ways.into_iter().filter_map(|(way, has)| has.then_some(way))
}

impl Outline {
    pub fn has(&self, target: (Vector, u8, Way)) -> bool {
        self.targets.binary_search(&target).is_ok()
    }

    pub fn holds(&self, part: &Outline) -> bool {
        part.powers == [false; 3] && part.targets.iter().all(|&target| self.has(target))
    }

    /// Whether two parts that it holds share nothing, and leave nothing over.
    pub fn is_made_of(&self, one: &Outline, other: &Outline) -> bool {
        self.powers == [false; 3]
            && self.targets.len() == one.targets.len() + other.targets.len()
            && !one.targets.iter().any(|&target| other.has(target))
    }
}
