//! What the grammar takes next in a line that is half typed.

use std::collections::BTreeMap;
use std::sync::{LazyLock, Mutex, PoisonError};

use pest::Parser as _;

use super::fault;
use super::grammar::{Grammar, Rule};
use super::scan::{plain, too_deep};

/// The longest beginning that is tried, since it is parsed once for each keyword.
const BEGUN_BYTES: usize = 4096;

/// Each spelling of a keyword, and its rule.
static KEYWORDS: LazyLock<Vec<(String, Rule)>> = LazyLock::new(|| {
    let spellings = |&rule: &Rule| {
        let word = format!("{rule:?}").strip_prefix("k_")?.replace('_', "-");
        let singular = word.strip_suffix('s').filter(|it| Grammar::parse(rule, it).is_ok());
        Some(singular.map(str::to_owned).into_iter().chain([word]).map(move |word| (word, rule)))
    };
    Rule::all_rules().iter().filter_map(spellings).flatten().collect()
});

/// Where a line stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Within {
    /// In no block.
    File,
    /// In a `board` block.
    Board,
    /// In a `setup` block.
    Setup,
}

/// The beginning of a line, with no fault so far.
pub struct Prompt {
    rule: Rule,
    begun: String,
    next: Vec<Rule>,
}

/// Every keyword of the grammar, in lower case.
pub fn keywords() -> impl Iterator<Item = &'static str> {
    KEYWORDS.iter().map(|(word, _)| &**word)
}

impl Prompt {
    /// The prompt after some whole words, unless no line can begin with them.
    pub fn after(begun: &str, within: Within) -> Option<Prompt> {
        let rule = match within {
            Within::File => Rule::statement,
            Within::Board => Rule::board_item,
            Within::Setup => Rule::setup_item,
        };
        let begun = plain(begun, 0).as_str().to_owned();
        if begun.len() > BEGUN_BYTES || too_deep(&begun).is_some() {
            return None;
        }
        Some(Prompt { rule, next: next(rule, &begun)?, begun })
    }

    /// The names of the grammar's rules that may match next.
    pub fn rules(&self) -> impl Iterator<Item = String> {
        self.next.iter().map(|rule| format!("{rule:?}"))
    }

    /// The keywords that may come next: those that the grammar asks for by name, and those after
    /// which the line goes on otherwise than after a name.
    pub fn keywords(&self) -> Vec<&'static str> {
        static KNOWN: Mutex<BTreeMap<Vec<Rule>, Vec<&str>>> = Mutex::new(BTreeMap::new());
        let after = |word: &str| next(self.rule, format!("{} {word}", self.begun).trim_start());
        let tried = || {
            let after_name = after("some-name");
            let fits = |(word, rule): &&(String, Rule)| {
                self.next.contains(rule) || after(word).is_some_and(|it| Some(it) != after_name)
            };
            KEYWORDS.iter().filter(fits).map(|(word, _)| &**word).collect()
        };
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        known.entry(self.next.clone()).or_insert_with(tried).clone()
    }
}

/// Nothing matches a lone quotation mark, so the fault there lists all that could have come.
fn next(rule: Rule, begun: &str) -> Option<Vec<Rule>> {
    let line = if begun.is_empty() { "\"".to_owned() } else { format!("{begun} \"") };
    let (at, expected) = fault::expected(&Grammar::parse(rule, &line).err()?, 0);
    (at + 1 == line.len()).then_some(expected)
}
