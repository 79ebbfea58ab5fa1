//! The library through its public API, against an oracle that shares no code with it.
//!
//! `SPRAGUE_TEST_ROUNDS=20` runs twenty times as many random cases.

mod beside_goal;
mod cases;
mod cases_of_files;
mod compare;
mod false_laws;
mod huge_heaps;
mod language;
mod long_searches;
mod naive;
mod patterns;
mod play;
mod positions;
mod properties;
mod random_rules;
mod theorems;
mod tuples;
mod valid;
mod vietnamese;

/// No test may depend on the machine's speed, so this has no time limit.
fn unhurried() -> sprague::Budget {
    sprague::Budget::default().with_time_limit(None)
}
