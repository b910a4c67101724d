//! XBoard's protocol, version 2.

mod control;
mod thinking;
mod view;

use betza_runtime::{Move, MoveError, MoveNotation, Position, Side};

use self::control::Control;
use self::thinking::Thinking;
use self::view::View;
use super::link::{Inbox, quoted, split};
use super::shelf::{self, Shelf};
use super::table::Table;
use super::think::{Task, think};
use crate::Source;
use crate::play::score;

const FEATURES: &str = "ping=1 setboard=1 playother=1 usermove=1 memory=1 analyze=1 colors=0 \
                        draw=0 sigint=0 sigterm=0 nps=0";
/// Commands that ask nothing of this engine.
const IDLE: [&str; 18] = [
    "xboard", "accepted", "rejected", "random", "hard", "easy", "computer", "name", "rating",
    "ics", "draw", "otim", "cores", "hint", "bk", "?", ".", "egtpath",
];

struct Session<'a, 'b> {
    shelf: &'a Shelf,
    table: &'a mut Table,
    inbox: &'a mut Inbox<'b>,
    /// The game as XBoard sees it, or why it cannot. Moves are then written as in UCI.
    view: Result<View, String>,
    control: Control,
    /// The side that the engine plays.
    own: Option<Side>,
    posts: bool,
    analyses: bool,
}

/// Obeys commands until their end.
pub(super) fn serve(shelf: &Shelf, table: &mut Table, inbox: &mut Inbox<'_>) {
    if inbox.waiting.is_empty() {
        return;
    }
    let (view, control, own) = (View::of(&table.entry), Control::default(), Some(Side::BLACK));
    let mut session =
        Session { shelf, table, inbox, view, control, own, posts: false, analyses: false };
    while let Some(line) = session.inbox.next() {
        if let Err(fault) = session.obey(&line) {
            session.inbox.send(&format!("Error ({fault}): {}", quoted(&line)));
        }
        if session.analyses && session.inbox.waiting.is_empty() && !session.inbox.is_closed {
            let searched = session.search(Task { is_open: true, ..Task::default() });
            searched
                .err()
                .iter()
                .for_each(|it| session.inbox.send(&format!("Error ({it}): analyze")));
        }
    }
}

impl Session<'_, '_> {
    fn obey(&mut self, line: &str) -> Result<(), String> {
        let (command, rest) = split(line);
        match command {
            "protover" => self.introduce(),
            "new" => self.restart()?,
            "variant" => self.variant(rest)?,
            "force" | "result" => self.own = None,
            "go" => {
                self.own = Some(self.position()?.turn());
                self.play()?;
            }
            "playother" => {
                let position = self.position()?;
                self.own =
                    Some(Side((position.turn().0 + 1) % position.game().sides().len() as u8));
            }
            "level" | "st" | "sd" | "time" => self.control.set(command, rest)?,
            "memory" => self.table.set_memory(rest)?,
            "ping" => {
                self.table.searcher();
                self.inbox.send(&format!("pong {rest}"));
            }
            "setboard" => self.set_board(rest),
            "undo" | "remove" => {
                let position = self.position()?;
                let is_undone = position.undo() && (command == "undo" || position.undo());
                is_undone.then_some(()).ok_or("no move to take back")?;
            }
            "post" | "nopost" => self.posts = command == "post",
            "analyze" | "exit" => (self.analyses, self.own) = (command == "analyze", None),
            "quit" => self.inbox.close(),
            "usermove" => self.user_move(rest, false)?,
            _ if IDLE.contains(&command) => {}
            _ => self.user_move(line, true)?,
        }
        Ok(())
    }

    fn introduce(&mut self) {
        // XBoard waits for `done=1`, however long the library takes to read.
        self.inbox.send(concat!("feature done=0 myname=\"betza ", env!("CARGO_PKG_VERSION"), "\""));
        let fits = |name: &String| {
            matches!(self.shelf, Shelf::One(_))
                || Source::built_in(name)
                    .load()
                    .value
                    .is_some_and(|it| it.xboard_symbols().is_some())
        };
        let mut names = Vec::from_iter(self.shelf.names().into_iter().filter(fits));
        names.sort_by_key(|name| name != shelf::USUAL);
        let names = Vec::from_iter(names.iter().map(|name| shelf::for_xboard(name)));
        self.inbox.send(&format!("feature {FEATURES}"));
        self.inbox.send(&format!("feature variants=\"{}\"", names.join(",")));
        self.inbox.send("feature done=1");
    }

    fn restart(&mut self) -> Result<(), String> {
        if matches!(self.shelf, Shelf::Library) && self.table.entry.game.name() != shelf::USUAL {
            self.choose(shelf::USUAL)?;
        }
        self.table.refusal = None;
        self.table.restart();
        self.control.restart();
        self.own = (!self.analyses).then_some(Side::BLACK);
        Ok(())
    }

    fn variant(&mut self, name: &str) -> Result<(), String> {
        self.choose(name)?;
        match &self.view {
            Ok(View { commands, warning, .. }) => {
                commands.iter().for_each(|line| self.inbox.send(line));
                warning.iter().for_each(|it| self.inbox.send(&format!("telluser {it}")));
            }
            Err(why) => self.inbox.send(&format!("tellusererror XBoard cannot show {name}: {why}")),
        }
        Ok(())
    }

    fn choose(&mut self, name: &str) -> Result<(), String> {
        self.table.choose(self.shelf, name)?;
        self.view = View::of(&self.table.entry);
        Ok(())
    }

    fn set_board(&mut self, fen: &str) {
        let fen = self.view.as_ref().map_or_else(|_| fen.to_owned(), |view| view.fen(fen));
        self.table.position = self.table.read_fen(&fen);
        if let Err(fault) = &self.table.position {
            self.inbox.send(&format!("tellusererror Illegal position: {fault}"));
        }
    }

    /// `is_bare` says that the text may be an unknown command too.
    fn user_move(&mut self, text: &str, is_bare: bool) -> Result<(), String> {
        let position = self.table.position.as_mut().map_err(|it| format!("no position: {it}"))?;
        let read = self.view.as_ref().map_or(Vec::new(), |view| view.read(position, text));
        let legal = match read[..] {
            [only] => Ok(only),
            [_, _, ..] => Err("it could be several".to_owned()),
            // The game's own names for cells may mean others to XBoard.
            [] if self.view.as_ref().is_ok_and(|view| view.renames(text)) => Err(String::new()),
            [] => match position.parse_move(text) {
                Err(MoveError::NotAMove) if is_bare => return Err("unknown command".to_owned()),
                Err(MoveError::Illegal) => Err(String::new()),
                parsed => parsed.map_err(|fault| fault.to_string()),
            },
        };
        match legal {
            Ok(legal) => {
                position.play(&legal);
                return self.play();
            }
            Err(why) if why.is_empty() => {
                self.inbox.send(&format!("Illegal move: {}", quoted(text)))
            }
            Err(why) => self.inbox.send(&format!("Illegal move ({why}): {}", quoted(text))),
        }
        Ok(())
    }

    /// Moves for as long as it is the engine's turn, and says so if the game is over.
    fn play(&mut self) -> Result<(), String> {
        while let Some(own) = self.own
            && !self.declare_result()?
            && self.position()?.turn() == own
        {
            let made = self.position()?.setup().rounds;
            let Some(best) = self.search(self.control.task(made))? else { break };
            let mut position = self.position()?.clone();
            let text = match &self.view {
                Ok(view) => view.write(&mut position, &best),
                Err(_) => {
                    position.move_text(&best, MoveNotation::Uci).map_err(|it| it.to_string())?
                }
            };
            self.position()?.play(&best);
            // Each leg of a move has a line of its own.
            let legs = if self.view.is_ok() {
                Vec::from_iter(text.split_inclusive(','))
            } else {
                vec![&*text]
            };
            legs.iter().for_each(|leg| self.inbox.send(&format!("move {leg}")));
        }
        Ok(())
    }

    /// The best move, unless it is no longer wanted.
    fn search(&mut self, task: Task) -> Result<Option<Move>, String> {
        let mut position = self.position()?.clone();
        let mut thinking = Thinking { posts: self.posts, analyses: self.analyses, is_void: false };
        let found = think(self.table.searcher(), &position, task, &mut thinking, self.inbox)?;
        Ok(found.line.first().filter(|_| !thinking.is_void).and_then(|&best| position.unpack(best)))
    }

    /// Gives the result or makes the claim, if there is one. A claim that the engine loses by is
    /// left to the other side.
    fn declare_result(&mut self) -> Result<bool, String> {
        let (own, position) = (self.own, self.position()?);
        let outcome = position.outcome().map_err(|limit| limit.to_string())?;
        let is_welcome =
            |winners: &[Side]| winners.is_empty() || own.is_some_and(|it| winners.contains(&it));
        let decision = outcome.result.or(outcome.claim.filter(|it| is_welcome(&it.winners)));
        let is_dead = outcome.insufficient.len() == position.game().sides().len();
        let (winners, reason) = match decision {
            Some(decision) => (decision.winners, decision.reason),
            None if is_dead => (Vec::new(), "insufficient material".to_owned()),
            None => return Ok(false),
        };
        let line = format!("{} {{{reason}}}", score(position.game(), &winners));
        self.inbox.send(&line);
        Ok(true)
    }

    fn position(&mut self) -> Result<&mut Position, String> {
        self.table.position.as_mut().map_err(|fault| format!("no position: {fault}"))
    }
}
