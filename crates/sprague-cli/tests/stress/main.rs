//! `sprague stress` and `sprague tests`, on right, wrong and unruly solutions.

mod bad_input;
#[path = "../compiled/mod.rs"]
mod compiled;
mod data;
mod folder;
mod minimal;
mod naive;
mod problems;
#[allow(dead_code)]
#[path = "../cli/run.rs"]
mod run;
mod solutions;
mod sorted;
mod support;
#[cfg(unix)]
mod unruly;
