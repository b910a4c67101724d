//! Promotion as a part of a move.

use betza_runtime::data::Zone;
use betza_runtime::{Piece, PieceType};

use super::english::followed;
use super::pattern::{Path, Pattern};
use super::scene::Scene;
use super::told::Told;
use super::voice::Voice;

/// Some moves, and what the piece may become by them.
#[derive(Clone, PartialEq)]
pub(super) struct Choice {
    pattern: Pattern,
    into: Vec<PieceType>,
    from_hand: bool,
    /// Whether it is only for types of which the side has lost one.
    is_lost: bool,
    verb: Verb,
}

#[derive(Clone, Copy, PartialEq)]
enum Verb {
    May,
    Must,
    /// It may, in place of what another sentence says that it must.
    Instead,
}

impl Choice {
    fn is_like(&self, other: &Choice) -> bool {
        let terms = |it: &Choice| (it.from_hand, it.is_lost, it.verb);
        self.pattern.is_like(&other.pattern) && terms(self) == terms(other)
    }
}

impl Voice<'_> {
    /// The rules that offer a type, with whether it comes from the hand, and those that force one.
    pub fn promotions(
        &self,
        offers: &[(&Pattern, PieceType, bool)],
        musts: &[&Pattern],
    ) -> Vec<Told> {
        let (mut choices, mut forced) =
            (Vec::<Choice>::new(), Vec::<(Pattern, Option<bool>)>::new());
        for kind in self.game.piece_types() {
            let mut own = self.choices(kind, offers);
            for must in musts.iter().filter(|it| it.pieces.contains(&kind)) {
                if let Some(choice) = own.iter_mut().find(|it| it.pattern.is_like(must)) {
                    choice.verb = Verb::Must;
                    continue;
                }
                let near =
                    Vec::from_iter(own.iter().filter(|it| meet(&it.pattern.path, &must.path)));
                let is_sure =
                    |it: &&Choice| !it.is_lost && !it.from_hand && it.pattern.when.is_empty();
                let can = (!near.is_empty()).then(|| near.iter().any(is_sure));
                match forced.iter_mut().find(|it| it.0.is_like(must) && it.1 == can) {
                    Some((pattern, _)) => pattern.pieces.push(kind),
                    None => forced.push((Pattern { pieces: vec![kind], ..(*must).clone() }, can)),
                }
            }
            let bound = Vec::from_iter(own.iter().filter(|it| it.verb == Verb::Must).cloned());
            for choice in own.iter_mut().filter(|it| it.verb == Verb::May) {
                if bound.iter().any(|it| it.pattern.path == choice.pattern.path) {
                    choice.verb = Verb::Instead;
                }
            }
            choices.extend(own);
        }
        let forms = forms(&choices);
        let mut merged: Vec<Choice> = Vec::new();
        for mut choice in choices {
            if forms.iter().any(|it| it.0 == choice.pattern.pieces[0]) {
                choice.into.clear();
            }
            match merged.iter_mut().find(|it| it.is_like(&choice) && it.into == choice.into) {
                Some(alike) => alike.pattern.pieces.extend(choice.pattern.pieces),
                None => merged.push(choice),
            }
        }
        let pairs = forms.iter().map(|&(kind, into)| {
            format!("{} to {}", self.names.piece(kind), self.names.piece(into))
        });
        let list =
            (!forms.is_empty()).then(|| Told::listing("these pieces have a promoted form", pairs));
        let offered = merged.iter().filter_map(|choice| self.choice(choice, forms.len()));
        let forced = forced.iter().filter_map(|(pattern, can)| self.forced(pattern, *can));
        list.into_iter().chain(offered).chain(forced).collect()
    }

    fn choices(&self, kind: PieceType, offers: &[(&Pattern, PieceType, bool)]) -> Vec<Choice> {
        let mut choices: Vec<Choice> = Vec::new();
        for &(pattern, into, from_hand) in offers.iter().filter(|it| it.0.pieces.contains(&kind)) {
            let lost = pattern.when.iter().find(|it| self.lost(it) == Some(into));
            let pattern = lost.map_or_else(|| pattern.clone(), |lost| pattern.without(lost));
            let pattern = Pattern { pieces: vec![kind], ..pattern };
            let choice = Choice {
                pattern,
                into: vec![into],
                from_hand,
                is_lost: lost.is_some(),
                verb: Verb::May,
            };
            match choices.iter_mut().find(|it| it.is_like(&choice)) {
                Some(alike) if alike.into.contains(&into) => {}
                Some(alike) => alike.into.push(into),
                None => choices.push(choice),
            }
        }
        choices.retain(|_| self.may_have(Piece { side: self.side, kind }));
        choices
    }

    fn choice(&self, choice: &Choice, forms: usize) -> Option<Told> {
        let Choice { pattern, into, from_hand, is_lost, verb } = choice;
        let mover = match into.is_empty() && pattern.pieces.len() == forms {
            true => "any of these pieces".to_owned(),
            false => self.names.one(&pattern.pieces),
        };
        let mover = followed(&mover, &self.that_moves(&pattern.path, *verb == Verb::May));
        let modal = match verb {
            Verb::May => "may",
            Verb::Must => "must",
            Verb::Instead => "may instead",
        };
        let mut rule = format!("{mover} {modal} promote");
        if !into.is_empty() {
            rule += &format!(" to {}", self.names.each(into));
        }
        let mut told = self.joined(true, &pattern.when, false, Scene::MOVE).after(&rule)?;
        let limits = [
            (*is_lost, "It can become only a kind of which you have fewer than at the start"),
            (*from_hand, "The new piece must come from your hand"),
            (
                *verb == Verb::Must && (*is_lost || *from_hand),
                "If there is none, it cannot make the move",
            ),
        ];
        for (_, limit) in limits.into_iter().filter(|it| it.0) {
            told = told.and(limit);
        }
        Some(told)
    }

    /// `can` is whether a promotion is always to be had, unless none ever is.
    fn forced(&self, pattern: &Pattern, can: Option<bool>) -> Option<Told> {
        let pieces = pattern.pieces.iter().copied();
        let pieces =
            Vec::from_iter(pieces.filter(|&kind| self.may_have(Piece { side: self.side, kind })));
        let Some(is_sure) = can.filter(|_| !pieces.is_empty()) else {
            return self
                .about("", &Pattern { pieces, ..pattern.clone() }, "is illegal")
                .filter(|_| can.is_none());
        };
        let mover = followed(&self.names.one(&pieces), &self.that_moves(&pattern.path, false));
        let told = self
            .joined(true, &pattern.when, false, Scene::MOVE)
            .after(&format!("{mover} must promote"))?;
        let is_doubtful = !is_sure && pattern.when.is_empty();
        Some(if is_doubtful {
            told.and("If it has nothing to promote to, it cannot make the move")
        } else {
            told
        })
    }
}

/// Whether two paths may end on one cell.
fn meet(one: &Path, other: &Path) -> bool {
    let share = |(one, other): (&Zone, &Zone)| one.iter().any(|it| other.binary_search(it).is_ok());
    one.ends().zip(other.ends()).is_none_or(share)
}

/// The types that promote to just one other, if there are enough of them to make a list.
fn forms(choices: &[Choice]) -> Vec<(PieceType, PieceType)> {
    let own = choices.chunk_by(|one, next| one.pattern.pieces == next.pattern.pieces);
    let single = own.filter(|own| own.iter().all(|it| it.into == own[0].into[..1]));
    let forms = Vec::from_iter(single.map(|own| (own[0].pattern.pieces[0], own[0].into[0])));
    if forms.len() > 2 && forms.iter().any(|it| it.1 != forms[0].1) { forms } else { Vec::new() }
}
