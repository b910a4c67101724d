//! Cuts a lighter module from one that is linked already, which spares a second link.

use std::error::Error;

use walrus::{ModuleConfig, passes};

/// The module without some of its exports, and without the functions that only those reach.
pub fn without(bytes: &[u8], exports: &[String]) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut module = ModuleConfig::new().generate_name_section(false).parse(bytes)?;
    for name in exports {
        module.exports.remove(name)?;
    }
    passes::gc::run(&mut module);
    Ok(module.emit_wasm())
}
