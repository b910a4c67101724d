//! What was written. Printing a tree gives a string that parses to the same tree.

use std::fmt::{self, Display, Formatter, Write};

use crate::Span;

/// One of the ways of moving that a string unites.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    /// The whole of it.
    pub span: Span,
    /// What stands before the atom or the bracket.
    pub prefix: Vec<Item>,
    /// What the prefix modifies.
    pub body: Body,
}

/// A part of a term's prefix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    /// One modifier.
    Modifier(Modifier),
    /// Modifiers in parentheses.
    Group(Group),
}

/// A small letter, an angle, `{up}` or `{down}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Modifier {
    /// Where it stands.
    pub span: Span,
    /// The letter. An angle without one has `s`.
    pub letter: char,
    /// The degrees in braces after the letter.
    pub angle: Option<u16>,
}

/// Modifiers that stand any number of times, or not at all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    /// The parentheses and the count.
    pub span: Span,
    /// What is repeated.
    pub modifiers: Vec<Modifier>,
    /// How many times at most.
    pub count: Option<u16>,
}

/// The end of a term.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Body {
    /// An atom, which makes every leg.
    Atom(Atom),
    /// Legs in brackets. Betza's `t[FR]` is held as `[F?R]`.
    Brackets(Vec<BracketLeg>),
}

/// A leg in brackets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BracketLeg {
    /// Whether the move may end before this leg.
    pub optional: bool,
    /// The ways to make it.
    pub choices: Vec<Choice>,
}

/// One way to make a leg in brackets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    /// Its own modifiers.
    pub modifiers: Vec<Modifier>,
    /// Its own atom.
    pub atom: Atom,
}

/// A leap and its range.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Atom {
    /// The whole of it.
    pub span: Span,
    /// What names the leap.
    pub symbol: Symbol,
    /// The letters `X` and `Y` after it.
    pub extenders: String,
    /// Its suffix.
    pub reach: Reach,
}

/// What names a leap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Symbol {
    /// A capital, or `@`.
    Letter(char),
    /// Two or three numbers in parentheses.
    Coordinates(Vec<u16>),
    /// A piece's name in braces.
    Name(String),
}

/// An atom's suffix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// There is none.
    Own,
    /// The letter stands twice.
    Doubled,
    /// A number, where 0 is any.
    Steps(u16),
    /// `*`
    Middle,
}

impl Modifier {
    /// The letter of `{up}`.
    pub const UP: char = '↑';
    /// The letter of `{down}`.
    pub const DOWN: char = '↓';

    /// Whether its letter is one of these.
    pub fn is(&self, letters: &str) -> bool {
        letters.contains(self.letter)
    }
}

impl Item {
    /// The modifier, or those of the group.
    pub fn modifiers(&self) -> &[Modifier] {
        match self {
            Item::Modifier(modifier) => std::slice::from_ref(modifier),
            Item::Group(group) => &group.modifiers,
        }
    }

    /// Where it stands.
    pub fn span(&self) -> Span {
        match self {
            Item::Modifier(modifier) => modifier.span,
            Item::Group(group) => group.span,
        }
    }
}

impl Term {
    /// The modifiers before the atom or the bracket, those of groups included.
    pub fn prefix_modifiers(&self) -> impl Iterator<Item = &Modifier> + Clone {
        self.prefix.iter().flat_map(Item::modifiers)
    }

    /// Every modifier, in the order of the text.
    pub fn modifiers(&self) -> impl Iterator<Item = &Modifier> + Clone {
        self.prefix_modifiers().chain(self.choices().flat_map(|choice| &choice.modifiers))
    }

    /// Every atom, in the order of the text.
    pub fn atoms(&self) -> impl Iterator<Item = &Atom> {
        let own = match &self.body {
            Body::Atom(atom) => Some(atom),
            Body::Brackets(_) => None,
        };
        own.into_iter().chain(self.choices().map(|choice| &choice.atom))
    }

    /// Everything in its brackets.
    pub fn choices(&self) -> impl Iterator<Item = &Choice> + Clone {
        let legs = match &self.body {
            Body::Atom(_) => &[][..],
            Body::Brackets(legs) => legs,
        };
        legs.iter().flat_map(|leg| &leg.choices)
    }
}

fn each(formatter: &mut Formatter<'_>, parts: &[impl Display]) -> fmt::Result {
    parts.iter().try_for_each(|part| part.fmt(formatter))
}

impl Display for Term {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        each(formatter, &self.prefix)?;
        match &self.body {
            Body::Atom(atom) => atom.fmt(formatter),
            Body::Brackets(legs) => {
                for (index, leg) in legs.iter().enumerate() {
                    let joint = if leg.optional { '?' } else { '-' };
                    formatter.write_char(if index == 0 { '[' } else { joint })?;
                    each(formatter, &leg.choices)?;
                }
                formatter.write_char(']')
            }
        }
    }
}

impl Display for Item {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Item::Modifier(modifier) => modifier.fmt(formatter),
            Item::Group(group) => {
                formatter.write_char('(')?;
                each(formatter, &group.modifiers)?;
                formatter.write_char(')')?;
                each(formatter, group.count.as_slice())
            }
        }
    }
}

impl Display for Modifier {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        match (self.letter, self.angle) {
            (Modifier::UP, _) => formatter.write_str("{up}"),
            (Modifier::DOWN, _) => formatter.write_str("{down}"),
            (letter, Some(angle)) => write!(formatter, "{letter}{{{angle}}}"),
            (letter, None) => formatter.write_char(letter),
        }
    }
}

impl Display for Choice {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        each(formatter, &self.modifiers)?;
        self.atom.fmt(formatter)
    }
}

impl Display for Atom {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.symbol, self.extenders)?;
        match self.reach {
            Reach::Own => Ok(()),
            Reach::Doubled => self.symbol.fmt(formatter),
            Reach::Steps(steps) => steps.fmt(formatter),
            Reach::Middle => formatter.write_char('*'),
        }
    }
}

impl Display for Symbol {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Symbol::Letter(letter) => formatter.write_char(*letter),
            Symbol::Coordinates(numbers) => {
                let numbers: Vec<String> = numbers.iter().map(u16::to_string).collect();
                write!(formatter, "({})", numbers.join(","))
            }
            Symbol::Name(name) => write!(formatter, "{{{name}}}"),
        }
    }
}
