//! A file together with those that it extends and imports.

use betza_dsl::diagram::Page;
use betza_dsl::language::{self as tree, Spanned, Statement, Word};
use betza_dsl::{Diagnostic, Diagnostics, Recourse, Sources, Span, closest, ini, text};
use betza_runtime::limits::NESTING;
use rustc_hash::FxHashMap;

use super::report::twice;
use crate::name::key;
use crate::read::files::Files;

/// An index into [`Project::files`].
pub(super) type FileId = usize;

/// One text, read.
pub(super) struct File {
    /// What tells it from other files.
    identity: String,
    pub statements: Vec<Spanned<Statement>>,
    parents: Vec<FileId>,
    pub imports: Vec<FileId>,
    /// The files whose pieces it may name, the nearest first.
    visible: Vec<FileId>,
    /// The statement that defines each piece, by the key of its name.
    pieces: FxHashMap<String, usize>,
}

impl File {
    /// Whether it is a text of the library.
    pub fn is_built_in(&self) -> bool {
        self.identity.ends_with(&built_in_name(""))
    }
}

/// A `piece` statement, and where it stands.
#[derive(Clone, Copy)]
pub(super) struct Defined<'a> {
    pub file: FileId,
    pub piece: &'a tree::Piece,
    pub span: Span,
}

/// All the files of one game. Each comes after those that it needs.
#[derive(Default)]
pub(super) struct Project {
    pub files: Vec<File>,
    /// Whether a file is missing, so that any name may be defined out of sight.
    pub incomplete: bool,
}

impl Project {
    pub fn read(
        sources: &mut Sources,
        file: Span,
        files: &mut dyn Files,
        diagnostics: &mut Diagnostics,
    ) -> Project {
        let identity = sources.name(file).to_owned();
        let project = Project::default();
        let mut reader = Reader { sources, files, diagnostics, project, open: Vec::new() };
        let statements =
            tree::parse(reader.sources.text(file), file.start, reader.diagnostics).statements;
        reader.file(identity, statements);
        reader.project
    }

    /// The file that was asked for.
    pub fn root(&self) -> FileId {
        self.files.len() - 1
    }

    /// The words of the statements with faults of syntax.
    pub fn faulty_words(&self) -> impl Iterator<Item = &String> {
        let statements = self.files.iter().flat_map(|file| &file.statements);
        statements.flat_map(|statement| match &statement.value {
            Statement::Faulty(words) => &words[..],
            _ => &[],
        })
    }

    /// The root and all that it extends, the most basic first.
    pub fn lineage(&self) -> Vec<FileId> {
        let mut lineage = Vec::new();
        self.add_lineage(self.root(), &mut lineage);
        lineage
    }

    fn add_lineage(&self, file: FileId, lineage: &mut Vec<FileId>) {
        if !lineage.contains(&file) {
            self.files[file].parents.iter().for_each(|&parent| self.add_lineage(parent, lineage));
            lineage.push(file);
        }
    }

    /// The `piece` statements of one file.
    pub fn pieces(&self, file: FileId) -> impl Iterator<Item = Defined<'_>> {
        (0..self.files[file].statements.len()).filter_map(move |index| self.piece_at(file, index))
    }

    /// A file and those whose pieces it may name, the nearest first.
    pub fn scope(&self, file: FileId) -> impl DoubleEndedIterator<Item = FileId> {
        std::iter::once(file).chain(self.files[file].visible.iter().copied())
    }

    /// The piece that a name stands for in a file. Within its own statement, a piece's name still
    /// means what it did before.
    pub fn piece(&self, file: FileId, name: &str, inside: Option<Span>) -> Option<Defined<'_>> {
        let key = key(name);
        let named = |file: FileId| self.piece_at(file, *self.files[file].pieces.get(&key)?);
        self.scope(file).filter_map(named).find(|defined| Some(defined.span) != inside)
    }

    fn piece_at(&self, file: FileId, index: usize) -> Option<Defined<'_>> {
        match &self.files[file].statements[index] {
            Spanned { value: Statement::Piece(piece), span } => {
                Some(Defined { file, piece, span: *span })
            }
            _ => None,
        }
    }
}

/// The name under which a built-in text is shown in messages.
pub fn built_in_name(name: &str) -> String {
    format!("{} (built in)", name.to_lowercase())
}

/// The most files that one game may draw on.
pub const FILES: usize = 256;

struct Reader<'a> {
    sources: &'a mut Sources,
    files: &'a mut dyn Files,
    diagnostics: &'a mut Diagnostics,
    project: Project,
    /// The files being read, each asked for by the one before.
    open: Vec<String>,
}

impl Reader<'_> {
    fn file(&mut self, identity: String, statements: Vec<Spanned<Statement>>) -> FileId {
        let (mut parents, mut imports, mut pieces) = (Vec::new(), Vec::new(), FxHashMap::default());
        self.open.push(identity.clone());
        for (index, statement) in statements.iter().enumerate() {
            match &statement.value {
                Statement::Game { parents: names, .. } => {
                    parents.extend(names.iter().filter_map(|name| self.follow(&identity, name)));
                }
                Statement::Import(names) => {
                    imports.extend(names.iter().filter_map(|name| self.follow(&identity, name)));
                }
                Statement::Piece(piece) => {
                    if let Some(earlier) = pieces.insert(key(&piece.name.value), index) {
                        let what = format!("the piece `{}`", piece.name.value);
                        let error = twice(&what, piece.name.span, statements[earlier].span);
                        self.diagnostics.push(error);
                    }
                }
                Statement::Faulty(words) => {
                    let first = words.first().map_or("game", String::as_str);
                    self.project.incomplete |=
                        closest(first, ["game", "import", "board"]).is_some();
                }
                _ => {}
            }
        }
        self.open.pop();
        let mut visible = Vec::new();
        for &near in parents.iter().chain(&imports).rev() {
            let new: Vec<_> = self.project.scope(near).filter(|id| !visible.contains(id)).collect();
            visible.extend(new);
        }
        self.project.files.push(File { identity, statements, parents, imports, visible, pieces });
        self.project.root()
    }

    fn follow(&mut self, from: &str, name: &Word) -> Option<FileId> {
        let followed = self.try_follow(from, name);
        self.project.incomplete |= followed.is_err();
        followed.map_err(|error| self.diagnostics.push(error.at(name.span))).ok()
    }

    fn try_follow(&mut self, from: &str, name: &Word) -> Result<FileId, Diagnostic> {
        let path = &name.value;
        let (identity, bytes) = match betza_library::source(path) {
            Some(text) => (built_in_name(path), text.into()),
            None => self.files.read(from, path).map_err(|reason| missing(name, &reason))?,
        };
        if let Some(known) = self.project.files.iter().position(|file| file.identity == identity) {
            return Ok(known);
        }
        if let Some(first) = self.open.iter().position(|open| *open == identity) {
            let round = format!("{} -> {identity}", self.open[first..].join(" -> "));
            let error = Diagnostic::error("circular-definition", "files build on each other");
            return Err(error.with_note(format!("the circle is {round}")));
        }
        if self.open.len() > NESTING || self.open.len() + self.project.files.len() >= FILES {
            let message = match self.open.len() > NESTING {
                true => format!("`extends` and `import` go deeper than the limit of {NESTING}"),
                false => format!("the game draws on more than the limit of {FILES} files"),
            };
            return Err(Diagnostic::error("language-limit", message));
        }
        let text = text::decode(&bytes)?;
        let span = self.sources.add(identity.clone(), text);
        let (text, mut findings) = (self.sources.text(span), Diagnostics::default());
        let statements = tree::parse(text, span.start, &mut findings).statements;
        if findings.has_errors() {
            refuse_other_format(&identity, text)?;
        }
        let is_sound = |it: &Spanned<Statement>| !matches!(it.value, Statement::Faulty(_));
        let may_be_shown = identity.to_lowercase().ends_with(".betza")
            && (statements.iter().any(is_sound) || tree::looks_like(text));
        let is_faulty = findings.has_errors();
        match findings.into_sorted() {
            findings if may_be_shown || findings.is_empty() => self.diagnostics.extend(findings),
            _ if is_faulty => return Err(not_a_source(&identity)),
            _ => {
                let message = format!("lines of `{identity}` are taken for prose, and not read");
                self.diagnostics.push(Diagnostic::warning("prose", message).at(name.span));
            }
        }
        Ok(self.file(identity, statements))
    }
}

/// A game may name any file on the reader's machine, so this fault quotes nothing of it.
fn not_a_source(path: &str) -> Diagnostic {
    Diagnostic::error("other-format", format!("`{path}` is not a sound .betza file"))
        .with_note("its text is not shown; if it is meant to be one, check it by itself")
}

/// Names the cause and the cure, if a text is faulty because it is a game in another format.
fn refuse_other_format(path: &str, text: &str) -> Result<(), Diagnostic> {
    let file = ini::File::new(text, 0);
    let sections = file.sections().unwrap_or_default();
    let (format, games) = match crate::read::ini::looks_like(&sections) {
        true => ("a variants.ini", sections.len()),
        false => ("a diagram", Page::from(file).diagrams(&mut Diagnostics::default()).len()),
    };
    if games == 0 {
        return Ok(());
    }
    let message =
        format!("`{path}` is {format}, and only a .betza file can be extended or imported");
    let convert = Recourse::Convert { file: path.to_owned(), has_variants: games > 1 };
    Err(Diagnostic::error("other-format", message).with_hint(convert, "writes it as one"))
}

fn missing(name: &Word, reason: &str) -> Diagnostic {
    let path = &name.value;
    if path.contains(['.', '/', '\\']) {
        return Diagnostic::error("missing-file", format!("cannot read `{path}`: {reason}"));
    }
    let error = Diagnostic::error("missing-file", format!("nothing called `{path}` is built in"));
    match closest(path, betza_library::names()) {
        Some(known) => error.with_suggestion("did you mean", name.span, known),
        None => {
            error.with_suggestion("a file goes in quotes", name.span, format!("\"{path}.betza\""))
        }
    }
}
