//! Reads as much of a game as is sound, so that its pieces can be shown while it is typed.

use std::ops::Range;

use betza_compiler::definition::Definition;
use betza_compiler::read::language;
use betza_dsl::language::Statement;
use betza_dsl::{Diagnostic, Diagnostics, Severity, Sources, Span};

use super::outline::{blank, bytes};
use super::project::Project;
use crate::editing::buffers::Imports;

/// How often a text is read. To leave out one statement may spoil others.
const ROUNDS: usize = 6;

/// The game without its faulty statements and the stretch `left_out`, and with one more line. There
/// is none if that line has a fault.
pub(super) fn read(
    project: &Project<'_>,
    left_out: Range<usize>,
    line: &str,
) -> Option<(Definition, Sources)> {
    let own = project.own();
    let mut text = format!("{}\n{line}", own.text.as_str());
    blank(&mut text, left_out);
    for statement in &own.statements {
        if let Statement::Expect(_) | Statement::Faulty(_) = statement.value {
            blank(&mut text, bytes(statement.span));
        }
    }
    for _ in 0..ROUNDS {
        let (mut sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
        let (span, imports) =
            (sources.add(own.text.name(), &text), &mut Imports::new(&own.text, project.buffers));
        if let Some(read) = language::read(&mut sources, span, imports, None, &mut diagnostics) {
            return Some((read.definition, sources));
        }
        let errors = diagnostics.iter().filter(|it| it.severity == Severity::Error);
        let culprits = errors.filter_map(Diagnostic::span).map(|it| culprit(project, &sources, it));
        let (before, culprits) = (text.clone(), Vec::from_iter(culprits.flatten()));
        // A fault in another file may come of one here, so it is blamed last.
        let has_own = culprits.iter().any(|(is_own, _)| *is_own);
        for (_, range) in culprits.into_iter().filter(|(is_own, _)| *is_own == has_own) {
            blank(&mut text, range);
        }
        if text == before {
            break;
        }
    }
    None
}

/// What to leave out for a fault, and whether the fault is in the text itself.
fn culprit(project: &Project<'_>, sources: &Sources, fault: Span) -> Option<(bool, Range<usize>)> {
    let own = project.own();
    let link = project.file(sources.name(fault))?.link.as_ref();
    let at = link.map_or(fault.start, |link| link.start);
    let end = own.text.as_str().len();
    if at > end {
        return None;
    }
    let next = own.statements.partition_point(|statement| statement.span.start <= at);
    let head = own.statements[..next].last().filter(|statement| at <= statement.span.end);
    let end = own.statements.get(next).map_or(end, |next| next.span.start);
    // A statement takes its block with it, but a line of a block goes alone.
    Some((link.is_none(), head.map_or_else(|| own.text.line(at), |head| head.span.start..end)))
}
