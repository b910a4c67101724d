//! The kinds of name that may stand after the beginning of a statement.

use betza_dsl::language::prompt::{self, Prompt, Within};

use super::tokens::{Class, Token};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// A type of the game, or a group.
    Piece,
    /// A Betza string, or the name of some moves.
    Moves,
    Zone,
    Condition,
    Counter,
    Side,
    /// A game or a file to draw on.
    Game,
    Lattice,
    /// A kind of statement, or an ending, that the game inherits.
    Inherited,
}

/// The tokens of a statement, or of a line of a block, up to some place.
#[derive(Clone, Copy)]
pub(super) struct Begun<'a> {
    pub text: &'a str,
    pub tokens: &'a [Token<'a>],
    pub within: Within,
}

impl Begun<'_> {
    /// What the grammar takes next, unless there is a fault already.
    pub fn prompt(self) -> Option<Prompt> {
        let ends = self.tokens.first().zip(self.tokens.last());
        let begun = ends.map_or("", |(first, last)| &self.text[first.range.start..last.range.end]);
        Prompt::after(begun, self.within)
    }

    pub fn roles(self) -> Option<Vec<Role>> {
        let rules = Vec::from_iter(self.prompt()?.rules());
        let mut roles = Vec::from_iter(rules.iter().flat_map(|rule| of_rule(rule)).copied());
        if roles.is_empty() && rules.iter().any(|rule| rule == "word") {
            roles.extend(self.of_bare_word());
        }
        // Any word may begin a line of a set-up, so the grammar cannot tell these apart.
        Some(match self.tokens.first().filter(|first| is_keyword(first)) {
            _ if self.within != Within::Setup => roles,
            None => vec![Role::Piece, Role::Zone],
            Some(first) if first.is("hand") => vec![Role::Piece],
            Some(first) if first.is("turn") => vec![Role::Side],
            Some(_) => roles,
        })
    }

    /// Where the grammar asks only for a word, the last keyword tells what it names.
    fn of_bare_word(self) -> Option<Role> {
        let last =
            self.tokens.iter().rposition(|it| is_keyword(it) || it.class == Class::Sign('='))?;
        let names = self.tokens.len() - last - 1;
        let head = self.tokens[0].text.to_ascii_lowercase();
        Some(match (&*head, &*self.tokens[last].text.to_ascii_lowercase()) {
            (_, "extends" | "import") => Role::Game,
            (_, "for" | "team" | "playing") => Role::Side,
            ("piece", "as") => Role::Moves,
            ("piece", "piece") => (names == 1).then_some(Role::Moves)?,
            ("add", "to") | ("subtract", "from") | ("fen", "counts") => Role::Counter,
            ("castle", "castle") => (names == 0).then_some(Role::Piece)?,
            ("without", "without") => Role::Inherited,
            ("without", "piece") | ("fen", "as") => Role::Piece,
            (_, "of" | "into" | "except" | "lost" | "own" | "enemy") => Role::Piece,
            // A list of pieces goes on.
            _ if names > 0 => {
                let first = Begun { tokens: &self.tokens[..=last], ..self }.roles()?;
                first.contains(&Role::Piece).then_some(Role::Piece)?
            }
            _ => return None,
        })
    }
}

/// A single letter is more likely an ID.
fn is_keyword(token: &Token<'_>) -> bool {
    token.text.len() > 1 && prompt::keywords().any(|keyword| token.is(keyword))
}

fn of_rule(rule: &str) -> &'static [Role] {
    match rule {
        "pieces" | "whom" | "pattern" | "affected" | "lot" | "worth" => &[Role::Piece],
        "term" | "notation" | "shape" | "shape_text" => &[Role::Moves],
        "zone" | "areas" | "overlap" | "area" => &[Role::Zone],
        "board_name" => &[Role::Lattice],
        "condition" | "all_of" | "test" | "operand" => &[Role::Condition, Role::Counter],
        "standing" => &[Role::Side],
        _ => &[],
    }
}
