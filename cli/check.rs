//! `betza check`: what is wrong or odd in files and strings.

use std::io::Write;

use betza::check::{CheckedGame, CheckedPiece, Kind, Report};
use betza::{Dialect, Finding, Severity, Source, codes};

use crate::context::{self, Context, Format, Outcome, Stop};
use crate::wording::Flags;
use crate::{input, output};

/// The width at which the meanings of pieces are wrapped.
const WIDTH: usize = 100;
/// What `--deny` takes for all warnings.
const WARNINGS: &str = "warnings";
/// What it takes for all notes on the opening array, whose codes begin so.
const OPENING: &str = "opening";

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  betza check rules.html
  betza check --piece fWfFcF
  betza check variants.ini --format json
  betza check games/*.betza --deny warnings --allow dead-end")]
pub struct Args {
    /// Built-in games, or files: .betza, diagrams or pages that hold them, or variants.ini; `-` is
    /// standard input
    #[arg(value_name = "FILE", required_unless_present = "piece")]
    files: Vec<String>,
    /// Check this string, in place of files
    #[arg(long, value_name = "STRING", conflicts_with = "files", allow_hyphen_values = true)]
    piece: Option<String>,
    #[arg(long, help = input::BOARD, requires = "piece", conflicts_with = "files")]
    board: Option<String>,
    /// Check only this game of a file: a section, or a diagram's name or number
    #[arg(long, value_name = "NAME", conflicts_with = "piece")]
    variant: Option<String>,
    /// How to read piece strings [default: diagram, or fairy-stockfish in a variants.ini]
    #[arg(long, value_parser = input::dialect())]
    dialect: Option<Dialect>,
    /// Warn where this program would read a string differently
    #[arg(long, value_name = "DIALECT", value_parser = input::dialect())]
    target: Option<Dialect>,
    /// Fail on a warning or note with this code; `warnings` stands for all warnings
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = code)]
    deny: Vec<String>,
    /// Say nothing of a warning or note with this code; `opening` stands for the whole audit
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = code)]
    allow: Vec<String>,
    /// Print the findings only, with no table of pieces and no summary
    #[arg(long, short)]
    quiet: bool,
    /// How to print the findings
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

/// A misspelt `--deny` must not let a faulty file through a build.
fn code(name: &str) -> Result<String, String> {
    let name = name.to_lowercase().replace('_', "-");
    let known = codes::all().chain([WARNINGS, OPENING]);
    match known.map(|code| (strsim::osa_distance(&name, code), code)).min() {
        Some((0, _)) => Ok(name),
        Some((slips, meant)) if slips <= (name.len() / 3).max(1) => Err(format!("write `{meant}`")),
        _ => Err("no finding has this code".to_owned()),
    }
}

#[derive(Default)]
struct Counts {
    /// The findings of each severity, from notes to errors.
    shown: [usize; 3],
    /// The notes on an opening array that were held back, so as not to bury a fault.
    waiting: usize,
}

pub fn run(args: Args, context: &mut Context) -> Outcome {
    let mut counts = Counts::default();
    let piece = args.piece.iter().map(|text| input::notation(text, &args.board, None).into());
    // A long run holds one file at a time.
    for source in piece.chain(args.files.iter().map(|name| input::source(name))) {
        let Report { games, meaning, findings, .. } = args.configured(source).report();
        args.print_findings(findings, &mut counts, context)?;
        if args.is_verbose() {
            meaning.iter().try_for_each(|meaning| print_meaning(meaning, 0, context))?;
            games.iter().try_for_each(|game| print_game(game, context))?;
        }
    }
    if args.is_verbose() {
        writeln!(context.out, "{}", summary(&counts))?;
    }
    if counts.shown[Severity::Error as usize] == 0 { Ok(()) } else { Err(Stop::Faulty) }
}

impl Args {
    fn is_verbose(&self) -> bool {
        !self.quiet && self.format == Format::Text
    }

    fn configured(&self, source: Source) -> Source {
        let source = input::configured(source, &self.variant, self.dialect);
        self.target.into_iter().fold(source, Source::target)
    }

    fn print_findings(
        &self,
        findings: Vec<Finding>,
        counts: &mut Counts,
        context: &mut Context,
    ) -> Outcome {
        // What was printed so far must come before these, where both streams go to one place.
        context.out.flush()?;
        let findings =
            Vec::from_iter(findings.into_iter().filter_map(|it| self.judged(it.worded(&Flags))));
        let is_note = |finding: &Finding| finding.severity() == Severity::Note;
        let holds_back = self.format == Format::Text && !findings.iter().all(is_note);
        for finding in findings {
            if holds_back && is_note(&finding) && is_of_opening(&finding) {
                counts.waiting += 1;
                continue;
            }
            counts.shown[finding.severity() as usize] += 1;
            match self.format {
                Format::Text => context::show(finding),
                Format::Json => context.json(&finding)?,
            }
        }
        Ok(())
    }

    /// A finding as `--allow` and `--deny` leave it. An error cannot be allowed.
    fn judged(&self, finding: Finding) -> Option<Finding> {
        let names = |name: &&String| {
            *name == finding.code()
                || *name == OPENING && is_of_opening(&finding)
                || *name == WARNINGS && finding.severity() == Severity::Warning
        };
        match self.deny.iter().find(names) {
            _ if finding.severity() == Severity::Error => Some(finding),
            _ if self.allow.iter().any(|name| names(&name)) => None,
            Some(name) => Some(finding.denied(&format!("`--deny {name}` makes this an error"))),
            None => Some(finding),
        }
    }
}

fn is_of_opening(finding: &Finding) -> bool {
    finding.code().split('-').next() == Some(OPENING)
}

fn print_game(game: &CheckedGame, context: &mut Context) -> Outcome {
    let kind = match game.kind {
        Kind::Diagram => "diagram",
        Kind::Section => "section",
        _ => "game",
    };
    let place = game.place.as_ref().map(|it| format!(" ({}:{})", it.file, it.line));
    context.line(&format!("{kind} {}{}", game.name, place.unwrap_or_default()))?;
    // The author of a .betza file has `expect` lines, and needs no table to hold against prose.
    let pieces = if game.kind == Kind::Language { &[] } else { &game.pieces[..] };
    let width = |column: fn(&CheckedPiece) -> &str| {
        pieces.iter().map(|piece| column(piece).chars().count()).max().unwrap_or(0).min(WIDTH / 4)
    };
    let (ids, names) = (width(|piece| &piece.id), width(|piece| &piece.name));
    for CheckedPiece { id, name, notation, meaning, .. } in pieces {
        context.line(format!("  {id:ids$}  {name:names$}  {notation}").trim_end())?;
        print_meaning(meaning, ids + 6, context)?;
    }
    Ok(())
}

fn print_meaning(meaning: &str, indent: usize, context: &mut Context) -> Outcome {
    for line in output::wrapped(meaning, WIDTH - indent) {
        writeln!(context.out, "{:indent$}{line}", "")?;
    }
    Ok(())
}

fn summary(counts: &Counts) -> String {
    let counted = |severity: Severity| match counts.shown[severity as usize] {
        0 => None,
        1 => Some(format!("1 {severity}")),
        count => Some(format!("{count} {severity}s")),
    };
    let parts: Vec<_> = [Severity::Error, Severity::Warning, Severity::Note]
        .into_iter()
        .filter_map(counted)
        .collect();
    match counts.waiting {
        _ if parts.is_empty() => "no faults found".to_owned(),
        0 => parts.join(", "),
        _ => parts.join(", ") + "; notes on the opening array follow once no fault is left",
    }
}
