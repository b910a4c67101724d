//! Puts a module's functions in another order, and renumbers every use of them.

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{CodeSectionReader, FunctionSectionReader, Parser, Payload, TypeRef};

use crate::likeness;

struct Order {
    /// Which of the bodies comes at each place.
    bodies: Vec<usize>,
    /// The new index for each old one. The imported functions come first, and stay.
    indexes: Vec<u32>,
}

/// The same module, with like functions together. It must have no section of names.
pub fn reordered(bytes: &[u8]) -> Result<Vec<u8>, Error> {
    let (mut imports, mut bodies) = (0, Vec::new());
    for payload in Parser::new(0).parse_all(bytes) {
        match payload? {
            Payload::ImportSection(section) => {
                for import in section.into_imports() {
                    imports += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::CodeSectionEntry(body) => bodies.push(body.as_bytes()),
            _ => {}
        }
    }
    let bodies = likeness::order(&bodies);
    let mut indexes = Vec::from_iter(0..(imports + bodies.len()) as u32);
    for (place, body) in bodies.iter().enumerate() {
        indexes[imports + body] = (imports + place) as u32;
    }
    let mut module = Module::new();
    Order { bodies, indexes }.parse_core_module(&mut module, Parser::new(0), bytes)?;
    Ok(module.finish())
}

impl Reencode for Order {
    type Error = std::convert::Infallible;

    fn function_index(&mut self, index: u32) -> Result<u32, Error> {
        Ok(self.indexes[index as usize])
    }

    fn parse_function_section(
        &mut self,
        functions: &mut FunctionSection,
        section: FunctionSectionReader<'_>,
    ) -> Result<(), Error> {
        let types = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.bodies.iter().for_each(|&body| _ = functions.function(types[body]));
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        code: &mut CodeSection,
        section: CodeSectionReader<'_>,
    ) -> Result<(), Error> {
        let bodies = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        let order = self.bodies.clone();
        order.into_iter().try_for_each(|body| self.parse_function_body(code, bodies[body].clone()))
    }
}
