//! Runs the programs that `sprague code` writes, and compares their answers with the engine's.

#[path = "../compiled/mod.rs"]
mod compiled;
mod files;
mod formats;
mod guesses;
mod laws;
mod misere;
#[path = "../cli/naive_misere.rs"]
mod naive_misere;
mod problem;
mod reading;
#[allow(dead_code)]
#[path = "../cli/run.rs"]
mod run;
mod searches;
mod tables;
mod valid;
mod varied;
