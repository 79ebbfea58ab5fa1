//! A file per command, each with its `Args` and its `run`.

pub mod code;
pub mod completions;
pub mod examples;
pub mod games;
pub mod judge;
pub mod man;
pub mod pattern;
pub mod play;
pub mod prove;
pub mod quotient;
pub mod run;
pub mod serve;
pub mod solve;
pub mod stress;
pub mod table;
pub mod tests;
