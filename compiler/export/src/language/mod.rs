//! Any game, written in the game language.

mod board;
mod conditions;
mod effects;
mod hands;
mod names;
mod phrase;
mod pieces;
mod positions;
mod regions;
mod results;
mod rules;
mod writer;

use betza_compiler::definition::{Definition, SideDefinition};
use betza_compiler::read::NoFiles;
use betza_compiler::read::language::{COUNTERS, Images, compass, facing, height, read};
use betza_dsl::Sources;
use betza_dsl::language::{Symmetry, format, write_word};
use betza_runtime::Side;
use betza_runtime::data::Setup;
use betza_runtime::limits::NESTING;

use self::names::Names;
use self::writer::{View, Writer, quoted};
use super::Losses;
use super::text::one_line;

/// The game as a `.betza` file.
pub fn write(definition: &Definition, losses: &mut Losses) -> String {
    let names = Names::new(definition);
    let strings = pieces::strings(definition, losses);
    let position = position(definition, losses);
    if definition.rules.counters.len() > COUNTERS {
        losses.impossible(definition.span, format!("the language has at most {COUNTERS} counters"));
    }
    let symmetries =
        [(Symmetry::Mirror, "mirror"), (Symmetry::Rotate, "rotate"), (Symmetry::None, "none")];
    let writers = symmetries.into_iter().map(|(symmetry, word)| {
        let images = Images::new(&definition.board, &definition.sides, symmetry);
        (Writer::new(definition, images, &names), word)
    });
    let mut writers = Vec::from_iter(writers.filter(|(writer, _)| writer.is_whole()));
    if writers.iter().any(|(writer, _)| writer.holds_shuffle()) {
        writers.retain(|(writer, _)| writer.holds_shuffle());
    } else {
        losses.add(definition.shuffle.span, "no symmetry of the whole board copies this shuffle");
    }
    let texts = writers
        .iter()
        .map(|(writer, word)| writer.sections(word, &strings, position.as_deref(), losses));
    let sections =
        texts.min_by_key(|sections| sections.iter().flatten().map(String::len).sum::<usize>());
    let lost = losses.notes().map(|note| format!("# {}", one_line(&note).replace(['<', '&'], " ")));
    let head = lost.chain([format!("game {}", write_word(&definition.name))]).collect();
    let sections = [head].into_iter().chain(sections.into_iter().flatten());
    let sections =
        sections.chain([pieces::labels, pieces::figures].map(|it| it(definition, &names)));
    let text = sections.map(|lines: Vec<String>| lines.join("\n") + "\n\n").collect::<String>();
    let tidy = format(&text).filter(|text| !has_deep_condition(definition) || is_readable(text));
    tidy.unwrap_or_else(|| {
        losses
            .impossible(definition.span, "a line of this game would be past the language's limits");
        text
    })
}

/// Whether a condition might be too deep in words, which take a few more levels.
fn has_deep_condition(game: &Definition) -> bool {
    game.rules.conditions().any(|condition| 3 * height(condition) + 8 > NESTING)
}

fn is_readable(text: &str) -> bool {
    let mut sources = Sources::default();
    let file = sources.add("export", text);
    read(&mut sources, file, &mut NoFiles, None, &mut Default::default()).is_some()
}

/// A game's rules alone, as statements.
pub(crate) fn statements(game: &Definition) -> Vec<String> {
    let images = Images::new(&game.board, &game.sides, Symmetry::None);
    let names = Names::new(game);
    let writer = Writer::new(game, images, &names);
    [writer.rules(), writer.hands(), writer.results(), writer.conventions(), writer.zones()]
        .concat()
}

/// The start position as FEN, if it holds more than a list can.
fn position(game: &Definition, losses: &mut Losses) -> Option<String> {
    let Setup { en_passant, last_moved, out, clock, rounds, .. } = &game.start;
    let listable = en_passant.is_none() && last_moved.is_none() && out.is_empty();
    if listable && (*clock, *rounds) == (0, 0) {
        return None;
    }
    // A FEN names the moved pieces by how they differ from the start, which a reader takes to be
    // the same board with none moved.
    let unmoved = game.start.pieces.iter().map(|&(cell, _)| cell).collect();
    let fresh = Definition { start: Setup { unmoved, ..game.start.clone() }, ..game.clone() };
    let fen = betza_compiler::compile::game(&fresh, &mut Default::default())
        .and_then(|fresh| Some(fresh.position_from(&game.start).ok()?.fen()));
    if fen.is_none() {
        losses.add(game.span, "a list cannot hold the whole state of the start position");
    }
    fen
}

impl Writer<'_> {
    fn sections(
        &self,
        symmetry: &str,
        strings: &[Vec<String>],
        fen: Option<&str>,
        losses: &mut Losses,
    ) -> Vec<Vec<String>> {
        let mut seating = self.sides(losses);
        if symmetry != "mirror" || self.game.sides.len() > 2 {
            seating.push(format!("symmetry {symmetry}"));
        }
        let setup = fen.map_or_else(|| self.setup(), |fen| vec![format!("setup {}", quoted(fen))]);
        let board = [board::write(&self.game.board), seating].concat();
        let (rules, results) = (self.rules(), self.results());
        if self.has_strange_shape.get() {
            losses.add(self.game.span, "a rule has a shape that its string does not give");
        }
        vec![
            board,
            self.zones(),
            self.pieces(strings),
            self.royals_and_bans(),
            rules,
            self.hands(),
            results,
            self.conventions(),
            setup,
            self.shuffle(),
        ]
    }

    fn sides(&self, losses: &mut Losses) -> Vec<String> {
        let (game, lattice) = (self.game, self.game.board.lattice());
        let mut lines = Vec::new();
        let usual = SideDefinition::pair(lattice);
        let seated_so = |(side, usual): (&SideDefinition, &SideDefinition)| {
            (&side.name, side.frame) == (&usual.name, usual.frame) && side.frames.is_empty()
        };
        if game.sides.len() == 2 && game.sides.iter().zip(&usual).all(seated_so) {
            return lines;
        }
        for side in &game.sides {
            // Where zones overlap the first holds here, and the last in the language.
            let zones = side.frames.iter().rev().map(|(zone, frame)| (Some(zone), frame));
            for (zone, frame) in [(None, &side.frame)].into_iter().chain(zones) {
                let mut directions = compass(lattice).iter().enumerate();
                let toward = directions.find(|(edge, _)| facing(lattice, *edge) == *frame);
                if toward.is_none() {
                    losses
                        .add(game.span, "the language has no side that sees the board in a mirror");
                }
                let toward = toward.map_or("north", |(_, (_, word))| word);
                let zone = zone.map(|zone| format!(" in {}", board::zone(&game.board, zone)));
                lines.push(format!(
                    "side {} facing {toward}{}",
                    write_word(&side.name),
                    zone.unwrap_or_default()
                ));
            }
        }
        lines
    }

    fn setup(&self) -> Vec<String> {
        let start = &self.game.start;
        let mut lines = Vec::new();
        let mut block = |head: String, mut items: Vec<String>| {
            if lines.is_empty() && start.turn != Side::WHITE {
                items.push(format!("turn {}", self.side(start.turn)));
            }
            if !items.is_empty() {
                lines.extend([head].into_iter().chain(items).chain(["}".to_owned()]));
            }
        };
        if self.images.is_symmetric() && self.folds(&|view| view.camp()) {
            block("setup {".to_owned(), self.view(Side::WHITE).camp());
        } else {
            for side in self.game.side_ids() {
                block(format!("setup for {} {{", self.side(side)), self.view(side).camp());
            }
        }
        lines
    }
}

impl View<'_> {
    fn camp(&self) -> Vec<String> {
        let game = self.writer.game;
        let own: Vec<_> =
            game.start.pieces.iter().filter(|(_, piece)| piece.side == self.side).collect();
        let mut lines = Vec::new();
        for kind in game.piece_types() {
            let cells: Vec<_> =
                own.iter().filter(|(_, piece)| piece.kind == kind).map(|it| it.0).collect();
            if !cells.is_empty() {
                lines.push(format!("{} {}", self.piece(kind), self.zone(&cells)));
            }
        }
        let moved = own
            .iter()
            .map(|it| it.0)
            .filter(|cell| game.start.unmoved.binary_search(cell).is_err());
        let moved: Vec<_> = moved.collect();
        if !moved.is_empty() {
            lines.push(format!("moved {}", self.zone(&moved)));
        }
        let held = game.start.hands.iter().filter(|(piece, _)| piece.side == self.side);
        lines.extend(held.map(|(piece, count)| format!("hand {count} {}", self.piece(piece.kind))));
        let counters = game.start.counters.iter().filter(|(side, ..)| *side == self.side);
        let names = &self.writer.names.counters;
        lines.extend(
            counters.map(|&(_, at, value)| format!("{} = {value}", names[usize::from(at)])),
        );
        lines
    }
}
