//! Python's values as the library's, and the library's errors as Python's.

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use serde::Serialize;
use sprague::{Format, Language, Measure, Position, Prefer};

pyo3::import_exception!(sprague._errors, InputError);

pub const ORDERS: &[(&str, Prefer)] =
    &[("largest", Prefer::Largest), ("smallest", Prefer::Smallest), ("fastest", Prefer::Fastest)];

pub const MEASURES: &[(&str, Measure)] = &[
    ("grundy", Measure::Grundy),
    ("outcome", Measure::Outcome),
    ("length", Measure::Length),
    ("genus", Measure::Genus),
];

pub const LANGUAGES: &[(&str, Language)] = &[
    ("cpp", Language::Cpp),
    ("python", Language::Python),
    ("rust", Language::Rust),
    ("pascal", Language::Pascal),
];

type Setter = fn(Format, &str) -> Format;

pub const TEXT_FLAGS: &[(&str, Setter)] = &[
    ("case", Format::case),
    ("cases", Format::cases),
    ("heaps", Format::heaps),
    ("size", Format::size),
    ("vary", Format::vary),
    ("won", Format::won),
    ("lost", Format::lost),
];

pub fn choice<T: Copy>(argument: &str, word: &str, choices: &[(&str, T)]) -> PyResult<T> {
    let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    chosen.map(|&(_, value)| value).ok_or_else(|| {
        let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
        InputError::new_err(format!(
            "`{argument}` must be one of {}, not `{word}`",
            names.join(", ")
        ))
    })
}

#[derive(FromPyObject)]
pub enum Heaps {
    Sizes(Vec<u64>),
    Text(String),
}

impl Heaps {
    pub fn position(&self) -> sprague::Result<Position> {
        match self {
            Self::Sizes(sizes) => Position::new(sizes.iter().copied()),
            Self::Text(text) => Position::parse(text),
        }
    }
}

pub fn json(report: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(report).map_err(|error| PyRuntimeError::new_err(error.to_string()))
}

pub fn raise(py: Python, error: &sprague::Error) -> PyErr {
    let exception = || py.import("sprague._errors")?.call_method1("from_json", (json(error)?,));
    exception().map_or_else(|failure| failure, PyErr::from_value)
}
