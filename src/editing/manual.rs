//! What the manual's tables say of keywords and keys.

use betza_compiler::read::ini::COLOURS;

use super::answers::Block;

const LANGUAGE: [&str; 5] = [
    include_str!("../../docs/language.md"),
    include_str!("../../docs/boards.md"),
    include_str!("../../docs/rules.md"),
    include_str!("../../docs/conditions.md"),
    include_str!("../../docs/results.md"),
];
const INI: &str = include_str!("../../docs/variants-ini.md");

/// The headings of the tables that pair a form of words with what it means.
const FORMS: [&str; 7] = ["Meaning", "Moves", "The move", "Cells", "Holds if", "Claim", "Result"];
/// The most forms that are shown of one keyword.
const SHOWN: usize = 4;

/// The forms that begin with a keyword.
pub(super) fn keyword(word: &str) -> Vec<Block> {
    let begins = |form: &str| {
        let first = form.trim_start_matches(['.', ' ']).split(' ').next();
        first.is_some_and(|first| first.eq_ignore_ascii_case(word))
    };
    let rows = LANGUAGE.iter().flat_map(|page| rows(page)).filter_map(|(headings, cells)| {
        let ([_, heading], [forms, meaning]) = (&headings[..], &cells[..]) else { return None };
        let is_of_word = FORMS.contains(heading) && code(forms).any(begins);
        is_of_word.then(|| Block::Manual(format!("{forms}: {}", unlinked(meaning))))
    });
    rows.take(SHOWN).collect()
}

/// The row of a key of variants.ini, which may be that of a few keys together.
pub(super) fn key(key: &str) -> Vec<Block> {
    let stem = COLOURS.iter().find_map(|colour| key.strip_suffix(colour)).unwrap_or(key);
    let is_alike = |listed: &str| [listed, key].iter().all(|it| it.starts_with("mobilityRegion"));
    let row = rows(INI).find_map(|(headings, cells)| {
        let [keys, default, meaning, ..] = cells[..] else { return None };
        let is_listed = code(keys).any(|listed| listed == stem || is_alike(listed));
        (headings.get(1) == Some(&"Default") && is_listed).then(|| {
            let keys = keys.replace(['†', '‡'], "");
            [format!("{keys}: {}", unlinked(meaning)), format!("Default: {default}")]
        })
    });
    row.into_iter().flatten().map(Block::Manual).collect()
}

/// Each row of a page's tables, with its table's headings.
fn rows(page: &str) -> impl Iterator<Item = (Vec<&str>, Vec<&str>)> {
    fn cells(row: &str) -> Vec<&str> {
        row.trim_matches('|').split(" | ").map(str::trim).collect()
    }
    page.split("\n\n").filter(|part| part.starts_with('|')).flat_map(|table| {
        let headings = cells(table.lines().next().unwrap_or_default());
        table.lines().skip(2).map(move |row| (headings.clone(), cells(row)))
    })
}

fn code(cell: &str) -> impl Iterator<Item = &str> {
    cell.split('`').skip(1).step_by(2)
}

/// A cell without its links, which lead nowhere from an editor.
fn unlinked(cell: &str) -> String {
    let link = || {
        let (before, after) = cell.split_once("](")?;
        let (before, words) = before.rsplit_once('[')?;
        Some(format!("{before}{words}{}", unlinked(after.split_once(')')?.1)))
    };
    link().unwrap_or_else(|| cell.to_owned())
}
