//! Places in a picture, and how they are written in a path.

/// A place in a picture: `x` to the right and `y` down, with neighbours one unit apart.
pub type Point = (f64, f64);

/// A column and a row of a picture in text. The cells of a hex file are two rows apart.
pub type Spot = (usize, usize);

pub(super) fn pair((x, y): Point) -> String {
    format!("{} {}", tenths(x), tenths(y))
}

pub(super) fn tenths(length: f64) -> f64 {
    // Adding zero turns a negative zero into a plain one.
    (length * 10.0).round() / 10.0 + 0.0
}

/// Whether two corners are one, but for rounding.
pub(super) fn meet(one: Point, other: Point) -> bool {
    (one.0 - other.0).abs() + (one.1 - other.1).abs() < 1e-3
}
