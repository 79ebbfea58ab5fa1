//! A table's cells as a NumPy array.

use numpy::{Element, PyArray1, PyArrayMethods};
use pyo3::prelude::*;
use serde_json::json;
use sprague::{Measure, Table, Translations};

use crate::arguments::{Translated, json};

/// Everything but the cells.
pub fn heading(table: &Table, translations: Option<Translations>) -> PyResult<String> {
    let report = &json!({
        "start": table.sizes().start(),
        "starts": Vec::from_iter(table.ranges().iter().map(|sizes| sizes.start())),
        "of": table.measure(),
        "fields": table.fields(),
        "known": table.basis(),
        "formula": table.formula(),
        "limit": table.limit(),
    });
    json(&Translated { report, translations })
}

/// One flat array, in which a heap without a value is −1, and a drawn one −2. A genus is no
/// number, so those are JSON.
pub fn cells<'py>(py: Python<'py>, table: &Table, compact: bool) -> PyResult<Bound<'py, PyAny>> {
    if table.measure() == Measure::Genus {
        let genera: Vec<_> = (0..table.values().len()).map(|index| table.genus(index)).collect();
        return Ok(json(&genera)?.into_pyobject(py)?.into_any());
    }
    // Only a heap near 2^63 can have a value beyond that.
    let needs_look = compact || table.ranges().iter().any(|sizes| *sizes.end() > 1 << 62);
    let largest = if needs_look { py.detach(|| table.values().flatten().max()) } else { None };
    match largest.unwrap_or(0) {
        ..0x80 if compact => filled(py, table, "int8", |value| value as i8),
        ..0x8000 if compact => filled(py, table, "int16", |value| value as i16),
        ..0x8000_0000 if compact => filled(py, table, "int32", |value| value as i32),
        ..0x8000_0000_0000_0000 => filled(py, table, "int64", |value| value as i64),
        _ => filled(py, table, "uint64", |value| value),
    }
}

/// The fields of the lost heaps, one heap after another.
pub fn lost<'py>(py: Python<'py>, table: &Table) -> Bound<'py, PyArray1<i64>> {
    let mut fields = Vec::new();
    py.detach(|| table.lost().into_iter().flatten().for_each(|heap| fields.extend(heap.fields())));
    PyArray1::from_vec(py, fields)
}

fn filled<'py, T: Element + Send>(
    py: Python<'py>,
    table: &Table,
    dtype: &str,
    convert: impl Fn(u64) -> T + Sync,
) -> PyResult<Bound<'py, PyAny>> {
    // NumPy asks for huge pages, and raises an error where memory is short.
    let array = py.import("numpy")?.call_method1("zeros", (table.values().len(), dtype))?;
    let mut borrowed = array.cast::<PyArray1<T>>()?.try_readwrite()?;
    let cells = borrowed.as_slice_mut()?;
    py.detach(|| {
        let numbered = table.values().enumerate();
        let mark = |index| u64::MAX - u64::from(table.is_drawn(index));
        numbered.for_each(|(index, value)| {
            cells[index] = convert(value.unwrap_or_else(|| mark(index)))
        });
    });
    drop(borrowed);
    Ok(array)
}
