//! Rules pages: their words, their markup, and reading them back.

mod damage;
mod sources;
mod words;

use betza::{Format, Source};

fn page(source: &Source) -> String {
    source.load().and_then(|game| game.page()).into_result().unwrap()
}

fn json(source: &Source) -> String {
    String::from_utf8(source.export(Format::Json).unwrap()).unwrap()
}

/// The page of a source, which has been seen to read back as the same game.
fn faithful(source: &Source) -> String {
    let page = page(source);
    assert!(json(&Source::text(&page)) == json(source), "{source:?} reads back as another game");
    page
}

/// The names of a page's elements, in their order.
fn elements(page: &str) -> Vec<&str> {
    let tags = page.split('<').skip(1).filter(|tag| !tag.starts_with(['/', '!']));
    tags.filter_map(|tag| tag.split([' ', '>', '/']).next()).collect()
}

/// What a page says from one mark to another, a line for each paragraph or item.
fn text(page: &str, from: &str, to: &str) -> String {
    let part = page.split_once(from).unwrap().1.split_once(to).unwrap().0;
    let mut pieces = part.split("<svg");
    let first = pieces.next().unwrap().to_owned();
    let part = pieces.fold(first, |all, rest| all + rest.split_once("</svg>").unwrap().1);
    let (mut depth, mut text) = (0, String::new());
    for line in part.replace("</dt>\n", ": ").lines() {
        depth += line.matches("<ul").count();
        let words = String::from_iter(line.split('<').map(|it| it.rsplit('>').next().unwrap()));
        if !words.is_empty() {
            let mark = if line.starts_with("<h") { "# " } else { "" };
            text += &format!("{}{mark}{words}\n", "  ".repeat(depth));
        }
        depth -= line.matches("</ul>").count();
    }
    text
}
