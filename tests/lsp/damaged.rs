//! Everything is asked at every offset of texts that are half typed.

use std::ops::Range;
use std::sync::Arc;

use betza::editing::{Buffers, Depth, Document, Origin, Text};

use crate::common::{Random, seeds};

const TEXTS: [(&str, &str); 2] = [
    (
        "a.betza",
        "board 3x3 { holes b2 }\nzone z = a1..c1 # é\npiece A \"a é\" = (1,2)+m{b} to z\npiece b = W\n\
         setup { A z }\nforbid A,\n if (has A)\nexpect line {\n a1-a2# }",
    ),
    ("a.ini", "[a]\nking = k:W # é\n[b:a]\ncustomPiece1=a:N\nflagPiece = ak\npass = true"),
];
const SCRAPS: [&str; 20] = [
    "{", "}", "(", ")", "\"", "“", "\\", "#", ";", ",", "+", "=", "[", ":", "\n", "\r", "😀",
    "\u{200b}", "<br>", "\u{a0}",
];

fn damaged(text: &str, random: &mut Random) -> String {
    let mut parts = Vec::from_iter(text.split_inclusive(|_| true));
    for _ in 0..random.within(1..=4) {
        let at = random.below(parts.len());
        let end = parts.len().min(at + random.below(4));
        parts.splice(at..end, random.percent(70).then(|| random.pick(&SCRAPS)));
    }
    parts.concat()
}

#[test]
fn every_answer_points_into_its_text() {
    let mut answers = 0;
    for seed in seeds(2) {
        let (name, text) = TEXTS[seed as usize % TEXTS.len()];
        let written = damaged(text, &mut Random::new(seed));
        println!("seed {seed}: {written:?}");
        let (text, buffers) =
            (Arc::new(Text::new(Origin::Untitled(name.into()), written)), Buffers::default());
        let document = Document::new(&text, &buffers);
        let is_in = |text: &Text, range: &Range<usize>| text.as_str().get(range.clone()).is_some();
        for at in 0..text.as_str().len() + 2 {
            let hovered = document.hover(at).map(|hover| hover.range);
            for range in hovered.into_iter().chain(document.completions(at).map(|it| it.range)) {
                assert!(
                    is_in(&text, &range) && range.start <= at && at <= range.end,
                    "{at} {range:?}"
                );
                answers += 1;
            }
            assert!(document.definition(at).is_none_or(|found| is_in(&found.text, &found.range)));
        }
        for symbol in document.symbols() {
            let (whole, name) = (&symbol.range, &symbol.name_range);
            assert!(is_in(&text, whole) && whole.start <= name.start && name.end <= whole.end);
        }
        let remarks = document.findings(Depth::Quick).unwrap_or_default();
        assert!(remarks.iter().all(|remark| is_in(&text, &remark.range)));
    }
    assert!(answers > 0);
}
