//! The user's names, made safe for other programs' files.

use crate::definition::PieceDefinition;

/// A name on one line: control characters and runs of blanks become one space.
pub fn one_line(name: &str) -> String {
    // Those that change the direction of text make C and Rust compilers refuse a comment.
    let breaks = |c: char| {
        c.is_control()
            || c.is_whitespace()
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    name.split(breaks).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// The runs of ASCII letters and digits in a name, in lower case, joined by `separator`.
pub fn slug(name: &str, separator: &str) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(separator).to_ascii_lowercase()
}

/// How messages name a piece: "the knight (N)", or for a string by itself "`NN`".
pub fn title(piece: &PieceDefinition) -> String {
    let name = one_line(&piece.name);
    match &piece.moves[..] {
        [moves] if moves.text == piece.name => format!("`{name}`"),
        _ => format!("the {name} ({})", one_line(&piece.id)),
    }
}

/// The name that selects a game in an engine. The prefix keeps it apart from the built-in ones.
pub fn variant_name(name: &str) -> String {
    format!("betza{:.40}", slug(name, ""))
}

/// Paragraphs as a comment whose lines start with `mark`. Engines read lines into small buffers,
/// so even a long word is broken.
pub fn comment(mark: &str, paragraphs: &[String]) -> String {
    const WIDTH: usize = 92;
    let mut text = String::new();
    for paragraph in paragraphs {
        let letters: Vec<char> = one_line(paragraph).chars().collect();
        let mut rest = &letters[..];
        loop {
            let space = rest.get(..=WIDTH).map(|line| line.iter().rposition(|&c| c == ' '));
            let (line, after) = rest.split_at(space.map_or(rest.len(), |at| at.unwrap_or(WIDTH)));
            text += format!("{mark}{}", String::from_iter(line)).trim_end();
            text.push('\n');
            rest = after.strip_prefix(&[' ']).unwrap_or(after);
            if rest.is_empty() {
                break;
            }
        }
    }
    text
}
