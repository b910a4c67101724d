//! The signs of moves and of glued edges.

use super::markup::{PAPER, PATH, centred, pixels};
use crate::draw::symbols::{Approach, Symbol};
use crate::draw::units::{Point, pair};
use crate::draw::{Mode, Seam};

/// The colour of each pair of glued edges.
const SEAMS: [&str; 2] = ["#0f7c8c", "#a8409a"];

/// A symbol around (0,0). Its outline tells how the move gets there, and its inside what it does.
pub(super) fn symbol(symbol: Symbol) -> String {
    let (approach, mode, initial) = match symbol {
        Symbol::Clear => return format!("<circle r=\"3.5\" fill=\"{PATH}\"/>"),
        Symbol::Victim => {
            let cross = "<path d=\"M-7 -7L7 7M-7 7L7 -7\"";
            return format!(
                "{cross} stroke=\"#fff\" stroke-width=\"7.5\"/>{cross} stroke=\"#c22f2a\" stroke-width=\"4\"/>"
            );
        }
        Symbol::End { approach, mode, initial } => (approach, mode, initial),
    };
    let outline = match approach {
        Approach::Path => "circle r=\"8.5\"",
        Approach::Leap => "path d=\"M0 -11L11 0L0 11L-11 0Z\"",
        Approach::Hop => "path d=\"M0 -12L11.5 8L-11.5 8Z\"",
    };
    let (fill, stroke, inside) = match mode {
        Mode::Either => ("#2b8552", "#1b5c37", ""),
        Mode::Quiet => ("#fff", "#2260b4", ""),
        Mode::Capture => (
            "#c22f2a",
            "#8f1f1b",
            "<path d=\"M-3.2 -2.7L3.2 3.7M-3.2 3.7L3.2 -2.7\" stroke=\"#fff\" stroke-width=\"2.2\"/>",
        ),
    };
    let line = if mode == Mode::Quiet { 2.6 } else { 1.4 };
    let first = if initial {
        centred((13.0, -9.0), 11.0, stroke, "1").trim_end().to_owned()
    } else {
        String::new()
    };
    format!(
        "<{outline} fill=\"{fill}\" stroke=\"{stroke}\" stroke-width=\"{line}\"/>{inside}{first}"
    )
}

/// A line along a glued edge, with arrowheads as a topologist draws them: single for the files and
/// double for the ranks.
pub(super) fn seam(seam: &Seam) -> String {
    let line = Vec::from_iter(seam.line.iter().copied().map(pixels));
    let length = |step: &[Point]| (step[1].0 - step[0].0).hypot(step[1].1 - step[0].1);
    let whole: f64 = line.windows(2).map(length).sum();
    // An arrow at each quarter lies between two labels on most boards.
    let shares: &[f64] = if whole > 200.0 { &[0.25, 0.75] } else { &[0.5] };
    let mut heads = String::new();
    for share in shares {
        let (mut left, mut steps) = (share * whole, line.windows(2));
        let Some(step) = steps.find(|step| {
            left -= length(step);
            left < 0.0
        }) else {
            continue;
        };
        let (x, y) =
            ((step[1].0 - step[0].0) / length(step), (step[1].1 - step[0].1) / length(step));
        for head in 0..=seam.pair {
            let at = |ahead: f64, aside: f64| {
                let ahead = left + ahead + 10.0 * head as f64 - 5.0 * seam.pair as f64;
                pair((step[1].0 + x * ahead - y * aside, step[1].1 + y * ahead + x * aside))
            };
            heads += &format!("M{}L{}L{}Z", at(6.0, 0.0), at(-5.0, 6.5), at(-5.0, -6.5));
        }
    }
    let (colour, line) = (SEAMS[seam.pair], Vec::from_iter(line.into_iter().map(pair)).join("L"));
    format!(
        "<path d=\"M{line}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"4\"/>\
         <path d=\"{heads}\" fill=\"{colour}\" stroke=\"{PAPER}\"/>\n"
    )
}
