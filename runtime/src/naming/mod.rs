//! Moves as text: our own form, UCI and SAN.

mod facts;
mod listing;
mod loose;
mod own;
mod quick;
mod san;
mod style;
mod uci;

use alloc::{collections::BTreeMap, string::String, vec::Vec};

use self::facts::Context;
pub use self::facts::{Change, Facts};
pub use self::listing::UciList;
pub(crate) use self::style::Style;
pub use self::style::usual_labels;
use crate::state::Wanted;
use crate::{LimitError, Move, MoveError, PieceType, Position, typography};

/// A way to write moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MoveNotation {
    /// `e2-e4`, `e7-e8=Q`: the form that fits every game.
    #[default]
    Own,
    /// `e2e4`, `e7e8q`, as Fairy-Stockfish writes them.
    Uci,
    /// `e4`, `e8=Q+`, as Fairy-Stockfish writes them.
    San,
}

/// Some legal moves, and all that is needed to write and read them.
struct Sheet<'a> {
    position: &'a Position,
    /// The moves with their own texts.
    named: Vec<(String, Move)>,
    /// The castlings that end where the piece could also go by itself.
    doubtful: Vec<Move>,
}

impl Position {
    /// The legal moves with their texts in a notation. Two SAN texts are alike only where
    /// Fairy-Stockfish's are: for drops of types with one letter, and for moves that gate.
    ///
    /// ```
    /// # use betza_runtime::MoveNotation;
    /// # let chess = betza::Source::built_in("chess").compile()?;
    /// let moves = chess.start().written_moves(MoveNotation::San)?;
    /// assert!(moves.iter().any(|(text, _)| text == "Nf3"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the moves pass a limit.
    pub fn written_moves(
        &mut self,
        notation: MoveNotation,
    ) -> Result<Vec<(String, Move)>, LimitError> {
        let mut written = self.sheet(|_| true)?.write(notation);
        for (text, legal) in written.iter_mut().filter(|_| notation == MoveNotation::San) {
            *text += self.check_mark(legal)?;
        }
        Ok(written)
    }

    /// A legal move's text in a notation.
    ///
    /// ```
    /// # use betza_runtime::MoveNotation;
    /// # let chess = betza::Source::built_in("chess").compile()?;
    /// let mut position = chess.position("7k/P7/6K1/8/8/8/8/8 w")?;
    /// let mate = position.parse_move("a7a8r")?;
    /// assert_eq!(position.move_text(&mate, MoveNotation::San)?, "a8=R#");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the move is not legal here, or the moves pass a limit.
    pub fn move_text(&mut self, legal: &Move, notation: MoveNotation) -> Result<String, MoveError> {
        let game = self.game.clone();
        let name = |it: &Move| game.cell_name(it.to);
        // Only moves whose last cells read alike can have one text.
        let wanted = if hides_its_cell(&game, legal) { "" } else { name(legal) };
        let sheet = self.sheet(|it| {
            name(it).ends_with(wanted) || wanted.ends_with(name(it)) || hides_its_cell(&game, it)
        });
        let mut written = sheet.map_err(MoveError::Limit)?.write(notation).into_iter();
        let (mut text, _) = written.find(|(_, it)| it == legal).ok_or(MoveError::Illegal)?;
        if notation == MoveNotation::San {
            text += self.check_mark(legal).map_err(MoveError::Limit)?;
        }
        Ok(text)
    }

    /// What is written of a legal move, for a notation that is not the runtime's.
    #[doc(hidden)]
    pub fn move_facts(&self, legal: &Move) -> Facts {
        let context = Context::of(self);
        let facts = context.facts(legal);
        Facts { wall: context.written_wall(&facts), ..facts }
    }

    /// What SAN calls a type that moves, and one that a piece becomes.
    #[doc(hidden)]
    pub fn san_letters(&self, kind: PieceType) -> (&str, &str) {
        (self.game.style.label(kind), self.game.style.letter(self.game.data(), kind))
    }

    pub(crate) fn read_move(&mut self, text: &str) -> Result<Move, MoveError> {
        self.read_quickly(text).map_or_else(|| self.read_fully(text), Ok)
    }

    #[inline(never)]
    fn read_fully(&mut self, text: &str) -> Result<Move, MoveError> {
        let text: String = text.trim().chars().filter_map(typography::typed).collect();
        let (game, lower) = (self.game.clone(), text.to_ascii_lowercase());
        let is_named = |it: &Move| lower.contains(&game.cell_name(it.to).to_ascii_lowercase());
        let sheet = self.sheet(|it| is_named(it) || hides_its_cell(&game, it));
        let sheet = sheet.map_err(MoveError::Limit)?;
        // An ID may end in `!`, and a cell's name may be a number.
        let unnumbered = without_number(&text);
        let mut texts = alloc::vec![&*text, unnumbered, unnumbered.trim_end_matches(['!', '?'])];
        texts.dedup();
        for text in &texts {
            match sheet.read(text) {
                Err(MoveError::Illegal) => {}
                found => return found,
            }
        }
        match texts.iter().any(|text| loose::is_move(&sheet.context(), text, true)) {
            true => Err(MoveError::Illegal),
            false => Err(MoveError::NotAMove),
        }
    }

    pub(crate) fn name_moves(
        &mut self,
        keep: impl Fn(&Move) -> bool,
    ) -> Result<Vec<(String, Move)>, LimitError> {
        self.engine.list(Wanted::All, &mut self.spare_list)?;
        Ok(own::name_all(self.game.data(), self.spare_list.iter().filter(keep).collect()))
    }

    fn sheet(&mut self, keep: impl Fn(&Move) -> bool) -> Result<Sheet<'_>, LimitError> {
        let (named, mut doubtful) = (self.name_moves(keep)?, Vec::new());
        for (_, legal) in &named {
            doubtful.extend(self.is_doubtful(legal)?.then_some(*legal));
        }
        Ok(Sheet { position: self, named, doubtful })
    }

    /// Whether a move is a castling that ends where the piece could also go by itself.
    fn is_doubtful(&mut self, legal: &Move) -> Result<bool, LimitError> {
        if !legal.is_castling() {
            return Ok(false);
        }
        self.engine.piece_moves(legal.from, &mut self.spare_steps)?;
        Ok(self.spare_steps.filled().iter().any(|step| step.to() == Some(legal.to)))
    }

    /// `+` if a move leaves a foe's royal attacked, and `#` if the game is then over.
    fn check_mark(&mut self, legal: &Move) -> Result<&'static str, LimitError> {
        let (game, mover) = (self.game.clone(), self.turn());
        let data = game.data();
        self.play(legal);
        let team = data.rules.team(mover);
        let moved = legal.to().filter(|_| !legal.is_castling());
        let moved =
            moved.and_then(|to| Some((to, self.piece_at(to).filter(|it| it.side == mover)?)));
        let checks = game.sides().filter(|side| team >> side.0 & 1 == 0).any(|foe| {
            let mut royals = self.royals(foe);
            let are_spare = data.sides[foe.index()].spare_royals && royals.len() > 1;
            !are_spare
                && royals.any(|cell| {
                    let pair = moved.zip(self.piece_at(cell).map(|royal| (cell, royal)));
                    self.is_attacked(cell, mover)
                        || pair
                            .is_some_and(|(moved, royal)| san::seems_to_check(data, moved, royal))
                })
        });
        let mark = match checks {
            true => self.count_moves().map(|replies| if replies == 0 { "#" } else { "+" }),
            false => Ok(""),
        };
        self.undo();
        mark
    }
}

impl Sheet<'_> {
    fn context(&self) -> Context<'_> {
        Context::of(self.position)
    }

    fn facts(&self) -> Vec<Facts> {
        let context = self.context();
        self.named.iter().map(|(_, it)| context.facts(it)).collect()
    }

    /// The texts with no marks of check. Where Fairy-Stockfish has no way to tell moves apart, they
    /// take the further parts of our own form, or the whole of it.
    fn write(&self, notation: MoveNotation) -> Vec<(String, Move)> {
        let (context, facts) = (self.context(), self.facts());
        let uci = |it: &Facts| {
            let mut text = String::new();
            _ = uci::write(&mut text, &context, it, self.doubtful.contains(&it.of));
            text
        };
        let mut texts = match notation {
            MoveNotation::Own => return self.named.clone(),
            MoveNotation::Uci => facts.iter().map(uci).collect(),
            MoveNotation::San => san::write_all(&context, &facts),
        };
        for (text, it) in texts.iter_mut().zip(&facts) {
            let elsewhere = it.of.promotion_elsewhere();
            text.extend(elsewhere.map(|(cell, kind)| {
                alloc::format!(",{}={}", context.name(cell), context.id(kind))
            }));
        }
        let stays_alike = |group: &[usize]| {
            let apart = |at: usize| match facts[at].is_drop {
                true => Some((None, facts[at].mover)),
                false => facts[at].gated.map(|(cell, _)| (Some(cell), None)),
            };
            let ways = BTreeMap::from_iter(group.iter().filter_map(|&at| Some((apart(at)?, ()))));
            notation == MoveNotation::San && ways.len() == group.len()
        };
        for at in ties(&texts).into_iter().filter(|group| !stays_alike(group)).flatten() {
            let victims = facts[at].of.victims().iter();
            texts[at].extend(victims.flat_map(|&cell| [",x", context.name(cell)]));
        }
        for at in ties(&texts).into_iter().filter(|group| !stays_alike(group)).flatten() {
            texts[at].clone_from(&self.named[at].0);
        }
        texts.into_iter().zip(facts.iter().map(|it| it.of)).collect()
    }

    /// Tries our own form, then UCI, SAN and looser forms. The first that fits any move decides.
    fn read(&self, text: &str) -> Result<Move, MoveError> {
        let decide = |fits: &dyn Fn(usize) -> bool| {
            let found = self.named.iter().enumerate().filter(|&(at, _)| fits(at));
            match &Vec::from_iter(found.map(|(_, it)| it))[..] {
                [] => None,
                [(_, only)] => Some(Ok(*only)),
                many => {
                    Some(Err(MoveError::Ambiguous(many.iter().map(|it| it.0.clone()).collect())))
                }
            }
        };
        match own::find(self.position.game.data(), &self.named, text) {
            Err(MoveError::Illegal) => {}
            found => return found,
        }
        let uci = self.write(MoveNotation::Uci);
        if let Some(found) = decide(&|at| uci[at].0 == text) {
            return found;
        }
        let (context, facts, san) = (self.context(), self.facts(), self.write(MoveNotation::San));
        let unmarked = text.trim_end_matches(['+', '#']);
        // `Bxc3` is a bishop's move even if it is illegal, and `bxc3` a pawn's. So letter case is
        // passed over only in a text that means nothing as it stands.
        let any_case = || !loose::is_move(&context, text, false);
        (decide(&|at| san[at].0 == unmarked))
            .or_else(|| decide(&|at| loose::fits(&context, &facts[at], text, false)))
            .or_else(|| {
                any_case().then_some(())?;
                decide(&|at| uci[at].0.eq_ignore_ascii_case(text))
                    .or_else(|| decide(&|at| loose::fits(&context, &facts[at], text, true)))
            })
            .unwrap_or(Err(MoveError::Illegal))
    }
}

/// Whether a move may be written without its last cell.
fn hides_its_cell(game: &crate::Game, legal: &Move) -> bool {
    let is_wall = legal.dropped().is_some_and(|kind| game.data().rules.is_neutral(kind));
    legal.is_pass() || legal.is_castling() || is_wall
}

/// The indexes of each set of equal texts.
fn ties(texts: &[String]) -> Vec<Vec<usize>> {
    let mut groups: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    texts.iter().enumerate().for_each(|(at, text)| groups.entry(text).or_default().push(at));
    groups.into_values().filter(|group| group.len() > 1).collect()
}

/// A text without the `12.` or `12...` before it.
fn without_number(text: &str) -> &str {
    let rest = text.trim_start_matches(|it: char| it.is_ascii_digit());
    let undotted = rest.trim_start_matches(['.', '…', ' ']);
    if rest.starts_with(['.', '…']) { undotted } else { text }
}
