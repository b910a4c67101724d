use super::*;

/// Each definition of a text, with its items in one spelling and parted by `;`.
fn found(text: &str) -> Vec<String> {
    let page = Page::new(text, 0);
    let spelt = |item: &Item<'_>| match item {
        Item::Setting(it) => format!("{}={}", it.name, it.value),
        Item::Piece(it) => {
            let squares = it.squares.replace(' ', "");
            [it.name, it.id, it.moves, it.image, &squares, it.hand].join(":")
        }
    };
    let diagrams = page.diagrams(&mut Diagnostics::default());
    diagrams.iter().map(|it| it.items.iter().map(spelt).collect::<Vec<_>>().join(";")).collect()
}

const SMALL: &str = "files=6;graphicsDir=;forest ox:O:NW::a1,f1:2;king::::c1:;royal=2";

#[test]
fn every_layout_gives_the_same_items() {
    let layouts = [
        "files=6\ngraphicsDir=\nforest ox:O:NW::a1,f1:2\nking::::c1\nroyal=2",
        "files=6 graphicsDir= forest ox:O:NW::a1,f1:2 king::::c1 royal=2",
        "files=6 graphicsDir= forest ox:O:NW::a1, f1:2\nking::::c1 royal=2",
        "  files = 6 \n\ngraphicsDir =\n\tforest ox : O : NW : : a1, f1 : 2\nking::::c1\nroyal= 2",
        "| files=6 graphicsDir= forest ox:O:NW::a1,f1:2 king::::c1 | royal=2 |",
        "> files=6\n> graphicsDir=\n> forest ox:O:NW::a1,f1:2\n> king::::c1\n> royal=2",
        "Try this: files=6 graphicsDir= forest ox:O:NW::a1,f1:2 king::::c1 royal=2 and play e8=Q.",
        "files=6 # small\ngraphicsDir=\n\n// files=7\nforest ox:O:NW::a1,f1:2\nking::::c1\nroyal=2",
        "<div id=\"diagram\">files=6<br>graphicsDir=<br/>forest&nbsp;ox:O:<b>NW</b>::a1,f1:2<br>\
         king::::c1<br>royal=2</div>royal=1",
        "# Ox chess\n\n```\nfiles=6\ngraphicsDir=\nforest ox:O:NW::a1,f1:2\nking::::c1\nroyal=2\n```",
    ];
    for layout in layouts {
        assert_eq!(found(layout), [SMALL], "{layout}");
    }
}

#[test]
fn prose_about_keys_is_not_a_part_of_the_definition() {
    let text =
        "With ranks=9 it was slow.\n\nfiles=6 king::::c1\n\nSet royal=1 to win. 12:30:00:00:1";
    assert_eq!(found(text), ["files=6;king::::c1:"]);
    assert!(found("Note: one: two: three: four.\nIt takes files=8 and x=y.").is_empty());
}

#[test]
fn definitions_are_told_apart() {
    let both = ["files=6;king::::c1:;royal=1", "files=7;king::::d1:"];
    for between in
        [" ", "\n", "\n\n", "\nOr:\n", "\n\nA second one, which is a file wider, is here.\n"]
    {
        let text = format!("files=6 king::::c1 royal=1{between}files=7 king::::d1");
        assert_eq!(found(&text), both, "{between:?}");
    }
    assert_eq!(found("files=6 rook::::a1\n\nsymmetry=none king::::c1").len(), 1);
}

#[test]
fn values_and_images_keep_their_marks() {
    let text = "graphicsDir=http://a/b?c=d&e:f:g:h captureMatrix=/\"8/$.= ox::N:http://a/b%:a1";
    assert_eq!(
        found(text),
        ["graphicsDir=http://a/b?c=d&e:f:g:h;captureMatrix=/\"8/$.=;ox::N:http://a/b%:a1:"]
    );
}

#[test]
fn a_line_that_is_no_item_is_kept_for_a_warning() {
    let page = Page::new("files=6\nknight:N:N:b1\nking::::c1", 0);
    assert_eq!(page.diagrams(&mut Diagnostics::default())[0].strays, ["knight:N:N:b1"]);
}

#[test]
fn too_many_items_name_the_limit() {
    let mut diagnostics = Diagnostics::default();
    assert!(Page::new(&"a=b ".repeat(70_000), 0).diagrams(&mut diagnostics).is_empty());
    assert_eq!(diagnostics.iter().next().unwrap().code, "too-many-items");
}
