//! Games with many types of piece. The benchmark measures growth on them too.

use betza_compiler::board::file_name;

/// A different ID for each index.
pub fn id(index: usize) -> String {
    format!("X{}", file_name(index))
}

/// A game on a square board, whose types all move differently and fill its first ranks.
pub fn game(size: usize, types: usize) -> String {
    let lines = ["vR", "sR", "fB", "bB", "Q", "R4", "B3", "fRbB", "[F?R]", "mRcpR"];
    let steps = ["", "fW", "F", "N", "D", "A", "fN", "afsW", "fD", "bA"];
    let mut text = format!("game large\nboard {size}x{size}\npiece K king = K\nroyal K\n");
    let mut setup = "setup {\nK a1\n".to_owned();
    for index in 1..types {
        let (line, step, leap) =
            (lines[index % 10], steps[index / 10 % 10], ["", "Z"][index / 100]);
        text += &format!("piece {} type{index} = {line} {step} {leap}\n", id(index));
        if index < size * (size / 2 - 1) {
            setup += &format!("{} {}{}\n", id(index), file_name(index % size), index / size + 1);
        }
    }
    text + &setup + "}\n"
}
