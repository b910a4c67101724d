//! A slow search of an ending. It only plays moves forward, and knows no index, set or symmetry.

use std::collections::HashMap;

use betza::{Cell, Game, MoveList, Piece, Position, Side};

/// Every position that play leads to from some first ones.
pub struct Forward {
    pub nodes: Vec<Node>,
    /// How many of the nodes are the first positions.
    pub firsts: usize,
}

pub struct Node {
    pub position: Position,
    next: Vec<usize>,
    winner: Option<Side>,
}

impl Forward {
    pub fn new(firsts: Vec<Position>) -> Forward {
        let (mut nodes, mut numbers) = (Vec::new(), HashMap::new());
        let mut number = |position: &Position, nodes: &mut Vec<Node>| {
            *numbers.entry(position.key()).or_insert_with(|| {
                let setup = betza_runtime::data::Setup { clock: 0, ..position.setup() };
                let position = position.game().position_from(&setup).unwrap();
                nodes.push(Node { position, next: Vec::new(), winner: None });
                nodes.len() - 1
            })
        };
        firsts.iter().for_each(|first| _ = number(first, &mut nodes));
        let (firsts, mut moves, mut done) = (nodes.len(), MoveList::new(), 0);
        while let Some(node) = nodes.get(done) {
            let mut position = node.position.clone();
            position.legal_moves(&mut moves).unwrap();
            for legal in moves.iter() {
                position.play(&legal);
                let next = number(&position, &mut nodes);
                nodes[done].next.push(next);
                position.undo();
            }
            if moves.is_empty() {
                nodes[done].winner = position.outcome().unwrap().result.unwrap().winners.pop();
            }
            done += 1;
        }
        Forward { nodes, firsts }
    }

    /// For each node, in how many of its moves a side forces a win. Each round looks a ply further.
    pub fn depths(&self, side: Side) -> Vec<Option<usize>> {
        let mut depths =
            Vec::from_iter(self.nodes.iter().map(|it| (it.winner == Some(side)).then_some(0)));
        loop {
            let depth = |(node, known): (&Node, &Option<usize>)| {
                let mut after = node.next.iter().map(|&next| depths[next]);
                known.or_else(|| match node.position.turn() == side {
                    true => after.flatten().min().map(|depth| depth + 1),
                    false => after.try_fold(None, |most, depth| Some(most.max(Some(depth?))))?,
                })
            };
            let deeper = Vec::from_iter(self.nodes.iter().zip(&depths).map(depth));
            if deeper == depths {
                return depths;
            }
            depths = deeper;
        }
    }
}

/// The legal positions of some men that have moved, each on a cell that `fits` allows it.
pub fn placings(game: &Game, men: &[Piece], fits: &dyn Fn(Piece, Cell) -> bool) -> Vec<Position> {
    let mut placings = vec![Vec::<(Cell, Piece)>::new()];
    for &man in men {
        let extend = |placing: &Vec<(Cell, Piece)>| {
            let is_free = |cell: &Cell| fits(man, *cell) && placing.iter().all(|it| it.0 != *cell);
            Vec::from_iter(
                game.cells().filter(is_free).map(|cell| [&placing[..], &[(cell, man)]].concat()),
            )
        };
        placings = placings.iter().flat_map(extend).collect();
    }
    let (mut position, mut legal) = (game.start(), Vec::new());
    for (placing, turn) in placings.iter().flat_map(|it| [(it, 0), (it, 1)]) {
        position.set_pieces(placing.iter().copied(), Side(1 - turn));
        if !position.in_check() {
            position.set_pieces(placing.iter().copied(), Side(turn));
            legal.push(position.clone());
        }
    }
    legal
}
