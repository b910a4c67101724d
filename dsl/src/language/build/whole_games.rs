//! Results, effects on other cells, and the other statements of `whole_games.pest`.

use betza_runtime::data::{Source, Verdict};

use super::Node;
use super::board::zone;
use super::conditions::pattern;
use super::parts::{any_piece, pieces, region, shape, sides, whom};
use crate::language::grammar::Rule;
use crate::language::tree::*;

pub(super) fn statement(node: &Node) -> Statement {
    let listed = || node.find(Rule::pieces).map(pieces);
    match node.rule {
        Rule::ending => Statement::Ending(ending(node)),
        Rule::insufficient => Statement::Insufficient(listed()),
        Rule::cannot_win => Statement::CannotWin(pattern(node)),
        Rule::counting => Statement::Counting(counting(node)),
        Rule::reset_clock => Statement::ResetClock(pattern(node)),
        Rule::in_check => Statement::Check(Danger::Nothing, pattern(node)),
        Rule::pseudo_royal => Statement::Check(Danger::Last, pattern(node)),
        Rule::duple_check => Statement::Check(Danger::Each, pattern(node)),
        Rule::freeze => Statement::Freeze(pattern(node)),
        Rule::must_play => Statement::Must(pattern(node)),
        Rule::must_drop => {
            let mut moves = pattern(node);
            moves.conditions.insert(0, node.spanned(Test::Fact(Fact::Dropping)));
            Statement::Must(moves)
        }
        Rule::rationed => {
            let times = node.find(Rule::number).map_or(node.first().spanned(1), Node::number);
            Statement::Rationed(times, pattern(node))
        }
        Rule::affect => Statement::Affect(affect(node)),
        Rule::add => {
            let Spanned { value, span } = node.child(Rule::number).signed();
            let amount =
                Spanned { value: if node.has(Rule::k_add) { value } else { -value }, span };
            Statement::Add { counter: node.child(Rule::word).word(), amount, moves: trigger(node) }
        }
        Rule::counters => Statement::Counters(node.words()),
        Rule::again => Statement::Again(trigger(node)),
        Rule::drop_as => Statement::DropAs {
            moves: pattern(node),
            into: pieces(node.nth(Rule::pieces, 1)),
            respectively: node.has(Rule::k_respectively),
        },
        Rule::supply => Statement::Supply(pieces(node.last())),
        Rule::gate | Rule::placing => Statement::Place(Box::new(placing(node))),
        Rule::neutral => Statement::Neutral(pieces(node.last())),
        Rule::san_label => Statement::Label(pieces(node.child(Rule::pieces)), node.last().word()),
        Rule::figure => Statement::Figure(pieces(node.child(Rule::pieces)), node.words()),
        Rule::team => Statement::Team(node.words()),
        _ => Statement::Partners { pieces: listed(), sides: sides(node) },
    }
}

/// The moves after which something happens; all, if none are named.
fn trigger(node: &Node) -> Pattern {
    let all = || Pattern { pieces: any_piece(node), ..Pattern::default() };
    node.find(Rule::trigger).map_or_else(all, pattern)
}

fn ending(node: &Node) -> Ending {
    let Pattern { conditions, sides, .. } = pattern(node);
    let verdict = match (node.has(Rule::k_win), node.has(Rule::k_draw)) {
        (true, _) => Verdict::Win,
        (_, true) => Verdict::Draw,
        _ => Verdict::Loss,
    };
    let reason = node.find(Rule::reason).map(|reason| reason.last().word());
    Ending { is_claim: node.has(Rule::k_claim), verdict, reason, conditions, sides }
}

fn counting(node: &Node) -> Counting {
    let Pattern { conditions, sides, .. } = pattern(node);
    let start = |index| Some(node.find(Rule::head_start)?.all(Rule::number).nth(index)?.number());
    Counting {
        limit: node.child(Rule::number).number(),
        per_piece: start(0),
        less: start(1),
        afresh: node.has(Rule::k_afresh),
        conditions,
        sides,
    }
}

fn affect(node: &Node) -> Affect {
    let fate = match node.first().rule {
        Rule::k_remove => Fate::Removed,
        Rule::k_convert => Fate::Converted,
        Rule::k_turn => Fate::Turned(node.child(Rule::word).word()),
        _ if node.has(Rule::k_moved) => Fate::Moved,
        _ => Fate::Unmoved,
    };
    let target = |node: &Node| match node.has(Rule::k_mover) {
        true => (Whom { friends: true, foes: true, pieces: any_piece(node) }, Region::There),
        false => (whom(node.first(), true), region(node.last())),
    };
    Affect { fate, targets: node.all(Rule::affected).map(target).collect(), moves: trigger(node) }
}

fn placing(node: &Node) -> Placing {
    let gates = node.rule == Rule::gate;
    Placing {
        optional: node.has(Rule::k_may) || gates && !node.has(Rule::k_must),
        pieces: node.find(Rule::pieces).map(pieces),
        source: match (gates || node.has(Rule::k_hand), node.has(Rule::k_board)) {
            (true, _) => Source::Hand,
            (_, true) => Source::Board,
            _ => Source::Supply,
        },
        site: match node.find(Rule::shape) {
            Some(written) => Site::Within(shape(written)),
            None if gates || node.has(Rule::k_where) => Site::Vacated,
            None => Site::Anywhere,
        },
        zone: node.find(Rule::zone).map(zone),
        moves: trigger(node),
    }
}
