//! The pieces in SVG.

use betza_dsl::Order;

use super::markup::{INK, centred};
use crate::draw::colour::COLOURS;
use crate::draw::{Artwork, Figure, Picture, Role, Stroke};

const LIGHT: &str = "#f4efe4";
const OUTLINE: &str = "#1b1814";
/// Each colour of a side's pieces, and the one that contrasts with it.
const SIDES: [(&str, &str); COLOURS] = [
    ("#fff", INK),
    ("#3b3732", LIGHT),
    ("#a8322a", LIGHT),
    ("#2458a6", LIGHT),
    ("#f0c53a", INK),
    ("#2c7a45", LIGHT),
    ("#74439c", LIGHT),
    ("#9fd8e0", INK),
    ("#ee8a2b", INK),
    ("#7a4a21", LIGHT),
    ("#f3a6c4", INK),
];
/// The same for a piece that is no side's.
const NEUTRAL: (&str, &str) = ("#9a948a", INK);

/// The drawings of a picture's types, each written once.
pub(super) struct Pieces {
    /// The ID and the markup of each.
    drawings: Vec<(String, String)>,
    used: Vec<usize>,
}

impl Pieces {
    pub fn new(picture: &Picture) -> Pieces {
        let drawing = |artwork| {
            let markup = markup(artwork);
            // Pictures may share a page, and so may share an ID only with its content.
            (format!("b{:x}", fingerprint(&markup)), markup)
        };
        let drawings = picture.artwork.iter().map(drawing).collect();
        Pieces { drawings, used: Vec::new() }
    }

    /// The drawings that [`Pieces::draw`] has referred to.
    pub fn definitions(mut self) -> String {
        self.used.order();
        self.used.dedup();
        let drawings = self.used.iter().map(|&at| &self.drawings[at]);
        let all = String::from_iter(drawings.map(|(id, it)| format!("<g id=\"{id}\">{it}</g>\n")));
        if all.is_empty() { all } else { format!("<defs>\n{all}</defs>\n") }
    }

    /// A piece around (0,0).
    pub fn draw(&mut self, figure: &Figure) -> String {
        let (fill, ink) = if figure.role == Role::Neutral { NEUTRAL } else { SIDES[figure.colour] };
        let colours = format!("fill=\"{fill}\" color=\"{ink}\"");
        let is_picked = figure.role == Role::Mover && !figure.id.is_empty();
        let ring = if is_picked { "<circle r=\"23\" fill=\"#f2b418\"/>" } else { "" };
        if let Some(at) =
            figure.kind.map(|kind| kind.index()).filter(|&at| at < self.drawings.len())
        {
            self.used.push(at);
            return format!("{ring}<use href=\"#{}\" {colours}/>", self.drawings[at].0);
        }
        if !figure.id.is_empty() {
            return format!("{ring}<g {colours}>{}</g>", markup(&Artwork::lettered(&figure.id)));
        }
        let disc = |radius| {
            format!(
                "<circle r=\"{radius}\" fill=\"{fill}\" stroke=\"{OUTLINE}\" stroke-width=\"1.5\"/>"
            )
        };
        let sign = |path| format!("<path d=\"{path}\" fill=\"{ink}\"/>");
        let star =
            "M0 -11.5L2.9 -4L10.9 -3.6L4.7 1.5L6.8 9.3L0 4.9L-6.8 9.3L-4.7 1.5L-10.9 -3.6L-2.9 -4Z";
        match figure.role {
            Role::Mover => disc(18) + &sign(star),
            Role::Royal => disc(15) + &sign("M-8 6L-9.5 -6L-4 -1.5L0 -9L4 -1.5L9.5 -6L8 6Z"),
            Role::Passed => format!(
                "<circle r=\"15\" fill=\"none\" stroke=\"{INK}\" stroke-width=\"1.6\" stroke-dasharray=\"3 5\"/>"
            ),
            Role::Friend | Role::Foe | Role::Piece | Role::Neutral => disc(15),
        }
    }
}

/// A drawing that takes the side's colours from `fill` and `color`.
fn markup(artwork: &Artwork) -> String {
    let path = |Stroke { path, paint, transform }: &Stroke| {
        let paint = match *paint {
            "body" => format!("stroke=\"{OUTLINE}\" stroke-width=\"1.5\""),
            "line" => "fill=\"none\" stroke=\"currentColor\" stroke-width=\"1.3\"".to_owned(),
            "ink" => "fill=\"currentColor\"".to_owned(),
            _ => "fill=\"#c22f2a\" stroke=\"#fff\"".to_owned(),
        };
        let transform =
            transform.as_ref().map_or(String::new(), |it| format!(" transform=\"{it}\""));
        format!("<path d=\"{path}\" {paint}{transform}/>")
    };
    let letters = artwork.letters.iter().map(|letters| {
        let size = (46.0 / (letters.chars().count() as f64 + 1.0)).min(20.0);
        let text = centred((0.0, 0.0), size, "currentColor", letters);
        format!("<g font-weight=\"bold\">{}</g>", text.trim_end())
    });
    artwork.strokes.iter().map(path).chain(letters).collect()
}

/// FNV-1a. The standard hashers differ between machines or releases, and a picture must not.
fn fingerprint(text: &str) -> u64 {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    text.bytes().fold(0xcbf2_9ce4_8422_2325, step) >> 16
}
