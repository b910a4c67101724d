//! What a piece is worth by its mobility alone.

use betza_runtime::data::GameData;
use betza_runtime::{Cell, Game, Piece, PieceType, Side};

use super::mobility::{Mobility, Walker};

/// Pawns for each cell that a piece commands.
const PER_CELL: f32 = 0.46;
/// Moves help each other: a piece that commands so many cells gets twice as much for each.
const SYNERGY: f32 = 40.0;
/// The part of its worth that a piece keeps if it is bound to a tiny part of the board.
const CONFINED: f32 = 0.8;
/// The part of the gain from promoting that a piece has before it sets out.
const PROSPECT: f32 = 0.035;

/// A quick estimate of each type's worth, where a pawn of chess is about 1.
pub fn estimates(game: &Game) -> Vec<f32> {
    let (data, mut walker) = (game.data(), Walker::new(game.data()));
    let own = |kind: PieceType| {
        let starters = data.start.pieces.iter().filter(|it| it.1.kind == kind);
        let piece = Piece { side: starters.map(|it| it.1.side).min().unwrap_or(Side::WHITE), kind };
        let mobility = walker.mobility(piece);
        worth(&mobility, &homes(data, piece, &mobility), data.cells.len())
    };
    let mut bare = Vec::from_iter(game.piece_types().map(own));
    // An imitator has the moves of whatever moved last.
    let mean = bare.iter().sum::<f32>() / bare.len() as f32;
    let imitators = bare.iter_mut().zip(&data.pieces).filter(|it| !it.1.imitations.is_empty());
    imitators.for_each(|(worth, _)| *worth += mean);

    let mut worths = bare.clone();
    for rule in &data.rules.rules {
        let Some((into, _)) = rule.effect.promotion() else { continue };
        for kind in rule.pieces.iter().map(|kind| kind.index()) {
            let gain = bare[into.index()] - bare[kind];
            worths[kind] = worths[kind].max(bare[kind] + PROSPECT * gain);
        }
    }
    worths
}

/// The cells that a piece gets to from the start, or all of them if it is not there.
pub(super) fn homes(data: &GameData, piece: Piece, mobility: &Mobility) -> Vec<Cell> {
    match starts(data, piece) {
        starts if starts.is_empty() => (0..data.cells.len() as u16).map(Cell).collect(),
        starts => mobility.flood(starts, |_| true),
    }
}

pub(super) fn starts(data: &GameData, piece: Piece) -> Vec<Cell> {
    data.start.pieces.iter().filter(|it| it.1 == piece).map(|it| it.0).collect()
}

/// The cells that a piece commands. Players put it on its better cells, so those count for more.
pub(super) fn usual_power(mobility: &Mobility, homes: &[Cell]) -> f32 {
    let powers = || homes.iter().map(|&cell| mobility.power(cell));
    powers().map(|power| power * power).sum::<f32>() / powers().sum::<f32>().max(f32::EPSILON)
}

fn worth(mobility: &Mobility, homes: &[Cell], cells: usize) -> f32 {
    let power = usual_power(mobility, homes);
    let best = homes.iter().max_by(|&&a, &&b| mobility.power(a).total_cmp(&mobility.power(b)));
    let range = mobility.flood(Vec::from_iter(best.copied()), |_| true).len();
    let freedom = CONFINED + (1.0 - CONFINED) * (range as f32 / cells as f32).sqrt();
    PER_CELL * power * (1.0 + power.min(SYNERGY) / SYNERGY) * freedom
}
