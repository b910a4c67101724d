//! Holds a game and its pieces to the `expect` lines of their file.

use std::collections::BTreeSet;

use betza_dsl::language::{self as tree, Number, Played, Remark, Spanned};
use betza_dsl::{Diagnostic, Diagnostics, Span, closest};
use betza_runtime::data::{Contents, GameData, NodeId, Setup};
use betza_runtime::{Cell, Game, Move, MoveError, MoveList, Piece, PieceType, Position, Side};

use super::Read;
use super::claims::{Claim, PieceClaim, Scene};
use crate::analysis::{self, ColourChange};
use crate::compile;
use crate::definition::{Definition, Moves, PieceDefinition};

/// A perft count is followed this far past its claim, so that the message can give the true one.
const SLACK: u64 = 5_000_000;

type Verdict<T = ()> = Result<T, Diagnostic>;

/// Reports each expectation that fails. `game` is the file's definition, compiled.
pub fn verify(read: &Read, game: &Game, diagnostics: &mut Diagnostics) {
    for expectation in &read.expectations {
        let span = expectation.span;
        let verdicts = match &expectation.claim {
            Claim::Perft { position, depth, nodes } => vec![perft(game, position, *depth, nodes)],
            Claim::Line(position, moves) => vec![line(game, position, moves)],
            Claim::Moves(position, moves) => vec![all_moves(game, position, moves)],
            Claim::Piece(moves, claim) => piece(&alone(&read.definition, moves), claim, span),
        };
        let placed =
            |error: Diagnostic| if error.span().is_some() { error } else { error.at(span) };
        diagnostics.extend(verdicts.into_iter().filter_map(Result::err).map(placed));
    }
}

fn unmet(message: impl Into<String>, span: Span) -> Diagnostic {
    Diagnostic::error("unmet-expectation", message).at(span)
}

/// A failure that is no fault of the claim's own text: a limit, or a position that cannot be.
fn untested(reason: impl ToString) -> Diagnostic {
    Diagnostic::error("unmet-expectation", format!("this cannot be tested: {}", reason.to_string()))
}

fn same_number(found: u64, claimed: &Number, message: String) -> Verdict {
    if found == claimed.value {
        return Ok(());
    }
    Err(unmet(message, claimed.span).with_suggestion(
        "if that is right, write",
        claimed.span,
        found.to_string(),
    ))
}

fn reach(game: &Game, position: &tree::Position) -> Verdict<Position> {
    let mut reached = match &position.fen {
        Some(fen) => game.position(&fen.value).map_err(|error| untested(error).at(fen.span))?,
        None => game.start(),
    };
    position.after.iter().try_for_each(|played| play(game, &mut reached, played))?;
    Ok(reached)
}

fn line(game: &Game, position: &tree::Position, moves: &[Played]) -> Verdict {
    let mut position = reach(game, position)?;
    moves.iter().try_for_each(|played| play(game, &mut position, played))
}

/// Makes a move, unless it is said to be illegal, and tests what is said of it.
fn play(game: &Game, position: &mut Position, played: &Played) -> Verdict {
    let (text, remark) = (&played.text.value, played.remark.as_ref());
    let span = remark.map_or(played.text.span, |remark| remark.span);
    let remark = remark.map(|remark| remark.value);
    if remark == Some(Remark::Illegal) {
        return match position.parse_move(text) {
            Err(MoveError::Limit(limit)) => Err(untested(limit)),
            Err(MoveError::Illegal) if is_move(game, text) => Ok(()),
            Err(MoveError::Illegal) => {
                let error = unmet(
                    format!("`{text}` is not written as a move of this game"),
                    played.text.span,
                );
                Err(error.with_note("moves are written `e2-e4`, `e7-e8=Q`, `N@f3` and `pass`"))
            }
            _ => Err(unmet(format!("`{text}` is legal here"), span)),
        };
    }
    let found = legal(position, played)?;
    position.play(&found);
    let check = position.in_check();
    let message = match remark {
        Some(Remark::Check | Remark::Mate) if !check => "gives no check".to_owned(),
        Some(Remark::NoCheck) if check => "gives check".to_owned(),
        Some(Remark::Mate) => match position.named_moves().map_err(untested)?.first() {
            Some((reply, _)) => format!("is no mate: `{reply}` answers it"),
            None => return Ok(()),
        },
        _ => return Ok(()),
    };
    Err(unmet(format!("`{text}` {message}"), span))
}

/// Whether a text has the form of a move, so that a slip of the pen cannot pass for an illegal one.
fn is_move(game: &Game, text: &str) -> bool {
    let cell = |name: &str| game.data().cells.iter().any(|known| known.eq_ignore_ascii_case(name));
    let piece = |id: &str| game.data().pieces.iter().any(|known| known.id.eq_ignore_ascii_case(id));
    let main = text.split([',', '#']).next().unwrap_or_default();
    let (main, promotion) =
        main.split_once('=').map_or((main, None), |(main, id)| (main, Some(id)));
    let drop = main.split_once('@').is_some_and(|(id, to)| piece(id) && cell(to));
    let step = main.split_once('-').is_some_and(|(from, to)| cell(from) && cell(to));
    (drop || step || main.eq_ignore_ascii_case("pass")) && promotion.is_none_or(piece)
}

fn legal(position: &mut Position, played: &Played) -> Verdict<Move> {
    let Spanned { value: text, span } = &played.text;
    position.parse_move(text).map_err(|error| {
        let error = unmet(error.to_string(), *span)
            .with_note(format!("the position is `{}`", position.fen()));
        let moves = position.named_moves().unwrap_or_default();
        match closest(text, moves.iter().map(|(name, _)| name.as_str())) {
            Some(near) => error.with_suggestion("the nearest legal move is", *span, near),
            None => error,
        }
    })
}

fn all_moves(game: &Game, position: &tree::Position, moves: &Spanned<Vec<Played>>) -> Verdict {
    let mut position = reach(game, position)?;
    let mut others = position.named_moves().map_err(untested)?;
    for played in &moves.value {
        play(game, &mut position.clone(), played)?;
        if let Ok(listed) = position.parse_move(&played.text.value) {
            others.retain(|(_, other)| *other != listed);
        }
    }
    match others.is_empty() {
        true => Ok(()),
        false => {
            let names = listed(others.iter().map(|(name, _)| name.as_str()));
            Err(unmet(format!("there are more legal moves: {names}"), moves.span))
        }
    }
}

fn listed<'a>(names: impl ExactSizeIterator<Item = &'a str>) -> String {
    const MOST: usize = 16;
    let more = names.len().checked_sub(MOST + 1).map(|more| format!(" and {} more", more + 1));
    names.take(MOST).collect::<Vec<_>>().join(" ") + &more.unwrap_or_default()
}

fn perft(game: &Game, position: &tree::Position, depth: usize, nodes: &Number) -> Verdict {
    let most = nodes.value.saturating_mul(2).saturating_add(SLACK);
    let mut budget = most;
    match count(&mut reach(game, position)?, depth, &mut budget)? {
        Some(found) => {
            same_number(found, nodes, format!("perft {depth} is {found}, not {}", nodes.value))
        }
        None => Err(unmet(format!("perft {depth} visits more than {most} positions"), nodes.span)),
    }
}

/// The perft count, unless the budget of positions runs out.
fn count(position: &mut Position, depth: usize, budget: &mut u64) -> Verdict<Option<u64>> {
    let (mut total, mut moves) = (0, MoveList::new());
    if depth <= 1 {
        total = position.perft(depth).map_err(untested)?;
    } else {
        position.legal_moves(&mut moves).map_err(untested)?;
    }
    let Some(left) = budget.checked_sub(total.max(1)) else { return Ok(None) };
    *budget = left;
    for next in moves.iter() {
        position.play(&next);
        let Some(below) = count(position, depth - 1, budget)? else { return Ok(None) };
        position.undo();
        total += below;
    }
    Ok(Some(total))
}

const SUBJECT: PieceType = PieceType(0);
const BYSTANDER: PieceType = PieceType(1);

/// The game's board and sides, with only a piece of these moves and one that has none.
fn alone(game: &Definition, moves: &[Moves]) -> Definition {
    let mut alone = Definition::new("piece", game.span, game.board.clone());
    let piece = |id: &str, moves: &[Moves]| PieceDefinition {
        name: id.to_owned(),
        id: id.to_owned(),
        moves: moves.to_vec(),
        ..PieceDefinition::default()
    };
    (alone.sides, alone.pieces) = (game.sides.clone(), vec![piece("X", moves), piece("Y", &[])]);
    alone
}

fn piece(alone: &Definition, claim: &PieceClaim, span: Span) -> Vec<Verdict> {
    let facts = || analysis::facts_in(alone, SUBJECT);
    let colour = |claimed| {
        let message = match facts()?.colour_change {
            found if found == claimed => return Ok(()),
            ColourChange::Always => "every move of the piece changes colour",
            ColourChange::Never => "no move of the piece changes colour",
            ColourChange::Sometimes => "some moves of the piece change colour, and some do not",
        };
        Err(unmet(message, span))
    };
    vec![match claim {
        PieceClaim::ReachesCount(scene, claimed) => reached(alone, scene).and_then(|cells| {
            let message = format!("the piece reaches {} cells, not {}", cells.len(), claimed.value);
            same_number(cells.len() as u64, claimed, message)
        }),
        PieceClaim::ReachesCells(scene, claimed) => same_cells(alone, scene, claimed),
        PieceClaim::Paths { exist, paths } => match compiled(alone) {
            Ok(game) => return paths.iter().map(|it| path(game.data(), it, *exist)).collect(),
            Err(error) => Err(error),
        },
        PieceClaim::Bindings(claimed) => facts().and_then(|facts| {
            let message =
                format!("the piece's bindings number {}, not {}", facts.bindings, claimed.value);
            same_number(facts.bindings as u64, claimed, message)
        }),
        PieceClaim::ReturnsInMultiples(claimed) => facts().and_then(|facts| {
            let trips = facts.round_trips.ok_or_else(|| unmet("the piece never returns", span))?;
            let message = format!(
                "the piece returns in multiples of {}, not {}",
                trips.period, claimed.value
            );
            same_number(trips.period as u64, claimed, message)
        }),
        PieceClaim::ChangesColour => colour(ColourChange::Always),
        PieceClaim::KeepsColour => colour(ColourChange::Never),
    }]
}

fn compiled(alone: &Definition) -> Verdict<Game> {
    let mut diagnostics = Diagnostics::default();
    compile::game(alone, &mut diagnostics).ok_or_else(|| {
        let mut errors = diagnostics.iter().filter(|it| it.severity == betza_dsl::Severity::Error);
        errors.next().cloned().unwrap_or_else(|| untested("the piece does not compile"))
    })
}

fn reached(alone: &Definition, scene: &Scene) -> Verdict<BTreeSet<Cell>> {
    let foe = Side((scene.side.0 + 1) % alone.sides.len() as u8);
    let stand = |cells: &[Cell], side, kind| {
        Vec::from_iter(cells.iter().map(|&cell| (cell, Piece { side, kind })))
    };
    let mut pieces = [
        stand(&[scene.at], scene.side, SUBJECT),
        stand(&scene.friends, scene.side, BYSTANDER),
        stand(&scene.foes, foe, BYSTANDER),
    ]
    .concat();
    pieces.sort_unstable();
    let unmoved = if scene.unmoved { vec![scene.at] } else { Vec::new() };
    let setup = Setup { pieces, unmoved, turn: scene.side, ..Setup::default() };
    let mut moves = MoveList::new();
    compiled(alone)?
        .position_from(&setup)
        .map_err(untested)?
        .piece_moves(scene.at, &mut moves)
        .map_err(untested)?;
    Ok(moves.iter().filter_map(|found| found.to()).collect())
}

fn same_cells(alone: &Definition, scene: &Scene, claimed: &Spanned<Vec<Cell>>) -> Verdict {
    let (found, wanted) = (reached(alone, scene)?, claimed.value.iter().copied().collect());
    let faults = [("does not reach", &wanted, &found), ("also reaches", &found, &wanted)];
    let faults = faults.into_iter().filter_map(|(words, one, other)| {
        let names: Vec<_> = one.difference(other).map(|&cell| alone.board.name(cell)).collect();
        (!names.is_empty()).then(|| format!("{words} {}", listed(names.into_iter())))
    });
    match faults.collect::<Vec<_>>().join(", and ") {
        faults if faults.is_empty() => Ok(()),
        faults => Err(unmet(format!("the piece {faults}"), claimed.span)),
    }
}

/// Whether the first side's unmoved piece can pass over just these cells, if they are empty, and
/// move or capture on the last.
fn path(data: &GameData, path: &Spanned<Vec<Cell>>, exists: bool) -> Verdict {
    let (graph, cells) = (&data.graph, &path.value);
    let name = |index: usize| &data.cells[cells[index].index()];
    let program = data.pieces[SUBJECT.index()].moves[0].unmoved;
    let mut ahead: BTreeSet<NodeId> = graph.entries(program, cells[0]).iter().copied().collect();
    let mut fault = None;
    for (index, &cell) in cells.iter().enumerate().skip(1) {
        let empty = if cell == cells[0] { Contents::ORIGIN } else { Contents::EMPTY };
        let here: Vec<_> =
            ahead.iter().map(|&id| graph.node(id)).filter(|node| node.cell == cell).collect();
        if here.is_empty() {
            let choices: BTreeSet<_> =
                ahead.iter().map(|&id| &*data.cells[graph.node(id).cell.index()]).collect();
            let note = match choices.is_empty() {
                true => format!("its path ends on {}", name(index - 1)),
                false => format!("it can go on to {}", listed(choices.into_iter())),
            };
            fault = Some((
                format!("cannot go on from {} to {}", name(index - 1), name(index)),
                Some(note),
            ));
            break;
        }
        if index + 1 == cells.len()
            && !here.iter().any(|node| node.stop.meets(empty | Contents::FOE))
        {
            fault = Some((format!("cannot stop on {}", name(index)), None));
        }
        let open = here.into_iter().filter(|node| node.go.meets(empty));
        ahead = open.flat_map(|node| graph.run(node.next)).copied().collect();
    }
    match (fault, exists) {
        (Some((message, note)), true) => {
            let error = unmet(format!("the piece {message}"), path.span);
            Err(note.into_iter().fold(error, Diagnostic::with_note))
        }
        (None, false) => Err(unmet("the piece has this path", path.span)),
        _ => Ok(()),
    }
}
