//! Perft in the rival crates. Each counts the last ply without making its moves.

use anyhow::{Result, anyhow};
use shakmaty::fen::Fen;

use crate::timing::Counter;

pub fn shakmaty(fen: &str, depth: u32) -> Result<Counter<'static>> {
    let position: shakmaty::Chess =
        fen.parse::<Fen>()?.into_position(shakmaty::CastlingMode::Standard)?;
    Ok(Box::new(move || Ok(shakmaty::perft(&position, depth))))
}

pub fn cozy_chess(fen: &str, depth: u32) -> Result<Counter<'static>> {
    fn perft(board: &cozy_chess::Board, depth: u32) -> u64 {
        let mut nodes = 0;
        board.generate_moves(|moves| {
            if depth == 1 {
                nodes += moves.len() as u64;
            } else {
                for made in moves {
                    let mut after = board.clone();
                    after.play_unchecked(made);
                    nodes += perft(&after, depth - 1);
                }
            }
            false
        });
        nodes
    }
    let board = fen.parse().map_err(|error| anyhow!("{error:?}"))?;
    Ok(Box::new(move || Ok(perft(&board, depth))))
}

pub fn hexchess(depth: u32) -> Counter<'static> {
    fn perft(board: &hexchess::Hexchess, depth: u32) -> u64 {
        let moves = board.current_moves();
        if depth == 1 {
            return moves.len() as u64;
        }
        let below = |made| {
            let mut after = board.clone();
            after.apply_move_unsafe(made).expect("the move is its own");
            perft(&after, depth - 1)
        };
        moves.iter().map(below).sum()
    }
    Box::new(move || Ok(perft(&hexchess::Hexchess::init(), depth)))
}
