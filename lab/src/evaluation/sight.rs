//! What a piece attacks among other pieces. It is a sketch for judging, and far quicker than asking
//! for moves: it knows no rule, and no move that needs a piece on its way.

use betza_runtime::data::{Contents, GameData, NodeId};
use betza_runtime::{Cell, Piece};

use super::mobility::{MOST_NODES, captures_at};
use super::set::{Set, cells, fits, only, set};

/// Of the ways from one cell to another, only the shortest so many count.
const MOST_WAYS: usize = 4;

/// The cells that are seen from each. On a board too large for sets, none is.
#[derive(Default)]
pub(super) struct Sight(Vec<View>);

/// What is seen from one cell, by one way to each other.
struct View {
    /// On an empty board.
    open: Set,
    /// The cells on which a piece hides others.
    screens: Set,
    /// For each of those, its place in `hidden`.
    places: [u8; Set::BITS as usize],
    hidden: Vec<Set>,
    /// What is also seen by other ways.
    more: Option<Box<View>>,
}

/// A cell that is seen, and the cells that must be empty for that.
type Line = (Cell, Set);

impl Sight {
    /// What a piece attacks from each cell, and from where it attacks each.
    pub fn of(data: &GameData, piece: Piece) -> [Sight; 2] {
        if !fits(data) {
            return Default::default();
        }
        let program = data.pieces[piece.kind.index()].moves[piece.side.index()].moved;
        let from = |origin| lines(data, origin, data.graph.entries(program, origin));
        let out = Vec::from_iter((0..data.cells.len() as u16).map(Cell).map(from));
        let mut back = vec![Vec::new(); out.len()];
        for (origin, lines) in (0..).map(Cell).zip(&out) {
            lines.iter().for_each(|&(target, way)| back[target.index()].push((origin, way)));
        }
        [out, back].map(|all| Sight(all.into_iter().map(View::new).collect()))
    }

    /// What is seen from a cell of an empty board.
    pub fn open(&self, cell: Cell) -> Set {
        self.0.get(cell.index()).map_or(0, |view| view.open)
    }

    /// What is seen from a cell when some are taken.
    pub fn among(&self, cell: Cell, taken: Set) -> Set {
        let seen = |view: &View| {
            cells(view.screens & taken).fold(view.open, |seen, screen| seen & !view.behind(screen))
        };
        self.views(cell).fold(0, |all, view| all | seen(view))
    }

    /// The taken cells that alone block a way from one cell to another.
    pub fn screens(&self, cell: Cell, target: Cell, taken: Set) -> Set {
        let blockers = |view: &View| {
            set(cells(view.screens & taken).filter(|&it| view.behind(it) & only(target) != 0))
        };
        self.views(cell).map(blockers).filter(|it| it.is_power_of_two()).fold(0, |all, it| all | it)
    }

    fn views(&self, cell: Cell) -> impl Iterator<Item = &View> {
        std::iter::successors(self.0.get(cell.index()), |view| view.more.as_deref())
    }
}

impl View {
    fn new(lines: Vec<Line>) -> View {
        let mut open = 0;
        let is_first = |line: &Line| {
            let before = open;
            open |= only(line.0);
            open != before
        };
        let (lines, others): (Vec<_>, Vec<_>) = lines.into_iter().partition(is_first);
        let screens = lines.iter().fold(0, |all, line| all | line.1);
        let mut places = [0; Set::BITS as usize];
        cells(screens).zip(0..).for_each(|(screen, place)| places[screen.index()] = place);
        let behind =
            |screen| set(lines.iter().filter(|it| it.1 & only(screen) != 0).map(|it| it.0));
        let more = (!others.is_empty()).then(|| Box::new(View::new(others)));
        View { open, screens, places, hidden: cells(screens).map(behind).collect(), more }
    }

    fn behind(&self, screen: Cell) -> Set {
        self.hidden[usize::from(self.places[screen.index()])]
    }
}

/// The captures from a cell, the shortest first.
fn lines(data: &GameData, origin: Cell, entries: &[NodeId]) -> Vec<Line> {
    let mut open = Vec::from_iter(entries.iter().map(|&id| (id, 0)));
    let (mut found, mut next) = (Vec::<Line>::new(), 0);
    while let Some(&(id, way)) = open.get(next) {
        next += 1;
        let node = data.graph.node(id);
        let is_home = node.cell == origin;
        let known = || found.iter().filter(|it| it.0 == node.cell);
        let is_new = || known().all(|it| it.1 & !way != 0) && known().count() < MOST_WAYS;
        if captures_at(node) && !is_home && is_new() {
            found.push((node.cell, way));
        }
        let needs = if is_home { Contents::ORIGIN } else { Contents::EMPTY };
        if node.go.meets(needs) && open.len() < MOST_NODES {
            let is_free =
                is_home || node.go.meets(Contents::FRIEND) && node.go.meets(Contents::FOE);
            let way = if is_free { way } else { way | only(node.cell) };
            open.extend(data.graph.run(node.next).iter().map(|&later| (later, way)));
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use betza_runtime::{PackedList, Position};

    use super::*;

    /// Compares the sketch with the runtime, for each piece and each foe. Gives the attacks.
    fn compare(played: &Position, sights: &[Vec<[Sight; 2]>]) -> usize {
        let (men, mut position) = (played.setup().pieces, played.clone());
        // En passant is a rule, of which the sketch knows nothing.
        position.set_pieces(men.iter().copied(), played.turn());
        let (taken, mut attacks) = (set(men.iter().map(|it| it.0)), 0);
        for &(cell, piece) in &men {
            let [out, back] = &sights[piece.side.index()][piece.kind.index()];
            for &(target, _) in men.iter().filter(|it| it.1.side != piece.side) {
                let sees = |taken| out.among(cell, taken) & only(target) != 0;
                let is_attacked = position.attackers(target, piece.side).contains(cell);
                assert_eq!(sees(taken), is_attacked, "{cell:?} to {target:?} in {position:?}");
                assert_eq!(back.among(target, taken) & only(cell) != 0, is_attacked);
                let screens = set(cells(taken).filter(|&it| sees(taken & !only(it))));
                assert!(is_attacked || out.screens(cell, target, taken) == screens);
                attacks += usize::from(is_attacked);
            }
        }
        attacks
    }

    #[test]
    fn it_has_the_attacks_of_leapers_and_of_straight_bent_and_wrapping_riders() {
        for name in ["capablanca", "shogi", "glinski", "cylinder", "circular", "confusion-1b"] {
            let game = betza::Source::built_in(name).compile().unwrap();
            let of = |side| game.piece_types().map(move |kind| Piece { side, kind });
            let sights = |side| of(side).map(|piece| Sight::of(game.data(), piece)).collect();
            let sights = Vec::from_iter(game.sides().map(sights));
            let (mut position, mut moves, mut attacks) = (game.start(), PackedList::new(), 0);
            for ply in 0..80 {
                attacks += compare(&position, &sights);
                position.packed_moves(&mut moves).unwrap();
                let Some(index) = (7919 * ply + 5usize).checked_rem(moves.len()) else { break };
                position.play_packed(moves[index]);
            }
            assert!(attacks > 50, "{name}: {attacks}");
        }
    }
}
