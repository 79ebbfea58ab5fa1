//! Runs the programs that `sprague code` writes, and compares their answers with the engine's.

#[path = "../compiled/mod.rs"]
mod compiled;
mod drawn;
mod estimates;
mod files;
mod formats;
mod guesses;
mod laws;
mod misere;
#[allow(dead_code, unused_imports)]
#[path = "../../../sprague/tests/engine/naive/mod.rs"]
mod naive;
#[path = "../cli/naive_misere.rs"]
mod naive_misere;
mod problem;
mod quick_searches;
mod quick_tables;
mod reading;
#[allow(dead_code)]
#[path = "../cli/run.rs"]
mod run;
mod searches;
mod tables;
mod valid;
mod varied;
