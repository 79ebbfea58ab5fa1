//! Picks the cheapest sound source of values, adds the heaps up, and finds and orders moves.

mod analysis;
mod automaton;
mod batch;
mod cache;
mod candidate;
mod evaluation;
mod finder;
mod heaps;
mod kept_search;
mod lister;
mod lone_win;
mod misere_sum;
mod nim_sum;
mod options;
mod pattern;
pub(crate) mod policy;
mod probe;
mod race;
mod solve;
mod starts;
mod table;
mod whole;

pub(crate) use analysis::Analysis;
pub(crate) use batch::BatchSolver;
pub(crate) use candidate::move_of;
pub(crate) use heaps::start_states;
pub(crate) use lister::{Lister, Wish};
pub use options::{PatternOptions, Prefer, SolveOptions, TableOptions};
pub(crate) use pattern::pattern;
pub(crate) use race::{Race, Step};
pub(crate) use solve::{guessed, solve, solve_states};
pub(crate) use table::table;
