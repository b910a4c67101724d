//! Endings of a game, as users write and read them. The lab solves them.

mod material;
mod refusal;

use betza_compiler::board::Board;
use betza_compiler::compile;
use betza_compiler::definition::{Confinement, Definition, Moves, PieceDefinition};
use betza_compiler::lower::Dialect;
use betza_compiler::read;
use betza_dsl::{Diagnostic, Diagnostics, Sources, Span};
use betza_lab::endgame::{Figures, Material, Net, Solution, Tables, Workers, kin};
use betza_runtime::{Piece, PieceType, Side};

pub use self::material::{read as read_material, write as write_material};
pub use self::refusal::refused;

/// The most moves that are listed to say whether a piece mates, and the largest board for that.
const QUICK_STEPS: u64 = 2_000_000;
const QUICK_CELLS: usize = 400;

/// What an ending comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mate {
    /// It can be forced in general.
    Forced,
    /// It takes the defender's mistake, or a lucky start.
    NeedsHelp,
    /// No play leads to it.
    Impossible,
}

impl Mate {
    /// An attacker who moves first often wins a piece at once, even in a drawn ending. So what
    /// counts is how often the defender is lost with the move.
    pub fn of(net: &Net, attacker: Side, figures: &Figures, workers: &Workers) -> Mate {
        if figures.wins > 0 && 4 * figures.losses >= figures.defences {
            Mate::Forced
        } else if figures.wins > 0 || Solution::is_winnable(net, attacker, workers) {
            Mate::NeedsHelp
        } else {
            Mate::Impossible
        }
    }
}

/// A part of a whole as a percentage, with one decimal and more where it would else read as none or
/// all: `5.6%`, `0.03%`, `100%`.
pub fn share(part: u64, whole: u64) -> String {
    if part == 0 || part == whole {
        return if part == 0 { "0%" } else { "100%" }.to_owned();
    }
    let mut shares = (1..=12).map(|decimals| rounded_share(part, whole, decimals));
    shares.find_map(|it| it).unwrap_or_default()
}

/// The same with so many decimals, unless that rounds to none or all and is neither.
pub fn rounded_share(part: u64, whole: u64, decimals: usize) -> Option<String> {
    let (unit, whole) = (10u128.pow(decimals as u32), u128::from(whole.max(1)));
    let exact = 100 * unit * u128::from(part);
    let units = (2 * exact + whole) / (2 * whole);
    let fraction =
        if decimals == 0 { String::new() } else { format!(".{:0decimals$}", units % unit) };
    (units % (100 * unit) != 0 || units * whole == exact)
        .then(|| format!("{}{fraction}%", units / unit))
}

/// Some men of a game, for the lab.
pub fn material(game: &Definition, men: Vec<Piece>, attacker: Side) -> Material {
    // A side that lacks some moves has them from no cell.
    let limits =
        |it: &Confinement| *it != Confinement::default() && it.from.as_deref() != Some(&[]);
    let is_confined = |man: &Piece| {
        game.pieces[man.kind.index()].moves.iter().any(|it| limits(it.confinement(man.side)))
    };
    let all =
        game.piece_types().flat_map(|kind| game.side_ids().map(move |side| Piece { side, kind }));
    Material { men, attacker, confined: all.filter(is_confined).collect() }
}

/// A game of a king and some pieces, and the material of those against a bare king. Pieces that
/// have the same moves are of one type.
///
/// # Errors
/// If the pieces pass a limit.
pub fn with_kings(
    name: &str,
    board: Board,
    pieces: Vec<Moves>,
) -> Result<(Definition, String), Diagnostic> {
    let (sources, diagnostics) = (&mut Sources::default(), &mut Diagnostics::default());
    let king = read::piece(sources, "K", Dialect::default(), board.lattice(), diagnostics);
    let span = pieces.first().map_or(Span::default(), |it| it.span);
    let king = Moves { span, ..king.expect("every lattice has a king") };
    let piece = |name: &str, id: &str, moves: Moves| PieceDefinition {
        name: name.to_owned(),
        id: id.to_owned(),
        span: moves.span,
        moves: vec![moves],
        ..PieceDefinition::default()
    };
    let mut game = Definition::new(name, span, board);
    game.pieces.push(PieceDefinition { royal: true, ..piece("king", "K", king) });
    let (mut graphs, mut material) = (Vec::new(), "K".to_owned());
    for moves in pieces {
        let graph = compile::piece(&moves, &game.board)?.graph;
        let index = graphs.iter().position(|it| *it == graph).unwrap_or(graphs.len());
        if index == graphs.len() {
            let id = ["X", "Y", "Z"].get(index).map_or(format!("X{index}"), |&id| id.to_owned());
            game.pieces.push(piece(&moves.text.clone(), &id, moves));
            graphs.push(graph);
        }
        material = format!("{material} {}", game.pieces[index + 1].id);
    }
    Ok((game, material + " v K"))
}

/// What a piece and its side's royal can do against a bare royal, if there are those and the answer
/// is quick.
pub fn mating(definition: &Definition, kind: PieceType) -> Option<(Mate, Figures)> {
    let is_royal = |kind: PieceType| definition.pieces[kind.index()].royal;
    if is_royal(kind) || definition.board.cells().count() > QUICK_CELLS {
        return None;
    }
    let royal = |side| {
        let starting = definition.start.pieces.iter().map(|it| it.1);
        let any = definition.piece_types().map(|kind| Piece { side, kind });
        let any = any.filter(|_| definition.start.pieces.is_empty());
        starting.chain(any).find(|man| man.side == side && is_royal(man.kind))
    };
    let side = crate::alone::owner(definition, kind);
    let men = vec![royal(side)?, Piece { side, kind }, royal(Side(1u8.checked_sub(side.0)?))?];
    let game = compile::walking(&only_for(definition, &men), &mut Diagnostics::default())?;
    let tables = Tables::new(&game, &material(definition, men, side), 64 << 20).ok();
    let workers = &Workers::alone();
    let net = Net::new(tables.filter(|it| it.steps() <= QUICK_STEPS)?, None, workers).ok()?;
    let figures = Solution::new(&net, side, workers).figures();
    Some((Mate::of(&net, side, &figures, workers), figures))
}

/// The game without the moves of the types that some men cannot become, to be compiled sooner.
fn only_for(definition: &Definition, men: &[Piece]) -> Definition {
    let (mut game, kin) = (definition.clone(), kin(&definition.rules, men));
    for (kind, piece) in definition.piece_types().zip(&mut game.pieces) {
        if kin.iter().all(|man| man.kind != kind) {
            piece.moves.clear();
        }
    }
    game
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_reads_as_none_or_all_only_if_it_is() {
        let shares = [(0, 7), (7, 7), (1, 3), (76, 234_656), (99_999, 100_000), (0, 0)];
        assert_eq!(
            shares.map(|(a, b)| share(a, b)),
            ["0%", "100%", "33.3%", "0.03%", "99.999%", "0%"]
        );
        assert_eq!(rounded_share(999, 1000, 0), None);
        assert_eq!(rounded_share(5, 5, 1).as_deref(), Some("100.0%"));
    }
}
