//! The `promote` statement.

use betza_dsl::language::{Pieces, Promote, Statement};
use betza_dsl::{Diagnostic, Span};
use betza_runtime::PieceType;
use betza_runtime::data::{Condition, Effect};

use super::conditions::all;
use super::rules::Matched;
use super::zones::filtered;
use super::{Line, Lowering};

impl<'a> Lowering<'a> {
    /// A file's promotions of a type replace those that it inherits for that type.
    pub(super) fn promotions(&mut self) {
        let lines = self.find(|line| match line.statement {
            Statement::Promote(promote) => Some(promote),
            _ => None,
        });
        let mut top_layer = vec![0; self.game.pieces.len()];
        for (line, promote) in &lines {
            for kind in self.types(promoting(promote)).unwrap_or_default() {
                top_layer[kind.index()] = line.layer;
            }
        }
        for (line, promote) in lines {
            self.promotion(line, promote, &|kind| top_layer[kind.index()] == line.layer);
        }
    }

    fn promotion(
        &mut self,
        line: Line,
        promote: &'a Promote,
        in_force: &dyn Fn(PieceType) -> bool,
    ) -> Option<()> {
        let mut kinds = self.types(promoting(promote));
        kinds.iter_mut().for_each(|kinds| kinds.retain(|&kind| in_force(kind)));
        if kinds.as_ref().is_some_and(Vec::is_empty) && line.file != self.project.root() {
            return Some(());
        }
        let choices = match &promote.into {
            Some(into) => self.pairs(promoting(promote), into, promote.respectively),
            None if promote.optional => {
                self.misplaced("`may promote` needs `to` and the choices", line.span)
            }
            None => Some(Vec::new()),
        };
        let (movers, matched) =
            (self.types(&promote.moves.pieces), self.places_of_promotion(promote));
        let (kinds, mut choices, movers) = (kinds?, choices?, movers?);
        choices.retain(|&(kind, into)| in_force(kind) && (kind != into || promote.from_hand));
        if promote.other.is_some() && (!promote.optional || promote.from_hand) {
            let message =
                "a promotion `by` another piece begins with `may`, and is not `from hand`";
            return self.misplaced(message, line.span);
        }
        self.check_choices(promote, &choices, line);
        for matched in matched? {
            self.offer(promote, &matched, &choices, &movers, line.span)?;
            if !promote.optional {
                // A piece that is among its own choices may stay as it is.
                let stays = self.own_choices(promote)?;
                let forced: Vec<_> =
                    kinds.iter().copied().filter(|kind| !stays.contains(kind)).collect();
                self.add_rule(
                    &matched,
                    &forced,
                    matched.when.clone(),
                    Effect::MustPromote,
                    line.span,
                )?;
            }
        }
        Some(())
    }

    fn own_choices(&mut self, promote: &Promote) -> Option<Vec<PieceType>> {
        let Some(into) = &promote.into else { return Some(Vec::new()) };
        let pairs = self.pairs(promoting(promote), into, promote.respectively)?;
        let named = !into.names.is_empty() && !promote.from_hand;
        Some(
            pairs
                .into_iter()
                .filter(|(kind, into)| named && kind == into)
                .map(|(kind, _)| kind)
                .collect(),
        )
    }

    /// Without a place, pieces promote on the last rank.
    fn places_of_promotion(&mut self, promote: &'a Promote) -> Option<Vec<Matched>> {
        let mut matched = self.matched(&promote.moves)?;
        if promote.moves.places.is_empty() {
            for matched in &mut matched {
                let last_rank = self.last_ranks(matched.seat.side, 1);
                matched.to = filtered(std::mem::take(&mut matched.to), &last_rank, true);
            }
        }
        Some(matched)
    }

    fn offer(
        &mut self,
        promote: &Promote,
        matched: &Matched,
        choices: &[(PieceType, PieceType)],
        movers: &[PieceType],
        span: Span,
    ) -> Option<()> {
        let only_lost = promote.into.as_ref().is_some_and(|into| into.lost.is_some());
        for same in choices.chunk_by(|one, next| one.1 == next.1) {
            let (kinds, into): (Vec<_>, _) =
                (same.iter().map(|(kind, _)| *kind).collect(), same[0].1);
            let lost =
                if only_lost { self.lost(into, matched.seat.side) } else { Condition::ALWAYS };
            let when = all(vec![lost, matched.when.clone()]);
            if promote.other.is_none() {
                let effect = Effect::Promote { into, from_hand: promote.from_hand };
                self.add_rule(matched, &kinds, when, effect, span)?;
                continue;
            }
            for piece in kinds {
                self.add_rule(
                    matched,
                    movers,
                    when.clone(),
                    Effect::PromoteOther { piece, into },
                    span,
                )?;
            }
        }
        Some(())
    }

    /// Warns of a choice that is named, and can never be taken.
    fn check_choices(&mut self, promote: &Promote, choices: &[(PieceType, PieceType)], line: Line) {
        let named = promote.into.as_ref().filter(|into| !into.names.is_empty());
        let Some(lost) = named.and_then(|into| into.lost) else { return };
        let start = &self.game.start;
        let pieces = start
            .pieces
            .iter()
            .map(|(_, piece)| piece)
            .chain(start.hands.iter().map(|(piece, _)| piece));
        let absent =
            choices.iter().find(|(_, into)| pieces.clone().all(|piece| piece.kind != *into));
        if let Some((_, into)) = absent.filter(|_| line.file == self.project.root()) {
            let name = &self.game.pieces[into.index()].name;
            let message = format!("no side starts with a {name}, so none can be lost");
            self.diagnostics.push(Diagnostic::warning("idle-rule", message).at(lost));
        }
    }

    /// Each of one list with each of another, or with the one in its place; in the second's order.
    pub(super) fn pairs(
        &mut self,
        ones: &Pieces,
        others: &Pieces,
        respectively: bool,
    ) -> Option<Vec<(PieceType, PieceType)>> {
        let span = ones.span.to(others.span);
        let (ones, others) = (self.listed(ones), self.listed(others)?);
        let ones = ones?;
        self.spend(
            8 * ones.len().saturating_mul(if respectively { 1 } else { others.len() }),
            span,
        )?;
        if respectively && ones.len() != others.len() {
            let message = format!(
                "`respectively` needs lists of one length, not {} and {}",
                ones.len(),
                others.len()
            );
            return self.misplaced(&message, span);
        }
        let partners = |at: usize| if respectively { &ones[at..=at] } else { &ones[..] };
        let pairs = others
            .iter()
            .enumerate()
            .flat_map(|(at, other)| partners(at).iter().map(move |one| one.zip(*other)));
        Some(pairs.flatten().collect())
    }
}

/// The pieces that change their type.
fn promoting(promote: &Promote) -> &Pieces {
    promote.other.as_ref().unwrap_or(&promote.moves.pieces)
}
