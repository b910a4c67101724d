//! Grammar.

use betza_compiler::motion::Motion;

use crate::describe::sentences;
pub(super) use crate::describe::{amount, capital, number, or_list};

/// "a, b and c".
pub(super) fn and_list(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// A noun with "a" or "an".
pub(super) fn a(noun: &str) -> String {
    let small = noun.to_lowercase();
    let sounds_as_y = ["uni", "eu", "one", "use", "ur"].iter().any(|it| small.starts_with(it));
    let has_vowel = small.starts_with(['a', 'e', 'i', 'o', 'u', 'é']) && !sounds_as_y;
    format!("{} {noun}", if has_vowel { "an" } else { "a" })
}

pub(super) fn plural(noun: &str) -> String {
    let ends = |endings: &[&str]| endings.iter().any(|it| noun.ends_with(it));
    match noun.rsplit_once(" (") {
        Some((name, id)) => format!("{} ({id}", plural(name)),
        None if ends(&["s", "x", "z", "ch", "sh"]) => format!("{noun}es"),
        None if ends(&["sman", "eman", "rman", "tman", "wman"]) || noun == "man" => {
            format!("{}en", &noun[..noun.len() - 2])
        }
        None if ends(&["y"]) && !ends(&["ay", "ey", "oy", "uy"]) => {
            format!("{}ies", &noun[..noun.len() - 1])
        }
        None => format!("{noun}s"),
    }
}

pub(super) fn ordinal(place: usize) -> String {
    const WORDS: [&str; 9] =
        ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"];
    match (WORDS.get(place.wrapping_sub(1)), place % 10, place / 10 % 10) {
        (Some(word), ..) => (*word).to_owned(),
        (_, last @ 1..=3, tens) if tens != 1 => format!("{place}{}", ["st", "nd", "rd"][last - 1]),
        _ => format!("{place}th"),
    }
}

pub(super) fn times(count: usize) -> String {
    match count {
        1 => "once".to_owned(),
        2 => "twice".to_owned(),
        _ => format!("{} times", number(count)),
    }
}

/// A noun and what follows it. An exception goes in parentheses, so that it does not take the rest.
pub(super) fn followed(noun: &str, rest: &str) -> String {
    match noun.split_once(" other than ") {
        _ if rest.is_empty() => noun.to_owned(),
        Some((most, others)) => format!("{most} (other than {others}) {rest}"),
        None => format!("{noun} {rest}"),
    }
}

/// A name as prose has it. A plain one has hyphens only because the language needs them.
pub(super) fn spaced(name: &str) -> String {
    let is_plain = name.chars().all(|it| it.is_lowercase() || it.is_numeric() || it == '-');
    let words = crate::one_line(&if is_plain { name.replace('-', " ") } else { name.to_owned() });
    if words.is_empty() { crate::one_line(name) } else { words }
}

/// A sentence with a small first letter, to go on from other words.
fn small(sentence: &str) -> String {
    let mut letters = sentence.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

/// A motion's sentences, as clauses that other words can lead in.
pub(super) fn clauses(motion: &Motion) -> Vec<String> {
    let clause = |line: &String| small(line.trim_end_matches('.')).replace('\'', "’");
    sentences(motion).iter().map(clause).collect()
}
