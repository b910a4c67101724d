//! The parts of the board that rules name, which a symmetry must leave in place.

#![deny(clippy::wildcard_enum_match_arm)]

use betza_runtime::data::{
    Area, CellPair, Condition, Consequence, Effect, GameData, GameRule, Offer, Shape,
};
use betza_runtime::{Cell, Piece};

use super::rules;

#[derive(Default)]
pub(super) struct Landmarks<'a> {
    pub zones: Vec<&'a [Cell]>,
    shapes: Vec<&'a Shape>,
    swaps: Vec<&'a [CellPair]>,
}

impl<'a> Landmarks<'a> {
    /// Those of the rules that bear on some men.
    pub fn of(data: &'a GameData, men: &[Piece]) -> Landmarks<'a> {
        let mut found = Landmarks::default();
        rules::game_rules(data).flat_map(GameRule::conditions).for_each(|it| found.condition(it));
        for rule in men.iter().flat_map(|&man| rules::of_man(data, man)) {
            found.zones.extend([&*rule.from, &*rule.to]);
            found.condition(&rule.when);
            found.effect(&rule.effect);
        }
        found
    }

    /// Whether they stay as they are, when each cell goes to its image.
    pub fn are_kept(&self, image: &[u16]) -> bool {
        let to = |cell: &Cell| Cell(image[cell.index()]);
        let keeps_shape = |shape: &&Shape| {
            (0..image.len() as u16).map(Cell).all(|cell| {
                shape.from(cell).all(|ray| {
                    shape.from(to(&cell)).any(|it| ray.iter().map(to).eq(it.iter().copied()))
                })
            })
        };
        let turned = |pair: &CellPair| CellPair { from: to(&pair.from), to: to(&pair.to) };
        self.zones.iter().all(|zone| zone.iter().all(|it| zone.binary_search(&to(it)).is_ok()))
            && self.shapes.iter().all(keeps_shape)
            && self
                .swaps
                .iter()
                .all(|all| all.iter().all(|it| all.binary_search(&turned(it)).is_ok()))
    }

    fn effect(&mut self, effect: &'a Effect) {
        match effect {
            Effect::Offer(Offer::Swap { pairs, .. }) => self.swaps.push(pairs),
            Effect::Offer(Offer::Transform { by, .. }) => self.shapes.extend(by),
            Effect::Consequence(Consequence::Affect { area, .. }) => self.area(area),
            // Nothing is placed or dropped in an ending.
            Effect::Offer(Offer::Place { .. } | Offer::DropAs { .. })
            | Effect::Offer(Offer::Promote { .. } | Offer::PromoteOther { .. })
            | Effect::Consequence(Consequence::Count { .. } | Consequence::Add { .. })
            | Effect::Consequence(Consequence::Again)
            | Effect::Restriction(_)
            | Effect::Ending(_) => {}
        }
    }

    fn area(&mut self, area: &'a Area) {
        match area {
            Area::Here => {}
            Area::Within(zone) => self.zones.push(zone),
            Area::Seen(shape) | Area::Along(shape) | Area::Enclosed(shape) => {
                self.shapes.push(shape)
            }
        }
    }

    fn condition(&mut self, condition: &'a Condition) {
        use Condition::*;
        match condition {
            Count(count) => self.zones.push(&count.zone),
            Moves { from, to, .. } => self.zones.extend([&**from, &**to]),
            Has { zone, .. } => self.zones.push(zone),
            Finds { area, .. } => self.area(area),
            Line { shape, .. } => self.shapes.push(shape),
            Connects { shape, from, to, .. } => {
                self.shapes.push(shape);
                self.zones.extend([&**from, &**to]);
            }
            All(_) | Any(_) | Not(_) | After(_) | Enemy(_) | Can(_) | Last(_) | Captures => {}
            Promotes | Drops | Unmoved | FromAttacked | ToAttacked | InCheck | Checks | Mates => {}
            Stuck | Counter { .. } | SidesIn(_) | Victim { .. } | Castles | Passes | Places => {}
            ToMove | Plays(_) | AttackedBy { .. } | Attacks { .. } | Leads { .. } | Clock(_) => {}
            Follows { .. } | Repeats { .. } | Lately { .. } | Chases { .. } | CountedOut => {}
        }
        condition.parts().for_each(|part| self.condition(part));
    }
}
