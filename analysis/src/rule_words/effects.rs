//! Further moves, and what moves do to other cells.

use betza_dsl::Order;
use betza_runtime::data::{Area, CellPair, Condition, Fate, Group, Shape, Site, Source, Zone};
use betza_runtime::{Cell, PieceType};

use super::cells;
use super::english::{a, followed};
use super::pattern::{Path, Pattern};
use super::scene::{Scene, Who};
use super::told::{Clause, Told};
use super::voice::Voice;

/// The pieces that some moves may place, and how.
pub(super) struct Placing<'a> {
    pub pattern: &'a Pattern,
    pub pieces: Vec<PieceType>,
    pub how: (Source, &'a Site, &'a Zone),
}

impl Voice<'_> {
    pub fn placing(&self, placing: &Placing<'_>, must: bool) -> Option<Told> {
        let (source, site, zone) = placing.how;
        let (piece, cell) = (self.names.each(&placing.pieces), self.cell());
        let place = match site {
            Site::Vacated if self.data.rules.castlings().next().is_some() => {
                format!(
                    "the {cell} that the piece has left, or that its partner in a castling has left"
                )
            }
            Site::Vacated => format!("the {cell} that the piece has left"),
            Site::Anywhere => format!("any empty {cell}"),
            Site::InReach(shape) => {
                format!("an empty {cell} {}", self.in_sight(shape, "the piece that moved"))
            }
        };
        let starts_there =
            matches!(&placing.pattern.path, Path::Between(Some(from), _) if from == zone);
        let is_implied = *site == Site::Vacated && starts_there;
        let limit = Some(self.on(zone))
            .filter(|on| !on.is_empty() && !is_implied)
            .map(|on| format!(", but only {on}"));
        let whence = if source == Source::Hand { " from your hand" } else { "" };
        let modal = if must { "must" } else { "may" };
        let deed = format!(
            ", you {modal} also put {piece}{whence} on {place}{}",
            limit.unwrap_or_default()
        );
        let told = self.about("as part of", placing.pattern, &deed)?;
        let told = match source {
            Source::Board => told.and(&format!(
                "If one is on the board already, it is moved, and must go to another {cell}"
            )),
            Source::Hand | Source::Supply => told,
        };
        Some(if self.has_check() {
            told.and("The move must be legal without that piece too")
        } else {
            told
        })
    }

    /// A move with one fate for the pieces of several areas.
    pub fn affect(&self, pattern: &Pattern, whom: &[(&Area, &Group)], fate: &Fate) -> Option<Told> {
        let arrival = format!("the {} of arrival", self.cell());
        let one = |&(area, group): &(&Area, &Group)| {
            let kinds = self.members(group)?;
            if *area == Area::Here && group.friends {
                let is_any = self.names.is_all(&kinds)
                    || pattern.pieces.iter().all(|it| kinds.contains(it)) && !self.promotes();
                let only = if is_any {
                    String::new()
                } else {
                    format!(" (if it is then {})", self.names.one(&kinds))
                };
                return Some(format!("the piece that moved{only}"));
            }
            let (whose, owner) = self.whose(group, Who::You);
            let place = format!("{owner} {}", self.area(area, &arrival));
            Some(followed(&format!("every {whose}{}", self.names.noun(&kinds)), place.trim_start()))
        };
        let whom = Vec::from_iter(whom.iter().filter_map(one));
        let (is, ending) = if whom.len() > 1 { ("are", "") } else { ("is", "s") };
        let befalls = match fate {
            Fate::Removed if self.has_hands() => format!("{is} removed, as if captured"),
            Fate::Removed => format!("{is} removed from the board"),
            Fate::Converted => format!("become{ending} yours"),
            Fate::Turned(into) => format!("become{ending} {}", a(self.names.piece(*into))),
            Fate::Spent => format!("count{ending} from then on as having moved"),
            Fate::Renewed => format!("count{ending} from then on as never having moved"),
        };
        let deed = format!(", {} {befalls}", whom.join(" and "));
        self.about("after", pattern, &deed).filter(|_| !whom.is_empty())
    }

    pub fn promote_other(
        &self,
        pattern: &Pattern,
        pieces: &[PieceType],
        into: PieceType,
    ) -> Option<Told> {
        let (piece, into) =
            (self.names.counted(pieces, "friendly ", 1, false), self.names.each(&[into]));
        self.about(
            "as part of",
            pattern,
            &format!(", you may also promote {piece}, where it stands, to {into}"),
        )
    }

    pub fn drop_as(&self, pattern: &Pattern, into: &[PieceType]) -> Option<Told> {
        let place =
            pattern.path.ends().map(|zone| format!(" {}", self.on(zone))).unwrap_or_default();
        let (piece, into) = (self.names.one(&pattern.pieces), self.names.each(into));
        let rest = pattern.without(&Condition::Drops);
        let when = self.joined(true, &rest.when, false, Scene::MOVE);
        when.after(&followed(&piece, &format!("may also be dropped{place} as {into}")))
    }

    pub fn transform(
        &self,
        pattern: &Pattern,
        into: &[PieceType],
        stays: bool,
        by: Option<&Shape>,
    ) -> Option<Told> {
        let going = by.map(|shape| {
            format!("by going to an empty {} {}", self.cell(), self.in_sight(shape, "it"))
        });
        let ways =
            Vec::from_iter(stays.then(|| "where it stands".to_owned()).into_iter().chain(going));
        let (piece, into) = (self.names.one(&pattern.pieces), self.names.each(into));
        let rule = format!(
            "as a move of its own, {} promote to {into} {}",
            followed(&piece, "may"),
            ways.join(" or ")
        );
        self.rest_of(pattern).after(&rule)
    }

    pub fn swap(&self, pattern: &Pattern, with: &[PieceType], pairs: &[CellPair]) -> Option<Told> {
        if with.is_empty() || pairs.is_empty() {
            return None;
        }
        let (piece, friend) =
            (self.names.one(&pattern.pieces), self.names.counted(with, "friendly ", 1, false));
        let board = &self.game.board;
        let [from, to] = [|it: &CellPair| it.from, |it: &CellPair| it.to].map(|end| {
            let mut cells = Vec::from_iter(pairs.iter().map(end));
            cells.order();
            cells.dedup();
            cells
        });
        let fits = |near: &dyn Fn(Cell) -> Vec<Cell>| {
            let all = from.iter().flat_map(|&from| {
                let mut ends = near(from);
                ends.retain(|end| *end != from && to.binary_search(end).is_ok());
                ends.order();
                ends.into_iter().map(move |to| CellPair { from, to })
            });
            all.eq(pairs.iter().copied().filter(|it| it.from != it.to))
        };
        let shapes = ["W", "F", "K", "N", "D", "A", "WN", "FN", "KN", "WD", "FA"].into_iter();
        let mut shapes = shapes.filter_map(|string| self.game.shape_of(string, self.side));
        let place = match shapes.find(|it| fits(&|cell| it.from(cell).flatten().copied().collect()))
        {
            Some(shape) => self.around(&shape, "it"),
            None if fits(&|_| to.clone()) => "anywhere".to_owned(),
            None => {
                let ends = pairs.chunk_by(|one, next| one.from == next.from).map(|same| {
                    let to = cells::place(board, &Vec::from_iter(same.iter().map(|it| it.to)));
                    format!("from {} to {}", cells::name(board, same[0].from), to.noun)
                });
                format!("in one of these ways ({})", Vec::from_iter(ends).join("; "))
            }
        };
        let rule = format!(
            "as a move, {} change places with {}",
            followed(&piece, "may"),
            followed(&friend, &place)
        );
        let path = Path::new(board, &from, &to);
        self.rest_of(&Pattern { path, ..pattern.clone() }).after(&rule)
    }

    /// What a pattern asks besides its pieces.
    fn rest_of(&self, pattern: &Pattern) -> Clause {
        let pieces = self.game.piece_types().collect();
        self.fits(&Pattern { pieces, ..pattern.clone() }, false, Scene::MOVE)
    }

    fn promotes(&self) -> bool {
        self.data.rules.rules.iter().any(|rule| rule.effect.promotion().is_some())
    }
}
