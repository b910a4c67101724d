//! Check, and the end of the game.

use betza_runtime::data::{Condition, Counting, End, GameRule, Moment, Verdict};

use super::english::{followed, spaced};
use super::pattern::conjuncts;
use super::scene::Scene;
use super::told::{Clause, Told};
use super::voice::Voice;

impl Voice<'_> {
    /// What check is, but for the rules that declare it.
    pub fn royals(&self) -> Option<Told> {
        let kinds = self.game.piece_types().filter(|it| self.data.pieces[it.index()].royal);
        let kinds = Vec::from_iter(
            kinds.filter(|&kind| self.may_have(betza_runtime::Piece { side: self.side, kind })),
        );
        let own = self.data.start.pieces.iter().filter(|it| it.1.side == self.side);
        let count = own.filter(|it| kinds.contains(&it.1.kind)).count();
        let has_teams = self.data.rules.game.iter().any(|it| matches!(it, GameRule::Team(_)));
        let foe = if self.game.sides.len() > 2 && !has_teams {
            "a piece of the next player"
        } else {
            "an enemy piece"
        };
        let (one, many) = (self.names.noun(&kinds), self.names.many(&kinds));
        let is_spare = self.data.sides[self.side.index()].spare_royals;
        let whom = match (is_spare, count, kinds.len()) {
            (.., 0) => return None,
            (true, ..) => format!("your last {one}"),
            (_, 0 | 1, 1) => format!("your {one}"),
            _ => format!("any of your {many}"),
        };
        let told = Told::new(format!(
            "you are in check when {} attacked: that is, when {foe} could capture it",
            followed(&whom, "is")
        ));
        let spare = "While you have more than one, they may be left attacked, and may be captured";
        Some(if is_spare { told.and(spare) } else { told })
    }

    pub fn end(&self, end: &End) -> Option<Told> {
        let when = self.holds(&end.when[self.side.index()], Scene::POSITION);
        let rule = match (end.moment == Moment::Claim, end.verdict, self.game.sides.len()) {
            (false, Verdict::Win, _) => "you win",
            (false, Verdict::Loss, 2) => "you lose",
            (false, Verdict::Loss, _) => "you lose, and your opponents win,",
            (false, Verdict::Draw, _) => "the game is drawn",
            (true, Verdict::Win, _) => "you may claim a win",
            (true, Verdict::Loss, 2) => "your opponent may claim a win",
            (true, Verdict::Loss, _) => "your opponents may claim a win",
            (true, Verdict::Draw, _) => "a draw may be claimed",
        };
        let stuck = Clause::Plain("you have no legal move on your turn".to_owned());
        let when = Clause::join(
            true,
            (end.moment == Moment::Stuck).then_some(stuck).into_iter().chain([when]),
        );
        let is_named = end.reason != "rule" && (self.has_check() || end.reason != "checkmate");
        let label = if is_named { spaced(&end.reason) } else { String::new() };
        Some(when.after(rule)?.labelled(&label))
    }

    /// Checkmate and stalemate, where no ending of the game's own takes their place.
    pub fn usual_ends(&self) -> Vec<Told> {
        let usual = [
            (Verdict::Loss, "checkmate", Condition::InCheck),
            (Verdict::Draw, "stalemate", !Condition::InCheck),
        ];
        let told = usual.into_iter().filter_map(|(verdict, reason, when)| {
            let clause = self.holds(&when, Scene::POSITION);
            let covers = |end: &End| {
                let own = self.holds(&end.when[self.side.index()], Scene::POSITION);
                own.is(true) || own == clause
            };
            let when = vec![when.clone(); self.game.sides.len()];
            let end = End { moment: Moment::Stuck, verdict, reason: reason.to_owned(), when };
            self.end(&end).filter(|_| !self.data.rules.ends(Moment::Stuck).any(covers))
        });
        told.collect()
    }

    /// Which of several endings decides, if that can matter.
    pub fn precedence(&self) -> Option<Told> {
        let differ = |moment| {
            let mut ends = self.data.rules.ends(moment);
            ends.next().is_some_and(|first| ends.any(|it| it.verdict != first.verdict))
        };
        let is_sudden = self.data.rules.ends(Moment::Always).any(|it| it.verdict != Verdict::Draw);
        let told =
            Told::new("if several of these apply at once, the one that is listed first decides");
        let tie = match self.game.sides.len() {
            2 => "One that applies to both players counts for the player who is not to move",
            _ => {
                "One that applies to several players counts for the first of them after the player to move"
            }
        };
        let matters =
            is_sudden || [Moment::Always, Moment::Stuck, Moment::Claim].into_iter().any(differ);
        matters.then(|| if is_sudden { told.and(tie) } else { told })
    }

    pub fn insufficient(&self, when: &Condition) -> Option<Told> {
        let told = self.holds(when, Scene::POSITION).after("you have too little to win")?;
        Some(
            told.and("If every player has too little, a draw may be claimed")
                .labelled("insufficient material"),
        )
    }

    /// The ways for a count to start. Neighbours that share most of their conditions are one list.
    pub fn countings(&self, all: &[&Counting]) -> Vec<Told> {
        let parts = |it: &Counting| conjuncts(&it.when[self.side.index()]);
        let terms = |it: &Counting| (it.restarts, it.per_piece, it.less);
        let intro = "in some endings the moves are counted, those of each player as one. After every move, the first of the following rules that applies starts the count. If none does, a count that is running goes up by one";
        let mut told = Vec::from_iter((!all.is_empty()).then(|| Told::new(intro)));
        let mut earlier = Vec::new();
        for group in all.chunk_by(|one, next| terms(one) == terms(next)) {
            let mut shared = parts(group[0]);
            shared.retain(|part| group.iter().all(|it| parts(it).contains(part)));
            let limit = |it: &&Counting| {
                let own =
                    Vec::from_iter(parts(it).into_iter().filter(|part| !shared.contains(part)));
                match self.joined(true, &own, false, Scene::POSITION) {
                    own if own.is(true) && group.len() == 1 => it.limit.to_string(),
                    own if own.is(true) => format!("otherwise {}", it.limit),
                    own => format!("{} if {}", it.limit, own.line()),
                }
            };
            let limits = Vec::from_iter(group.iter().map(limit));
            let (restarts, per_piece, less) = terms(group[0]);
            let start = match (per_piece, less) {
                (0, _) => "0".to_owned(),
                (_, 0) => format!("{per_piece} for each piece on the board"),
                _ => format!("{per_piece} for each piece on the board, less {less}"),
            };
            let running = if restarts { "even if one is running" } else { "unless one is running" };
            let rule = format!("a count starts from {start}, {running},");
            let Some(starts) = self.joined(true, &shared, false, Scene::POSITION).after(&rule)
            else {
                continue;
            };
            match &limits[..] {
                [only] => told.push(starts.and(&format!("Its limit is {only}"))),
                _ if limits == earlier => {
                    told.push(starts.and("Its limit is found from the same list"))
                }
                _ => {
                    let has_default = limits.iter().any(|it| it.starts_with("otherwise"));
                    let list = Told::listing(
                        "its limit is the first of these that applies",
                        limits.clone(),
                    );
                    told.extend([
                        starts,
                        if has_default {
                            list
                        } else {
                            list.and("If none does, the count does not start")
                        },
                    ]);
                }
            }
            earlier = limits;
        }
        told
    }

    /// The moves that set the clock back, if any rule asks about it.
    pub fn resets(&self, moves: &[&Condition]) -> Option<Told> {
        let rules = &self.data.rules;
        let has_rule = rules.game.iter().any(|it| matches!(it, GameRule::Resets { .. }));
        let is_asked =
            rules.conditions().any(|it| it.mentions(&|it| matches!(it, Condition::Clock(_))));
        let moves = [&Condition::Captures].into_iter().chain(moves.iter().copied());
        let when = Clause::join(false, moves.map(|it| self.holds(it, Scene::MOVE)));
        let rule = "the move clock goes up by one with each move of any player. A move of yours sets it back to 0";
        when.after(rule).filter(|_| has_rule && is_asked)
    }
}
