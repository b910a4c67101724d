//! The moves that a rule is about.

use betza_runtime::data::{Condition, Group};

use super::english::followed;
use super::pattern::{Path, Pattern};
use super::scene::{BE, END, START, Scene, Subject, Who, no};
use super::told::{Clause, Told};
use super::voice::Voice;

impl Voice<'_> {
    /// That a move or a piece fits a pattern.
    pub fn fits(&self, pattern: &Pattern, not: bool, scene: Scene) -> Clause {
        let is_piece = scene.subject == Subject::Piece;
        let said = |words: Option<String>, not| words.map_or(Clause::constant(not), Clause::Plain);
        let at = |verb, zone, not| match is_piece {
            true => Clause::Plain(format!("it is{} {}", no(not), self.on(zone))),
            false => said(scene.does(not, verb, &self.on(zone)), not),
        };
        let one = self.names.one(&pattern.pieces);
        let kind = match is_piece {
            _ if pattern.pieces.is_empty() => Clause::constant(not),
            _ if self.names.is_all(&pattern.pieces) => Clause::constant(!not),
            true => Clause::Plain(format!("it is{} {one}", no(not))),
            false => said(scene.does(not, BE, &format!("made by {one}")), not),
        };
        let path = match &pattern.path {
            Path::Between(from, to) => {
                let ends = [(START, from), (END, to)].into_iter();
                Clause::join(
                    !not,
                    ends.filter_map(|(verb, zone)| Some(at(verb, zone.as_ref()?, not))),
                )
            }
            Path::Entering(zone) => Clause::join(!not, [at(START, zone, !not), at(END, zone, not)]),
            Path::Touching(zone) => Clause::join(not, [at(START, zone, not), at(END, zone, not)]),
        };
        Clause::join(!not, [kind, path, self.joined(true, &pattern.when, not, scene)])
    }

    /// The moves as a noun, such as "a capture by a rook", and what that leaves to be asked.
    pub fn noun(&self, pattern: &Pattern) -> (String, Clause) {
        let victim = pattern.when.iter().find_map(|asked| {
            let Condition::Victim { friends, foes, pieces } = asked else { return None };
            let group = Group { friends: *friends, foes: *foes, pieces: pieces.clone() };
            Some((format!("a capture of {}", self.victim(&group, Who::You)?), "by", asked.clone()))
        });
        let plain = [("a drop", "of", Condition::Drops), ("a capture", "by", Condition::Captures)];
        let plain = plain.into_iter().find(|it| pattern.when.contains(&it.2));
        let (mut noun, by, told) = victim
            .or(plain.map(|(noun, by, asked)| (noun.to_owned(), by, asked)))
            .unwrap_or(("a move".to_owned(), "by", Condition::ALWAYS));
        if !self.names.is_all(&pattern.pieces) {
            noun = followed(&noun, &format!("{by} {}", self.names.one(&pattern.pieces)));
        }
        let path = match &pattern.path {
            Path::Between(from, to) => {
                let ends = [("from", from), ("to", to)].into_iter();
                let ends = ends
                    .filter_map(|(word, it)| Some(format!("{word} {}", self.zone(it.as_ref()?))));
                Vec::from_iter(ends).join(" ")
            }
            Path::Entering(zone) => format!("from elsewhere to {}", self.zone(zone)),
            Path::Touching(zone) => format!("from or to {}", self.zone(zone)),
        };
        let rest = self.joined(true, &pattern.without(&told).when, false, Scene::MOVE);
        (followed(&noun, &path), rest)
    }

    /// A rule about some moves, from its words before and after their noun.
    pub fn about(&self, before: &str, pattern: &Pattern, after: &str) -> Option<Told> {
        let (noun, rest) = self.noun(pattern);
        let words = |noun: &str| match after.strip_prefix(',') {
            Some(_) => format!("{before} {noun}{after}"),
            None => format!("{before} {}", followed(noun, after)),
        };
        // "A move that gives check" reads better than "a move, if the move gives check".
        if let Clause::Plain(clause) = &rest
            && let Some(predicate) = clause.strip_prefix("the move ")
            && !noun[2..].contains(' ')
        {
            return Some(Told::new(words(&format!("{noun} that {predicate}")).trim_start()));
        }
        rest.after(words(&noun).trim_start())
    }

    /// "that reaches the last rank", for a piece. With `stays`, it may be there already.
    pub fn that_moves(&self, path: &Path, stays: bool) -> String {
        match path {
            Path::Between(None, None) => "that moves".to_owned(),
            Path::Between(None, Some(to)) if stays => format!("that ends a move {}", self.on(to)),
            Path::Between(None, Some(to)) => format!("that reaches {}", self.zone(to)),
            Path::Between(Some(from), None) => format!("that moves from {}", self.zone(from)),
            Path::Between(Some(from), Some(to)) => {
                format!("that moves from {} to {}", self.zone(from), self.zone(to))
            }
            Path::Entering(zone) => format!("that enters {} from outside", self.zone(zone)),
            Path::Touching(zone) => format!("that starts or ends a move {}", self.on(zone)),
        }
    }
}
