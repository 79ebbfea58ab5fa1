//! A solution as Python's objects. Going through JSON text would cost more than a small solve.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyList, PyMapping, PyType};
use pythonize::{PythonizeMappingType, PythonizeTypes, PythonizeUnnamedMappingAdapter};

pub fn to_python<'py>(
    py: Python<'py>,
    report: &impl serde::Serialize,
) -> PyResult<Bound<'py, PyAny>> {
    Ok(pythonize::pythonize_custom::<Reports, _>(py, report)?)
}

struct Reports;

impl PythonizeTypes for Reports {
    type Map = Self;
    type NamedMap = PythonizeUnnamedMappingAdapter<Self>;
    type List = PyList;
}

impl PythonizeMappingType for Reports {
    type Builder<'py> = Bound<'py, PyDict>;

    fn builder(py: Python<'_>, _: Option<usize>) -> PyResult<Self::Builder<'_>> {
        Ok(PyDict::new(py))
    }

    fn push_item<'py>(
        keys: &mut Self::Builder<'py>,
        key: Bound<'py, PyAny>,
        value: Bound<'py, PyAny>,
    ) -> PyResult<()> {
        keys.set_item(key, value)
    }

    fn finish<'py>(keys: Self::Builder<'py>) -> PyResult<Bound<'py, PyMapping>> {
        static SOLUTION: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        static MOVE: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        static REPORT: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        let py = keys.py();
        let (class, name) = if keys.contains(intern!(py, "winner"))? {
            (&SOLUTION, "Solution")
        } else if keys.contains(intern!(py, "from"))? {
            (&MOVE, "Move")
        } else {
            (&REPORT, "Report")
        };
        Ok(class.import(py, "sprague", name)?.call1((keys,))?.cast_into()?)
    }
}
