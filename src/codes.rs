//! The codes of findings, and what each means.

/// A code stays here when nothing raises it any more, so that old scripts go on working.
const CODES: &str = "
    ambiguous-name analysis-limit atoms-in-parentheses bad-board bad-braces bad-coordinates bad-fen
    bad-json bad-move bad-number bad-record bad-rule bad-scene bad-setup bad-sides bad-square bad-tables
    bad-value bare-castling blank-in-string board-size circular-definition dangling-modifier
    dead-end defined-twice dialects-disagree double-comma doubled-extender dropped-character
    empty-brackets empty-value engine-bug engine-quirk export-impossible export-inexact export-loss
    extended-compound file-size id-inside-id idle-modifier idle-rule impossible-leg impossible-turn
    item-outside-diagram language-limit late-key letter-case lint-limit look-alike
    misplaced-modifier misplaced-suffix misread-line missing-file motion-size name-or-string
    needs-game nested-brackets no-default-move no-direction no-game no-moves no-royal
    no-self-play no-start-position not-a-leg not-a-move not-text nothing-to-check off-lattice other-format parent-depth
    promotion-in-string promotion-to-nothing prose record-differs redundant-term repeated-id repeated-key
    repeated-section shuffle square-filled-twice square-off-board start-in-check stray-character
    stray-text string-length swallowed-direction syntax tables-size too-many-findings too-many-items
    too-many-moves unbalanced-bracket unclosed-block unformatted unjoined-legs unjudged-rule unknown-atom
    unknown-board unknown-cell unknown-game unknown-id unknown-key unknown-modifier unknown-name
    unknown-parent unknown-piece unmet-expectation unplayed-key unplayed-modifier unplayed-symbol
    unreadable-file untranslatable unwritable-file which-variant wrong-count
    bad-deal bad-place other-reading replaced-royal unreachable-position
    bad-material endgame-limit endgame-rules
    opening-capture opening-check opening-limit opening-mate opening-undefended
    bad-crop bad-offset bad-page unknown-figure
";

/// The manual's pages of codes. Each entry has its code as a heading of the third level.
const PAGES: [&str; 8] = [
    include_str!("../docs/diagnostics/analysis.md"),
    include_str!("../docs/diagnostics/exports.md"),
    include_str!("../docs/diagnostics/games.md"),
    include_str!("../docs/diagnostics/language.md"),
    include_str!("../docs/diagnostics/limits.md"),
    include_str!("../docs/diagnostics/notation.md"),
    include_str!("../docs/diagnostics/readers.md"),
    include_str!("../docs/diagnostics/running.md"),
];

/// Every code that a [`Finding`](crate::Finding) of this or an earlier release may have.
pub fn all() -> impl Iterator<Item = &'static str> + Clone {
    CODES.split_whitespace()
}

/// The manual's entry for a code, in Markdown and with an example.
///
/// ```
/// assert!(betza::codes::explanation("unknown-atom").unwrap().contains("error[unknown-atom]"));
/// ```
pub fn explanation(code: &str) -> Option<&'static str> {
    let mut entries = PAGES.iter().flat_map(|page| page.split("\n##"));
    let is_of_code = |entry: &'static str| {
        let (heading, body) = entry.strip_prefix("# ")?.split_once('\n')?;
        (heading.trim().trim_matches('`') == code).then_some(body.trim())
    };
    entries.find_map(is_of_code)
}
