//! The games and pieces that are built into `betza`, as `.betza` texts.
//!
//! The first line of each text is a comment that says what it is and credits its inventor.

/// Lists some names, and the files that hold their texts.
macro_rules! shelf {
    ($(#[$doc:meta])* $names:ident, $texts:ident, $folder:literal: $($name:literal),* $(,)?) => {
        $(#[$doc])*
        pub const $names: &[&str] = &[$($name),*];
        const $texts: &[&str] = &[$(include_str!(concat!("../", $folder, "/", $name, ".betza"))),*];
    };
}

shelf! {
    /// The names of the games.
    GAMES, GAME_TEXTS, "games":
    "chess",
    "chess960",
    "capablanca",
    "grand",
    "shako",
    "courier",
    "shatranj",
    "makruk",
    "crazyhouse",
    "atomic",
    "antichess",
    "horde",
    "racing-kings",
    "three-check",
    "king-of-the-hill",
    "seirawan",
    "duck",
    "spartan",
    "marseillais",
    "madrasi",
    "sittuyin",
    "xiangqi",
    "janggi",
    "shogi",
    "minishogi",
    "kyoto-shogi",
    "chu-shogi",
    "glinski",
    "omega",
    "cylinder",
    "circular",
    "raumschach",
    "three-player",
    "four-player",
    "chess68",
    "confusion-1a",
    "confusion-1b",
    "ultra-grand-cavalier",
    "altorth-crooked-line",
    "altorth-crooked-line-3p",
    "altorth-eurasian",
    "altorth-foreheavy",
    "altorth-foreheavy-3p",
    "altorth-hindheavy",
    "altorth-hindheavy-3p",
    "altorth-liu-taijitu",
    "altorth-liu-yang",
    "altorth-loonybird",
    "altorth-loonybird-3p",
    "altorth-shearwater",
    "altorth-straight-and-crooked",
    "altorth-thinktank",
    "altorth-thinktank-3p",
}

shelf! {
    /// The names of the texts that games extend, and that are no games themselves.
    BASES, BASE_TEXTS, "bases": "altorth", "altorth-3p", "elimination",
}

shelf! {
    /// The names of the texts that define pieces.
    PIECES, PIECE_TEXTS, "pieces": "square-pieces", "hex-pieces", "altorth-pieces", "cubic-pieces",
}

/// The figures in which pieces are drawn. The text begins with its own format.
pub const FIGURES: &str = include_str!("../figures.txt");

/// The names of all the texts.
pub fn names() -> impl Iterator<Item = &'static str> {
    [GAMES, BASES, PIECES].into_iter().flatten().copied()
}

/// The text with a name, in any letter case.
pub fn source(name: &str) -> Option<&'static str> {
    let mut texts = names().zip([GAME_TEXTS, BASE_TEXTS, PIECE_TEXTS].into_iter().flatten());
    texts.find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, text)| *text)
}

/// One line on what a text is, and whose.
pub fn summary(name: &str) -> Option<&'static str> {
    source(name)?.lines().next()?.strip_prefix("# ")
}
