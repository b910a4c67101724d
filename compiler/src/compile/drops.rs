//! The limits that `@` sets on drops.

use std::collections::BTreeMap;

use betza_runtime::Cell;
use betza_runtime::data::{DropLimit, DropRule};

use crate::board::Vector;
use crate::definition::Definition;

/// Tells which part of the board a place is in.
type PartOf<'a> = dyn Fn(Vector) -> (i32, i32) + 'a;

/// Narrows a rule to where its piece's strings allow drops, if they say anything.
pub(super) fn narrow(definition: &Definition, rule: &mut DropRule) {
    let (board, player) = (&definition.board, &definition.sides[rule.side.index()]);
    let parts = definition.pieces[rule.piece.index()].moves.iter();
    let areas: Vec<_> = parts.flat_map(|part| &part.motion.drops).collect();
    if areas.is_empty() {
        return;
    }
    rule.to.retain(|&cell| {
        let (rank, _) = board.rank(cell, player.frame_at(cell));
        areas.iter().any(|area| (area.skip.into()..area.ranks.into()).contains(&rank))
    });
    let forward = player.frame.apply(Vector::new(0, 1));
    let file = |place: Vector| (place.x * forward.y - place.y * forward.x, place.z);
    let colour = |place| (board.lattice().colour(place) as i32, 0);
    for area in areas {
        let splits: [(_, &PartOf); 3] =
            [(area.per_file, &file), (area.per_colour, &colour), (area.per_board, &|_| (0, 0))];
        for (most, part_of) in splits {
            let Some(most) = most else { continue };
            let mut zones: BTreeMap<_, Vec<Cell>> = BTreeMap::new();
            board
                .cells()
                .for_each(|cell| zones.entry(part_of(board.place(cell))).or_default().push(cell));
            rule.limits.extend(zones.into_values().map(|zone| DropLimit { zone, most }));
        }
    }
}
