//! `sprague._engine`: thin bindings. Reports cross as JSON, so that they have the command's keys,
//! and `python/sprague` makes objects of them.

mod arguments;
mod game;
mod law;
mod limits;
mod solution;
mod table;

use std::ffi::OsString;

use pyo3::prelude::*;
use sprague::{BuiltIn, Position};

/// The name, description and rule of each built-in game.
#[pyfunction]
fn games() -> Vec<(&'static str, &'static str, &'static str)> {
    BuiltIn::all().iter().map(|game| (game.name(), game.description(), game.text())).collect()
}

/// The name and the text of each example problem file.
#[pyfunction]
fn examples() -> Vec<(&'static str, &'static str)> {
    sprague::Example::all().iter().map(|example| (example.name, example.text)).collect()
}

/// The text of a saved file, in any usual encoding.
#[pyfunction]
fn decode(bytes: &[u8]) -> String {
    sprague::decode_text(bytes).into_owned()
}

/// The numbers in a text such as `1e6` or `3, 10^18`.
#[pyfunction]
fn numbers(py: Python, text: &str) -> PyResult<Vec<u64>> {
    let position = Position::parse_named("size", text);
    Ok(position.map_err(|error| arguments::raise(py, error))?.numbers().collect())
}

/// The slips in a position's text, as JSON.
#[pyfunction]
fn slips(py: Python, text: &str) -> PyResult<String> {
    arguments::json(&Position::parse(text).map_err(|error| arguments::raise(py, error))?.warnings())
}

/// The bytes that this process may have.
#[pyfunction]
fn machine_memory() -> Option<u64> {
    sprague_cli::machine_memory()
}

/// Runs the `sprague` command in this process, and gives its exit status.
#[pyfunction]
fn command(py: Python, arguments: Vec<OsString>) -> u8 {
    // As an exception, a panic would end Python with the status that means a wrong solution.
    const PANICKED: u8 = 101;
    py.detach(|| std::panic::catch_unwind(|| sprague_cli::main(arguments)).unwrap_or(PANICKED))
}

#[pymodule]
mod _engine {
    #[pymodule_export]
    use super::{
        command, decode, examples, game::Game, games, law::law_values, machine_memory, numbers,
        slips,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
