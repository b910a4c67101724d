//! The options that a finding names, and how a front end words them.

use serde::Serialize;

/// An option that gets past a fault.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Hint {
    /// The option.
    #[serde(flatten)]
    pub option: Recourse,
    /// What it does, as the rest of a sentence that begins with its name: "picks one".
    pub effect: String,
}

/// What a user can ask for, in whichever front end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "option", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Recourse {
    /// To pick one game of a file.
    Variant,
    /// To accept the nearest export or translation.
    Lossy,
    /// To go on without the rules that are not played.
    IgnoreUnplayed,
    /// To list the built-in games.
    List,
    /// To translate the string into the default dialect.
    Translate,
    /// To export a file in the game language.
    #[non_exhaustive]
    Convert {
        /// The file.
        file: String,
        /// Whether it has several games, of which one must be picked.
        has_variants: bool,
    },
    /// To pick one set-up of a game that is shuffled.
    Deal,
    /// To allow an ending more memory.
    Memory,
}

/// A front end's names for what its users can ask. See [`Finding::worded`](crate::Finding::worded).
pub trait Wording {
    /// An option as the subject of a sentence, or `None` if this front end does not have it.
    fn option(&self, option: &Recourse) -> Option<String>;

    /// The name that stands for a file's, where a finding points into a field of a
    /// [`Line`](crate::play::Line) or a [`Scene`](crate::Scene).
    fn field(&self, field: &str) -> String {
        format!("<{field}>")
    }
}

/// The names that this crate has.
pub(crate) struct Rust;

impl Wording for Rust {
    fn option(&self, option: &Recourse) -> Option<String> {
        Some(match option {
            Recourse::Variant => "`Source::variant`".to_owned(),
            Recourse::Lossy => "the method's `_lossy` form".to_owned(),
            Recourse::IgnoreUnplayed => "`Source::ignore_unplayed`".to_owned(),
            Recourse::Deal => "`Source::deal`".to_owned(),
            Recourse::Memory => "`Endgame::memory`".to_owned(),
            Recourse::List => "`library::games`".to_owned(),
            Recourse::Translate => "`Notation::translate`".to_owned(),
            Recourse::Convert { file, .. } => format!("exporting `{file}` in `Format::Betza`"),
        })
    }
}

impl Hint {
    pub(crate) fn of((recourse, effect): (betza_dsl::Recourse, String)) -> Hint {
        use betza_dsl::Recourse as Inner;
        let option = match recourse {
            Inner::Variant => Recourse::Variant,
            Inner::Lossy => Recourse::Lossy,
            Inner::IgnoreUnplayed => Recourse::IgnoreUnplayed,
            Inner::Deal => Recourse::Deal,
            Inner::Memory => Recourse::Memory,
            Inner::List => Recourse::List,
            Inner::Translate => Recourse::Translate,
            Inner::Convert { file, has_variants } => Recourse::Convert { file, has_variants },
        };
        Hint { option, effect }
    }
}
