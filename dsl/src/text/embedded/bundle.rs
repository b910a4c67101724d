//! What a page holds, and how it is written.

use super::escape::{escape, escape_but};

/// The version of the format.
pub(super) const VERSION: &str = "1";
/// The attribute that marks the element with the source, and gives the version.
pub(super) const MARK: &str = "data-betza-page";
/// The attribute that marks a file, and gives its name.
pub(super) const FILE: &str = "data-betza-file";
/// The name of the `meta` element by which a page is known even if its source is gone.
pub(super) const META: &str = "betza-page";

/// All that it takes to read one game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bundle {
    /// The name and the text of the game's file, and then of those that it extends and imports.
    pub files: Vec<(String, String)>,
    /// The game's name, if its text gives none.
    pub name: Option<String>,
    /// Its section of a variants.ini.
    pub variant: Option<String>,
    /// The dialect of its strings, if one was chosen.
    pub dialect: Option<String>,
    /// The number of the set-up from which it starts.
    pub deal: Option<u64>,
    /// The seed of that set-up.
    pub seed: Option<u64>,
    /// Whether it is the game without the rules that are not played.
    pub ignores_unplayed: bool,
}

impl Bundle {
    /// The element for the head of a page.
    pub fn meta() -> String {
        format!("<meta name=\"{META}\" content=\"{VERSION}\">")
    }

    /// The element for its body.
    pub fn to_html(&self) -> String {
        let mut html = format!("<div {MARK}=\"{VERSION}\"");
        for (name, value) in self.settings().chain([("data-check", self.checksum())]) {
            html += &format!(" {name}=\"{}\"", escape(&value));
        }
        html += ">\n";
        for (name, text) in &self.files {
            let text = escape_but(trimmed(text), &['\n', '\t', '"', '>']);
            html += &format!("<pre {FILE}=\"{}\">\n{text}\n</pre>\n", escape(name));
        }
        html + "</div>"
    }

    fn settings(&self) -> impl Iterator<Item = (&'static str, String)> {
        let settings = [
            ("data-name", self.name.clone()),
            ("data-variant", self.variant.clone()),
            ("data-dialect", self.dialect.clone()),
            ("data-deal", self.deal.map(|number| number.to_string())),
            ("data-seed", self.seed.map(|seed| seed.to_string())),
            ("data-unplayed", self.ignores_unplayed.then(|| "ignored".to_owned())),
        ];
        settings.into_iter().filter_map(|(name, value)| Some((name, value?)))
    }

    /// FNV-1a of the settings and the files. Editors strip blanks from the ends of lines, so those
    /// do not count.
    pub(super) fn checksum(&self) -> String {
        let settings = Vec::from_iter(self.settings());
        let settings = settings.iter().flat_map(|(name, value)| [*name, value]);
        let files = self.files.iter().flat_map(|(name, text)| {
            [name.as_str()].into_iter().chain(trimmed(text).lines().map(str::trim_ascii_end))
        });
        let bytes = settings.chain(files).flat_map(|line| line.bytes().chain([b'\n']));
        let step = |sum: u32, byte| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        format!("{:08x}", bytes.fold(0x811c_9dc5, step))
    }
}

/// A text without blank lines at its ends, since a browser drops the first line end of a `pre`.
fn trimmed(text: &str) -> &str {
    let blank = &text[..text.len() - text.trim_ascii_start().len()];
    text[blank.rfind('\n').map_or(0, |end| end + 1)..].trim_ascii_end()
}
