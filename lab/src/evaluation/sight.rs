//! What a piece attacks among other pieces, as sets of cells. It is a sketch for judging, and far
//! quicker than asking for moves: it knows no rule, and no move that needs a piece on its way.

use betza_runtime::data::{Contents, GameData, NodeId};
use betza_runtime::{Cell, Piece};
use rustc_hash::FxHashMap;

use super::mobility::{MOST_NODES, captures_at};

/// Only a board whose sets of cells fit in this has terms for how its pieces stand together.
pub(super) type Set = u128;

pub(super) fn fits(data: &GameData) -> bool {
    data.cells.len() <= Set::BITS as usize
}

/// The set of one cell, which is empty where sets do not fit the board.
pub(crate) fn only(cell: Cell) -> Set {
    Set::checked_shl(1, cell.0.into()).unwrap_or(0)
}

pub(super) fn set(cells: impl IntoIterator<Item = Cell>) -> Set {
    cells.into_iter().fold(0, |all, cell| all | only(cell))
}

pub(super) fn cells(mut set: Set) -> impl Iterator<Item = Cell> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| Cell(set.trailing_zeros() as u16))?;
        set &= set - 1;
        Some(cell)
    })
}

pub(super) fn count(set: Set) -> i32 {
    set.count_ones() as i32
}

/// The cells that are seen from each.
#[derive(Default)]
pub(super) struct Sight(Vec<View>);

struct View {
    /// What is seen on an empty board.
    open: Set,
    /// The cells on which a piece hides others.
    screens: Set,
    /// For each of those, its place in `hidden`.
    places: [u8; Set::BITS as usize],
    hidden: Vec<Set>,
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
        let origins = (0..data.cells.len() as u16).map(Cell);
        let out =
            Vec::from_iter(origins.map(|it| lines(data, it, data.graph.entries(program, it))));
        let mut back = vec![Vec::new(); out.len()];
        for (origin, lines) in (0..).map(Cell).zip(&out) {
            lines.iter().for_each(|&(target, way)| back[target.index()].push((origin, way)));
        }
        [out, back].map(|all| Sight(all.iter().map(|lines| View::new(lines)).collect()))
    }

    /// What is seen from a cell of an empty board.
    pub fn open(&self, cell: Cell) -> Set {
        self.0.get(cell.index()).map_or(0, |view| view.open)
    }

    /// What is seen from a cell when some are taken.
    pub fn among(&self, cell: Cell, taken: Set) -> Set {
        let Some(view) = self.0.get(cell.index()) else { return 0 };
        cells(view.screens & taken).fold(view.open, |seen, screen| seen & !view.behind(screen))
    }

    /// The one taken cell that hides a cell from another, if there is just one.
    pub fn screen(&self, cell: Cell, hidden: Cell, taken: Set) -> Set {
        let Some(view) = self.0.get(cell.index()) else { return 0 };
        let hides = |&screen: &Cell| view.behind(screen) & only(hidden) != 0;
        let screens = set(cells(view.screens & taken).filter(hides));
        if screens.is_power_of_two() { screens } else { 0 }
    }
}

impl View {
    fn behind(&self, screen: Cell) -> Set {
        self.hidden[usize::from(self.places[screen.index()])]
    }

    fn new(lines: &[Line]) -> View {
        let screens = lines.iter().fold(0, |all, line| all | line.1);
        let behind = |screen: Set| {
            set(lines.iter().filter(|line| line.1 & screen == screen).map(|line| line.0))
        };
        let mut places = [0; Set::BITS as usize];
        cells(screens).zip(0..).for_each(|(screen, place)| places[screen.index()] = place);
        let hidden = cells(screens).map(|screen| behind(only(screen))).collect();
        View { open: behind(0), screens, places, hidden }
    }
}

/// The captures from a cell. Where several ways lead to one, only what they all pass blocks it.
fn lines(data: &GameData, origin: Cell, entries: &[NodeId]) -> Vec<Line> {
    let mut ways = FxHashMap::<NodeId, Set>::from_iter(entries.iter().map(|&id| (id, 0)));
    let (mut open, mut next, mut found) = (entries.to_vec(), 0, [None; Set::BITS as usize]);
    while let Some(&id) = open.get(next).filter(|_| next < MOST_NODES) {
        next += 1;
        let (node, way) = (data.graph.node(id), ways[&id]);
        let is_home = node.cell == origin;
        if captures_at(node) && !is_home {
            *found[node.cell.index()].get_or_insert(way) &= way;
        }
        if !node.go.meets(if is_home { Contents::ORIGIN } else { Contents::EMPTY }) {
            continue;
        }
        let is_free = is_home || node.go.meets(Contents::FRIEND) || node.go.meets(Contents::FOE);
        let way = if is_free { way } else { way | only(node.cell) };
        for &later in data.graph.run(node.next) {
            let known = ways.entry(later).or_insert_with(|| {
                open.push(later);
                way
            });
            *known &= way;
        }
    }
    (0..).map(Cell).zip(found).filter_map(|(cell, way)| Some((cell, way?))).collect()
}
