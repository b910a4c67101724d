//! Expectations.

use super::board::zone;
use super::node::Node;
use crate::language::grammar::Rule;
use crate::language::tree::*;

pub(super) fn expect(node: &Node) -> Expect {
    let claimed = node.last();
    if let Some(subject) = motion(node) {
        return Expect::Piece(subject, claim(claimed));
    }
    if claimed.rule == Rule::endgame {
        let claims = claimed.all(Rule::endgame_claim).map(|it| it.spanned(endgame_claim(it)));
        return Expect::Endgame(claimed.child(Rule::quoted).word(), claims.collect());
    }
    let position = claimed.child(Rule::position);
    let position = Position {
        fen: position.find(Rule::quoted).map(Node::word),
        after: position.find(Rule::move_list).map(moves).unwrap_or_default(),
    };
    let last = claimed.last();
    match claimed.rule {
        Rule::line => {
            let standings = claimed.all(Rule::standing).map(|it| it.spanned(standing(it)));
            Expect::Line(position, moves(claimed.child(Rule::move_list)), standings.collect())
        }
        Rule::moves => Expect::Moves(position, last.spanned(moves(last))),
        _ => {
            let depth = claimed.child(Rule::number).number();
            Expect::Perft { position, depth, nodes: last.number() }
        }
    }
}

fn moves(list: &Node) -> Vec<Played> {
    let played = |node: &Node| {
        let remark = match node.last().rule {
            Rule::k_check if node.has(Rule::k_no) => Some(Remark::NoCheck),
            Rule::k_check => Some(Remark::Check),
            Rule::k_mate => Some(Remark::Mate),
            Rule::k_illegal => Some(Remark::Illegal),
            _ => None,
        };
        Played { text: node.first().word(), remark: remark.map(|remark| node.spanned(remark)) }
    };
    list.all(Rule::played).map(played).collect()
}

fn standing(node: &Node) -> Standing<Word> {
    if node.has(Rule::k_goes) {
        Standing::GoesOn
    } else if node.has(Rule::k_no) {
        Standing::NoClaim
    } else if node.has(Rule::k_can) || node.has(Rule::k_cannot) {
        Standing::Material { sides: node.words(), suffices: node.has(Rule::k_can) }
    } else {
        let reason = node.find(Rule::reason).map(|reason| reason.last().word());
        Standing::Decided { is_claim: node.has(Rule::k_claim), winners: node.words(), reason }
    }
}

fn endgame_claim(node: &Node) -> EndgameClaim {
    let last = node.last();
    match node.first().rule {
        Rule::k_forced => EndgameClaim::Forced,
        Rule::k_needs => EndgameClaim::NeedsHelp,
        Rule::k_impossible => EndgameClaim::Impossible,
        Rule::k_positions => EndgameClaim::Positions(last.number()),
        Rule::k_longest => EndgameClaim::Longest(last.number()),
        Rule::k_mates => EndgameClaim::Mates(last.number()),
        _ if last.rule == Rule::percentage => EndgameClaim::Share(last.word()),
        _ => EndgameClaim::Wins(last.number()),
    }
}

fn claim(node: &Node) -> Claim {
    let number = || node.child(Rule::number).number();
    match node.rule {
        Rule::reaches if node.has(Rule::number) => Claim::ReachesCount(scene(node), number()),
        Rule::reaches => Claim::ReachesCells(scene(node), zone(node.last())),
        Rule::paths => Claim::Paths { exist: !node.has(Rule::k_no), paths: node.words() },
        Rule::bindings => Claim::Bindings(number()),
        Rule::returns => Claim::ReturnsInMultiples(number()),
        _ if node.has(Rule::k_changes) => Claim::ChangesColour,
        _ => Claim::KeepsColour,
    }
}

fn scene(node: &Node) -> Scene {
    let parts = |rule| node.all(Rule::scene).filter(move |it| it.has(rule)).map(Node::last);
    Scene {
        at: node.child(Rule::word).word(),
        friends: parts(Rule::k_friends).map(zone).collect(),
        foes: parts(Rule::k_foes).map(zone).collect(),
        unmoved: parts(Rule::k_unmoved).next().is_some(),
        side: parts(Rule::k_for).next().map(Node::word),
    }
}

/// The string or name among a node's children.
pub(super) fn motion(node: &Node) -> Option<Motion> {
    let bare = node.find(Rule::notation).map(|found| Motion::Bare(found.word()));
    bare.or_else(|| node.find(Rule::quoted).map(|found| Motion::Named(found.word())))
}
