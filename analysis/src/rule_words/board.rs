//! The board.

use betza_compiler::board::{Board, Frame, Lattice, Pose, Seam, Topology, Vector, Wrap};
use betza_compiler::definition::SideDefinition;
use betza_runtime::Cell;

use super::cells::{self, name};
use super::english::{amount, and_list};
use super::told::Told;
use super::voice::{Teller, sentence};

impl Teller<'_> {
    pub fn board(&self) -> Vec<Told> {
        let mut told = vec![Told::new(self.size())];
        told.extend(self.joints());
        told.extend(self.facing());
        let regions = self.places.glossary(&self.names);
        match &regions[..] {
            [] => {}
            [only] => told.push(Told::new(format!("on this page, {only}"))),
            _ => told.push(Told::listing("on this page", regions)),
        }
        told.into_iter().map(sentence).collect()
    }

    fn size(&self) -> String {
        let board = &self.game.board;
        let size = board.bounds().1 - board.bounds().0;
        let [files, ranks, levels] = [size.x, size.y, size.z].map(|it| it as usize + 1);
        let (count, is_full) = (board.len(), board.len() == files * ranks * levels);
        let gaps =
            "A leap may pass over a gap in it, but no piece may stop in one or slide across one";
        match (board.lattice(), board.topology()) {
            (Lattice::Hex, _) if has_gaps(board) => {
                format!("the board has {count} hexagonal cells. {gaps}")
            }
            (Lattice::Hex, _) => format!(
                "the board has {count} hexagonal cells. An orthogonal step crosses an edge of a cell. A diagonal step leaves by a corner, and passes between two cells to the nearest of its own colour"
            ),
            (_, Topology::Graph(_)) => format!("the board has {}", amount(count, self.cell())),
            (Lattice::Square, _) if is_full => {
                format!("the board has {count} squares, in {files} files and {ranks} ranks")
            }
            (Lattice::Cubic, _) if is_full => format!(
                "the board has {count} cells, in {levels} levels of {files} files and {ranks} ranks. An orthogonal step changes one of level, file and rank, a diagonal step two of them, and a triagonal step all three"
            ),
            _ => format!(
                "the board has {}, as the diagram shows. {gaps}",
                amount(count, self.cell())
            ),
        }
    }

    fn joints(&self) -> Vec<Told> {
        let board = &self.game.board;
        let neighbours = match board.topology() {
            Topology::Lattice(glue) => {
                let seams = [
                    (glue.files, "file", Vector::new(1, 0)),
                    (glue.ranks, "rank", Vector::new(0, 1)),
                ];
                let told =
                    seams.into_iter().filter_map(|(seam, line, step)| self.seam(seam, line, step));
                let mut told = Vec::from_iter(told);
                let round = "a piece that slides all the way round must stop before the place where it started";
                told.extend((!told.is_empty()).then(|| Told::new(round)));
                return told;
            }
            Topology::Graph(neighbours) => neighbours,
        };
        let edges = board.lattice().edges();
        let (mut joined, mut parted) = (Vec::new(), Vec::new());
        for (cell, edge) in
            board.cells().flat_map(|cell| (0..edges.len()).map(move |edge| (cell, edge)))
        {
            let (linked, near) = (
                neighbours[cell.index()][edge].map(|it| it.0),
                board.cell_at(board.place(cell) + edges[edge]),
            );
            let pair = |other: Cell| {
                (cell < other).then(|| format!("{} and {}", name(board, cell), name(board, other)))
            };
            if linked != near {
                joined.extend(linked.and_then(pair));
                parted.extend(near.and_then(pair).filter(|_| board.layout.is_none()));
            }
        }
        let lists = [("share an edge", joined), ("do not share an edge", parted)];
        let lists = lists.into_iter().filter(|it| !it.1.is_empty() && board.layout.is_none());
        let lists = lists.map(|(verb, pairs)| {
            Told::new(format!("whatever the diagram shows, these {verb}: {}", pairs.join("; ")))
        });
        let cell = self.cell();
        let lines = format!(
            "a straight line leaves a {cell} by the edge opposite the one by which it entered. A diagonal step or a leap is made of straight steps one way and then across, in either order, so it may have two ends where the lines bend"
        );
        lists.chain([Told::new(lines)]).collect()
    }

    fn seam(&self, seam: Seam, line: &str, step: Vector) -> Option<Told> {
        let board = &self.game.board;
        let twist = match seam {
            Seam::Open => return None,
            Seam::Straight => "",
            Seam::Flipped => " with a half twist",
        };
        let edge = board.cells().filter(|&cell| board.cell_at(board.place(cell) + step).is_none());
        let example = edge.into_iter().find_map(|cell| {
            let next =
                board.step(Pose { cell, frame: Frame::IDENTITY }, step, Wrap::default()).next()?;
            Some(format!(", so that {} lies next to {}", name(board, cell), name(board, next.cell)))
        });
        Some(Told::new(format!(
            "the first and the last {line} are joined{twist}{}",
            example.unwrap_or_default()
        )))
    }

    fn facing(&self) -> Option<Told> {
        let (game, board) = (self.game, &self.game.board);
        let usual = SideDefinition::pair(board.lattice());
        let is_usual = |(one, other): (&SideDefinition, &SideDefinition)| {
            one.frame == other.frame && one.frames.is_empty()
        };
        if game.sides.len() == 2
            && game.sides.iter().zip(&usual).all(is_usual)
            && board.layout.is_none()
        {
            let [first, second] = [0, 1].map(|side| self.names.side(betza_runtime::Side(side)));
            let up = if board.lattice() == Lattice::Cubic {
                format!(". What is up for {first} is down for {second}")
            } else {
                String::new()
            };
            return Some(Told::new(format!(
                "forward is up the diagram for {first}, and down for {second}. Each player’s “first” and “last” ranks are counted from that player’s own side{up}"
            )));
        }
        let ways = game.side_ids().zip(&game.sides).map(|(side, player)| {
            let example = |frame: Frame| {
                let cells =
                    Vec::from_iter(board.cells().filter(|&cell| player.frame_at(cell) == frame));
                let own = game
                    .start
                    .pieces
                    .iter()
                    .filter(|it| it.1.side == side && cells.contains(&it.0));
                let mut steps =
                    own.map(|it| it.0).chain(cells.iter().copied()).filter_map(|cell| {
                        Some((
                            cell,
                            board
                                .step(Pose { cell, frame }, Vector::new(0, 1), Wrap::default())
                                .next()?
                                .cell,
                        ))
                    });
                let (from, to) = steps.next()?;
                let place = cells::place(board, &cells);
                let place =
                    (cells.len() < board.len()).then(|| format!("{} {}, ", place.word, place.noun));
                Some(format!(
                    "{}as from {} to {}",
                    place.unwrap_or_default(),
                    name(board, from),
                    name(board, to)
                ))
            };
            let mut frames = vec![player.frame];
            for &(_, frame) in &player.frames {
                frames.extend((!frames.contains(&frame)).then_some(frame));
            }
            let ways = Vec::from_iter(frames.into_iter().filter_map(example));
            format!(
                "{}: {}",
                self.names.side(side),
                if ways.len() > 1 { ways.join("; ") } else { and_list(&ways) }
            )
        });
        Some(Told::listing("each player has a forward direction of their own", ways))
    }
}

/// Whether some line leaves the board and comes back to it.
fn has_gaps(board: &Board) -> bool {
    board.cells().any(|cell| {
        board.lattice().edges().iter().any(|&edge| {
            let at = |steps| board.cell_at(board.place(cell) + edge * steps);
            at(1).is_none() && (2..64).any(|steps| at(steps).is_some())
        })
    })
}
