//! What to read, and the questions that need no compiled game.

use std::path::PathBuf;

use betza::compare::Comparison;
use betza::{Answer, Deal, Definition, Dialect, Format, Notation, PieceType, value};
use pyo3::prelude::*;

use crate::errors::{Raise, bad_argument, records, to_json};

#[pyclass(frozen, module = "betza._native")]
pub struct Source(pub betza::Source);

#[pymethods]
impl Source {
    #[staticmethod]
    fn built_in(name: &str) -> Source {
        Source(betza::Source::built_in(name))
    }

    #[staticmethod]
    fn file(path: PathBuf) -> Source {
        Source(betza::Source::file(path))
    }

    #[staticmethod]
    fn text(text: &[u8]) -> Source {
        Source(betza::Source::text(text).named("<text>"))
    }

    #[staticmethod]
    fn piece(piece: &str, board: &str) -> Source {
        Source(betza::Source::piece(piece, board))
    }

    #[pyo3(signature = (*, variant=None, dialect=None, ignore_unplayed=false, deal=None, seed=None))]
    fn read_with(
        &self,
        variant: Option<&str>,
        dialect: Option<&str>,
        ignore_unplayed: bool,
        deal: Option<u64>,
        seed: Option<u64>,
    ) -> PyResult<Source> {
        if deal.is_some() && seed.is_some() {
            return Err(bad_argument("give a `deal` or a `seed`, and not both".to_owned()));
        }
        let source = variant.into_iter().fold(self.0.clone(), betza::Source::variant);
        let source = dialect
            .map(named_dialect)
            .transpose()?
            .into_iter()
            .fold(source, betza::Source::dialect);
        let deal = deal.map(Deal::Number).or(seed.map(Deal::Seed));
        let source = deal.into_iter().fold(source, betza::Source::deal);
        Ok(Source(if ignore_unplayed { source.ignore_unplayed() } else { source }))
    }

    fn check(&self, py: Python<'_>) -> String {
        py.detach(|| to_json(&records(&self.0.check())))
    }

    fn explain(&self, py: Python<'_>) -> PyResult<String> {
        explain(py, &self.0.load().or_raise()?, PieceType(0))
    }

    fn export(&self, py: Python<'_>, format: &str, lossy: bool) -> PyResult<(Vec<u8>, bool)> {
        export(py, &self.0.load().or_raise()?, format, lossy)
    }
}

/// The verdict, and the difference in a sentence.
#[pyfunction]
pub fn compare(
    py: Python<'_>,
    first: &str,
    second: &str,
    board: Option<&str>,
    dialect: &str,
) -> PyResult<(String, Option<String>)> {
    let first = board.into_iter().fold(Notation::new(first), Notation::board);
    let first = first.dialect(named_dialect(dialect)?);
    let comparison = py.detach(|| first.compare(second)).or_raise()?;
    let reason = match &comparison {
        Comparison::Differ(difference) => Some(difference.reason().to_owned()),
        Comparison::Equal | Comparison::Undecided { .. } => None,
    };
    Ok((to_json(&comparison), reason))
}

/// The explanation, its facts and its mating power in words, its value, and a sketch in SVG.
pub fn explain(py: Python<'_>, definition: &Definition, kind: PieceType) -> PyResult<String> {
    let (told, sketch) = py.detach(|| (definition.explain(kind), definition.sketch(kind).value));
    let told = told.or_raise()?;
    let appraisal = py.detach(|| value::appraiser(definition)(kind));
    let facts = told.facts.iter().flat_map(|facts| facts.table());
    let worth = Vec::from_iter(appraisal.table());
    let table = Vec::from_iter(facts.chain(worth.iter().map(|(heading, it)| (*heading, &it[..]))));
    let (mating, estimate) = (appraisal.mating.map(|it| it.to_string()), appraisal.estimate);
    Ok(to_json(&(&told, table, mating, estimate, sketch.flatten().map(|picture| picture.to_svg()))))
}

/// The bytes, and whether they are no text.
pub fn export(
    py: Python<'_>,
    definition: &Definition,
    format: &str,
    lossy: bool,
) -> PyResult<(Vec<u8>, bool)> {
    let format: Format = format.parse().map_err(bad_argument)?;
    let write: fn(&Definition, Format) -> Answer<Vec<u8>> =
        if lossy { Definition::export_lossy } else { Definition::export };
    Ok((py.detach(|| write(definition, format)).or_raise()?, format.is_binary()))
}

fn named_dialect(name: &str) -> PyResult<Dialect> {
    name.parse().map_err(bad_argument)
}
