//! A page's markup. All text goes through `escape`.

use betza_analysis::one_line;
use betza_analysis::rule_words::{Army, PieceWords, Told, Words};
use betza_compiler::definition::Definition;
use betza_dsl::text::embedded::{Bundle, escape};

use super::diagrams::Diagrams;

const STYLE: &str = include_str!("style.css");

/// A longer list of the pieces would reach far below the diagram of the set-up, so it goes under it.
const ROWS_BESIDE: usize = 20;

pub(super) fn write(
    game: &Definition,
    words: &Words,
    diagrams: &Diagrams,
    source: &Bundle,
) -> String {
    let first = if words.armies.is_empty() { "Board" } else { "Board and set-up" };
    let sections = [
        ("setup", first, setup(words, diagrams)),
        ("pieces", "Pieces", pieces(game, words, diagrams)),
        ("rules", "Rules", rules(words)),
        ("source", "Source", held(source)),
    ];
    let (mut links, mut body) = (String::new(), String::new());
    for (id, title, html) in sections.into_iter().filter(|it| !it.2.is_empty()) {
        links += &format!("<a href=\"#{id}\">{title}</a>\n");
        body += &format!("<section id=\"{id}\">\n<h2>{title}</h2>\n{html}</section>\n");
    }
    let title = escape(&words.title);
    let introduction = String::from_iter(words.introduction.iter().map(|it| element("p", it)));
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n{}\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n\
         <header>\n<h1>{title}</h1>\n{introduction}{}<nav>\n{links}</nav>\n</header>\n\
         <main>\n{body}</main>\n</body>\n</html>\n",
        Bundle::meta(),
        unplayed(game),
    )
}

fn element(name: &str, text: &str) -> String {
    format!("<{name}>{}</{name}>\n", escape(text))
}

fn unplayed(game: &Definition) -> String {
    let item = |(message, words): &(String, String)| {
        let code = |(at, part)| {
            if at % 2 == 1 { format!("<code>{}</code>", escape(part)) } else { escape(part) }
        };
        let message = String::from_iter(one_line(message).split('`').enumerate().map(code));
        format!(
            "<li><code>{}</code>: {message}</li>\n",
            escape(&format!("{:.200}", one_line(words)))
        )
    };
    match String::from_iter(game.rules.unplayed.iter().map(item)) {
        items if items.is_empty() => items,
        items => format!(
            "<aside>\n<p><strong>This page leaves something out.</strong> The game’s source has \
             rules that betza does not play as written. What follows is the game as betza plays \
             it.</p>\n\
             <ul>\n{items}</ul>\n</aside>\n"
        ),
    }
}

fn setup(words: &Words, diagrams: &Diagrams) -> String {
    let army = |army: &Army| {
        let rows =
            army.pieces.iter().map(|(name, cells)| element("dt", name) + &element("dd", cells));
        format!(
            "<div>\n{}<dl>\n{}</dl>\n</div>\n",
            element("h3", &army.owner),
            String::from_iter(rows)
        )
    };
    let armies = String::from_iter(words.armies.iter().map(army));
    let rows: usize = words.armies.iter().map(|army| army.pieces.len()).sum();
    let long = if rows > ROWS_BESIDE { " long" } else { "" };
    format!(
        "<div class=\"beside\">\n{}<div class=\"armies{long}\">\n{armies}</div>\n</div>\n{}",
        diagrams.setup(),
        String::from_iter(words.board.iter().chain(&words.setup).map(paragraph)),
    )
}

fn pieces(game: &Definition, words: &Words, diagrams: &Diagrams) -> String {
    let piece = |piece: &PieceWords| {
        let strings = piece.strings.iter().map(|it| format!("<code>{}</code>", escape(it)));
        let strings = Vec::from_iter(strings).join(" + ");
        let strings =
            if strings.is_empty() { strings } else { format!(" · Betza notation {strings}") };
        format!(
            "<article class=\"beside\">\n<div>\n<header>\n{}\n<div>\n{}<p>Symbol <code>{}</code>{strings}</p>\n\
             </div>\n</header>\n{}</div>\n{}</article>\n",
            diagrams.figure(piece.kind),
            element("h3", &piece.name),
            escape(&one_line(&game.pieces[piece.kind.index()].id)),
            list(&piece.moves),
            diagrams.moves(piece.kind, &piece.name),
        )
    };
    let sign = |(icon, meaning): &(String, String)| format!("<li>{icon}{}</li>\n", escape(meaning));
    let key = match String::from_iter(diagrams.key().iter().map(sign)) {
        signs if signs.is_empty() => signs,
        signs => format!("<ul class=\"key\" aria-label=\"Key to the diagrams\">\n{signs}</ul>\n"),
    };
    key + &String::from_iter(words.pieces.iter().map(piece))
}

fn rules(words: &Words) -> String {
    let topic = |(title, rules): &(&str, Vec<Told>)| {
        let rules = String::from_iter(rules.iter().map(paragraph));
        format!(
            "<section class=\"topic\">\n{}<div>\n{rules}</div>\n</section>\n",
            element("h3", title)
        )
    };
    words.rules.iter().map(topic).collect()
}

fn paragraph(told: &Told) -> String {
    let label = match &*told.label {
        "" => String::new(),
        label => format!("<strong>{}.</strong> ", escape(label)),
    };
    let closing = if told.closing.is_empty() { String::new() } else { element("p", &told.closing) };
    format!("<p>{label}{}</p>\n{}{closing}", escape(&told.text), list(&told.items))
}

fn list(items: &[Told]) -> String {
    let item = |told: &Told| format!("<li>{}{}</li>\n", escape(&told.text), list(&told.items));
    match items {
        [] => String::new(),
        _ => format!("\n<ul>\n{}</ul>\n", String::from_iter(items.iter().map(item))),
    }
}

fn held(source: &Bundle) -> String {
    format!(
        "<details>\n<summary>This page was written by betza from the text that it holds here, and \
         betza reads it back as the same game.</summary>\n{}\n</details>\n",
        source.to_html()
    )
}
