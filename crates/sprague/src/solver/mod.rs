//! Picks the cheapest sound source of values, adds the heaps up, and finds and orders moves.

mod options;

pub use options::{Prefer, SolveOptions, TableOptions};
