//! A law's values at an array of states.

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use sprague::{Law, Locale};

use crate::limits::Limits;

/// Each row of `states` is one state.
#[pyfunction]
pub fn law_values<'py>(
    py: Python<'py>,
    state: &str,
    expression: &str,
    domain: Option<&str>,
    states: PyReadonlyArray2<i64>,
) -> PyResult<Bound<'py, PyArray1<i64>>> {
    let (count, width, fields) = (states.shape()[0], states.shape()[1], states.as_slice()?);
    let rows = (0..count).map(|row| &fields[row * width..][..width]);
    let values = Limits::NONE.run(py, Locale::English, |budget| {
        Law::new(state, expression, domain)?.values(rows, budget)
    })?;
    Ok(values.into_pyarray(py))
}
