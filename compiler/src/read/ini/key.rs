//! Every key of variants.ini.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::slot::Slot;

/// What the keys of each side end in.
pub const COLOURS: [&str; 2] = ["White", "Black"];

/// The values of a key that has only a few.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Takes {
    /// One of these words.
    Words(Vec<&'static str>),
    /// Letters of the section's pieces.
    Letters,
}

/// The switches that are on by default.
pub(super) const ON: &str = "castling checking connectDiagonal connectHorizontal connectVertical \
    doubleStep dropChecks mandatoryPawnPromotion";

/// The switches that are off by default.
pub(super) const OFF: &str = "adjudicateFullBoard bikjangRule blastOnCapture cambodianMoves \
    capturesToHand castlingDroppedPiece checkCounting chess960 dropLoop dropOppositeColoredBishop \
    dropPromoted dupleCheck extinctionClaim extinctionPseudoRoyal firstRankPawnDrops flagMove \
    flagPieceBlockedWin flagPieceSafe flyingGeneral freeDrops gating immobilityIllegal makpongRule \
    mandatoryPiecePromotion moveRepetitionIllegal mustCapture mustDrop nFoldValueAbsolute \
    oppositeCastling perpetualCheckIllegal petrifyBlastPieces pieceDemotion pieceDrops \
    piecePromotionOnCapture promotionZonePawnDrops seirawanGating shatarMateRule \
    shogiPawnDropMateIllegal sittuyinPromotion sittuyinRookDrop stalematePieceCount twoBoards \
    wallOrMove";

/// The keys that are numbers, and their defaults.
pub(super) const NUMBERS: [(&str, i32); 9] = [
    ("collinearN", 0),
    ("connectN", 0),
    ("connectNxN", 0),
    ("dropNoDoubledCount", 1),
    ("extinctionOpponentPieceCount", 0),
    ("extinctionPieceCount", 0),
    ("flagPieceCount", 1),
    ("nFoldRule", 3),
    ("nMoveRule", 50),
];

/// The keys that take one of a few words.
pub(super) const WORDS: &str = "chasingRule checkmateValue connectValue countingRule enclosingDrop \
    extinctionValue flipEnclosedPieces materialCounting nFoldValue stalemateValue wallingRule";

/// The other keys that name no piece slot. `*` stands for `White` or `Black`, and `+` for those or
/// nothing.
const OTHERS: &str = "blackDropRegion blackFlag blastImmuneTypes castlingKingFile \
    castlingKingPiece+ castlingKingsideFile castlingQueensideFile castlingRank \
    castlingRookKingsideFile castlingRookPiece castlingRookPieces+ castlingRookQueensideFile \
    castlingWins connectPieceTypes connectRegion1* connectRegion2* diagonalLines doubleStepRank \
    doubleStepRankMin doubleStepRegion* dropNoDoubled dropOnTop dropRegion* enPassantRegion+ \
    enPassantTypes+ enclosingDropStart extinctionPieceTypes flagPiece+ flagRegion+ maxFile maxRank \
    mustDropType mutuallyImmuneTypes nMoveRuleTypes+ pass+ passOnStalemate+ pawnTypes \
    petrifyOnCaptureTypes promotedPieceType promotionLimit promotionPawnTypes+ \
    promotionPieceTypes+ promotionRank promotionRegion* soldierPromotionRank startFen \
    tripleStepRegion* wallingRegion+ whiteDropRegion whiteFlag";

/// The keys for display and for the engine's evaluation, which are no rules.
const UNUSED: &str = "pieceToCharTable pieceValueEg pieceValueMg pocketSize variantTemplate";

/// The setting that the engine gives its own variants and has no key for.
pub(super) const HIDDEN: &str = "freeDrops";

/// Each key, by its name in lower case.
static BY_NAME: LazyLock<FxHashMap<String, String>> = LazyLock::new(|| {
    let mut keys = Vec::from_iter(NUMBERS.map(|(key, _)| key.to_owned()));
    for pattern in [ON, OFF, WORDS, OTHERS, UNUSED].iter().flat_map(|all| all.split(' ')) {
        let stem = pattern.trim_end_matches(['*', '+']);
        if !pattern.ends_with('*') {
            keys.push(stem.to_owned());
        }
        if stem != pattern {
            keys.extend(COLOURS.map(|colour| format!("{stem}{colour}")));
        }
    }
    for slot in Slot::all() {
        keys.push(slot.key());
        keys.extend(COLOURS.map(|colour| slot.mobility_key(colour)));
    }
    keys.into_iter().map(|key| (key.to_ascii_lowercase(), key)).collect()
});

/// A key as Fairy-Stockfish spells it, from its name in any letter case.
pub fn find(name: &str) -> Option<&'static str> {
    BY_NAME.get(&name.to_ascii_lowercase()).map(String::as_str)
}

/// The name of each key that a file may have.
pub fn names() -> impl Iterator<Item = &'static str> {
    BY_NAME.values().map(String::as_str).filter(|name| *name != HIDDEN)
}

/// Whether a key is no rule.
pub(super) fn is_unused(name: &str) -> bool {
    UNUSED.split(' ').any(|key| key == name)
}
