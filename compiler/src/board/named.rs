//! The boards that have a short name: `12x12`, `8x8:torus`, `hex6`, `5x5x5`.

use betza_dsl::{Diagnostic, closest};

use super::{Board, Glue, Lattice, Seam, Vector};

const SEAMS: [(&str, Glue); 3] = [
    ("cylinder", Glue { files: Seam::Straight, ranks: Seam::Open }),
    ("torus", Glue { files: Seam::Straight, ranks: Seam::Straight }),
    ("mobius", Glue { files: Seam::Flipped, ranks: Seam::Open }),
];

/// The name of a file, counted from 0: `a` to `z`, then `aa`, `ab`.
pub fn file_name(index: usize) -> String {
    let letter = char::from(b'a' + (index % 26) as u8);
    match index / 26 {
        0 => letter.to_string(),
        rest => format!("{}{letter}", file_name(rest - 1)),
    }
}

/// The file that [`file_name`] gives a name, in either letter case.
pub(crate) fn file_index(name: &str) -> Option<usize> {
    let add = |number: usize, letter: u8| {
        let place = letter.is_ascii_alphabetic().then(|| letter.to_ascii_lowercase() - b'a')?;
        number.checked_mul(26)?.checked_add(usize::from(place) + 1)
    };
    name.bytes().try_fold(0, add)?.checked_sub(1)
}

impl Board {
    /// The board with a short name.
    pub fn parse(name: &str) -> Result<Board, Diagnostic> {
        let unknown = || {
            Diagnostic::error("unknown-board", format!("`{name}` is not a board")).with_note(
                "boards are written `12x8` (files x ranks), `hex6`, `5x5x5`, or as a rectangle \
                 with `:cylinder`, `:torus` or `:mobius`",
            )
        };
        let number = |text: &str| {
            let digits = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
            digits.then(|| text.parse().unwrap_or(usize::MAX)).ok_or_else(unknown)
        };
        let lower = name.trim().to_lowercase().replace('×', "x").replace('ö', "o");
        if let Some(side) = lower.strip_prefix("hex") {
            return Board::hexagon(number(side)?);
        }
        let (size, seam) =
            lower.split_once(':').map_or((&*lower, None), |(size, seam)| (size, Some(seam)));
        match (&size.split('x').map(number).collect::<Result<Vec<_>, _>>()?[..], seam) {
            (&[files, ranks], None) => Board::rectangle(files, ranks, Glue::default()),
            (&[files, ranks], Some(seam)) => match SEAMS.iter().find(|(known, _)| *known == seam) {
                Some(&(_, glue)) => Board::rectangle(files, ranks, glue),
                None => Err(match closest(seam, SEAMS.map(|(known, _)| known)) {
                    Some(known) => unknown().with_note(format!("`{size}:{known}` is one")),
                    None => unknown(),
                }),
            },
            (&[files, ranks, levels], None) => Board::cuboid(files, ranks, levels),
            _ => Err(unknown()),
        }
    }

    /// A rectangle, with `a1` at the place (0,0).
    pub fn rectangle(files: usize, ranks: usize, glue: Glue) -> Result<Board, Diagnostic> {
        Board::check_size(files.saturating_mul(ranks))?;
        Board::new(Lattice::Square, level(files, ranks, "", 0).collect(), glue)
    }

    /// A block of cubes, with `Aa1` at the place (0,0,0).
    pub fn cuboid(files: usize, ranks: usize, levels: usize) -> Result<Board, Diagnostic> {
        Board::check_size(files.saturating_mul(ranks).saturating_mul(levels))?;
        let mut cells = Vec::new();
        for z in 0..levels {
            cells.extend(level(files, ranks, &file_name(z).to_uppercase(), z as i32));
        }
        Board::new(Lattice::Cubic, cells, Glue::default())
    }

    /// A hexagon with Glinski's names, which skip the file `j`, and its centre at the place (0,0).
    pub fn hexagon(side: usize) -> Result<Board, Diagnostic> {
        Board::check_size(
            side.saturating_mul(side.saturating_sub(1))
                .saturating_mul(3)
                .saturating_add(side.min(1)),
        )?;
        let radius = side as i32 - 1;
        let files = (0..).map(file_name).filter(|file| file != "j");
        let cells = (-radius..=radius).zip(files).flat_map(|(x, file)| {
            let places = (-radius).max(-radius - x)..=radius.min(radius - x);
            places.zip(1..).map(move |(y, rank)| (format!("{file}{rank}"), Vector::new(x, y)))
        });
        Board::new(Lattice::Hex, cells.collect(), Glue::default())
    }
}

fn level(
    files: usize,
    ranks: usize,
    prefix: &str,
    z: i32,
) -> impl Iterator<Item = (String, Vector)> {
    let cell = move |x: usize, y: usize| {
        (format!("{prefix}{}{}", file_name(x), y + 1), Vector { x: x as i32, y: y as i32, z })
    };
    (0..files * ranks).map(move |index| cell(index % files, index / files))
}
