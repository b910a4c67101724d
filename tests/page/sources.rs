//! Each kind of source reads back from its page as the same game.

use std::fs;

use betza::{Deal, Dialect, Source, library};

use super::{elements, faithful, json, page, text};
use crate::common::{betza, betza_in, betza_with_input, repository};

const SMALL: &str = "board 4x4\npiece K king = K\nroyal K\nsetup { K a1 }\n";
const MARKUP: &str = "</pre></script><script>alert(1)</script> <!-- -- --> &amp; &lt ]]> ␛{41}";

#[test]
fn every_built_in_game_reads_back_and_is_whole() {
    for game in library::games() {
        let page = faithful(&Source::built_in(game.name));
        let words = text(&page, "<body>", "<details>");
        let slips = ["  a  ", " a  ", " .", " ,", "..", "()", "[]", "\u{1}", "␛", "impossible"];
        let mut lines = words.lines().map(str::trim);
        assert_eq!(lines.find(|it| slips.iter().any(|slip| it.contains(slip))), None);
        let links = page.split("href=\"").skip(1).map(|rest| rest.split('"').next().unwrap());
        for link in links {
            let target = format!(" id=\"{}\"", link.strip_prefix('#').unwrap());
            assert_eq!(page.matches(&target).count(), 1, "{link} in {}", game.name);
        }
        assert!(!["<script", " src=", "url(", "@import"].iter().any(|it| page.contains(it)));
    }
}

#[test]
fn users_text_stays_text() {
    let game = |words: &str| {
        format!(
            "# {words}\n#\n# <div data-betza-page=\"1\"> \u{7}\u{1b}[0m\u{85}\u{202e}\n\
             game \"{words} \\\" \\u{{7}}\"\n{SMALL}piece X \"x {words}\" = W to \"z {words}\"\n\
             zone \"z {words}\" = b1 c2 a2\nsetup {{ X b1 }}\nwin by \"w {words}\" if has X in b2\n\
             side \"s {words}\" facing north\nside black facing south\n"
        )
    };
    let hostile = faithful(&Source::text(game(MARKUP)));
    assert_eq!(elements(&hostile), elements(&page(&Source::text(game("plain")))));
    assert!(!hostile.contains(|it: char| it.is_control() && it != '\n' || it == '\u{202e}'));
    assert!(hostile.contains("<p>&lt;/pre&gt;&lt;/script&gt;&lt;script&gt;alert(1)"));
    assert_eq!(page(&Source::text(&hostile)), hostile);
}

#[test]
fn a_page_stands_alone_and_has_no_paths() {
    let folder = tempfile::tempdir().unwrap();
    let write = |path: &str, text: &str| {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        path
    };
    let base = write("private/base.betza", &format!("import \"../secret/base.betza\"\n{SMALL}"));
    write("secret/base.betza", "piece X odd = WD\nzone home = a1 b2\n");
    write("secret/notes.txt", "# password\npiece Y even = FA\n");
    let own = format!(
        "game mine extends {base:?}\nimport \"../secret/notes.txt\"\nconfine K to home\n\
         setup {{ X c1; Y d1 }}\n"
    );
    let source = Source::file(write("games/mine.betza", &own));
    let (page, expected) = (page(&source), json(&source));
    let name = folder.path().file_name().unwrap().to_str().unwrap().to_owned();
    folder.close().unwrap();

    assert_eq!(json(&Source::text(&page)), expected);
    for hidden in [&name, "private", "secret", "games/", "password"] {
        assert!(!page.contains(hidden), "{hidden}");
    }
    assert!(page.contains("extends \"base.betza\"") && page.contains("import \"base-2.betza\""));
    assert!(page.contains("“your home” means: for White, a1 or b2; for Black, b3 or a4"));
    assert_eq!(super::page(&Source::text(&page)), page);
}

#[test]
fn a_section_comes_with_its_parents_and_no_other() {
    let ini = "# About the file\n\n[first:chess]\ndoubleStep = false\n\n[other:shogi]\n\n\
               # My <game>\n[mine:First]\ncustomPiece1 = n:NN\n\n[last:mine]\ncastling = false\n";
    let page = faithful(&Source::text(ini).variant("mine"));
    assert!(page.contains("<p>My &lt;game&gt;</p>") && page.contains("[first:chess]"));
    assert!(!["[other", "[last", "About the file"].iter().any(|it| page.contains(it)));
    assert_eq!(Source::text(&page).report().games[0].name, "mine");
    faithful(&Source::text(format!("<p>Try this:</p>\n<pre>\n{ini}</pre>")).variant("last"));
    faithful(&Source::text(ini).variant("mine").dialect(Dialect::XBoard));
}

#[test]
fn one_diagram_comes_without_its_page() {
    let diagram = |piece: &str| {
        format!("<div class=\"idiagram\">files=5 ranks=5<br>{piece}<br>king:K:K:king:c1</div>")
    };
    let pieces = ["first:F:N:x:a1", "a&#60;b&#62;&amp;amp;:S:WD:x:b1"];
    let html = format!("<p>Prose</p>\n{}\n<p>More</p>\n{}", diagram(pieces[0]), diagram(pieces[1]));
    let page = faithful(&Source::text(html).named("folder/games.html").variant("2"));
    assert!(page.contains("<h3>A&lt;b&gt;&amp;amp;</h3>"));
    assert!(!["first:F", "Prose", "folder"].iter().any(|it| page.contains(it)));
    assert_eq!(Source::text(&page).variant("games-2").compile().unwrap().name(), "games-2");
}

#[test]
fn a_page_keeps_its_deal_until_another_is_asked_for() {
    let shuffled = Source::built_in("chess960");
    let dealt = faithful(&shuffled.clone().deal(Deal::Number(0)));
    assert!(dealt.contains("this is number 0") && dealt.contains("<dd>a1, b1</dd>"));
    let other = Deal::Seed(7);
    assert_eq!(page(&Source::text(dealt).deal(other)), faithful(&shuffled.deal(other)));
}

#[test]
fn a_rule_that_is_not_played_is_refused_or_stated() {
    let diagram = "files=5 ranks=5 trackPieces=1 spell=charm king:K:K:king:c1";
    assert!(betza_with_input(&["page", "-"], diagram).failure().contains("error[unplayed-key]"));
    let page = betza_with_input(&["page", "-", "--ignore-unplayed"], diagram).success();
    assert!(text(&page, "<aside>", "</aside>").contains("spell=charm"));
    let read = betza_with_input(&["perft", "-", "1"], &page);
    assert!(read.stderr.contains("warning[unplayed-key]"));
    assert_eq!(read.success(), "5\n");
}

#[test]
fn pieces_without_a_game_have_a_page_without_rules() {
    for source in [Source::piece("[F?R]", "8x8"), Source::text("piece G griffon = [F?R]")] {
        let page = page(&source);
        assert!(page.contains("<code>[F?R]</code>") && !page.contains("id=\"rules\""));
        assert_eq!(Source::text(page).load().into_result().unwrap().pieces().len(), 1);
    }
}

#[test]
fn the_command_writes_a_file_that_the_others_read() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &[&str]| betza_in(folder.path(), arguments, "");
    fs::write(folder.path().join("base.betza"), SMALL).unwrap();
    fs::write(folder.path().join("mine.betza"), "game mine extends \"base.betza\"").unwrap();
    assert_eq!(run(&["page", "mine.betza", "-o", "mine.html"]).success(), "");
    assert_eq!(run(&["page", "mine.html"]).success(), run(&["page", "mine.betza"]).success());
    assert_eq!(run(&["perft", "mine.html", "1"]).success(), "3\n");
    assert!(run(&["check", "mine.html"]).success().contains("game mine (mine.html:"));
    assert!(run(&["fmt", "mine.html"]).failure().contains("error[bad-page]"));
    for source in ["mine.betza", "base.betza"] {
        assert!(run(&["page", "mine.betza", "-o", source]).exits(2).stderr.contains("replace"));
    }
}

/// The first file was written by the first release with pages, and the second is that as Chromium
/// writes it out again.
#[test]
fn pages_of_version_1_are_still_read() {
    for name in ["v1-page.html", "v1-page-saved.html"] {
        let path = repository("tests/data/kept").join(name);
        let game = Source::file(&path).compile().unwrap();
        assert_eq!(game.name(), "kept <&> \"page\"");
        assert_eq!(game.start().fen(), "xk1/3/XK1 w - - 0 1");
        assert_eq!(betza(&["perft", path.to_str().unwrap(), "1"]).success(), "4\n");
    }
}
