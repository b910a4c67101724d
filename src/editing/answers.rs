//! What an editor is told.

use std::ops::Range;

use betza_compiler::definition::Definition;
use betza_runtime::PieceType;

/// What to show of the thing under a cursor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hover {
    /// The thing.
    pub range: Range<usize>,
    /// What there is to say.
    pub blocks: Vec<Block>,
}

/// A part of a hover.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Block {
    /// Lines of source or of a sketch, whose blanks matter.
    Code(String),
    /// Sentences, which may hold users' names and are no markup.
    Words(String),
    /// Sentences of the manual, with code between backticks.
    Manual(String),
}

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "they are named after the words of the languages")]
pub enum Kind {
    Keyword,
    Game,
    Piece,
    LibraryPiece,
    Group,
    Zone,
    Condition,
    Counter,
    Side,
    Key,
    Value,
}

/// What may be typed at a cursor.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Completions {
    /// The word that has been begun, which each of them replaces.
    pub range: Range<usize>,
    /// The likeliest first.
    pub items: Vec<Completion>,
}

/// A word that may be typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    /// The word.
    pub text: String,
    /// What it stands for.
    pub kind: Kind,
    /// A line about it, or nothing.
    pub detail: String,
}

/// Something that a text defines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    /// Its name.
    pub name: String,
    /// What it is.
    pub kind: Kind,
    /// A piece's ID or value, or a section's parent.
    pub detail: Option<String>,
    /// Its whole definition.
    pub range: Range<usize>,
    /// Its name in that.
    pub name_range: Range<usize>,
    /// What it holds.
    pub children: Vec<Symbol>,
}

impl Completion {
    pub(super) fn new(text: impl Into<String>, kind: Kind, detail: impl Into<String>) -> Self {
        Completion { text: text.into(), kind, detail: detail.into() }
    }
}

/// A piece's moves in words, and its sketch.
pub(super) fn portrait(game: &Definition, kind: PieceType) -> Vec<Block> {
    let words = betza_analysis::describe_piece(game, kind).into_iter().map(Block::Words);
    let sketch = match betza_analysis::sketch_in(game, kind) {
        Ok(drawn) => Block::Code(crate::picture::Picture::new(drawn, None).to_text()),
        Err(limit) => Block::Words(format!("There is no sketch: {}.", limit.message)),
    };
    words.chain([sketch]).collect()
}
