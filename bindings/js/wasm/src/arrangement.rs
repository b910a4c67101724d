//! From pieces on cells to a FEN.

use betza::{Error, Game, Piece, PieceType, Side};
use serde::Deserialize;

use crate::reply::bad_argument;

/// Sides and types go by their numbers.
#[derive(Deserialize)]
pub struct Arrangement {
    pieces: Vec<Placed>,
    turn: u8,
}

/// A piece on a cell, or without one in its side's hand.
#[derive(Deserialize)]
struct Placed {
    cell: Option<String>,
    side: u8,
    r#type: u16,
}

impl Arrangement {
    pub fn read(json: &str) -> Result<Arrangement, Error> {
        serde_json::from_str(json).map_err(|fault| bad_argument(fault.to_string()))
    }

    /// A piece that stands as it does at the start keeps its rights, as that to castle.
    pub fn fen(&self, game: &Game) -> Result<String, Error> {
        let start = game.start();
        let mut setup = start.setup();
        (setup.pieces, setup.hands, setup.turn) = (Vec::new(), Vec::new(), Side(self.turn));
        for Placed { cell, side, r#type } in &self.pieces {
            let piece = Piece { side: Side(*side), kind: PieceType(*r#type) };
            let held = setup.hands.iter_mut().find(|(other, _)| *other == piece);
            match (cell, held) {
                (Some(name), _) => {
                    let unknown = || bad_argument(format!("`{name}` is not a cell of the board"));
                    setup.pieces.push((game.cell(name).ok_or_else(unknown)?, piece));
                }
                (None, Some((_, count))) => *count = count.saturating_add(1),
                (None, None) => setup.hands.push((piece, 1)),
            }
        }
        setup.pieces.sort_unstable();
        setup.hands.sort_unstable();
        let stays =
            |cell| start.piece_at(cell).is_some_and(|it| setup.pieces.contains(&(cell, it)));
        setup.unmoved.retain(|&cell| stays(cell));
        setup.en_passant = None;
        let position = game.position_from(&setup);
        Ok(position.map_err(|fault| bad_argument(fault.to_string()))?.fen())
    }
}
