//! Exact analysis of an ending of a game of two sides.

mod solution;

use std::num::NonZeroUsize;

use betza_analysis::endgame as inner;
use betza_dsl::{Diagnostic, Recourse, Span};
use betza_lab::endgame::{self as lab, MEN, Material, Net, Refusal, Tables, Workers};
use betza_runtime::data::Captured;
use betza_runtime::{Game, Piece, PieceType, Position, Side};

pub use self::solution::{BestPlay, Mate, Mating, Solution};
use crate::answer::{Answer, Error};
use crate::definition::Definition;
use crate::finding::Texts;
use crate::play::Line;

/// An ending, and how to solve it. All its men have moved, no clock runs, and nothing is claimed.
/// With the feature `threads` the work is shared between cores.
///
/// ```
/// use betza::endgame::{Endgame, Mate};
///
/// let chess = betza::Source::built_in("chess").load().into_result()?;
/// let solution = Endgame::new(&chess, "K R v K").solve().into_result()?;
/// assert_eq!((solution.mate, solution.wins, solution.longest), (Mate::Forced, 175_168, 16));
/// # Ok::<(), betza::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Endgame {
    /// A position of the ending to answer for. It keeps its rights to castle, to make first moves
    /// and to capture en passant.
    pub position: Option<Line>,
    /// The most threads to use. By default there is one for each core.
    pub threads: Option<NonZeroUsize>,
    /// An ending that would need more bytes than this is refused. The default is 4 GiB.
    pub memory: u64,
    definition: Definition,
    material: Option<String>,
}

/// How far the solving is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// The moves of some parts of the ending have been listed.
    #[non_exhaustive]
    Listed {
        /// How many.
        done: usize,
        /// Of how many.
        parts: usize,
    },
    /// All mates within so many moves have been found.
    Mates(usize),
}

impl Endgame {
    /// The ending with some material: the attacker's IDs or names, `v`, and the defender's. The
    /// attacker is the first side, unless a position is given that has the colours reversed.
    pub fn new(game: &Definition, material: &str) -> Endgame {
        Endgame {
            material: Some(material.to_owned()),
            position: None,
            ..Endgame::at(game, Line::default())
        }
    }

    /// The ending that a position is of. The attacker is the side with more men, or else the first.
    pub fn at(game: &Definition, position: Line) -> Endgame {
        let (definition, position) = (game.clone(), Some(position));
        Endgame { position, threads: None, memory: 4 << 30, definition, material: None }
    }

    /// Solves it, and each ending that its captures and promotions lead to.
    pub fn solve(&self) -> Answer<Solution> {
        self.solve_with_progress(&|_| {})
    }

    /// As [`Endgame::solve`]. The threads that do the work tell `progress` of it.
    pub fn solve_with_progress(&self, progress: &(dyn Fn(Progress) + Sync)) -> Answer<Solution> {
        let tell = |step| {
            progress(match step {
                lab::Progress::Listed(done, parts) => Progress::Listed { done, parts },
                lab::Progress::Mates(moves) => Progress::Mates(moves),
            });
        };
        let workers = Workers::new(self.threads, &tell);
        self.definition.compile().and_then(|game| match &self.position {
            Some(line) => {
                line.position(&game).and_then(|it| self.run(&game, Some(&it), &workers).into())
            }
            None => self.run(&game, None, &workers).into(),
        })
    }

    fn run(
        &self,
        game: &Game,
        given: Option<&Position>,
        workers: &Workers,
    ) -> Result<Solution, Error> {
        let material = self.material(given)?;
        let refused = |refusal| self.refused(refusal, &material);
        let tables = Tables::new(game, &material, self.memory).map_err(refused)?;
        if given.is_some_and(can_play_from_hand) {
            return Err(refused(Refusal::Rule("pieces in hand")));
        }
        if given.is_some_and(is_past_check) {
            return Err(self.fault("the side that has just moved is in check"));
        }
        let net = Net::new(tables, given, workers).map_err(refused)?;
        Solution::new(&self.definition, &material, &net, given, workers).map_err(refused)
    }

    fn material(&self, given: Option<&Position>) -> Result<Material, Error> {
        let game = &self.definition.game;
        let read = |text: &String| {
            let men = inner::read_material(game, text, Span::new(0, text.len()));
            men.map_err(|fault| Error::new(fault, &Texts::of_field("material", text)))
        };
        let listed = self.material.as_ref().map(read).transpose()?;
        let Some(given) = given else {
            let men =
                listed.ok_or_else(|| self.fault("there is neither material nor a position"))?;
            return Ok(inner::material(game, men, Side::WHITE));
        };
        let mut men = Vec::from_iter(given.setup().pieces.into_iter().map(|(_, man)| man));
        men.sort_unstable();
        let whites = men.iter().filter(|man| man.side == Side::WHITE).count();
        let stronger = Side(u8::from(2 * whites < men.len()));
        if men.is_empty() {
            return Err(self.fault("the position has no men"));
        }
        let Some(listed) = listed else { return Ok(inner::material(game, men, stronger)) };
        let seen_by = |attacker: Side| {
            let turned = |man: &Piece| Piece { side: Side(man.side.0 ^ attacker.0), ..*man };
            let mut sorted = Vec::from_iter(listed.iter().map(turned));
            let material = inner::material(game, sorted.clone(), attacker);
            sorted.sort_unstable();
            (sorted == men).then_some(material)
        };
        seen_by(Side::WHITE).or_else(|| seen_by(Side::BLACK)).ok_or_else(|| {
            let found = inner::write_material(game, &men, stronger);
            self.fault(&format!("the position is of another ending, `{found}`"))
        })
    }

    /// An error that points at the position, if there is one.
    fn fault(&self, message: &str) -> Error {
        let fault = Diagnostic::error("bad-material", message);
        match self.position.as_ref().and_then(Line::given) {
            Some((field, text)) => {
                Error::new(fault.at(Span::new(0, text.len())), &Texts::of_field(field, text))
            }
            None => Error::unplaced(fault),
        }
    }

    fn refused(&self, refusal: Refusal, material: &Material) -> Error {
        let needs_more = matches!(refusal, Refusal::Size { .. }) && material.men.len() <= MEN;
        let fault = inner::refused(refusal, material.men.len(), self.memory);
        Error::unplaced(if needs_more {
            fault.with_hint(Recourse::Memory, "allows more")
        } else {
            fault
        })
    }
}

/// Where captured pieces go to a hand and may come back, the game has been refused already.
fn can_play_from_hand(position: &Position) -> bool {
    position.game().data().rules.captured() == Captured::Vanish
        && !position.setup().hands.is_empty()
}

fn is_past_check(position: &Position) -> bool {
    let (setup, mut turned) = (position.setup(), position.clone());
    turned.set_pieces(setup.pieces, Side(1 - setup.turn.0));
    setup.out.is_empty() && turned.in_check()
}

impl Definition {
    /// What a piece and its king can do against a bare king. There is no answer if that would take
    /// more than a moment, or the game has no such ending; [`Endgame`] says why.
    ///
    /// ```
    /// use betza::{PieceType, Source, endgame::Mate};
    ///
    /// let knight = Source::piece("N", "8x8").load().into_result()?;
    /// assert_eq!(knight.mating(PieceType(0)).unwrap().mate, Mate::Impossible);
    /// # Ok::<(), betza::Error>(())
    /// ```
    pub fn mating(&self, kind: PieceType) -> Option<Mating> {
        let game = &self.game;
        let (mate, figures) = if self.notation().is_some() {
            let with_kings =
                inner::with_kings("", game.board.clone(), game.pieces[0].moves.clone());
            inner::mating(&with_kings.ok()?.0, PieceType(1))
        } else {
            inner::mating(game, kind)
        }?;
        Some(Mating::new(mate, &figures))
    }
}
