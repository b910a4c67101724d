//! Legs in brackets.

use super::Parser;
use crate::notation::cures;
use crate::notation::lexer::Kind;
use crate::notation::syntax::{Body, BracketLeg, Choice, Item};
use crate::{Diagnostic, Span};

impl Parser<'_> {
    /// `start` is the term's first token.
    pub(super) fn brackets(&mut self, start: usize, prefix: &mut Vec<Item>) -> Body {
        let open = self.at;
        self.at += 1;
        let mut legs = vec![self.bracket_leg(false)];
        while self.kind() == Some(Kind::Joint) {
            let optional = self.letter() == '?';
            self.at += 1;
            legs.push(self.bracket_leg(optional));
        }
        if !self.eat(Kind::CloseBracket) {
            self.d.push(cures::unclosed(self.span(open, open + 1), self.span_from(open), "]"));
        } else if let Some(empty) = legs.iter().position(|(leg, _)| leg.is_none()) {
            let error = Diagnostic::error("empty-brackets", "a leg is missing");
            self.d.push(error.with_label(legs[empty].1, "an atom must come before this"));
        }
        let mut legs: Vec<_> = legs.into_iter().filter_map(|(leg, _)| leg).collect();
        if let [leg] = &legs[..]
            && leg.choices.len() > 1
        {
            let written = |letter: &str| {
                let is_it = |item: &Item| matches!(item, Item::Modifier(it) if it.is(letter));
                prefix.iter().rposition(is_it)
            };
            if let Some(then) = written("t") {
                prefix.remove(then);
                let chained = leg.choices.iter().enumerate().map(|(index, choice)| BracketLeg {
                    optional: index > 0,
                    choices: vec![choice.clone()],
                });
                legs = chained.collect();
            } else if written("n").is_some() {
                self.lame_chain(start, &leg.choices);
            }
        }
        Body::Brackets(legs)
    }

    /// Piece lists write the xiangqi horse `n[WF]`, which by the rules for brackets is a king.
    fn lame_chain(&mut self, start: usize, choices: &[Choice]) {
        let span = self.span_from(start);
        let before = self.text(start, self.at).split('[').next().unwrap_or("").replace('n', "");
        let legs: Vec<String> = choices.iter().map(Choice::to_string).collect();
        let error = Diagnostic::error("unjoined-legs", "these atoms are not joined into legs")
            .at(span)
            .with_note("side by side in brackets, atoms are alternatives")
            .with_suggestion(
                "for one after the other",
                span,
                format!("{before}[{}]", legs.join("-")),
            );
        self.d.push(error);
    }

    /// The leg, unless nothing stands there, and the token that ends it.
    fn bracket_leg(&mut self, optional: bool) -> (Option<BracketLeg>, Span) {
        let errors = self.d.error_count();
        let mut choices = Vec::new();
        self.last_term = None;
        while !matches!(self.kind(), None | Some(Kind::Joint | Kind::CloseBracket)) {
            choices.extend(self.choice());
        }
        let written = !choices.is_empty() || self.d.error_count() > errors;
        (written.then_some(BracketLeg { optional, choices }), self.span(self.at, self.at + 1))
    }

    /// Takes at least one token.
    fn choice(&mut self) -> Option<Choice> {
        let start = self.at;
        let modifiers = self.modifiers();
        let items: Vec<Item> = modifiers.iter().copied().map(Item::Modifier).collect();
        match self.kind() {
            _ if self.at_atom() => return Some(Choice { atom: self.atom(&items)?, modifiers }),
            Some(kind @ (Kind::OpenBracket | Kind::OpenGroup)) => {
                let close =
                    if kind == Kind::OpenGroup { Kind::CloseGroup } else { Kind::CloseBracket };
                let open = self.at;
                self.at = self.partner(open, close).map_or(open, |close| close) + 1;
                while self.eat(kind) {}
                let message = "brackets cannot hold brackets or repetitions";
                self.d.push(
                    Diagnostic::error("nested-brackets", message).at(self.span(open, open + 1)),
                );
            }
            _ if self.at > start => self.dangling(start, &items),
            Some(Kind::Blank) => self.at += 1,
            _ => self.stray(),
        }
        None
    }
}
