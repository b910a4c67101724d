//! `betza explain`

use std::io::{self, Write};

use betza::endgame::Mating;
use betza::explain::Explanation;
use betza::picture::Picture;
use betza::printable;

use crate::context::{Context, Format, Outcome};
use crate::output;
use crate::subject::{Subject, SubjectArgs};

/// The columns that a line may fill, and the most of them that a term's text gets.
const LINE: usize = 80;
const TERM: usize = 24;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  betza explain FyafsF
  betza explain finch --board hex6
  betza explain chess68 prince
  betza explain mine.betza --format json")]
pub struct Args {
    #[command(flatten)]
    subject: SubjectArgs,
    /// How to print the explanation
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

/// All that is printed of one piece.
#[derive(serde::Serialize)]
struct Page<'a> {
    /// The name that the title gives already.
    #[serde(skip)]
    name: &'a str,
    #[serde(flatten)]
    explanation: Explanation,
    estimate: Option<f64>,
    mating: Option<Mating>,
    #[serde(skip)]
    sketch: Option<Picture>,
}

pub fn run(args: Args, context: &mut Context) -> Outcome {
    let Subject { definition, piece: only } = args.subject.subject(context)?;
    let pieces = definition.pieces();
    // The words stand without it, so a game that passes a limit just has none.
    let estimates = betza::value::estimates(&definition).unwrap_or_default();
    let wanted = pieces.iter().filter(|(kind, _)| only.is_none_or(|only| only == *kind));
    for (index, (kind, piece)) in wanted.enumerate() {
        let explanation = context.take(definition.explain(*kind))?;
        let estimate =
            estimates.get(kind.index()).copied().filter(|_| !piece.royal && !piece.neutral);
        let mut page = Page {
            name: "",
            explanation,
            mating: definition.mating(*kind),
            estimate,
            sketch: None,
        };
        if args.format == Format::Json {
            context.report();
            context.json(&page)?;
            continue;
        }
        page.sketch = context.take(definition.sketch(*kind))?;
        // The facts and the sketch may pass the same limit.
        context.findings.dedup();
        context.report();
        if index > 0 {
            writeln!(context.out, "\n{}\n", "-".repeat(LINE))?;
        }
        page.name = if definition.notation().is_some() { "" } else { &piece.name };
        write_text(&page, context.colours, &mut context.out)?;
    }
    Ok(())
}

fn write_text(page: &Page<'_>, colours: bool, out: &mut impl Write) -> io::Result<()> {
    let Explanation { piece, board, names, moves, terms, facts, .. } = &page.explanation;
    let heading = |text: &str| match colours {
        true => format!("\x1b[1m{}\x1b[0m", printable(text)),
        false => printable(text),
    };
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    let known = match &names[..] {
        [] => String::new(),
        _ if names.contains(&page.name) => String::new(),
        [name, ..] if !page.name.is_empty() => format!(" moves as the {name}"),
        [name] => format!(" is the {name}"),
        [name, others @ ..] => format!(" is the {name} (also {})", others.join(", ")),
    };
    writeln!(out, "{}\n", heading(&format!("{piece}{known}")))?;
    moves.iter().try_for_each(|line| write_row(out, "-", 2, line))?;
    if terms.len() > 1 {
        writeln!(out, "\n{}", heading("Terms"))?;
        let widths = terms.iter().map(|term| term.text.chars().count());
        let width = widths.filter(|&width| width <= TERM).max().unwrap_or(0) + 4;
        terms.iter().try_for_each(|term| {
            write_row(out, &format!("  {}", term.text), width, &term.meaning)
        })?;
    }
    if let Some(sketch) = &page.sketch {
        write!(out, "\n{}", output::drawn(sketch, colours))?;
    }
    if let Some(facts) = facts {
        writeln!(out, "\n{}", heading(&format!("Facts ({board})")))?;
        facts
            .table()
            .try_for_each(|(name, fact)| write_row(out, &format!("  {name}"), 15, fact))?;
        page.mating.iter().try_for_each(|it| write_row(out, "  Mate", 15, &it.to_string()))?;
        if let Some(pawns) = page.estimate {
            write_row(
                out,
                "  Value",
                15,
                &format!("{pawns:.1} pawns of chess, as an estimate from its mobility"),
            )?;
        }
    }
    Ok(())
}

/// Writes a label, and a text that is wrapped in a column to its right.
fn write_row(out: &mut impl Write, label: &str, width: usize, text: &str) -> io::Result<()> {
    let mut label = printable(label);
    if label.chars().count() >= width {
        writeln!(out, "{}", std::mem::take(&mut label))?;
    }
    for line in output::wrapped(text, LINE - width) {
        writeln!(out, "{:width$}{line}", std::mem::take(&mut label))?;
    }
    Ok(())
}
