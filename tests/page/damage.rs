//! What a page may go through, and what it may not.

use betza::Source;

use super::{json, page};

const GAME: &str = "\n# A <small> game & no\u{a0}more\ngame small  \nboard 4x4\npiece K king = K\n\
                    royal K\nsetup { K a1 }\nexpect perft 1 = 4\n";

#[test]
fn a_page_may_be_saved_in_other_ways() {
    let (page, expected) = (page(&Source::text(GAME)), json(&Source::text(GAME)));
    let marked = format!("\u{feff}{page}");
    let source = &page[page.find("<div data-betza-page").unwrap()..page.find("</details").unwrap()];
    let saved = [
        page.replace('\n', "\r\n").into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.into_bytes(),
        page.replace("  \n", "\n").into_bytes(),
        page.replace(">\n", ">").replace('\u{a0}', "&nbsp;").replace("small>", "small&gt;").into(),
        page.replace("data-betza-page=\"1\"", "class=x DATA-BETZA-PAGE=1").into_bytes(),
        format!("---\ntitle: A site's own page\n---\n{source}\n<p>files=8</p>").into_bytes(),
    ];
    for bytes in saved {
        assert_eq!(json(&Source::text(bytes)), expected);
    }
}

#[test]
fn findings_point_at_the_lines_of_the_page() {
    let page = page(&Source::text(GAME));
    let findings = Source::text(&page).named("small.html").check();
    let unmet = findings.iter().find(|it| it.code() == "unmet-expectation").unwrap();
    let line = page.lines().nth(unmet.line().unwrap() - 1).unwrap();
    assert_eq!((unmet.file(), line), (Some("small.html"), "expect perft 1 = 4"));
}

#[test]
fn a_damaged_source_is_an_error() {
    let page = page(&Source::text(GAME));
    let cut = |mark| page[..page.rfind(mark).unwrap()].to_owned();
    let with = |old, new| page.replace(old, new);
    let damaged = [
        (cut("<details>"), "has lost its source"),
        (cut("royal K"), "is cut short"),
        (cut("</div>"), "is cut short"),
        (with("king = K", "king = W"), "has changed"),
        (with("data-check", "data-name=\"other\" data-check"), "has changed"),
        (with("royal K\n", "royal <b>K</b>\n"), "has markup in it"),
        (with("</pre>", "</pre>royal K"), "has text outside a file"),
        (with("data-betza-page=\"1\"", "data-betza-page=\"2\""), "version `2`"),
        (with("data-check", "data-deal=\"x\" data-check"), "no number for `data-deal`"),
        (with("data-check", "data-dialect=\"x\" data-other"), "not a dialect"),
        (page.repeat(2), "more than one game"),
    ];
    for (page, reason) in damaged {
        let source = Source::text(page);
        for findings in [source.load().findings, source.check()] {
            let fault = findings.iter().find(|it| it.code() == "bad-page").expect(reason);
            assert!(fault.message().contains(reason), "{fault}");
        }
        assert!(source.compile().is_err(), "{reason}");
    }
}

#[test]
fn a_source_without_its_checksum_may_be_edited_but_reads_no_files() {
    let folder = tempfile::tempdir().unwrap();
    let page = page(&Source::text(GAME)).replace("data-check", "data-old");
    let edited = Source::text(page.replace("king = K", "king = W")).compile().unwrap();
    assert_eq!(edited.start().count_moves(), Ok(2));

    let path = folder.path().join("page.html");
    std::fs::write(folder.path().join("near.betza"), "piece X = W").unwrap();
    std::fs::write(&path, page.replace("royal K\n", "import \"near.betza\"\n")).unwrap();
    let fault = Source::file(path).compile().unwrap_err().to_string();
    assert!(fault.contains("the page holds no such file"), "{fault}");
}
