//! What kind of file a text is.

use betza_dsl::diagram::Page;
use betza_dsl::text::embedded::{self, Bundle};
use betza_dsl::{Diagnostics, Sources, Span, text};

use crate::read::{ini, language};

/// What a message says of a file that is of no kind.
pub const KINDS: &str = "a game is a .betza file, a variants.ini section, or an Interactive \
    Diagram definition with piece lines such as `knight:N:N:knight:b1,g1`";

/// A decoded file.
pub enum Content {
    /// A `.betza` file.
    Language(Span),
    /// A variants.ini, or a page with its sections.
    Ini {
        /// The text.
        file: betza_dsl::ini::File,
        /// The built-in variants that its sections may start from.
        parents: betza_dsl::ini::File,
        /// How it was saved.
        saved: ini::Saved,
    },
    /// Any other text, in which diagrams may stand.
    Page(Page),
}

/// A file that has been added to the sources. Of a rules page, it is the source that the page holds.
pub struct Opened {
    /// What the text is.
    pub content: Content,
    /// The text.
    pub text: Span,
    /// All that a rules page holds.
    pub held: Option<Bundle>,
}

impl Opened {
    /// Adds a file to the sources. Gives nothing if it is not text, or is a page past reading.
    pub fn new(
        sources: &mut Sources,
        name: &str,
        bytes: &[u8],
        diagnostics: &mut Diagnostics,
    ) -> Option<Opened> {
        let named = |mut fault: betza_dsl::Diagnostic| {
            fault.message = format!("{name}: {}", fault.message);
            diagnostics.push(fault);
        };
        let text = sources.add(name, text::decode(bytes).map_err(named).ok()?);
        if !embedded::is_page(sources.text(text)) {
            let content = Content::told(sources, text, name, bytes);
            return Some(Opened { content, text, held: None });
        }
        let (held, start) = embedded::read(sources.text(text), text.start, diagnostics)?;
        // With the head of the page before it, the source has the lines that it has in the page.
        let (file, source) = &held.files[0];
        let whole = sources.add(name, [&sources.text(text)[..start], source].concat());
        let text = Span::new(whole.start + start, whole.end);
        let content = Content::told(sources, text, file, source.as_bytes());
        Some(Opened { content, text, held: Some(held) })
    }
}

impl Content {
    /// Adds a file to the sources, and tells its kind. Gives nothing if it is not text.
    pub fn of(
        sources: &mut Sources,
        name: &str,
        bytes: &[u8],
        diagnostics: &mut Diagnostics,
    ) -> Option<Content> {
        Opened::new(sources, name, bytes, diagnostics).map(|opened| opened.content)
    }

    fn told(sources: &mut Sources, span: Span, name: &str, bytes: &[u8]) -> Content {
        let text = sources.text(span);
        // The name only speaks for a file whose content leaves doubt.
        let is_named = |extension: &str| name.to_lowercase().ends_with(extension);
        if is_named(".betza") && language::looks_like(text) {
            return Content::Language(span);
        }
        let file = betza_dsl::ini::File::new(text, span.start);
        let is_ini = file.sections().map_or(true, |sections| {
            ini::looks_like(&sections) || is_named(".ini") && !sections.is_empty()
        });
        if is_ini {
            let saved = ini::Saved::new(bytes, span, is_named(".ini"));
            return Content::Ini { file, parents: ini::parents(sources), saved };
        }
        // A line of a page's prose may look like a statement, so its diagrams come first.
        let page = Page::from(file);
        let has_diagram = !page.diagrams(&mut Diagnostics::default()).is_empty();
        let is_faulty_game = is_named(".betza") && !text.trim().is_empty();
        let is_language = !has_diagram && (is_faulty_game || language::looks_like(text));
        if is_language { Content::Language(span) } else { Content::Page(page) }
    }
}
