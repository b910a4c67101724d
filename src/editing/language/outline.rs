//! The names that one text defines and the files that it names, in faulty statements too.

use std::ops::Range;
use std::sync::Arc;

use betza_compiler::board::{Board, Lattice};
use betza_dsl::language::{Expect, Spanned, Statement, Word, parse};
use betza_dsl::{Diagnostics, Span};

use super::tokens::{Class, Token, tokens};
use crate::editing::answers::{Kind, Symbol};
use crate::editing::text::Text;

/// The boards that take a block of cells.
pub(super) const LATTICES: [(&str, Lattice); 3] =
    [("square", Lattice::Square), ("hex", Lattice::Hex), ("cubic", Lattice::Cubic)];

pub(in crate::editing) struct Outline {
    pub text: Arc<Text>,
    pub(super) statements: Vec<Spanned<Statement>>,
    pub(super) defined: Vec<Defined>,
    pub(super) links: Vec<Link>,
    /// The pieces that it does without.
    pub(super) dismissed: Vec<Word>,
    pub(super) lattice: Option<Lattice>,
}

/// A name, and the statement that defines it.
pub(super) struct Defined {
    pub kind: Kind,
    pub name: Word,
    pub id: Option<Word>,
    pub statement: Range<usize>,
}

/// A file that is extended or imported.
pub(super) struct Link {
    pub name: Word,
    pub is_import: bool,
}

pub(super) fn bytes(span: Span) -> Range<usize> {
    span.start..span.end
}

/// Puts blanks in the place of a stretch, so that all else stays where it is.
pub(super) fn blank(text: &mut String, range: Range<usize>) {
    if let Some(part) = text.get(range.clone()) {
        let blanks = part.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' });
        text.replace_range(range, &String::from_iter(blanks));
    }
}

impl Outline {
    pub(super) fn new(text: Arc<Text>) -> Outline {
        let statements = parse(text.as_str(), 0, &mut Diagnostics::default()).statements;
        let (defined, links, dismissed) = Default::default();
        let mut outline =
            Outline { text, statements: Vec::new(), defined, links, dismissed, lattice: None };
        statements.iter().for_each(|it| outline.add(&it.value, it.span));
        Outline { statements, ..outline }
    }

    pub fn symbols(&self) -> Vec<Symbol> {
        let symbol = |defined: &Defined| Symbol {
            name: defined.name.value.clone(),
            kind: defined.kind,
            detail: defined.id.as_ref().map(|id| id.value.clone()),
            range: defined.statement.clone(),
            name_range: bytes(defined.name.span),
            children: Vec::new(),
        };
        self.defined.iter().map(symbol).collect()
    }

    /// The text without its expectations of perft counts and endings, if it has any.
    pub fn without_counts(&self) -> Option<String> {
        let mut text = self.text.as_str().to_owned();
        for Spanned { value, span } in &self.statements {
            if let Statement::Expect(Expect::Perft { .. } | Expect::Endgame(..)) = value {
                blank(&mut text, bytes(*span));
            }
        }
        (text != self.text.as_str()).then_some(text)
    }

    /// A game may name any file, and the text of one that is no `.betza` source is never quoted.
    pub(super) fn may_be_shown(&self) -> bool {
        self.text.name().to_lowercase().ends_with(".betza")
            || !self.statements.iter().any(|it| matches!(it.value, Statement::Faulty(_)))
    }

    fn add(&mut self, statement: &Statement, span: Span) {
        match statement {
            Statement::Game { name, parents } => {
                self.define(Kind::Game, None, name, span);
                self.link(parents, false);
            }
            Statement::Import(names) => self.link(names, true),
            Statement::Piece(it) => self.define(Kind::Piece, it.id.as_ref(), &it.name, span),
            Statement::Zone { name, .. } => self.define(Kind::Zone, None, name, span),
            Statement::Group { name, .. } => self.define(Kind::Group, None, name, span),
            Statement::Condition { name, .. } => self.define(Kind::Condition, None, name, span),
            Statement::Side { name, .. } => self.define(Kind::Side, None, name, span),
            Statement::Count { counter, .. } => self.define(Kind::Counter, None, counter, span),
            Statement::Counters(names) => {
                names.iter().for_each(|name| self.define(Kind::Counter, None, name, span));
            }
            Statement::WithoutPieces(names) => self.dismissed.extend_from_slice(names),
            Statement::Board(board) => self.lattice = lattice(&board.name.value),
            Statement::Either(either) => self.add(&either.as_names, span),
            Statement::Faulty(_) => self.add_faulty(span),
            _ => {}
        }
    }

    /// Takes the words that a faulty statement begins with for what they were meant to be.
    fn add_faulty(&mut self, span: Span) {
        let text = self.text.clone();
        let word = |token: Token<'_>| Word {
            value: token.name().to_owned(),
            span: Span::at(0, token.range.clone()),
        };
        let all = tokens(text.as_str(), bytes(span)).filter(|it| it.class != Class::Sign(','));
        let words = Vec::from_iter(all.take_while(Token::is_name).map(word));
        let Some((head, words)) = words.split_first() else { return };
        match (&*head.value.to_ascii_lowercase(), words) {
            ("game", [name, rest @ ..]) => {
                self.define(Kind::Game, None, name, span);
                self.link(rest.get(1..).unwrap_or_default(), false);
            }
            ("import", names) => self.link(names, true),
            ("piece", [id, name, ..]) => self.define(Kind::Piece, Some(id), name, span),
            ("piece", [name]) => self.define(Kind::Piece, None, name, span),
            ("zone", [name, ..]) => self.define(Kind::Zone, None, name, span),
            ("group", [name, ..]) => self.define(Kind::Group, None, name, span),
            ("condition", [name, ..]) => self.define(Kind::Condition, None, name, span),
            ("side", [name, ..]) => self.define(Kind::Side, None, name, span),
            ("board", [name, ..]) => self.lattice = lattice(&name.value),
            _ => {}
        }
    }

    fn define(&mut self, kind: Kind, id: Option<&Word>, name: &Word, span: Span) {
        if !name.value.trim().is_empty() {
            let (name, id) = (name.clone(), id.cloned());
            self.defined.push(Defined { kind, name, id, statement: bytes(span) });
        }
    }

    fn link(&mut self, names: &[Word], is_import: bool) {
        self.links.extend(names.iter().map(|name| Link { name: name.clone(), is_import }));
    }
}

fn lattice(board: &str) -> Option<Lattice> {
    let named = LATTICES.iter().find(|(name, _)| name.eq_ignore_ascii_case(board));
    named.map(|it| it.1).or_else(|| Some(Board::parse(board).ok()?.lattice()))
}
