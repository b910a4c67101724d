//! What a reader sees of an HTML or Markdown page.

use super::plain::{Plain, Seen, entity};

/// Stands where a block of code or a diagram's own element begins or ends.
pub(crate) const BLOCK_EDGE: char = '\x0c';

const CODE_TAGS: [&str; 2] = ["pre", "textarea"];
const LINE_TAGS: [&str; 18] = [
    "br",
    "p",
    "div",
    "li",
    "ul",
    "ol",
    "tr",
    "table",
    "hr",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "blockquote",
    "body",
    "title",
];
const CELL_TAGS: [&str; 2] = ["td", "th"];
/// What opens and what closes each stretch that a browser does not show.
const HIDDEN: [(&str, &str); 3] =
    [("<!--", "-->"), ("<script", "</script>"), ("<style", "</style>")];
/// The longest tag that is looked for where a page shows HTML source, written with `&lt;`.
const SHOWN_TAG_BYTES: usize = 80;

/// A page made [`Plain`], without its tags, comments, scripts, code marks and Markdown escapes.
pub(crate) fn without_markup(text: &str, offset: usize) -> Plain {
    let mut reader = Reader::default();
    Plain::read(text, offset, |at| reader.markup(&text[at..]))
}

#[derive(Default)]
struct Reader {
    in_diagram: bool,
    /// The hidden stretches whose end is known to be missing, so that it is sought only once.
    unclosed: [bool; HIDDEN.len()],
}

impl Reader {
    fn markup(&mut self, rest: &str) -> Option<Seen> {
        match rest.chars().next()? {
            '<' => self.hidden(rest).or_else(|| self.tag(rest)),
            '&' => self.shown_tag(rest).or_else(|| entity(rest)),
            '`' | '~' => code_mark(rest),
            '\\' => escape(rest),
            _ => None,
        }
    }

    fn hidden(&mut self, rest: &str) -> Option<Seen> {
        let opens =
            |open: &str| rest.get(..open.len()).is_some_and(|it| it.eq_ignore_ascii_case(open));
        let kind = HIDDEN.iter().position(|(open, _)| opens(open))?;
        if self.unclosed[kind] {
            return None;
        }
        let close = HIDDEN[kind].1.as_bytes();
        let end =
            rest.as_bytes().windows(close.len()).position(|it| it.eq_ignore_ascii_case(close));
        self.unclosed[kind] = end.is_none();
        Some((end? + close.len(), None))
    }

    fn tag(&mut self, rest: &str) -> Option<Seen> {
        let end = 1 + rest[1..].find(['<', '>'])?;
        rest[end..].starts_with('>').then(|| self.element(&rest[1..end], end + 1, rest))?
    }

    fn shown_tag(&mut self, rest: &str) -> Option<Seen> {
        let inside = rest.strip_prefix("&lt;")?;
        let near = &inside.as_bytes()[..inside.len().min(SHOWN_TAG_BYTES)];
        let end = near.windows(4).position(|it| it == b"&gt;")?;
        self.element(&inside[..end], end + 8, rest)
    }

    /// What is seen of the tag that takes the first `length` bytes of `rest`.
    fn element(&mut self, inside: &str, length: usize, rest: &str) -> Option<Seen> {
        let closes = inside.starts_with('/');
        let tag = inside.trim_start_matches(['/', '!', '?']);
        if !tag.starts_with(|first: char| first.is_ascii_alphabetic()) {
            return None;
        }
        let name = tag.split(|it: char| !it.is_ascii_alphanumeric()).next().unwrap_or(tag);
        let among = |names: &[&str]| names.iter().any(|it| it.eq_ignore_ascii_case(name));
        if among(&["div"]) && (if closes { self.in_diagram } else { tag.contains("diagram") }) {
            self.in_diagram = !closes;
            return Some((length, Some(BLOCK_EDGE)));
        }
        Some(match () {
            _ if among(&CODE_TAGS) => (length, Some(BLOCK_EDGE)),
            _ if among(&CELL_TAGS) => (length, Some(' ')),
            // A tag at the end of a line makes no second break.
            _ if among(&LINE_TAGS) && !rest[length..].starts_with('\n') => (length, Some('\n')),
            _ => (length, None),
        })
    }
}

/// Markdown's backticks, and its fences with the word that names their language.
fn code_mark(rest: &str) -> Option<Seen> {
    if !rest.starts_with("```") && !rest.starts_with("~~~") {
        return rest.starts_with('`').then_some((1, Some(' ')));
    }
    let after = rest.trim_start_matches(['`', '~']);
    let after_word = after.trim_start_matches(|it: char| it.is_ascii_alphanumeric());
    let after = if after_word.starts_with('\n') { after_word } else { after };
    Some((rest.len() - after.len(), Some(BLOCK_EDGE)))
}

/// Markdown's backslash before a mark, or at the end of a line.
fn escape(rest: &str) -> Option<Seen> {
    match rest[1..].chars().next()? {
        '\n' => Some((1, None)),
        mark if mark.is_ascii_punctuation() => Some((2, Some(mark))),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seen(text: &str) -> String {
        without_markup(text, 0).as_str().replace(BLOCK_EDGE, "¶")
    }

    #[test]
    fn html_reads_as_a_browser_shows_it() {
        assert_eq!(seen("a<BR/>b<br>\n<b>c</b>d&nbsp;&amp;<td>e"), "a\nb\ncd & e");
        assert_eq!(seen("a<!-- <p> -->b<SCRIPT>x=1</SCRIPT>c"), "abc");
        assert_eq!(seen("<div class=\"idiagram\">a</div><div>b</div>"), "¶a¶\nb\n");
        assert_eq!(seen("a&lt;br&gt;b"), "a\nb");
    }

    #[test]
    fn prose_keeps_what_only_looks_like_a_tag() {
        assert_eq!(seen("1 < 2 > 0, a<b"), "1 < 2 > 0, a<b");
        assert_eq!(seen("a <script> tag, <!-- and more"), "a  tag, <!-- and more");
    }

    #[test]
    fn markdown_loses_its_marks() {
        assert_eq!(seen("```text\nfmW\\*\\\n```\n`a=b` ~"), "¶\nfmW*\n¶\n a=b  ~");
    }
}
