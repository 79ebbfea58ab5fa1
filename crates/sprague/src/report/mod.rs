//! The results as plain data. Terminal text and JSON show the same reports.

mod solution;
mod table;

pub use solution::{Heap, Move, Player, Solution, State};
pub use table::{Measure, Summary, Table};
