//! Python's values as the library's, and the library's errors as Python's.

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};
use serde::Serialize;
use serde_json::{Map, Value};
use sprague::api::shared::reworded;
use sprague::{Locale, Position, Translate, Translations};

pyo3::import_exception!(sprague._errors, InputError);

/// A question's keywords as its keys. None and False are the same as no key.
pub fn keys(keywords: &Bound<PyDict>) -> PyResult<Map<String, Value>> {
    let mut keys = Map::new();
    for (name, value) in keywords.iter().filter(|(_, value)| !value.is_none()) {
        let value = if value.is_instance_of::<PyString>() {
            Value::String(value.extract()?)
        } else if value.is_instance_of::<PyList>() {
            value.extract::<Vec<String>>()?.into()
        } else {
            value.extract().map(Value::Bool).or_else(|_| value.extract::<u64>().map(Value::from))?
        };
        if value != false {
            keys.insert(name.extract()?, value);
        }
    }
    Ok(keys)
}

/// A flag as a keyword, for messages.
pub fn as_keyword(flag: &str, value: Option<&str>) -> Option<String> {
    let name = flag.replace('-', "_");
    Some(match value {
        Some(number) if number.parse::<u64>().is_ok() => format!("{name}={number}"),
        Some(size) if flag == "memory-limit" => {
            let units = [("KB", 10), ("MB", 20), ("GB", 30), ("TB", 40)];
            let (number, power) =
                units.iter().find_map(|(unit, power)| Some((size.strip_suffix(unit)?, power)))?;
            format!("{name}={number} * 2**{power}")
        }
        Some(text) => format!("{name}={text:?}"),
        None => name,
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

/// A report with one more key, unless it is wanted in English.
#[derive(Serialize)]
pub struct Translated<'r, Report> {
    #[serde(flatten)]
    pub report: &'r Report,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub translations: Option<Translations>,
}

pub fn translations(report: &impl Translate, locale: Locale) -> Option<Translations> {
    (locale != Locale::English).then(|| report.translations(locale))
}

pub fn raise(py: Python, error: sprague::Error) -> PyErr {
    raise_in(py, error, Locale::English)
}

pub fn raise_in(py: Python, error: sprague::Error, locale: Locale) -> PyErr {
    let report = &reworded(error, as_keyword);
    let error = &Translated { report, translations: translations(report, locale) };
    let exception = || py.import("sprague._errors")?.call_method1("from_json", (json(error)?,));
    exception().map_or_else(|failure| failure, PyErr::from_value)
}
