//! Hands and drops.

use betza_runtime::data::{Captured, DropLimit, DropRule};
use betza_runtime::{Cell, PieceType};

use super::english::{a, followed, number};
use super::told::Told;
use super::voice::Voice;

impl Voice<'_> {
    pub fn hands(&self, captured: Captured) -> Vec<Told> {
        let rule = match captured {
            Captured::Vanish => return Vec::new(),
            Captured::ToCaptor => "a piece that you capture goes into your hand, and becomes yours",
            Captured::ToOwner => "a piece that is captured goes back into its owner’s hand",
        };
        let mut fates: Vec<(Option<PieceType>, Vec<PieceType>)> = Vec::new();
        for (kind, piece) in self.game.piece_types().zip(&self.data.pieces) {
            let is_taken = !self.data.rules.is_neutral(kind)
                && (!piece.royal || self.data.sides.iter().any(|it| it.spare_royals));
            match fates.iter_mut().find(|it| it.0 == piece.captured_as) {
                _ if piece.captured_as == Some(kind) || !is_taken => {}
                Some((_, kinds)) => kinds.push(kind),
                None => fates.push((piece.captured_as, vec![kind])),
            }
        }
        let fate = |(into, kinds): &(Option<PieceType>, Vec<PieceType>)| match into {
            Some(into) => {
                format!("{} becomes {}", self.names.each(kinds), a(self.names.piece(*into)))
            }
            None => format!("{} leaves the game instead", self.names.each(kinds)),
        };
        let fates = match &fates[..] {
            [] => None,
            [only] => Some(Told::new(format!("when it is captured, {}", fate(only)))),
            _ => Some(Told::listing("when it is captured", fates.iter().map(fate))),
        };
        [Told::new(rule)].into_iter().chain(fates).collect()
    }

    pub fn drops(&self, rules: &[&DropRule]) -> Vec<Told> {
        let is_supplied = |kind| self.data.rules.is_supplied(kind);
        let rules = rules.iter().filter(|it| self.may_be_held(it.piece) || is_supplied(it.piece));
        let rules = Vec::from_iter(rules.filter(|it| !it.to.is_empty()));
        let held = Vec::from_iter(self.game.piece_types().filter(|&it| self.may_be_held(it)));
        let mut places: Vec<(&[Cell], Vec<PieceType>)> = Vec::new();
        for rule in &rules {
            match places.iter_mut().find(|it| it.0 == rule.to) {
                Some((_, kinds)) => kinds.push(rule.piece),
                None => places.push((&rule.to, vec![rule.piece])),
            }
        }
        let (cell, board) = (self.cell(), &self.game.board);
        let basic = format!(
            "instead of moving a piece, you may drop one from your hand on an empty {cell}. In the other rules, a drop counts as a move that starts and ends on that {cell}"
        );
        let limited = places.iter().filter(|it| it.0.len() < board.len()).map(|(zone, kinds)| {
            let rest = super::cells::others(board, zone);
            Told::new(match rest.len() < zone.len() {
                true => format!("{} may not be dropped {}", self.names.each(kinds), self.on(&rest)),
                false => {
                    format!("{} may be dropped only {}", self.names.each(kinds), self.on(zone))
                }
            })
        });
        let barred = Vec::from_iter(
            held.into_iter().filter(|&kind| rules.iter().all(|it| it.piece != kind)),
        );
        let barred = (!barred.is_empty())
            .then(|| Told::new(format!("{} may not be dropped", self.names.each(&barred))));
        let limits = rules.iter().flat_map(|rule| self.limits(rule.piece, &rule.limits));
        let all = [Told::new(basic)].into_iter().chain(limited).chain(barred).chain(limits);
        all.filter(|_| !rules.is_empty()).collect()
    }

    pub fn supply(&self, kinds: &[PieceType]) -> Option<Told> {
        let kinds = Vec::from_iter(
            kinds
                .iter()
                .copied()
                .filter(|&kind| self.data.rules.drops().any(|it| it.piece == kind)),
        );
        let piece = followed(&self.names.one(&kinds), "even");
        (!kinds.is_empty()).then(|| {
            Told::new(format!(
                "you may drop {piece} when you have none in hand: there is always another"
            ))
        })
    }

    fn limits(&self, kind: PieceType, limits: &[DropLimit]) -> Vec<Told> {
        let board = &self.game.board;
        let mut limits = Vec::from_iter(limits);
        let (one, many, cell) = (self.names.each(&[kind]), self.names.many(&[kind]), self.cell());
        let ban = |place: String, most: u16| {
            let most = number(most.into());
            Told::new(format!("{one} may not be dropped {place} {most} of your {many}"))
        };
        type PartOf<'a> = &'a dyn Fn(Cell) -> (i32, i32);
        let parts: [(String, PartOf<'_>); 3] = [
            ("on a file that already has".to_owned(), &|it| (board.place(it).x, board.place(it).z)),
            ("on a rank that already has".to_owned(), &|it| (board.place(it).y, board.place(it).z)),
            (format!("on a {cell} whose colour already has"), &|it| {
                (board.lattice().colour(board.place(it)) as i32, 0)
            }),
        ];
        let mut told = Vec::new();
        while let Some(&first) = limits.first() {
            let is_part = |it: &DropLimit, part: &dyn Fn(Cell) -> (i32, i32)| {
                let cells = board
                    .cells()
                    .filter(|&cell| it.zone.first().is_some_and(|&it| part(it) == part(cell)));
                it.most == first.most && cells.eq(it.zone.iter().copied())
            };
            let covers = |part| {
                let cells = limits.iter().filter(|it| is_part(it, part)).map(|it| it.zone.len());
                is_part(first, part) && cells.sum::<usize>() == board.len()
            };
            if let Some((place, part)) = parts.iter().find(|(_, part)| covers(*part)) {
                told.push(ban(place.clone(), first.most));
                limits.retain(|it| !is_part(it, *part));
                continue;
            }
            told.push(match self.on(&first.zone) {
                on if on.is_empty() => ban("while the board has".to_owned(), first.most),
                on => ban(format!("{on} while that region has"), first.most),
            });
            limits.remove(0);
        }
        told
    }
}
