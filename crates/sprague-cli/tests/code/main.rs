//! Runs the programs that `sprague code` writes, and compares their answers with the engine's.

#[path = "../compiled/mod.rs"]
mod compiled;
mod formats;
mod laws;
mod problem;
#[allow(dead_code)]
#[path = "../cli/run.rs"]
mod run;
mod tables;
mod varied;
