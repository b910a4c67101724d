//! The games that an engine offers, and other programs' names for them.

use betza_runtime::Game;

use super::link::quoted;
use crate::{Answer, Definition, Source, library};

/// The game that both protocols take for granted.
pub(super) const USUAL: &str = "chess";

/// The protocols' own names for games of the library, where those differ by more than hyphens.
const ALIASES: [(&str, &str); 4] = [
    ("normal", USUAL),
    ("fischerandom", "chess960"),
    ("3check", "three-check"),
    ("giveaway", "antichess"),
];

/// A game, with its definition unless it was compiled already.
#[derive(Clone)]
pub(super) struct Entry {
    pub game: Game,
    pub definition: Option<Definition>,
}

impl Entry {
    pub fn read(source: &Source) -> Answer<Entry> {
        source.game().map(|game| Entry { game, definition: source.load().value })
    }
}

pub(super) enum Shelf {
    One(Box<Entry>),
    Library,
}

impl Shelf {
    /// The games' names, each as one word.
    pub fn names(&self) -> Vec<String> {
        match self {
            Shelf::One(entry) => vec![word(entry.game.name())],
            Shelf::Library => library::games().iter().map(|game| game.name.to_owned()).collect(),
        }
    }

    /// The game with any spelling of a name.
    pub fn find(&self, name: &str) -> Result<Entry, String> {
        let bare = name.replace('_', "");
        let is_it = |own: &String| spellings(own).iter().any(|it| it.eq_ignore_ascii_case(&bare));
        match (self.names().into_iter().find(is_it), self) {
            (Some(_), Shelf::One(entry)) => Ok(Entry::clone(entry)),
            (Some(own), Shelf::Library) => {
                Entry::read(&Source::built_in(&own)).into_result().map_err(|it| it.to_string())
            }
            (None, Shelf::One(entry)) => {
                Err(format!("this engine plays {}, and not `{}`", entry.game.name(), quoted(name)))
            }
            (None, Shelf::Library) => Err(format!("no game `{}` is built in", quoted(name))),
        }
    }
}

/// A name, and what other programs make of it.
pub(super) fn spellings(name: &str) -> Vec<String> {
    let mut all = vec![name.to_owned(), name.replace('-', "")];
    all.dedup();
    all.extend(alias(name).map(str::to_owned));
    all
}

/// The name to offer XBoard. It takes a longer name for that of a game that it knows, such as
/// `chu-shogi` for `chu`, so such a part is broken with `_`.
pub(super) fn for_xboard(name: &str) -> String {
    const ANYWHERE: &str = "normal wildcastle nocastle fischerandom bughouse crazyhouse losers \
        suicide giveaway twokings kriegspiel atomic 3check shatranj";
    const AS_FIRST_WORD: &str = "shogi chu courier gothic capablanca knightmate fairy cylinder \
        falcon caparandom berolina janus super great twilight makruk seirawan grand spartan \
        xiangqi asean lion";
    let mut name = alias(name).unwrap_or(name).to_ascii_lowercase();
    let first = name.split(|it: char| !it.is_ascii_alphabetic()).next().unwrap_or_default();
    if first != name && AS_FIRST_WORD.split(' ').any(|known| known == first) {
        name.insert(1, '_');
    }
    for known in ANYWHERE.split(' ') {
        if known != name {
            name = name.replace(known, &format!("{}_{}", &known[..1], &known[1..]));
        }
    }
    name
}

fn alias(name: &str) -> Option<&'static str> {
    ALIASES.iter().find(|it| it.1 == name).map(|it| it.0)
}

/// A name with nothing that would end it in a protocol's list.
pub(super) fn word(name: &str) -> String {
    let parts = name.split(|it: char| !it.is_ascii_alphanumeric()).filter(|part| !part.is_empty());
    let word = Vec::from_iter(parts).join("-");
    if word.is_empty() { "game".to_owned() } else { word }
}
