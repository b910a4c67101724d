//! How to read a file.

use betza_dsl::text::embedded::Bundle;
use betza_dsl::{Diagnostic, Diagnostics};

use crate::lower::Dialect;

/// How to read a file.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Which of the file's games: a section's name, or a diagram's name or number.
    pub variant: Option<String>,
    /// The dialect of its strings, in place of the one that its kind has.
    pub dialect: Option<Dialect>,
    /// The program that is to read its strings too. Where that differs, `check` warns.
    pub target: Option<Dialect>,
}

impl Options {
    /// The options for a file that may be a rules page. What the page says holds where these say
    /// nothing.
    pub fn within(&self, page: Option<&Bundle>, diagnostics: &mut Diagnostics) -> Option<Options> {
        let Some(page) = page else { return Some(self.clone()) };
        let dialect = page.dialect.as_deref().map(str::parse::<Dialect>).transpose();
        let unknown = |reason| diagnostics.push(Diagnostic::error("bad-page", reason));
        let dialect = self.dialect.or(dialect.map_err(unknown).ok()?);
        // The text does not know the name that the page gives it.
        let is_other = |wanted: &String| {
            page.name.as_ref().is_none_or(|name| !name.eq_ignore_ascii_case(wanted))
        };
        let variant = self.variant.clone().filter(is_other).or_else(|| page.variant.clone());
        Some(Options { variant, dialect, target: self.target })
    }
}
