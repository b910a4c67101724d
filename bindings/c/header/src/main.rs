//! Prints the header of the C library.

use std::error::Error;
use std::io;
use std::path::Path;

use cbindgen::{Builder, Config};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = Config::from_file(folder.join("cbindgen.toml"))?;
    let builder = Builder::new().with_config(config).with_src(folder.join("../src/lib.rs"));
    builder.generate()?.write(io::stdout());
    Ok(())
}
