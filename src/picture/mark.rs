//! The moves in a picture, as data.

use betza_analysis::draw::{self, Gait, Mode, Passage};
use serde::Serialize;

/// A move, or a capture that would be possible if a foe stood on an empty cell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Mark {
    /// Where it ends.
    pub to: String,
    /// The pieces that it captures elsewhere.
    pub victims: Vec<String>,
    /// Whether it captures en passant.
    pub en_passant: bool,
    /// Where it puts its last victim.
    pub unload: Option<String>,
    /// The friend that makes the move in the piece's place.
    pub relay: Option<String>,
    /// Whether it can be made in this position.
    pub playable: bool,
    /// What it may do on its last cell: `quiet`, `capture` or `either`.
    pub mode: &'static str,
    /// How it gets there: `step`, `leap`, `path` or `hop`.
    pub gait: &'static str,
    /// Whether only a piece that has not moved can make it.
    pub initial: bool,
    /// Some of its shortest paths, each as the cells before the last.
    pub paths: Vec<Vec<Waypoint>>,
    /// Where the terms that give it start and end in the string, in bytes. A game's have none.
    pub terms: Vec<[usize; 2]>,
}

/// A cell that a move depends on before its last.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Waypoint {
    /// The cell.
    pub cell: String,
    /// What it must hold: it is `clear`, or has a `screen` or a `victim`.
    pub passage: &'static str,
}

impl Mark {
    pub(super) fn new(mark: &draw::Mark, drawn: &draw::Picture, offset: Option<usize>) -> Mark {
        let name = |cell| drawn.cell_name(cell).to_owned();
        let waypoint = |point: &draw::Waypoint| Waypoint {
            cell: name(point.cell),
            passage: match point.passage {
                Passage::Clear => "clear",
                Passage::Screen => "screen",
                Passage::Victim => "victim",
            },
        };
        let term =
            |term: &betza_dsl::Span| Some([term.start.checked_sub(offset?)?, term.end - offset?]);
        Mark {
            to: name(mark.to),
            victims: mark.victims.iter().copied().map(name).collect(),
            en_passant: mark.en_passant,
            unload: mark.unload.map(name),
            relay: mark.relay.map(name),
            playable: mark.playable,
            mode: mode(mark.mode),
            gait: match mark.gait {
                Gait::Step => "step",
                Gait::Leap => "leap",
                Gait::Path => "path",
                Gait::Hop => "hop",
            },
            initial: mark.initial,
            paths: mark.paths.iter().map(|path| path.iter().map(waypoint).collect()).collect(),
            terms: mark.terms.iter().filter_map(term).collect(),
        }
    }
}

pub(super) fn mode(mode: Mode) -> &'static str {
    match mode {
        Mode::Either => "either",
        Mode::Quiet => "quiet",
        Mode::Capture => "capture",
    }
}
