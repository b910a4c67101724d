//! Conditions on which pieces there are.

use betza_compiler::read::language::start_count;
use betza_dsl::Order;
use betza_runtime::data::{Condition, Count, Group, Whose, Worth};
use betza_runtime::{Cell, Piece, PieceType};

use super::english::{amount, and_list, followed, or_list, plural};
use super::scene::{Scene, Subject, Who, no};
use super::told::Clause;
use super::voice::Voice;

impl Voice<'_> {
    /// "an enemy rook", "no friendly pawn". Nothing, if no piece could be meant.
    pub fn group(&self, group: &Group, at_least: u16, fewer: bool, who: Who) -> Option<String> {
        let (whose, owner) = self.whose(group, who);
        let counted = self.names.counted(&self.members(group)?, whose, at_least, fewer);
        Some(followed(&counted, &owner))
    }

    /// The types of a group that some piece could have.
    pub fn members(&self, group: &Group) -> Option<Vec<PieceType>> {
        let counts =
            |it: &PieceType| group.friends || group.foes || self.data.rules.is_neutral(*it);
        Some(Vec::from_iter(group.pieces.iter().copied().filter(counts)))
            .filter(|it| !it.is_empty())
    }

    /// The words before and after a noun that say whose a group's pieces are.
    pub fn whose(&self, group: &Group, who: Who) -> (&'static str, String) {
        match (group.friends, group.foes, who) {
            _ if group.pieces.iter().all(|&it| self.data.rules.is_neutral(it)) => {
                ("", String::new())
            }
            (true, true, _) if self.game.sides.len() == 2 => ("", "of either side".to_owned()),
            (true, true, _) => ("", "of any side".to_owned()),
            (true, _, Who::You) | (false, _, Who::Opponent) => ("friendly ", String::new()),
            (false, _, Who::You) | (true, _, Who::Opponent) => ("enemy ", String::new()),
            (true, _, Who::Other(name)) => ("", format!("friendly to {name}")),
            (false, _, Who::Other(name)) => ("", format!("hostile to {name}")),
        }
    }

    /// A piece that is captured. Where no move takes a friend, it goes without saying whose it is.
    pub fn victim(&self, group: &Group, who: Who) -> Option<String> {
        match group.foes && (group.friends || !self.takes_friends()) {
            true => Some(self.names.one(&self.members(group)?)),
            false => self.group(group, 1, false, who),
        }
    }

    pub fn count(&self, count: &Count, not: bool, who: Who) -> Clause {
        let Count { whose, pieces, zone, in_hand, at_least } = count;
        let in_hand = *in_hand && self.has_hands();
        if *at_least == 0 || pieces.is_empty() || zone.is_empty() && !in_hand {
            return Clause::constant((*at_least == 0) != not);
        }
        let has = match (whose, self.game.sides.len()) {
            (Whose::Own, _) => who.has(),
            (Whose::Foes, 2) => who.foe(2).has(),
            (Whose::Foes, _) => format!("{} opponents together have", who.own()),
        };
        let place = match (self.on(zone), in_hand) {
            _ if zone.is_empty() => "in hand".to_owned(),
            (on, true) if on.is_empty() => "on the board or in hand".to_owned(),
            (on, true) => format!("{on} or in hand"),
            (on, false) if on.is_empty() && self.has_hands() => "on the board".to_owned(),
            (on, false) => on,
        };
        let counted = self.names.counted(pieces, "", *at_least, not);
        Clause::Plain(format!("{has} {}", followed(&counted, &place)))
    }

    pub fn has(
        &self,
        group: &Group,
        zone: &[Cell],
        such: &Condition,
        at_least: u16,
        not: bool,
        who: Who,
    ) -> Clause {
        let Some(kinds) = self.members(group) else { return Clause::constant(not) };
        let is_anything = group.friends && group.foes && kinds.len() == self.game.pieces.len();
        if is_anything
            && *such == Condition::ALWAYS
            && usize::from(at_least) == self.game.board.len()
            && zone.len() == self.game.board.len()
        {
            return Clause::Plain(format!("the board is{} full", no(not)));
        }
        let has_teams = self.data.rules.team(self.side).count_ones() > 1;
        let is_neutral = kinds.iter().any(|&kind| self.data.rules.is_neutral(kind));
        let owner = match (group.friends, group.foes) {
            (true, false) if !has_teams && !is_neutral => Some(who),
            (false, true) if self.game.sides.len() == 2 && !is_neutral => Some(who.foe(2)),
            _ => None,
        };
        let scene = Scene::of(owner.unwrap_or(Who::Other("its owner")), Subject::Piece);
        if let (Some(owner), Condition::Not(each), 1, true) = (owner, such, at_least, not)
            && let Some(Clause::Plain(each)) = self.holds(each, scene).predicate()
        {
            let every = followed(
                &format!("every {}", self.names.noun(&kinds)),
                &format!("that {}", owner.has()),
            );
            return Clause::Plain(format!("{} {each}", followed(&every, &self.on(zone))));
        }
        let such = self.holds(such, scene);
        let which = match such.predicate() {
            _ if such.is(false) => return Clause::constant(not),
            _ if such.is(true) => String::new(),
            Some(predicate) if at_least == 1 => format!(" that {}", predicate.line()),
            _ => format!(" for which this holds: [{}]", such.line()),
        };
        let place = self.on(zone);
        let (has, counted) = match owner {
            Some(owner) => (owner.has(), self.names.counted(&kinds, "", at_least, not)),
            None if group.friends == group.foes => {
                ("the board has".to_owned(), self.names.counted(&kinds, "", at_least, not))
            }
            None => (
                "the board has".to_owned(),
                self.group(group, at_least, not, who).unwrap_or_default(),
            ),
        };
        Clause::Plain(format!(
            "{has} {}",
            followed(&counted, format!("{place}{which}").trim_start())
        ))
    }

    /// The type of which a condition says that the side has fewer than at the start.
    pub fn lost(&self, condition: &Condition) -> Option<PieceType> {
        let Condition::Not(inner) = condition else { return None };
        let Condition::Count(count) = &**inner else { return None };
        let &[kind] = &count.pieces[..] else { return None };
        let at_start = start_count(&self.game.start, Piece { side: self.side, kind });
        let is_whole = count.zone.len() == self.game.board.len() && count.in_hand;
        (is_whole && count.whose == Whose::Own && count.at_least == at_start).then_some(kind)
    }

    /// One clause for the parts that each ask for a lost type, and their indexes.
    pub fn any_lost(
        &self,
        parts: &[Condition],
        not: bool,
        who: Who,
    ) -> Option<(Clause, Vec<usize>)> {
        let lost = parts.iter().enumerate().filter_map(|(at, it)| Some((at, self.lost(it)?)));
        let (told, kinds): (Vec<_>, Vec<_>) = lost.unzip();
        let types = or_list(&Vec::from_iter(kinds.iter().map(|&it| plural(self.names.piece(it)))));
        let words =
            format!("you have {}fewer {types} than at the start", if not { "no " } else { "" });
        (told.len() > 1 && who == Who::You).then_some((Clause::Plain(words), told))
    }

    /// One clause for the parts that together say that some pieces stand on several colours.
    pub fn mixed_colours(&self, parts: &[Condition], not: bool) -> Option<(Clause, Vec<usize>)> {
        let board = &self.game.board;
        let colour = |cell| board.lattice().colour(board.place(cell));
        let group = parts.iter().find_map(|it| {
            if let Condition::Has { group, .. } = it { Some(group) } else { None }
        })?;
        let find = |one: usize| {
            let zone = board.cells().filter(|&cell| colour(cell) != one).collect();
            let such = Box::new(Condition::ALWAYS);
            let off = Condition::Has { group: group.clone(), zone, such, at_least: 1 };
            parts.iter().position(|part| *part == off)
        };
        let colours = 0..=board.cells().map(colour).max()?;
        let mut told = colours.map(find).collect::<Option<Vec<_>>>()?;
        told.order();
        let (many, cell) = (self.names.many(&group.pieces), self.cell());
        let words = match not {
            true => format!("all {many} on the board stand on {cell}s of one colour"),
            false => format!("the board has {many} on {cell}s of different colours"),
        };
        (group.friends && group.foes).then_some((Clause::Plain(words), told))
    }

    pub fn lead(&self, worths: &[Worth], by: i16, not: bool, who: Who) -> String {
        let is_plain = worths.iter().all(|worth| worth.points == 1);
        let kinds = Vec::from_iter(worths.iter().map(|worth| worth.piece));
        let (unit, measure) = match is_plain {
            true if self.names.is_all(&kinds) => ("piece", " on the board".to_owned()),
            _ => ("point", format!(" on the board ({})", self.worths(worths))),
        };
        let margin = amount(by.unsigned_abs().into(), unit);
        match by {
            0 => format!("{} behind in {unit}s{measure}", who.is(!not)),
            1 => format!("{} ahead in {unit}s{measure}", who.is(not)),
            2.. => format!("{} ahead by at least {margin}{measure}", who.is(not)),
            ..0 => format!("{} behind by more than {margin}{measure}", who.is(!not)),
        }
    }

    /// "chariot 13, cannon 7, any other piece 0".
    pub fn worths(&self, worths: &[Worth]) -> String {
        let mut worths = worths.to_vec();
        worths.order_by_key(|worth| u16::MAX - worth.points);
        let each = worths.chunk_by(|one, next| one.points == next.points).map(|alike| {
            let names = alike.iter().map(|it| self.names.piece(it.piece).to_owned());
            format!("{} {}", and_list(&Vec::from_iter(names)), alike[0].points)
        });
        let rest = (worths.len() < self.game.pieces.len()).then(|| "any other piece 0".to_owned());
        Vec::from_iter(each.chain(rest)).join(", ")
    }

    /// That a player has something, or has not.
    pub fn owns(&self, who: Who, not: bool, what: &str) -> String {
        let does = if who == Who::You { "do" } else { "does" };
        match not {
            true => format!("{} {does}{} have {what}", who.name(), no(not)),
            false => format!("{} {what}", who.has()),
        }
    }
}
