//! The results as plain data. Terminal text and JSON show the same reports.

mod pattern;
mod solution;
mod table;

pub(crate) use pattern::Period;
pub use pattern::{Pattern, Status};
pub use solution::{Heap, Move, Player, Solution, State};
pub use table::{Measure, RareHeaps, Summary, Table};
