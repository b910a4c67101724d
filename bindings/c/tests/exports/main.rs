//! Writes the exports that the tests in C need into the current folder, so that they can do without
//! a build of the command.

use std::error::Error;
use std::fs;

use betza::{Format, Source};

fn main() -> Result<(), Box<dyn Error>> {
    fs::write("shogi.tables", Source::built_in("shogi").export(Format::Tables)?)?;
    // Generated names start with the game's, so these are the likeliest to clash with ours.
    for name in ["game", "move"] {
        let text = format!("game {name} extends shatranj");
        fs::write(format!("{name}.h"), Source::text(text).export(Format::C)?)?;
    }
    Ok(())
}
