//! Small pieces of English.

use betza_compiler::board::Lattice;
use betza_compiler::motion::Contents;

use super::compass::{Axis, Sense, Turn};
use super::rays::Stop;
use super::stages::Counts;

/// The angles of turns that are neither straight on nor free.
pub(super) fn angles(turns: &[Turn]) -> String {
    let sense = |turn: &Turn| match turn.sense {
        _ if turn.degrees == 180 => String::new(),
        Sense::Any => " either way".to_owned(),
        Sense::Left => " to the left".to_owned(),
        Sense::Right => " to the right".to_owned(),
        Sense::Same => " the same way as before".to_owned(),
        Sense::Opposite => " the other way".to_owned(),
        Sense::Onto(line) => format!(" to go on {}", adverb(line)),
        Sense::Some => " in some of the ways that it could".to_owned(),
    };
    let groups = turns.chunk_by(|one, other| sense(one) == sense(other)).map(|turns| {
        let degrees: Vec<_> = turns.iter().map(|turn| format!("{}°", turn.degrees)).collect();
        or_list(&degrees) + sense(&turns[0]).trim_end()
    });
    or_list(&groups.collect::<Vec<_>>())
}

pub(super) fn distance(counts: Counts, cell: &str) -> String {
    match counts {
        Counts::ONE => format!("one {cell}"),
        Counts { min: 1, max: None, every: 1 } => "any distance".to_owned(),
        counts => quantity(counts, cell),
    }
}

/// How many of something: "up to three squares".
pub(super) fn quantity(counts: Counts, unit: &str) -> String {
    let Counts { min, max, every } = counts;
    match max {
        Some(max) if max == min => format!("exactly {}", amount(max, unit)),
        Some(max) if min == 1 => format!("up to {}", amount(max, unit)),
        Some(max) => format!("{} to {}", number(min), amount(max, unit)),
        None if every > 1 => format!("{min}, {}, {}, ... {unit}s", min + every, min + 2 * every),
        None if min == 1 => format!("any number of {unit}s"),
        None => format!("{} or more {unit}s", number(min)),
    }
}

/// What a move may end on. Nothing is said of the usual: an empty cell, or a foe.
pub(super) fn stop(stop: Stop, cell: &str) -> String {
    let moves = stop.holds.meets(Contents::EMPTY);
    let mut deeds = Vec::new();
    deeds.extend(moves.then(|| format!("to an empty {cell}")));
    deeds.extend(match stop.holds & Contents::OCCUPIED {
        Contents::NONE => None,
        Contents::ENEMY => Some("to capture".to_owned()),
        victims => Some(format!("to capture {}", pieces(victims))),
    });
    deeds.extend(stop.borrows.then(|| {
        "to a friend of another type, whose moves it may then make from where it stands".to_owned()
    }));
    let en_passant = stop.holds.meets(Contents::PASSED);
    let usual = match (stop.holds - Contents::PASSED, stop.borrows) {
        (Contents::NONE, false) => return ", only to capture en passant".to_owned(),
        (Contents::EMPTY, false) if !en_passant => ", without capturing".to_owned(),
        (holds, false) if holds == Contents::EMPTY | Contents::ENEMY => String::new(),
        _ if deeds.len() == 1 => format!(", only {}", deeds[0]),
        _ => format!(", {}", or_list(&deeds)),
    };
    match (en_passant, stop.holds.meets(Contents::FOE)) {
        (false, _) => usual,
        (true, true) if !moves => usual + ", also en passant",
        (true, _) => usual + "; it may also capture en passant so",
    }
}

pub(super) fn if_it_is(holds: Contents) -> String {
    match holds & Contents::OCCUPIED {
        Contents::OCCUPIED => String::new(),
        holds => format!(", which must be {}", pieces(holds)),
    }
}

pub(super) fn pieces(holds: Contents) -> String {
    let foes = match holds & Contents::ENEMY {
        Contents::ENEMY => Some("a foe"),
        Contents::FOE => Some("a foe that is not royal"),
        Contents::ROYAL => Some("the enemy's royal"),
        _ => None,
    };
    let kinds = match holds.contains(Contents::OCCUPIED) {
        true => [Some("a piece of either side"), None],
        false => [holds.meets(Contents::FRIEND).then_some("a friend"), foes],
    };
    let passed = holds.meets(Contents::PASSED).then_some("a piece en passant");
    or_list(&kinds.into_iter().chain([passed]).flatten().map(str::to_owned).collect::<Vec<_>>())
}

/// What the cells of a lattice are called.
pub fn cell_word(lattice: Lattice) -> &'static str {
    if lattice == Lattice::Square { "square" } else { "cell" }
}

pub(crate) fn capital(line: &str) -> String {
    let mut letters = line.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The phrases that are not empty, with spaces between them.
pub(super) fn words(phrases: &[&str]) -> String {
    phrases.iter().copied().filter(|phrase| !phrase.is_empty()).collect::<Vec<_>>().join(" ")
}

/// "a, b or c".
pub(crate) fn or_list(items: &[String]) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [most @ .., last] => format!("{} or {last}", most.join(", ")),
    }
}

pub(crate) fn number(count: usize) -> String {
    const WORDS: [&str; 10] =
        ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    WORDS.get(count).map_or_else(|| count.to_string(), |word| (*word).to_owned())
}

/// "one square", "two squares".
pub(crate) fn amount(count: usize, unit: &str) -> String {
    format!("{} {unit}{}", number(count), if count == 1 { "" } else { "s" })
}

pub(super) fn adverb(line: Axis) -> &'static str {
    match line {
        Axis::Orthogonal => "orthogonally",
        Axis::Diagonal => "diagonally",
        Axis::Triagonal => "triagonally",
        Axis::Oblique => "",
    }
}
