//! The Universal Chess Interface, with Fairy-Stockfish's way of naming games and moves.

use std::time::Duration;

use betza_runtime::{MoveNotation, PackedMove, Position, Side};

use super::clock::Allowance;
use super::link::{Inbox, quoted, split};
use super::shelf::{self, Shelf};
use super::table::{MOST_MEMORY, Table, USUAL_MEMORY, number};
use super::think::{Effect, Listener, Task, moves_in, think, written};
use super::{Found, Score};

/// The words of `go`, which end a list of moves.
const GO: [&str; 12] = [
    "searchmoves",
    "ponder",
    "infinite",
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "depth",
    "nodes",
    "mate",
    "movetime",
];

/// Obeys commands until their end, or until one asks for XBoard's protocol.
pub(super) fn serve(shelf: &Shelf, table: &mut Table, inbox: &mut Inbox<'_>) {
    while let Some(line) = inbox.next() {
        if matches!(split(&line).0, "xboard" | "protover") {
            return inbox.waiting.push_front(line);
        }
        if let Err(fault) = obey(&line, shelf, table, inbox) {
            inbox.send(&format!("info string error: {fault}"));
        }
    }
}

fn obey(line: &str, shelf: &Shelf, table: &mut Table, inbox: &mut Inbox<'_>) -> Result<(), String> {
    let (command, rest) = split(line);
    match command {
        "uci" => introduce(shelf, table, inbox),
        "isready" => {
            table.searcher();
            inbox.send("readyok");
        }
        "setoption" => set_option(rest, shelf, table)?,
        "ucinewgame" => table.restart(),
        "position" => {
            table.position = position(rest, table);
            table.position.as_ref().map_err(String::clone)?;
        }
        "go" => {
            let moves = go(rest, table, inbox).unwrap_or_else(|fault| {
                inbox.send(&format!("info string error: {fault}"));
                Vec::new()
            });
            inbox.send(&match &moves[..] {
                [] => "bestmove (none)".to_owned(),
                [best] => format!("bestmove {best}"),
                [best, reply, ..] => format!("bestmove {best} ponder {reply}"),
            });
        }
        "quit" => inbox.close(),
        "stop" | "ponderhit" | "debug" | "register" => {}
        _ => return Err(format!("there is no command `{}`", quoted(command))),
    }
    Ok(())
}

fn introduce(shelf: &Shelf, table: &Table, inbox: &mut Inbox<'_>) {
    let names = shelf.names().into_iter().flat_map(|name| shelf::spellings(&name));
    let names: String = names.map(|name| format!(" var {name}")).collect();
    let current = shelf::word(table.entry.game.name());
    inbox.send(concat!("id name betza ", env!("CARGO_PKG_VERSION")));
    inbox.send("id author the betza project");
    inbox.send(&format!(
        "option name Hash type spin default {USUAL_MEMORY} min 1 max {MOST_MEMORY}"
    ));
    inbox.send("option name Ponder type check default false");
    inbox.send("option name UCI_Chess960 type check default false");
    inbox.send(&format!("option name UCI_Variant type combo default {current}{names}"));
    inbox.send("uciok");
}

fn set_option(text: &str, shelf: &Shelf, table: &mut Table) -> Result<(), String> {
    let ("name", rest) = split(text) else { return Err("`setoption` takes `name`".to_owned()) };
    let (name, value) = rest.split_once(" value ").unwrap_or((rest, ""));
    let (value, current) = (value.trim(), table.entry.game.name());
    let wanted = match (&*name.trim().to_ascii_lowercase(), value) {
        ("hash", _) => return table.set_memory(value),
        ("uci_variant", _) => value,
        ("uci_chess960", "true") if current == shelf::USUAL => "chess960",
        ("uci_chess960", "false") if current == "chess960" && matches!(shelf, Shelf::Library) => {
            shelf::USUAL
        }
        ("uci_chess960" | "ponder", "true" | "false") => return Ok(()),
        ("uci_chess960" | "ponder", _) => return Err(format!("`{name}` is `true` or `false`")),
        _ => return Err(format!("there is no option `{}`", quoted(name))),
    };
    table.choose(shelf, wanted)
}

fn position(text: &str, table: &Table) -> Result<Position, String> {
    let words = Vec::from_iter(text.split_whitespace());
    let (start, moves) = words.split_at(words.iter().take_while(|&&it| it != "moves").count());
    let mut position = match start {
        ["startpos"] => table.start()?,
        ["fen", fields @ ..] => table.read_fen(&fields.join(" "))?,
        _ => return Err("`position` takes `startpos` or `fen FEN`, and then `moves`".to_owned()),
    };
    for (count, text) in moves.iter().enumerate().skip(1) {
        let legal = position.parse_move(text);
        position.play(&legal.map_err(|it| format!("at `{}`, move {count}: {it}", quoted(text)))?);
    }
    Ok(position)
}

/// Searches, and gives the best line.
fn go(text: &str, table: &mut Table, inbox: &mut Inbox<'_>) -> Result<Vec<String>, String> {
    let position =
        table.position.clone().map_err(|fault| format!("no position is set: {fault}"))?;
    let task = task(text, &mut position.clone())?;
    let found = think(table.searcher(), &position, task, &mut Uci, inbox)?;
    Ok(line(&position, &found.line))
}

fn task(text: &str, position: &mut Position) -> Result<Task, String> {
    let (mut task, mut words) = (Task::default(), text.split_whitespace().peekable());
    let (mut left, mut increments, mut moves) = ([None; 2], [Duration::ZERO; 2], None);
    while let Some(word) = words.next() {
        let mut value = || words.next().ok_or(format!("`{word}` takes a number"));
        // A clock that has run out may be below zero.
        let mut time = || number(value()?).map(|it: i64| Duration::from_millis(it.max(0) as u64));
        match word {
            "wtime" | "btime" => left[usize::from(word == "btime")] = Some(time()?),
            "winc" | "binc" => increments[usize::from(word == "binc")] = time()?,
            "movetime" => task.time = Some(Allowance::fixed(time()?)),
            "movestogo" => moves = Some(number(value()?)?),
            "depth" => task.limits.depth = Some(number::<u32>(value()?)?.max(1)),
            "nodes" => task.limits.nodes = Some(number(value()?)?),
            // The search's reductions may hide a mate for some plies.
            "mate" => task.limits.depth = Some(4 * u32::from(number::<u16>(value()?)?) + 2),
            "infinite" | "ponder" => task.is_open = true,
            "searchmoves" => {
                while let Some(text) = words.next_if(|word| !GO.contains(word)) {
                    let legal = position.parse_move(text);
                    let legal = legal.map_err(|fault| format!("at `{}`: {fault}", quoted(text)))?;
                    task.limits.moves.extend(position.pack(&legal));
                }
            }
            _ => return Err(format!("`go` takes no `{}`", quoted(word))),
        }
    }
    // Every side but the first has Black's clock.
    let own = usize::from(position.turn() != Side::WHITE);
    let share =
        left[own].or(left[1 - own]).map(|left| Allowance::share(left, increments[own], moves));
    task.time = task.time.into_iter().chain(share).min_by_key(|time| time.most);
    Ok(task)
}

fn line(position: &Position, line: &[PackedMove]) -> Vec<String> {
    written(position, line, |position, legal| position.move_text(legal, MoveNotation::Uci).ok())
}

struct Uci;

impl Listener for Uci {
    fn hear(&mut self, line: String, inbox: &mut Inbox<'_>) -> Effect {
        // What comes after a waiting `go` is meant for that search.
        let is_later = inbox.waiting.iter().any(|line| split(line).0 == "go");
        let effect = match split(&line).0 {
            "isready" if !is_later => {
                inbox.send("readyok");
                return Effect::GoesOn;
            }
            "stop" | "quit" => Effect::Stops,
            "ponderhit" if !is_later => Effect::StartsClock,
            _ => Effect::GoesOn,
        };
        inbox.waiting.push_back(line);
        effect
    }

    fn tell(&self, found: &Found, position: &Position, spent: Duration) -> Option<String> {
        let Found { depth, nodes, .. } = found;
        let score = match found.score {
            Score::Win(plies) => format!("mate {}", moves_in(plies, position, &found.line)),
            Score::Loss(plies) => {
                format!("mate {}", -i64::from(moves_in(plies, position, &found.line)))
            }
            Score::Lead(lead) => format!("cp {lead}"),
            _ => return None,
        };
        let (time, moves) = (spent.as_millis(), line(position, &found.line).join(" "));
        let (rate, pv) =
            (u128::from(*nodes) * 1000 / time.max(1), if moves.is_empty() { "" } else { " pv " });
        Some(format!(
            "info depth {depth} score {score} nodes {nodes} nps {rate} time {time}{pv}{moves}"
        ))
    }
}
