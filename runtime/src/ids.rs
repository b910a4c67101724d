//! The small numbers that stand for cells, sides and piece types.

/// A cell of the board, numbered from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell(pub u16);

/// A player, numbered from 0 in the order of play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Side(pub u8);

/// A type of piece, numbered from 0 in the order of the game's definition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PieceType(pub u16);

/// A piece of some side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Piece {
    /// Whose it is.
    pub side: Side,
    /// Its type.
    pub kind: PieceType,
}

macro_rules! index {
    ($($name:ident),*) => {$(
        impl $name {
            /// The number, for indexing.
            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}
index!(Cell, Side, PieceType);

impl Side {
    /// The side that moves first.
    pub const WHITE: Side = Side(0);
    /// The side that moves second.
    pub const BLACK: Side = Side(1);
}
