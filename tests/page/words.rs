//! The rules in English.

use betza::Source;
use betza_analysis::rule_words::tell;
use betza_compiler::compile;
use betza_compiler::definition::Definition;

use super::{page, text};
use crate::common::{Random, read, repository, seeds};
use crate::properties::random;

fn rules(source: &Source) -> String {
    text(&page(source), "<h2>Rules</h2>", "<section id=\"source\">")
}

#[test]
fn whole_pages_read_well() {
    for name in ["chess68", "xiangqi", "altorth-liu-taijitu"] {
        let page = page(&Source::built_in(name));
        insta::assert_snapshot!(name, text(&page, "<body>", "<section id=\"source\">"));
    }
}

#[test]
fn the_rules_of_varied_games_read_well() {
    let names = "shogi atomic sittuyin spartan marseillais seirawan duck racing-kings three-player";
    let each =
        names.split(' ').map(|name| format!("== {name}\n{}", rules(&Source::built_in(name))));
    insta::assert_snapshot!(String::from_iter(each));
}

#[test]
fn rare_rules_read_well() {
    let source = Source::text(read(repository("tests/data/page/rare.betza")));
    insta::assert_snapshot!(rules(&source));
}

#[test]
fn a_rule_has_the_same_words_from_each_reader() {
    let diagram = "files=8 promoChoice=NBRQ pawn::::a2-h2 knight:N:::b1,g1 bishop::::c1,f1 \
                   rook::::a1,h1 queen::::d1 king::::e1";
    for text in ["game mine extends chess\npromote P to N B R Q", diagram, "[mine:chess]\n"] {
        let rules = rules(&Source::text(text));
        let rule = "\nA pawn that reaches the last rank must promote to a knight, bishop, rook or queen.\n";
        assert!(rules.contains(rule), "{rules}");
        assert!(rules.contains("White: king from e1 to g1, rook from h1 to f1"), "{rules}");
    }
}

/// The random games have every kind of rule between them, in mixes that no author would write.
#[test]
fn any_rules_make_whole_sentences() {
    for seed in seeds(60) {
        let games: [Definition; 2] =
            [random::ruled, random::whole::small].map(|it| it(&mut Random::new(seed)));
        for game in games {
            let Some(data) = compile::data(&game, &mut Default::default()) else { continue };
            let mut open = Vec::from_iter(tell(&game, &data).rules.into_iter().flat_map(|it| it.1));
            assert!(!open.is_empty());
            while let Some(told) = open.pop() {
                let slips =
                    ["  ", " .", " ,", "..", "()", "[]", "\u{1}", "impossible", "anything holds"];
                assert!(
                    !slips.iter().any(|it| told.text.contains(it)),
                    "seed {seed}: {}",
                    told.text
                );
                assert_eq!(told.text.ends_with(':'), !told.items.is_empty(), "seed {seed}");
                open.extend(told.items);
            }
        }
    }
}
