//! The package's names for the options that findings name.

use betza::finding::{Recourse, Wording};

/// The fields of the functions' `options`.
pub struct Options;

impl Wording for Options {
    fn option(&self, option: &Recourse) -> Option<String> {
        // A rule that is not played has a field of its own, by which a page offers its own way on.
        let name = match option {
            Recourse::Variant => "variant",
            Recourse::Lossy => "lossy",
            Recourse::Deal => "deal",
            _ => return None,
        };
        Some(format!("the `{name}` option"))
    }
}
