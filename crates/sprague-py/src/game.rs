//! A game's questions.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use sprague::Locale;
use sprague::api::shared::{Report, ask};

use crate::arguments::{Heaps, InputError, Translated, as_keyword, json, keys, translations};
use crate::limits::Limits;
use crate::{solution, table};

#[pyclass(frozen, module = "sprague._engine")]
pub struct Game(sprague::Game, Locale);

#[pymethods]
impl Game {
    #[new]
    fn new(
        py: Python,
        text: &str,
        file_name: Option<&str>,
        settings: Vec<(String, String)>,
        misere: bool,
        limits: Limits,
        locale: &str,
    ) -> PyResult<Self> {
        let unknown =
            || InputError::new_err(format!("`locale` must be one of en, vi, not `{locale}`"));
        let locale = Locale::from_tag(locale).ok_or_else(unknown)?;
        let builder = sprague::Game::builder(text).misere(misere);
        let builder = file_name.into_iter().fold(builder, |builder, name| builder.file_name(name));
        let builder = settings.iter().fold(builder, |all, (name, value)| all.set(name, value));
        limits.run(py, locale, |budget| builder.build(budget)).map(|game| Self(game, locale))
    }

    #[getter]
    fn rule(&self) -> &str {
        self.0.text()
    }

    #[getter]
    fn misere(&self) -> bool {
        self.0.is_misere()
    }

    /// The rule's slips, as JSON.
    fn warnings(&self, py: Python) -> PyResult<String> {
        json(&py.detach(|| self.0.warnings()))
    }

    /// How many numbers make a heap. None for `state h...`.
    #[getter]
    fn given(&self) -> Option<usize> {
        self.0.given_fields().map(<[String]>::len)
    }

    /// Asks a question of the API. The report is JSON, but for a solution, a table and a file.
    #[pyo3(signature = (name, limits, position=None, **keywords))]
    fn ask<'py>(
        &self,
        py: Python<'py>,
        name: &str,
        limits: Limits,
        position: Option<Heaps>,
        keywords: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let mut keys = keywords.map(keys).transpose()?.unwrap_or_default();
        let compact = keys.remove("compact").is_some();
        let report = limits.run(py, self.1, |budget| {
            let position = position.as_ref().map(Heaps::position).transpose()?;
            ask(&self.0, name, position, keys, budget, as_keyword)
        })?;
        let translations = translations(&report, self.1);
        match report {
            // A flattened report has no known length, which makes a small solve slower.
            Report::Solution(report) if translations.is_some() => {
                solution::to_python(py, &Translated { report: &report, translations })
            }
            Report::Solution(found) => solution::to_python(py, &found),
            Report::Table(found) => {
                (table::cells(py, &found, compact)?, table::heading(&found, translations)?)
                    .into_bound_py_any(py)
            }
            Report::Run(run) => {
                let mut report = serde_json::json!(Translated { report: &run, translations });
                report["warnings"] = serde_json::json!(run.warnings);
                json(&report)?.into_bound_py_any(py)
            }
            Report::Exported(file) => file.into_bound_py_any(py),
            Report::Lost(found) => (table::lost(py, &found), table::heading(&found, translations)?)
                .into_bound_py_any(py),
            other => json(&Translated { report: &other, translations })?.into_bound_py_any(py),
        }
    }

    fn options(&self, py: Python, heap: Heaps, most: usize, limits: Limits) -> PyResult<String> {
        json(&limits.run(py, self.1, |budget| self.0.options(&heap.position()?, most, budget))?)
    }
}
