//! Lattices, their vectors, and the ways to turn them.

use std::ops::{Add, Mul, Neg, Sub};

/// A displacement: `x` to the right, `y` forward, `z` up.
///
/// On the hex lattice files run straight forward, `(0,1)` is one cell forward and `(1,0)` is the
/// neighbour to the right and half forward; so `(1,-1)` is to the right and half backward.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Vector {
    /// Files to the right.
    pub x: i32,
    /// Cells forward along the file.
    pub y: i32,
    /// Levels up.
    pub z: i32,
}

impl Vector {
    /// A vector in the plane.
    pub const fn new(x: i32, y: i32) -> Vector {
        Vector { x, y, z: 0 }
    }
}

impl Add for Vector {
    type Output = Vector;
    fn add(self, other: Vector) -> Vector {
        Vector { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl Sub for Vector {
    type Output = Vector;
    fn sub(self, other: Vector) -> Vector {
        self + -other
    }
}

impl Neg for Vector {
    type Output = Vector;
    fn neg(self) -> Vector {
        self * -1
    }
}

impl Mul<i32> for Vector {
    type Output = Vector;
    fn mul(self, factor: i32) -> Vector {
        Vector { x: self.x * factor, y: self.y * factor, z: self.z * factor }
    }
}

/// The pattern in which cells lie.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Lattice {
    /// Squares.
    #[default]
    Square,
    /// Hexagons in vertical files.
    Hex,
    /// Cubes.
    Cubic,
}

impl Lattice {
    /// The steps to the cells that share an edge within a level, clockwise from forward.
    pub fn edges(self) -> &'static [Vector] {
        const fn v(x: i32, y: i32) -> Vector {
            Vector::new(x, y)
        }
        match self {
            Lattice::Hex => const { &[v(0, 1), v(1, 0), v(1, -1), v(0, -1), v(-1, 0), v(-1, 1)] },
            _ => const { &[v(0, 1), v(1, 0), v(0, -1), v(-1, 0)] },
        }
    }

    /// The frame whose forward is this many edges clockwise from the board's.
    pub fn rotation(self, turns: usize) -> Frame {
        let edges = self.edges();
        let image = |edge: usize| edges[(edge + turns) % edges.len()];
        Frame::from_images([image(1), image(0), Vector { x: 0, y: 0, z: 1 }])
    }

    /// The frame of the player who sits opposite. In a cube that player's up is down.
    pub fn opposite(self) -> Frame {
        let z = if self == Lattice::Cubic { -1 } else { 1 };
        Frame([[-1, 0, 0], [0, -1, 0], [0, 0, z]])
    }

    /// Where a place is drawn, with `y` up the page and neighbours one unit apart. Levels are not told apart.
    pub fn point(self, place: Vector) -> (f64, f64) {
        let (x, y) = (f64::from(place.x), f64::from(place.y));
        match self {
            Lattice::Hex => (x * 3f64.sqrt() / 2.0, y + x / 2.0),
            _ => (x, y),
        }
    }

    /// The colour of a place, of the three that hex boards have or the two that others have.
    pub fn colour(self, place: Vector) -> usize {
        let colour = match self {
            Lattice::Hex => (place.x - place.y).rem_euclid(3),
            _ => (place.x + place.y + place.z).rem_euclid(2),
        };
        colour as usize
    }
}

/// Which way a mover's right, forward and up point on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Frame([[i8; 3]; 3]);

impl Frame {
    /// The first player's frame, which is the board's own.
    pub const IDENTITY: Frame = Frame([[1, 0, 0], [0, 1, 0], [0, 0, 1]]);

    /// The frame that takes the three axes to these unit steps.
    pub fn from_images(images: [Vector; 3]) -> Frame {
        Frame(images.map(|image| [image.x as i8, image.y as i8, image.z as i8]))
    }

    /// A vector of the mover's, as the board sees it.
    pub fn apply(self, vector: Vector) -> Vector {
        let [x, y, z] = self.images();
        x * vector.x + y * vector.y + z * vector.z
    }

    /// This frame, after the board under it has been turned by `other`.
    #[must_use]
    pub fn then(self, other: Frame) -> Frame {
        Frame::from_images(self.images().map(|image| other.apply(image)))
    }

    fn images(self) -> [Vector; 3] {
        self.0.map(|[x, y, z]| Vector { x: x.into(), y: y.into(), z: z.into() })
    }
}
