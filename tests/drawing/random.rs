//! Random drawings. Their strings are compiled and played, and held against moves that are worked
//! out here from the strokes.

use std::collections::{BTreeMap, BTreeSet};

use betza::Notation;
use betza::drawing::{Gait, Mode, Stroke, Symmetry};
use betza_analysis::probe::{Probe, Scene};
use betza_compiler::board::{Board, Glue, Lattice, Vector};
use betza_compiler::lower::Dialect;
use betza_dsl::{Diagnostics, Sources};
use betza_runtime::Side;

use crate::common::{Random, seeds};

type Place = (i32, i32);

/// What stands on each cell, if not the piece: nothing, a foe (`true`) or a friend.
type Cells = BTreeMap<Place, Option<bool>>;

/// The king's steps, clockwise from forward.
fn ring(hex: bool) -> Vec<Place> {
    let half: &[Place] = match hex {
        true => &[(0, 1), (1, 1), (1, 0), (2, -1), (1, -1), (1, -2)],
        false => &[(0, 1), (1, 1), (1, 0), (1, -1)],
    };
    half.iter().copied().chain(half.iter().map(|&(x, y)| (-x, -y))).collect()
}

fn stroke(random: &mut Random, hex: bool) -> Stroke {
    let ring = ring(hex);
    let mut heading = random.below(ring.len());
    let mut path = vec![ring[heading]];
    let kind = random.below(10);
    if kind < 4 {
        path[0] = (random.within(0..=3) as i32, random.within(1..=3) as i32);
        path[0] = random.pick(&[path[0], (-path[0].0, -path[0].1), (path[0].1, -path[0].0)]);
    } else if kind < 7 {
        for _ in 0..random.within(1..=2) {
            heading = (heading + ring.len() + random.below(5) - 2) % ring.len();
            let (last, step) = (path[path.len() - 1], ring[heading]);
            path.push((last.0 + step.0, last.1 + step.1));
        }
    }
    let mut stroke = Stroke::new(&Vec::from_iter(path.iter().map(|&(x, y)| [x, y, 0])));
    let lame = if kind < 4 { Gait::Lame } else { Gait::Leap };
    let short = Gait::Slide(Some(random.within(1..=4) as u16));
    stroke.gait = random.pick(&[Gait::Leap, lame, Gait::Slide(None), short]);
    stroke.mode = random.pick(&[Mode::Both, Mode::Both, Mode::Move, Mode::Capture]);
    stroke.first_move = random.percent(15);
    stroke.symmetry = random.pick(&[
        Symmetry::All,
        Symmetry::Mirror,
        Symmetry::Axes,
        Symmetry::Rotate,
        Symmetry::None,
    ]);
    stroke
}

/// An offset in the frame that has been mirrored, and then turned by so many edges.
fn image((x, y): Place, mirrored: bool, turns: usize, hex: bool) -> Place {
    let edges = Vec::from_iter(ring(hex).into_iter().step_by(2));
    let beside = if mirrored { edges.len() - 1 } else { 1 };
    let (forward, right) = (edges[turns], edges[(turns + beside) % edges.len()]);
    (x * right.0 + y * forward.0, x * right.1 + y * forward.1)
}

/// Whether a shortest chain of the steps that flank a leap is empty.
fn is_open(from: Place, to: Place, cells: &Cells, hex: bool) -> bool {
    let (x, y) = (to.0 - from.0, to.1 - from.1);
    let along = |&(a, b): &Place| a * y == b * x && a * x + b * y > 0;
    let steps = match ring(hex).into_iter().find(along) {
        Some(step) => vec![step],
        None if hex => ring(hex).into_iter().step_by(2).collect(),
        None if x.abs() > y.abs() => vec![(x.signum(), y.signum()), (x.signum(), 0)],
        None => vec![(x.signum(), y.signum()), (0, y.signum())],
    };
    let distance = |cell: Place| {
        let (x, y) = (to.0 - cell.0, to.1 - cell.1);
        x.abs().max(y.abs()).max(if hex { (x + y).abs() } else { 0 })
    };
    let mut waiting = vec![from];
    while let Some(cell) = waiting.pop() {
        for next in steps.iter().map(|(a, b)| (cell.0 + a, cell.1 + b)) {
            if next == to {
                return true;
            } else if distance(next) < distance(cell) && cells.get(&next) == Some(&None) {
                waiting.push(next);
            }
        }
    }
    false
}

fn moves(stroke: &Stroke, at: Place, cells: &Cells, hex: bool) -> Vec<Place> {
    let turns = if hex { 6 } else { 4 };
    let frames = (0..turns).flat_map(|turn| [(false, turn), (true, turn)]);
    let frames = frames.filter(|&(mirrored, turn)| match stroke.symmetry {
        Symmetry::All => true,
        Symmetry::Mirror => turn == 0,
        Symmetry::Axes => turn % (turns / 2) == 0,
        Symmetry::Rotate => !mirrored,
        _ => !mirrored && turn == 0,
    });
    let mut found = Vec::new();
    for (mirrored, turn) in frames {
        let seen = stroke.path.iter().map(|&[x, y, _]| image((x, y), mirrored, turn, hex));
        let path = Vec::from_iter([at].into_iter().chain(seen.map(|(x, y)| (at.0 + x, at.1 + y))));
        let [.., before, mut to] = path[..] else { unreachable!() };
        let step = (to.0 - before.0, to.1 - before.1);
        let range = match stroke.gait {
            _ if path[1..path.len() - 1].iter().any(|cell| cells.get(cell) != Some(&None)) => 0,
            Gait::Lame => u16::from(is_open(at, to, cells, hex)),
            Gait::Slide(range) => range.unwrap_or(u16::MAX),
            _ => 1,
        };
        for _ in 0..range {
            if cells.get(&to) != Some(&None) {
                let is_foe = cells.get(&to) == Some(&Some(true));
                found.extend((is_foe && stroke.mode != Mode::Move).then_some(to));
                break;
            }
            found.extend((stroke.mode != Mode::Capture).then_some(to));
            to = (to.0 + step.0, to.1 + step.1);
        }
    }
    found
}

fn assert_plays(string: &str, strokes: &[Stroke], hex: bool, random: &mut Random) {
    let lattice = if hex { Lattice::Hex } else { Lattice::Square };
    let (files, ranks) = (random.within(6..=9) as i32, random.within(6..=9) as i32);
    let places = random.some((0..files).flat_map(|x| (0..ranks).map(move |y| (x, y))), 94);
    let named = places.iter().map(|&(x, y)| (format!("c{x}{y}"), Vector::new(x, y)));
    let board = Board::new(lattice, named.collect(), Glue::default()).unwrap();
    let (sources, d) = (&mut Sources::default(), &mut Diagnostics::default());
    let piece = betza_compiler::read::piece(sources, string, Dialect::Diagram, lattice, d).unwrap();
    assert!(d.iter().all(|it| it.code == "other-reading"), "{string}: {d:?}");
    let probe = Probe::new(&piece, &board).unwrap();
    let cell = |&(x, y): &Place| board.cell_at(Vector::new(x, y)).unwrap();
    for _ in 0..24 {
        let (at, crowd, unmoved) = (random.pick(&places), random.below(45), random.percent(50));
        let mut stands = |&place| (place, random.percent(crowd).then(|| random.percent(60)));
        let cells = Cells::from_iter(places.iter().filter(|&&it| it != at).map(&mut stands));
        let of = |side| {
            Vec::from_iter(cells.iter().filter(|it| *it.1 == Some(side)).map(|it| cell(it.0)))
        };
        let scene =
            Scene { at: cell(&at), side: Side(0), unmoved, friends: of(false), foes: of(true) };
        let played = BTreeSet::from_iter(probe.moves(&scene).unwrap().iter().map(|it| it.to));
        let open = strokes.iter().filter(|stroke| unmoved || !stroke.first_move);
        let drawn = open.flat_map(|stroke| moves(stroke, at, &cells, hex)).map(|it| cell(&it));
        let strokes = Vec::from_iter(strokes.iter().map(ToString::to_string)).join(" ");
        assert_eq!(played, drawn.collect(), "{strokes} is {string}, from {at:?} in {cells:?}");
    }
}

#[test]
fn a_string_has_just_the_drawn_moves_and_gives_them_back() {
    for seed in seeds(40) {
        let (random, hex) = (&mut Random::new(seed), seed % 3 == 0);
        let board = if hex { "hex6" } else { "8x8" };
        let mut drawing = super::drawn("", board);
        drawing.strokes.extend((0..random.within(1..=6)).map(|_| stroke(random, hex)));
        let string = drawing.spell().unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        assert_plays(&string, &drawing.strokes, hex, random);
        let back = Notation::new(&string).board(board).drawing().into_result().unwrap();
        assert!(back.kept.is_empty(), "seed {seed}: {string} keeps {:?}", back.kept);
        assert_plays(&string, &back.strokes, hex, random);
    }
}
