//! `betza explain`

use std::io::{self, Write};

use betza::explain::Explanation;
use betza::picture::Picture;
use betza::printable;
use betza::value::{self, Appraisal};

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
    #[serde(flatten)]
    appraisal: Appraisal,
    #[serde(skip)]
    sketch: Option<Picture>,
}

pub fn run(args: Args, context: &mut Context) -> Outcome {
    let Subject { definition, piece: only } = args.subject.subject(context)?;
    let pieces = definition.pieces();
    let appraise = value::appraiser(&definition);
    let wanted = pieces.iter().filter(|(kind, _)| only.is_none_or(|only| only == *kind));
    for (index, (kind, piece)) in wanted.enumerate() {
        let explanation = context.take(definition.explain(*kind))?;
        let mut page = Page { name: "", explanation, appraisal: appraise(*kind), sketch: None };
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
        let mut row = |name: &str, fact: &str| write_row(out, &format!("  {name}"), 15, fact);
        facts.table().try_for_each(|(name, fact)| row(name, fact))?;
        page.appraisal.table().try_for_each(|(name, fact)| row(name, &fact))?;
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
