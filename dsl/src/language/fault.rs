//! Words for a line that the grammar does not match.

use std::ops::Range;

use pest::error::{Error, ErrorVariant, InputLocation};

use super::grammar::Rule;
use super::words::is_plain_keyword;
use crate::text::Plain;
use crate::{Diagnostic, Order, closest};

/// A stretch of text that could not be read.
pub(super) struct Fault {
    pub range: Range<usize>,
    /// The byte at which it went wrong.
    pub at: usize,
    /// Whether it begins as a plain statement does, or nearly so.
    pub begins_plainly: bool,
    pub diagnostic: Diagnostic,
}

impl Fault {
    /// Whether the text of this stretch is a sentence or markup, and no attempt at a statement.
    pub fn is_prose(&self, text: &str) -> bool {
        let (line, first) = (text.trim_end(), token(text));
        let markup = line.starts_with("```") || line.starts_with('<') && line.ends_with('>');
        let capital = line.starts_with(char::is_uppercase);
        // `Promote P to Q.` is a rule with a full stop, and must not be lost.
        let nearly_whole = self.at + 1 >= self.range.start + line.len();
        let sentence = line.ends_with(['.', '!', '?', ':']) && !nearly_whole;
        // Prose that begins with a later keyword stays prose, unless it is all but a statement.
        let worded = match self.begins_plainly || nearly_whole && self.at > self.range.start {
            true => capital && sentence,
            false => sentence || capital && first.len() > 2 && !is_plain_keyword(first),
        };
        let is_code = |word: &str| word.contains(['=', '{', '}']) && !word.contains("://");
        markup || worded && !line.split(' ').any(is_code)
    }
}

/// Where the text at `start` went wrong, and what could have stood there.
pub(super) fn expected(error: &Error<Rule>, start: usize) -> (usize, Vec<Rule>) {
    let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
    match &error.variant {
        ErrorVariant::ParsingError { positives, .. } => (start + at, positives.clone()),
        ErrorVariant::CustomError { .. } => (start + at, Vec::new()),
    }
}

/// The error for a fault at the byte `at` of the statement at `start`.
pub(super) fn syntax(plain: &Plain, start: usize, at: usize, expected: &[Rule]) -> Diagnostic {
    let found = token(&plain.as_str()[at..]);
    let span = plain.span(at..at + found.len());
    let mut wanted: Vec<_> = expected.iter().flat_map(|&rule| describe(rule)).collect();
    wanted.order_by_key(|words| (words.starts_with('`'), words.clone()));
    wanted.dedup();
    let shown = crate::text::shown(found, 40);
    let message = match found {
        "" => "this line ends too soon".to_owned(),
        _ if found.starts_with('"') && found.matches('"').count() == 1 => {
            return Diagnostic::error("syntax", "this quotation is never closed").at(span);
        }
        _ if at == start => format!("no line here can begin with `{shown}`"),
        _ => format!("`{shown}` cannot stand here"),
    };
    let error = Diagnostic::error("syntax", message);
    let error = match &wanted[..] {
        [] => error.at(span),
        [only] => error.with_label(span, format!("expected {only}")),
        [most @ .., last] if most.len() < 6 => {
            error.with_label(span, format!("expected {} or {last}", most.join(", ")))
        }
        _ => error.at(span).with_note(format!("expected one of: {}", wanted.join(", "))),
    };
    let keywords = wanted.iter().filter_map(|words| words.strip_prefix('`')?.strip_suffix('`'));
    let is_word = found.chars().all(char::is_alphabetic) && !found.is_empty();
    let could_be = |rule| expected.contains(&rule);
    let head = token(&plain.as_str()[start..]).to_lowercase();
    // At the end of a line such a word is more likely a name.
    let is_clause = ["if", "unless", "from", "to", "on", "for"].contains(&&*found.to_lowercase())
        && !token(plain.as_str()[at + found.len()..].trim_start_matches(' ')).is_empty();
    match closest(found, keywords).filter(|_| is_word && found.len() > 2) {
        Some(keyword) => error.with_suggestion("did you mean", span, keyword),
        None if found == ":" && could_be(Rule::equals) => error.with_suggestion("write", span, "="),
        None if ["/", ".", "\\"].contains(&found) && ["game", "import"].contains(&&*head) => {
            error.with_note("a path goes in quotes")
        }
        None if ["and", "or"].contains(&found) && could_be(Rule::word) => {
            error.with_suggestion("a list needs only blanks: remove this", span, "")
        }
        None if found.ends_with('\'') && plain.as_str()[start..at].contains(" '") => {
            error.with_note("a name of several words takes hyphens or double quotes")
        }
        None if is_clause && could_be(Rule::end) => {
            let error = error.with_note(format!("`{head}` takes no `{found}` here"));
            match &*head {
                "ban" | "confine" | "drop" => error.with_note(
                    "`forbid` does, as in `forbid Q if capturing Q and attacked` or `forbid P on rank 4 if dropping`",
                ),
                _ => error,
            }
        }
        None if is_word && could_be(Rule::word) => {
            let quoted = format!("\"{found}\"");
            error.with_suggestion("a name that is a keyword goes in quotes", span, quoted)
        }
        None if is_word
            && head != "expect"
            && (could_be(Rule::equals) || could_be(Rule::k_extends)) =>
        {
            error.with_note("a name of several words takes hyphens or quotes")
        }
        None => error,
    }
}

/// The word or sign at the start of a text.
fn token(text: &str) -> &str {
    let line = text.lines().next().unwrap_or_default();
    let length = match line.chars().next() {
        None | Some('#') => 0,
        Some('"') => line[1..].find('"').map_or(line.len(), |at| at + 2),
        Some(first) => {
            let ends =
                |character: char| !character.is_alphanumeric() && !"-_~'".contains(character);
            line.find(ends).unwrap_or(line.len()).max(first.len_utf8())
        }
    };
    &line[..length]
}

/// What a rule matches, in the user's words.
fn describe(rule: Rule) -> Vec<String> {
    let words: &[&str] = match rule {
        Rule::word | Rule::range | Rule::shift | Rule::edges => &["a name"],
        Rule::quoted => &["text in quotes"],
        Rule::number | Rule::decimal | Rule::signed => &["a number"],
        Rule::board_name => &["a board, such as 8x8 or square"],
        Rule::term | Rule::notation => &["a Betza string", "a piece"],
        Rule::shape | Rule::shape_text => &["a Betza string"],
        Rule::pieces | Rule::whom | Rule::pattern => &["a piece"],
        Rule::affected => &["a piece", "`the mover`"],
        Rule::lot => &["a piece"],
        Rule::k_fairy_stockfish => &["`fairy-stockfish`"],
        Rule::worth => &["a piece and its points"],
        Rule::endgame_claim => &[
            "`forced`",
            "`needs help`",
            "`impossible`",
            "`positions`",
            "`wins`",
            "`longest`",
            "`mates`",
        ],
        Rule::percentage => &["a percentage"],
        Rule::standing => &["a result"],
        Rule::region => &["`within`", "`seen`", "`enclosed`", "`next`", "`in`", "`there`"],
        Rule::trigger => &["`after`", "`by`", "`if`"],
        Rule::own_move => &["`in`", "`by`"],
        Rule::ending => &["`win`", "`lose`", "`draw`", "`claim`"],
        Rule::affect => &["`remove`", "`convert`", "`turn`", "`mark`"],
        Rule::add => &["`add`", "`subtract`"],
        Rule::rationed => &["`once`"],
        Rule::gate => &["`gate`"],
        Rule::placing => &["`place`"],
        Rule::k_pseudo_royal => &["`pseudo-royal`"],
        Rule::zone | Rule::overlap | Rule::areas | Rule::area => &["a cell", "a zone"],
        Rule::placements => &["a piece and its cells"],
        Rule::condition | Rule::all_of | Rule::test | Rule::operand => &["a condition"],
        Rule::played | Rule::move_text => &["a move"],
        Rule::end => &["the end of the line"],
        Rule::equals => &["`=`"],
        Rule::plus => &["`+`"],
        Rule::ampersand => &["`&`"],
        Rule::dots => &["`..`"],
        Rule::open => &["`(`"],
        Rule::close => &["`)`"],
        Rule::open_brace => &["`{`"],
        Rule::close_brace => &["`}`"],
        Rule::axis => &["`files`", "`ranks`", "`levels`"],
        Rule::limit => &["`from`", "`to`", "`within`", "`through`"],
        Rule::place => &["`from`", "`to`", "`on`", "`entering`", "`touching`"],
        Rule::guard => &["`if`", "`unless`"],
        Rule::promote => &["`promote`"],
        Rule::castle_option => &["`with`", "`if`"],
        Rule::scene => &["`with`", "`unmoved`", "`for`"],
        Rule::colour => &["`changes`", "`keeps`"],
        _ => {
            let name = format!("{rule:?}");
            return name.strip_prefix("k_").map(|word| format!("`{word}`")).into_iter().collect();
        }
    };
    words.iter().map(|&words| words.to_owned()).collect()
}
