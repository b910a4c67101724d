//! A picture as JSON, for programs that draw it themselves.

use serde_json::{Value, json};

use super::symbols::Symbol;
use super::{Mark, Picture, Point};

impl Picture {
    /// The picture's data, with cells by name. Terms are offsets from `offset`, if one is given.
    pub fn to_json(&self, offset: Option<usize>) -> Value {
        let name = |cell| self.tile(cell).map(|tile| &tile.name);
        let tiles = self.tiles.iter().map(|tile| {
            let corners: Vec<_> = tile.corners.iter().copied().map(point).collect();
            json!({ "name": tile.name, "corners": corners, "centre": point(tile.centre), "shade": tile.shade, "level": tile.level })
        });
        let labels = self.labels.iter().filter(|_| !self.has_layout);
        let labels =
            labels.map(|label| json!({ "text": label.text, "centre": point(label.centre) }));
        let figures = self.figures.iter().map(|figure| {
            json!({ "cell": name(figure.cell), "role": word(figure.role), "side": figure.side.0, "id": figure.id })
        });
        let symbols = self.symbols().into_iter().map(|(cell, symbol)| {
            let (sign, mode, initial) = match symbol {
                Symbol::End { shape, mode, initial } => (word(shape), Some(word(mode)), initial),
                other => (word(other), None, false),
            };
            json!({ "cell": name(cell), "sign": sign, "mode": mode, "initial": initial, "caption": symbol.caption() })
        });
        json!({
            "title": self.title,
            "size": point(self.size),
            "has_layout": self.has_layout,
            "tiles": tiles.collect::<Value>(),
            "labels": labels.collect::<Value>(),
            "figures": figures.collect::<Value>(),
            "marks": self.marks.iter().map(|mark| self.mark_to_json(mark, offset)).collect::<Value>(),
            "symbols": symbols.collect::<Value>(),
            "notes": self.notes,
        })
    }

    fn mark_to_json(&self, mark: &Mark, offset: Option<usize>) -> Value {
        let name = |cell| self.tile(cell).map(|tile| tile.name.as_str());
        let paths = mark.paths.iter().map(|path| {
            let points =
                path.iter().map(|at| json!({ "cell": name(at.cell), "passage": word(at.passage) }));
            points.collect::<Value>()
        });
        let terms = mark
            .terms
            .iter()
            .filter_map(|term| Some(json!([term.start.checked_sub(offset?)?, term.end - offset?])));
        json!({
            "to": name(mark.to),
            "victims": mark.victims.iter().map(|&cell| name(cell)).collect::<Value>(),
            "en_passant": mark.en_passant,
            "unload": mark.unload.and_then(name),
            "relay": mark.relay.and_then(name),
            "playable": mark.playable,
            "mode": word(mark.mode),
            "gait": word(mark.gait),
            "initial": mark.initial,
            "paths": paths.collect::<Value>(),
            "terms": terms.collect::<Value>(),
        })
    }
}

fn point((x, y): Point) -> Value {
    json!([x, y].map(|length| (length * 1000.0).round() / 1000.0))
}

/// The name of an enum's variant, in small letters.
fn word(variant: impl std::fmt::Debug) -> String {
    format!("{variant:?}").to_lowercase()
}
