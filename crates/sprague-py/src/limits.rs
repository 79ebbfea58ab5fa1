//! Runs the engine without the interpreter's lock, and stops it when Python wants to.

use std::sync::{Arc, LazyLock, OnceLock};
use std::time::Duration;

use pyo3::prelude::*;
use sprague::{Budget, Locale};
use sprague_cli::machine_memory;

use crate::arguments::{InputError, raise_in};

/// Half of what the process may have, as on the command line.
static USUAL_MEMORY: LazyLock<Option<u64>> = LazyLock::new(|| Some(machine_memory()? / 2));

/// Seconds, bytes, threads, a function that is called as the work goes on and may raise, and
/// whether the methods are explained on standard error.
#[derive(FromPyObject)]
pub struct Limits(Option<Py<PyAny>>, Option<Py<PyAny>>, usize, Option<Py<PyAny>>, bool);

fn above_zero(py: Python, name: &str, limit: Option<Py<PyAny>>) -> PyResult<Option<f64>> {
    let number = |limit: Py<PyAny>| limit.extract(py).ok().filter(|&number: &f64| number > 0.0);
    let refusal = || InputError::new_err(format!("`{name}` must be a number above 0, or None"));
    limit.map(|limit| number(limit).ok_or_else(refusal)).transpose()
}

/// Writes to Python's own standard error, which a notebook shows.
fn explained<T: Send>(
    py: Python,
    budget: Budget,
    work: impl FnOnce(&Budget) -> T + Send,
) -> PyResult<T> {
    let (sender, lines) = std::sync::mpsc::channel();
    let budget = budget.with_explainer(move |attempt| drop(sender.send(format!("{attempt}\n"))));
    let result = py.detach(|| work(&budget));
    py.import("sys")?
        .getattr("stderr")?
        .call_method1("write", (String::from_iter(lines.try_iter()),))?;
    Ok(result)
}

impl Limits {
    pub const NONE: Self = Self(None, None, 1, None, false);

    pub fn run<T: Send>(
        self,
        py: Python,
        locale: Locale,
        work: impl FnOnce(&Budget) -> sprague::Result<T> + Send,
    ) -> PyResult<T> {
        let Self(seconds, bytes, threads, watcher, explain) = self;
        let seconds = above_zero(py, "time_limit", seconds)?;
        let bytes = above_zero(py, "memory_limit", bytes)?;
        let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let mut budget = Budget::default().with_time_limit(time).with_threads(threads);
        if let Some(bytes) = bytes.map(|bytes| bytes as u64).or(*USUAL_MEMORY) {
            budget = budget.with_memory_limit(bytes);
        }
        let interruption = Arc::new(OnceLock::new());
        let (handle, noted) = (budget.clone(), interruption.clone());
        let budget = budget.with_watcher(move |_| {
            let call = |py: Python| watcher.as_ref().map_or(Ok(()), |it| it.call0(py).map(drop));
            if let Some(Err(error)) =
                Python::try_attach(|py| py.check_signals().and_then(|()| call(py)))
            {
                noted.get_or_init(|| error);
                handle.cancel();
            }
        });
        let result =
            if explain { explained(py, budget, work)? } else { py.detach(|| work(&budget)) };
        match interruption.get() {
            Some(error) => Err(error.clone_ref(py)),
            None => result.map_err(|error| raise_in(py, error, locale)),
        }
    }
}
