//! The statements in force, once a file is laid over those that it extends.

use betza_dsl::Span;
use betza_dsl::language::{Condition, Fact, Fate, Pattern, Spanned, Statement, Test, Word};
use betza_runtime::data::Verdict;

use super::files::{FileId, Project};
use super::readings::Readings;
use super::report::{Reporter, twice};
use crate::name::key;

/// A statement that is in force.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// Its file's place in the lineage. A higher one overrides a lower.
    pub layer: usize,
    pub file: FileId,
    /// Whether it stands in the file that was asked for, and is not inherited.
    pub is_own: bool,
    pub statement: &'a Statement,
    pub span: Span,
}

/// The statements of the lineage, less those that a later file does without.
pub(super) struct Lines<'a> {
    pub project: &'a Project,
    lines: Vec<Line<'a>>,
}

impl<'a> Lines<'a> {
    pub fn new(project: &'a Project, report: &Reporter) -> Lines<'a> {
        let mut lines = Lines { project, lines: Vec::new() };
        let readings = Readings::new(project);
        for (layer, file) in project.lineage().into_iter().enumerate() {
            let is_own = file == project.root();
            for Spanned { value: statement, span } in &project.files[file].statements {
                let statement = readings.choose(statement);
                match statement {
                    Statement::Without(word) => _ = lines.do_without(word, layer, report),
                    _ => lines.lines.push(Line { layer, file, is_own, statement, span: *span }),
                }
            }
        }
        lines
    }

    fn do_without(&mut self, word: &Word, layer: usize, report: &Reporter) -> Option<()> {
        report.spend(4 * self.lines.len(), word.span)?;
        let inherited = |line: &Line<'a>| {
            (line.layer < layer).then_some(line.statement).into_iter().flat_map(handles)
        };
        let known: Vec<_> = self.lines.iter().flat_map(inherited).collect();
        let unwanted = key(&word.value);
        if known.iter().any(|handle| key(handle) == unwanted) {
            self.lines.retain(|line| inherited(line).all(|handle| key(handle) != unwanted));
        } else if !self.project.incomplete {
            report.unknown("inherited kind of statement", word, || {
                known.into_iter().map(Into::into).collect()
            });
        }
        Some(())
    }

    /// Whether a place is in a text of the library.
    pub fn is_built_in(&self, span: Span) -> bool {
        self.project.files.iter().filter(|file| file.is_built_in()).any(|file| {
            let ends = file.statements.first().zip(file.statements.last());
            ends.is_some_and(|(first, last)| {
                (first.span.start..last.span.end).contains(&span.start)
            })
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = Line<'a>> {
        self.lines.iter().copied()
    }

    pub fn has_setup(&self) -> bool {
        self.iter().any(|line| keyword(line.statement) == "setup")
    }

    /// The statements of one kind, each with the part that `pick` takes from it.
    pub fn find<T>(&self, pick: impl Fn(&Line<'a>) -> Option<T>) -> Vec<(Line<'a>, T)> {
        self.lines.iter().filter_map(|line| Some((*line, pick(line)?))).collect()
    }

    /// As [`Lines::find`], from the last file that has any of them.
    pub fn uppermost<T>(&self, pick: impl Fn(&Line<'a>) -> Option<T>) -> Vec<(Line<'a>, T)> {
        let mut found = self.find(pick);
        let top = found.last().map(|(line, _)| line.layer);
        found.retain(|(line, _)| Some(line.layer) == top);
        found
    }

    /// The statement in force, of a kind that each file may have once.
    pub fn single<T>(
        &self,
        what: &str,
        report: &Reporter,
        pick: impl Fn(&Line<'a>) -> Option<T>,
    ) -> Option<(Line<'a>, T)> {
        let found = self.find(pick);
        for pair in found.windows(2).filter(|pair| pair[0].0.layer == pair[1].0.layer) {
            report.push(twice(what, pair[1].0.span, pair[0].0.span));
        }
        found.into_iter().next_back()
    }
}

/// The name of an ending: the one that it is given, or else that of what it asks.
pub(super) fn name_of<'a>(reason: Option<&'a Word>, conditions: &[Condition]) -> Option<&'a str> {
    let usual = |condition: &Condition| match &condition.value {
        Test::All(parts) | Test::Any(parts) => name_of(None, parts),
        Test::Repeated(..) => Some("repetition"),
        Test::Counter(name, _) if key(&name.value) == "clock" => Some("move clock"),
        Test::Fact(Fact::CountedOut) => Some("counting"),
        Test::Named(name) if key(&name.value) == "mated" => Some("checkmate"),
        Test::Named(name) if key(&name.value) == "stalemated" => Some("stalemate"),
        _ => None,
    };
    reason.map(|reason| &*reason.value).or_else(|| conditions.iter().find_map(usual))
}

/// The word after `win by`, if that could be the name of an ending and not a piece.
pub(super) fn lone_name(moves: &Pattern) -> Option<&Word> {
    let is_bare = moves.pieces.except.is_empty() && moves.pieces.lost.is_none();
    let [name] = &moves.pieces.names[..] else { return None };
    (is_bare && moves.places.is_empty() && !moves.conditions.is_empty()).then_some(name)
}

/// The words by which `without` knows a statement: its kind, `results`, and an ending's name.
fn handles(statement: &Statement) -> impl Iterator<Item = &str> {
    let (is_result, name) = match statement {
        Statement::Ending(ending) => (true, name_of(ending.reason.as_ref(), &ending.conditions)),
        Statement::Win(moves) => (true, lone_name(moves).map(|name| &*name.value)),
        Statement::Insufficient(_) | Statement::CannotWin(_) | Statement::Counting(_) => {
            (true, None)
        }
        _ => (false, None),
    };
    let kind = Some(keyword(statement)).filter(|keyword| !keyword.is_empty());
    [kind, is_result.then_some("results"), name].into_iter().flatten()
}

/// The word by which `without` knows a statement; empty where it cannot take one away.
fn keyword(statement: &Statement) -> &'static str {
    match statement {
        Statement::Setup { .. } | Statement::SetupFen(_) => "setup",
        Statement::Royal(_) => "royal",
        Statement::SpareRoyals(_) => "spare",
        Statement::Promote(_) => "promote",
        Statement::Forbid(_) | Statement::ForbidDeadEnds => "forbid",
        Statement::Win(_) => "win",
        Statement::Count { .. } => "count",
        Statement::Swap { .. } => "swap",
        Statement::Confine { .. } => "confine",
        Statement::Ban(_) => "ban",
        Statement::Captures { .. } => "captures",
        Statement::Demote { .. } => "demote",
        Statement::Drop(_) | Statement::DropAs { .. } => "drop",
        Statement::Pass(_) => "pass",
        Statement::MustCapture => "capture",
        Statement::Elimination => "eliminate",
        Statement::Castle(_) | Statement::MirrorCastling | Statement::Partners { .. } => "castle",
        Statement::Ending(ending) => match ending.verdict {
            _ if ending.is_claim => "claim",
            Verdict::Win => "win",
            Verdict::Loss => "lose",
            Verdict::Draw => "draw",
        },
        Statement::Insufficient(_) | Statement::CannotWin(_) => "insufficient",
        Statement::Counting(_) => "counting",
        Statement::ResetClock(_) => "reset",
        Statement::Check(..) => "check",
        Statement::Freeze(_) => "freeze",
        Statement::Must(_) => "must",
        Statement::Rationed(..) => "once",
        Statement::Affect(affect) => match affect.fate {
            Fate::Removed => "remove",
            Fate::Converted => "convert",
            Fate::Turned(_) => "turn",
            Fate::Moved | Fate::Unmoved => "mark",
        },
        Statement::Add { .. } => "add",
        Statement::Again(_) => "again",
        Statement::Supply(_) => "supply",
        Statement::Place(_) => "place",
        Statement::Neutral(_) => "neutral",
        Statement::Label(..) => "label",
        Statement::Figure(..) => "figure",
        Statement::Team(_) => "team",
        Statement::Shuffle(_) | Statement::Deal { .. } => "shuffle",
        Statement::Fen { .. } => "fen",
        Statement::Counters(_)
        | Statement::Either(_)
        | Statement::Game { .. }
        | Statement::Import(_)
        | Statement::Without(_)
        | Statement::WithoutPieces(_)
        | Statement::Board(_)
        | Statement::Side { .. }
        | Statement::Symmetry(_)
        | Statement::Zone { .. }
        | Statement::Condition { .. }
        | Statement::Group { .. }
        | Statement::Piece(_)
        | Statement::Expect(_)
        | Statement::Faulty(_) => "",
    }
}
