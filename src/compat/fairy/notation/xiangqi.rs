//! WXF notation, which tells a piece by its file and a move by its direction.

use betza_runtime::{Cell, MoveList, Piece, PieceType};

use super::writer::Writer;

impl Writer<'_> {
    /// The piece's file, or whether it is the front one; its direction; and how far, or to which file.
    pub fn xiangqi_way(&self) -> String {
        let grid = &self.board.variant.grid;
        let (from, to) = (grid.place(self.from), grid.place(self.to));
        let others = Vec::from_iter(self.on_file(from.0).filter(|&cell| cell != self.from));
        let start = match others[..] {
            [other] if !self.has_two_tandems() && self.could_follow(other) => self.rank(self.from),
            _ => self.file(self.from),
        };
        let direction = match self.height(self.to).cmp(&self.height(self.from)) {
            std::cmp::Ordering::Less => '-',
            std::cmp::Ordering::Equal => '=',
            std::cmp::Ordering::Greater => '+',
        };
        let end =
            if from.0 == to.0 { from.1.abs_diff(to.1).to_string() } else { self.file(self.to) };
        format!("{start}{direction}{end}")
    }

    /// Whether the same step would leave the like piece on a cell within its part of the board.
    fn could_follow(&self, other: Cell) -> bool {
        let (variant, position) = (&self.board.variant, &self.board.sheet.position);
        let [from, to, start] = [self.from, self.to, other].map(|cell| variant.grid.place(cell));
        let place = (start.1 + to.1).checked_sub(from.1).map(|rank| (to.0, rank));
        let Some((place, end)) =
            place.and_then(|it| Some((it, variant.grid.cell(&variant.game, it)?)))
        else {
            return false;
        };
        let (side, rules) = (position.turn(), &variant.game.data().rules);
        if let Some(profile) = variant.profile() {
            let is_wall = position.piece_at(end).is_some_and(|it| rules.is_neutral(it.kind));
            return !is_wall && profile.admits(self.kind, side.index(), place);
        }
        let (mut alone, mut moves) = (variant.game.start(), MoveList::new());
        alone.set_pieces([(other, Piece { side, kind: self.kind })], side);
        alone.piece_moves(other, &mut moves).is_ok() && moves.iter().any(|it| it.to() == Some(end))
    }

    /// Whether the piece goes by its place among its like on a file, counted from the front.
    pub fn is_in_tandem(&self) -> bool {
        let file = self.board.variant.grid.place(self.from).0;
        !self.facts.is_drop && self.on_file(file).count() >= 3 - usize::from(self.has_two_tandems())
    }

    fn has_two_tandems(&self) -> bool {
        (0..self.board.variant.grid.files).filter(|&file| self.on_file(file).count() > 1).count()
            > 1
    }

    /// The mover and its like, on a file.
    fn on_file(&self, file: usize) -> impl Iterator<Item = Cell> {
        self.kin(self.kind, file)
    }

    fn kin(&self, kind: PieceType, file: usize) -> impl Iterator<Item = Cell> {
        let (position, grid) = (&self.board.sheet.position, &self.board.variant.grid);
        position.side_cells(position.turn()).filter(move |&cell| {
            grid.place(cell).0 == file
                && position.piece_at(cell).is_some_and(|it| self.slot(it.kind) == self.slot(kind))
        })
    }

    /// The side's pieces in front of a cell that are like the one on it.
    pub fn ahead(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let kind = self.board.sheet.position.piece_at(cell).map_or(self.kind, |piece| piece.kind);
        let kin = self.kin(kind, self.board.variant.grid.place(cell).0);
        kin.filter(move |&other| self.height(other) > self.height(cell))
    }

    /// A cell's rank from the mover's edge.
    pub fn height(&self, cell: Cell) -> usize {
        let grid = &self.board.variant.grid;
        if self.is_white() { grid.place(cell).1 } else { grid.ranks - 1 - grid.place(cell).1 }
    }
}
