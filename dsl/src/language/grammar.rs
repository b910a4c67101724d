//! The parser that `grammar.pest` makes.

#[derive(pest_derive::Parser)]
#[grammar = "language/grammar.pest"]
#[grammar = "language/whole_games.pest"]
#[grammar = "language/positions.pest"]
#[grammar = "language/endgames.pest"]
pub struct Grammar;
