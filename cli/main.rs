//! The `betza` command.

fn main() {}
