//! What an ending comes to.

use std::fmt;

use betza_analysis::endgame as inner;
use betza_lab::endgame::{self as lab, Figures, Material, Net, Refusal, Workers};
use betza_runtime::data::{Moment, Verdict};
use betza_runtime::{MoveNotation, Position, Side};
use serde::Serialize;

use crate::definition::Definition;
use crate::picture::Picture;

/// The result of [`Endgame::solve`](super::Endgame::solve). No symmetry is taken out of the counts,
/// and like men that change places make no new position. Any win by the game's rules counts as mate.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Solution {
    /// The men by their IDs, the attacker's first.
    pub material: String,
    /// The name of the side that tries to mate.
    pub attacker: String,
    /// What the ending comes to in general.
    pub mate: Mate,
    /// The legal positions with the attacker to move.
    pub positions: u64,
    /// Those in which it can force mate.
    pub wins: u64,
    /// The longest such mate, in the attacker's moves.
    pub longest: usize,
    /// The legal positions with the defender to move.
    pub defences: u64,
    /// Those in which it cannot escape mate.
    pub losses: u64,
    /// Those in which it is mated.
    pub mates: u64,
    /// The names of the wins and losses that players could claim, which are not counted.
    pub unclaimed: Vec<String>,
    /// A position with the longest mate.
    pub deepest: Option<BestPlay>,
    /// The position that was given.
    pub given: Option<BestPlay>,
}

/// What an ending comes to in general.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Mate {
    /// The defender cannot escape from a quarter or more of the positions in which it is to move.
    Forced,
    /// It takes the defender's mistake, or a lucky start.
    NeedsHelp,
    /// No play leads to it.
    Impossible,
}

/// A position, and what best play makes of it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BestPlay {
    /// The position.
    pub fen: String,
    /// The name of the side that can force mate, if one can.
    pub winner: Option<String>,
    /// How many moves the winner needs.
    pub moves: Option<usize>,
    /// The moves of both sides, up to the mate.
    pub line: Vec<String>,
    /// Whether the first side is to move.
    #[serde(skip)]
    is_first_to_move: bool,
    /// The position, drawn.
    #[serde(skip)]
    pub picture: Picture,
}

/// The result of [`Definition::mating`]. It prints as a phrase.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Mating {
    /// What the ending comes to in general.
    pub mate: Mate,
    /// The legal positions with the attacker to move.
    pub positions: u64,
    /// Those in which it can force mate.
    pub wins: u64,
    /// The longest such mate, in the attacker's moves.
    pub longest: usize,
}

impl Solution {
    pub(super) fn new(
        definition: &Definition,
        material: &Material,
        net: &Net,
        given: Option<&Position>,
        workers: &Workers,
    ) -> Result<Solution, Refusal> {
        let (game, attacker) = (&definition.game, material.attacker);
        let solved = lab::Solution::new(net, attacker, workers);
        let play = |solved: &lab::Solution, winner, position: &Position| {
            BestPlay::new(definition, solved, winner, position)
        };
        let deepest = solved.longest().map(|it| play(&solved, attacker, &it)).transpose()?;
        let mut answer = given.map(|it| play(&solved, attacker, it)).transpose()?;
        let figures = solved.figures();
        // Two solutions at once would pass the memory that was planned.
        drop(solved);
        if let Some(given) = given.filter(|_| answer.as_ref().is_some_and(|it| it.winner.is_none()))
        {
            let defender = Side(1 - attacker.0);
            answer = Some(play(&lab::Solution::new(net, defender, workers), defender, given)?);
        }
        let claims = game.rules.ends(Moment::Claim).filter(|end| end.verdict != Verdict::Draw);
        let mut unclaimed = Vec::from_iter(claims.map(|end| end.reason.clone()));
        unclaimed.sort_unstable();
        unclaimed.dedup();
        let Figures { positions, wins, longest, defences, losses, mates } = figures;
        Ok(Solution {
            material: inner::write_material(game, &material.men, attacker),
            attacker: game.sides[attacker.index()].name.clone(),
            mate: Mate::new(inner::Mate::of(net, attacker, &figures, workers)),
            positions,
            wins,
            longest,
            defences,
            losses,
            mates,
            unclaimed,
            deepest,
            given: answer,
        })
    }

    /// Each figure as a heading and a phrase, for people.
    pub fn table(&self) -> Vec<(&'static str, String)> {
        let of =
            |part, whole| format!("{part} of {whole} positions ({})", inner::share(part, whole));
        let mut table = vec![
            ("Wins", format!("{} with {} to move", of(self.wins, self.positions), self.attacker)),
            ("", format!("{} with the defender to move", of(self.losses, self.defences))),
            (
                "Mates",
                format!("{} in which the defender is mated", counted(self.mates, "position")),
            ),
        ];
        table.extend((self.wins > 0).then(|| ("Longest", counted(self.longest as u64, "move"))));
        if !self.unclaimed.is_empty() {
            table.push(("Left out", format!("claims by {}", self.unclaimed.join(", "))));
        }
        table
    }
}

impl Mate {
    fn new(mate: inner::Mate) -> Mate {
        match mate {
            inner::Mate::Forced => Mate::Forced,
            inner::Mate::NeedsHelp => Mate::NeedsHelp,
            inner::Mate::Impossible => Mate::Impossible,
        }
    }
}

impl BestPlay {
    fn new(
        definition: &Definition,
        solved: &lab::Solution,
        winner: Side,
        position: &Position,
    ) -> Result<BestPlay, Refusal> {
        let text = |(mut before, played): (Position, _)| {
            before.move_text(&played, MoveNotation::Own).expect("the position has listed this move")
        };
        let moves = solved.depth(position);
        Ok(BestPlay {
            fen: position.fen(),
            winner: moves.map(|_| position.game().side_name(winner).to_owned()),
            moves,
            line: solved.line(position)?.into_iter().map(text).collect(),
            is_first_to_move: position.turn() == Side::WHITE,
            picture: definition.draw_position(position),
        })
    }

    /// The line, cut at its move numbers: `1... h8-g8` and `2. a1-a8`.
    pub fn turns(&self) -> Vec<String> {
        let (first, rest) =
            self.line.split_at(self.line.len().min((!self.is_first_to_move).into()));
        let pairs = rest.chunks(2).zip(1 + first.len()..);
        let pairs = pairs.map(|(pair, number)| format!("{number}. {}", pair.join(" ")));
        first.iter().map(|text| format!("1... {text}")).chain(pairs).collect()
    }
}

impl Mating {
    pub(super) fn new(mate: inner::Mate, figures: &Figures) -> Mating {
        let Figures { positions, wins, longest, .. } = *figures;
        Mating { mate: Mate::new(mate), positions, wins, longest }
    }
}

impl fmt::Display for Mating {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let share = inner::share(self.wins, self.positions);
        let within = counted(self.longest as u64, "move");
        formatter.write_str(&match self.mate {
            Mate::Forced if self.wins == self.positions => {
                format!("forced with its king, within {within}")
            }
            Mate::Forced => {
                format!("forced with its king in {share} of positions, within {within}")
            }
            Mate::NeedsHelp => {
                format!("with its king, only with help: {share} of positions are wins")
            }
            Mate::Impossible => "impossible with its king alone".to_owned(),
        })
    }
}

fn counted(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
