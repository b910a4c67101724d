//! Finds the first moves that force mate, in any built-in game of two sides.
//!
//! `cargo run --example mate -- GAME FEN MOVES`

use std::error::Error;

use betza::{LimitError, MoveList, Position, Source};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, game, fen, moves] = &Vec::from_iter(std::env::args())[..] else {
        return Err("give a game, a FEN and a number of moves".into());
    };
    let mut position = Source::built_in(game).compile()?.position(fen)?;
    let replies = 2 * moves.parse::<usize>()?.saturating_sub(1);
    let mut lists = Vec::from_iter((0..=replies).map(|_| MoveList::new()));
    for (name, first) in position.named_moves()? {
        position.play(&first);
        if is_lost(&mut position, &mut lists)? {
            println!("{name}");
        }
        position.undo();
    }
    Ok(())
}

/// Whether the side to move is mated within as many plies as there are lists after the first.
fn is_lost(position: &mut Position, lists: &mut [MoveList]) -> Result<bool, LimitError> {
    let [defences, attacks, deeper @ ..] = lists else {
        return Ok(position.in_check() && position.count_moves()? == 0);
    };
    position.legal_moves(defences)?;
    for defence in defences.iter() {
        position.play(&defence);
        position.legal_moves(attacks)?;
        let mut answered = false;
        for attack in attacks.iter() {
            position.play(&attack);
            answered = is_lost(position, deeper)?;
            position.undo();
            if answered {
                break;
            }
        }
        position.undo();
        if !answered {
            return Ok(false);
        }
    }
    Ok(!defences.is_empty() || position.in_check())
}
