//! The piece lines of a diagram: names, labels, moves and hands.

use betza_dsl::diagram::{Diagram, Item, PieceLine, Setting};
use betza_dsl::text::pasted;
use betza_dsl::{Diagnostic, Diagnostics, Order, Sources, closest};
use betza_runtime::{Piece, PieceType, Side, limits};

use super::report::Reporter;
use super::settings::Settings;
use crate::board::Lattice;
use crate::definition::figures::{self, Look};
use crate::definition::{Moves, PieceDefinition};
use crate::lower::{self, Dialect, Names, Work};

/// The moves of a piece that gives only its name. The king's depend on the board.
const DEFAULT_MOVES: [(&[&str], &str); 27] = [
    (&["pawn"], "ifmnDfmWfceF"),
    (&["king"], "KisO2"),
    (&["knight"], "N"),
    (&["bishop"], "B"),
    (&["rook"], "R"),
    (&["queen"], "Q"),
    (&["archbishop", "cardinal"], "BN"),
    (&["chancellor", "marshall"], "RN"),
    (&["amazon"], "QN"),
    (&["lion"], "KNADcaKcabKmabK"),
    (&["mao", "horse"], "mafsW"),
    (&["elephant"], "mafF"),
    (&["cannon", "pao"], "mRcpR"),
    (&["advisor", "ferz"], "F"),
    (&["lance"], "fR"),
    (&["copper"], "vWfF"),
    (&["silver", "silvergeneral"], "FfW"),
    (&["gold", "goldgeneral"], "WfF"),
    (&["man", "commoner"], "K"),
    (&["camel"], "C"),
    (&["zebra"], "Z"),
    (&["nightrider"], "N0"),
    (&["grasshopper"], "gQ"),
    (&["griffon", "gryphon"], "yafsF"),
    (&["wizard"], "FC"),
    (&["champion"], "WAD"),
    (&["falcon"], "mafmafsKmafsmafKmaflmafrKmafrmaflK"),
];

pub(super) fn is_hole(line: &PieceLine<'_>) -> bool {
    line.name.eq_ignore_ascii_case("hole")
}

/// A diagram without the piece lines that the Diagram skips, unless it has no others.
pub(super) fn without_nameless<'a>(
    diagram: &Diagram<'a>,
    report: &mut Reporter,
) -> Option<Diagram<'a>> {
    let is_nameless = |item: &Item| matches!(item, Item::Piece(line) if line.name.is_empty() && line.image.is_empty());
    let (skipped, items): (Vec<Item>, Vec<Item>) =
        diagram.items.iter().copied().partition(is_nameless);
    let has_piece = items.iter().any(|item| matches!(item, Item::Piece(_)));
    let finding = if has_piece { Diagnostic::warning } else { Diagnostic::error };
    for item in skipped {
        let message = "this piece has neither a name nor an image, so it is skipped";
        report.at(item.whole(), finding("bad-value", message).with_note("it takes no number"));
    }
    has_piece.then(|| Diagram { items, strays: diagram.strays.clone() })
}

/// Each use of a key, with the last type that is defined before it.
pub(super) fn settings_by_piece<'d, 'a>(
    diagram: &'d Diagram<'a>,
    key: &str,
) -> Vec<(Option<PieceType>, &'d Setting<'a>)> {
    let (mut kinds, mut piece, mut uses) = ((0..).map(PieceType), None, Vec::new());
    for item in &diagram.items {
        match item {
            Item::Piece(line) if is_hole(line) => {}
            Item::Piece(_) => piece = kinds.next(),
            Item::Setting(setting) => {
                uses.extend(setting.name.eq_ignore_ascii_case(key).then_some((piece, setting)));
            }
        }
    }
    uses
}

/// The lines that define types, in the order of their numbers.
fn type_lines<'a>(diagram: &'a Diagram<'a>) -> impl Iterator<Item = &'a PieceLine<'a>> {
    diagram.items.iter().filter_map(|item| match item {
        Item::Piece(line) if !is_hole(line) => Some(line),
        _ => None,
    })
}

pub(super) fn pieces(
    dialect: Dialect,
    diagram: &Diagram,
    sources: &Sources,
    settings: &Settings,
    report: &mut Reporter,
) -> Option<Vec<PieceDefinition>> {
    if let Some(line) = type_lines(diagram).nth(limits::PIECE_TYPES) {
        let message =
            format!("the diagram has more than the limit of {} piece types", limits::PIECE_TYPES);
        report.at(line.whole, Diagnostic::error("too-many-items", message));
        return None;
    }
    let work = &mut Work::default();
    let lines = type_lines(diagram);
    let piece = |line: &PieceLine<'_>| {
        let name = if line.name.is_empty() { line.image } else { line.name };
        let initial = || name.chars().take(1).flat_map(char::to_uppercase).collect();
        // An image is a file of the Diagram's site, so one that we lack is no fault.
        let image = figures::named(line.image).filter(|&it| Some(it) != figures::named(name));
        PieceDefinition {
            name: name.to_owned(),
            look: image.map(Look::Figure),
            id: if line.id.is_empty() { initial() } else { line.id.to_owned() },
            span: report.span(line.whole),
            moves: moves(line, dialect, sources, work, settings, report).into_iter().collect(),
            ..PieceDefinition::default()
        }
    };
    Some(lines.map(piece).collect())
}

fn moves(
    line: &PieceLine<'_>,
    dialect: Dialect,
    sources: &Sources,
    work: &mut Work,
    settings: &Settings,
    report: &mut Reporter,
) -> Option<Moves> {
    if line.moves.is_empty() {
        return default_moves(line, settings, report);
    }
    let span = report.span(line.moves);
    let written = sources.text(span);
    // The notation reads entities itself, and then points at exact places; tags it does not.
    let has_markup = pasted(written, 0).as_str() != line.moves;
    let mut text = if has_markup { line.moves } else { written }.to_owned();
    if let Some(at) = line.moves.find('\'') {
        text = line.moves.replace('\'', "");
        if ["captureMatrix", "morph"].iter().any(|key| settings.last(key).is_some()) {
            let message = "we do not exempt a move from `captureMatrix` and `morph`";
            report.at(&line.moves[at..=at], Diagnostic::unplayed("unplayed-symbol", message));
        }
    }
    let motion =
        work.motion(&text, span.start, dialect, Lattice::Square, &Names::NONE, report.diagnostics)?;
    Some(Moves { text, span, motion, confinements: Vec::new() })
}

fn default_moves(
    line: &PieceLine<'_>,
    settings: &Settings,
    report: &mut Reporter,
) -> Option<Moves> {
    let name = line.name.to_lowercase();
    let known = DEFAULT_MOVES.iter().find(|(names, _)| names.contains(&name.as_str()));
    let Some(&(_, text)) = known else {
        let message = format!("`{}` has no move string, so it cannot move", line.name);
        let names = DEFAULT_MOVES.iter().flat_map(|(names, _)| names.iter().copied());
        let mut diagnostic = Diagnostic::warning("no-default-move", message)
            .with_note("the third field is empty, and the Diagram has no move for this name");
        if let Some(known) = closest(&name, names) {
            diagnostic =
                diagnostic.with_suggestion("it has one for", report.span(line.name), known);
        }
        report.at(line.whole, diagnostic);
        return None;
    };
    let text =
        if name == "king" && settings.count("files", 8, report) > 8 { "KisO3" } else { text };
    let span = report.span(line.name);
    // The author did not write the string, and is not to be told about its spelling.
    let unheard = &mut Diagnostics::default();
    let motion = lower::motion(text, span.start, Dialect::Diagram, Lattice::Square, unheard)?;
    Some(Moves { text: text.to_owned(), span, motion, confinements: Vec::new() })
}

/// The pieces that start in hand.
pub(super) fn hands(diagram: &Diagram, report: &mut Reporter) -> Vec<(Piece, u16)> {
    let mut hands = Vec::new();
    for (line, kind) in type_lines(diagram).zip((0..).map(PieceType)) {
        let text = line.hand.trim_end_matches(':');
        let (white, black) = text.split_once(',').unwrap_or((text, text));
        let count = |text: &str| if text.is_empty() { Ok(0) } else { text.trim().parse() };
        let (Ok(white), Ok(black)) = (count(white), count(black)) else {
            let message = format!("`{text}` is not a number of pieces in hand");
            let note = "the sixth field is `n` for each side, or `white,black`, up to 65535";
            report.at(text, Diagnostic::error("bad-value", message).with_note(note));
            continue;
        };
        let sides = [(Side::WHITE, white), (Side::BLACK, black)].into_iter();
        hands.extend(sides.filter(|(_, n)| *n > 0).map(|(side, n)| (Piece { side, kind }, n)));
    }
    hands.order();
    hands
}
