//! The figures of pieces, glued edges, and the views of a picture.

mod choice;
mod language;
mod seams;
mod sheet;
mod views;

use betza::picture::{Artwork, Picture};
use betza::{Definition, PieceType, Scene, Source};

fn game(text: &str) -> Definition {
    Source::text(text).named("game.betza").load().into_result().unwrap()
}

fn built_in(name: &str) -> Definition {
    game(betza_library::source(name).unwrap())
}

fn piece(string: &str, board: &str) -> Definition {
    Source::piece(string, board).load().into_result().unwrap()
}

/// The drawing of the type with a name or an ID.
fn drawing(game: &Definition, piece: &str) -> Artwork {
    game.artwork().swap_remove(game.piece(piece).unwrap().index())
}

fn start(game: &Definition) -> Picture {
    game.draw_position(&game.compile().into_result().unwrap().start())
}

fn alone(game: &Definition, at: &str) -> Picture {
    game.draw(PieceType(0), &Scene::at(at)).unwrap()
}
