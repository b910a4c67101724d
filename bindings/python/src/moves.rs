//! A move.

use std::hash::{Hash, Hasher};

use betza::{Cell, Game, PackedMove, PieceType};
use compact_str::CompactString;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// The text of a null move.
pub const NULL: &str = "0000";

/// A move. Two are equal if they have the same text in UCI.
#[pyclass(frozen, eq, hash, module = "betza")]
pub struct Move {
    pub text: CompactString,
    /// A move that no board has read has none.
    parts: Option<Parts>,
    pub origin: Option<Origin>,
}

#[derive(Default)]
struct Parts {
    from: Option<u16>,
    to: Option<u16>,
    promotion: Option<CompactString>,
    drop: Option<CompactString>,
}

/// Where a move was found. In that position, or if it is bare, its text need not be read again.
#[derive(Clone, Copy)]
pub struct Origin {
    pub game: u64,
    pub key: u64,
    pub packed: PackedMove,
}

type Pickled = (Option<u16>, Option<u16>, Option<String>, Option<String>);

#[pymethods]
impl Move {
    #[new]
    #[pyo3(signature = (uci, _parts=None))]
    fn new(uci: &str, _parts: Option<Pickled>) -> Move {
        let parts = _parts.map(|(from, to, promotion, drop)| Parts {
            from,
            to,
            promotion: promotion.map(Into::into),
            drop: drop.map(Into::into),
        });
        Move { text: uci.into(), parts, origin: None }
    }

    /// A move by its text. Its squares are known once a board has read it: see `Board.parse_uci`.
    #[staticmethod]
    pub fn from_uci(uci: &str) -> Move {
        Move::new(uci, None)
    }

    /// The move that only gives up the turn. It is false.
    #[staticmethod]
    pub fn null() -> Move {
        Move { text: NULL.into(), parts: Some(Parts::default()), origin: None }
    }

    /// The text in UCI, as Fairy-Stockfish writes it.
    fn uci(&self) -> &str {
        &self.text
    }

    /// Where the piece starts. A drop and a pass have `None`.
    #[getter(from_square)]
    fn start(&self) -> PyResult<Option<u16>> {
        Ok(self.parts()?.from)
    }

    /// Where the piece ends. A pass has `None`.
    #[getter(to_square)]
    fn end(&self) -> PyResult<Option<u16>> {
        Ok(self.parts()?.to)
    }

    /// The ID of the type that the piece becomes, such as `Q` or `+P`.
    #[getter]
    fn promotion(&self) -> PyResult<Option<&str>> {
        Ok(self.parts()?.promotion.as_deref())
    }

    /// The ID of the type that is dropped.
    #[getter(drop)]
    fn dropped(&self) -> PyResult<Option<&str>> {
        Ok(self.parts()?.drop.as_deref())
    }

    fn __bool__(&self) -> bool {
        self.text != NULL
    }

    fn __str__(&self) -> &str {
        &self.text
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("Move.from_uci({})", self.uci().into_pyobject(py)?.repr()?))
    }

    fn __getnewargs__(&self) -> (&str, Option<Pickled>) {
        let id = |id: &Option<CompactString>| id.as_deref().map(str::to_owned);
        (
            &self.text,
            self.parts.as_ref().map(|it| (it.from, it.to, id(&it.promotion), id(&it.drop))),
        )
    }
}

impl Move {
    /// A legal move, with its text.
    #[inline]
    pub fn legal(game: &Game, text: &str, origin: Origin) -> Move {
        let packed = origin.packed;
        let (number, id) = (|cell: Cell| cell.0, |kind: PieceType| game.piece_id(kind).into());
        let (from, to) = (packed.from().map(number), packed.to().map(number));
        let (promotion, drop) = (packed.promotion().map(id), packed.dropped().map(id));
        let origin = Some(origin);
        Move { text: text.into(), parts: Some(Parts { from, to, promotion, drop }), origin }
    }

    /// Whether it was listed as this move.
    #[inline]
    pub fn is(&self, text: &str, packed: PackedMove) -> bool {
        self.origin.is_some_and(|origin| origin.packed == packed) && self.text == text
    }

    fn parts(&self) -> PyResult<&Parts> {
        self.parts.as_ref().ok_or_else(|| {
            let message = "only a board knows the squares of a text: ask `board.parse_uci`";
            PyValueError::new_err(message)
        })
    }
}

impl PartialEq for Move {
    fn eq(&self, other: &Move) -> bool {
        self.text == other.text
    }
}

impl Hash for Move {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.text.hash(state);
    }
}
