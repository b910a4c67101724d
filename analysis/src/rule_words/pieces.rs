//! A piece's moves, with the limits that the game sets it.

use betza_compiler::definition::{Confinement, Moves};
use betza_compiler::lower::Dialect;
use betza_compiler::motion::{Contents, Motion};
use betza_runtime::{Piece, PieceType};

use super::english::{and_list, capital, clauses};
use super::told::Told;
use super::voice::{Teller, Voice};
use crate::{one_line, spell};

/// A type of piece, in words.
#[derive(Clone, Debug)]
pub struct PieceWords {
    /// The type.
    pub kind: PieceType,
    /// Its name.
    pub name: String,
    /// Its strings.
    pub strings: Vec<String>,
    /// A sentence for each kind of move, and for what else there is to know.
    pub moves: Vec<Told>,
}

impl<'a> Teller<'a> {
    pub fn piece(&'a self, kind: PieceType) -> PieceWords {
        let sides = Vec::from_iter(
            self.game.side_ids().filter(|&side| self.may_have(Piece { side, kind })),
        );
        // Words take long to find, and most sides have the same moves.
        let known = std::cell::RefCell::new(Vec::new());
        let moves = self.to_each(&sides, "its side’s", |voice| {
            voice
                .moves(kind, &mut known.borrow_mut())
                .into_iter()
                .map(|it| ((), Told::new(it)))
                .collect()
        });
        let mut strings = Vec::new();
        for string in self.game.pieces[kind.index()].moves.iter().map(|it| self.string(it)) {
            strings.extend((!strings.contains(&string) && !string.is_empty()).then_some(string));
        }
        let name = capital(self.names.piece(kind));
        PieceWords { kind, name, strings, moves: moves.into_iter().map(|it| it.1).collect() }
    }

    /// A string that stands by itself in the default dialect: the author's, if it does.
    fn string(&self, moves: &Moves) -> String {
        let own = spell::as_written(moves, Dialect::Diagram);
        let string = own.or_else(|| spell::guess(&moves.motion, Dialect::Diagram));
        string.unwrap_or_else(|| one_line(&moves.text))
    }
}

impl Voice<'_> {
    /// `known` has the sentences of each set of the piece's parts that has been told.
    fn moves(&self, kind: PieceType, known: &mut Vec<(Vec<usize>, Vec<String>)>) -> Vec<String> {
        let piece = &self.game.pieces[kind.index()];
        let mut groups: Vec<(&Confinement, Vec<usize>)> = Vec::new();
        for (index, moves) in piece.moves.iter().enumerate() {
            let confinement = moves.confinement(self.side);
            match groups.iter_mut().find(|it| it.0 == confinement) {
                _ if confinement.from.as_deref() == Some(&[]) => {}
                Some((_, parts)) => parts.push(index),
                None => groups.push((confinement, vec![index])),
            }
        }
        let mut lines = Vec::new();
        for (confinement, parts) in groups {
            let at = known.iter().position(|it| it.0 == parts).unwrap_or(known.len());
            if at == known.len() {
                let told = self.sentences(parts.iter().map(|&index| &piece.moves[index].motion));
                known.push((parts, told));
            }
            let limit = self.confined(confinement);
            lines.extend(known[at].1.iter().map(|line| format!("{line}{limit}")));
        }
        let castles = self.castlings().iter().any(|it| (it.side, it.piece) == (self.side, kind));
        lines.extend(castles.then(|| "may castle, as the rules below say".to_owned()));
        lines.extend(lines.is_empty().then(|| "has no moves of its own".to_owned()));
        lines.extend(self.bans(kind));
        lines.extend(piece.royal.then(|| "is royal: it must be kept out of check".to_owned()));
        lines
    }

    /// Castling and drops are told by the rules, which know what comes of them in this game.
    fn sentences<'m>(&self, parts: impl Iterator<Item = &'m Motion>) -> Vec<String> {
        let mut motion = Motion { lattice: self.game.board.lattice(), ..Motion::default() };
        parts.for_each(|part| motion.unite(part));
        (motion.castles, motion.drops) = Default::default();
        if !self.has_en_passant() {
            for leg in &mut motion.legs {
                leg.trail = false;
                leg.stop = Some(leg.stop - Contents::PASSED)
                    .filter(|it| *it != Contents::NONE)
                    .unwrap_or(leg.stop);
            }
        }
        if motion.starts.is_empty() && motion.imitations.is_empty() {
            return Vec::new();
        }
        clauses(&motion)
    }

    fn confined(&self, Confinement { from, to, within }: &Confinement) -> String {
        let limits = match from == within {
            true => [("start", &None), ("start and stay", within), ("end", to)],
            false => [("start", from), ("make each step", within), ("end", to)],
        };
        let limits =
            limits.into_iter().filter_map(|(verb, it)| Some((verb, self.on(it.as_ref()?))));
        let limits = Vec::from_iter(
            limits.filter(|it| !it.1.is_empty()).map(|(verb, on)| format!("{verb} {on}")),
        );
        if limits.is_empty() {
            String::new()
        } else {
            format!(". This move must {}", and_list(&limits))
        }
    }

    fn bans(&self, kind: PieceType) -> Vec<String> {
        let bans = &self.data.pieces[kind.index()].bans;
        let is_owned = |it: &&PieceType| !self.data.rules.is_neutral(**it);
        let whom = |foes: &[PieceType], friends: &[PieceType], meets_friends: bool| {
            let part = |of: &[PieceType], test: &dyn Fn(&PieceType) -> bool, whose| {
                let kinds =
                    Vec::from_iter(of.iter().filter(is_owned).filter(|it| test(it)).copied());
                (!kinds.is_empty()).then(|| self.names.counted(&kinds, whose, 1, false))
            };
            let parts = [
                part(foes, &|it| friends.contains(it) || !meets_friends, ""),
                part(foes, &|it| !friends.contains(it) && meets_friends, "enemy "),
                part(friends, &|it| !foes.contains(it) && meets_friends, "friendly "),
            ];
            Vec::from_iter(parts.into_iter().flatten()).join(", nor ")
        };
        let captures = whom(&bans.capture_foes, &bans.capture_friends, self.takes_friends());
        let hops = whom(&bans.hop_foes, &bans.hop_friends, true);
        let bans = match captures == hops {
            true => vec![("capture or hop over", captures)],
            false => vec![("capture", captures), ("hop over", hops)],
        };
        bans.into_iter()
            .filter(|it| !it.1.is_empty())
            .map(|(verb, whom)| format!("may not {verb} {whom}"))
            .collect()
    }
}
