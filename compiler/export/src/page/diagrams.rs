//! A page's pictures, as inline SVG.

use std::cell::Cell as Counter;

use betza_analysis::draw::{self, Figure, Picture, Role, Tile};
use betza_compiler::definition::Definition;
use betza_dsl::{Diagnostic, Diagnostics, Severity};
use betza_runtime::data::{GameData, Setup};
use betza_runtime::{Cell, Piece, PieceType, Side};

/// The pixels of a cell in the set-up and in a diagram of moves, where there is room.
const LARGE: f64 = 50.0;
const SMALL: f64 = 28.0;

pub(super) struct Diagrams<'a> {
    game: &'a Definition,
    setup: Picture,
    /// Each type's moves, unless they took too long to find.
    moves: Vec<Option<Picture>>,
    /// How many pictures have been written.
    written: Counter<usize>,
}

impl<'a> Diagrams<'a> {
    pub fn new(
        game: &'a Definition,
        data: &GameData,
        diagnostics: &mut Diagnostics,
    ) -> Diagrams<'a> {
        let sketch = |kind| {
            let warn =
                |limit| diagnostics.push(Diagnostic { severity: Severity::Warning, ..limit });
            let picture = betza_analysis::sketch_in(game, kind).map_err(warn).ok()?;
            (!picture.marks.is_empty()).then_some(picture)
        };
        let moves = game.piece_types().map(sketch).collect();
        Diagrams { game, setup: draw::position(game, &data.start), moves, written: Counter::new(0) }
    }

    pub fn leave_out_moves(&mut self) {
        self.moves.fill(None);
    }

    pub fn setup(&self) -> String {
        self.sized(&self.setup, "The set-up", LARGE)
    }

    /// `name` is the type's.
    pub fn moves(&self, kind: PieceType, name: &str) -> String {
        let picture = self.moves[kind.index()].as_ref();
        picture.map(|it| self.sized(it, &format!("{name}: its moves"), SMALL)).unwrap_or_default()
    }

    /// A type's figure, in the colour of the first side that starts with it.
    pub fn figure(&self, kind: PieceType) -> String {
        let listed = self.setup.figures.iter().filter(|it| it.kind == Some(kind));
        let figure = listed.min_by_key(|it| it.side.0).cloned().unwrap_or_else(|| {
            let pieces = vec![(Cell(0), Piece { side: Side::WHITE, kind })];
            draw::position(self.game, &Setup { pieces, ..Setup::default() }).figures.remove(0)
        });
        let (cell, artwork) = (figure.cell, self.setup.artwork.clone());
        self.icon(cell, Picture { figures: vec![figure], artwork, ..Picture::default() })
    }

    /// Each sign of the diagrams of moves, with what it means.
    pub fn key(&self) -> Vec<(String, String)> {
        let (mut signs, mut roles) =
            (Vec::<(String, String)>::new(), Vec::<(String, String)>::new());
        for picture in self.moves.iter().flatten() {
            for sign in picture.signs() {
                if signs.iter().all(|known| known.1 != sign.caption) {
                    let marks = picture.marks.clone();
                    signs.push((
                        self.icon(sign.cell, Picture { marks, ..Picture::default() }),
                        sign.caption,
                    ));
                }
            }
            for figure in picture.figures.iter().filter(|it| picture.tile(it.cell).is_some()) {
                if let Some(words) =
                    role(figure).filter(|words| roles.iter().all(|it| it.1 != *words))
                {
                    let alone = Picture { figures: vec![figure.clone()], ..Picture::default() };
                    roles.push((self.icon(figure.cell, alone), words.to_owned()));
                }
            }
        }
        betza_dsl::Order::order_by_key(&mut signs[..], |it| std::cmp::Reverse(it.1.clone()));
        [signs, roles].concat()
    }

    /// What a picture has on one cell.
    fn icon(&self, cell: Cell, picture: Picture) -> String {
        let corners = vec![(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)];
        let (name, centre) = (String::new(), (0.5, 0.5));
        let tiles = vec![Tile { cell, name, corners, centre, spot: (0, 0), shade: 2, level: 0 }];
        let svg = self.svg(Picture { size: (1.0, 1.0), tiles, ..picture });
        format!("<span class=\"icon\" aria-hidden=\"true\">{svg}</span>")
    }

    fn sized(&self, picture: &Picture, title: &str, cell: f64) -> String {
        let width = ((picture.size.0 + 0.6) * cell).round();
        let svg = self.svg(Picture { title: title.to_owned(), ..picture.clone() });
        format!("<figure style=\"width:{width}px\">{svg}</figure>\n")
    }

    /// A document may use an ID only once, so each picture has its own.
    fn svg(&self, picture: Picture) -> String {
        let number = self.written.replace(self.written.get() + 1);
        let svg = picture.without_caption().to_svg().replace("<title></title>\n", "");
        let svg = svg.replace("<g id=\"", &format!("<g id=\"p{number}"));
        svg.replace("<use href=\"#", &format!("<use href=\"#p{number}")).trim_end().to_owned()
    }
}

fn role(figure: &Figure) -> Option<&'static str> {
    match figure.role {
        Role::Friend => Some("a friendly piece"),
        Role::Foe => Some("an enemy piece"),
        Role::Royal => Some("the enemy’s royal piece"),
        Role::Passed => Some("an enemy piece has just passed"),
        Role::Mover | Role::Piece | Role::Neutral => None,
    }
}
