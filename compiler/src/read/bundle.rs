//! Cuts a source down to what a rules page holds: one game, with all that it needs and no more.

use betza_dsl::diagram::Diagram;
use betza_dsl::ini::{File, Section};
use betza_dsl::language::{Statement, Word, parse};
use betza_dsl::text::embedded::Bundle;
use betza_dsl::{Diagnostic, Diagnostics, Sources, Span, text};

use super::files::Files;
use super::ini::Variants;
use crate::definition::Definition;
use crate::lower::Dialect;
use crate::shuffle::Deal;

/// Passes files on, and remembers them.
pub(super) struct Recorder<'a> {
    files: &'a mut dyn Files,
    /// The identity and the text of each.
    texts: Vec<(String, String)>,
    /// The file that asked, the path that it gave, and the index of the text.
    paths: Vec<(String, String, usize)>,
}

impl<'a> Recorder<'a> {
    pub fn new(files: &'a mut dyn Files) -> Recorder<'a> {
        Recorder { files, texts: Vec::new(), paths: Vec::new() }
    }
}

impl Files for Recorder<'_> {
    fn read(&mut self, from: &str, path: &str) -> Result<(String, Vec<u8>), String> {
        let (identity, bytes) = self.files.read(from, path)?;
        let index = self.texts.iter().position(|(known, _)| *known == identity);
        self.paths.push((from.to_owned(), path.to_owned(), index.unwrap_or(self.texts.len())));
        if index.is_none() {
            self.texts.push((identity.clone(), text::decode(&bytes).unwrap_or_default()));
        }
        Ok((identity, bytes))
    }
}

/// Leaves its source with a game, and what that has of rules that are not played. A game from a
/// page keeps the page's source, and is named and dealt as the page says.
pub(super) fn keep(
    game: &mut Definition,
    held: Option<Bundle>,
    cut: Bundle,
    dialect: Option<Dialect>,
    sources: &Sources,
    diagnostics: &Diagnostics,
) {
    let variant = cut.variant.clone();
    let mut source = Bundle { variant, ..held.unwrap_or(cut) };
    source.dialect = dialect.map(|dialect| dialect.name().to_owned());
    game.name = source.name.clone().unwrap_or_else(|| game.name.clone());
    let deal = source.deal.map(Deal::Number).or(source.seed.map(Deal::Seed));
    game.shuffle.deal = deal.or(game.shuffle.deal);
    game.rules.source = Some(source.into());
    let quoted = |found: &Diagnostic| {
        (found.message.clone(), found.span().map_or("", |span| sources.text(span)).to_owned())
    };
    let unplayed = diagnostics.iter().filter(|it| it.unplayed || it.code == "unjudged-rule");
    game.rules.unplayed = unplayed.map(quoted).collect();
}

/// A text of the game language that stands alone.
pub fn of_text(name: &str, text: &str) -> Bundle {
    Bundle { files: vec![(file_name(name, "betza"), text.to_owned())], ..Bundle::default() }
}

/// A `.betza` file with those that it has read. They lie side by side, so no path is left in them.
pub(super) fn of_language(game: &Definition, root: &str, text: &str, read: &Recorder) -> Bundle {
    let mut names = vec![file_name(&game.name, "betza")];
    for (identity, _) in &read.texts {
        let file = identity.rsplit(['/', '\\']).next().unwrap_or_default();
        let stem = format!("{:.48}", file.rsplit_once('.').map_or(file, |(stem, _)| stem));
        let numbered = (2..).map(|number| format!("{stem}-{number}"));
        let stems = [stem.clone()].into_iter().chain(numbered);
        names.extend(stems.map(|stem| file_name(&stem, "betza")).find(|it| !names.contains(it)));
    }
    let relinked = |identity: &str, text: &str| {
        let mut text = text.to_owned();
        let has_paths = read.paths.iter().any(|(from, ..)| from == identity);
        for word in has_paths.then(|| references(&text)).into_iter().flatten().rev() {
            let path = read.paths.iter().find(|it| it.0 == identity && it.1 == word.value);
            if let Some((.., index)) = path {
                let name = format!("\"{}\"", names[index + 1]);
                text.replace_range(word.span.start..word.span.end, &name);
            }
        }
        text
    };
    let others = read.texts.iter().map(|(identity, text)| {
        let text = relinked(identity, text);
        // A game may name any file on the reader's machine, and only a source may be quoted.
        if identity.to_lowercase().ends_with(".betza") { text } else { statements_of(&text) }
    });
    let texts = Vec::from_iter([relinked(root, text)].into_iter().chain(others));
    let is_nameless = game.span.start == game.span.end;
    Bundle {
        files: names.into_iter().zip(texts).collect(),
        name: is_nameless.then(|| game.name.clone()),
        ..Bundle::default()
    }
}

/// The names and paths that a text extends and imports, in its order.
pub(super) fn references(text: &str) -> Vec<Word> {
    let statements = parse(text, 0, &mut Diagnostics::default()).statements.into_iter();
    let words = statements.flat_map(|statement| match statement.value {
        Statement::Game { parents: words, .. } | Statement::Import(words) => words,
        _ => Vec::new(),
    });
    words.collect()
}

fn statements_of(text: &str) -> String {
    let statements = parse(text, 0, &mut Diagnostics::default()).statements;
    statements.iter().map(|it| format!("{}\n", &text[it.span.start..it.span.end])).collect()
}

/// A section of a variants.ini with its ancestors there, each under its comment.
pub(super) fn of_section(
    game: &Definition,
    sources: &Sources,
    text: Span,
    file: &File,
    variants: &Variants<'_>,
    number: usize,
) -> Bundle {
    let own = Vec::from_iter(variants.own());
    let parent = |&child: &usize| {
        let (name, earlier) = (own[child].parent?, || own[..child].iter());
        let exact = earlier().position(|it| it.name == name);
        exact.or_else(|| earlier().position(|it| it.name.eq_ignore_ascii_case(name)))
    };
    let depth = game.lineage.as_ref().map_or(1, |lineage| lineage.sections.len());
    let written = |section: &Section<'_>| {
        let lines = [section.header].into_iter().chain(section.entries.iter().map(|it| it.line));
        if file.is_page {
            return lines.map(|line| format!("{line}\n")).collect();
        }
        let end = lines.last().map_or(text.end, |line| file.span(line).end);
        let start = file.span(section.header).start;
        let above = sources.text(Span::new(text.start, start)).split_inclusive('\n').rev();
        let comment = above.take_while(|line| line.starts_with(['#', ';']));
        let start = start - comment.map(str::len).sum::<usize>();
        format!("{}\n", sources.text(Span::new(start, end)))
    };
    let line = std::iter::successors(Some(number), parent).take(depth);
    let mut sections = Vec::from_iter(line.map(|index| written(own[index])));
    sections.reverse();
    Bundle {
        files: vec![("variants.ini".to_owned(), sections.join("\n"))],
        variant: Some(own[number].name.to_owned()),
        ..Bundle::default()
    }
}

/// One diagram, an item to a line. What might be taken for markup is written as an entity.
pub(super) fn of_diagram(game: &Definition, diagram: &Diagram<'_>) -> Bundle {
    let mut text = String::new();
    for item in diagram.items.iter().map(|item| item.whole()) {
        for sign in item.chars() {
            match "<&`\\".contains(sign) || sign == '~' && item.contains("~~~") {
                true => text += &format!("&#{};", u32::from(sign)),
                false => text.push(sign),
            }
        }
        text.push('\n');
    }
    Bundle {
        files: vec![(file_name(&game.name, "txt"), text)],
        name: super::diagram::name(diagram).is_none().then(|| game.name.clone()),
        ..Bundle::default()
    }
}

/// A name that is safe in quotes and on any disk.
fn file_name(stem: &str, extension: &str) -> String {
    let words = stem.split(|it: char| !it.is_alphanumeric() && it != '_');
    let stem = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
    format!("{:.64}.{extension}", if stem.is_empty() { "game" } else { &stem })
}
