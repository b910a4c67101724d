//! Puts like functions side by side, which makes the gzipped module about 4% smaller.
//!
//! gzip looks back only 32 KiB, and wasm-bindgen orders functions by size, which scatters the
//! copies of each generic function. Their names bring them together again.

use std::collections::HashMap;
use std::convert::Infallible;
use std::error::Error;

use wasm_encoder::reencode::{self, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser,
    Payload, TypeRef,
};

type Outcome<T = ()> = Result<T, reencode::Error<Infallible>>;

/// The module with its functions in the order of their names, and without the names.
pub fn arrange(module: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut arranged = Module::new();
    Order::by_name(module)?.parse_core_module(&mut arranged, Parser::new(0), module)?;
    let arranged = arranged.finish();
    wasmparser::validate(&arranged)?;
    Ok(arranged)
}

struct Order {
    /// The module's own functions in their new order, by their old places.
    places: Vec<usize>,
    /// The new index of each function. The imports come first, and keep theirs.
    indices: Vec<u32>,
}

impl Order {
    fn by_name(module: &[u8]) -> wasmparser::Result<Order> {
        let (mut imports, mut sizes, mut names) = (0, Vec::new(), HashMap::new());
        for payload in Parser::new(0).parse_all(module) {
            match payload? {
                Payload::ImportSection(section) => {
                    for import in section.into_imports() {
                        imports += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                    }
                }
                Payload::CodeSectionEntry(body) => sizes.push(body.range().len()),
                Payload::CustomSection(section) => names.extend(function_names(&section)?),
                _ => {}
            }
        }
        let mut places = Vec::from_iter(0..sizes.len());
        places.sort_by_key(|&place| (names.get(&(imports + place)), sizes[place]));
        let mut indices = Vec::from_iter(0..(imports + sizes.len()) as u32);
        for (index, place) in (imports as u32..).zip(&places) {
            indices[imports + place] = index;
        }
        Ok(Order { places, indices })
    }

    fn apply<T: Clone>(&self, old: impl Iterator<Item = wasmparser::Result<T>>) -> Outcome<Vec<T>> {
        let old = old.collect::<Result<Vec<_>, _>>()?;
        Ok(self.places.iter().map(|&place| old[place].clone()).collect())
    }
}

/// Each function's index and its path, without the hash that tells copies apart.
fn function_names<'a>(
    section: &CustomSectionReader<'a>,
) -> wasmparser::Result<Vec<(usize, &'a str)>> {
    let mut paths = Vec::new();
    let KnownCustom::Name(lists) = section.as_known() else { return Ok(paths) };
    for list in lists {
        let Name::Function(names) = list? else { continue };
        for naming in names {
            let naming = naming?;
            let path = naming.name.rsplit_once("::h").map_or(naming.name, |(path, _)| path);
            paths.push((naming.index as usize, path.trim_start_matches('<')));
        }
    }
    Ok(paths)
}

impl Reencode for Order {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Outcome<u32> {
        Ok(self.indices[old as usize])
    }

    fn parse_function_section(
        &mut self,
        new: &mut FunctionSection,
        old: FunctionSectionReader<'_>,
    ) -> Outcome {
        for signature in self.apply(old.into_iter())? {
            new.function(signature);
        }
        Ok(())
    }

    fn parse_code_section(&mut self, new: &mut CodeSection, old: CodeSectionReader<'_>) -> Outcome {
        let bodies = self.apply(old.into_iter())?;
        bodies.into_iter().try_for_each(|body| self.parse_function_body(new, body))
    }

    fn parse_custom_section(&mut self, _: &mut Module, _: CustomSectionReader<'_>) -> Outcome {
        Ok(())
    }
}
