//! Matches of `betza engine` against Fairy-Max, over XBoard's protocol, with `betza` as the referee.

use std::io::{BufRead, BufReader, Lines, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use betza::{Game, MoveList, MoveNotation, Position, Source};

use crate::Options;
use crate::timing::verdict;

const TARGET: f64 = 0.6;
/// The games, with XBoard's names for them.
const GAMES: [(&str, &str); 2] = [("chess", "normal"), ("capablanca", "capablanca")];
/// The moves of a period of the clock.
const PERIOD: usize = 40;
/// Each opening has so many random plies, and is played with both colours.
const OPENING: usize = 4;
/// A longer game is drawn.
const MOST_PLIES: usize = 400;

pub fn run(betza: &Path, options: &Options) -> Result<()> {
    let (games, period) = (options.games, Duration::from_secs(options.seconds.into()));
    println!("\n`betza engine` against Fairy-Max, at {PERIOD} moves in {} s", options.seconds);
    for (name, variant) in GAMES {
        let game = Source::built_in(name).compile()?;
        let (mut results, mut spent, mut late) = ([0u32; 3], [Duration::ZERO; 2], [0u32; 2]);
        for round in 0..games {
            let ours = Player::start(Command::new(betza).arg("engine"), variant, period)?;
            let theirs = Player::start(&mut Command::new(&options.fairy_max), variant, period)?;
            let mut players = [ours, theirs];
            results[play(&game, &mut players, round)?] += 1;
            for (index, player) in players.iter().enumerate() {
                spent[index] += player.spent;
                late[index] += u32::from(player.was_late);
            }
        }
        let [wins, draws, losses] = results;
        let score = (f64::from(wins) + f64::from(draws) / 2.0) / f64::from(games);
        let ([ours, theirs], met) = (spent.map(|it| it.as_secs_f64()), verdict(score >= TARGET));
        println!("  {name:<12}+{wins} ={draws} -{losses}: {score:.3}, target {TARGET}: {met}");
        println!(
            "  {:<12}{ours:.0} s against {theirs:.0} s; late in {} and {} games",
            "", late[0], late[1]
        );
    }
    Ok(())
}

/// Plays one game, and gives 0 if the first of the players wins, 1 for a draw, and 2 if it loses.
fn play(game: &Game, players: &mut [Player; 2], round: u32) -> Result<usize> {
    let (mut position, mut dice) = (game.start(), u64::from(round / 2));
    let player = |side: betza::Side| (side.index() + round as usize) % 2;
    for ply in 0..MOST_PLIES {
        let outcome = position.outcome()?;
        if let Some(decision) = outcome.result.or(outcome.claim) {
            return Ok(decision.winners.first().map_or(1, |&winner| 2 * player(winner)));
        } else if outcome.insufficient.len() == 2 {
            break;
        }
        let mover = (ply >= OPENING).then(|| player(position.turn()));
        let text = match mover {
            Some(mover) => players[mover].think(ply / 2)?,
            None => random_move(&mut position, &mut dice)?,
        };
        let legal = position.parse_move(&text);
        position.play(&legal.with_context(|| format!("`{text}` in {}", position.fen()))?);
        for (_, other) in players.iter_mut().enumerate().filter(|it| Some(it.0) != mover) {
            other.send(&text)?;
        }
    }
    Ok(1)
}

fn random_move(position: &mut Position, dice: &mut u64) -> Result<String> {
    let mut moves = MoveList::new();
    position.legal_moves(&mut moves)?;
    *dice = dice.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    let chosen = moves.get((*dice % moves.len() as u64) as usize).context("there is no move")?;
    Ok(position.move_text(&chosen, MoveNotation::Uci)?)
}

/// An engine in force mode, and its clock. A busy machine makes both engines late, so that is
/// counted and loses no game. The time is taken off the next period.
struct Player {
    process: Child,
    lines: Lines<BufReader<ChildStdout>>,
    period: Duration,
    spent: Duration,
    was_late: bool,
}

impl Player {
    fn start(command: &mut Command, variant: &str, period: Duration) -> Result<Player> {
        let started = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = started.with_context(|| format!("{command:?} does not start"))?;
        let lines = BufReader::new(process.stdout.take().unwrap()).lines();
        let mut player = Player { process, lines, period, spent: Duration::ZERO, was_late: false };
        let level = format!("level {PERIOD} 0:{:02} 0", period.as_secs());
        player.send(&format!("xboard\nprotover 2\nmemory 16\nnew\nvariant {variant}\n{level}"))?;
        player.send("easy\nforce\nping 1")?;
        player.wait_for("pong ")?;
        Ok(player)
    }

    /// Its move, after so many of its own.
    fn think(&mut self, made: usize) -> Result<String> {
        let allowed = self.period * (1 + made / PERIOD) as u32;
        let started = Instant::now();
        self.send(&format!("time {}\ngo", allowed.saturating_sub(self.spent).as_millis() / 10))?;
        let text = self.wait_for("move ")?;
        self.spent += started.elapsed();
        self.was_late |= self.spent > allowed;
        self.send("force")?;
        Ok(text)
    }

    fn send(&mut self, lines: &str) -> Result<()> {
        Ok(self.process.stdin.as_mut().unwrap().write_all(format!("{lines}\n").as_bytes())?)
    }

    fn wait_for(&mut self, start: &str) -> Result<String> {
        for line in &mut self.lines {
            match line? {
                line if line.starts_with(start) => return Ok(line[start.len()..].to_owned()),
                line if line.starts_with("Illegal") => bail!("an engine says `{line}`"),
                _ => {}
            }
        }
        bail!("an engine ended before it said `{start}`")
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}
