//! A move in eight bytes.

use core::fmt;

use crate::data::Source;
use crate::moves::{Kind, Placed, Victims};
use crate::{Cell, Game, Move, PieceType};

/// A move in eight bytes, for a search to list, sort and remember.
/// [`Position::unpack`](crate::Position::unpack) tells all that it does.
///
/// It holds no names, so `Display` gives the numbers of its cells and types, and
/// [`PackedMove::display`] their names. The default is a pass.
///
/// ```
/// # let chess = betza::Source::built_in("chess").compile()?;
/// let mut position = chess.start();
/// let detailed = position.parse_move("e4")?;
/// let packed = position.pack(&detailed).unwrap();
/// assert_eq!((packed.from(), packed.to()), (chess.cell("e2"), chess.cell("e4")));
/// assert_eq!(format!("{packed} is {}", packed.display(&chess)), "12-28 is e2-e4");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PackedMove(u64);

/// The first bit and the width of a part.
#[derive(Clone, Copy)]
struct Field(u32, u32);

const TO: Field = Field(0, 12);
/// For a drop, the type.
const FROM: Field = Field(12, 12);
const TAG: Field = Field(24, 3);
/// One more than the mover's new type.
const PROMOTION: Field = Field(27, 10);
const FROM_HAND: Field = Field(37, 1);
// The tag says what these hold.
const FIRST: Field = Field(38, 12);
const SECOND: Field = Field(50, 12);
const FURTHER: Field = Field(62, 2);
const NUMBER: Field = Field(38, 24);

/// `FURTHER` victims, in `FIRST` and `SECOND`.
const WALK: u64 = 0;
/// A walk that places a piece: its cell, its type and its source.
const PLACING: u64 = 1;
/// These two have a second piece's cells, if `FURTHER` is 1.
const CASTLING: u64 = 2;
const OFFERED: u64 = 3;
const DROP: u64 = 4;
const PASS: u64 = 5;
/// A move that does too much to be written out. It is known by its `NUMBER`: in a list that is
/// being filled, the index of its details, and afterwards its rank among the legal moves that are
/// otherwise packed alike. `FURTHER` says whether it captures or castles.
const NUMBERED: u64 = 6;
const NUMBERED_DROP: u64 = 7;

const CAPTURES: u64 = 1;
const CASTLES: u64 = 2;
const SOURCES: [Source; 3] = [Source::Hand, Source::Supply, Source::Board];

impl PackedMove {
    /// Where the piece starts. A drop and a pass have no such cell.
    #[inline]
    pub fn from(self) -> Option<Cell> {
        (!self.is_pass() && self.dropped().is_none()).then(|| self.cell(FROM))
    }

    /// Where the piece ends. A pass has no such cell.
    #[inline]
    pub fn to(self) -> Option<Cell> {
        (!self.is_pass()).then(|| self.cell(TO))
    }

    /// The type that is dropped from the hand.
    #[inline]
    pub fn dropped(self) -> Option<PieceType> {
        matches!(self.get(TAG), DROP | NUMBERED_DROP).then(|| PieceType(self.get(FROM) as u16))
    }

    /// The type that the moving piece becomes.
    #[inline]
    pub fn promotion(self) -> Option<PieceType> {
        (self.get(PROMOTION) as u16).checked_sub(1).map(PieceType)
    }

    /// Whether it is a castling.
    #[inline]
    pub fn is_castling(self) -> bool {
        self.get(TAG) == CASTLING || (self.get(TAG), self.get(FURTHER)) == (NUMBERED, CASTLES)
    }

    /// Whether the side gives up its turn.
    #[inline]
    pub fn is_pass(self) -> bool {
        self.get(TAG) == PASS
    }

    /// Whether one piece moves or is dropped, and no more. That means the same in every position.
    #[doc(hidden)]
    #[inline]
    pub fn is_bare(self) -> bool {
        self.plain().is_some() || self.bare_drop().is_some()
    }

    /// The move as a number, for a table in memory. A later release may give another.
    #[inline]
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    /// The move that a number stands for. [`Position::is_legal`](crate::Position::is_legal) takes
    /// any such move.
    #[inline]
    pub const fn from_bits(bits: u64) -> PackedMove {
        PackedMove(bits)
    }

    /// Its cells and its promotion by their names in a game: `e7-e8=Q`, `P@e4` or `pass`.
    /// [`Position::move_text`](crate::Position::move_text) has the whole text, in any notation.
    pub fn display(self, game: &Game) -> impl fmt::Display {
        Shown(self, Some(game))
    }
}

impl PackedMove {
    /// A plain move from a cell, which [`PackedMove::ending`] completes.
    #[inline(always)]
    pub(crate) fn leaving(from: Cell) -> PackedMove {
        PackedMove(0).with(FROM, from.0.into())
    }

    /// Likewise a drop.
    #[inline(always)]
    pub(crate) fn dropping(kind: PieceType) -> PackedMove {
        PackedMove(0).with(TAG, DROP).with(FROM, kind.0.into())
    }

    #[inline(always)]
    pub(crate) fn ending(self, to: Cell) -> PackedMove {
        self.with(TO, to.0.into())
    }

    #[inline(always)]
    pub(crate) fn promoting(self, into: PieceType) -> PackedMove {
        self.with(PROMOTION, u64::from(into.0) + 1)
    }

    /// A plain move that also captures on another cell.
    #[inline(always)]
    pub(crate) fn taking(self, victim: Cell) -> PackedMove {
        self.with(FIRST, victim.0.into()).with(FURTHER, 1)
    }

    /// A plain move that also places a piece.
    #[inline(always)]
    pub(crate) fn placing(self, Placed { cell, kind, source }: Placed) -> PackedMove {
        let placing = self.with(TAG, PLACING).with(FURTHER, source as u64);
        placing.with(FIRST, cell.0.into()).with(SECOND, kind.0.into())
    }

    /// A plain move that is a castling, with its partner's cells.
    #[inline]
    pub(crate) fn castling(self, partner: (Cell, Cell)) -> PackedMove {
        self.pair(CASTLING, partner, 1)
    }

    /// The cells of a move that does no more than move and capture where it lands.
    #[inline(always)]
    pub(crate) fn plain(self) -> Option<(Cell, Cell)> {
        (self.0 >> TAG.0 == 0).then(|| (Cell((self.0 >> FROM.0) as u16), self.cell(TO)))
    }

    /// The type and the cell of a drop that does no more.
    #[inline]
    pub(crate) fn bare_drop(self) -> Option<(PieceType, Cell)> {
        (self.0 >> TAG.0 == DROP).then(|| (PieceType(self.get(FROM) as u16), self.cell(TO)))
    }

    /// The cells of both pieces of a castling that does no more.
    #[inline]
    pub(crate) fn bare_castling(self) -> Option<[(Cell, Cell); 2]> {
        let [from, to, start, end] = [FROM, TO, FIRST, SECOND].map(|field| self.cell(field));
        (self.get(TAG) == CASTLING && self.promotion().is_none())
            .then_some([(from, to), (start, end)])
    }

    /// Whether it has the same first and last cells, or their numbers.
    #[inline(always)]
    pub(crate) fn shares_cells(self, other: PackedMove) -> bool {
        (self.0 ^ other.0) << (u64::BITS - TAG.0) == 0
    }

    /// A move, if it can be written out.
    #[inline]
    pub(crate) fn of(whole: &Move) -> Option<PackedMove> {
        let head = PackedMove::head(whole);
        whole.promotion_elsewhere().is_none().then_some(())?;
        Some(match (whole.kind, whole.victims(), whole.second, whole.placed) {
            (Kind::Walk, [], None, None) => head,
            (Kind::Walk, &[victim], None, None) => head.taking(victim),
            (Kind::Walk, &[first, second], None, None) => head.pair(WALK, (first, second), 2),
            (Kind::Walk, [], None, Some(placed)) => head.placing(placed),
            (Kind::Castling, [], Some(second), None) => head.castling(second),
            (Kind::Offered, [], Some(second), None) => head.pair(OFFERED, second, 1),
            (Kind::Offered, [], None, None) => head.with(TAG, OFFERED),
            (Kind::Drop(_), [], None, None) => head.with(TAG, DROP),
            (Kind::Pass, ..) => PackedMove::default(),
            _ => return None,
        })
    }

    /// Any other move, with the number 0.
    pub(crate) fn numbered(whole: &Move) -> PackedMove {
        let tag = if whole.dropped().is_some() { NUMBERED_DROP } else { NUMBERED };
        let castles = if whole.is_castling() { CASTLES } else { 0 };
        PackedMove::head(whole).with(TAG, tag).with(FURTHER, castles)
    }

    /// The same numbered move with another number, and whether it captures.
    pub(crate) fn renumbered(self, number: usize, captures: bool) -> PackedMove {
        let bare = PackedMove(self.0 ^ self.get(NUMBER) << NUMBER.0);
        bare.with(NUMBER, number as u64).with(FURTHER, if captures { CAPTURES } else { 0 })
    }

    #[inline]
    pub(crate) fn number(self) -> Option<usize> {
        (self.get(TAG) & NUMBERED == NUMBERED).then(|| self.get(NUMBER) as usize)
    }

    /// Whether it captures. `is_occupied` is asked about its last cell, if that decides.
    #[inline]
    pub(crate) fn captures(self, is_occupied: impl FnOnce(Cell) -> bool) -> bool {
        match (self.get(TAG), self.get(FURTHER)) {
            (WALK, 0) | (PLACING, _) => {
                self.get(FROM) != self.get(TO) && is_occupied(self.cell(TO))
            }
            (WALK, _) | (NUMBERED, CAPTURES) => true,
            _ => false,
        }
    }

    /// The whole move, unless it is numbered.
    #[inline]
    pub(crate) fn whole(self) -> Move {
        match self.plain() {
            Some((from, to)) => Move::plain(from, to),
            None => self.written_out(),
        }
    }

    fn written_out(self) -> Move {
        let [from, to, first, second] = [FROM, TO, FIRST, SECOND].map(|field| self.cell(field));
        let further = self.get(FURTHER) as usize;
        let pair = |kind| Move {
            second: (further == 1).then_some((first, second)),
            ..Move::new(kind, from, to)
        };
        let mut whole = match self.get(TAG) {
            CASTLING => pair(Kind::Castling),
            OFFERED => pair(Kind::Offered),
            DROP => Move::drop(PieceType(from.0), to),
            PASS => Move::PASS,
            _ => Move::plain(from, to),
        };
        if self.get(TAG) == WALK {
            whole.victims = Victims::sorted(&[first, second][..further]);
        } else if self.get(TAG) == PLACING {
            let (kind, source) = (PieceType(second.0), SOURCES[further]);
            whole.placed = Some(Placed { cell: first, kind, source });
        }
        whole.promotion = self.promotion().map(|into| (to, into));
        whole.from_hand = self.get(FROM_HAND) == 1;
        whole
    }

    #[inline]
    fn pair(self, tag: u64, (first, second): (Cell, Cell), further: u64) -> PackedMove {
        let paired = self.with(TAG, tag).with(FURTHER, further);
        paired.with(FIRST, first.0.into()).with(SECOND, second.0.into())
    }

    #[inline]
    fn head(whole: &Move) -> PackedMove {
        let from = whole.dropped().map_or(whole.from, |kind| Cell(kind.0));
        let head = PackedMove::leaving(from).ending(whole.to);
        let head = whole.promotion().map_or(head, |into| head.promoting(into));
        head.with(FROM_HAND, whole.from_hand.into())
    }

    #[inline(always)]
    fn get(self, Field(first, width): Field) -> u64 {
        self.0 >> first & ((1 << width) - 1)
    }

    #[inline(always)]
    fn cell(self, field: Field) -> Cell {
        Cell(self.get(field) as u16)
    }

    #[inline(always)]
    const fn with(self, Field(first, _): Field, value: u64) -> PackedMove {
        PackedMove(self.0 | value << first)
    }
}

impl Default for PackedMove {
    #[inline]
    fn default() -> PackedMove {
        PackedMove(0).with(TAG, PASS)
    }
}

/// A move, and the game that has its names.
struct Shown<'a>(PackedMove, Option<&'a Game>);

impl fmt::Display for Shown<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (shown, data) = (self.0, self.1.map(Game::data));
        let mut part = |mark, name: Option<&str>, number: u16| match name {
            Some(name) => write!(formatter, "{mark}{name}"),
            None => write!(formatter, "{mark}{number}"),
        };
        let name = |cell: Cell| Some(&**data?.cells.get(cell.index())?);
        let id = |kind: PieceType| Some(&*data?.pieces.get(kind.index())?.id);
        let Some(to) = shown.to() else { return part("", Some("pass"), 0) };
        let from = shown.cell(FROM);
        part("", shown.dropped().map_or(name(from), id), from.0)?;
        part(if shown.dropped().is_some() { "@" } else { "-" }, name(to), to.0)?;
        shown.promotion().map_or(Ok(()), |into| part("=", id(into), into.0))
    }
}

impl fmt::Display for PackedMove {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        Shown(*self, None).fmt(formatter)
    }
}

impl fmt::Debug for PackedMove {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "PackedMove({self}, {:#x})", self.0)
    }
}
