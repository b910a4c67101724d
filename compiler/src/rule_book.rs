//! A game's rules, each with the place where it was written.

use std::ops::Deref;
use std::sync::Arc;

use betza_dsl::Span;
use betza_dsl::text::embedded::Bundle;
use betza_runtime::data::{GameRule, Rule, Rules};

/// [`Rules`], which it derefs to, and a span for each, at which a refusal or a lint points.
#[derive(Clone, Debug, Default)]
pub struct RuleBook {
    rules: Rules,
    spans: Vec<Span>,
    game_spans: Vec<Span>,
    /// The text that they were read from, cut down to this game, as a rules page holds it.
    pub source: Option<Arc<Bundle>>,
    /// What that text has and `betza` does not play: what a finding says, and the words at fault.
    pub unplayed: Vec<(String, String)>,
}

impl RuleBook {
    /// Rules that were all written in one place.
    pub fn new(rules: Rules, span: Span) -> RuleBook {
        let [spans, game_spans] = [rules.rules.len(), rules.game.len()].map(|len| vec![span; len]);
        RuleBook { rules, spans, game_spans, ..RuleBook::default() }
    }

    /// Adds a rule with a pattern.
    pub fn add(&mut self, rule: Rule, span: Span) {
        self.rules.rules.push(rule);
        self.spans.push(span);
    }

    /// Adds a rule of the whole game.
    pub fn add_to_game(&mut self, rule: GameRule, span: Span) {
        self.game_spans.insert(self.rules.add(rule), span);
    }

    /// Names the counters.
    pub fn set_counters(&mut self, names: Vec<String>) {
        self.rules.counters = names;
    }

    /// The rules with a pattern, and where each was written.
    pub fn written(&self) -> impl Iterator<Item = (&Rule, Span)> {
        self.rules.rules.iter().zip(self.spans.iter().copied())
    }

    /// Where a rule with a pattern was written, unless compiling added it.
    pub fn span_of(&self, rule: &Rule) -> Option<Span> {
        self.rules.rules.iter().position(|own| own == rule).map(|index| self.spans[index])
    }

    /// Where a rule of the whole game was written; or else the first of its kind, since compiling
    /// may change it.
    pub fn span_in_game(&self, rule: &GameRule) -> Option<Span> {
        let find = |test: &dyn Fn(&GameRule) -> bool| self.rules.game.iter().position(test);
        let index = find(&|own| own == rule).or_else(|| find(&|own| own.tag() == rule.tag()))?;
        Some(self.game_spans[index])
    }
}

impl Deref for RuleBook {
    type Target = Rules;

    fn deref(&self) -> &Rules {
        &self.rules
    }
}
