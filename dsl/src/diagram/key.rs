//! The keys that a definition may use.

/// A known key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(usize);

/// The keys that shape the game, whether or not we play them.
const RULES: &str = "files ranks firstRank symmetry holdingsType shuffle autoGate maxPromote \
    promoZone promoChoice promoOffset royal extinction stalemate baring iron protected \
    counterStrike antiTrade tradeThreshold castleFlip captureMatrix morph zonal trackPieces \
    trackedTypes spell spellZone blastZone atomicCapture";

/// The keys that only change how the Diagram looks.
const DISPLAY: &str = "graphicsDir graphicsType whitePrefix blackPrefix squareSize lightShade \
    darkShade oddShade startShade shady rimColor coordColor borders useMarkers theme satellite \
    newClick enableAI";

static NAMES: std::sync::LazyLock<Vec<&str>> =
    std::sync::LazyLock::new(|| RULES.split(' ').chain(DISPLAY.split(' ')).collect());

impl Key {
    /// The key with a name, in any letter case.
    pub fn named(name: &str) -> Option<Key> {
        NAMES.iter().position(|known| known.eq_ignore_ascii_case(name)).map(Key)
    }

    /// The name of each key.
    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMES.iter().copied()
    }

    /// Its name, as the Diagram spells it.
    pub fn name(self) -> &'static str {
        NAMES[self.0]
    }

    /// Whether it only changes how the Diagram looks.
    pub fn is_display(self) -> bool {
        DISPLAY.split(' ').any(|name| name == self.name())
    }

    /// Whether each use counts. Of any other key's uses the last one wins.
    pub fn adds_up(self) -> bool {
        matches!(
            self.name(),
            "royal" | "baring" | "iron" | "protected" | "counterStrike" | "antiTrade" | "morph"
        )
    }

    /// Whether it acts only on the pieces that come after it.
    pub fn is_positional(self) -> bool {
        matches!(self.name(), "files" | "ranks" | "firstRank" | "symmetry")
    }

    /// Whether its value may hold spaces, when it has a line to itself.
    pub(super) fn takes_line(self) -> bool {
        matches!(self.name(), "promoChoice" | "shuffle" | "captureMatrix" | "morph" | "graphicsDir")
    }
}
