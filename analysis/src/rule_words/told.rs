//! A rule in words, and the conditions that it is made of.

/// A rule in words.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Told {
    /// Its name, if it has one.
    pub label: String,
    /// A sentence or a few.
    pub text: String,
    /// The list that they lead into.
    pub items: Vec<Told>,
    /// The sentences after the list.
    pub closing: String,
}

impl Told {
    pub(super) fn new(text: impl Into<String>) -> Told {
        Told { text: text.into(), ..Told::default() }
    }

    pub(super) fn listing(
        text: impl Into<String>,
        items: impl IntoIterator<Item = String>,
    ) -> Told {
        Told { items: items.into_iter().map(Told::new).collect(), ..Told::new(text) }
    }

    pub(super) fn labelled(self, label: &str) -> Told {
        Told { label: label.to_owned(), ..self }
    }

    /// The same with a further sentence, which stands after any list.
    pub(super) fn and(mut self, sentence: &str) -> Told {
        match self.items.is_empty() {
            true => self.text += &format!(". {sentence}"),
            false => self.closing = format!("{} {sentence}.", self.closing).trim_start().to_owned(),
        }
        self
    }

    /// The same with each text changed, in the order of reading.
    pub(super) fn map(&self, change: &mut dyn FnMut(&str) -> String) -> Told {
        let text = change(&self.text);
        let items = self.items.iter().map(|item| item.map(change)).collect();
        Told { label: self.label.clone(), text, items, closing: change(&self.closing) }
    }
}

/// A condition in words. Each "not" is inside a plain clause, so none has a scope to doubt.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Clause {
    Plain(String),
    /// Whether all parts must hold or only one, and the parts.
    Joined(bool, Vec<Clause>),
}

/// The most letters of a condition that are still easier to read on a line than as a list.
const LINE: usize = 150;

impl Clause {
    pub fn constant(holds: bool) -> Clause {
        Clause::Joined(holds, Vec::new())
    }

    pub fn is(&self, holds: bool) -> bool {
        *self == Clause::constant(holds)
    }

    pub fn join(all: bool, parts: impl IntoIterator<Item = Clause>) -> Clause {
        let mut joined = Vec::new();
        for part in parts {
            match part {
                _ if part.is(!all) => return part,
                Clause::Joined(same, inner) if same == all => joined.extend(inner),
                _ if joined.contains(&part) => {}
                Clause::Plain(_) | Clause::Joined(..) => joined.push(part),
            }
        }
        if joined.len() == 1 { joined.remove(0) } else { Clause::Joined(all, joined) }
    }

    /// On one line, however long.
    pub fn line(&self) -> String {
        match self {
            Clause::Plain(words) => words.clone(),
            Clause::Joined(holds, parts) if parts.is_empty() => {
                if *holds { "anything holds" } else { "the impossible happens" }.to_owned()
            }
            Clause::Joined(all, parts) => {
                let part = |part: &Clause| match part {
                    Clause::Plain(words) => words.clone(),
                    Clause::Joined(..) => format!("({})", part.line()),
                };
                let parts = Vec::from_iter(parts.iter().map(part));
                let has_joint = |it: &String| [" and ", " or ", ","].iter().any(|j| it.contains(j));
                let comma = if parts.iter().any(has_joint) { "," } else { "" };
                parts.join(&format!("{comma} {} ", if *all { "and" } else { "or" }))
            }
        }
    }

    /// What it says of a piece, without the "it" of each part, if all parts have one.
    pub fn predicate(&self) -> Option<Clause> {
        Some(match self {
            Clause::Plain(words) => Clause::Plain(words.strip_prefix("it ")?.to_owned()),
            Clause::Joined(all, parts) => {
                Clause::Joined(*all, parts.iter().map(Clause::predicate).collect::<Option<_>>()?)
            }
        })
    }

    /// A rule that holds if this does, or nothing if this never does.
    pub fn after(&self, rule: &str) -> Option<Told> {
        self.behind(rule, "if")
    }

    /// The same with another word than "if".
    pub fn behind(&self, rule: &str, word: &str) -> Option<Told> {
        if self.is(true) || self.is(false) {
            return self.is(true).then(|| Told::new(rule));
        }
        let told = self.told();
        Some(Told { text: format!("{rule} {word} {}", told.text), ..told })
    }

    fn told(&self) -> Told {
        let Clause::Joined(all, parts) = self else { return Told::new(self.line()) };
        let is_flat = parts.iter().all(|part| matches!(part, Clause::Plain(_)));
        if is_flat && parts.len() == 2 && self.line().len() <= LINE {
            return Told::new(self.line());
        }
        let text = if *all { "all of these hold" } else { "at least one of these holds" };
        Told { items: parts.iter().map(Clause::told).collect(), ..Told::new(text) }
    }
}
