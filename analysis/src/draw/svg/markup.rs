//! Colours, lengths and text in SVG.

use crate::draw::printable;
use crate::draw::units::{Point, pair, tenths};

/// Pixels from a cell to its neighbour.
pub(super) const CELL: f64 = 48.0;

pub(super) const INK: &str = "#26221c";
pub(super) const PATH: &str = "#39475a";
pub(super) const PAPER: &str = "#fffdf8";

pub(super) fn pixels((x, y): Point) -> Point {
    (x * CELL, y * CELL)
}

pub(super) fn moved(to: Point, drawing: &str) -> String {
    format!("<g transform=\"translate({})\">{drawing}</g>\n", pair(to))
}

pub(super) fn centred(at: Point, size: f64, colour: &str, words: &str) -> String {
    text(at, size, &format!("fill=\"{colour}\" text-anchor=\"middle\""), words)
}

pub(super) fn written(at: Point, words: &str) -> String {
    text(at, 13.0, &format!("fill=\"{INK}\""), words)
}

/// Renderers disagree on baselines, so the text is lowered by hand.
fn text((x, y): Point, size: f64, attributes: &str, words: &str) -> String {
    let (x, y, size) = (tenths(x), tenths(y + 0.35 * size), tenths(size));
    format!(
        "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" {attributes}>{}</text>\n",
        escape(words)
    )
}

pub(super) fn escape(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
