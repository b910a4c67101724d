//! `expect` lines, with their names resolved.

use betza_dsl::language::{
    self as tree, EndgameClaim, Expect, Number, Played, Position, Spanned, Standing, Statement,
    Word,
};
use betza_dsl::{Diagnostic, Span};
use betza_runtime::data::Zone;
use betza_runtime::{Cell, Side};

use super::cell_names::CellNames;
use super::lines::Lines;
use super::moves;
use super::report::{Reporter, every};
use super::roster::Roster;
use super::sides::Seat;
use super::strings::Strings;
use super::zones::Zones;
use crate::definition::{Definition, Moves};

/// What an author expects of a game or of a piece.
#[derive(Clone, Debug)]
pub struct Expectation {
    /// The `expect` line.
    pub span: Span,
    /// What it says.
    pub claim: Claim,
}

/// What an `expect` line says.
#[derive(Clone, Debug)]
pub enum Claim {
    /// A perft count.
    Perft {
        /// Where the count starts.
        position: Position,
        /// Its depth in plies.
        depth: usize,
        /// What it comes to.
        nodes: Number,
    },
    /// That these moves can be played one after another, and what they come to.
    Line(Position, Vec<Played>, Vec<Spanned<Standing<Side>>>),
    /// That these are all the legal moves.
    Moves(Position, Spanned<Vec<Played>>),
    /// Something about a piece with these moves.
    Piece(Vec<Moves>, PieceClaim),
    /// Some things about the ending with this material.
    Endgame(Word, Vec<Spanned<EndgameClaim>>),
}

/// What an `expect` line says of a piece.
#[derive(Clone, Debug)]
pub enum PieceClaim {
    /// How many cells it reaches.
    ReachesCount(Scene, Number),
    /// Which cells it reaches.
    ReachesCells(Scene, Spanned<Zone>),
    /// That it has some paths, or lacks them.
    Paths {
        /// Whether it has them.
        exist: bool,
        /// The cells of each, from its origin.
        paths: Vec<Spanned<Vec<Cell>>>,
    },
    /// Into how many parts its moves divide the board.
    Bindings(Number),
    /// That it comes back to a cell only in a multiple of so many moves.
    ReturnsInMultiples(Number),
    /// That each move takes it to another colour.
    ChangesColour,
    /// That no move does.
    KeepsColour,
}

/// A piece on a board, and what stands around it.
#[derive(Clone, Debug)]
pub struct Scene {
    /// Its cell.
    pub at: Cell,
    /// Its side.
    pub side: Side,
    /// Whether it still has its initial moves.
    pub unmoved: bool,
    /// The cells of its side's other pieces.
    pub friends: Zone,
    /// The cells of its foes.
    pub foes: Zone,
}

/// The most plies of a perft count.
const DEPTH: u64 = 64;

/// The root file's own: what a game inherits need not stay true.
pub(super) fn read(
    lines: &Lines,
    zones: &Zones,
    roster: &Roster,
    strings: &mut Strings,
    game: &Definition,
    report: &Reporter,
) -> Vec<Expectation> {
    let own = lines.iter().filter(|line| line.is_own);
    own.filter_map(|line| {
        let Statement::Expect(expect) = line.statement else { return None };
        let subject = |motion: &tree::Motion| {
            let moves = moves::of(motion, line.file, strings, zones, report)?;
            Some(as_in_game(motion, moves, roster, game))
        };
        Some(Expectation { claim: claim(expect, subject, zones, report)?, span: line.span })
    })
    .collect()
}

fn claim(
    expect: &Expect,
    moves_of: impl FnOnce(&tree::Motion) -> Option<Vec<Moves>>,
    zones: &Zones,
    report: &Reporter,
) -> Option<Claim> {
    Some(match expect {
        Expect::Perft { depth, .. } if depth.value > DEPTH => {
            let message = format!("the depth is past the limit of {DEPTH}");
            return report.fail(Diagnostic::error("language-limit", message).at(depth.span));
        }
        Expect::Perft { position, depth, nodes } => Claim::Perft {
            position: position.clone(),
            depth: depth.value as usize,
            nodes: nodes.clone(),
        },
        Expect::Line(position, moves, standings) => {
            let standings = every(standings.iter().map(|it| standing(it, zones)))?;
            Claim::Line(position.clone(), moves.clone(), standings)
        }
        Expect::Moves(position, moves) => Claim::Moves(position.clone(), moves.clone()),
        Expect::Endgame(material, claims) => Claim::Endgame(material.clone(), claims.clone()),
        Expect::Piece(subject, claim) => {
            let (moves, claim) = (moves_of(subject), piece_claim(claim, zones, report));
            Claim::Piece(moves?, claim?)
        }
    })
}

fn standing(written: &Spanned<Standing<Word>>, zones: &Zones) -> Option<Spanned<Standing<Side>>> {
    let named = |names: &[Word]| every(names.iter().map(|name| zones.sides.side(name)));
    let value = match &written.value {
        Standing::GoesOn => Standing::GoesOn,
        Standing::NoClaim => Standing::NoClaim,
        Standing::Decided { is_claim, winners, reason } => Standing::Decided {
            is_claim: *is_claim,
            winners: named(winners)?,
            reason: reason.clone(),
        },
        Standing::Material { sides, suffices } => {
            Standing::Material { sides: named(sides)?, suffices: *suffices }
        }
    };
    Some(Spanned { value, span: written.span })
}

/// A type of the game has its moves as the rules confine them.
fn as_in_game(
    subject: &tree::Motion,
    moves: Vec<Moves>,
    roster: &Roster,
    game: &Definition,
) -> Vec<Moves> {
    let kind = match subject {
        tree::Motion::Bare(word) if moves.first().is_some_and(|it| it.span == word.span) => None,
        tree::Motion::Bare(name) | tree::Motion::Named(name) => roster.type_called(&name.value),
        _ => None,
    };
    kind.map_or(moves, |kind| game.pieces[kind.index()].moves.clone())
}

fn piece_claim(claim: &tree::Claim, zones: &Zones, report: &Reporter) -> Option<PieceClaim> {
    Some(match claim {
        tree::Claim::ReachesCount(scene, count) => {
            PieceClaim::ReachesCount(place_scene(scene, zones, report)?, count.clone())
        }
        tree::Claim::ReachesCells(scene, zone) => {
            let scene = place_scene(scene, zones, report)?;
            let cells = zones.zone(zone, Seat::literal(scene.side))?;
            PieceClaim::ReachesCells(scene, Spanned { value: cells, span: zone.span })
        }
        tree::Claim::Paths { exist, paths } => PieceClaim::Paths {
            exist: *exist,
            paths: every(paths.iter().map(|path| cells_of_path(path, zones.cell_names, report)))?,
        },
        tree::Claim::Bindings(count) => PieceClaim::Bindings(count.clone()),
        tree::Claim::ReturnsInMultiples(period) => PieceClaim::ReturnsInMultiples(period.clone()),
        tree::Claim::ChangesColour => PieceClaim::ChangesColour,
        tree::Claim::KeepsColour => PieceClaim::KeepsColour,
    })
}

fn place_scene(scene: &tree::Scene, zones: &Zones, report: &Reporter) -> Option<Scene> {
    let side = scene.side.as_ref().map_or(Some(Side::WHITE), |name| zones.sides.side(name))?;
    let at = zones.cell_names.cell(&scene.at);
    let [friends, foes] = [&scene.friends, &scene.foes].map(|written| {
        let mut cells =
            every(written.iter().map(|zone| zones.zone(zone, Seat::literal(side))))?.concat();
        cells.sort_unstable();
        cells.dedup();
        Some(cells)
    });
    let (at, friends, foes) = (at?, friends?, foes?);
    let mut others = friends.iter().filter(|cell| foes.binary_search(cell).is_ok() || **cell == at);
    if let Some(&cell) = others.next().or(foes.iter().find(|&&cell| cell == at)) {
        let message = format!("two pieces would stand on `{}`", zones.board.name(cell));
        return report.misplaced(&message, scene.at.span);
    }
    Some(Scene { at, side, unmoved: scene.unmoved, friends, foes })
}

fn cells_of_path(
    path: &Word,
    cell_names: CellNames,
    report: &Reporter,
) -> Option<Spanned<Vec<Cell>>> {
    let names = path.value.split('-').map(|name| Word { value: name.to_owned(), span: path.span });
    let cells = every(names.map(|name| cell_names.cell(&name)))?;
    if cells.len() < 2 {
        return report.misplaced("a path has two cells or more, as in `e4-d5-d6`", path.span);
    }
    Some(Spanned { value: cells, span: path.span })
}
