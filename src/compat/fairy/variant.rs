//! A game, with what the engine tells of it.

use std::sync::{Arc, Mutex, PoisonError};

use betza_compiler::read::ini::Profile;
use betza_compiler::read::ini::named::{self, Changes};
use betza_runtime::data::Captured;
use betza_runtime::{Game, Position};

use super::grid::Grid;
use crate::answer::{Error, Reading};
use crate::definition::Definition;
use crate::play::Line;

/// How many games with another start a variant keeps.
const KEPT: usize = 16;

/// One of the engine's variants, or any other game.
#[derive(Debug)]
pub struct Variant {
    pub(super) game: Game,
    pub(super) grid: Grid,
    pub(super) section: Option<Section>,
}

/// The variants.ini section that a game was read from.
#[derive(Debug)]
pub(super) struct Section {
    pub profile: Profile,
    config: Arc<str>,
    /// The same section with other starts, and the FEN of each.
    others: Mutex<Vec<(String, Arc<Variant>)>>,
}

impl Variant {
    /// What findings call the sections.
    pub(super) const CONFIG: &str = "<config>";

    /// A game that the engine does not have.
    pub fn of(game: Game) -> Variant {
        Variant { grid: Grid::of(&game), game: game.with_tables(), section: None }
    }

    pub(super) fn read(config: &Arc<str>, name: &str, changes: Changes) -> Result<Variant, Error> {
        let (definition, profile) = define(config, name, changes)?;
        let section = Section { profile, config: config.clone(), others: Mutex::default() };
        Ok(Variant { section: Some(section), ..Variant::of(definition.compile().into_result()?) })
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The start position, as the variant gives it.
    pub fn start_fen(&self) -> String {
        self.profile().map_or_else(|| self.game.start().fen(), |it| it.start_fen.clone())
    }

    /// Whether hands are filled from another board.
    pub fn two_boards(&self) -> bool {
        self.has("twoBoards")
    }

    /// Whether a captured piece goes to a hand.
    pub fn captures_to_hand(&self) -> bool {
        let by_rules = || self.game.data().rules.captured() != Captured::Vanish;
        self.profile().map_or_else(by_rules, |it| it.has("capturesToHand"))
    }

    pub(super) fn profile(&self) -> Option<&Profile> {
        self.section.as_ref().map(|section| &section.profile)
    }

    pub(super) fn has(&self, switch: &str) -> bool {
        self.profile().is_some_and(|profile| profile.has(switch))
    }

    /// The position of a FEN, and the variant that plays it. The engine takes its castlings, walls
    /// and counted checks from each FEN, and we from the start. So a FEN that the variant's start
    /// cannot lead to becomes the start of a game of its own.
    pub(super) fn set_up(self: Arc<Self>, fen: &str) -> Result<(Arc<Variant>, Position), Error> {
        if let Ok(position) = self.game.position(fen) {
            return Ok((self, position));
        }
        let other = self.section.as_ref().and_then(|it| it.starting_from(self.game.name(), fen));
        other.map_or_else(|| Line::new(Some(fen), &[]).play(&self.game).map(|it| (self, it)), Ok)
    }
}

impl Section {
    fn starting_from(&self, name: &str, fen: &str) -> Option<(Arc<Variant>, Position)> {
        let mut others = self.others.lock().unwrap_or_else(PoisonError::into_inner);
        let read = |(start, other): &(String, Arc<Variant>)| {
            let position = other.game.position(fen).ok();
            Some((other.clone(), position.or_else(|| (start == fen).then(|| other.game.start()))?))
        };
        others.iter().find_map(read).or_else(|| {
            let changes = Changes { chess960: self.profile.has("chess960"), start: Some(fen) };
            let other = Variant::read(&self.config, name, changes).ok()?;
            others.truncate(KEPT - 1);
            others.insert(0, (fen.to_owned(), Arc::new(other)));
            read(&others[0])
        })
    }
}

fn define(config: &str, name: &str, changes: Changes) -> Result<(Definition, Profile), Error> {
    let mut reading = Reading::default();
    let Reading { sources, diagnostics } = &mut reading;
    let text = sources.add(Variant::CONFIG, config);
    let read = named::read(sources, text, name, changes, diagnostics);
    diagnostics.refuse_unplayed();
    let keep = |(game, profile), texts: &_| (Definition::of_game(game, Vec::new(), texts), profile);
    reading.finish(Variant::CONFIG, read, keep).into_result()
}

impl Definition {
    /// One of the variants that are built into Fairy-Stockfish.
    #[doc(hidden)]
    pub fn of_engine(name: &str, chess960: bool) -> Option<Definition> {
        define("", name, Changes { chess960, start: None }).ok().map(|(definition, _)| definition)
    }
}
