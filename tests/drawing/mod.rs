//! From drawn moves to strings, and back.

mod brute_force;
mod clicks;
mod command;
mod known;
mod random;

use betza::drawing::{Drawing, Symmetry};

fn drawn(strokes: &str, board: &str) -> Drawing {
    let drawing = Drawing::parse(strokes, board, Symmetry::All).into_result();
    drawing.unwrap_or_else(|error| panic!("{strokes}: {error}"))
}

fn spelt(strokes: &str, board: &str) -> String {
    drawn(strokes, board).spell().unwrap_or_else(|error| panic!("{strokes}: {error}"))
}
