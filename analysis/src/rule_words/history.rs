//! Conditions on other moves than the one at hand: those that came before, and those that could follow.

use betza_runtime::PieceType;
use betza_runtime::data::{Anchor, Condition, Consequence, Effect, GameRule, Worth};

use super::english::{amount, and_list, times};
use super::scene::{END, PLACE, START, Scene, Subject, Who, no};
use super::told::{Clause, Told};
use super::voice::Voice;

const LAST: &str = "the last move";

impl Voice<'_> {
    pub fn last(&self, inner: &Condition, not: bool, scene: Scene) -> Clause {
        let (name, mover) = match scene.subject {
            Subject::Move(name, is_made) if scene.is_after => {
                return self.clause(inner, not, Scene::of(scene.who, Subject::Move(name, is_made)));
            }
            Subject::Move(LAST, _) => ("the last move but one", "the last mover but one"),
            Subject::Move(_, true) => ("the move before that", "the player who made it"),
            Subject::Move(..) | Subject::Piece | Subject::Position => (LAST, "the last mover"),
        };
        let clause =
            self.clause(inner, not, Scene::of(Who::Other(mover), Subject::Move(name, true)));
        match clause.is(!not) {
            true => {
                Clause::Plain(format!("there was {} move before", if not { "no" } else { "a" }))
            }
            false => clause,
        }
    }

    pub fn can(&self, inner: &Condition, not: bool) -> Clause {
        let who = Who::Other("the player to move");
        let some = if not { "no legal move" } else { "a legal move" };
        let which = self.holds(inner, Scene::of(who, Subject::Move("it", false)));
        Clause::Plain(match which.predicate() {
            _ if which.is(false) => return Clause::constant(not),
            _ if which.is(true) => format!("{} {some}", who.has()),
            Some(predicate) => format!("{} {some} that {}", who.has(), predicate.line()),
            None => format!("{} {some} for which this holds: [{}]", who.has(), which.line()),
        })
    }

    pub fn follows(
        &self,
        at: Anchor,
        ago: u8,
        earlier: Anchor,
        not: bool,
        scene: Scene,
    ) -> Option<String> {
        let before = match (ago, scene.subject) {
            (1, Subject::Move(_, true)) => "the move before it".to_owned(),
            (1, Subject::Move(..) | Subject::Piece | Subject::Position) => LAST.to_owned(),
            _ => format!("the move made {} earlier", amount(ago.into(), "move")),
        };
        let verb = |anchor| match anchor {
            Anchor::From => (START, ""),
            Anchor::To => (END, ""),
            Anchor::Placed => (PLACE, " its further piece"),
        };
        let ((own, object), (theirs, their_object)) = (verb(at), verb(earlier));
        let place = format!("where {before} {}{their_object}", theirs[2]);
        if scene.subject == Subject::Piece && at != Anchor::Placed {
            return Some(format!("it is{} {place}", no(not)));
        }
        scene.does(not, own, format!("{object} {place}").trim_start())
    }

    pub fn repeats(&self, count: u8, each: &Condition, not: bool, who: Who) -> Clause {
        let checking =
            Condition::Any(vec![Condition::ToMove, Condition::Enemy(Condition::InCheck.into())]);
        let always = self.holds(each, Scene::of(who, Subject::Position));
        let meanwhile = if always.is(true) || always.is(false) {
            Clause::constant(always.is(true) != not)
        } else if *each == checking {
            let has = format!("{}{}", who.has(), no(not));
            Clause::Plain(format!("{has} given check with every move since the first time"))
        } else {
            let (no, each) = (no(not), always.line());
            Clause::Plain(format!(
                "this has{no} held in every position since the first time: [{each}]"
            ))
        };
        Clause::join(!not, [occurred(count, not), meanwhile])
    }

    pub fn lately(&self, once: &Condition, each: &Condition, not: bool, who: Who) -> Clause {
        let scene = Scene::of(who, Subject::Position);
        let [then, after] = [once, each].map(|it| self.holds(it, scene));
        // In these cases no earlier position can change the answer.
        if then.is(true) || then.is(false) || after.is(false) {
            return self.clause(once, not, scene);
        }
        let since = match after.is(true) {
            true => String::new(),
            false => format!(", and after which this has always held: [{}]", after.line()),
        };
        let some = if not { "no" } else { "a" };
        Clause::Plain(format!(
            "there has been {some} position, this one included, in which [{}]{since}",
            then.line()
        ))
    }

    pub fn chases(
        &self,
        count: u8,
        hunters: &[PieceType],
        prey: &Condition,
        worths: &[Worth],
        not: bool,
        who: Who,
    ) -> Clause {
        let Some(way) = self.chase(hunters, prey, worths, who) else {
            return Clause::constant(not);
        };
        // Where the game has one way to chase, a rule of its own defines it.
        let how = match self.ways_to_chase().len() {
            1 => String::new(),
            _ => format!(" [{}]", way.join("; ")),
        };
        let has = format!("{}{}", who.has(), no(not));
        let chased = format!(
            "{has} chased one and the same piece with every move since the first time{how}"
        );
        Clause::join(!not, [occurred(count, not), Clause::Plain(chased)])
    }

    /// What the words of the conditions on earlier positions mean.
    pub fn definitions(&self) -> Vec<Told> {
        let mentions = |test: &dyn Fn(&Condition) -> bool| {
            self.data.rules.conditions().any(|it| it.mentions(test))
        };
        let repeats =
            mentions(&|it| matches!(it, Condition::Repeats { .. } | Condition::Chases { .. }));
        let has_first_moves =
            self.data.pieces.iter().flat_map(|it| &it.moves).any(|it| it.moved != it.unmoved);
        let placed = format!("pieces on the same {}s", self.cell());
        let parts = [
            (true, "player to move"),
            (true, &placed),
            (self.has_hands(), "pieces in hand"),
            (!self.data.rules.counters.is_empty(), "counts of all that the rules keep track of"),
            (has_first_moves, "rights to special first moves"),
            (!self.castlings().is_empty(), "rights to castle"),
            (self.has_en_passant(), "captures en passant"),
        ];
        let parts = parts.iter().filter(|it| it.0).map(|it| format!("the same {}", it.1));
        let same = format!(
            "two positions count as the same if they have {}",
            and_list(&Vec::from_iter(parts))
        );
        let ways = self.ways_to_chase();
        let chasing = [
            "a chaser threatens an enemy piece that it attacks if that piece is worth more; or else if it is undefended, and is not a piece of the same kind that could capture the chaser",
            "a move chases a threatened piece if the attack is new, if the chaser has backed away along its line of attack, or if the piece’s last defenders have just been pinned",
        ];
        let own = ways.iter().filter(|_| ways.len() == 1).flatten().cloned();
        let chasing =
            Told::listing("a piece is chased as follows", own.chain(chasing.map(String::from)));
        let chasing = (!ways.is_empty()).then(|| chasing.labelled("chasing"));
        repeats.then(|| Told::new(same)).into_iter().chain(chasing).collect()
    }

    /// The different ways in which the side's endings, or else any rules, ask about chasing.
    fn ways_to_chase(&self) -> Vec<Vec<String>> {
        let (mut open, mut ways) = (Vec::new(), Vec::new());
        for rule in &self.data.rules.game {
            let all = rule.conditions();
            let is_by_side = matches!(rule, GameRule::End(_) | GameRule::Counting(_));
            open.extend(if is_by_side { &all[self.side.index()..][..1] } else { all });
        }
        open.extend(self.patterns[self.side.index()].iter().flat_map(|(it, _)| &it.when));
        while let Some(condition) = open.pop() {
            if let Condition::Chases { hunters, prey, worths, .. } = condition {
                // The prey is asked of a piece, so it cannot ask about chasing in turn.
                let way = (!prey.mentions(&|it| matches!(it, Condition::Chases { .. })))
                    .then(|| self.chase(hunters, prey, worths, Who::You));
                ways.extend(way.flatten().filter(|way| !ways.contains(way)));
            }
            open.extend(condition.parts());
        }
        ways
    }

    /// What a chase is, unless there can be none.
    fn chase(
        &self,
        hunters: &[PieceType],
        prey: &Condition,
        worths: &[Worth],
        who: Who,
    ) -> Option<Vec<String>> {
        let prey = self.holds(prey, Scene::of(who.foe(self.game.sides.len()), Subject::Piece));
        if hunters.is_empty() || prey.is(false) {
            return None;
        }
        let prey =
            (!prey.is(true)).then(|| format!("a piece can be chased only if {}", prey.line()));
        let hunters = format!("a chaser is {}", self.names.each(hunters));
        let worths = format!("the pieces are worth: {}", self.worths(worths));
        Some([Some(hunters), prey, Some(worths)].into_iter().flatten().collect())
    }

    pub fn clock(&self, plies: u16, not: bool) -> String {
        let rules = &self.data.rules;
        if rules.game.iter().any(|it| matches!(it, GameRule::Resets { .. })) {
            return format!("the move clock has{} reached {plies}", no(not));
        }
        let pawns = self.game.piece_types().filter(|it| self.data.pieces[it.index()].resets_clock);
        let pawns = Vec::from_iter(pawns);
        let pawns =
            (!pawns.is_empty()).then(|| format!(" or a move by {}", self.names.each(&pawns)));
        let sides = self.game.sides.len() as u16;
        let takes_turns = !rules.has(&GameRule::Elimination)
            && rules.rules.iter().all(|it| it.effect != Effect::Consequence(Consequence::Again));
        let moves = match takes_turns && plies.is_multiple_of(sides) {
            true => format!(
                "each player has{} made {}",
                no(not),
                amount((plies / sides).into(), "move")
            ),
            false => format!(
                "the players together have{} made {}",
                no(not),
                amount(plies.into(), "move")
            ),
        };
        format!("{moves} in a row without a capture{}", pawns.unwrap_or_default())
    }
}

fn occurred(count: u8, not: bool) -> Clause {
    Clause::Plain(format!("the same position has{} occurred {}", no(not), times(count.into())))
}
