//! A variant as Fairy-Stockfish holds it, and how a section changes it.
//!
//! The engine takes keys in an order of its own, whatever the file's. So do we.

use std::collections::BTreeMap;

use betza_dsl::{Diagnostic, Gather, Span};

use super::entries::{Entries, Region, Text, set};
use super::key::COLOURS;
use super::letters::{Letters, Slots};
use super::piece_entry::{self, Member};
use super::settings::Settings;
use super::slot::Slot;

const CHESS: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// What a section and its ancestors say. Pairs are for White and Black; files and ranks count
/// from 0.
#[derive(Clone, Debug, Default)]
pub(super) struct Variant {
    pub(super) last_file: usize,
    pub(super) last_rank: usize,
    pub(super) start: Option<Text>,
    /// Whether `start` is the last section's own.
    pub(super) owns_start: bool,
    /// The family that it says it is of.
    pub(super) template: String,
    pub(super) members: BTreeMap<Slot, Member>,
    pub(super) mobility: BTreeMap<Slot, [Region; 2]>,
    pub(super) settings: Settings,
    /// Where the last section has keys of its own.
    spans: BTreeMap<&'static str, Span>,
    pub(super) pawns: Pawns,
    pub(super) promotion: Promotion,
    pub(super) castling: Castling,
    pub(super) drop_region: [Option<Region>; 2],
    pub(super) not_doubled: Option<Slot>,
    /// The slot that `mustDrop` is about, unless it is about all.
    pub(super) forced_drop: Option<Slot>,
    pub(super) first_drops: Region,
    pub(super) wall_region: [Option<Region>; 2],
    pub(super) immune: Slots,
    pub(super) blast_proof: Slots,
    pub(super) petrified: Slots,
    pub(super) goals: Goals,
    pub(super) soldier_rank: usize,
    pub(super) diagonals: Region,
    /// Whether the king is the engine's own wazir, as only a built-in parent can have it.
    pub(super) wazir_king: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Pawns {
    pub(super) double_step: [Region; 2],
    pub(super) triple_step: [Region; 2],
    pub(super) en_passant_types: [Slots; 2],
    pub(super) en_passant_region: [Option<Region>; 2],
    /// The slots whose moves set the clock back, unless they can be undone.
    pub(super) clock_types: [Slots; 2],
}

/// The pieces and cells by which a game ends.
#[derive(Clone, Debug, Default)]
pub(super) struct Goals {
    pub(super) vital: Slots,
    /// The slot that must reach the flag, unless any may.
    pub(super) runner: [Option<Slot>; 2],
    pub(super) flag: [Region; 2],
    /// The slots that make lines, unless all do.
    pub(super) connectors: Option<Slots>,
    /// Where a chain starts for each side, and where it ends.
    pub(super) shores: [[Region; 2]; 2],
    /// The letters of the castlings that win.
    pub(super) castlings: String,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Promotion {
    pub(super) region: [Region; 2],
    /// The slots that promote as pawns. A promoted piece goes to a hand as the last of them.
    pub(super) pawns: [Vec<Slot>; 2],
    pub(super) choices: [Slots; 2],
    pub(super) limits: BTreeMap<Slot, u16>,
    /// What each slot turns into, in the style of shogi.
    pub(super) turned: BTreeMap<Slot, Slot>,
}

/// Pairs of files are for the king's side and the queen's.
#[derive(Clone, Debug, Default)]
pub(super) struct Castling {
    pub(super) rank: usize,
    pub(super) king_file: usize,
    pub(super) targets: [usize; 2],
    /// Where the search for each partner begins.
    pub(super) corners: [usize; 2],
    pub(super) kings: [Vec<Slot>; 2],
    pub(super) partners: [Vec<Slot>; 2],
}

impl Variant {
    /// What a section with no parent starts from.
    pub(super) fn blank() -> Variant {
        Variant {
            last_file: 7,
            last_rank: 7,
            pawns: Pawns {
                double_step: [Region::ranks(1..2), Region::ranks(6..7)],
                en_passant_types: [[Slot::PAWN].into(), [Slot::PAWN].into()],
                clock_types: [[Slot::PAWN].into(), [Slot::PAWN].into()],
                ..Pawns::default()
            },
            promotion: Promotion {
                region: [Region::ranks(7..8), Region::ranks(0..1)],
                pawns: [vec![Slot::PAWN], vec![Slot::PAWN]],
                ..Promotion::default()
            },
            castling: Castling {
                rank: 0,
                king_file: 4,
                targets: [6, 2],
                corners: [usize::MAX, 0],
                kings: [vec![Slot::KING], vec![Slot::KING]],
                partners: [vec![Slot::ROOK], vec![Slot::ROOK]],
            },
            ..Variant::default()
        }
    }

    pub(super) fn start_fen(&self) -> Text {
        self.start.clone().unwrap_or_else(|| Text { text: CHESS.to_owned(), span: Span::default() })
    }

    /// Whether a switch is on.
    pub(super) fn has(&self, switch: &str) -> bool {
        self.settings.switches[switch]
    }

    pub(super) fn number(&self, key: &str) -> i32 {
        self.settings.numbers[key]
    }

    /// A number of things, of which there cannot be fewer than none.
    pub(super) fn amount(&self, key: &str) -> usize {
        self.number(key).max(0) as usize
    }

    pub(super) fn has_king(&self) -> bool {
        self.members.contains_key(&Slot::KING)
    }

    /// Where the last section sets a key, for both sides or one, unless it inherits it.
    pub(super) fn span_of(&self, key: &str) -> Option<Span> {
        let find = |colour| self.spans.get(&*format!("{key}{colour}")).copied();
        [""].into_iter().chain(COLOURS).find_map(find)
    }

    pub(super) fn apply(&mut self, entries: &mut Entries<'_>) {
        set(&mut self.last_file, entries.file("maxFile"));
        set(&mut self.last_rank, entries.rank("maxRank"));
        let start = entries.string("startFen").map(|fen| entries.text(fen));
        self.owns_start = start.is_some();
        self.start = start.or(self.start.take());
        set(&mut self.template, entries.string("variantTemplate").map(str::to_owned));
        self.settings.apply(entries);
        self.spans = entries.spans().into_map();
        Slot::all().for_each(|slot| self.apply_slot(entries, slot));
        self.apply_pawns(entries);
        self.apply_promotion(entries);
        self.apply_castling(entries);
        self.apply_drops(entries);
        self.apply_captures(entries);
        self.apply_goals(entries);
        set(&mut self.soldier_rank, entries.rank("soldierPromotionRank"));
        set(&mut self.diagonals, entries.region("diagonalLines"));
    }

    fn named(&self) -> Letters<'_> {
        Letters(&self.members)
    }

    fn apply_slot(&mut self, entries: &mut Entries<'_>, slot: Slot) {
        for (side, colour) in COLOURS.iter().enumerate() {
            if let Some(region) = entries.region(&slot.mobility_key(colour)) {
                self.mobility.entry(slot).or_default()[side] = region;
            }
        }
        let Some(member) = piece_entry::read(entries, slot) else { return };
        // A letter is taken from the slot that had it, even if that is this one.
        let leaving = member.as_ref().map_or(Some(slot), |member| self.named().slot(member.letter));
        if let Some(leaving) = leaving {
            self.members.remove(&leaving);
            self.promotion.choices.iter_mut().for_each(|slots| _ = slots.remove(&leaving));
        }
        self.wazir_king &= slot != Slot::KING;
        let string = member.as_ref().and_then(|member| member.string.as_ref());
        if slot.is_custom() && string.is_some_and(|string| string.as_read().contains('e')) {
            self.pawns.en_passant_types.iter_mut().for_each(|slots| _ = slots.insert(slot));
        }
        self.members.extend(member.map(|member| (slot, member)));
    }

    fn apply_pawns(&mut self, entries: &mut Entries<'_>) {
        let mut pawns = std::mem::take(&mut self.pawns);
        if let Some(types) = self.named().slots(entries, "pawnTypes") {
            pawns.en_passant_types = [(); 2].map(|()| types.iter().copied().into_set());
            pawns.clock_types = pawns.en_passant_types.clone();
            self.promotion.pawns = [types.clone(), types];
        }
        // With both of these keys, the engine reads only the first.
        let ranks = entries.rank("doubleStepRank").map(|last| (1, last));
        if let Some((first, last)) = ranks.or(entries.rank("doubleStepRankMin").map(|it| (it, 1))) {
            let top = self.last_rank + 1;
            let theirs = top.saturating_sub(last + 1)..top.saturating_sub(first);
            pawns.double_step = [first..last + 1, theirs].map(Region::ranks);
        }
        entries.for_both("nMoveRuleTypes", &mut pawns.clock_types, |entries, key| {
            self.named().slot_set(entries, key)
        });
        entries.by_colour("doubleStepRegion", &mut pawns.double_step, Entries::region);
        entries.by_colour("tripleStepRegion", &mut pawns.triple_step, Entries::region);
        let region = |entries: &mut Entries<'_>, key: &str| entries.region(key).map(Some);
        entries.for_both("enPassantRegion", &mut pawns.en_passant_region, region);
        entries.for_both("enPassantTypes", &mut pawns.en_passant_types, |entries, key| {
            self.named().slot_set(entries, key)
        });
        // The engine clears the regions for good, so a child that wants them must give them anew.
        if !self.has("doubleStep") {
            pawns.double_step = Default::default();
        }
        if pawns.double_step.iter().all(Region::is_empty) {
            self.settings.switches.insert("doubleStep", false);
        }
        self.pawns = pawns;
    }

    fn apply_promotion(&mut self, entries: &mut Entries<'_>) {
        let mut promotion = std::mem::take(&mut self.promotion);
        if let Some(rank) = entries.rank("promotionRank") {
            let ranks = self.last_rank + 1;
            promotion.region = [rank..ranks, 0..ranks.saturating_sub(rank)].map(Region::ranks);
        }
        entries.by_colour("promotionRegion", &mut promotion.region, Entries::region);
        entries.for_both("promotionPawnTypes", &mut promotion.pawns, |entries, key| {
            self.named().slots(entries, key)
        });
        entries.for_both("promotionPieceTypes", &mut promotion.choices, |entries, key| {
            self.named().slot_set(entries, key)
        });
        for (slot, limit) in self.named().pairs(entries, "promotionLimit") {
            match limit.parse() {
                Ok(limit) => _ = promotion.limits.insert(slot, limit),
                Err(_) => {
                    let message = format!("`{limit}` is not a number of pieces");
                    entries.report(limit, Diagnostic::error("bad-value", message));
                }
            }
        }
        for (slot, into) in self.named().pairs(entries, "promotedPieceType") {
            if into == "-" {
                promotion.turned.remove(&slot);
                continue;
            }
            let Some(into) = self.named().one(entries, into) else { break };
            promotion.turned.insert(slot, into);
        }
        self.promotion = promotion;
    }

    fn apply_castling(&mut self, entries: &mut Entries<'_>) {
        let mut castling = std::mem::take(&mut self.castling);
        set(&mut castling.rank, entries.rank("castlingRank"));
        set(&mut castling.king_file, entries.file("castlingKingFile"));
        for (wing, name) in ["Kingside", "Queenside"].iter().enumerate() {
            set(&mut castling.targets[wing], entries.file(&format!("castling{name}File")));
            set(&mut castling.corners[wing], entries.file(&format!("castlingRook{name}File")));
        }
        let slots = |entries: &mut Entries<'_>, key: &str| self.named().slots(entries, key);
        set(&mut castling.partners, slots(entries, "castlingRookPiece").map(|it| [it.clone(), it]));
        entries.for_both("castlingKingPiece", &mut castling.kings, slots);
        entries.for_both("castlingRookPieces", &mut castling.partners, slots);
        self.castling = castling;
    }

    fn apply_drops(&mut self, entries: &mut Entries<'_>) {
        let region = |entries: &mut Entries<'_>, key: &str| entries.region(key).map(Some);
        set(&mut self.drop_region[0], region(entries, "whiteDropRegion"));
        set(&mut self.drop_region[1], region(entries, "blackDropRegion"));
        entries.by_colour("dropRegion", &mut self.drop_region, region);
        let not_doubled = self.named().slots(entries, "dropNoDoubled");
        set(&mut self.not_doubled, not_doubled.map(|slots| slots.last().copied()));
        let forced = self.named().slot_or_any(entries, "mustDropType");
        set(&mut self.forced_drop, forced);
        set(&mut self.first_drops, entries.region("enclosingDropStart"));
        entries.by_colour("wallingRegion", &mut self.wall_region, region);
        set(&mut self.wall_region, region(entries, "wallingRegion").map(|it| [it.clone(), it]));
    }

    fn apply_captures(&mut self, entries: &mut Entries<'_>) {
        let [immune, petrified] = ["mutuallyImmuneTypes", "petrifyOnCaptureTypes"]
            .map(|key| self.named().slot_set(entries, key));
        let blast_proof = self.named().slots_with_any(entries, "blastImmuneTypes");
        set(&mut self.immune, immune);
        set(&mut self.petrified, petrified);
        set(&mut self.blast_proof, blast_proof.map(Slots::from_iter));
    }

    fn apply_goals(&mut self, entries: &mut Entries<'_>) {
        let mut goals = std::mem::take(&mut self.goals);
        let vital = self.named().slots_with_any(entries, "extinctionPieceTypes");
        set(&mut goals.vital, vital.map(Slots::from_iter));
        entries
            .for_both("flagPiece", &mut goals.runner, |it, key| self.named().slot_or_any(it, key));
        set(&mut goals.flag[0], entries.region("whiteFlag"));
        set(&mut goals.flag[1], entries.region("blackFlag"));
        entries.for_both("flagRegion", &mut goals.flag, Entries::region);
        set(&mut goals.connectors, self.named().slot_set(entries, "connectPieceTypes").map(Some));
        entries.by_colour("connectRegion1", &mut goals.shores[0], Entries::region);
        entries.by_colour("connectRegion2", &mut goals.shores[1], Entries::region);
        if let Some(value) = entries.string("castlingWins") {
            goals.castlings = value.chars().take_while(|&it| it != '-').collect();
            if !goals.castlings.chars().all(|right| "KQkq ".contains(right)) {
                let message = format!("`castlingWins` takes letters from `KQkq`, not `{value}`");
                entries.report(value, Diagnostic::error("bad-value", message));
            }
        }
        self.goals = goals;
    }
}
