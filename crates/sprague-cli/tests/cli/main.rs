//! The `sprague` command, run as users run it.

mod bad_input;
mod checkpoint;
mod docs;
mod files;
#[cfg(unix)]
mod fuzz;
#[cfg(unix)]
mod interrupt;
mod layers;
mod limits;
mod mona;
mod naive_misere;
mod pattern;
mod play;
mod plot;
mod problem_files;
mod prove;
mod quotient;
#[allow(dead_code)]
#[path = "../../../sprague/tests/engine/random_rules/mod.rs"]
mod random_rules;
mod released;
mod run;
mod shells;
mod solve;
mod table;
mod vietnamese;
mod warnings;
