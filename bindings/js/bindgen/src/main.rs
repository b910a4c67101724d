//! `betza-bindgen MODULE FOLDER NAME` writes the module and its JavaScript glue to the folder.
//!
//! wasm-bindgen's tool must have exactly the version of its library. Built from the same lock file
//! it always has, and it builds in a fraction of the time that `wasm-bindgen-cli` takes.

mod likeness;
mod reorder;

use std::error::Error;
use std::{env, fs};

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [module, folder, name] = &env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err("usage: betza-bindgen MODULE FOLDER NAME".into());
    };
    Bindgen::new()
        .input_path(module)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .demangle(false)
        .remove_name_section(true)
        // Only so does the glue throw at an argument of the wrong type, and not misread it.
        .debug(true)
        .omit_default_module_path(false)
        .generate(folder)?;
    let written = format!("{folder}/{name}_bg.wasm");
    fs::write(&written, reorder::reordered(&fs::read(&written)?)?)?;
    Ok(())
}
