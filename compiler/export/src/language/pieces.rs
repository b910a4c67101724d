//! Pieces, royals and bans.

use betza_analysis::spell;
use betza_compiler::definition::{Confinement, Definition, Moves, PieceDefinition};
use betza_compiler::lower::Dialect;

use super::names::Names;
use super::writer::{View, Writer};
use crate::Losses;

/// For each type, the string of each part of its moves.
pub(super) fn strings(game: &Definition, losses: &mut Losses) -> Vec<Vec<String>> {
    let mut string = |piece, moves: &Moves| {
        let spelt = || spell::write(&moves.motion, Dialect::Diagram, Some(&game.board));
        spell::as_written(moves, Dialect::Diagram).map_or_else(spelt, Ok).unwrap_or_else(
            |refusal| {
                losses.of_piece(piece, refusal.reason);
                refusal.nearest
            },
        )
    };
    game.pieces
        .iter()
        .map(|piece| piece.moves.iter().map(|it| string(piece, it)).collect())
        .collect()
}

/// The labels for SAN that do not go without saying, which only the compiled game can tell.
pub(super) fn labels(game: &Definition, names: &Names) -> Vec<String> {
    let is_labelled = game.pieces.iter().any(|piece| piece.san.is_some());
    let compiled =
        is_labelled.then(|| betza_compiler::compile::game(game, &mut Default::default()));
    let Some(compiled) = compiled.flatten() else { return Vec::new() };
    let line = |(kind, piece): (_, &betza_runtime::data::PieceData)| {
        let label = piece.san.as_deref()?;
        let word = if label.is_empty() { "\"\"" } else { label };
        Some(format!("label {} as {word}", names.handle(kind)))
    };
    game.piece_types().zip(&compiled.data().pieces).filter_map(line).collect()
}

/// A line for each look that the author chose.
pub(super) fn figures(game: &Definition, names: &Names) -> Vec<String> {
    let with = |look| game.piece_types().filter(move |kind| game.pieces[kind.index()].look == look);
    let line = |(kind, piece): (_, &PieceDefinition)| {
        let look = piece.look.filter(|_| with(piece.look).next() == Some(kind))?;
        Some(format!("figure {} as {look}", names.list(&Vec::from_iter(with(piece.look)))))
    };
    game.piece_types().zip(&game.pieces).filter_map(line).collect()
}

impl Writer<'_> {
    pub(super) fn pieces(&self, strings: &[Vec<String>]) -> Vec<String> {
        let pieces = self.game.pieces.iter().zip(&self.names.heads).zip(strings);
        let line = |((piece, head), strings): ((&PieceDefinition, _), &Vec<String>)| {
            let parts = piece.moves.iter().zip(strings).filter(|(_, string)| !string.is_empty());
            let terms =
                parts.flat_map(|(moves, string)| self.for_sides(&|view| view.term(moves, string)));
            let terms = terms.collect::<Vec<_>>().join(" + ");
            format!("piece {head} = {}", if terms.is_empty() { "nothing" } else { &terms })
        };
        pieces.map(line).collect()
    }

    pub(super) fn royals_and_bans(&self) -> Vec<String> {
        let (game, names) = (self.game, self.names);
        let royals: Vec<_> =
            game.piece_types().filter(|kind| game.pieces[kind.index()].royal).collect();
        let mut lines =
            Vec::from_iter((!royals.is_empty()).then(|| format!("royal {}", names.list(&royals))));
        let spare = |view: View| {
            game.sides[view.side.index()].spare_royals.then(|| "spare royals".to_owned())
        };
        lines.extend(self.for_sides(&|view| spare(view).into_iter().collect()));
        for (kind, PieceDefinition { bans, .. }) in game.piece_types().zip(&game.pieces) {
            let acts = [
                ("capturing", &bans.capture_foes, &bans.capture_friends),
                ("hopping", &bans.hop_foes, &bans.hop_friends),
            ];
            for (act, foes, friends) in acts {
                let lists = if foes == friends {
                    vec![("", foes)]
                } else {
                    vec![("enemy", foes), ("own", friends)]
                };
                for (whose, targets) in lists.into_iter().filter(|(_, targets)| !targets.is_empty())
                {
                    lines.push(format!(
                        "ban {} from {act} {whose} {}",
                        names.handle(kind),
                        names.list(targets)
                    ));
                }
            }
        }
        lines
    }
}

impl View<'_> {
    fn term(&self, moves: &Moves, string: &str) -> Vec<String> {
        let Confinement { from, to, within } = moves.confinement(self.side);
        if from.as_ref().is_some_and(Vec::is_empty) {
            return Vec::new();
        }
        let limits = match from {
            Some(_) if from == within => vec![("within", from), ("to", to)],
            _ => vec![("from", from), ("to", to), ("through", within)],
        };
        let limits = limits
            .into_iter()
            .filter_map(|(word, zone)| Some(format!(" {word} {}", self.zone(zone.as_ref()?))));
        vec![format!("{string}{}", limits.collect::<String>())]
    }
}
